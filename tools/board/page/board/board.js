// A board that knows no game: it draws the pieces and the marks that it is given, and tells where it is touched.

import { all, figure, html, likesMotion } from "../dom.js";
import { drawArrows } from "./arrows.js";
import { listen } from "./input.js";

/** @typedef {{color: string, piece: string, place: string}} Man A place is a square, or a slot of a rack, such as `0-3`. */
/** @typedef {{classes?: string, label?: string, marks?: Node[], isPressed?: boolean, isDisabled?: boolean}} Look */
/**
 * @typedef {object} Picture
 * @property {Man[]} pieces
 * @property {string} [side] The colour at the near edge.
 * @property {(place: string) => Look} [look] A cell of the class `liftable` can be dragged from.
 * @property {import("./arrows.js").Arrow[]} [arrows]
 */
/**
 * @typedef {object} Fittings
 * @property {HTMLElement[]} [racks] Each is given four slots.
 * @property {import("./input.js").Hands} [hands] With none, the board is only a picture.
 */
/** @typedef {{set: (picture: Picture) => void, focus: () => void}} Board */

/** As White sees them, from the top left. */
export const SQUARES = [..."4321"].flatMap((rank) => [..."abcd"].map((file) => file + rank));
const GLIDE_MS = 260;

/** @type {(square: string) => string} */
const shade = (square) => ((square.charCodeAt(0) + Number(square[1])) % 2 === 0 ? "dark" : "light");

/** @type {(element: HTMLElement, config: Picture & Fittings) => Board} */
export function createBoard(element, { racks = [], hands, ...first }) {
  const newCell = () => html(hands ? "button" : "span", { class: "cell" }, html("span", { class: "marks" }));
  const squares = SQUARES.map(newCell);
  const slots = racks.flatMap((rack, number) =>
    [0, 1, 2, 3].map((index) => {
      const slot = rack.appendChild(newCell());
      slot.dataset.place = `${number}-${index}`;
      return slot;
    }),
  );
  const overlay = html("span", { class: "arrows" });
  element.append(...squares, overlay);
  if (hands) listen(squares, slots, hands);
  /** @type {Map<string, HTMLElement>} Each piece is one element for good, so that it can glide. */
  const elements = new Map();

  /** @type {(man: Man) => HTMLElement} */
  function elementOf(man) {
    const name = `${man.color} ${man.piece}`;
    const own = elements.get(name) ?? html("span", { class: "piece" }, figure(man));
    elements.set(name, own);
    return own;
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
      const man = pieces.find((piece) => piece.place === place);
      drawCell(cell, square ? shade(square) : "slot", look(place), man && elementOf(man));
    }
    overlay.replaceChildren(...(arrows.length > 0 ? [drawArrows(arrows, order)] : []));
    resting.forEach((piece, index) => glide(piece, before[index]));
  }

  set(first);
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
  all(".piece", cell)
    .filter((other) => other !== piece)
    .forEach((other) => other.remove());
  if (piece && piece.parentElement !== cell) cell.prepend(piece);
}

/** @type {(piece: HTMLElement, from: DOMRect) => void} */
function glide(piece, from) {
  piece.style.translate = "";
  const to = piece.getBoundingClientRect();
  const [x, y] = [from.x - to.x, from.y - to.y];
  if (from.width === 0 || to.width === 0 || Math.hypot(x, y) < 1 || !likesMotion()) return;
  const start = { transform: `translate(${x}px, ${y}px) scale(${from.width / to.width})`, zIndex: 3 };
  piece.animate([start, { transform: "none", zIndex: 3 }], { duration: GLIDE_MS, easing: "ease-out" });
}
