// Holds the mode that is on the screen, and takes the page from one place to the next.

import { writeAddress } from "./address.js";
import { SILENT_MS, showProblem } from "./notices.js";
import { nameOf } from "./records.js";
import { createScope, pause, wasAborted } from "./scope.js";

/** @import { Place } from "./address.js" */
/** @import { Game } from "./api.js" */
/** @import { GameRecord } from "./records.js" */
/** @import { Screen } from "./screen.js" */

/**
 * A game as it was opened.
 * @typedef {object} Scene
 * @property {Place} place With the game in the API's own spelling.
 * @property {Game} game The main line.
 * @property {GameRecord} record Its record, as if what is shown were the main line.
 */
/**
 * What the page is doing at one place. Only what is in `place` outlasts it.
 * @typedef {object} ModeFields
 * @property {() => Screen} screen
 * @property {(signal: AbortSignal) => Promise<unknown>} [resume] What happens with no tap, such as the
 *   engine's move.
 * @property {() => Game | null} [otherGame] The game that Rules and Share speak of, if not the scene's.
 */
/** @typedef {Scene & ModeFields} Mode */
/**
 * @typedef {object} VisitOptions
 * @property {boolean} [isNewEntry] Whether Back returns to the place before. By default it does after a
 *   change of game or of task.
 * @property {boolean} [isUnasked] Nobody has tapped, so a problem on the screen stays.
 * @property {boolean} [isOtherGame] The old board cannot be touched meanwhile, which would drop this one.
 */

const scope = createScope();
/** @type {Mode | undefined} */
let mode;
/** @type {AbortSignal | undefined} That of the last visit to another game. It aborts when the visit ends. */
let gameVisit;
/** @type {{open: (place: Place, signal: AbortSignal) => Promise<Mode>, draw: (screen: Screen) => void}} */
let parts;

/**
 * The modes call the store, so it is handed them, and imports none.
 * @type {(given: typeof parts) => void}
 */
export function connect(given) {
  parts = given;
}

export const currentMode = () => mode;

export const isAwaitingGame = () => gameVisit?.aborted === false;

export function redraw() {
  if (mode) parts.draw(mode.screen());
}

/** @type {(mode: Mode) => string} */
const taskOf = ({ place }) =>
  [place.line, place.retry, place.why, place.setup, place.lesson, place.practice].map(Boolean).join();

/**
 * A move may make another game, but it goes on from the same place.
 * @type {(before: Mode, after: Mode, isMove: boolean) => boolean}
 */
const isNewTask = (before, after, isMove) =>
  taskOf(before) !== taskOf(after) || (!isMove && nameOf(before.record) !== nameOf(after.record));

/**
 * Goes to a place, and drops all that was still awaited. If it fails, the page goes on where it was.
 * @param {Place | ((signal: AbortSignal) => Promise<Place>)} target
 * @param {VisitOptions} [options]
 * @returns {Promise<boolean>}
 */
export async function visit(target, { isNewEntry, isUnasked, isOtherGame } = {}) {
  const signal = scope.renew();
  const before = mode;
  if (!isUnasked) showProblem(null);
  if (isOtherGame) {
    gameVisit = signal;
    pause(SILENT_MS, signal).then(redraw, () => {});
  }
  try {
    const place = typeof target === "function" ? await target(signal) : target;
    const next = await parts.open(place, signal);
    signal.throwIfAborted();
    mode = next;
  } catch (error) {
    if (wasAborted(error)) return true;
    showProblem(error);
  }
  scope.renew();
  if (!mode) return false;
  const isMove = "played" in target;
  isNewEntry ??= before !== undefined && isNewTask(before, mode, isMove);
  writeAddress(mode.place, mode !== before && isNewEntry);
  redraw();
  resume();
  return mode !== before;
}

/** Starts what the mode does with no tap. */
export function resume() {
  if (mode?.resume) inBackground(mode.resume);
}

/**
 * Does work that is dropped when the page moves on, and then shows what it changed.
 * @type {(work: (signal: AbortSignal) => Promise<unknown>) => void}
 */
export function inBackground(work) {
  const { signal } = scope;
  work(signal)
    .catch(showProblem)
    .then(() => {
      if (!signal.aborted) redraw();
    });
}
