// A page to print or to save: the plan, or puzzles by theme and difficulty. The back end makes it.

import * as api from "../api.js";
import { all, byId, html, saveFile } from "../dom.js";
import { requestOf, stepsAhead, stepsOf } from "../ladder.js";
import { createScope, wasAborted } from "../scope.js";
import { newSeed } from "../seating.js";
import { language, say, sayProblem } from "../texts/say.js";
import { showDialog } from "./dialog.js";

/** @import { Step } from "../ladder.js" */

const asking = createScope();

/**
 * With no page, the buttons wait.
 * @type {(page: string, name: string) => void}
 */
function show(page, name) {
  // A new frame each time, since a new page in the old one would add a step to the browser's Back.
  const attributes = { title: say.sheet, sandbox: "allow-modals allow-same-origin", srcdoc: page };
  const preview = /** @type {HTMLIFrameElement} */ (html("iframe", attributes));
  byId("preview").replaceChildren(page && preview);
  byId("sheet-problem").textContent = "";
  for (const control of all("#sheet footer button")) control.ariaDisabled = String(!page);
  byId("print").onclick = page ? () => preview.contentWindow?.print() : null;
  byId("save-sheet").onclick = page ? () => saveFile(`chessquito-${name}.html`, page, "text/html") : null;
}

/** @type {(page: string, name: string) => void} */
export function openPrintable(page, name) {
  byId("sheet-choices").replaceChildren();
  showDialog("sheet");
  show(page, name);
}

/**
 * The first option stands for any.
 * @template {string | number} T
 * @param {[label: string, any: string]} words
 * @param {T[]} values
 * @param {T | undefined} chosen
 * @param {(value: T) => string} nameOf
 * @param {(value: T | undefined) => void} choose
 * @returns {HTMLElement}
 */
function chooser([label, any], values, chosen, nameOf, choose) {
  const options = values.map((value) => html("option", { selected: value === chosen }, nameOf(value)));
  const select = html("select", { "aria-label": label }, html("option", {}, any), ...options);
  select.onchange = () => choose(values[/** @type {HTMLSelectElement} */ (select).selectedIndex - 1]);
  return select;
}

/**
 * It starts with the puzzles of the step where the child stands.
 * @type {(game: api.Game) => void}
 */
export function openPuzzleSheet(game) {
  const steps = stepsOf(game);
  const [start] = stepsAhead(game).filter((step) => "theme" in step);
  const closed = showDialog("sheet");
  closed.addEventListener("abort", () => asking.renew());
  const themes = [...new Set(steps.map(({ theme }) => theme))];
  const choices = byId("sheet-choices");

  /** @type {(wanted: Partial<Step>) => Promise<void>} */
  async function choose(wanted) {
    const { theme } = wanted;
    const fitting = steps.filter((step) => !theme || step.theme === theme);
    const levels = [...new Set(fitting.map((step) => step.difficulty))];
    const difficulty = levels.find((level) => level === wanted.difficulty);
    const focused = all("select", choices).findIndex((select) => select === document.activeElement);
    choices.replaceChildren(
      chooser(
        [say.theme, say.anyTheme],
        themes,
        theme,
        (own) => say.themes[own][0],
        (own) => choose({ theme: own, difficulty }),
      ),
      chooser([say.difficulty, say.anyLevel], levels, difficulty, say.level, (own) =>
        choose({ theme, difficulty: own }),
      ),
    );
    all("select", choices)[focused]?.focus();
    show("", "");
    const request = { ...api.rulesOf(game), ...requestOf({ theme, difficulty }), language: language() };
    try {
      show((await api.sheet({ ...request, seed: newSeed() }, asking.renew())).html, "puzzles");
    } catch (error) {
      if (!wasAborted(error)) byId("sheet-problem").textContent = sayProblem(error);
    }
  }
  choose(start);
}
