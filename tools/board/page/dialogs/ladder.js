// All the first lessons and the steps of the puzzles, with the stars won on each.

import { button, byId, figure, html, icon } from "../dom.js";
import {
  GOAL_ICONS,
  LESSONS,
  STARS_PER_STEP,
  THEME_ICONS,
  nameOf,
  starsOf,
  stepsAhead,
  stepsOf,
} from "../ladder.js";
import { say } from "../texts/say.js";
import { closeDialogs, showDialog } from "./dialog.js";

/** @import { Game } from "../api.js" */
/** @import { Rung } from "../ladder.js" */

/** @type {(step: Rung) => Node[]} */
export function emblemOf(step) {
  if (!("lesson" in step)) return [icon(THEME_ICONS[step.theme])];
  const goal = icon(GOAL_ICONS[step.goal]);
  return step.piece ? [figure({ color: "white", piece: step.piece }), goal] : [goal];
}

/** @type {(step: Rung, isInFull: boolean) => (Node | string)[]} */
function wordsOf(step, isInFull) {
  if ("lesson" in step) {
    const [name] = say.lessons[step.goal];
    if (!step.piece) return [isInFull ? html("b", {}, name) : name];
    const piece = say.pieces[step.piece];
    return isInFull ? [html("b", {}, piece), name] : [html("span", { class: "spoken" }, `${piece}, `), name];
  }
  const [name, idea] = say.themes[step.theme];
  return isInFull ? [html("b", {}, `${name} · ${say.level(step.difficulty)}`), idea] : [name];
}

/** @type {(step: Rung, isInFull: boolean) => HTMLElement} */
export function stepLabel(step, isInFull) {
  const won = starsOf(step);
  const stars = Array.from({ length: STARS_PER_STEP }, (_, index) => icon(index < won ? "star" : "no-star"));
  return html(
    "span",
    { class: "step" },
    html("span", { class: "emblem" }, ...emblemOf(step)),
    html("span", { class: "words" }, ...wordsOf(step, isInFull)),
    html("small", { role: "img", "aria-label": say.stars(won, STARS_PER_STEP) }, ...stars),
  );
}

/** @type {(game: Game, choose: (step: Rung) => void) => void} */
export function openLadder(game, choose) {
  const steps = stepsOf(game);
  const current = nameOf(stepsAhead(game)[0]);
  /** @type {(step: Rung) => HTMLElement} */
  function tile(step) {
    const act = () => {
      closeDialogs();
      choose(step);
    };
    return button({ "aria-current": nameOf(step) === current && "step" }, act, stepLabel(step, false));
  }
  /** @type {(title: string, own: Rung[]) => HTMLElement[]} */
  const group = (title, own) => [html("h3", {}, title), html("div", {}, ...own.map(tile))];
  const levels = [...new Set(steps.map(({ difficulty }) => difficulty))];
  /** @type {(level: number) => Rung[]} */
  const stepsAt = (level) => steps.filter(({ difficulty }) => difficulty === level);
  const list = byId("ladder-steps");
  list.replaceChildren(
    ...group(say.firstLessons, LESSONS),
    ...levels.flatMap((level) => group(say.level(level), stepsAt(level))),
  );
  showDialog("ladder");
  list.querySelector("[aria-current]")?.scrollIntoView({ block: "center" });
}
