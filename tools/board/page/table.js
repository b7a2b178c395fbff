// Draws the board and the two trays. Each piece is one element for the whole game, so it can glide.

import { SQUARES, all, byId, figure, html, icon, likesMotion, shade } from "./dom.js";
import { opponentOf } from "./new-game.js";
import { say } from "./texts.js";

/** @typedef {import("./api.js").Color} Color */
/** @typedef {import("./api.js").Piece} Piece */
/** @typedef {import("./api.js").Value} Value */
/** @typedef {import("./app.js").View} View */

const TRAYS = ["far", "near"];
const GLIDE_MS = 260;

/** @type {Map<string, HTMLElement>} By colour and kind, such as "white rook". */
const pieceElements = new Map();
/** @type {() => HTMLElement} */
const newCell = () => html("button", { class: "cell" }, html("span", { class: "marks" }));

export function buildTable() {
  byId("board").append(...SQUARES.map(newCell));
  for (const tray of TRAYS) {
    const slots = html("div", { class: "slots" }, newCell(), newCell(), newCell(), newCell());
    byId(tray).append(html("div", { class: "avatar", role: "img" }), slots, html("div", { class: "points", role: "img" }));
  }
}

/** @type {(value: Value) => string} */
export const sayValue = ({ outcome, plies }) => say(outcome, plies);

/**
 * A value as a shape and a number, so that it does not depend on colour.
 * @type {(value: Value) => HTMLElement}
 */
export const badge = ({ outcome, plies }) => html("span", { class: `badge ${outcome}` }, icon(outcome), String(plies ?? ""));

/** @type {(view: View) => void} */
export function drawTable(view) {
  const position = view.game.positions[view.ply];
  const before = new Map([...pieceElements.values()].map((element) => [element, element.getBoundingClientRect()]));
  const { side } = view.seating;
  /** @type {Color[]} */
  const colors = [side === "white" ? "black" : "white", side];

  const squares = side === "white" ? SQUARES : [...SQUARES].reverse();
  all("#board .cell").forEach((cell, index) => {
    const square = squares[index];
    Object.assign(cell.dataset, { square, file: index >= 12 ? square[0] : "", rank: index % 4 === 0 ? square[1] : "" });
    drawCell(cell, position.pieces.find(({ place }) => place === square), view);
  });
  TRAYS.forEach((id, index) => drawTray(byId(id), colors[index], view));

  for (const [element, from] of before) {
    element.style.translate = "";
    if (from.width > 0 && element.isConnected && likesMotion()) glide(element, from);
  }
}

/**
 * A tray holds its player's hand, and later the pieces that they have captured.
 * @type {(tray: HTMLElement, color: Color, view: View) => void}
 */
function drawTray(tray, color, view) {
  const position = view.game.positions[view.ply];
  const shown = position.pieces.filter((piece) => (piece.color === color) === position.placing);
  all(".cell", tray).forEach((cell, index) => {
    const piece = ["hand", "captured"].includes(shown[index].place) ? shown[index] : undefined;
    cell.toggleAttribute("disabled", piece?.place !== "hand");
    drawCell(cell, piece, view);
  });
  const { level, side } = view.seating;
  const engine = color === side || level === null ? null : opponentOf(level);
  const [avatar, points] = all(".avatar, .points", tray);
  avatar.replaceChildren(icon(engine ?? "person"));
  avatar.title = avatar.ariaLabel = engine ? `${say(color)}, ${say(engine)}` : say(color);
  points.replaceChildren(icon("star"), String(position.material[color]));
  points.title = points.ariaLabel = say("points", say(color), position.material[color]);
  tray.className = `tray ${color}`;
  tray.classList.toggle("active", position.turn === color && !position.ending);
}

/** @type {(cell: HTMLElement, piece: Piece | undefined, view: View) => void} */
function drawCell(cell, piece, view) {
  const position = view.game.positions[view.ply];
  const { square } = cell.dataset;
  const own = view.canPlay && piece?.color === position.turn ? piece.piece : null;
  const ownMoves = position.legal.filter((move) => move.piece === own).map(({ move }) => move);
  const arrival = position.legal.find((move) => move.piece === view.selected && move.to === square);
  const last = view.game.moves[view.ply - 1];
  const states = {
    movable: ownMoves.length > 0,
    selected: own !== null && own === view.selected,
    target: arrival !== undefined,
    suggested: arrival !== undefined && arrival.move === view.hint,
    last: square !== undefined && (last?.from === square || last?.to === square),
    check: position.check && piece?.piece === "king" && piece.color === position.turn,
    captured: piece?.place === "captured",
  };
  cell.className = `cell ${square ? shade(square) : "slot"}`;
  Object.entries(states).forEach(([state, isOn]) => cell.classList.toggle(state, isOn));
  cell.dataset.piece = states.movable && own ? own : "";
  cell.ariaPressed = states.movable ? String(states.selected) : null;

  // The coach marks each target of the chosen piece, or else each piece with its best move.
  const judged = view.selected ? [arrival?.move] : ownMoves;
  const value = view.coach ? view.analysis?.moves?.find(({ move }) => judged.includes(move)) : undefined;
  all(".marks", cell)[0].replaceChildren(...(states.suggested ? [icon("hint", "bulb")] : []), ...(value ? [badge(value)] : []));

  const element = piece && elementOf(piece);
  all(".piece", cell).filter((other) => other !== element).forEach((other) => other.remove());
  if (element && element.parentElement !== cell) cell.prepend(element);
  cell.ariaLabel = [
    square,
    say(piece ? `${piece.color} ${piece.piece}` : "empty"),
    !square && piece && say(piece.place),
    states.target && say("target"),
    states.suggested && say("suggested"),
    states.last && say("lastMove"),
    value && sayValue(value),
  ].filter(Boolean).join(", ");
}

/** @type {(piece: Piece) => HTMLElement} */
function elementOf(piece) {
  const name = `${piece.color} ${piece.piece}`;
  const element = pieceElements.get(name) ?? html("span", { class: "piece" }, figure(piece));
  pieceElements.set(name, element);
  return element;
}

/** @type {(element: HTMLElement, from: DOMRect) => void} */
function glide(element, from) {
  const to = element.getBoundingClientRect();
  const [x, y] = [from.x - to.x, from.y - to.y];
  if (Math.hypot(x, y) < 1) return;
  const start = { transform: `translate(${x}px, ${y}px) scale(${from.width / to.width})`, zIndex: 3 };
  element.animate([start, { transform: "none", zIndex: 3 }], { duration: GLIDE_MS, easing: "ease-out" });
}
