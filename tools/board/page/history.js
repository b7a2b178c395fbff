// The list of moves with its steps, the side lines, a loaded game's names and notes, and the chart of a game
// that is over.

import { verdictAt } from "./api.js";
import { button, byId, classNames, figure, html, icon, refill, svg } from "./dom.js";
import { sayLastMove } from "./status.js";
import { say } from "./texts/say.js";

/** @import { Color, Game, Move, Review, Value } from "./api.js" */
/** @import { Attributes } from "./dom.js" */

/**
 * @typedef {object} History
 * @property {Game} game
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
const CHART = { width: 300, middle: 40, margin: 3, drawHeight: 3 };

/**
 * A move with a picture in place of its letter, which reads the same in any language.
 * @type {(move: Move, color: Color) => (Node | string)[]}
 */
export const moveLabel = ({ piece, san }, color) => [
  figure({ color, piece }),
  san.slice(1).replace("x", "×").replace("@", ""),
];

/**
 * A button that shows signs, and says words.
 * @param {Attributes} attributes
 * @param {() => void} act
 * @param {string} words
 * @param {...(Node | string)} signs
 * @returns {HTMLElement}
 */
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
  const { review, sides = [], remarks = [] } = history;
  drawSteps(history);
  refill(byId("moves"), moveChips(history));
  const sideChips = sides.map(({ label, isShown, show }) =>
    button({ class: "chip side", "aria-current": isShown && "true" }, show, icon("aside"), label),
  );
  refill(byId("sides"), sideChips);
  byId("remarks").replaceChildren(...remarks.map((remark) => html("p", {}, remark)));
  if (review && review.moves.length > 0) {
    refill(byId("chart"), [html("h2", {}, say.chart), chart(review, history), turningPoint(review, history)]);
  } else {
    refill(byId("chart"), []);
  }
}

/**
 * The four buttons that step through the game.
 * @type {(history: History) => void}
 */
function drawSteps({ game, ply, goTo, first = 0 }) {
  const last = game.moves.length;
  const targets = { first, previous: Math.max(first, ply - 1), next: Math.min(last, ply + 1), last };
  for (const [id, target] of Object.entries(targets)) {
    const step = byId(id);
    step.ariaDisabled = String(target === ply);
    step.onclick = target === ply ? null : () => goTo(target);
  }
}

/** @type {(history: History) => HTMLElement[]} */
function moveChips({ game, ply, goTo, first = 0, fork = Infinity, review }) {
  if (game.moves.length === 0) return [html("p", {}, say.noMoves)];
  const chips = game.moves.map((move, index) => {
    const { turn, number } = game.positions[index];
    const grade = verdictAt(review, index + 1)?.grade;
    const attributes = {
      class: `${grade ?? ""} ${index >= fork ? "side" : ""}`,
      "aria-current": index + 1 === ply && "step",
    };
    let words = `${number}. ${sayLastMove(game, index + 1)}`;
    if (grade && say.grades[grade]) words += `, ${say.grades[grade]}`;
    const mark = GRADE_MARKS[grade ?? ""] ?? "";
    return chip(attributes, () => goTo(index + 1), words, ...moveLabel(move, turn), mark);
  });
  return chips.slice(first);
}

/**
 * A bar goes up if White would win, and down if Black would. It is longer as the end nears.
 * @type {(value: Value, mover: Color) => {class: string, y: number, height: number}}
 */
function barOf({ outcome, plies }, mover) {
  if (plies === null) {
    return { class: "level", y: CHART.middle - CHART.drawHeight / 2, height: CHART.drawHeight };
  }
  const height = (CHART.middle - CHART.margin) * (0.4 + 0.6 * 0.92 ** plies);
  const whiteWins = (outcome === "win") === (mover === "white");
  if (whiteWins) return { class: "white", y: CHART.middle - height, height };
  return { class: "black", y: CHART.middle, height };
}

/**
 * A column for each position.
 * @type {(review: Review, history: History) => SVGElement}
 */
function chart(review, { ply: current, goTo }) {
  const [first] = review.moves;
  const values = [{ ...first.best_value, color: first.color }, ...review.moves];
  const step = CHART.width / values.length;
  const height = 2 * CHART.middle;
  const columns = values.map((value, index) => {
    const ply = first.ply - 1 + index;
    const states = { column: true, current: ply === current, turning: ply === review.turning_point };
    const column = svg(
      "g",
      { class: classNames(states) },
      svg("rect", { class: "backdrop", x: index * step, width: step, height, rx: 2 }),
      svg("rect", { ...barOf(value, value.color), x: (index + 0.15) * step, width: 0.7 * step, rx: 1.5 }),
    );
    column.addEventListener("click", () => goTo(ply));
    return column;
  });
  const viewBox = `0 0 ${CHART.width} ${height}`;
  return svg("svg", { class: "bars", viewBox, role: "img", "aria-label": say.chart }, ...columns);
}

/**
 * It does not name the better move, which is for the child to find.
 * @type {(review: Review, history: History) => HTMLElement}
 */
function turningPoint({ turning_point: ply }, { game, goTo }) {
  if (ply === null) return html("p", {}, say.neverTurned);
  const move = game.moves[ply - 1];
  const { turn } = game.positions[ply - 1];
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
