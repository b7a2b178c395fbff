// Why a move was a mistake: a sentence, and the line that shows it, which plays out by itself.

import * as api from "../api.js";
import { html, icon } from "../dom.js";
import { pause } from "../scope.js";
import { factsOf } from "../screen.js";
import { isPerson } from "../seating.js";
import { overlay, sayLastMove, statusOf } from "../status.js";
import { visit } from "../store.js";
import { tableOf } from "../table.js";
import { say, sayMove } from "../texts/say.js";
import { arrowOf, factArrows, onwardAction, visitInGame } from "./mistakes.js";

/** The first is for reading the sentence. */
const PAUSES_MS = { first: 2000, later: 1200 };
/** A deep line goes on for longer than a child would watch. */
const MAX_PLAYED_OUT = 6;

/** @type {(scene: import("../store.js").Scene, mistake: import("./mistakes.js").Mistake, signal: AbortSignal) => Promise<import("../store.js").Mode>} */
export async function reasonMode(scene, mistake, signal) {
  const { verdict, why, reason } = mistake;
  const { game, place } = scene;
  const first = verdict.ply - 1;
  const request = api.requestFor(game, first);
  const line = await api.game({ ...request, moves: [...request.moves, ...why.line] }, signal);
  const ply = Math.min(Math.max(place.ply ?? 0, first), line.moves.length);
  const isMiss = why.kind.startsWith("misses");
  const { legal } = line.positions[first];
  const [played] = legal.filter(({ move }) => move === verdict.move);
  const [better] = legal.filter(({ move }) => move === verdict.better);
  const kind = isMiss ? "good" : "bad";

  /** Whether this is the side that does well in the line. @type {(color: api.Color) => boolean} */
  const isGainer = (color) => (isMiss ? color === verdict.color : color !== verdict.color);

  /** Whether the move before this ply made the fork. @type {() => boolean} */
  function hasJustForked() {
    if (why.pattern !== "fork" || ply === line.moves.length) return false;
    const { piece, to } = line.moves[ply - 1];
    return piece === why.attacker && to === why.square && isGainer(line.positions[ply - 1].turn);
  }

  /**
   * The move that comes next. At first, both the move played and the better one.
   * @type {() => import("../board/arrows.js").Arrow[]}
   */
  function arrows() {
    if (ply === first) {
      return [
        arrowOf(played, verdict.color, "bad"),
        arrowOf(better, verdict.color, "good"),
        ...factArrows(why.advice?.played_marks, "bad"),
        ...factArrows(why.advice?.better_marks, "good"),
      ];
    }
    const index = Math.min(ply, line.moves.length - 1);
    const { turn, pieces } = line.positions[index];
    if (hasJustForked()) {
      const targets = pieces.filter(({ color, piece }) => color === turn && why.targets.includes(piece));
      return targets.map((target) => ({ from: line.moves[ply - 1].to, to: target.place, kind }));
    }
    return [arrowOf(line.moves[index], turn, isGainer(turn) ? kind : "plain")];
  }

  /** @type {() => string} */
  function lineHeadline() {
    if (!isMiss) return say.follows;
    return isPerson(place.seating, verdict.color) ? say.couldFollow : say.missedBy(verdict.color);
  }

  /** @type {() => import("../screen.js").Status} */
  function status() {
    if (ply === first) {
      return {
        picture: [icon("why")],
        headline: say.wasA[verdict.grade === "blunder" ? "blunder" : "mistake"],
        detail: say.betterIs(sayMove(line.positions[first], better)),
        after: reason(),
      };
    }
    const plain = statusOf(line, ply);
    if (line.positions[ply].ending) return plain;
    const lesson = { picture: [icon("play")], headline: lineHeadline(), detail: sayLastMove(line, ply) };
    return overlay({ ...plain, before: "" }, lesson);
  }

  return {
    ...scene,
    async resume(signal) {
      if (!place.isLive || ply >= Math.min(line.moves.length, first + MAX_PLAYED_OUT)) return;
      // Advice is about the first picture, which therefore stays.
      if (why.advice && ply === first) return;
      await pause(ply === first ? PAUSES_MS.first : PAUSES_MS.later, signal);
      visit({ ...place, ply: ply + 1 }, { isUnasked: true });
    },
    screen: () => ({
      ...factsOf(line, ply),
      time: "lesson",
      table: { ...tableOf(line, ply, place.seating), arrows: arrows() },
      status: status(),
      actions: [
        {
          id: "return",
          picture: "back",
          label: say.toGame,
          act: () => visitInGame(scene, { ply: place.retry ? undefined : verdict.ply }),
        },
        {
          id: "replay",
          picture: "again",
          label: why.advice ? say.follows : say.replay,
          act: () => visit({ ...place, ply: why.advice ? first + 1 : first, isLive: true }),
        },
        {
          id: "retry",
          picture: "retry",
          label: say.retry,
          act: () => visitInGame(scene, { retry: verdict.ply }),
        },
        onwardAction(scene, mistake, true),
      ],
      card: [html("p", {}, reason())],
      history: {
        game: line,
        ply,
        first,
        fork: first,
        goTo: (target) => visit({ ...place, ply: target, isLive: false }),
      },
    }),
  };
}
