// The server's API. The page knows no rules: all that it shows comes from here.

/** @typedef {import("./types.js").Color} Color */
/** @typedef {import("./types.js").Value} Value */
/** @typedef {import("./types.js").Rules} Rules */
/** @typedef {import("./types.js").Request} GameQuery */
/** @typedef {import("./types.js").Piece} Piece */
/** @typedef {import("./types.js").LegalMove} Move */
/** @typedef {import("./types.js").Position} Position */
/** @typedef {import("./types.js").Game} Game */
/** @typedef {import("./types.js").Analysis} Analysis */
/** @typedef {import("./types.js").Review} Review */

/**
 * @template T
 * @param {string} route
 * @param {GameQuery} query
 * @returns {Promise<T>}
 */
async function ask(route, query) {
  const headers = { "Content-Type": "application/json" };
  const response = await fetch(`api/${route}`, { method: "POST", headers, body: JSON.stringify(query) });
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.error);
  return answer;
}

/** @type {(query: GameQuery) => Promise<Game>} */
export const game = (query) => ask("game", query);
/** @type {(query: GameQuery) => Promise<Analysis>} */
export const analyse = (query) => ask("analyse", query);
/** @type {(query: GameQuery) => Promise<Review>} */
export const review = (query) => ask("review", query);
/** @type {(query: GameQuery & {level: number, seed: number}) => Promise<import("./types.js").Choice>} */
export const chooseMove = (query) => ask("move", query);
/** @type {(query: GameQuery) => Promise<import("./types.js").Puzzle>} */
export const puzzle = (query) => ask("puzzle", query);
/** @type {(query: {text: string, french: boolean}) => Promise<Game>} */
export const importText = (query) => ask("import", query);

/** @type {(game: Rules) => Rules} */
export const rulesOf = ({ variant, quiet_limit, pawn_value, king_placement }) => (
  { variant, quiet_limit, pawn_value, king_placement }
);

/**
 * The query for a game's first `plies` moves, or for all of them.
 * @type {(game: Game, plies?: number) => GameQuery & {moves: string[]}}
 */
export const queryOf = (game, plies) => (
  { ...rulesOf(game), fen: game.fen, moves: game.moves.slice(0, plies).map(({ move }) => move) }
);
