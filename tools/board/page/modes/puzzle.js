// A puzzle, until its one winning move is found. The rest is a game against the Robot.

import * as api from "../api.js";
import { openLadder, stepLabel } from "../dialogs/ladder.js";
import { icon } from "../dom.js";
import { findRecord, keep, placeOf, recentGames } from "../games.js";
import { earnStar, setCurrentStep, stepsAhead } from "../ladder.js";
import { refusalOf } from "../refusal.js";
import { factsOf } from "../screen.js";
import { PERFECT, newSeed, ownSeating } from "../seating.js";
import { over, statusOf } from "../status.js";
import { meanwhile, visit } from "../store.js";
import { tableOf } from "../table.js";
import { say } from "../texts/say.js";
import { createMover } from "./mover.js";

/** @import { Kept } from "../games.js" */
/** @import { Step } from "../ladder.js" */
/** @import { Action } from "../screen.js" */
/** @import { Mode, Scene } from "../store.js" */

/** Under some house rules a step has no puzzle, and the next one is tried. */
const MAX_STEPS_TRIED = 3;

/**
 * Under the rules of `game`.
 * @type {(game: api.Game, chosen?: Step) => void}
 */
export function startPuzzle(game, chosen) {
  const rules = api.rulesOf(game);
  visit(async (signal) => {
    let refusal;
    const steps = chosen ? [chosen] : stepsAhead(game).slice(0, MAX_STEPS_TRIED);
    for (const step of steps) {
      const puzzle = await api.puzzle({ ...rules, ...step, seed: newSeed() }, signal).catch(refusalOf);
      if (puzzle instanceof Error) {
        if (puzzle.code !== "no-puzzle") throw puzzle;
        refusal = puzzle;
        continue;
      }
      const start = { ...rules, fen: puzzle.fen };
      const [{ turn }] = (await api.game({ ...start, moves: [] }, signal)).positions;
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

/**
 * The theme and the stars of a puzzle's step.
 * @type {(kept: Kept) => Node[]}
 */
export const stepCard = ({ riddle }) => (riddle ? [stepLabel(riddle, true)] : []);

/** @type {(scene: Scene) => Mode} */
export function puzzleMode(scene) {
  const { place, game } = scene;
  /** @type {string | null} */
  let wrong = null;

  /**
   * A star is for the first try, with no hint.
   * @type {(isRight: boolean) => void}
   */
  function recordAttempt(isRight) {
    // It is read afresh, since another tab may have had its try.
    const record = findRecord(game, place.seating);
    if (!record?.riddle || record.riddle.isSpent) return;
    if (isRight) earnStar(record.riddle);
    keep({ ...record, riddle: { ...record.riddle, isSpent: true } });
  }

  const mover = createMover(game, 0, (move) =>
    meanwhile(async (signal) => {
      const isRight = api.keepsOutcome(await api.analyse(api.requestFor(game), signal), move);
      recordAttempt(isRight);
      const played = { before: [], undone: place.undone, isByPerson: true };
      if (isRight) return visit({ ...place, moves: [move], played });
      wrong = move;
      mover.letGo();
    }),
  );
  const hint = () => {
    recordAttempt(false);
    mover.hint();
  };
  const toGame = () => {
    const last = recentGames().find(({ seating }) => !seating.puzzle);
    visit(last ? placeOf(last) : { start: api.rulesOf(game), moves: [], seating: ownSeating() });
  };

  return {
    ...scene,
    screen() {
      const tried = game.positions[0].legal.filter(({ move }) => move === wrong);
      const puzzleStatus = {
        picture: [icon(wrong ? "loss" : "puzzle")],
        headline: wrong ? say.notThatOne : say.findIt,
      };
      return {
        ...factsOf(game, 0),
        time: "present",
        table: {
          ...tableOf(game, 0, place.seating),
          ...mover.table(),
          arrows: tried.map((move) => ({ ...move, kind: "bad" })),
        },
        status: mover.status(over(statusOf(game, 0), puzzleStatus)),
        actions: [
          { id: "return", picture: "back", label: say.toGame, act: toGame },
          {
            id: "open-ladder",
            picture: "ladder",
            label: say.steps,
            act: () => openLadder(game, (step) => startPuzzle(game, step)),
          },
          { id: "hint", picture: "hint", label: say.hint, act: hint },
          nextPuzzleAction(game, false),
        ],
        card: stepCard(scene.kept),
      };
    },
  };
}
