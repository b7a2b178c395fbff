// Lets a person pick a piece and a square, and says why where that is no move.

import * as api from "../api.js";
import { SQUARES } from "../board/board.js";
import { icon } from "../dom.js";
import { Refusal, refusalOf } from "../refusal.js";
import { meanwhile, redraw } from "../store.js";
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

/** Not letters: a rook that may not be dropped would be taken for a French king, a "roi". */
const FIGURINES = { queen: "♕", rook: "♖", knight: "♘", bishop: "♗", pawn: "♙", king: "♔" };

/** @type {(game: api.Game, ply: number, play: (move: string) => void) => Mover} */
export function createMover(game, ply, play) {
  const { pieces, legal, turn } = game.positions[ply];
  const request = api.requestFor(game, ply);
  /**
   * It is replaced whole at each act.
   * @type {{selected?: api.Piece, hint?: api.Move, refusal?: Refusal, refused?: Spot}}
   */
  let state = {};
  /** @type {(next: typeof state) => void} */
  const show = (next) => {
    state = next;
    redraw();
  };
  /** @type {(piece?: api.Piece) => api.Move[]} */
  const movesOf = (piece) => legal.filter((move) => piece?.color === turn && move.piece === piece.piece);
  /** @type {(code: string, spot: Spot, selected?: api.Piece) => void} */
  const refuse = (code, spot, selected) => show({ selected, refusal: new Refusal({ code }), refused: spot });

  /**
   * The cause is the back end's to give.
   * @type {(piece: api.Piece, square: string, spot: Spot, selected?: api.Piece) => void}
   */
  function explain(piece, square, spot, selected) {
    const move = (isOnBoard(piece) ? piece.place : `${FIGURINES[piece.piece]}@`) + square;
    const asked = { selected, refused: spot };
    show(asked);
    meanwhile(async (signal) => {
      const refusal = await api
        .game({ ...request, moves: [...request.moves, move] }, signal)
        .then(() => undefined, refusalOf);
      Object.assign(asked, { refusal });
    });
  }

  /** @type {(piece: api.Piece) => void} */
  function lift(piece) {
    const spot = { square: isOnBoard(piece) ? piece.place : null, piece };
    const empty = SQUARES.find((square) => pieces.every(({ place }) => place !== square)) ?? "";
    if (movesOf(piece).length > 0) {
      show({ selected: piece, hint: piece === state.selected ? state.hint : undefined });
    } else if (game.positions[ply].placing) {
      explain(piece, empty, spot);
    } else {
      refuse("stuck", spot, piece);
    }
  }

  /** @type {(spot: Spot) => void} */
  function press(spot) {
    const { square, piece } = spot;
    const { selected } = state;
    const chosen = movesOf(selected).find(({ to }) => to === square);
    const isOwn = piece?.color === turn && piece.place !== "captured";
    if (chosen) play(chosen.move);
    else if (piece && piece === selected) show({});
    else if (selected && square && !(isOwn && isOnBoard(selected))) explain(selected, square, spot, selected);
    else if (isOwn) lift(piece);
    else if (piece && piece.place !== "captured") refuse("not-yours", spot);
    else if (!piece && square) refuse("pick-first", spot);
    else show({});
  }

  const letGo = () => show({});
  return {
    letGo,
    hint: () =>
      meanwhile(async (signal) => {
        const { bestmove } = await api.analyse(request, signal);
        const hint = legal.find(({ move }) => move === bestmove);
        state = {
          hint,
          selected: pieces.find(({ color, piece }) => color === turn && piece === hint?.piece),
        };
      }),
    table: () => ({
      handlers: { press, lift, letGo },
      movable: pieces.filter((piece) => movesOf(piece).length > 0),
      selected: state.selected,
      targets: movesOf(state.selected).map(({ to }) => to),
      suggested: state.hint?.to,
      refused: state.refused,
    }),
    status(plain) {
      if (state.refusal) {
        return { mood: "refused", picture: [icon("refused")], headline: sayCause(state.refusal) };
      }
      if (!state.hint) return plain;
      return { ...plain, before: "", detail: say.hintIs(sayMove(game.positions[ply], state.hint)) };
    },
  };
}
