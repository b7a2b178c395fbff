// All of My games as one PGN, and back.

import * as api from "./api.js";
import { OWN_TAG, ownRecordOf, pgnOf } from "./record-pgn.js";
import { merge, playedGames } from "./records.js";
import { Refusal, refusalOf } from "./refusal.js";
import { readTextFile } from "./text-file.js";

/** @import { GameRecord } from "./records.js" */

/** @typedef {(done: number, total: number) => void} OnProgress */
/** @typedef {{number: number, refusal: Refusal}} Failure Games are counted from 1. */

/** About twice as much as a browser can store. */
const MAX_FILE_BYTES = 10_000_000;
/** So many questions at once keep the back end busy. */
const BATCH = 20;

/**
 * Does the work for each item. A refusal costs only its own item.
 * @template Item, Result
 * @param {Item[]} items
 * @param {(item: Item) => Promise<Result>} work
 * @param {OnProgress} onProgress
 * @returns {Promise<{results: Result[], failures: Failure[]}>}
 */
async function inBatches(items, work, onProgress) {
  /** @type {Result[]} */
  const results = [];
  /** @type {Failure[]} */
  const failures = [];
  for (let start = 0; start < items.length; start += BATCH) {
    onProgress(start, items.length);
    const batch = items.slice(start, start + BATCH).map((item) => work(item).catch(refusalOf));
    for (const [index, result] of (await Promise.all(batch)).entries()) {
      if (result instanceof Refusal) failures.push({ number: start + index + 1, refusal: result });
      else results.push(result);
    }
  }
  return { results, failures };
}

/** @type {(onProgress: OnProgress, signal: AbortSignal) => Promise<{pgn: string, saved: GameRecord[], failures: Failure[]}>} */
export async function writeCollection(onProgress, signal) {
  /** @type {(record: GameRecord) => Promise<{record: GameRecord, pgn: string}>} */
  const write = async (record) => ({ record, pgn: await pgnOf(record, signal) });
  const { results, failures } = await inBatches(playedGames(), write, onProgress);
  return {
    pgn: results.map(({ pgn }) => pgn).join(""),
    saved: results.map(({ record }) => record),
    failures,
  };
}

/** Whether a text has several games that a board saved from My games. @type {(text: string) => boolean} */
export const isCollection = (text) => (text.match(OWN_TAG)?.length ?? 0) > 1;

/** @type {(file: File) => Promise<string>} */
export async function readCollectionFile(file) {
  if (file.size > MAX_FILE_BYTES) throw new Refusal({ code: "large-file" });
  return readTextFile(file, MAX_FILE_BYTES);
}

/**
 * Adds a text's games to My games. One that is there already is not added again.
 * @type {(text: string, onProgress: OnProgress, signal: AbortSignal) => Promise<{added: number, known: number, failures: Failure[]}>}
 */
export async function loadCollection(text, onProgress, signal) {
  if (!text.match(OWN_TAG)) throw new Refusal({ code: "not-my-games" });
  // Each game that we write starts with this tag.
  const parts = text.split(/^[\uFEFF\t ]*(?=\[ *Event[ "])/im);
  const games = parts.filter((part) => part.includes("["));
  const before = playedGames().length;
  /** @type {(pgn: string) => Promise<void>} */
  async function add(pgn) {
    if (isCollection(pgn)) throw new Refusal({ code: "games-run-together" });
    const record = ownRecordOf(await api.importText({ text: pgn }, signal));
    if (!record) throw new Refusal({ code: "not-my-games" });
    merge(record);
  }
  const { results, failures } = await inBatches(games, add, onProgress);
  const added = playedGames().length - before;
  return { added, known: results.length - added, failures };
}
