// A puzzle, until its one winning move is found. The rest is a game against the Robot.

import * as api from "../api.js";
import { stepLabel } from "../dialogs/ladder.js";
import { icon } from "../dom.js";
import { findRecord } from "../games.js";
import { earnStar } from "../ladder.js";
import { store } from "../records.js";
import { factsOf } from "../screen.js";
import { overlay, statusOf, overlayVerdict } from "../status.js";
import { inBackground, visit } from "../store.js";
import { tableOf } from "../table.js";
import { say } from "../texts/say.js";
import { ladderAction, lastGameAction, nextPuzzleAction } from "./climb.js";
import { createMover } from "./mover.js";

/** @import { GameRecord } from "../records.js" */
/** @import { Mode, Scene } from "../store.js" */

/**
 * The theme and the stars of a puzzle's step.
 * @type {(record: GameRecord) => Node[]}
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
    store({ ...record, riddle: { ...record.riddle, isSpent: true } });
  }

  const mover = createMover(game, 0, (move) =>
    inBackground(async (signal) => {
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

  return {
    ...scene,
    screen() {
      const tried = game.positions[0].legal.filter(({ move }) => move === wrong);
      const puzzleStatus = {
        picture: [icon(wrong ? "loss" : "puzzle")],
        headline: wrong ? say.notThatOne : say.findIt,
      };
      const plain = statusOf(game, 0);
      const status = wrong ? overlayVerdict(plain, puzzleStatus) : overlay(plain, puzzleStatus);
      return {
        ...factsOf(game, 0),
        time: "present",
        table: {
          ...tableOf(game, 0, place.seating),
          ...mover.table(),
          arrows: tried.map((move) => ({ ...move, kind: "bad" })),
        },
        status: mover.status(status),
        actions: [
          lastGameAction(game),
          ladderAction(game),
          { id: "hint", picture: "hint", label: say.hint, act: hint },
          nextPuzzleAction(game, false),
        ],
        card: stepCard(scene.record),
      };
    },
  };
}
