// Turns clicks, drags, touches and keys into four acts.

import { all } from "../dom.js";

/**
 * @typedef {object} Handlers
 * @property {(place: string) => void} press A tap.
 * @property {(place: string) => void} lift The start of a drag.
 * @property {(from: string, to: string | null) => void} drop Its end, which may be off the table.
 * @property {() => void} letGo
 */

/** A finger that moves less than this is tapping, not dragging. */
const DRAG_PIXELS = 8;
/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @type {(squares: HTMLElement[], slots: HTMLElement[], handlers: Handlers) => void} */
export function listen(squares, slots, handlers) {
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
      handlers.press(cell.dataset.place ?? "");
      if (isByKey && cell.matches(".slot.selected")) {
        squares.find((square) => square.matches(".target"))?.focus();
      }
    });
    cell.addEventListener("pointerdown", (event) => {
      wasDragged = false;
      if (cell.matches(".grabbable") && event.isPrimary && event.button === 0) {
        followDrag(event, cell, handlers, () => {
          wasDragged = true;
        });
      }
    });
    // Or else Chromium takes a quick drag for a fling, and spends the next tap on stopping that.
    cell.addEventListener(
      "touchmove",
      (event) => {
        if (wasDragged) event.preventDefault();
      },
      { passive: false },
    );
    cell.addEventListener("keydown", (event) => {
      if (event.key === "Escape") handlers.letGo();
      // With Alt, the arrows are the browser's Back and Forward.
      if (!(event.key in ARROWS) || event.altKey || event.metaKey) return;
      event.preventDefault();
      neighbour(cell, cells, ARROWS[event.key])?.focus();
    });
  }
}

/**
 * By where the cells are on the screen, since the trays may be above the board or beside it.
 * @type {(from: HTMLElement, cells: HTMLElement[], direction: number[]) => HTMLElement | undefined}
 */
function neighbour(from, cells, [right, down]) {
  const start = from.getBoundingClientRect();
  let nearest;
  let leastDistance = Infinity;
  for (const cell of cells) {
    if (!cell.matches(":enabled")) continue;
    const { x, y, width, height } = cell.getBoundingClientRect();
    const dx = x + width / 2 - start.x - start.width / 2;
    const dy = y + height / 2 - start.y - start.height / 2;
    const along = dx * right + dy * down;
    const across = Math.abs(dx * down + dy * right);
    const isAhead = along >= (start.width + width) / 2 - 1;
    const isSameGroup = cell.parentElement === from.parentElement;
    // Within the board or a tray, the focus moves in a straight line.
    if (!isAhead || (isSameGroup && across >= 1)) continue;
    let distance = along + 2 * across;
    if (!isSameGroup) distance += start.width;
    if (distance < leastDistance) {
      nearest = cell;
      leastDistance = distance;
    }
  }
  return nearest;
}

/**
 * Lets the piece in `cell` follow the pointer until it is let go.
 * @type {(start: PointerEvent, cell: HTMLElement, handlers: Handlers, onDrag: () => void) => void}
 */
function followDrag(start, cell, handlers, onDrag) {
  const [piece] = all(".piece", cell);
  const home = cell.dataset.place ?? "";
  const listening = new AbortController();
  const options = { signal: listening.signal };
  addEventListener(
    "pointermove",
    (event) => {
      const x = event.clientX - start.clientX;
      const y = event.clientY - start.clientY;
      if (event.pointerId !== start.pointerId) return;
      if (!piece.matches(".dragged") && Math.hypot(x, y) > DRAG_PIXELS) {
        onDrag();
        handlers.lift(home);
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
    handlers.drop(home, under?.getAttribute("data-place") ?? null);
  };
  addEventListener("pointerup", release, options);
  addEventListener("pointercancel", release, options);
}
