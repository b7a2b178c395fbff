// The game lives in the page's address, so a reload or a shared link loses nothing.

import { queryOf } from "./api.js";

/**
 * Who plays, and how.
 * @typedef {object} Seating
 * @property {number | null} level The engine's, or `null` if two people play.
 * @property {import("./api.js").Color} side The side at the near edge of the board.
 * @property {number} seed
 * @property {boolean} puzzle
 */
/** @typedef {{query: import("./api.js").GameQuery, seating: Seating, ply?: number, coach?: boolean}} Place */

const TWO_PEOPLE = "friend";

/** @type {() => number} */
export const newSeed = () => Math.floor(Math.random() * 1e6);

/** @type {() => Place} */
export function readAddress() {
  const fields = new URLSearchParams(location.hash.slice(1));
  /** @type {(name: string) => string | undefined} */
  const text = (name) => fields.get(name) ?? undefined;
  /** @type {(name: string) => number | undefined} */
  const number = (name) => (/^\d+$/.test(text(name) ?? "") ? Number(text(name)) : undefined);
  return {
    query: {
      variant: text("variant"),
      quiet_limit: number("quiet"),
      pawn_value: number("pawn"),
      king_placement: text("king"),
      fen: text("fen"),
      moves: text("moves")?.split(",").filter(Boolean),
    },
    seating: {
      level: text("level") === TWO_PEOPLE ? null : number("level") ?? 0,
      side: text("side") === "black" ? "black" : "white",
      seed: number("seed") ?? newSeed(),
      puzzle: fields.has("puzzle"),
    },
    ply: number("ply"),
    coach: fields.has("coach"),
  };
}

/** @type {(view: import("./app.js").View) => void} */
export function writeAddress({ game, seating, ply, coach }) {
  const fields = {
    variant: game.variant,
    quiet: game.quiet_limit,
    pawn: game.pawn_value,
    king: game.king_placement,
    level: seating.level ?? TWO_PEOPLE,
    side: seating.side,
    seed: seating.seed,
    puzzle: seating.puzzle ? 1 : null,
    coach: coach ? 1 : null,
    fen: game.fen,
    ply: ply < game.moves.length ? ply : null,
    moves: queryOf(game).moves.join(",") || null,
  };
  const given = Object.entries(fields).filter(([, value]) => value !== null);
  const hash = `#${given.map(([name, value]) => `${name}=${encodeURI(String(value))}`).join("&")}`;
  if (hash !== location.hash) history.replaceState(null, "", hash);
}
