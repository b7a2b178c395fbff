// How White wins. The back end has all the words and the diagrams.

import * as api from "../api.js";
import { createBoard } from "../board/board.js";
import { all, byId, html } from "../dom.js";
import { wasAborted } from "../scope.js";
import { ownSeating } from "../seating.js";
import { visit } from "../store.js";
import { language, sayProblem } from "../texts/say.js";
import { closeDialogs, showDialog } from "./dialog.js";
import { openPrintable } from "./sheet.js";

/** @import { Figure, Section } from "../types.js" */

/** @type {(figure: Figure) => HTMLElement} */
function figureOf({ pieces, square, caption }) {
  const diagram = html("div", { class: "diagram", "aria-hidden": true });
  createBoard(diagram, { pieces, look: (place) => ({ classes: place === square ? "last" : "" }) });
  return html("figure", {}, diagram, html("figcaption", {}, caption));
}

/** @type {(section: Section) => HTMLElement[]} */
function partsOf({ heading, text, figures, rules, note }) {
  const parts = [html("h3", {}, heading), html("p", {}, text)];
  if (figures.length > 0) parts.push(html("div", { class: "figures" }, ...figures.map(figureOf)));
  if (note) {
    const items = rules.map((rule) =>
      html("li", {}, html("b", {}, rule.text), " ", html("small", {}, rule.share)),
    );
    parts.push(html("ol", {}, ...items), html("small", {}, note));
  }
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
      visit({ start: rules, moves: [], seating: ownSeating(), practice: [] });
    };
  } catch (error) {
    if (!wasAborted(error)) contents.replaceChildren(html("p", { role: "alert" }, sayProblem(error)));
  }
}
