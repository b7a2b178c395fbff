// Lets a person pick a piece and a square, and says why where that is no move.

import * as api from "../api.js";
import { SQUARES } from "../board/board.js";
import { icon } from "../dom.js";
import { Refusal, refusalOf } from "../refusal.js";
import { inBackground, redraw } from "../store.js";
import { isOnBoard } from "../table.js";
import { say, sayCause, sayMove } from "../texts/say.js";

/** @import { Status } from "../screen.js" */
/** @import { Spot, Table } from "../table.js" */

/**
 * @typedef {object} Mover
 * @property {() => Partial<Table>} table
 * @property {(plain: Status) => Status} status
 * @property {() => void} hint
 * @property {() => void} letGo
 */
/**
 * @typedef {object} MoverParts
 * @property {(move: string) => void} play
 * @property {(move: string, signal: AbortSignal) => Promise<unknown>} tryMove It throws the refusal.
 * @property {(signal: AbortSignal) => Promise<string | null>} findHint
 */

/** Not letters: a rook that may not be dropped would be taken for a French king, a "roi". */
const FIGURINES = { queen: "♕", rook: "♖", knight: "♘", bishop: "♗", pawn: "♙", king: "♔" };

/** A second tap on a move's target comes within this time. */
const SECOND_TAP_MS = 1000;
/** It outlasts the mover, since the second tap comes in the next position. */
let lastTarget = { square: "", time: 0 };

/**
 * For a position of a game. With no `better` move, the hint is the best one.
 * @type {(game: api.Game, ply: number, play: (move: string) => void, better?: string) => Mover}
 */
export function createMover(game, ply, play, better) {
  const request = api.requestFor(game, ply);
  return moverFor(game.positions[ply], {
    play,
    tryMove: (move, signal) => api.game({ ...request, moves: [...request.moves, move] }, signal),
    findHint: async (signal) => better ?? (await api.analyse(request, signal)).bestmove,
  });
}

/** @type {(position: api.Position, parts: MoverParts) => Mover} */
export function moverFor(position, { play, tryMove, findHint }) {
  const { pieces, legal, turn, placing } = position;
  /**
   * It is replaced whole at each act. A piece that may not move is `picked` too, so that what the player
   * goes on to do with it has the same reason.
   * @type {{picked?: api.Piece, hint?: api.Move, refusal?: Refusal, refused?: Spot}}
   */
  let state = {};
  /** @type {(next: typeof state) => void} */
  const show = (next) => {
    state = next;
    redraw();
  };
  /** @type {(piece?: api.Piece) => api.Move[]} */
  const movesOf = (piece) => legal.filter((move) => piece?.color === turn && move.piece === piece.piece);
  /** @type {(piece?: api.Piece) => boolean} */
  const isOwn = (piece) => piece?.color === turn && piece.place !== "captured";
  /** @type {(piece: api.Piece) => Spot} */
  const spotOf = (piece) => ({ square: isOnBoard(piece) ? piece.place : null, piece });
  /** @type {(code: string, spot: Spot, picked?: api.Piece) => void} */
  const refuse = (code, spot, picked) => show({ picked, refusal: new Refusal({ code }), refused: spot });

  /**
   * The cause is the back end's to give.
   * @type {(piece: api.Piece, square: string, spot: Spot) => void}
   */
  function explain(piece, square, spot) {
    const move = (isOnBoard(piece) ? piece.place : `${FIGURINES[piece.piece]}@`) + square;
    const asked = { picked: piece, refused: spot };
    show(asked);
    inBackground(async (signal) => {
      const refusal = await tryMove(move, signal).then(() => undefined, refusalOf);
      Object.assign(asked, { refusal });
    });
  }

  /** @type {(piece: api.Piece) => void} */
  function pick(piece) {
    if (!isOwn(piece)) {
      refuse("not-yours", spotOf(piece), piece);
    } else if (movesOf(piece).length > 0) {
      show({ picked: piece, hint: piece === state.picked ? state.hint : undefined });
    } else if (placing) {
      const empty = SQUARES.find((square) => pieces.every(({ place }) => place !== square));
      explain(piece, empty ?? "", spotOf(piece));
    } else {
      refuse("stuck", spotOf(piece), piece);
    }
  }

  /**
   * Two taps and a drag both end here.
   * @type {(piece: api.Piece, square: string, spot: Spot) => void}
   */
  function attempt(piece, square, spot) {
    const chosen = movesOf(piece).find(({ to }) => to === square);
    if (chosen) {
      lastTarget = { square, time: performance.now() };
      play(chosen.move);
    } else if (isOwn(piece)) {
      explain(piece, square, spot);
    } else {
      pick(piece);
    }
  }

  /** @type {(spot: Spot) => void} */
  function press(spot) {
    const { square, piece } = spot;
    const { picked } = state;
    const isSecondTap = square === lastTarget.square && performance.now() - lastTarget.time < SECOND_TAP_MS;
    if (isSecondTap && !picked && !isOwn(piece)) return;

    // On the board, a tap on another piece of one's own is a change of mind, and no capture.
    const mayAimAtPiece = picked && isOwn(picked) && (!isOwn(piece) || !isOnBoard(picked));
    if (piece && piece === picked && isOwn(piece)) show({});
    else if (picked && square && (!piece || mayAimAtPiece)) attempt(picked, square, spot);
    else if (piece && piece.place !== "captured") pick(piece);
    else if (square) refuse("pick-first", spot);
    else show({});
  }

  /** @type {(piece: api.Piece) => void} */
  function lift(piece) {
    // A finger that slips on an enemy piece may still be taking it.
    if (isOwn(piece)) pick(piece);
  }

  /** @type {(from: Spot, to: Spot | null) => void} */
  function drop(from, to) {
    const { piece } = from;
    if (!piece) return;
    if (to?.piece === piece && !isOwn(piece)) press(from);
    else if (to?.square && to.piece !== piece) attempt(piece, to.square, to);
    else pick(piece);
  }

  const letGo = () => show({});
  return {
    letGo,
    hint: () =>
      inBackground(async (signal) => {
        const found = await findHint(signal);
        const hint = legal.find(({ move }) => move === found);
        state = {
          hint,
          picked: pieces.find(({ color, piece }) => color === turn && piece === hint?.piece),
        };
      }),
    table: () => ({
      handlers: { press, lift, drop, letGo },
      movable: pieces.filter((piece) => movesOf(piece).length > 0),
      selected: isOwn(state.picked) ? state.picked : undefined,
      targets: movesOf(state.picked).map(({ to }) => to),
      suggested: state.hint?.to,
      refused: state.refused,
    }),
    status(plain) {
      if (state.refusal) {
        const cause = sayCause(state.refusal);
        if (position.check)
          return { mood: "refused", picture: [icon("check")], headline: say.check, detail: cause };
        return { mood: "refused", picture: [icon("refused")], headline: cause };
      }
      if (!state.hint) return plain;
      return { ...plain, before: "", detail: say.hintIs(sayMove(position, state.hint)) };
    },
  };
}
