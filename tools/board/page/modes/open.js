// Opens the game of a place, and picks the mode for it.

import * as api from "../api.js";
import { keep } from "../games.js";
import { hasEngine, local } from "../local.js";
import { enginesOf } from "../seating.js";
import { startsWith } from "../tree.js";
import { absentEngineMode } from "./absent-engine.js";
import { playMode } from "./play.js";
import { puzzleMode } from "./puzzle.js";
import { reasonMode } from "./reason.js";
import { retryMode } from "./retry.js";
import { setupMode } from "./setup.js";

/** @import { Place } from "../address.js" */
/** @import { Mode, Scene } from "../store.js" */

/** @type {(place: Place, signal: AbortSignal) => Promise<Mode>} */
export async function open({ extras, ...wanted }, signal) {
  const game = await api.game({ ...wanted.start, moves: wanted.moves }, signal);
  const { moves, ...start } = api.requestFor(game);
  const side = wanted.line && (await api.game({ ...start, moves: wanted.line }, signal));
  const line = side && !startsWith(moves, api.movesOf(side)) ? api.movesOf(side) : undefined;
  const kept = keep(game, wanted.seating, extras, line);
  const { seating, coach, ply, isLive, setup, retry, why } = wanted;
  /** @type {(fields: Partial<Place>) => Scene} */
  const scene = (fields) => ({ game, kept, place: { start, moves, seating, coach, ...fields } });

  if (setup) return setupMode(scene({ setup }), setup, signal);
  if (retry || why) {
    const review = await api.review(api.reviewRequestFor(game, seating), signal);
    const verdict = review.moves.find((other) => other.ply === (why ?? retry));
    if (verdict?.why && why) {
      return reasonMode(scene({ retry, why, ply, isLive }), review, verdict, verdict.why, signal);
    }
    if (verdict?.why) return retryMode(scene({ retry }), review, verdict, signal);
  }
  if (seating.puzzle && moves.length === 0 && !game.positions[0].ending) return puzzleMode(scene({}));
  const shown = line && side ? side : game;
  const isEarlier = ply !== undefined && ply < shown.moves.length;
  const play = playMode(scene({ line, isLive, ply: isEarlier ? ply : undefined }), shown);
  const engines = enginesOf(seating);
  if (engines.length === 0) return play;
  if (local && engines.every(hasEngine)) return local.enginesMode(play);
  return absentEngineMode(play);
}
