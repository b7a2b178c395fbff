// The list of moves with its steps, the side lines, a loaded game's names and notes, and the chart of a game that is over.

import { button, byId, classNames, figure, html, icon, refill, svg } from "./dom.js";
import { sayLastMove } from "./status.js";
import { say } from "./texts/say.js";

/** @typedef {import("./api.js").Color} Color */
/** @typedef {import("./api.js").Review} Review */
/**
 * @typedef {object} History
 * @property {import("./api.js").Game} game
 * @property {number} ply
 * @property {(ply: number) => void} goTo
 * @property {number} [first] The earliest ply that may be shown.
 * @property {number} [fork] The ply from which this is a side line.
 * @property {Review | null} [review]
 * @property {{label: string, isShown: boolean, show: () => void}[]} [sides]
 * @property {string[]} [remarks]
 */

/** @type {Record<string, string>} */
const GRADE_MARKS = { mistake: "?", blunder: "??" };
const CHART = { width: 300, middle: 40 };

/**
 * A move with a picture in place of its letter, which reads the same in any language.
 * @type {(move: import("./api.js").Move, color: Color) => (Node | string)[]}
 */
export const moveLabel = ({ piece, san }, color) => [
  figure({ color, piece }),
  san.slice(1).replace("x", "×").replace("@", ""),
];

/** A button that shows signs, and says words. @type {(attributes: import("./dom.js").Attributes, act: () => void, words: string, ...signs: (Node | string)[]) => HTMLElement} */
export const chip = (attributes, act, words, ...signs) =>
  button(
    { ...attributes, class: `chip ${attributes.class ?? ""}` },
    act,
    html("span", { "aria-hidden": true }, ...signs),
    html("span", { class: "spoken" }, words),
  );

/** @type {(history: History | undefined) => void} */
export function drawHistory(history) {
  byId("history").hidden = !history;
  if (!history) return;
  const { game, ply, goTo, first = 0, fork = Infinity, review, sides = [], remarks = [] } = history;
  const last = game.moves.length;
  for (const [id, target] of Object.entries({
    first,
    previous: Math.max(first, ply - 1),
    next: Math.min(last, ply + 1),
    last,
  })) {
    Object.assign(byId(id), {
      ariaDisabled: String(target === ply),
      onclick: target === ply ? null : () => goTo(target),
    });
  }

  const moves = game.moves.map((move, index) => {
    const { turn, number } = game.positions[index];
    const grade = review?.moves[index].grade;
    const attributes = {
      class: `${grade ?? ""} ${index >= fork ? "side" : ""}`,
      "aria-current": index + 1 === ply && "step",
    };
    const words = [`${number}. ${sayLastMove(game, index + 1)}`, grade && say.grades[grade]]
      .filter(Boolean)
      .join(", ");
    return chip(
      attributes,
      () => goTo(index + 1),
      words,
      ...moveLabel(move, turn),
      GRADE_MARKS[grade ?? ""] ?? "",
    );
  });
  refill(byId("moves"), last > 0 ? moves.slice(first) : [html("p", {}, say.noMoves)]);
  refill(
    byId("sides"),
    sides.map(({ label, isShown, show }) =>
      button({ class: "chip side", "aria-current": isShown && "true" }, show, icon("aside"), label),
    ),
  );
  byId("remarks").replaceChildren(...remarks.map((remark) => html("p", {}, remark)));
  refill(
    byId("chart"),
    review && last > 0
      ? [html("h2", {}, say.chart), chart(review, history), turningPoint(review, history)]
      : [],
  );
}

/**
 * A bar for each position: up if White would win, down if Black would, and longer as the end nears.
 * @type {(review: Review, history: History) => SVGElement}
 */
function chart(review, { ply: current, goTo }) {
  const [first] = review.moves;
  const values = [{ ...first.best_value, color: first.color }, ...review.moves];
  const step = CHART.width / values.length;
  const columns = values.map(({ outcome, plies, color }, ply) => {
    const isWhites = (outcome === "win") === (color === "white");
    const height = plies === null ? 3 : (CHART.middle - 3) * (0.4 + 0.6 * 0.92 ** plies);
    const top = CHART.middle - (plies === null ? height / 2 : isWhites ? height : 0);
    const column = svg(
      "g",
      {
        class: classNames({ column: true, current: ply === current, turning: ply === review.turning_point }),
      },
      svg("rect", { class: "backdrop", x: ply * step, width: step, height: 2 * CHART.middle, rx: 2 }),
      svg("rect", {
        class: plies === null ? "level" : isWhites ? "white" : "black",
        x: (ply + 0.15) * step,
        y: top,
        width: 0.7 * step,
        height,
        rx: 1.5,
      }),
    );
    column.addEventListener("click", () => goTo(ply));
    return column;
  });
  return svg(
    "svg",
    {
      class: "bars",
      viewBox: `0 0 ${CHART.width} ${2 * CHART.middle}`,
      role: "img",
      "aria-label": say.chart,
    },
    ...columns,
  );
}

/** It does not name the better move, which is for the child to find. @type {(review: Review, history: History) => HTMLElement} */
function turningPoint({ turning_point: ply }, { game, goTo }) {
  if (ply === null) return html("p", {}, say.neverTurned);
  const [move, { turn }] = [game.moves[ply - 1], game.positions[ply - 1]];
  return html(
    "p",
    {},
    chip(
      { id: "turning" },
      () => goTo(ply),
      `${say.turned} ${sayLastMove(game, ply)}`,
      icon("turn"),
      `${say.turned} `,
      ...moveLabel(move, turn),
    ),
  );
}
