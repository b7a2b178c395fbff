// Holds the mode that is on the screen, and takes the page from one place to the next.

import { writeAddress } from "./address.js";
import { nameOf } from "./games.js";
import { showProblem } from "./notices.js";
import { createScope, wasDropped } from "./scope.js";

/** @import { Place } from "./address.js" */
/** @import { Game } from "./api.js" */
/** @import { Kept } from "./games.js" */
/** @import { Screen } from "./screen.js" */

/**
 * A game as it was opened.
 * @typedef {object} Scene
 * @property {Place} place With the game in the API's own spelling.
 * @property {Game} game The main line.
 * @property {Kept} kept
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
 */

const scope = createScope();
/** @type {Mode | undefined} */
let mode;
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

export function redraw() {
  if (mode) parts.draw(mode.screen());
}

/** @type {(mode: Mode) => string} */
const taskOf = ({ kept, place }) =>
  JSON.stringify([nameOf(kept), ...[place.line, place.retry, place.why, place.setup].map(Boolean)]);

/**
 * Goes to a place, and drops all that was still awaited. If it fails, the page goes on where it was.
 * @param {Place | ((signal: AbortSignal) => Promise<Place>)} target
 * @param {VisitOptions} [options]
 * @returns {Promise<boolean>}
 */
export async function visit(target, { isNewEntry, isUnasked } = {}) {
  const signal = scope.renew();
  const before = mode;
  if (!isUnasked) showProblem(null);
  try {
    const place = typeof target === "function" ? await target(signal) : target;
    const next = await parts.open(place, signal);
    signal.throwIfAborted();
    mode = next;
  } catch (error) {
    if (wasDropped(error)) return true;
    showProblem(error);
  }
  scope.renew();
  if (!mode) return false;
  const isNewTask = before !== undefined && taskOf(mode) !== taskOf(before);
  writeAddress(mode.place, mode !== before && (isNewEntry ?? isNewTask));
  redraw();
  if (mode.resume) meanwhile(mode.resume);
  return mode !== before;
}

/**
 * Does work that is dropped when the page moves on, and then shows what it changed.
 * @type {(work: (signal: AbortSignal) => Promise<unknown>) => void}
 */
export function meanwhile(work) {
  const { signal } = scope;
  work(signal)
    .catch(showProblem)
    .then(() => {
      if (!signal.aborted) redraw();
    });
}
