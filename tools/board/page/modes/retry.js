// "Try again": the position before a mistake. Any move that keeps the outcome is right.

import { gameOf } from "../address.js";
import * as api from "../api.js";
import { html, icon } from "../dom.js";
import { factsOf } from "../screen.js";
import { isPerson } from "../seating.js";
import { over, sayLastMove, statusOf } from "../status.js";
import { meanwhile, visit } from "../store.js";
import { tableOf } from "../table.js";
import { language, say } from "../texts/say.js";
import { createMover } from "./mover.js";

/** @typedef {import("../store.js").Scene} Scene */
/** @typedef {import("../screen.js").Action} Action */

/** Those of the people who played. @type {(review: api.Review, seating: import("../address.js").Seating) => api.Verdict[]} */
export const mistakesOf = ({ moves }, seating) =>
  moves.filter(({ why, color }) => why && isPerson(seating, color));

/** @type {(move: api.Move, color: api.Color, kind: string) => import("../board/arrows.js").Arrow} */
export const arrowOf = ({ from, to, piece }, color, kind) => ({ from, to, kind, man: { color, piece } });

/** @type {(scene: Scene, changes?: Partial<import("../address.js").Place>) => Promise<boolean>} */
export const visitInGame = ({ place }, changes) => visit({ ...gameOf(place), ...changes });

/** To the next mistake, or after the last to the game. @type {(scene: Scene, review: api.Review, verdict: api.Verdict, isPrimary: boolean) => Action} */
export function onwardAction(scene, review, verdict, isPrimary) {
  const next = mistakesOf(review, scene.place.seating).find(({ ply }) => ply > verdict.ply);
  return {
    id: "onward",
    picture: "onward",
    label: next ? say.onward : say.done,
    act: () => visitInGame(scene, { retry: next?.ply }),
    isPrimary,
  };
}

/** @type {(scene: Scene, review: api.Review, verdict: api.Verdict, signal: AbortSignal) => Promise<import("../store.js").Mode>} */
export async function retryMode(scene, review, verdict, signal) {
  const { game } = scene;
  const { seating } = scene.place;
  const texts = await api.reasonTexts(api.reviewRequestFor(game, seating), verdict.ply, signal);
  const ply = verdict.ply - 1;
  const goal = verdict.best_value.outcome === "win" ? "win" : "draw";
  const request = api.requestFor(game, ply);
  /** @type {api.Game | null} The game with the better move, once that is found. */
  let corrected = null;
  /** @type {string | null} */
  let wrong = null;

  const mover = createMover(game, ply, (move) =>
    meanwhile(async (signal) => {
      const analysis = await api.analyse(request, signal);
      if (api.keepsOutcome(analysis, move)) {
        corrected = await api.game({ ...request, moves: [...request.moves, move] }, signal);
      } else {
        wrong = move;
      }
      mover.letGo();
    }),
  );

  /** Only the mistakes of people are counted. @type {() => string} */
  function whichMistake() {
    if (!isPerson(seating, verdict.color)) return say.mistakeBy(verdict.color);
    const mistakes = mistakesOf(review, seating);
    return say.mistakeOf(mistakes.indexOf(verdict) + 1, mistakes.length);
  }

  /** @type {() => Omit<import("../screen.js").Screen, "time" | "actions">} */
  function task() {
    const tried = game.positions[ply].legal.filter(({ move }) => move === verdict.move || move === wrong);
    const status = {
      picture: [icon(wrong ? "loss" : "retry")],
      headline: wrong ? say.notThatOne : say.findBetter,
      detail: whichMistake(),
    };
    return {
      ...factsOf(game, ply),
      table: {
        ...tableOf(game, ply, seating),
        ...mover.table(),
        arrows: tried.map((move) => arrowOf(move, verdict.color, "bad")),
      },
      status: mover.status(over(statusOf(game, ply), status)),
      card: [html("p", {}, `${say.youPlayed(sayLastMove(game, ply + 1))} ${say.goals[goal]}`)],
    };
  }

  /** @type {(better: api.Game) => ReturnType<typeof task>} */
  const praise = (better) => ({
    ...factsOf(better, ply + 1),
    table: {
      ...tableOf(better, ply + 1, seating),
      arrows: [arrowOf(better.moves[ply], verdict.color, "good")],
    },
    status: {
      mood: "over",
      picture: [icon("win")],
      headline: say.foundIt,
      detail: say.kept[goal],
    },
    card: [html("p", {}, html("b", {}, `${say.inTheGame} `), texts[language()])],
  });

  return {
    ...scene,
    screen: () => ({
      ...(corrected ? praise(corrected) : task()),
      time: "lesson",
      actions: [
        { id: "return", picture: "back", label: say.toGame, act: () => visitInGame(scene) },
        null,
        {
          id: "why",
          picture: "why",
          label: say.why,
          act: () => visitInGame(scene, { retry: verdict.ply, why: verdict.ply, isLive: true }),
        },
        onwardAction(scene, review, verdict, corrected !== null),
      ],
    }),
  };
}
