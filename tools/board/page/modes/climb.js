// From one step of the ladder to the next, be it a first lesson or a puzzle.

import * as api from "../api.js";
import { openLadder } from "../dialogs/ladder.js";
import { placeOf } from "../games.js";
import { nextExercise, requestOf, setCurrentStep, stepsAhead } from "../ladder.js";
import { lastGame } from "../records.js";
import { refusalOf } from "../refusal.js";
import { PERFECT, newSeed, ownSeating } from "../seating.js";
import { visit } from "../store.js";
import { say } from "../texts/say.js";

/** @import { Place } from "../address.js" */
/** @import { Rung, Step } from "../ladder.js" */
/** @import { Action } from "../screen.js" */

/** Under some house rules a step has no puzzle, and the next one is tried. */
const MAX_STEPS_TRIED = 3;

/**
 * An empty board under the rules of `game`.
 * @type {(game: api.Game) => Place}
 */
export const emptyPlace = (game) => ({ start: api.rulesOf(game), moves: [], seating: ownSeating() });

/**
 * The first puzzles follow the lessons, in which the child has White. So they do not turn the board round.
 * @type {(rules: api.Rules, step: Step, signal: AbortSignal) => Promise<{start: api.Request, turn: api.Color}>}
 */
async function findPuzzle(rules, step, signal) {
  for (;;) {
    const { fen } = await api.puzzle({ ...rules, ...requestOf(step), seed: newSeed() }, signal);
    const start = { ...rules, fen };
    const [{ turn }] = (await api.game({ ...start, moves: [] }, signal)).positions;
    if (turn === "white" || step.difficulty > 0) return { start, turn };
  }
}

/**
 * Under the rules of `game`.
 * @type {(game: api.Game, chosen?: Rung) => void}
 */
export function startPuzzle(game, chosen) {
  const rules = api.rulesOf(game);
  visit(async (signal) => {
    let refusal;
    const steps = chosen ? [chosen] : stepsAhead(game).slice(0, MAX_STEPS_TRIED);
    for (const step of steps) {
      if ("lesson" in step) {
        setCurrentStep(step);
        return { ...emptyPlace(game), lesson: step.lesson, exercise: nextExercise(step, 0) ?? 1 };
      }
      const puzzle = await findPuzzle(rules, step, signal).catch(refusalOf);
      if (puzzle instanceof Error) {
        if (puzzle.code !== "no-puzzle") throw puzzle;
        refusal = puzzle;
        continue;
      }
      const { start, turn } = puzzle;
      setCurrentStep(step);
      return {
        start,
        moves: [],
        seating: { level: PERFECT, side: turn, seed: newSeed(), puzzle: true },
        extras: { riddle: step },
      };
    }
    throw refusal;
  });
}

/** @type {(game: api.Game, isPrimary: boolean) => Action} */
export const nextPuzzleAction = (game, isPrimary) => ({
  id: "onward",
  picture: "onward",
  label: say.onward,
  act: () => startPuzzle(game),
  isPrimary,
});

/** @type {(game: api.Game) => Action} */
export const ladderAction = (game) => ({
  id: "open-ladder",
  picture: "ladder",
  label: say.steps,
  act: () => openLadder(game, (step) => startPuzzle(game, step)),
});

/**
 * Back to the last real game, or else to an empty board under the rules of `game`.
 * @type {(game: api.Game) => Action}
 */
export const lastGameAction = (game) => ({
  id: "return",
  picture: "back",
  label: say.toGame,
  act() {
    const last = lastGame();
    visit(last ? placeOf(last) : emptyPlace(game));
  },
});
