// The dialog that starts a game.

import { all, byId, figure, html, icon } from "../dom.js";
import { local } from "../local.js";
import { OPPONENTS, newSeed, opponentOf, ownSeating } from "../seating.js";
import { visit } from "../store.js";
import { say } from "../texts/say.js";
import { closeDialogs, showDialog } from "./dialog.js";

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

/**
 * Shows what is wrong with a field, even one that was folded away.
 * @type {(field: HTMLInputElement) => boolean}
 */
function validate(field) {
  const isValid = field.validity.valid || field.closest("[hidden]") !== null;
  field.ariaInvalid = String(!isValid);
  byId(`${field.name}-fault`).textContent = isValid ? "" : say.outOfRange(field.value, field.min, field.max);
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

/** @type {(mode: Mode) => void} */
export function openNewGame({ game, place }) {
  const seating = ownSeating();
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

  const form = /** @type {HTMLFormElement} */ (byId("choices"));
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
      html("summary", {}, icon("settings"), say.houseRules),
      numberField("quiet", say.quietLimit, game.quiet_limit, game.ranges.quiet_limit),
      numberField("pawn", say.pawnValue, game.pawn_value, game.ranges.pawn_value),
    ),
  );
  /** @type {(name: string) => string} */
  const chosen = (name) => String(new FormData(form).get(name));
  const canWatch = () => engines.length > 0 && chosen("opponent") !== "people";
  const showWhatApplies = () => {
    byId("choose-player").hidden = !canWatch();
    byId("choose-placement").hidden = chosen("variant") !== "king";
    byId("choose-pawn").hidden = chosen("variant") !== "pawn";
  };
  form.onchange = showWhatApplies;
  form.onsubmit = (event) => {
    event.preventDefault();
    const numberFields = /** @type {HTMLInputElement[]} */ (all("[type=number]", form));
    if (!numberFields.every(validate)) return;
    closeDialogs();
    const variant = chosen("variant");
    const engine = engineIn(chosen("opponent"));
    const animal = OPPONENTS.find(({ name }) => name === chosen("opponent"));
    // Against an engine, the last animal is remembered for a board that has no engines.
    const level = engine ? (seating.level ?? 0) : (animal?.level ?? null);
    visit({
      start: {
        variant,
        quiet_limit: Number(chosen("quiet")),
        pawn_value: variant === "pawn" ? Number(chosen("pawn")) : game.pawn_value,
        king_placement: chosen("placement"),
      },
      moves: [],
      seating: {
        level,
        side: chosen("side") === "black" ? "black" : "white",
        seed: newSeed(),
        puzzle: false,
        engine,
        watched: canWatch() ? engineIn(chosen("player")) : undefined,
      },
      coach: place.coach,
      isLive: true,
    });
  };
  showWhatApplies();
  showDialog("new-game");
}
