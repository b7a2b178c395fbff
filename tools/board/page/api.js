// The server's API. The page knows no rules: all that it shows comes from here.

/** @typedef {"white" | "black"} Color */
/** @typedef {"win" | "draw" | "loss"} Outcome */
/** @typedef {{outcome: Outcome, plies: number | null}} Value */
/** @typedef {{variant: string, quiet_limit: number, pawn_value: number, king_placement: string}} Rules */
/** @typedef {Partial<Rules> & {fen?: string | null, moves?: string[]}} GameQuery */
/** @typedef {{color: Color, piece: string, value: number, place: string}} Piece */
/** @typedef {{move: string, san: string, piece: string, from: string | null, to: string, capture: boolean}} Move */
/**
 * @typedef {object} Position
 * @property {string} fen
 * @property {Color} turn
 * @property {number} number
 * @property {boolean} placing
 * @property {boolean} check
 * @property {number} countdown
 * @property {Record<Color, number>} material
 * @property {Piece[]} pieces
 * @property {Move[]} legal
 * @property {{result: string, winner: Color | null, reason: string} | null} ending
 */
/** @typedef {Rules & {fen: string | null, moves: Move[], positions: Position[], pgn: string}} Game */
/** @typedef {Value & {move: string, san: string}} ValuedMove */
/** @typedef {Value & {bestmove: string | null, moves: ValuedMove[]}} Analysis */
/** @typedef {ValuedMove & {color: Color, grade: string, best: string, best_value: Value}} Verdict */
/** @typedef {{moves: Verdict[], turning_point: number | null}} Review */

/**
 * @template T
 * @param {string} route
 * @param {object} query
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
/** @type {(query: GameQuery & {level: number, seed: number}) => Promise<{move: string}>} */
export const chooseMove = (query) => ask("move", query);
/** @type {(query: GameQuery & {plies: number[]}) => Promise<{fen: string}>} */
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
