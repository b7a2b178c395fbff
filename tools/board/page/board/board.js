// A board that knows no game: it draws the pieces and the marks that it is given, and tells where it is
// touched.

import { all, figure, html, likesMotion } from "../dom.js";
import { drawArrows } from "./arrows.js";
import { listen } from "./input.js";

/** @import { Arrow } from "./arrows.js" */
/** @import { Handlers } from "./input.js" */

/**
 * A place is a square, or a slot of a tray, such as `0-3`.
 * @typedef {{color: string, piece: string, place: string}} BoardPiece
 */
/**
 * How a cell is drawn.
 * @typedef {object} Look
 * @property {string} [classes]
 * @property {string} [label]
 * @property {Node[]} [marks]
 * @property {boolean} [isPressed]
 * @property {boolean} [isDisabled]
 */
/**
 * @typedef {object} BoardState
 * @property {BoardPiece[]} pieces
 * @property {string} [side] The colour at the near edge.
 * @property {(place: string) => Look} [look] A cell of the class `grabbable` can be dragged from.
 * @property {Arrow[]} [arrows]
 */
/**
 * @typedef {object} BoardOptions
 * @property {HTMLElement[]} [trays] Each is given four slots.
 * @property {Handlers} [handlers] With none, the board is only a picture.
 */
/** @typedef {{set: (state: BoardState) => void, focus: () => void}} Board */

/** As White sees them, from the top left. */
export const SQUARES = [..."4321"].flatMap((rank) => [..."abcd"].map((file) => file + rank));
const GLIDE_MS = 260;

/** @type {(square: string) => string} */
const shade = (square) => ((square.charCodeAt(0) + Number(square[1])) % 2 === 0 ? "dark" : "light");

/** @type {(element: HTMLElement, config: BoardState & BoardOptions) => Board} */
export function createBoard(element, { trays = [], handlers, ...initialState }) {
  const newCell = () =>
    html(handlers ? "button" : "span", { class: "cell" }, html("span", { class: "marks" }));
  const squares = SQUARES.map(newCell);
  const slots = trays.flatMap((tray, number) =>
    [0, 1, 2, 3].map((index) => {
      const slot = tray.appendChild(newCell());
      slot.dataset.place = `${number}-${index}`;
      return slot;
    }),
  );
  const overlay = html("span", { class: "arrows" });
  element.append(...squares, overlay);
  if (handlers) listen(squares, slots, handlers);
  /** @type {Map<string, HTMLElement>} Each piece is one element for good, so that it can glide. */
  const elements = new Map();

  /** @type {(piece: BoardPiece) => HTMLElement} */
  function elementOf(piece) {
    const name = `${piece.color} ${piece.piece}`;
    const pieceElement = elements.get(name) ?? html("span", { class: "piece" }, figure(piece));
    elements.set(name, pieceElement);
    return pieceElement;
  }

  /** @type {Board["set"]} */
  function set({ pieces, side = "white", look = () => ({}), arrows = [] }) {
    const resting = [...elements.values()].filter((piece) => !piece.matches(".dragged"));
    const before = resting.map((piece) => piece.getBoundingClientRect());
    const order = side === "white" ? SQUARES : [...SQUARES].reverse();
    order.forEach((square, index) =>
      Object.assign(squares[index].dataset, {
        place: square,
        square,
        file: index >= 12 ? square[0] : "",
        rank: index % 4 === 0 ? square[1] : "",
      }),
    );
    for (const cell of [...squares, ...slots]) {
      const { place = "", square } = cell.dataset;
      const occupant = pieces.find((piece) => piece.place === place);
      drawCell(cell, square ? shade(square) : "slot", look(place), occupant && elementOf(occupant));
    }
    overlay.replaceChildren();
    if (arrows.length > 0)
      overlay.append(
        drawArrows(
          arrows,
          order,
          pieces.map(({ place }) => place),
        ),
      );
    resting.forEach((piece, index) => glide(piece, before[index]));
  }

  set(initialState);
  return {
    set,
    focus: () => squares.find((square) => square.tabIndex === 0)?.focus({ preventScroll: true }),
  };
}

/** @type {(cell: HTMLElement, kind: string, look: Look, piece: HTMLElement | undefined) => void} */
function drawCell(cell, kind, { classes = "", label, marks = [], isPressed, isDisabled = false }, piece) {
  cell.className = `cell ${kind} ${classes}`;
  cell.ariaLabel = label ?? null;
  cell.ariaPressed = isPressed === undefined ? null : String(isPressed);
  cell.toggleAttribute("disabled", isDisabled);
  all(".marks", cell)[0].replaceChildren(...marks);
  for (const other of all(".piece", cell)) {
    if (other !== piece) other.remove();
  }
  if (piece && piece.parentElement !== cell) cell.prepend(piece);
}

/** @type {(piece: HTMLElement, from: DOMRect) => void} */
function glide(piece, from) {
  piece.style.translate = "";
  const to = piece.getBoundingClientRect();
  const x = from.x - to.x;
  const y = from.y - to.y;
  if (from.width === 0 || to.width === 0 || Math.hypot(x, y) < 1 || !likesMotion()) return;
  const start = { transform: `translate(${x}px, ${y}px) scale(${from.width / to.width})`, zIndex: 3 };
  piece.animate([start, { transform: "none", zIndex: 3 }], { duration: GLIDE_MS, easing: "ease-out" });
}
