// Turns clicks, drags, touches and keys on the table into two acts: choose a piece, and choose a square.

import { all, byId } from "./dom.js";

/**
 * @typedef {object} Acts
 * @property {(piece: string | null) => void} select
 * @property {(square: string) => void} moveTo
 */

/** A finger that moves less than this is tapping, not dragging. */
const DRAG_PIXELS = 8;
/** @type {Record<string, number>} The trays and the board make one grid, four cells wide. */
const ARROWS = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -4, ArrowDown: 4 };

/** @type {(target: EventTarget | null) => HTMLElement | null} */
const cellOf = (target) => (target instanceof Element ? target.closest(".cell") : null);

/** @type {(acts: Acts) => void} */
export function listen(acts) {
  const table = byId("table");
  let wasDragged = false;

  table.addEventListener("click", (event) => {
    const cell = cellOf(event.target);
    const isByKey = event.detail === 0;
    if (!cell || (wasDragged && !isByKey)) return;
    if (cell.matches(".target")) {
      acts.moveTo(cell.dataset.square ?? "");
    } else {
      acts.select(cell.matches(".movable:not(.selected)") ? cell.dataset.piece ?? null : null);
      if (isByKey && cell.matches(".slot")) all(".target")[0]?.focus();
    }
  });

  table.addEventListener("pointerdown", (event) => {
    const cell = cellOf(event.target);
    wasDragged = false;
    if (cell?.matches(".movable") && event.isPrimary && event.button === 0) {
      follow(event, cell, acts, () => { wasDragged = true; });
    }
  });

  table.addEventListener("keydown", (event) => {
    if (event.key === "Escape") acts.select(null);
    const [cells, step] = [all(".cell", table), ARROWS[event.key]];
    const index = cells.findIndex((cell) => cell === event.target);
    if (!step || index < 0) return;
    event.preventDefault();
    const next = cells[index + step];
    const row = Math.floor(index / 4);
    if (!next || (Math.abs(step) === 1 && row !== Math.floor((index + step) / 4))) return;
    // In a tray, an empty slot passes the focus on to a full one.
    const slots = all(".cell:enabled", next.parentElement ?? table);
    const beyond = slots.filter((slot) => Math.sign(cells.indexOf(slot) - index) === Math.sign(step));
    (next.matches(":enabled") ? next : beyond.at(step === -1 ? -1 : 0))?.focus();
  });

  // The board is one stop for Tab, at the square that last had the focus.
  const squares = all("#board .cell");
  /** @type {(stop: EventTarget | null) => void} */
  const setTabStop = (stop) => squares.forEach((square) => { square.tabIndex = square === stop ? 0 : -1; });
  setTabStop(squares[12]);
  byId("board").addEventListener("focusin", (event) => setTabStop(event.target));
}

/**
 * Lets the piece in `cell` follow the pointer until it is let go.
 * @type {(start: PointerEvent, cell: HTMLElement, acts: Acts, onDrag: () => void) => void}
 */
function follow(start, cell, acts, onDrag) {
  const [piece] = all(".piece", cell);
  const listening = new AbortController();
  const options = { signal: listening.signal };
  addEventListener("pointermove", (event) => {
    const [x, y] = [event.clientX - start.clientX, event.clientY - start.clientY];
    if (event.pointerId !== start.pointerId) return;
    if (!piece.matches(".dragged") && Math.hypot(x, y) > DRAG_PIXELS) {
      onDrag();
      acts.select(cell.dataset.piece ?? null);
      piece.classList.add("dragged");
    }
    if (piece.matches(".dragged")) piece.style.translate = `${x}px ${y}px`;
  }, options);

  /** @type {(event: PointerEvent) => void} */
  const release = (event) => {
    if (event.pointerId !== start.pointerId) return;
    listening.abort();
    if (!piece.matches(".dragged")) return;
    piece.classList.remove("dragged");
    const under = event.type === "pointerup" ? cellOf(document.elementFromPoint(event.clientX, event.clientY)) : null;
    if (under?.matches(".target")) acts.moveTo(under.dataset.square ?? "");
    else acts.select(cell.dataset.piece ?? null);
  };
  addEventListener("pointerup", release, options);
  addEventListener("pointercancel", release, options);
}
