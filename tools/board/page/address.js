// The address holds all that is on the screen, so a reload, Back or a shared link loses nothing.

import { PERFECT, newSeed } from "./seating.js";

/** @import { Color, Request } from "./api.js" */
/** @import { Extras } from "./games.js" */

/**
 * Who plays, and how.
 * @typedef {object} Seating
 * @property {number | null} level The animal's, or `null` if two people play.
 * @property {Color} side The side at the near edge of the board.
 * @property {number} seed
 * @property {boolean} puzzle
 * @property {string} [engine] The name of an engine that plays the far side, in place of the animal.
 * @property {string} [watched] The name of an engine that plays the near side, while the person watches.
 */
/**
 * A position that is being set up.
 * @typedef {object} Arrangement
 * @property {string} variant
 * @property {Color} turn
 * @property {number} countdown
 * @property {boolean} isPlacing Whether the pieces off the board are in hand, or else captured.
 * @property {string[]} squares Of the eight pieces, in the API's order. Off the board, it is empty.
 */
/**
 * A game, and what is being done with it.
 * @typedef {object} Place
 * @property {Request} start The rules and the FEN.
 * @property {string[]} moves The main line.
 * @property {Seating} seating
 * @property {string[]} [line] The side line that is shown.
 * @property {number} [ply] How many moves are shown, if not all.
 * @property {boolean} [coach]
 * @property {number} [retry] The ply of the mistake that is tried again.
 * @property {number} [why] The ply of the mistake whose reason is shown.
 * @property {Arrangement} [setup]
 * @property {boolean} [isLive] Whether the moves go on by themselves. The address leaves this out.
 * @property {Extras} [extras] To keep with the game. It leaves these out too.
 */

const TWO_PEOPLE = "friend";

/** @type {(text: string) => Arrangement} */
function readArrangement(text) {
  const [variant, turn, countdown, others, ...squares] = text.split(",");
  return {
    variant,
    turn: turn === "black" ? "black" : "white",
    countdown: Number(countdown),
    isPlacing: others === "hand",
    squares,
  };
}

/** @type {(setup: Arrangement) => string} */
const writeArrangement = ({ variant, turn, countdown, isPlacing, squares }) =>
  [variant, turn, countdown, isPlacing ? "hand" : "captured", ...squares].join();

/**
 * Moves and a FEN stay easy to read. An engine's name may hold any sign.
 * @type {(text: string) => string}
 */
const encodeField = (text) => encodeURI(text).replace(/[&+#]/g, encodeURIComponent);

/** @type {(url: string) => Place | null} */
export function readAddress(url) {
  const { hash } = new URL(url);
  if (hash === "") return null;
  const fields = new URLSearchParams(hash.slice(1));
  /** @type {(name: string) => string | undefined} */
  const text = (name) => fields.get(name) ?? undefined;
  /** @type {(name: string) => number | undefined} */
  const number = (name) => (/^\d{1,15}$/.test(text(name) ?? "") ? Number(text(name)) : undefined);
  /** @type {(name: string) => string[] | undefined} */
  const moves = (name) => text(name)?.split(",").filter(Boolean);
  const setup = text("setup");
  return {
    start: {
      variant: text("variant"),
      quiet_limit: number("quiet"),
      pawn_value: number("pawn"),
      king_placement: text("king"),
      fen: text("fen"),
    },
    moves: moves("moves") ?? [],
    seating: {
      level: text("level") === TWO_PEOPLE ? null : Math.min(number("level") ?? 0, PERFECT),
      side: text("side") === "black" ? "black" : "white",
      seed: number("seed") ?? newSeed(),
      puzzle: fields.has("puzzle"),
      engine: text("engine") || undefined,
      watched: text("watch") || undefined,
    },
    line: moves("line"),
    ply: number("ply"),
    coach: fields.has("coach"),
    retry: number("retry"),
    why: number("why"),
    setup: setup ? readArrangement(setup) : undefined,
  };
}

/** @type {(place: Place, isNewEntry: boolean) => void} */
export function writeAddress({ start, moves, seating, line, ply, coach, retry, why, setup }, isNewEntry) {
  const fields = {
    variant: start.variant,
    quiet: start.quiet_limit,
    pawn: start.pawn_value,
    king: start.king_placement,
    level: seating.level ?? TWO_PEOPLE,
    engine: seating.engine,
    watch: seating.watched,
    side: seating.side,
    seed: seating.seed,
    puzzle: seating.puzzle ? 1 : null,
    coach: coach ? 1 : null,
    fen: start.fen,
    setup: setup && writeArrangement(setup),
    retry,
    why,
    ply,
    line: line?.join(),
    moves: moves.join() || null,
  };
  const pairs = [];
  for (const [name, value] of Object.entries(fields)) {
    if (value !== null && value !== undefined) pairs.push(`${name}=${encodeField(String(value))}`);
  }
  const hash = `#${pairs.join("&")}`;
  if (hash === location.hash) return;
  try {
    if (isNewEntry) history.pushState(null, "", hash);
    else history.replaceState(history.state, "", hash);
  } catch {
    // Safari refuses more than ten a second. The next one will do.
  }
}
