// What "Try again" and "Why?" share: a game's mistakes, and how they are drawn.

import { gameOf } from "../address.js";
import * as api from "../api.js";
import { openingOf } from "../games.js";
import { isPerson } from "../seating.js";
import { visit } from "../store.js";
import { language, say } from "../texts/say.js";

/** @import { Place, Seating } from "../address.js" */
/** @import { Arrow } from "../board/arrows.js" */
/** @import { GameRecord } from "../records.js" */
/** @import { Action } from "../screen.js" */
/** @import { Scene } from "../store.js" */
/** @import { Marks, Why } from "../types.js" */

/**
 * @typedef {object} Mistake
 * @property {api.Retry} verdict
 * @property {Why} why
 * @property {() => string} reason In the language that the page has now.
 * @property {number[]} order The plies that the people who played are to try again.
 */

/**
 * Those of the people who played, the clearest first.
 * @type {(retries: api.Retry[], seating: Seating) => api.Retry[]}
 */
export const ownRetries = (retries, seating) => retries.filter(({ color }) => isPerson(seating, color));

/**
 * The request for a game's review, in the page's language. Against the engine, the reasons speak to the
 * person. Between two people or two engines, they speak to whoever moved.
 * @type {(record: GameRecord) => api.Request}
 */
export function reviewRequestFor(record) {
  const { rules, fen, main, seating } = record;
  const player = seating.level === null || seating.watched ? undefined : seating.side;
  return { ...rules, fen, moves: main, opening_plies: openingOf(record), language: language(), player };
}

/** @type {(record: GameRecord, ply: number | undefined, signal: AbortSignal) => Promise<Mistake | null>} */
export async function findMistake(record, ply, signal) {
  if (!ply) return null;
  const answer = await api.inEachLanguage(api.retries, reviewRequestFor(record), signal);
  const find = () => answer().retries.find((other) => other.ply === ply);
  const verdict = find();
  if (!verdict?.why) return null;
  const order = ownRetries(answer().retries, record.seating).map((own) => own.ply);
  return { verdict, why: verdict.why, reason: () => find()?.why?.text ?? "", order };
}

/** @type {(move: api.Move, color: api.Color, kind: string) => Arrow} */
export const arrowOf = ({ from, to, piece }, color, kind) => ({ from, to, kind, dropped: { color, piece } });

/** @type {(marks: Marks | undefined, kind: string) => Arrow[]} */
export function factArrows(marks, kind) {
  if (!marks) return [];
  return [
    ...marks.arrows.map(([from, to]) => ({ from, to, kind, isFact: true })),
    ...marks.squares.map((to) => ({ from: null, to, kind, isFact: true })),
  ];
}

/** @type {(scene: Scene, changes?: Partial<Place>) => Promise<boolean>} */
export const visitInGame = ({ place }, changes) => visit({ ...gameOf(place), ...changes });

/**
 * To the next mistake, or after the last to the game.
 * @type {(scene: Scene, mistake: Mistake, isPrimary: boolean) => Action}
 */
export function onwardAction(scene, { verdict, order }, isPrimary) {
  const next = order.at(order.indexOf(verdict.ply) + 1);
  return {
    id: "onward",
    picture: "onward",
    label: next ? say.onward : say.done,
    act: () => visitInGame(scene, { retry: next }),
    isPrimary,
  };
}
