// Where the records of games are. One that somebody played is stored for good, under a key of its own, so that
// a move reads and writes no other. One that was only viewed lasts as long as the tab.

import { seedOf } from "./seating.js";
import {
  forgetUnsaved,
  load,
  loadFromTab,
  namesFrom,
  remove,
  save,
  saveInTab,
  unsavedNames,
} from "./storage.js";
import { hasLine, isSameLine, treeOf } from "./tree.js";

/** @import { Seating } from "./address.js" */
/** @import { Game, Piece, Rules } from "./api.js" */
/** @import { Step } from "./ladder.js" */
/** @import { Score } from "./local/types.js" */
/** @import { Tree } from "./tree.js" */

/**
 * The record that a game was loaded from.
 * @typedef {Pick<Game, "pgn" | "names" | "notes" | "result" | "termination"> & {moves: string[], opening_plies?: number}} Source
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
 * @property {string} picture The board at the end of the main line, as `pictureOf` writes it.
 * @property {string} result
 * @property {number} time Of the last move.
 */
/** @typedef {RecordFields & Tree} GameRecord */
/** @typedef {Pick<GameRecord, "rules" | "fen" | "seating">} Identity */

const GAME = "game-";
/** Versions 0.1 and 0.2 had one list of all the games. */
const OLD_LIST = "games";
const MAX_VIEWED = 20;

/**
 * A game's seed makes it the only one with this name.
 * @type {(game: Identity) => string}
 */
export function nameOf({ rules, fen, seating }) {
  const { variant, quiet_limit, pawn_value, king_placement } = rules;
  const { level, side, seed, puzzle, engine, watched } = seating;
  // A PGN has no rule about a piece that its game lacks, and must lead to the same name.
  const ownRule = { queen: null, pawn: pawn_value, king: king_placement }[variant];
  return (
    GAME + JSON.stringify([variant, quiet_limit, ownRule, fen, level, side, seed, puzzle, engine, watched])
  );
}

/** As JSON, the pieces would be most of a record. @type {(pieces: Piece[]) => string} */
export const pictureOf = (pieces) =>
  pieces
    .filter(({ place }) => place !== "hand" && place !== "captured")
    .map(({ color, piece, place }) => `${color} ${piece} ${place}`)
    .join();

/** @type {(record: GameRecord) => import("./board/board.js").BoardPiece[]} */
export const piecesOf = ({ picture }) =>
  picture.split(",").map((text) => {
    const [color, piece, place] = text.split(" ");
    return { color, piece, place };
  });

/** @type {(record: any) => record is GameRecord} */
const isWhole = (record) =>
  Boolean(record?.rules && record.seating && typeof record.picture === "string") &&
  Array.isArray(record.sides) &&
  [record.main, ...record.sides].every(Array.isArray);

/** @type {(name: string) => GameRecord | undefined} */
export const storedRecord = (name) => [load(name)].find(isWhole);

/** @type {() => GameRecord[]} */
const viewedRecords = () => [loadFromTab("viewed")].flat().filter(isWhole);

/** @type {(name: string) => GameRecord | undefined} */
export const recordNamed = (name) =>
  storedRecord(name) ?? viewedRecords().find((record) => nameOf(record) === name);

/**
 * My games, in the order that they were played. A puzzle is among them once it has a move.
 * @type {() => GameRecord[]}
 */
export function playedGames() {
  const records = namesFrom(GAME).map(load).filter(isWhole);
  const games = records.filter(({ seating, main }) => !seating.puzzle || main.length > 0);
  return games.sort((a, b) => a.time - b.time);
}

/** @type {(record: GameRecord) => GameRecord} */
export function store(record) {
  save(nameOf(record), record);
  return record;
}

/** @type {(record: GameRecord) => GameRecord} */
export function keepAsViewed(record) {
  const others = viewedRecords().filter((other) => nameOf(other) !== nameOf(record));
  saveInTab("viewed", [record, ...others].slice(0, MAX_VIEWED));
  return record;
}

/** Whether `one` is the same game as `other`, at that point or a later one. @type {(one: GameRecord, other: GameRecord) => boolean} */
function includes(one, other) {
  if (other.result === "*") return hasLine(one, other.main);
  return one.result === other.result && isSameLine(one.main, other.main);
}

/**
 * Stores a record that comes from elsewhere, and loses nothing of one that has its name. If they are two games,
 * the new one gets another seed. That is the same each time, so a second copy adds nothing.
 * @type {(record: GameRecord) => GameRecord}
 */
export function merge(record) {
  const known = storedRecord(nameOf(record));
  if (!known) return store(record);
  const [knownIncludes, recordIncludes] = [includes(known, record), includes(record, known)];
  if (!knownIncludes && !recordIncludes) {
    const seed = seedOf(`${record.seating.seed} ${record.main}`);
    return merge({ ...record, seating: { ...record.seating, seed } });
  }
  const isLater = recordIncludes && (!knownIncludes || record.time > known.time);
  const [earlier, later] = isLater ? [known, record] : [record, known];
  const lines = [...earlier.sides, earlier.main, ...later.sides];
  return store({
    ...later,
    source: later.source ?? earlier.source,
    scores: known.scores,
    ...treeOf(later.main, lines),
  });
}

/** Remembers a game as the one to come back to. @type {(record: GameRecord) => void} */
export function markAsLast(record) {
  const name = nameOf(record);
  if (record.seating.puzzle || !recordNamed(name)) return;
  saveInTab("last", name);
  if (storedRecord(name) && load("last") !== name) save("last", name);
}

/** @type {() => GameRecord | undefined} */
export const lastGame = () => recordNamed(loadFromTab("last")) ?? recordNamed(load("last"));

export const hasUnsavedGames = () => unsavedNames(GAME).length > 0;

/** Tries again to store what the device did not take. Another tab may have stored those games since. */
export function storeUnsaved() {
  for (const name of unsavedNames()) {
    const value = load(name);
    forgetUnsaved(name);
    if (isWhole(value)) merge(value);
    else save(name, value);
  }
}

/** Gives each game of the old list a key of its own. The list stays until all are stored. */
export function migrateOldList() {
  const list = load(OLD_LIST);
  if (!Array.isArray(list)) return;
  const records = list
    .filter((old) => Array.isArray(old?.pieces))
    .map(({ pieces, ...fields }) => ({ ...fields, picture: pictureOf(pieces) }))
    .filter(isWhole);
  const last = records.map(merge).find(({ seating }) => !seating.puzzle);
  if (last && !lastGame()) markAsLast(last);
  if (!hasUnsavedGames()) remove(OLD_LIST);
}

/**
 * Removes games that the user has saved as a file, unless they were played on since.
 * @type {(saved: GameRecord[]) => void}
 */
export function makeRoom(saved) {
  for (const record of saved) {
    const name = nameOf(record);
    if (JSON.stringify(load(name)) === JSON.stringify(record)) remove(name);
  }
  // Its games are in that file too, and would otherwise come back.
  if (Array.isArray(load(OLD_LIST))) remove(OLD_LIST);
  storeUnsaved();
}
