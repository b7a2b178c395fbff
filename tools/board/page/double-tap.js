// A tap may put another control under the finger. The second half of a double tap is not meant for that one.

const DOUBLE_TAP = { milliseconds: 400, pixels: 16 };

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
      const isSecond =
        last &&
        event.timeStamp - last.event.timeStamp < DOUBLE_TAP.milliseconds &&
        Math.hypot(event.clientX - last.event.clientX, event.clientY - last.event.clientY) <
          DOUBLE_TAP.pixels;
      if (isSecond && name !== last?.name) {
        event.stopPropagation();
        event.preventDefault();
      } else {
        last = { name, event };
      }
    },
    { capture: true },
  );
}
