// The address holds all that is on the screen, so a reload, Back or a shared link shows it again.

import { PERFECT, newSeed } from "./seating.js";

/** @import { Color, Request } from "./api.js" */
/** @import { Extras, Played } from "./games.js" */
/** @import { Termination } from "./types.js" */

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
 * @property {Choices} [choices] Made under New game, in place of those of the game that was on the board.
 */
/** @typedef {Omit<Request, "variant"> & {side?: Color}} Choices The house rules, and the side to play. */
/**
 * A loaded game's names, and its result if no rule gave that.
 * @typedef {Pick<Request, "names" | "result" | "termination">} Heading
 */
/**
 * A game, and what is being done with it.
 * @typedef {object} Place
 * @property {Request} start The rules and the FEN.
 * @property {string[]} moves The main line.
 * @property {Seating} seating
 * @property {Heading} [heading]
 * @property {string[]} [undone] The line from which Undo has gone back, with all its moves.
 * @property {string[]} [line] The side line that is shown.
 * @property {number} [ply] How many moves are shown, if not all.
 * @property {boolean} [coach]
 * @property {number} [retry] The ply of the mistake that is tried again.
 * @property {number} [why] The ply of the mistake whose reason is shown.
 * @property {Arrangement} [setup]
 * @property {string} [lesson] The name of a first lesson, which stands in front of the game.
 * @property {number} [exercise] Which of its positions, counted from 1.
 * @property {string[]} [practice] The moves with which the plan is being practised.
 * @property {boolean} [isLive] Whether the moves go on by themselves. The address leaves this out.
 * @property {Extras} [extras] To keep with the game. It leaves these out too.
 * @property {Played} [played] It is there only if a move leads here, and the address leaves it out.
 */

/** @typedef {Record<string, string | number | null | undefined>} Fields One with no value is left out. */

const TWO_PEOPLE = "friend";
/** The fields that may end in any sign. */
const NAMES = ["white", "black", "engine", "watch"];

/**
 * The place of the game itself, whatever is being done with it.
 * @type {(place: Place) => Place}
 */
export const gameOf = ({ start, moves, seating, undone, coach }) => ({
  start,
  moves,
  seating,
  undone,
  coach,
});

/** @type {(text: string) => Choices} */
function readChoices(text) {
  const [quiet, pawn, king_placement, side] = text.split(",");
  return {
    quiet_limit: Number(quiet),
    pawn_value: Number(pawn),
    king_placement,
    side: side === "white" || side === "black" ? side : undefined,
  };
}

/** @type {(choices: Choices) => string} */
const writeChoices = ({ quiet_limit, pawn_value, king_placement, side }) =>
  [quiet_limit, pawn_value, king_placement, side].join();

/** @type {(text: string, choices: string | undefined) => Arrangement} */
function readArrangement(text, choices) {
  const [variant, turn, countdown, others, ...squares] = text.split(",");
  return {
    variant,
    turn: turn === "black" ? "black" : "white",
    countdown: Number(countdown),
    isPlacing: others === "hand",
    squares,
    choices: choices ? readChoices(choices) : undefined,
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

/** A sentence may have ended, or a bracket closed, just after a link. */
const PUNCTUATION = /[.,;:!?)\]>"'»”’…]{1,5}$/;

/** @type {(fields: URLSearchParams, name: string) => number | undefined} */
export const numberIn = (fields, name) =>
  /^\d{1,15}$/.test(fields.get(name) ?? "") ? Number(fields.get(name)) : undefined;

/** @type {(fields: URLSearchParams) => Seating} */
export const readSeating = (fields) => ({
  level: fields.get("level") === TWO_PEOPLE ? null : Math.min(numberIn(fields, "level") ?? 0, PERFECT),
  side: fields.get("side") === "black" ? "black" : "white",
  seed: numberIn(fields, "seed") ?? newSeed(),
  puzzle: fields.has("puzzle"),
  engine: fields.get("engine") || undefined,
  watched: fields.get("watch") || undefined,
});

/** @type {(seating: Seating) => Fields} */
export const seatingFields = ({ level, engine, watched, side, seed, puzzle }) => ({
  level: level ?? TWO_PEOPLE,
  engine,
  watch: watched,
  side,
  seed,
  puzzle: puzzle ? 1 : null,
});

/** @type {(fields: Fields) => string} */
export function writeFields(fields) {
  const given = Object.entries(fields).filter(([, value]) => value !== null && value !== undefined);
  return given.map(([name, value]) => `${name}=${encodeField(String(value))}`).join("&");
}

/** @type {(url: string) => Place | null} */
export function readAddress(url) {
  const { hash } = new URL(url);
  if (hash === "") return null;
  const fields = new URLSearchParams(hash.slice(1));
  const [lastName, lastValue] = [...fields].at(-1) ?? ["", ""];
  if (!NAMES.includes(lastName)) fields.set(lastName, lastValue.replace(PUNCTUATION, ""));
  /** @type {(name: string) => string | undefined} */
  const text = (name) => fields.get(name) ?? undefined;
  /** @type {(name: string) => number | undefined} */
  const number = (name) => numberIn(fields, name);
  /** @type {(name: string) => string[] | undefined} */
  const moves = (name) => text(name)?.split(",").filter(Boolean);
  const setup = text("setup");
  const heading = {
    names: { white: text("white") ?? null, black: text("black") ?? null },
    result: text("result"),
    termination: /** @type {Termination | undefined} */ (text("end")),
  };
  return {
    start: {
      variant: text("variant"),
      quiet_limit: number("quiet"),
      pawn_value: number("pawn"),
      king_placement: text("king"),
      fen: text("fen"),
    },
    moves: moves("moves") ?? [],
    seating: readSeating(fields),
    heading: ["white", "black", "result"].some(text) ? heading : undefined,
    undone: moves("undone"),
    line: moves("line"),
    ply: number("ply"),
    coach: fields.has("coach"),
    retry: number("retry"),
    why: number("why"),
    lesson: text("lesson") || undefined,
    exercise: number("exercise"),
    practice: moves("practice"),
    setup: setup ? readArrangement(setup, text("choices")) : undefined,
  };
}

/** @type {(place: Place) => string} */
export function hashOf(place) {
  const { start, moves, seating, heading, undone, line, ply, coach, retry, why, setup } = place;
  const fields = {
    variant: start.variant,
    quiet: start.quiet_limit,
    pawn: start.pawn_value,
    king: start.king_placement,
    ...seatingFields(seating),
    coach: coach ? 1 : null,
    white: heading?.names?.white,
    black: heading?.names?.black,
    result: heading?.result,
    end: heading?.termination,
    fen: start.fen,
    choices: setup?.choices && writeChoices(setup.choices),
    setup: setup && writeArrangement(setup),
    lesson: place.lesson,
    exercise: place.exercise,
    practice: place.practice?.join(),
    retry,
    why,
    ply,
    undone: undone?.join(),
    line: line?.join(),
    moves: moves.join() || null,
  };
  return `#${writeFields(fields)}`;
}

/** A link ends at a space, unless another field follows, or the rest of a FEN. */
const LINK = /#(?:variant|level|fen|moves)=(?:[^#\n]*&\w+=)?(?:\S*\/\S* [wb](?: - -)?(?: \d+){0,2}\b|\S*)/;
/** A link in a tag or a comment of a PGN is not what is to be opened. */
const PGN = /\[\w+\s+"|\{/;

/**
 * The place that a text names, if it has a link to a board, on whatever host.
 * @type {(text: string) => Place | null}
 */
export function readLink(text) {
  const hash = text.match(LINK)?.[0];
  return hash && !PGN.test(text.replace(hash, "")) ? readAddress(new URL(hash, location.href).href) : null;
}

/** @type {(place: Place, isNewEntry: boolean) => void} */
export function writeAddress(place, isNewEntry) {
  const hash = hashOf(place);
  if (hash === location.hash) return;
  try {
    if (isNewEntry) history.pushState(null, "", hash);
    else history.replaceState(history.state, "", hash);
  } catch {
    // Safari refuses more than ten a second. The next one will do.
  }
}
