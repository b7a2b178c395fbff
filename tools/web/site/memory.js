// Tells whether this device has the memory for a solve.

/**
 * Set during a solve. If it is there when the page starts, the system ended the page, as phones do for
 * memory, or else the tab was copied. It names a lock, which a page holds only while it lives.
 */
const SOLVING_MARK = "chessquito-solving-1";
const MIN_GIGABYTES = 2;

let releaseLock = () => {};

/** @type {(lock: string | null) => void} */
function writeMark(lock) {
  try {
    if (lock) sessionStorage.setItem(SOLVING_MARK, lock);
    else sessionStorage.removeItem(SOLVING_MARK);
  } catch {
    // A browser that keeps nothing may try the solve again.
  }
}

/** @type {(isRunning: boolean) => void} */
export function markSolve(isRunning) {
  releaseLock();
  const lock = isRunning ? `${SOLVING_MARK} ${Math.random()}` : null;
  writeMark(lock);
  if (!lock) return;
  const end = new Promise((resolve) => {
    releaseLock = () => resolve(null);
  });
  // Without HTTPS there are no locks.
  navigator.locks?.request(lock, () => end).catch(() => {});
}

/** @type {() => Promise<boolean>} */
async function wasEndedInSolve() {
  const lock = sessionStorage.getItem(SOLVING_MARK);
  writeMark(null);
  if (lock === null) return false;
  const locks = await navigator.locks?.query();
  return !locks?.held?.some(({ name }) => name === lock);
}

/** @type {() => Promise<string | undefined>} */
async function findReason() {
  const { deviceMemory = MIN_GIGABYTES } = /** @type {{deviceMemory?: number}} */ (navigator);
  if (deviceMemory < MIN_GIGABYTES) return "unavailable";
  return (await wasEndedInSolve().catch(() => false)) ? "page-ended" : undefined;
}

/** The code of a refusal, or `undefined` if the device may solve. */
export const reasonNotToSolve = findReason();

addEventListener("pagehide", () => markSolve(false));
