// The dialog that starts a game.

import { newSeed } from "./address.js";
import { byId, dialog, figure, html, icon } from "./dom.js";
import { say } from "./texts.js";

/** @typedef {{value: string, label: string, picture?: Node}} Choice */

/** The named levels, weakest first. Each name is also an icon and a text. */
const OPPONENTS = [
  { name: "snail", level: 0 },
  { name: "turtle", level: 5 },
  { name: "rabbit", level: 10 },
  { name: "owl", level: 15 },
  { name: "robot", level: 20 },
];

/** @type {(level: number) => string} */
export const opponentOf = (level) => (OPPONENTS.find((opponent) => opponent.level >= level) ?? OPPONENTS[4]).name;

/** @type {(name: string, legend: string, choices: Choice[], chosen: string) => HTMLElement} */
function radios(name, legend, choices, chosen) {
  const tiles = choices.map(({ value, label, picture }) => html("label", { class: "tile" },
    html("input", { type: "radio", name, value, checked: value === chosen }), picture ?? "", html("span", {}, label)));
  return html("fieldset", { id: `choose-${name}` }, html("legend", {}, say(legend)), html("div", {}, ...tiles));
}

/** @type {(name: string, label: string, value: number, range: [number, number]) => HTMLElement} */
const numberField = (name, label, value, [min, max]) => html("label", { id: `choose-${name}`, class: "number" },
  say(label), html("input", { type: "number", name, value, min, max, required: true }));

/** @type {(view: import("./app.js").View, start: (place: import("./address.js").Place) => void) => void} */
export function openNewGame({ game, seating }, start) {
  const variants = ["queen", "pawn", "king"].map((piece) => ({ value: piece, label: say(piece), picture: figure({ color: "white", piece }) }));
  const sides = ["white", "black"].map((color) => ({ value: color, label: say(color), picture: figure({ color, piece: "knight" }) }));
  const opponents = [...OPPONENTS, { name: "people", level: null }].map(({ name, level }, index) => {
    const stars = html("small", {}, ...(level === null ? [] : Array.from({ length: index + 1 }, () => icon("star"))));
    return { value: name, label: say(name), picture: html("span", {}, icon(name), stars) };
  });
  const placements = ["first", "safe", "free"].map((value) => ({ value, label: say(`king-${value}`) }));

  const form = /** @type {HTMLFormElement} */ (byId("choices"));
  form.replaceChildren(
    radios("variant", "variant", variants, game.variant),
    // "King first" keeps a child from being mated before a piece has moved.
    radios("placement", "kingPlacement", placements, game.variant === "king" ? game.king_placement : "first"),
    radios("opponent", "opponent", opponents, seating.level === null ? "people" : opponentOf(seating.level)),
    radios("side", "side", sides, seating.side),
    html("details", {}, html("summary", {}, icon("settings"), say("houseRules")),
      numberField("quiet", "quietLimit", game.quiet_limit, game.ranges.quiet_limit),
      numberField("pawn", "pawnValue", game.pawn_value, game.ranges.pawn_value)),
    html("button", { id: "start", class: "primary wide" }, icon("play"), say("start")),
  );
  /** @type {(name: string) => string} */
  const chosen = (name) => String(new FormData(form).get(name));
  const showWhatApplies = () => {
    byId("choose-placement").hidden = chosen("variant") !== "king";
    byId("choose-pawn").hidden = chosen("variant") !== "pawn";
  };
  form.onchange = showWhatApplies;
  form.onsubmit = () => start({
    query: {
      variant: chosen("variant"),
      quiet_limit: Number(chosen("quiet")),
      pawn_value: Number(chosen("pawn")),
      king_placement: chosen("placement"),
    },
    seating: {
      level: OPPONENTS.find(({ name }) => name === chosen("opponent"))?.level ?? null,
      side: chosen("side") === "black" ? "black" : "white",
      seed: newSeed(),
      puzzle: false,
    },
  });
  showWhatApplies();
  dialog("new-game").showModal();
}
