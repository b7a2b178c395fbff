// A tap may put another control under the finger. The second half of a double tap is not meant for that one.

const DOUBLE_TAP = { milliseconds: 400, pixels: 16 };

/** @type {(first: MouseEvent, second: MouseEvent) => boolean} */
function isDoubleTap(first, second) {
  const milliseconds = second.timeStamp - first.timeStamp;
  const pixels = Math.hypot(second.clientX - first.clientX, second.clientY - first.clientY);
  return milliseconds < DOUBLE_TAP.milliseconds && pixels < DOUBLE_TAP.pixels;
}

export function ignoreStraySecondTaps() {
  /** @type {{name: unknown, event: MouseEvent} | undefined} */
  let last;
  addEventListener(
    "click",
    (event) => {
      // A key or a script has no second half.
      if (event.detail === 0 || !(event.target instanceof Element)) return;
      const control = event.target.closest("button, label, summary") ?? event.target;
      const name = control.id || control;
      if (last && isDoubleTap(last.event, event) && name !== last.name) {
        event.stopPropagation();
        event.preventDefault();
      } else {
        last = { name, event };
      }
    },
    { capture: true },
  );
}
