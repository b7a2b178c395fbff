// The steps that puzzles climb, and how far the child has come.

import { load, save } from "./storage.js";

/** @typedef {import("./types.js").Theme} Theme */
/** @typedef {{theme: Theme, difficulty: number}} Step */
/** @typedef {{stars: Record<string, number>, at?: string}} Climb */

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
/** @type {() => Climb} */
const climb = () => ({ at: load("puzzles")?.at, stars: { ...load("puzzles")?.stars } });

/** @type {(step: Step) => number} */
export const starsOf = (step) => Math.min(Number(climb().stars[nameOf(step)]) || 0, STARS_PER_STEP);

/** @type {(step: Step) => void} */
export const earnStar = (step) =>
  save("puzzles", { ...climb(), stars: { ...climb().stars, [nameOf(step)]: starsOf(step) + 1 } });

/** @type {(step: Step) => void} */
export const standOn = (step) => save("puzzles", { ...climb(), at: nameOf(step) });

/** All that a game's rules offer, easiest first. @type {(game: import("./api.js").Game) => Step[]} */
export function stepsOf({ ranges }) {
  const order = Object.keys(THEME_ICONS);
  const steps = ranges.puzzles.flatMap(([theme, [least, most]]) =>
    Array.from({ length: most - least + 1 }, (_, index) => ({ theme, difficulty: least + index })),
  );
  return steps.sort((a, b) => a.difficulty - b.difficulty || order.indexOf(a.theme) - order.indexOf(b.theme));
}

/** The steps that lack a star, from where the child stands. At the top, the hardest come again. @type {(game: import("./api.js").Game) => Step[]} */
export function stepsAhead(game) {
  const steps = stepsOf(game);
  const at = Math.max(
    0,
    steps.findIndex((step) => nameOf(step) === climb().at),
  );
  const open = [...steps.slice(at), ...steps.slice(0, at)].filter((step) => starsOf(step) < STARS_PER_STEP);
  return open.length > 0 ? open : steps.reverse();
}
