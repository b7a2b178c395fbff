// Arrows over a board, on which a square has a side of 1.

import { figure, svg } from "../dom.js";

/**
 * One with no `from` is a drop: it comes down on its square, with a shadow of its piece.
 * @typedef {object} Arrow
 * @property {string | null} from
 * @property {string} to
 * @property {string} kind
 * @property {{color: string, piece: string}} [dropped] The piece of a drop.
 * @property {boolean} [isFact] It shows no move, and is thinner: an attack, or with no `from` a dot.
 */

/** The gaps at the ends leave the pieces in view. */
const MOVE_SHAPE = { shaft: 0.07, headLength: 0.3, headWidth: 0.2, startGap: 0.2, endGap: 0.12 };
const FACT_SHAPE = { shaft: 0.03, headLength: 0.2, headWidth: 0.11, startGap: 0.28, endGap: 0.22 };

/** @type {(arrows: Arrow[], order: string[], occupied: string[]) => SVGElement} */
export function drawArrows(arrows, order, occupied) {
  /** @type {(square: string) => number[]} */
  const centre = (square) => [(order.indexOf(square) % 4) + 0.5, Math.floor(order.indexOf(square) / 4) + 0.5];
  const shapes = arrows.map((arrow) => {
    const { from, to, kind, dropped, isFact } = arrow;
    const [x, y] = centre(to);
    const group = svg("g", { class: `${isFact ? "fact" : "arrow"} ${kind}`, "data-to": to });
    if (from) {
      group.append(pointer(centre(from), [x, y], isFact ? FACT_SHAPE : MOVE_SHAPE));
    } else if (isFact) {
      // A square may have both a good dot and a bad one.
      group.append(svg("circle", { cx: x + (kind === "good" ? 0.33 : -0.33), cy: y + 0.33, r: 0.09 }));
    } else {
      // Two drops on one square stand side by side, and none is drawn over a piece.
      const rivals = arrows.filter((other) => other.to === to && !other.from && !other.isFact);
      const middle = x - 0.5 + (rivals.indexOf(arrow) + 0.5) / rivals.length;
      const [radius, size] = rivals.length > 1 ? [0.24, 0.4] : [0.42, 0.6];
      const box = { x: middle - size / 2, y: y - 0.45 * size, width: size, height: size };
      group.append(
        svg("circle", { cx: middle, cy: y, r: radius }),
        dropped && !occupied.includes(to) ? svg("svg", box, figure(dropped)) : "",
      );
      const tip = { ...MOVE_SHAPE, startGap: 0, endGap: 0 };
      if (rivals.length === 1) group.append(pointer([x + 0.47, y - 0.47], [x + 0.1, y - 0.1], tip));
    }
    return group;
  });
  return svg("svg", { viewBox: "0 0 4 4", "aria-hidden": true }, ...shapes);
}

/** @type {(from: number[], to: number[], shape: typeof MOVE_SHAPE) => SVGElement} */
function pointer([x, y], [endX, endY], { shaft, headLength, headWidth, startGap, endGap }) {
  const tip = Math.hypot(endX - x, endY - y) - endGap;
  const half = [
    [startGap, shaft],
    [tip - headLength, shaft],
    [tip - headLength, headWidth],
  ];
  const points = [...half, [tip, 0], ...half.map(([along, across]) => [along, -across]).reverse()];
  const degrees = (Math.atan2(endY - y, endX - x) * 180) / Math.PI;
  return svg("polygon", { points: points.join(" "), transform: `translate(${x} ${y}) rotate(${degrees})` });
}
