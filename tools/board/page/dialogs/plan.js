// How White wins. The back end has all the words and the diagrams.

import * as api from "../api.js";
import { createBoard } from "../board/board.js";
import { all, byId, figure, html } from "../dom.js";
import { startDrill } from "../drills.js";
import { wasAborted } from "../scope.js";
import { isOnBoard } from "../table.js";
import { language, say, sayProblem } from "../texts/say.js";
import { closeDialogs, showDialog } from "./dialog.js";
import { openPrintable } from "./sheet.js";

/** @import { BoardState } from "../board/board.js" */
/** @import { Chart, Figure, Section } from "../types.js" */

/** @type {(state: BoardState, classes: string) => HTMLElement} */
function diagramOf(state, classes) {
  const diagram = html("div", { class: `diagram lettered ${classes}`, "aria-hidden": true });
  createBoard(diagram, state);
  return diagram;
}

/** @type {(figure: Figure) => HTMLElement} */
function figureOf({ pieces, square, captures_from, mirror, caption }) {
  const arrows = captures_from.map((from, index) => ({ from, to: square, kind: index % 2 ? "bad" : "good" }));
  const diagram = diagramOf(
    { pieces, arrows, look: (place) => ({ classes: place === square ? "last" : "" }) },
    mirror ? "mirror" : "",
  );
  const onBoard = pieces.filter(isOnBoard).map((piece) => `${say.piece(piece)} ${piece.place}`);
  const spoken = html("span", { class: "spoken" }, ` (${onBoard.join(", ")})`);
  return html(
    "figure",
    { class: arrows.length > 0 && "wide" },
    diagram,
    html("figcaption", {}, caption, spoken),
  );
}

/** @type {(chart: Chart) => HTMLElement} */
function chartOf({ pieces, piece, answers, caption }) {
  /** @type {(place: string) => Node[]} */
  const marksOn = (place) =>
    answers
      .filter(({ square }) => square === place)
      .map((answer) =>
        html("b", { class: "answer" }, figure({ color: "white", piece: answer.piece }), answer.to),
      );
  const spoken = answers.map((answer) => `${answer.square}, ${say.pieces[answer.piece]} ${answer.to}.`);
  return html(
    "figure",
    { class: "chart" },
    html("figcaption", {}, figure({ color: "black", piece }), caption),
    html("span", { class: "spoken" }, spoken.join(" ")),
    diagramOf({ pieces, look: (place) => ({ marks: marksOn(place) }) }, ""),
  );
}

/** @type {(section: Section) => HTMLElement[]} */
function partsOf({ heading, text, figures, charts, rules }) {
  const parts = [html("h3", {}, heading), html("p", {}, text)];
  if (rules.length > 0)
    parts.push(html("ol", {}, ...rules.map((rule) => html("li", {}, html("b", {}, rule.text)))));
  if (figures.length > 0) parts.push(html("div", { class: "figures" }, ...figures.map(figureOf)));
  if (charts.length > 0) parts.push(html("div", { class: "figures charts" }, ...charts.map(chartOf)));
  return parts;
}

/** @type {(game: api.Game) => Promise<void>} */
export async function openPlan(game) {
  const rules = api.rulesOf(game);
  const contents = byId("plan-page");
  const [footer] = all("#plan footer");
  contents.replaceChildren();
  footer.hidden = true;
  try {
    const guide = await api.guide({ ...rules, language: language() }, showDialog("plan"));
    contents.replaceChildren(html("p", {}, html("b", {}, guide.title)), ...guide.sections.flatMap(partsOf));
    footer.hidden = false;
    byId("print-plan").onclick = () => openPrintable(guide.html, "plan");
    byId("practise").onclick = () => {
      closeDialogs();
      startDrill(rules);
    };
  } catch (error) {
    if (!wasAborted(error)) contents.replaceChildren(html("p", { role: "alert" }, sayProblem(error)));
  }
}
