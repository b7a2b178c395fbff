// The board between its two trays.

import { createBoard } from "./board/board.js";
import { all, byId, classNames, html, icon } from "./dom.js";
import { engineOf, isPerson, opponentOf } from "./seating.js";
import { say } from "./texts/say.js";

/** @import { Seating } from "./address.js" */
/** @import { Color, Game, Piece, Value } from "./api.js" */
/** @import { Arrow } from "./board/arrows.js" */
/** @import { Look } from "./board/board.js" */

/**
 * A square or a slot of a tray, and what is there.
 * @typedef {{square: string | null, piece: Piece | undefined}} Spot
 */
/**
 * @typedef {object} Handlers
 * @property {(spot: Spot) => void} press
 * @property {(piece: Piece) => void} lift
 * @property {(from: Spot, to: Spot | null) => void} drop
 * @property {() => void} letGo
 */
/**
 * @typedef {object} Table
 * @property {Piece[]} pieces All eight.
 * @property {Seating} seating
 * @property {boolean} traysHoldOwn Or else each holds what its player has captured.
 * @property {Color | null} turn
 * @property {Record<Color, number>} [material]
 * @property {Record<Color, string | null>} [names]
 * @property {(string | null)[]} [last] The squares of the last move.
 * @property {Color} [checked] Whose king is in check.
 * @property {Handlers} [handlers]
 * @property {boolean} [isFree] Whether any piece may be lifted, and put on a tray too.
 * @property {Piece[]} [movable]
 * @property {Piece | null} [selected]
 * @property {string[]} [targets]
 * @property {string} [suggested] A square.
 * @property {string | null} [star] A square to reach.
 * @property {string} [kingsFate] The icon of what is to happen to the waiting side's king.
 * @property {boolean} [showsPoints] On the pieces of the side that waits.
 * @property {Spot} [refused]
 * @property {(spot: Spot) => Value | undefined} [valueAt]
 * @property {Arrow[]} [arrows]
 */

const TRAYS = ["far", "near"].map(byId);
const FAR = 0;
const NEAR = 1;

/** @type {Table | undefined} */
let shown;

const board = createBoard(byId("board"), {
  pieces: [],
  look: (place) => ({ label: place, isDisabled: place.includes("-") }),
  trays: TRAYS.map((tray) => all(".slots", tray)[0]),
  handlers: {
    press: (place) => shown?.handlers?.press(spotAt(shown, place)),
    lift(place) {
      if (!shown) return;
      const { piece } = spotAt(shown, place);
      if (piece) shown.handlers?.lift(piece);
    },
    drop: (from, to) => shown?.handlers?.drop(spotAt(shown, from), to ? spotAt(shown, to) : null),
    letGo: () => shown?.handlers?.letGo(),
  },
});

export const focusBoard = board.focus;

/** @type {(color: Color) => Color} */
export const opposite = (color) => (color === "white" ? "black" : "white");

/** @type {(piece: Piece) => boolean} */
export const isOnBoard = ({ place }) => place !== "hand" && place !== "captured";

/**
 * The table as it stands after some moves of a game, with nothing to be touched.
 * @type {(game: Game, ply: number, seating: Table["seating"]) => Table}
 */
export function tableOf(game, ply, seating) {
  const { pieces, placing, turn, ending, material, check } = game.positions[ply];
  const last = game.moves[ply - 1];
  return {
    pieces,
    seating,
    traysHoldOwn: placing,
    turn: ending ? null : turn,
    material,
    checked: check ? turn : undefined,
    last: last && [last.from, last.to],
  };
}

/**
 * A value as a shape and a number, so that it does not depend on colour.
 * @type {(value: Value) => HTMLElement}
 */
export const badge = ({ outcome, plies }) =>
  html("span", { class: `badge ${outcome}` }, icon(outcome), String(plies ?? ""));

/**
 * The animal or the engine that plays this colour, or `null` if a person does.
 * @type {(seating: Seating, color: Color) => {name: string, picture: string} | null}
 */
export function computerOf(seating, color) {
  if (isPerson(seating, color)) return null;
  const engine = engineOf(seating, color);
  if (engine) return { name: engine, picture: "engine" };
  const animal = opponentOf(seating.level);
  return { name: say.opponents[animal], picture: animal };
}

/** @type {(table: Table, piece: Piece) => string} */
function placeOf({ pieces, seating, traysHoldOwn }, piece) {
  if (isOnBoard(piece)) return piece.place;
  const isNear = (piece.color === seating.side) === traysHoldOwn;
  const tray = isNear ? NEAR : FAR;
  return `${tray}-${pieces.indexOf(piece) % 4}`;
}

/** @type {(table: Table, place: string) => Spot} */
const spotAt = (table, place) => ({
  square: place.includes("-") ? null : place,
  piece: table.pieces.find((piece) => placeOf(table, piece) === place),
});

/** @type {(table: Table) => void} */
export function drawTable(table) {
  shown = table;
  const { side } = table.seating;
  const pieces = table.pieces.map((piece) => ({ ...piece, place: placeOf(table, piece) }));
  board.set({ pieces, side, arrows: table.arrows, look: (place) => lookOf(table, spotAt(table, place)) });
  drawTray(TRAYS[FAR], opposite(side), table);
  drawTray(TRAYS[NEAR], side, table);
}

/** @type {(table: Table) => boolean} */
export const hasNames = ({ names }) => Boolean(names?.white ?? names?.black);

/** @type {(tray: HTMLElement, color: Color, table: Table) => void} */
function drawTray(tray, color, table) {
  const { seating, names, material, turn } = table;
  const computer = computerOf(seating, color);
  const name = names?.[color] ?? computer?.name;
  Object.assign(byId(`${tray.id}-name`), { hidden: !hasNames(table), textContent: name ?? "?" });
  const [avatar, points] = all(".avatar, .points", tray);
  avatar.replaceChildren(icon(computer?.picture ?? "person"));
  avatar.title = avatar.ariaLabel = [say.colors[color], name].filter(Boolean).join(", ");
  if (material) points.replaceChildren(icon("star"), String(material[color]));
  else points.replaceChildren();
  points.title = points.ariaLabel = material ? say.points(color, material[color]) : say.colors[color];
  tray.className = `tray ${color} ${turn === color ? "active" : ""}`;
}

/** @type {(table: Table, spot: Spot) => Look} */
function lookOf(table, spot) {
  const { square, piece } = spot;
  const { handlers, isFree, refused, turn } = table;
  const isOwn = piece?.color === turn && piece.place !== "captured";
  const states = {
    // The other side's pieces can be dragged too, so that the player is told why they do not move.
    grabbable: piece && handlers && (isFree || piece.place !== "captured"),
    liftable: piece && handlers && (isFree || isOwn),
    movable: piece && table.movable?.includes(piece),
    selected: piece && piece === table.selected,
    target: square && table.targets?.includes(square),
    suggested: square && square === table.suggested,
    last: square && table.last?.includes(square),
    check: piece?.piece === "king" && piece.color === table.checked,
    captured: piece?.place === "captured",
    refused: refused && (square ? refused.square === square : piece && refused.piece === piece),
  };
  const value = table.valueAt?.(spot);

  const words = [];
  if (square) words.push(square);
  words.push(piece ? say.piece(piece) : say.empty);
  if (piece && !square) {
    if (isFree) words.push(say.offBoard);
    else words.push(piece.place === "hand" ? say.inHand : say.captured);
  }
  if (states.target && !isFree) words.push(say.target);
  if (states.suggested) words.push(say.suggested);
  if (states.last) words.push(say.lastMove);
  if (value) words.push(say.value(value));

  const marks = [];
  // The star is below the other marks.
  if (square && square === table.star && !piece) {
    marks.push(icon("star", "goal"));
    words.push(say.star);
  }
  if (states.suggested) marks.push(icon("hint", "bulb"));
  if (states.refused) marks.push(icon("refused", "no"));
  if (value) marks.push(badge(value));
  if (table.kingsFate && piece?.piece === "king" && !isOwn) marks.push(icon(table.kingsFate, "aim"));
  if (table.showsPoints && square && piece && !isOwn) {
    marks.push(html("span", { class: "badge worth" }, icon("star"), String(piece.value)));
    words.push(say.worth(piece.value));
  }

  return {
    classes: classNames(states),
    label: words.join(", "),
    marks,
    isPressed: states.movable ? Boolean(states.selected) : undefined,
    isDisabled: !square && !isFree && piece?.place !== "hand",
  };
}
