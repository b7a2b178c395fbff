// The value of every move, on the board and as a list.

import { html } from "../dom.js";
import { chip, moveLabel } from "../history.js";
import { badge } from "../table.js";
import { say, sayMove } from "../texts/say.js";

/** @typedef {import("../api.js").Analysis} Analysis */
/** @typedef {import("../api.js").Position} Position */

/**
 * Marks each target of the chosen piece, or else each piece with its best move.
 * @type {(analysis: Analysis, position: Position, selected?: import("../api.js").Piece | null) => import("../table.js").Table["valueAt"]}
 */
export function valuesOnBoard({ moves = [] }, { legal, turn }, selected) {
  return ({ square, piece }) => {
    const judged = legal.filter((move) => {
      if (selected) return move.piece === selected.piece && move.to === square;
      return piece?.color === turn && move.piece === piece.piece;
    });
    // The analysis has the best move first.
    return moves.find((valued) => judged.some(({ move }) => move === valued.move));
  };
}

/** @type {(analysis: Analysis, position: Position, play: (move: string) => void) => Node[]} */
export function adviceList({ moves = [] }, position, play) {
  const chips = moves.map((valued) => {
    const [move] = position.legal.filter((legal) => legal.move === valued.move);
    const label = `${sayMove(position, move)}, ${say.value(valued)}`;
    return chip({}, () => play(move.move), label, ...moveLabel(move, position.turn), badge(valued));
  });
  return [html("h2", {}, say.advice), html("div", {}, ...chips)];
}
