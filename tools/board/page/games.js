// The recent games, which the device keeps.

import { movesOf, rulesOf } from "./api.js";
import { isUnsaved, load, save } from "./storage.js";
import { treeOf } from "./tree.js";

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
 * @typedef {object} KeptFields
 * @property {Rules} rules
 * @property {string | null} fen
 * @property {Seating} seating
 * @property {Source} [source]
 * @property {PuzzleStep} [riddle]
 * @property {Record<string, Score>} [scores] What engines said of their moves, by all the moves up to each.
 * @property {Piece[]} pieces At the end of the main line.
 * @property {string} result
 * @property {number} time Of the last visit.
 */
/** @typedef {KeptFields & Tree} Kept */
/** @typedef {Pick<Kept, "source" | "riddle" | "scores">} Extras */

const MAX_GAMES = 50;
/** They have places of their own, so that they never push a game out. */
const MAX_PUZZLES = 10;

/**
 * A game's seed makes it the only one with this name.
 * @type {(game: Pick<Kept, "rules" | "fen" | "seating">) => string}
 */
export const nameOf = ({ rules, fen, seating: { level, side, seed, puzzle, engine, watched } }) =>
  JSON.stringify([rulesOf(rules), fen, level, side, seed, puzzle, engine, watched]);

/**
 * The last visited first.
 * @type {() => Kept[]}
 */
export function recentGames() {
  /** @type {(game: Partial<Kept> | null) => boolean} */
  const isWhole = (game) =>
    Boolean(game?.rules && game.seating) &&
    [game?.main, game?.pieces, game?.sides, ...(game?.sides ?? [])].every(Array.isArray);
  const games = load("games");
  return Array.isArray(games) ? games.filter(isWhole) : [];
}

export const gamesAreLost = () => isUnsaved("games");

/**
 * Makes `game` the main line, beside all the lines that were known, and gives the whole.
 * @type {(game: Game, seating: Seating, extras?: Extras, side?: string[]) => Kept}
 */
export function keep(game, seating, extras = {}, side = []) {
  const games = recentGames();
  const identity = { rules: rulesOf(game), fen: game.fen, seating };
  const known = games.find((other) => nameOf(other) === nameOf(identity));
  const tree = treeOf(movesOf(game), [...(known?.sides ?? []), side, known?.main ?? []]);
  const source = extras.source ?? known?.source;
  const result = source?.moves.join() === tree.main.join() ? source.result : game.result;
  const kept = {
    ...known,
    ...extras,
    ...identity,
    ...tree,
    pieces: game.positions[game.moves.length].pieces,
    result,
    time: Date.now(),
  };
  const isUntouched = game.fen === null && tree.main.length === 0 && tree.sides.length === 0 && !source;
  if (isUntouched) return kept;

  const all = [kept, ...games.filter((other) => other !== known)];
  const played = all.filter((other) => other.seating.puzzle === false);
  const puzzles = all.filter((other) => other.seating.puzzle === true);
  const staying = new Set([...played.slice(0, MAX_GAMES), ...puzzles.slice(0, MAX_PUZZLES)]);
  save(
    "games",
    all.filter((other) => staying.has(other)),
  );
  return kept;
}

/** @type {(game: Kept) => Place} */
export const placeOf = ({ rules, fen, main, seating }) => ({
  start: { ...rules, fen },
  moves: main,
  seating,
});
