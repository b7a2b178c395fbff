// "Try again": the position before a mistake. Any move that keeps the outcome is right, or in a lost
// position any that puts up a better fight.

import * as api from "../api.js";
import { html, icon } from "../dom.js";
import { factsOf } from "../screen.js";
import { overlay, sayLastMove, statusOf, overlayVerdict } from "../status.js";
import { inBackground } from "../store.js";
import { tableOf } from "../table.js";
import { say } from "../texts/say.js";
import { arrowOf, factArrows, onwardAction, reviewRequestFor, visitInGame } from "./mistakes.js";
import { createMover } from "./mover.js";

/** @import { Screen } from "../screen.js" */
/** @import { Mode, Scene } from "../store.js" */
/** @import { Mistake } from "./mistakes.js" */

/** @type {(scene: Scene, mistake: Mistake) => Mode} */
export function retryMode(scene, mistake) {
  const { game } = scene;
  const { seating } = scene.place;
  const { verdict, why, reason, order } = mistake;
  const ply = verdict.ply - 1;
  const goal = verdict.best_value.outcome;
  const request = api.requestFor(game, ply);
  /** @type {api.Game | null} The game with the better move, once that is found. */
  let corrected = null;
  /** What is said of the game's move, beside the one that was found. */
  let explanation = reason;
  /** @type {string | null} */
  let wrong = null;

  /** @type {(move: string, signal: AbortSignal) => Promise<void>} */
  async function accept(move, signal) {
    const namesAnotherMove =
      move !== verdict.better && (why.advice !== null || why.kind.startsWith("misses"));
    if (namesAnotherMove) {
      const { player } = reviewRequestFor(scene.record);
      const answer = await api.inEachLanguage(
        api.compare,
        { ...request, player, pair: [verdict.move, move] },
        signal,
      );
      explanation = () => answer().text ?? "";
    }
    corrected = await api.game({ ...request, moves: [...request.moves, move] }, signal);
  }

  /** @type {(move: string) => void} */
  const attempt = (move) =>
    inBackground(async (signal) => {
      const isRight =
        verdict.right?.includes(move) ?? api.keepsOutcome(await api.analyse(request, signal), move);
      if (isRight) await accept(move, signal);
      else wrong = move;
      mover.letGo();
    });
  const mover = createMover(game, ply, attempt, verdict.better);
  const sayPlayed = () => say.youPlayed(sayLastMove(game, ply + 1));

  /** Only the mistakes of people are counted. @type {() => string} */
  function whichMistake() {
    const index = order.indexOf(verdict.ply);
    return index < 0 ? say.mistakeBy(verdict.color) : say.mistakeOf(index + 1, order.length);
  }

  /** @type {() => Omit<Screen, "time" | "actions">} */
  function task() {
    const tried = game.positions[ply].legal.filter(({ move }) => move === verdict.move || move === wrong);
    const [plain, detail] = [statusOf(game, ply), whichMistake()];
    const status = wrong
      ? overlayVerdict(plain, { picture: [icon("loss")], headline: say.notThatOne, detail })
      : overlay(plain, { picture: [icon("retry")], headline: say.findBetter, detail });
    const arrows = tried.map((move) => arrowOf(move, verdict.color, "bad"));
    return {
      ...factsOf(game, ply),
      table: {
        ...tableOf(game, ply, seating),
        ...mover.table(),
        arrows: [...arrows, ...factArrows(why.advice?.played_marks, "bad")],
      },
      status: mover.status(status),
      card: [html("p", {}, `${sayPlayed()} ${say.goals[goal]}`)],
    };
  }

  /** @type {(better: api.Game) => ReturnType<typeof task>} */
  const praise = (better) => ({
    ...factsOf(better, ply + 1),
    table: {
      ...tableOf(better, ply + 1, seating),
      arrows: [
        arrowOf(game.moves[ply], verdict.color, "bad"),
        arrowOf(better.moves[ply], verdict.color, "good"),
      ],
    },
    status: { mood: "over", picture: [icon("win")], headline: say.foundIt, detail: say.kept[goal] },
    card: [html("p", {}, html("b", { class: "played" }, `${sayPlayed()} `), explanation())],
  });

  return {
    ...scene,
    screen: () => ({
      ...(corrected ? praise(corrected) : task()),
      time: "lesson",
      actions: [
        { id: "return", picture: "back", label: say.toGame, act: () => visitInGame(scene) },
        { id: "hint", picture: "hint", label: say.hint, act: !corrected && mover.hint },
        {
          id: "why",
          picture: "why",
          label: say.why,
          act: () => visitInGame(scene, { retry: verdict.ply, why: verdict.ply, isLive: true }),
        },
        onwardAction(scene, mistake, corrected !== null),
      ],
    }),
  };
}
