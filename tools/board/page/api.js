// Questions for the back end. The page knows no rules: all that it shows comes from here.

import { send } from "./backend.js";
import { startWait } from "./notices.js";
import { Refusal } from "./refusal.js";
import { pause } from "./scope.js";
import { language } from "./texts/say.js";

/** @typedef {import("./types.js").Color} Color */
/** @typedef {import("./types.js").Value} Value */
/** @typedef {import("./types.js").Rules} Rules */
/** @typedef {import("./types.js").Request} Request */
/** @typedef {import("./types.js").Piece} Piece */
/** @typedef {import("./types.js").LegalMove} Move */
/** @typedef {import("./types.js").Position} Position */
/** @typedef {import("./types.js").Game} Game */
/** @typedef {import("./types.js").Analysis} Analysis */
/** @typedef {import("./types.js").Review} Review */
/** @typedef {import("./types.js").Retry} Retry */
/**
 * @template T
 * @template [R=Request]
 * @typedef {(request: R, signal: AbortSignal) => Promise<T>} Route
 */

/**
 * After this long with no sign of life, a request is sent again, with twice the timeout. A search takes
 * 10 seconds at most.
 */
export const TIMEOUT_MS = { plain: 3000, search: 12_000 };
const MAX_DOUBLINGS = 3;
const RETRY_MS = { first: 250, longest: 2000 };
const MAX_CACHED = 200;

/** @type {Map<string, unknown>} An LRU cache, so that stepping through a game asks nothing. */
const cache = new Map();

/**
 * Asks until an answer or a refusal comes.
 * @type {(route: string, request: Request, timeout: number, signal: AbortSignal) => Promise<any>}
 */
async function ask(route, request, timeout, signal) {
  const wait = startWait(signal);
  try {
    for (let failures = 0; ; failures += 1) {
      signal.throwIfAborted();
      const longerTimeout = timeout * 2 ** Math.min(failures, MAX_DOUBLINGS);
      const reply = await askOnce(route, request, longerTimeout, signal, wait.show).catch(() => null);
      signal.throwIfAborted();
      if (reply?.ok) return reply.answer;
      if (reply?.answer?.code && !reply.isTransient) throw new Refusal(reply.answer);
      wait.show({ task: "retrying", cause: reply?.isTransient ? reply.answer : undefined });
      await pause(Math.min(RETRY_MS.first * 2 ** failures, RETRY_MS.longest), signal);
    }
  } finally {
    wait.end();
  }
}

/**
 * @param {string} route
 * @param {Request} request
 * @param {number} timeout
 * @param {AbortSignal} signal
 * @param {import("./notices.js").Wait["show"]} onProgress
 * @returns {Promise<{ok: boolean, answer: any, isTransient?: boolean}>}
 */
async function askOnce(route, request, timeout, signal, onProgress) {
  const attempt = new AbortController();
  const giveUp = () => attempt.abort();
  let timer = setTimeout(giveUp, timeout);
  signal.addEventListener("abort", giveUp);
  try {
    const { ok, json, isTransient } = await send(
      route,
      JSON.stringify(request),
      attempt.signal,
      (progress) => {
        clearTimeout(timer);
        timer = setTimeout(giveUp, Math.max(timeout, TIMEOUT_MS.search));
        onProgress(progress);
      },
    );
    return { ok, answer: JSON.parse(json), isTransient };
  } finally {
    clearTimeout(timer);
    signal.removeEventListener("abort", giveUp);
  }
}

/** @type {(route: string, timeout: number) => Route<any, any>} */
export const uncached = (route, timeout) => (request, signal) => ask(route, request, timeout, signal);

/** @type {(route: string, timeout: number) => Route<any>} */
const cached = (route, timeout) => async (request, signal) => {
  // A field that is null means the same as one that is left out.
  const key = route + JSON.stringify(request, (_, value) => value ?? undefined);
  const answer = await (cache.get(key) ?? ask(route, request, timeout, signal));
  signal.throwIfAborted();
  // A Map keeps its order, so this makes the answer the newest.
  cache.delete(key);
  cache.set(key, answer);
  if (cache.size > MAX_CACHED) {
    const [oldest] = cache.keys();
    cache.delete(oldest);
  }
  return answer;
};

/** @type {Route<Game>} */
export const game = cached("game", TIMEOUT_MS.plain);
/** @type {Route<Analysis>} */
export const analyse = cached("analyse", TIMEOUT_MS.search);
/** @type {Route<Review>} */
export const review = cached("review", TIMEOUT_MS.search);
/** @type {Route<import("./types.js").Retries>} */
export const retries = cached("retries", TIMEOUT_MS.search);
/** @type {Route<import("./types.js").Planned>} */
export const plan = cached("plan", TIMEOUT_MS.plain);
/** @type {Route<import("./types.js").Guide>} */
export const guide = cached("guide", TIMEOUT_MS.plain);
/** @type {Route<import("./types.js").Comparison>} */
export const compare = cached("compare", TIMEOUT_MS.search);
/** @type {Route<import("./types.js").Lesson>} */
export const lesson = cached("lesson", TIMEOUT_MS.plain);
/** @type {Route<import("./types.js").Sheet>} */
export const sheet = uncached("sheet", TIMEOUT_MS.search);
/** @type {Route<import("./types.js").Choice>} */
export const chooseMove = uncached("move", TIMEOUT_MS.search);
/** @type {Route<import("./types.js").Puzzle>} */
export const puzzle = uncached("puzzle", TIMEOUT_MS.search);
/** @type {Route<import("./types.js").Listing>} */
export const list = uncached("list", TIMEOUT_MS.plain);
/** @type {Route<Game>} */
export const importText = uncached("import", TIMEOUT_MS.plain);
/** @type {Route<import("./types.js").Export>} */
export const exportText = uncached("export", TIMEOUT_MS.plain);

/** @type {(game: Rules) => Rules} */
export const rulesOf = ({ variant, quiet_limit, pawn_value, king_placement }) => ({
  variant,
  quiet_limit,
  pawn_value,
  king_placement,
});

/** @type {(game: Game) => string[]} */
export const movesOf = (game) => game.moves.map(({ move }) => move);

/**
 * The request for a game's first `plies` moves, or for all of them.
 * @type {(game: Game, plies?: number) => Request & {moves: string[]}}
 */
export const requestFor = (game, plies) => ({
  ...rulesOf(game),
  fen: game.fen,
  moves: movesOf(game).slice(0, plies),
});

/**
 * The verdict on the move that leads to `ply`. The moves of an opening have none.
 * @type {(review: Review | null | undefined, ply: number) => Review["moves"][number] | undefined}
 */
export const verdictAt = (review, ply) => review?.moves.find((verdict) => verdict.ply === ply);

/**
 * An answer in each language, so that a change of language has nothing to wait for. The function that it
 * gives picks the page's.
 * @template T
 * @param {Route<T>} route
 * @param {Request} request
 * @param {AbortSignal} signal
 * @returns {Promise<() => T>}
 */
export async function inEachLanguage(route, request, signal) {
  const answers = {
    en: await route({ ...request, language: "en" }, signal),
    fr: await route({ ...request, language: "fr" }, signal),
  };
  return () => answers[language()];
}

/** @type {(analysis: Analysis, move: string) => boolean} */
export const keepsOutcome = ({ moves, outcome }, move) =>
  moves?.find((valued) => valued.move === move)?.outcome === outcome;
