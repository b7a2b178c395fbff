// All the steps of the puzzles, with the stars won on each.

import { button, byId, html, icon } from "../dom.js";
import { STARS_PER_STEP, THEME_ICONS, starsOf, stepsAhead, stepsOf } from "../ladder.js";
import { say } from "../texts/say.js";
import { closeDialogs, showDialog } from "./dialog.js";

/** @import { Game } from "../api.js" */
/** @import { Step } from "../ladder.js" */

/** @type {(step: Step, isInFull: boolean) => HTMLElement} */
export function stepLabel(step, isInFull) {
  const won = starsOf(step);
  const stars = Array.from({ length: STARS_PER_STEP }, (_, index) => icon(index < won ? "star" : "no-star"));
  const [name, idea] = say.themes[step.theme];
  const words = isInFull ? [html("b", {}, `${name} · ${say.level(step.difficulty)}`), idea] : [name];
  return html(
    "span",
    { class: "step" },
    icon(THEME_ICONS[step.theme]),
    html("span", {}, ...words),
    html("small", { role: "img", "aria-label": say.stars(won, STARS_PER_STEP) }, ...stars),
  );
}

/** @type {(game: Game, choose: (step: Step) => void) => void} */
export function openLadder(game, choose) {
  const steps = stepsOf(game);
  const [current] = stepsAhead(game);
  /** @type {(step: Step) => HTMLElement} */
  function tile(step) {
    const isCurrent = step.theme === current.theme && step.difficulty === current.difficulty;
    const act = () => {
      closeDialogs();
      choose(step);
    };
    return button({ "aria-current": isCurrent && "step" }, act, stepLabel(step, false));
  }
  const levels = [...new Set(steps.map(({ difficulty }) => difficulty))];
  byId("ladder-steps").replaceChildren(
    ...levels.flatMap((level) => [
      html("h3", {}, say.level(level)),
      html("div", {}, ...steps.filter(({ difficulty }) => difficulty === level).map(tile)),
    ]),
  );
  showDialog("ladder");
}
