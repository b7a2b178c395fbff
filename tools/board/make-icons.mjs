// Writes the page's icons and the library's pieces from the @mdi/svg package.
// With --check, it fails if either file is out of date, and writes nothing.
// Usage: node make-icons.mjs PACKAGE_FOLDER [--check]
import { readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

const CREDIT =
  "<!-- Material Design Icons, by Pictogrammers, under the Apache License 2.0. Written by make-icons.mjs. -->";

/** From our name for a piece's shape to the package's. */
const PIECES = {
  queen: "chess-queen",
  rook: "chess-rook",
  knight: "chess-knight",
  bishop: "chess-bishop",
  pawn: "chess-pawn",
  king: "chess-king",
};

/** From the page's name for an icon to the package's. */
const OTHER_ICONS = {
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
  safe: "shield-check",
  dearest: "diamond-stone",
  print: "printer",
  engine: "chip",
  pause: "pause",
  list: "format-list-numbered",
};

const [packageFolder, flag] = process.argv.slice(2);

/**
 * The credit, and then a line with a `<symbol>` for each icon.
 * @param {Record<string, string>} icons
 */
function symbols(icons) {
  let text = `${CREDIT}\n`;
  for (const [id, name] of Object.entries(icons)) {
    const shape = readFileSync(`${packageFolder}/svg/${name}.svg`, "utf8").match(/<path .*\/>/);
    if (!shape) throw new Error(`the icon "${name}" has no path`);
    text += `<symbol id="${id}" viewBox="0 0 24 24">${shape[0]}</symbol>\n`;
  }
  return text;
}

const sprite = `<svg xmlns="http://www.w3.org/2000/svg">\n${symbols({ ...PIECES, ...OTHER_ICONS })}</svg>`;
const files = {
  "page/icons.js": `export const ICONS = \`${sprite}\`;\n`,
  "../../src/notation/pieces.svg": symbols(PIECES),
};
for (const [name, text] of Object.entries(files)) {
  const path = fileURLToPath(new URL(name, import.meta.url));
  if (flag !== "--check") {
    writeFileSync(path, text);
  } else if (readFileSync(path, "utf8") !== text) {
    console.error(`error: "${path}" is not what make-icons.mjs writes`);
    process.exitCode = 1;
  }
}
