// The dialog that starts a game.

import { all, byId, figure, html, icon } from "../dom.js";
import { local } from "../local.js";
import { startSetup } from "../modes/setup.js";
import { OPPONENTS, newSeed, opponentOf, ownRules, ownSeating, rememberChoices } from "../seating.js";
import { currentMode, visit } from "../store.js";
import { say } from "../texts/say.js";
import { closeDialogs, showDialog } from "./dialog.js";

/** @import { Seating } from "../address.js" */
/** @import { Game } from "../api.js" */
/** @import { Mode } from "../store.js" */

/** @typedef {{value: string, label: string, picture?: Node}} Choice */

/** @type {(name: string, legend: string, choices: Choice[], chosen: string) => HTMLElement} */
function radios(name, legend, choices, chosen) {
  const tiles = choices.map(({ value, label, picture }) =>
    html(
      "label",
      { class: "tile" },
      html("input", { type: "radio", name, value, checked: value === chosen }),
      picture ?? "",
      html("span", {}, label),
    ),
  );
  return html("fieldset", { id: `choose-${name}` }, html("legend", {}, legend), html("div", {}, ...tiles));
}

/** @type {(name: string, label: string, value: number, range: [number, number]) => HTMLElement} */
const numberField = (name, label, value, [min, max]) =>
  html(
    "div",
    { id: `choose-${name}` },
    html(
      "label",
      { class: "number" },
      label,
      html("input", {
        type: "number",
        name,
        value,
        min,
        max,
        required: true,
        "aria-describedby": `${name}-fault`,
      }),
    ),
    html("p", { id: `${name}-fault`, class: "fault", role: "alert" }),
  );

/** @type {(field: HTMLInputElement, fault: string) => void} */
function showFault(field, fault) {
  field.ariaInvalid = String(fault !== "");
  byId(`${field.name}-fault`).textContent = fault;
}

/**
 * Shows what is wrong with a field, even one that was folded away.
 * @type {(field: HTMLInputElement) => boolean}
 */
function validate(field) {
  const isValid = field.validity.valid || field.closest("[hidden]") !== null;
  showFault(field, isValid ? "" : say.outOfRange(field.value, field.min, field.max));
  if (!isValid) {
    field.closest("details")?.setAttribute("open", "");
    field.focus();
    byId(`${field.name}-fault`).scrollIntoView({ block: "nearest" });
  }
  return isValid;
}

/** An engine may have an animal's name, so its value in the form has this before it. */
const ENGINE = "engine:";

/** @type {(name: string) => Choice} */
const engineChoice = (name) => ({ value: ENGINE + name, label: name, picture: icon("engine") });

/** @type {(value: string) => string | undefined} */
const engineIn = (value) => (value.startsWith(ENGINE) ? value.slice(ENGINE.length) : undefined);

const form = /** @type {HTMLFormElement} */ (byId("choices"));
/** @type {(name: string) => string} */
const chosen = (name) => String(new FormData(form).get(name));
const numberFields = () => /** @type {HTMLInputElement[]} */ (all("[type=number]", form));
const canWatch = () => Boolean(local?.engines.length) && chosen("opponent") !== "people";

/** @type {(game: Game, seating: Seating) => void} */
function fillForm(game, seating) {
  const variants = /** @type {const} */ (["queen", "pawn", "king"]).map((piece) => ({
    value: piece,
    label: say.pieces[piece],
    picture: figure({ color: "white", piece }),
  }));
  const sides = /** @type {const} */ (["white", "black"]).map((color) => ({
    value: color,
    label: say.colors[color],
    picture: figure({ color, piece: "knight" }),
  }));
  const opponents = [...OPPONENTS.map(({ level }) => level), null].map((level, index) => {
    const starCount = level === null ? 0 : index + 1;
    const stars = html("small", {}, ...Array.from({ length: starCount }, () => icon("star")));
    return {
      value: opponentOf(level),
      label: say.opponents[opponentOf(level)],
      picture: html("span", {}, icon(opponentOf(level)), stars),
    };
  });
  const engines = local?.engines ?? [];
  const opponent = seating.engine ? ENGINE + seating.engine : opponentOf(seating.level);
  const you = { value: "you", label: say.you, picture: icon("person") };
  const player = seating.watched ? ENGINE + seating.watched : you.value;
  const placements = /** @type {const} */ (["first", "safe", "free"]).map((value) => ({
    value,
    label: say.placements[value],
  }));

  form.replaceChildren(
    radios("variant", say.variant, variants, game.variant),
    // "King first" keeps a child from being mated before a piece has moved.
    radios(
      "placement",
      say.kingPlacement,
      placements,
      game.variant === "king" ? game.king_placement : "first",
    ),
    radios("opponent", say.opponent, [...opponents, ...engines.map(engineChoice)], opponent),
    radios("side", say.side, sides, seating.side),
    radios("player", say.playedBy, [you, ...engines.map(engineChoice)], player),
    html(
      "details",
      {},
      html("summary", {}, icon("settings"), say.houseRules, html("mark", { id: "changed-rules" })),
      numberField("quiet", say.quietLimit, game.quiet_limit, game.ranges.quiet_limit),
      numberField("pawn", say.pawnValue, game.pawn_value, game.ranges.pawn_value),
    ),
  );
}

/** @type {(game: Game) => void} */
function showWhatApplies({ ranges: { usual } }) {
  byId("choose-player").hidden = !canWatch();
  byId("choose-placement").hidden = chosen("variant") !== "king";
  byId("choose-pawn").hidden = chosen("variant") !== "pawn";

  // A house rule carries over from the last choice, so it must show while its field is folded away.
  const changes = [];
  const [quiet, pawn] = [chosen("quiet"), chosen("pawn")].map(Number);
  if (quiet !== usual.quiet_limit) changes.push(say.quietLimitIs(quiet));
  if (pawn !== usual.pawn_value && chosen("variant") === "pawn") changes.push(say.pawnValueIs(pawn));
  byId("changed-rules").textContent = changes.join(", ");
  for (const field of numberFields()) {
    if (field.validity.valid) showFault(field, "");
  }
}

/** @type {(game: Game) => {quiet_limit: number, pawn_value: number, king_placement: string}} */
const chosenHouseRules = (game) => ({
  quiet_limit: Number(chosen("quiet")),
  pawn_value: chosen("variant") === "pawn" ? Number(chosen("pawn")) : game.pawn_value,
  king_placement: chosen("placement"),
});

/** @type {(last: Seating) => Seating} */
function chosenSeating(last) {
  const engine = engineIn(chosen("opponent"));
  const animal = OPPONENTS.find(({ name }) => name === chosen("opponent"));
  return {
    // Against an engine, the last animal is remembered for a board that has no engines.
    level: engine ? (last.level ?? 0) : (animal?.level ?? null),
    side: chosen("side") === "black" ? "black" : "white",
    seed: newSeed(),
    puzzle: false,
    engine,
    watched: canWatch() ? engineIn(chosen("player")) : undefined,
  };
}

/** @type {(mode: Mode) => void} */
export function openNewGame(mode) {
  const shown = mode.otherGame?.() ?? mode.game;
  // While setting up, the rules on the screen are the latest choice.
  const game = mode.place.setup ? shown : { ...shown, ...ownRules() };
  const last = ownSeating();
  fillForm(game, last);
  form.oninput = () => showWhatApplies(game);
  form.onsubmit = (event) => {
    event.preventDefault();
    if (!numberFields().every(validate)) return;
    closeDialogs();
    const start = { variant: chosen("variant"), ...chosenHouseRules(game) };
    const seating = chosenSeating(last);
    rememberChoices(seating, start);
    visit({ start, moves: [], seating, coach: mode.place.coach, isLive: true }, { isOtherGame: true });
  };
  byId("open-setup").onclick = () => {
    if (!numberFields().every(validate)) return;
    closeDialogs();
    const seating = chosenSeating(last);
    const [variant, houseRules] = [chosen("variant"), chosenHouseRules(game)];
    rememberChoices(seating, { variant, ...houseRules });
    startSetup(currentMode() ?? mode, variant, { ...houseRules, side: seating.side });
  };
  showWhatApplies(game);
  showDialog("new-game");
}
