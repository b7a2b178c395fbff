// Arrows over a board, on which a square has a side of 1.

import { figure, svg } from "../dom.js";

/**
 * One with no `from` is a drop: it comes down on its square, with a shadow of its piece.
 * @typedef {{from: string | null, to: string, kind: string, man?: {color: string, piece: string}}} Arrow
 */

const HEAD = { length: 0.3, width: 0.2 };
const SHAFT = 0.07;

/** @type {(arrows: Arrow[], order: string[]) => SVGElement} */
export function drawArrows(arrows, order) {
  /** @type {(square: string) => number[]} */
  const centre = (square) => [(order.indexOf(square) % 4) + 0.5, Math.floor(order.indexOf(square) / 4) + 0.5];
  const shapes = arrows.map(({ from, to, kind, man }) => {
    const [x, y] = centre(to);
    const group = svg("g", { class: `arrow ${kind}`, "data-to": to });
    if (from) {
      group.append(pointer(centre(from), [x, y], 0.2, 0.12));
    } else {
      const shadow = man ? svg("svg", { x: x - 0.3, y: y - 0.24, width: 0.6, height: 0.6 }, figure(man)) : "";
      group.append(
        svg("circle", { cx: x, cy: y, r: 0.42 }),
        shadow,
        pointer([x + 0.47, y - 0.47], [x + 0.1, y - 0.1], 0, 0),
      );
    }
    return group;
  });
  return svg("svg", { viewBox: "0 0 4 4", "aria-hidden": true }, ...shapes);
}

/**
 * It has a gap at each end, to leave the pieces in view.
 * @type {(from: number[], to: number[], startGap: number, endGap: number) => SVGElement}
 */
function pointer([x, y], [endX, endY], startGap, endGap) {
  const tip = Math.hypot(endX - x, endY - y) - endGap;
  const half = [
    [startGap, SHAFT],
    [tip - HEAD.length, SHAFT],
    [tip - HEAD.length, HEAD.width],
  ];
  const points = [...half, [tip, 0], ...half.map(([along, across]) => [along, -across]).reverse()];
  const degrees = (Math.atan2(endY - y, endX - x) * 180) / Math.PI;
  return svg("polygon", { points: points.join(" "), transform: `translate(${x} ${y}) rotate(${degrees})` });
}
