// Writes the page's icons.js, from the @mdi/svg package, to stdout: node make-icons.mjs PACKAGE_FOLDER
import { readFileSync } from "node:fs";

/** From the page's name for an icon to the package's. */
const ICONS = {
  queen: "chess-queen",
  rook: "chess-rook",
  knight: "chess-knight",
  bishop: "chess-bishop",
  pawn: "chess-pawn",
  king: "chess-king",
  snail: "snail",
  turtle: "tortoise",
  rabbit: "rabbit",
  owl: "owl",
  robot: "robot-happy",
  person: "emoticon-happy",
  people: "account-multiple",
  new: "plus-circle",
  puzzle: "puzzle",
  rules: "book-open-variant",
  share: "share-variant",
  undo: "undo-variant",
  hint: "lightbulb-on",
  coach: "school",
  play: "play",
  again: "refresh",
  first: "page-first",
  previous: "chevron-left",
  next: "chevron-right",
  last: "page-last",
  close: "close",
  copy: "content-copy",
  download: "download",
  upload: "upload",
  trophy: "trophy",
  handshake: "handshake",
  timer: "timer-sand",
  star: "star",
  check: "alert",
  turn: "flash",
  place: "hand-pointing-up",
  win: "thumb-up",
  draw: "equal",
  loss: "thumb-down",
  settings: "tune",
  redo: "redo-variant",
  back: "arrow-u-left-top",
  onward: "arrow-right-bold",
  retry: "bullseye-arrow",
  why: "help-circle",
  refused: "cancel",
  past: "history",
  aside: "source-branch",
  setup: "pencil",
  clear: "eraser",
  ladder: "stairs-up",
  "no-star": "star-outline",
  less: "minus",
  more: "plus",
  capture: "sword",
  fork: "call-split",
  quiet: "feather",
  sacrifice: "gift",
  mate: "crown",
};

/**
 * @param {string} name
 * @returns {string}
 */
const path = (name) =>
  readFileSync(`${process.argv[2]}/svg/${name}.svg`, "utf8").match(/<path .*\/>/)?.[0] ?? "";
const symbols = Object.entries(ICONS).map(
  ([id, name]) => `<symbol id="${id}" viewBox="0 0 24 24">${path(name)}</symbol>`,
);
console.log(`export const ICONS = \`<svg xmlns="http://www.w3.org/2000/svg">
<!-- Material Design Icons, by Pictogrammers, under the Apache License 2.0. Written by make-icons.mjs. -->
${symbols.join("\n")}
</svg>\`;`);
