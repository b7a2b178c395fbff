// The recent games, which the device keeps. A record changes only when someone plays, and a finished one
// keeps its moves for good.

import { movesOf, rulesOf } from "./api.js";
import { newSeed } from "./seating.js";
import { isUnsaved, load, save } from "./storage.js";
import { isSameLine, startsWith, treeOf } from "./tree.js";

/** @import { Place, Seating } from "./address.js" */
/** @import { Game, Piece, Rules } from "./api.js" */
/** @import { Step } from "./ladder.js" */
/** @import { Score } from "./local/types.js" */
/** @import { Tree } from "./tree.js" */

/**
 * The record that a game was loaded from.
 * @typedef {Pick<Game, "pgn" | "names" | "notes" | "result" | "termination"> & {moves: string[]}} Source
 */
/** @typedef {Step & {isSpent?: boolean}} PuzzleStep It is spent once it can earn no more stars. */
/**
 * @typedef {object} RecordFields
 * @property {Rules} rules
 * @property {string | null} fen
 * @property {Seating} seating
 * @property {Source} [source]
 * @property {PuzzleStep} [riddle] The step that a puzzle is for. It is stored under this name.
 * @property {Record<string, Score>} [scores] What engines said of their moves, by all the moves up to each.
 * @property {Piece[]} pieces At the end of the main line.
 * @property {string} result
 * @property {number} time Of the last move.
 */
/** @typedef {RecordFields & Tree} GameRecord */
/** @typedef {Partial<Pick<GameRecord, "source" | "riddle" | "scores" | "sides">>} Extras */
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

const MAX_GAMES = 50;
/** They have places of their own, so that they never push a game out. */
const MAX_PUZZLES = 10;

/**
 * A game's seed makes it the only one with this name.
 * @type {(game: Pick<GameRecord, "rules" | "fen" | "seating">) => string}
 */
export const nameOf = ({ rules, fen, seating: { level, side, seed, puzzle, engine, watched } }) =>
  JSON.stringify([rulesOf(rules), fen, level, side, seed, puzzle, engine, watched]);

/**
 * The last opened first.
 * @type {() => GameRecord[]}
 */
export function recentGames() {
  /** @type {(game: Partial<GameRecord> | null) => boolean} */
  const isWhole = (game) =>
    Boolean(game?.rules && game.seating) &&
    [game?.main, game?.pieces, game?.sides, ...(game?.sides ?? [])].every(Array.isArray);
  const games = load("games");
  return Array.isArray(games) ? games.filter(isWhole) : [];
}

export const gamesAreLost = () => isUnsaved("games");

/** @type {(game: Game, seating: Seating) => Pick<GameRecord, "rules" | "fen" | "seating">} */
const identityOf = (game, seating) => ({ rules: rulesOf(game), fen: game.fen, seating });

/** @type {(game: Game, seating: Seating) => GameRecord | undefined} */
export function findRecord(game, seating) {
  const name = nameOf(identityOf(game, seating));
  return recentGames().find((other) => nameOf(other) === name);
}

/**
 * Puts a record first in the list, in place of any of its name.
 * @type {(record: GameRecord) => GameRecord}
 */
export function saveRecord(record) {
  const all = [record, ...recentGames().filter((other) => nameOf(other) !== nameOf(record))];
  const played = all.filter((other) => other.seating.puzzle === false);
  const puzzles = all.filter((other) => other.seating.puzzle === true);
  const staying = new Set([...played.slice(0, MAX_GAMES), ...puzzles.slice(0, MAX_PUZZLES)]);
  save(
    "games",
    all.filter((other) => staying.has(other)),
  );
  return record;
}

/**
 * A copy of a record with `game` as its main line, and all the lines that it had beside that.
 * @template {Pick<GameRecord, "source"> & Tree} Lines
 * @param {Lines} record
 * @param {Shown} shown
 * @returns {Lines & Pick<GameRecord, "pieces" | "result">}
 */
export function withMainLine(record, { game, line = [] }) {
  const moves = movesOf(game);
  const { source } = record;
  return {
    ...record,
    ...treeOf(moves, [...record.sides, record.main, line]),
    pieces: game.positions[moves.length].pieces,
    result: source && isSameLine(source.moves, moves) ? source.result : game.result,
  };
}

/**
 * The record of what an address shows. One that is known stays as it is, and any other joins the list.
 * @type {(shown: Shown) => GameRecord}
 */
export function openRecordOf(shown) {
  const { game, seating, extras } = shown;
  const known = findRecord(game, seating);
  if (known) return nameOf(recentGames()[0]) === nameOf(known) ? known : saveRecord(known);

  const empty = { ...identityOf(game, seating), main: [], sides: [], time: Date.now(), ...extras };
  const record = withMainLine(empty, shown);
  const isUntouched = game.fen === null && record.main.length + record.sides.length === 0 && !record.source;
  return isUntouched ? record : saveRecord(record);
}

/**
 * Records a move. The record that it gives has a new seed if the move made another game.
 * @type {(shown: Shown, played: Played) => GameRecord}
 */
export function recordMove(shown, { before, undone, isByPerson }) {
  const { game, seating, line = [], extras } = shown;
  const known = findRecord(game, seating);
  if (!known) return openRecordOf(shown);
  const record = { ...known, scores: extras?.scores ? { ...known.scores, ...extras.scores } : known.scores };
  const moves = movesOf(game);
  const isInSideLine = isSameLine(moves, before);
  if (isInSideLine) return saveRecord({ ...record, ...treeOf(known.main, [...known.sides, moves, line]) });

  // Otherwise this page shows an older point, as after Back, from a bookmark, or behind another tab.
  const isUpToDate = [before, undone].some((seen) => seen && isSameLine(seen, known.main));
  if (startsWith(known.main, moves) && (isUpToDate || !isByPerson)) return saveRecord(record);
  const playedNow = { ...record, time: Date.now() };
  if (isUpToDate && known.result === "*") return saveRecord(withMainLine(playedNow, shown));

  const lines = isUpToDate ? {} : { main: undone ?? [], sides: [] };
  return saveRecord(
    withMainLine({ ...playedNow, ...lines, seating: { ...seating, seed: newSeed() } }, shown),
  );
}

/** @type {(game: Game) => Source} */
export function sourceOf(game) {
  const { pgn, names, notes, result, termination } = game;
  return { pgn, names, notes, result, termination, moves: movesOf(game) };
}

/** @type {(game: GameRecord) => Place} */
export const placeOf = ({ rules, fen, main, seating }) => ({
  start: { ...rules, fen },
  moves: main,
  seating,
});
