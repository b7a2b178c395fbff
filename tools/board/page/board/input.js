// Turns clicks, drags, touches and keys into three acts.

import { all } from "../dom.js";

/**
 * @typedef {object} Hands
 * @property {(place: string) => void} press A tap, or the end of a drag.
 * @property {(place: string) => void} lift The start of a drag.
 * @property {() => void} letGo
 */

/** A finger that moves less than this is tapping, not dragging. */
const DRAG_PIXELS = 8;
/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @type {(squares: HTMLElement[], slots: HTMLElement[], hands: Hands) => void} */
export function listen(squares, slots, hands) {
  const cells = [...squares, ...slots];
  let wasDragged = false;
  // The board is one stop for Tab, at the square that last had the focus.
  /** @type {(stop: HTMLElement) => void} */
  const setTabStop = (stop) =>
    squares.forEach((square) => {
      square.tabIndex = square === stop ? 0 : -1;
    });
  setTabStop(squares[12]);
  squares.forEach((square) => square.addEventListener("focus", () => setTabStop(square)));

  for (const cell of cells) {
    cell.addEventListener("click", (event) => {
      const isByKey = event.detail === 0;
      if (wasDragged && !isByKey) return;
      hands.press(cell.dataset.place ?? "");
      if (isByKey && cell.matches(".slot.selected"))
        squares.find((square) => square.matches(".target"))?.focus();
    });
    cell.addEventListener("pointerdown", (event) => {
      wasDragged = false;
      if (cell.matches(".liftable") && event.isPrimary && event.button === 0)
        follow(event, cell, hands, () => {
          wasDragged = true;
        });
    });
    cell.addEventListener("keydown", (event) => {
      if (event.key === "Escape") hands.letGo();
      // With Alt, the arrows are the browser's Back and Forward.
      if (!(event.key in ARROWS) || event.altKey || event.metaKey) return;
      event.preventDefault();
      neighbour(cell, cells, ARROWS[event.key])?.focus();
    });
  }
}

/** By where the cells are on the screen, since the racks may be above the board or beside it. @type {(from: HTMLElement, cells: HTMLElement[], direction: number[]) => HTMLElement | undefined} */
function neighbour(from, cells, [right, down]) {
  const start = from.getBoundingClientRect();
  const ahead = cells
    .filter((cell) => cell.matches(":enabled"))
    .map((cell) => {
      const { x, y, width, height } = cell.getBoundingClientRect();
      const [dx, dy] = [
        x + width / 2 - start.x - start.width / 2,
        y + height / 2 - start.y - start.height / 2,
      ];
      const [along, across] = [dx * right + dy * down, Math.abs(dx * down + dy * right)];
      // From one group of cells to another, only across the edge between them.
      const isClear =
        along >= (start.width + width) / 2 - 1 &&
        (cell.parentElement === from.parentElement ? across < 1 : true);
      return {
        cell,
        distance: isClear
          ? along + 2 * across + (cell.parentElement === from.parentElement ? 0 : start.width)
          : Infinity,
      };
    });
  return ahead.filter(({ distance }) => distance < Infinity).sort((a, b) => a.distance - b.distance)[0]?.cell;
}

/**
 * Lets the piece in `cell` follow the pointer until it is let go.
 * @type {(start: PointerEvent, cell: HTMLElement, hands: Hands, onDrag: () => void) => void}
 */
function follow(start, cell, hands, onDrag) {
  const [[piece], home] = [all(".piece", cell), cell.dataset.place ?? ""];
  const listening = new AbortController();
  const options = { signal: listening.signal };
  addEventListener(
    "pointermove",
    (event) => {
      const [x, y] = [event.clientX - start.clientX, event.clientY - start.clientY];
      if (event.pointerId !== start.pointerId) return;
      if (!piece.matches(".dragged") && Math.hypot(x, y) > DRAG_PIXELS) {
        onDrag();
        hands.lift(home);
        piece.classList.add("dragged");
      }
      if (piece.matches(".dragged")) piece.style.translate = `${x}px ${y}px`;
    },
    options,
  );

  /** @type {(event: PointerEvent) => void} */
  const release = (event) => {
    if (event.pointerId !== start.pointerId) return;
    listening.abort();
    if (!piece.matches(".dragged")) return;
    piece.classList.remove("dragged");
    const under =
      event.type === "pointerup"
        ? document.elementFromPoint(event.clientX, event.clientY)?.closest("[data-place]")
        : null;
    if (under instanceof HTMLElement && under !== cell) hands.press(under.dataset.place ?? "");
    else hands.lift(home);
  };
  addEventListener("pointerup", release, options);
  addEventListener("pointercancel", release, options);
}
