// Practising the plan: the child places White's pieces, and only the plan's drops are taken.

import * as api from "../api.js";
import { openPlan } from "../dialogs/plan.js";
import { html, icon, likesMotion } from "../dom.js";
import { pause } from "../scope.js";
import { factsOf } from "../screen.js";
import { newSeed, ownSeating } from "../seating.js";
import { overlay, statusOf, overlayVerdict } from "../status.js";
import { visit } from "../store.js";
import { tableOf } from "../table.js";
import { say } from "../texts/say.js";
import { lastGameAction } from "./climb.js";
import { arrowOf } from "./mistakes.js";
import { createMover } from "./mover.js";
import { PAUSE_MS } from "./play.js";

/** @import { Action, Status } from "../screen.js" */
/** @import { Mode, Scene } from "../store.js" */

/** Each of Black's drops is made at one of these levels, so that the defences differ. */
const LEVELS = [0, 0, 5, 10];

/** @type {(scene: Scene, drops: string[], signal: AbortSignal) => Promise<Mode>} */
export async function practiceMode(scene, drops, signal) {
  const { place } = scene;
  const request = { ...api.rulesOf(scene.game), moves: drops };
  const game = await api.game(request, signal);
  const planned = await api.inEachLanguage(api.plan, request, signal);
  const ply = drops.length;
  const { turn, placing, ending, legal } = game.positions[ply];
  const isOver = !placing || ending !== null;
  const seating = { ...ownSeating(), side: /** @type {const} */ ("white") };
  /** @type {api.Move | undefined} */
  let wrong;
  /** @type {boolean | undefined} Whether White can win, once that is known. */
  let isWon;

  /** @type {(move: string) => void} */
  function attempt(move) {
    if (planned().drops.includes(move)) {
      visit({ ...place, practice: [...drops, move] });
    } else {
      wrong = legal.find((own) => own.move === move);
      mover?.letGo();
    }
  }
  const mover = !isOver && turn === "white" ? createMover(game, ply, attempt, planned().drops[0]) : null;

  /** @type {() => Status} */
  function status() {
    const plain = statusOf(game, ply);
    if (ending) return plain;
    if (isWon === false)
      return overlayVerdict(plain, { picture: [icon("why")], headline: say.planFailed, detail: "" });
    if (isWon) {
      return overlayVerdict(plain, {
        mood: "over",
        picture: [icon("win")],
        headline: say.foundIt,
        detail: say.planWorked,
      });
    }
    if (!mover) return { ...plain, mood: "thinking" };
    if (wrong)
      return mover.status(overlayVerdict(plain, { picture: [icon("loss")], headline: say.notThePlan }));
    return mover.status(overlay(plain, { picture: [icon("trophy")], headline: say.followPlan }));
  }

  /** The rule that a wrong drop breaks, or else what is to be remembered. @type {() => string} */
  function reminder() {
    const { steps } = planned();
    const broken = steps.find(({ moves }) => wrong && !moves.includes(wrong.move));
    if (broken) return broken.text;
    if (isOver) return isWon ? say.winItNow : say.toMove(turn);
    if (!mover) return say.toPlace(turn);
    return steps.length === 1
      ? say.byHeart
      : steps.map(({ text }, index) => `${index + 1}.\u00a0${text}`).join(" ");
  }

  /** @type {() => Action[]} */
  function actions() {
    const playOn = () => visit({ start: api.rulesOf(game), moves: drops, seating, isLive: true });
    return [
      lastGameAction(game),
      { id: "show-plan", picture: "trophy", label: say.planShort, act: () => openPlan(game) },
      isOver
        ? { id: "play", picture: "play", label: say.start, act: !ending && playOn, isPrimary: true }
        : { id: "hint", picture: "hint", label: say.hint, act: mover?.hint },
      { id: "restart", picture: "again", label: say.again, act: () => visit({ ...place, practice: [] }) },
    ];
  }

  return {
    ...scene,
    otherGame: () => game,
    async resume(signal) {
      if (isOver) {
        const { outcome } = await api.analyse(request, signal);
        isWon = outcome === (turn === "white" ? "win" : "loss");
      } else if (!mover) {
        const seed = newSeed();
        const choice = api.chooseMove({ ...request, level: LEVELS[seed % LEVELS.length], seed }, signal);
        const [{ move }] = await Promise.all([choice, pause(likesMotion() ? PAUSE_MS : 0, signal)]);
        visit({ ...place, practice: [...drops, move] }, { isUnasked: true });
      }
    },
    screen: () => ({
      ...factsOf(game, ply),
      time: "lesson",
      table: {
        ...tableOf(game, ply, seating),
        ...mover?.table(),
        arrows: wrong ? [arrowOf(wrong, turn, "bad")] : [],
      },
      status: status(),
      actions: actions(),
      card: [html("p", {}, reminder())],
    }),
  };
}
