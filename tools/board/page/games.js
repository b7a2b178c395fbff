// When the record of a game changes: only when someone plays, here or on another device. A finished game keeps
// its moves for good.

import { movesOf, rulesOf } from "./api.js";
import { keepAsViewed, merge, nameOf, pictureOf, recordNamed, store, storedRecord } from "./records.js";
import { isPerson, isWatched, newSeed } from "./seating.js";
import { forkOf, hasLine, isSameLine, startsWith, treeOf } from "./tree.js";

/** @import { Place, Seating } from "./address.js" */
/** @import { Game } from "./api.js" */
/** @import { GameRecord, Identity, Source } from "./records.js" */
/** @import { Tree } from "./tree.js" */

/** @typedef {Partial<Pick<GameRecord, "source" | "riddle" | "scores" | "sides" | "time">>} Extras */
/**
 * What is about to be on the screen.
 * @typedef {{game: Game, seating: Seating, line?: string[], extras?: Extras}} Shown
 */
/**
 * How the move was played that leads to what is shown.
 * @typedef {object} Played
 * @property {string[]} before The game's moves until then.
 * @property {string[]} [undone] The line from which Undo had gone back.
 * @property {boolean} isByPerson
 */

/** @type {(game: Game, seating: Seating) => Identity} */
const identityOf = (game, seating) => ({ rules: rulesOf(game), fen: game.fen, seating });

/** @type {(game: Game, seating: Seating) => GameRecord | undefined} */
export const findRecord = (game, seating) => recordNamed(nameOf(identityOf(game, seating)));

/**
 * A copy of a record with `game` as its main line, and all the lines that it had beside that.
 * @template {Pick<GameRecord, "source"> & Tree} Lines
 * @param {Lines} record
 * @param {Shown} shown
 * @returns {Lines & Pick<GameRecord, "picture" | "result">}
 */
export function withMainLine(record, { game, line = [] }) {
  const moves = movesOf(game);
  const { source } = record;
  return {
    ...record,
    ...treeOf(moves, [...record.sides, record.main, line]),
    picture: pictureOf(game.positions[moves.length].pieces),
    result: source && isSameLine(source.moves, moves) ? source.result : game.result,
  };
}

/** @type {(shown: Shown) => GameRecord} */
export function newRecord(shown) {
  const { game, seating, extras } = shown;
  return withMainLine(
    { ...identityOf(game, seating), main: [], sides: [], time: Date.now(), ...extras },
    shown,
  );
}

/** @type {(record: GameRecord, isPlayed: boolean) => GameRecord} */
const keep = (record, isPlayed) =>
  isPlayed || storedRecord(nameOf(record)) ? store(record) : keepAsViewed(record);

/**
 * Whether an address has a game that was played on a board, and not one that was loaded or never touched.
 * @type {(shown: Shown, record: GameRecord) => boolean}
 */
function wasPlayed({ game, seating }, { source }) {
  const turns = game.positions.slice(0, -1);
  return !source && turns.some(({ turn }) => isPerson(seating, turn) || isWatched(seating));
}

/**
 * The record of what an address shows. Moves that were played on another device join it.
 * @type {(shown: Shown) => GameRecord}
 */
export function openRecordOf(shown) {
  const { game, seating } = shown;
  const moves = movesOf(game);
  const known = findRecord(game, seating);
  if (!known) {
    const record = newRecord(shown);
    const isBlank = game.fen === null && moves.length + record.sides.length === 0 && !record.source;
    return isBlank ? record : keep(record, wasPlayed(shown, record));
  }
  if (hasLine(known, moves)) return known;
  if (known.result === "*" && startsWith(moves, known.main)) {
    return keep(withMainLine({ ...known, time: Date.now() }, shown), wasPlayed(shown, known));
  }
  // It went another way there. Unless it is over, it is kept once someone plays on here.
  const other = newRecord(shown);
  return game.result !== "*" && wasPlayed(shown, known) ? merge(other) : known;
}

/**
 * Records a move. The record that it gives has a new seed if the move made another game.
 * @type {(shown: Shown, played: Played) => GameRecord}
 */
export function recordMove(shown, { before, undone, isByPerson }) {
  const { game, seating, line = [], extras } = shown;
  const isPlayed = isByPerson || isWatched(seating);
  const known = findRecord(game, seating);
  if (!known) return keep(newRecord(shown), isPlayed);
  const record = { ...known, scores: extras?.scores ? { ...known.scores, ...extras.scores } : known.scores };
  const moves = movesOf(game);

  // Otherwise this page shows an older point, as after Back, from a bookmark, or behind another tab.
  const isUpToDate = [before, undone].some((seen) => seen && isSameLine(seen, known.main));
  // Only a person starts another game: a computer's move at an older point is a side line.
  if (isSameLine(moves, before) || (!isUpToDate && !isByPerson)) {
    return keep({ ...record, ...treeOf(known.main, [...known.sides, moves, line]) }, isPlayed);
  }
  if (isUpToDate && startsWith(known.main, moves)) return keep(record, false);
  const playedNow = { ...record, time: Date.now() };
  if (isUpToDate && known.result === "*") return keep(withMainLine(playedNow, shown), isPlayed);

  const lines = isUpToDate ? {} : { main: undone ?? [], sides: [] };
  return store(withMainLine({ ...playedNow, ...lines, seating: { ...seating, seed: newSeed() } }, shown));
}

/** @type {(game: Game) => Source} */
export function sourceOf(game) {
  const { pgn, names, notes, result, termination, opening_plies } = game;
  return { pgn, names, notes, result, termination, opening_plies, moves: movesOf(game) };
}

/** How many of the first moves the players did not choose. @type {(record: GameRecord) => number} */
export const openingOf = ({ source, main }) =>
  source ? Math.min(source.opening_plies ?? 0, forkOf(source.moves, main)) : 0;

/** @type {(game: GameRecord) => Place} */
export const placeOf = ({ rules, fen, main, seating }) => ({
  start: { ...rules, fen },
  moves: main,
  seating,
});
