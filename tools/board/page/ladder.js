// The steps that first lessons and puzzles climb, and how far the child has come.

import { load, save } from "./storage.js";

/** @import { Game } from "./api.js" */
/** @import { PieceKind, Theme } from "./types.js" */

/** @typedef {{theme: Theme, difficulty: number}} Step Of puzzles. Difficulty 0 is for those of one move. */
/** @typedef {"star" | "take" | "safe" | "dearest" | "check" | "mate" | "count"} Goal */
/** @typedef {{lesson: string, goal: Goal, piece?: PieceKind}} Lesson */
/** @typedef {Step | Lesson} Rung */
/**
 * The stars of each step, the exercises that are done of each lesson, and the current step, by name.
 * @typedef {{stars: Record<string, number>, done: Record<string, number[]>, at?: string}} LadderProgress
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

/** @type {Record<Goal, string>} */
export const GOAL_ICONS = {
  star: "star",
  take: "capture",
  safe: "safe",
  dearest: "dearest",
  check: "check",
  mate: "mate",
  count: "timer",
};
/** @type {Lesson[]} */
export const LESSONS = [
  .../** @type {const} */ (["rook", "bishop", "queen", "king", "knight", "pawn"]).flatMap((piece) =>
    /** @type {const} */ (["star", "take"]).map((goal) => ({ lesson: `${piece}-${goal}`, goal, piece })),
  ),
  .../** @type {const} */ (["safe", "dearest", "check", "mate", "count"]).map((goal) => ({
    lesson: goal,
    goal,
  })),
];

/** @type {(step: Rung) => string} */
export const nameOf = (step) =>
  "lesson" in step ? `lesson-${step.lesson}` : `${step.theme}-${step.difficulty}`;
/** @type {() => LadderProgress} */
function loadProgress() {
  const { at, stars, done } = load("puzzles") ?? {};
  return { at, stars: { ...stars }, done: { ...done } };
}

/** @type {(step: Rung) => number} */
export const starsOf = (step) => Math.min(Number(loadProgress().stars[nameOf(step)]) || 0, STARS_PER_STEP);

/** @type {(step: Rung) => void} */
export function earnStar(step) {
  const progress = loadProgress();
  progress.stars[nameOf(step)] = starsOf(step) + 1;
  save("puzzles", progress);
}

const EXERCISES = Array.from({ length: STARS_PER_STEP }, (_, index) => index + 1);

/** Stars with no exercises beside them were won in order. @type {(step: Lesson) => number[]} */
function exercisesDone(step) {
  const done = loadProgress().done[nameOf(step)];
  return Array.isArray(done) ? done : EXERCISES.slice(0, starsOf(step));
}

/** @type {(step: Lesson, exercise: number) => void} */
export function finishExercise(step, exercise) {
  const progress = loadProgress();
  const done = [...new Set([...exercisesDone(step), exercise])];
  progress.done[nameOf(step)] = done;
  progress.stars[nameOf(step)] = done.length;
  save("puzzles", progress);
}

/**
 * The next that is not done, going round.
 * @type {(step: Lesson, after: number) => number | undefined}
 */
export function nextExercise(step, after) {
  const done = exercisesDone(step);
  const round = [...EXERCISES.slice(after), ...EXERCISES.slice(0, after)];
  return round.find((exercise) => !done.includes(exercise));
}

/** @type {(step: Rung) => void} */
export const setCurrentStep = (step) => save("puzzles", { ...loadProgress(), at: nameOf(step) });

/**
 * All the puzzles that a game's rules offer, easiest first.
 * @type {(game: Game) => Step[]}
 */
export function stepsOf({ ranges }) {
  const order = Object.keys(THEME_ICONS);
  const steps = ranges.puzzles.flatMap(([theme, [least, most]]) =>
    Array.from({ length: most - least + 1 }, (_, index) => ({ theme, difficulty: least + index })),
  );
  steps.push({ theme: "capture", difficulty: 0 });
  return steps.sort((a, b) => a.difficulty - b.difficulty || order.indexOf(a.theme) - order.indexOf(b.theme));
}

/**
 * The steps that lack a star, from where the child stands. Whoever has reached the puzzles is not sent back
 * to the first lessons. At the top, the hardest come again.
 * @type {(game: Game) => Rung[]}
 */
export function stepsAhead(game) {
  const { at } = loadProgress();
  const lesson = at === undefined ? 0 : LESSONS.findIndex((step) => nameOf(step) === at);
  const steps = stepsOf(game);
  const current = steps.findIndex((step) => nameOf(step) === at);
  const start = Math.max(current, 0);
  const inOrder = [
    ...(lesson < 0 ? [] : LESSONS.slice(lesson)),
    ...steps.slice(start),
    ...steps.slice(0, start),
  ];
  const open = inOrder.filter((step) => starsOf(step) < STARS_PER_STEP);
  return open.length > 0 ? open : steps.reverse();
}

/** What the API is asked, for a step's puzzles. @type {(step: Partial<Step>) => import("./api.js").Request} */
export const requestOf = ({ theme, difficulty }) =>
  difficulty === 0 ? { theme, one_move: true } : { theme, difficulty };
