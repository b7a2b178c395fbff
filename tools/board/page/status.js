// A position in words, and a picture for those who cannot read.

import { figure, icon } from "./dom.js";
import { say, sayMove } from "./texts/say.js";

/** @import { Color, Game } from "./api.js" */
/** @import { Status } from "./screen.js" */

/** @type {(result: string) => Color | null} */
export function winnerOf(result) {
  if (result === "1-0") return "white";
  if (result === "0-1") return "black";
  return null;
}

/** @type {(game: Game, winner: Color | null, detail: string) => Status} */
export function resultStatus({ variant }, winner, detail) {
  if (!winner) return { mood: "over", picture: [icon("handshake")], headline: say.drawn, detail };
  return {
    mood: "over",
    picture: [icon("trophy"), figure({ color: winner, piece: variant })],
    headline: say.wins(winner),
    detail,
  };
}

/** @type {(game: Game, ply: number) => Status} */
export function statusOf(game, ply) {
  const { ending, turn, material, check, placing, countdown } = game.positions[ply];
  const before = ply > 0 ? `${sayLastMove(game, ply)}.` : "";
  if (ending) {
    const [more, fewer] = [material.white, material.black].sort((a, b) => b - a);
    return { ...resultStatus(game, ending.winner, say.endings[ending.reason](turn, more, fewer)), before };
  }
  const task = placing ? say.toPlace(turn) : say.toMove(turn);
  const after = placing ? "" : `${say.countdown(countdown)}.`;
  if (check) {
    return { mood: "check", picture: [icon("check")], headline: say.check, detail: task, before, after };
  }
  return { picture: [figure({ color: turn, piece: game.variant })], headline: task, before, after };
}

/**
 * The move that leads to `ply`.
 * @type {(game: Game, ply: number) => string}
 */
export const sayLastMove = (game, ply) => sayMove(game.positions[ply - 1], game.moves[ply - 1]);

/**
 * Another status, which still tells of a check, and still speaks the last move.
 * @type {(plain: Status, own: Status) => Status}
 */
export function overlay(plain, own) {
  if (plain.mood === "check") return { ...plain, detail: own.headline };
  return { before: plain.before, after: plain.after, detail: plain.headline, ...own };
}

/**
 * Whether a move was right. That matters more than a check.
 * @type {(plain: Status, own: Status) => Status}
 */
export function overlayVerdict(plain, own) {
  const detail = own.detail ?? plain.headline;
  const isCheck = plain.mood === "check" && detail !== say.check;
  return {
    before: plain.before,
    after: plain.after,
    ...own,
    detail: isCheck ? `${say.check} ${detail}` : detail,
  };
}
