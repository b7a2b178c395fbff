// A record as PGN, and back. One tag of our own holds what PGN has no words for, so that the game can take its
// place in My games on another device.

import { numberIn, readSeating, seatingFields, writeFields } from "./address.js";
import * as api from "./api.js";
import { saveFile } from "./dom.js";
import { newRecord, sourceOf } from "./games.js";
import { THEME_ICONS } from "./ladder.js";
import { nameOf, storedRecord } from "./records.js";
import { engineOf, isPerson, opponentOf } from "./seating.js";
import { en } from "./texts/en.js";
import { fr } from "./texts/fr.js";
import { say, shortened } from "./texts/say.js";

/** @import { Seating } from "./address.js" */
/** @import { GameRecord, PuzzleStep } from "./records.js" */
/** @import { Texts } from "./texts/texts.js" */
/** @import { Theme } from "./types.js" */

const TAG = "MyGames";
const VERSION = 1;
/** It finds the tag in a text, and captures its value. */
export const OWN_TAG = new RegExp(`\\[\\s*${TAG}\\s*"([^"\\n]*)"`, "gi");
const MAX_NAME_IN_FILE_NAME = 30;
/** The back end gives no more of a game's variations than these. */
const MAX_SIDE_LINES = 100;

/** White's name and Black's. @type {(seating: Seating, texts: Texts) => string[]} */
function playersOf(seating, texts) {
  return /** @type {const} */ (["white", "black"]).map((color) => {
    if (isPerson(seating, color)) return color === seating.side ? texts.player : texts.friend;
    return engineOf(seating, color) ?? texts.opponents[opponentOf(seating.level)];
  });
}

/** By the device's clock. @type {(time: number) => {day: string[], hour: string[]}} */
function dateOf(time) {
  const date = new Date(time);
  /** @type {(numbers: number[]) => string[]} */
  const padded = (numbers) => numbers.map((number) => String(number).padStart(2, "0"));
  return {
    day: padded([date.getFullYear(), date.getMonth() + 1, date.getDate()]),
    hour: padded([date.getHours(), date.getMinutes(), date.getSeconds()]),
  };
}

/** A loaded game has its own names and date. @type {(record: GameRecord) => [string, string][]} */
function tagsOf(record) {
  const { seating, source, time, riddle } = record;
  const tags = new Map();
  if (!source) {
    const [white, black] = playersOf(seating, say);
    const { day, hour } = dateOf(time);
    tags.set("White", white).set("Black", black).set("Date", day.join(".")).set("Time", hour.join(":"));
  }
  if (storedRecord(nameOf(record))) {
    const step = { theme: riddle?.theme, difficulty: riddle?.difficulty };
    tags.set(TAG, writeFields({ version: VERSION, ...seatingFields(seating), time, ...step }));
  }
  return [...tags];
}

/** @type {(record: GameRecord, signal: AbortSignal) => Promise<string>} */
export async function pgnOf(record, signal) {
  const { rules, fen, main, sides, source } = record;
  const request = { ...rules, fen, moves: main, lines: sides, text: source?.pgn, tags: tagsOf(record) };
  return (await api.exportText(request, signal)).pgn;
}

/**
 * Saves a file that is named after its time and these words, so that it replaces no other.
 * @type {(pgn: string, time: number, words: string[]) => void}
 */
export function savePgn(pgn, time, words) {
  const { day, hour } = dateOf(time);
  const parts = words.flatMap(
    (word) => shortened(word, MAX_NAME_IN_FILE_NAME).match(/[\p{L}\p{N}]+/gu) ?? [],
  );
  const name = ["chessquito", ...day, hour.slice(0, 2).join(""), ...parts].join("-");
  saveFile(`${name}.pgn`, pgn, "application/x-chess-pgn");
}

/** @type {(record: GameRecord) => string[]} */
export const namesOf = ({ source, seating }) =>
  source ? [source.names.white ?? "", source.names.black ?? ""] : playersOf(seating, say);

/**
 * Whether a PGN says more than its moves and our tag, as one does that was loaded, or edited since.
 * @type {(game: api.Game, seating: Seating) => boolean}
 */
function saysMore({ names, notes, lines, termination }, seating) {
  const hasOwnNames = [en, fr].some((texts) => {
    const [white, black] = playersOf(seating, texts);
    return names.white === white && names.black === black;
  });
  return !hasOwnNames || termination !== null || /[{$]/.test(notes.join()) || lines.length >= MAX_SIDE_LINES;
}

/** @type {(fields: URLSearchParams) => PuzzleStep | undefined} */
function readStep(fields) {
  const theme = /** @type {Theme} */ (fields.get("theme") ?? "");
  if (!Object.hasOwn(THEME_ICONS, theme)) return undefined;
  return { theme, difficulty: numberIn(fields, "difficulty") ?? 0, isSpent: true };
}

/**
 * The record of an imported game, if a board saved it from My games.
 * @type {(game: api.Game) => GameRecord | undefined}
 */
export function ownRecordOf(game) {
  const [match] = game.pgn.matchAll(OWN_TAG);
  const fields = new URLSearchParams(match?.[1]);
  const time = numberIn(fields, "time");
  if (numberIn(fields, "version") !== VERSION || time === undefined || !fields.has("seed")) return undefined;
  const seating = readSeating(fields);
  const source = saysMore(game, seating) ? sourceOf(game) : undefined;
  return newRecord({ game, seating, extras: { time, source, sides: game.lines, riddle: readStep(fields) } });
}
