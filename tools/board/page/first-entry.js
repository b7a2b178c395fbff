// On the first entry of the browser's history, Back would leave the site with a dialog open. So a dialog adds a
// spare entry there, which shows the same.

/** @type {boolean} */
let isOnSpare = history.state?.isSpare === true;

export function markFirstEntry() {
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  if (arrival?.type === "navigate") history.replaceState({ ...history.state, isFirst: true }, "");
}

export function addSpareEntry() {
  if (!history.state?.isFirst) return;
  history.pushState({ isSpare: true }, "");
  isOnSpare = true;
}

/** To be asked at each `popstate`. */
export function hasJustLeftSpare() {
  const wasOnSpare = isOnSpare;
  isOnSpare = history.state?.isSpare === true;
  return wasOnSpare && history.state?.isFirst === true;
}
