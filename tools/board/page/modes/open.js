// Opens the game of a place, and picks the mode for it.

import * as api from "../api.js";
import { findRecord, openRecordOf, recordMove, sourceOf, withMainLine } from "../games.js";
import { hasEngine, local } from "../local.js";
import { markAsLast } from "../records.js";
import { enginesOf } from "../seating.js";
import { shortened } from "../texts/say.js";
import { isSameLine, startsWith } from "../tree.js";
import { absentEngineMode } from "./absent-engine.js";
import { lessonMode } from "./lesson.js";
import { findMistake } from "./mistakes.js";
import { playMode } from "./play.js";
import { practiceMode } from "./practice.js";
import { puzzleMode } from "./puzzle.js";
import { reasonMode } from "./reason.js";
import { retryMode } from "./retry.js";
import { setupMode } from "./setup.js";

/** @import { Heading, Place } from "../address.js" */
/** @import { GameRecord } from "../records.js" */
/** @import { Mode, Scene } from "../store.js" */

const MAX_NAME_IN_LINK = 80;

/**
 * What a link must say of a loaded game, beyond its moves.
 * @type {(record: GameRecord) => Heading | undefined}
 */
function headingOf({ source, main }) {
  if (!source) return undefined;
  const [white, black] = [source.names.white, source.names.black].map(
    (name) => name && shortened(name, MAX_NAME_IN_LINK),
  );
  const { result, termination } = source;
  const names = { white, black };
  if (termination && isSameLine(source.moves, main)) return { names, result, termination };
  // Something must tell that the game was loaded, or it would count as one that was played here.
  return white || black ? { names } : { names, result: "*" };
}

/** @type {(place: Place, signal: AbortSignal) => Promise<Mode>} */
export async function open({ extras, played, heading, ...wanted }, signal) {
  const game = await api.game({ ...wanted.start, moves: wanted.moves }, signal);
  const { moves, ...start } = api.requestFor(game);
  const side = wanted.line && (await api.game({ ...start, moves: wanted.line }, signal));
  const line = side && !startsWith(moves, api.movesOf(side)) ? api.movesOf(side) : undefined;
  if (heading && !findRecord(game, wanted.seating)) {
    extras = { source: sourceOf(await api.game({ ...start, moves, ...heading }, signal)) };
  }
  const opened = { game, seating: wanted.seating, line, extras };
  const stored = played ? recordMove(opened, played) : openRecordOf(opened);
  markAsLast(stored);
  const record = withMainLine(stored, opened);

  const { coach, ply, isLive, setup, retry, why, lesson, exercise = 1, practice, undone = [] } = wanted;
  const { seating } = stored;
  const canRedo =
    undone.length > moves.length && startsWith(undone, moves) && (!played || isSameLine(undone, stored.main));
  const base = {
    start,
    moves,
    seating,
    coach,
    heading: headingOf(record),
    undone: canRedo ? undone : undefined,
  };
  /** @type {(fields: Partial<Place>) => Scene} */
  const scene = (fields) => ({ game, record, place: { ...base, ...fields } });

  if (setup) return setupMode(scene({ setup }), setup, signal);
  if (lesson) return lessonMode(scene({ lesson, exercise }), lesson, exercise, signal);
  if (practice) return practiceMode(scene({ practice }), practice, signal);
  const mistake = await findMistake(record, why ?? retry, signal);
  if (mistake && why) return reasonMode(scene({ retry, why, ply, isLive }), mistake, signal);
  if (mistake) return retryMode(scene({ retry }), mistake);
  if (seating.puzzle && moves.length === 0 && !game.positions[0].ending) return puzzleMode(scene({}));
  const shown = line && side ? side : game;
  const isEarlier = ply !== undefined && ply < shown.moves.length;
  const play = playMode(scene({ line, isLive, ply: isEarlier ? ply : undefined }), shown);
  const engines = enginesOf(seating);
  if (engines.length === 0) return play;
  if (local && engines.every(hasEngine)) return local.enginesMode(play);
  return absentEngineMode(play);
}
