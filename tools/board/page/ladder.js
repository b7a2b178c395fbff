// The steps that puzzles climb, and how far the child has come.

import { load, save } from "./storage.js";

/** @import { Game } from "./api.js" */
/** @import { Theme } from "./types.js" */

/** @typedef {{theme: Theme, difficulty: number}} Step */
/**
 * The stars of each step, and the current step, by name.
 * @typedef {{stars: Record<string, number>, at?: string}} LadderProgress
 */

export const STARS_PER_STEP = 3;
/** @type {Record<Theme, string>} The icons, in the order of the climb. */
export const THEME_ICONS = {
  capture: "capture",
  mate: "mate",
  fork: "fork",
  countdown: "timer",
  quiet: "quiet",
  sacrifice: "sacrifice",
  drop: "place",
};

/** @type {(step: Step) => string} */
const nameOf = ({ theme, difficulty }) => `${theme}-${difficulty}`;
/** @type {() => LadderProgress} */
const loadProgress = () => ({ at: load("puzzles")?.at, stars: { ...load("puzzles")?.stars } });

/** @type {(step: Step) => number} */
export const starsOf = (step) => Math.min(Number(loadProgress().stars[nameOf(step)]) || 0, STARS_PER_STEP);

/** @type {(step: Step) => void} */
export function earnStar(step) {
  const progress = loadProgress();
  progress.stars[nameOf(step)] = starsOf(step) + 1;
  save("puzzles", progress);
}

/** @type {(step: Step) => void} */
export const setCurrentStep = (step) => save("puzzles", { ...loadProgress(), at: nameOf(step) });

/**
 * All that a game's rules offer, easiest first.
 * @type {(game: Game) => Step[]}
 */
export function stepsOf({ ranges }) {
  const order = Object.keys(THEME_ICONS);
  const steps = ranges.puzzles.flatMap(([theme, [least, most]]) =>
    Array.from({ length: most - least + 1 }, (_, index) => ({ theme, difficulty: least + index })),
  );
  return steps.sort((a, b) => a.difficulty - b.difficulty || order.indexOf(a.theme) - order.indexOf(b.theme));
}

/**
 * The steps that lack a star, from where the child stands. At the top, the hardest come again.
 * @type {(game: Game) => Step[]}
 */
export function stepsAhead(game) {
  const steps = stepsOf(game);
  const { at } = loadProgress();
  const current = steps.findIndex((step) => nameOf(step) === at);
  const start = Math.max(current, 0);
  const inOrder = [...steps.slice(start), ...steps.slice(0, start)];
  const open = inOrder.filter((step) => starsOf(step) < STARS_PER_STEP);
  return open.length > 0 ? open : steps.reverse();
}
