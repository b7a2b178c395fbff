// Tells of waits and of problems. A problem has a card of its own, so that it covers nothing.

import { all, byId, html } from "./dom.js";
import { Refusal } from "./refusal.js";
import { wasAborted } from "./scope.js";
import { storageTrouble } from "./storage.js";
import { say, sayProblem } from "./texts/say.js";

/** @import { Cause, Progress } from "./backend-types.js" */

/** @typedef {Progress | {task: "waiting" | "retrying", share?: undefined, cause?: Cause}} WaitState */
/** @typedef {{show: (state: WaitState) => void, end: () => void}} Wait */

/** A shorter wait needs no sign, and one that flickers is a nuisance. */
export const SILENT_MS = 400;
const DOWNLOAD_CODES = ["offline", "not-served", "damaged"];

/** @type {Set<{state: WaitState, isLong: boolean}>} */
const waits = new Set();
/** @type {unknown} */
let problem = null;
/** How many things were not stored when the user closed that notice. It comes back with the next. */
let dismissedCount = 0;

/** @type {(signal: AbortSignal) => Wait} */
export function startWait(signal) {
  const wait = { state: /** @type {WaitState} */ ({ task: "waiting" }), isLong: false };
  const timer = setTimeout(() => {
    wait.isLong = true;
    drawNotices();
  }, SILENT_MS);
  const end = () => {
    clearTimeout(timer);
    signal.removeEventListener("abort", end);
    if (waits.delete(wait) && wait.isLong) drawNotices();
  };
  waits.add(wait);
  signal.addEventListener("abort", end);
  return {
    show(state) {
      wait.state = state;
      if (wait.isLong) drawNotices();
    },
    end,
  };
}

/**
 * With `null`, the last one goes.
 * @type {(error: unknown) => void}
 */
export function showProblem(error) {
  if (wasAborted(error)) return;
  problem = error;
  drawNotices();
}

export function dismissProblem() {
  if (!problem) dismissedCount = storageTrouble()?.count ?? 0;
  showProblem(null);
}

/** Unlike a problem, it stays from move to move. @type {() => Refusal | undefined} */
function troubleToTell() {
  const trouble = storageTrouble();
  if (!trouble) dismissedCount = 0;
  return trouble && trouble.count > dismissedCount ? new Refusal(trouble) : undefined;
}

export const hasFailedDownload = () => problem instanceof Refusal && DOWNLOAD_CODES.includes(problem.code);

export function drawNotices() {
  const states = [...waits].filter(({ isLong }) => isLong).map(({ state }) => state);
  const state = states.find(({ task }) => task !== "waiting") ?? states[0];
  for (const sign of all(".wait")) drawWait(sign, state);

  // The cause of a wait goes with the wait.
  const cause = state?.cause && new Refusal(state.cause);
  const trouble = troubleToTell();
  const shown = problem ?? cause ?? trouble;
  const text = shown ? sayProblem(shown) : "";
  const words = byId("problem-text");
  byId("problem").hidden = !shown;
  byId("dismiss").hidden = shown === cause;
  byId("rescue").hidden = shown !== trouble;
  document.body.dataset.problem = String(Boolean(shown));
  if (words.textContent !== text) words.textContent = text;
}

/** @type {(sign: HTMLElement, state: WaitState | undefined) => void} */
function drawWait(sign, state) {
  sign.dataset.task = state?.task ?? "";
  if (!state) {
    sign.replaceChildren();
    return;
  }
  const text = say.waits[state.task];
  // Screen readers repeat it whenever it is replaced.
  if (sign.textContent !== text) sign.replaceChildren(text, html("progress", { "aria-label": text }));
  if (state.share !== undefined) sign.querySelector("progress")?.setAttribute("value", String(state.share));
}
