// Draws the list of moves and, once the game is over, the chart of its value.

import { button, byId, control, figure, html, icon, refill, svg } from "./dom.js";
import { say } from "./texts.js";

/** @typedef {import("./api.js").Color} Color */
/** @typedef {import("./api.js").Review} Review */
/** @typedef {import("./app.js").View} View */

/** @type {Record<string, string>} */
const GRADE_MARKS = { mistake: "?", blunder: "??" };
const CHART = { width: 300, middle: 40 };

/**
 * A move with a picture in place of its letter, which reads the same in any language.
 * @type {(move: import("./api.js").Move, color: Color) => (Node | string)[]}
 */
export const moveLabel = ({ piece, san }, color) => [figure({ color, piece }), san.slice(1).replace("x", "×").replace("@", "")];

/** @type {(view: View, goTo: (ply: number) => void) => void} */
export function drawHistory(view, goTo) {
  const { game, ply, review } = view;
  control("first").disabled = control("previous").disabled = ply === 0;
  control("next").disabled = control("last").disabled = ply === game.moves.length;

  const moves = game.moves.map((move, index) => {
    const { turn, number } = game.positions[index];
    const grade = review?.moves[index].grade ?? "";
    const attributes = {
      class: `chip ${grade}`,
      "aria-current": index + 1 === ply && "step",
      "aria-label": [`${number}. ${move.san}`, grade && say(grade)].filter(Boolean).join(", "),
    };
    return button(attributes, () => goTo(index + 1), ...moveLabel(move, turn), GRADE_MARKS[grade] ?? "");
  });
  refill(byId("moves"), moves.length > 0 ? moves : [html("p", {}, say("noMoves"))]);
  const hasChart = review !== null && review.moves.length > 0;
  refill(byId("chart"), hasChart ? [html("h3", {}, say("chart")), chart(review, ply, goTo), turningPoint(view, review, goTo)] : []);
}

/**
 * A bar for each position: up if White would win, down if Black would, and longer as the end nears.
 * @type {(review: Review, current: number, goTo: (ply: number) => void) => SVGElement}
 */
function chart(review, current, goTo) {
  const [first] = review.moves;
  const values = [{ ...first.best_value, color: first.color }, ...review.moves];
  const step = CHART.width / values.length;
  const columns = values.map(({ outcome, plies, color }, ply) => {
    const isWhites = (outcome === "win") === (color === "white");
    const height = plies === null ? 3 : (CHART.middle - 3) * (0.4 + 0.6 * 0.92 ** plies);
    const top = CHART.middle - (plies === null ? height / 2 : isWhites ? height : 0);
    const classes = ["column", ply === current && "current", ply === review.turning_point && "turning"];
    const column = svg("g", { class: classes.filter(Boolean).join(" ") },
      svg("rect", { class: "backdrop", x: ply * step, width: step, height: 2 * CHART.middle, rx: 2 }),
      svg("rect", { class: plies === null ? "level" : isWhites ? "white" : "black", x: (ply + 0.15) * step, y: top, width: 0.7 * step, height, rx: 1.5 }));
    column.addEventListener("click", () => goTo(ply));
    return column;
  });
  return svg("svg", { class: "bars", viewBox: `0 0 ${CHART.width} ${2 * CHART.middle}`, role: "img", "aria-label": say("chart") }, ...columns);
}

/** @type {(view: View, review: Review, goTo: (ply: number) => void) => HTMLElement} */
function turningPoint({ game }, review, goTo) {
  const ply = review.turning_point;
  if (ply === null) return html("p", {}, say("neverTurned"));
  const { turn, legal } = game.positions[ply - 1];
  const better = legal.filter(({ move }) => move === review.moves[ply - 1].best).flatMap((move) => moveLabel(move, turn));
  return html("p", {},
    button({ id: "turning", class: "chip" }, () => goTo(ply), icon("turn"), `${say("turned")} `, ...moveLabel(game.moves[ply - 1], turn)),
    button({ class: "chip" }, () => goTo(ply - 1), `${say("better")} `, ...better));
}
