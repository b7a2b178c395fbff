// All the steps of the puzzles, with the stars won on each.

import { button, byId, html, icon } from "../dom.js";
import { STARS_PER_STEP, THEME_ICONS, starsOf, stepsAhead, stepsOf } from "../ladder.js";
import { say } from "../texts/say.js";
import { closeDialogs, showDialog } from "./dialog.js";

/** @typedef {import("../ladder.js").Step} Step */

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

/** @type {(game: import("../api.js").Game, choose: (step: Step) => void) => void} */
export function openLadder(game, choose) {
  const [steps, [here]] = [stepsOf(game), stepsAhead(game)];
  /** @type {(step: Step) => HTMLElement} */
  const tile = (step) =>
    button(
      { "aria-current": step.theme === here.theme && step.difficulty === here.difficulty && "step" },
      () => {
        closeDialogs();
        choose(step);
      },
      stepLabel(step, false),
    );
  const levels = [...new Set(steps.map(({ difficulty }) => difficulty))];
  byId("ladder-steps").replaceChildren(
    ...levels.flatMap((level) => [
      html("h3", {}, say.level(level)),
      html("div", {}, ...steps.filter(({ difficulty }) => difficulty === level).map(tile)),
    ]),
  );
  showDialog("ladder");
}
