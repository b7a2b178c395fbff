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
export const valuesOnBoard =
  ({ moves = [] }, { legal, turn }, selected) =>
  ({ square, piece }) => {
    const judged = legal.filter((move) =>
      selected
        ? move.piece === selected.piece && move.to === square
        : piece?.color === turn && move.piece === piece.piece,
    );
    return moves.find((valued) => judged.some(({ move }) => move === valued.move));
  };

/** @type {(analysis: Analysis, position: Position, play: (move: string) => void) => Node[]} */
export function adviceList({ moves = [] }, position, play) {
  const { legal, turn } = position;
  const chips = moves.flatMap((value) =>
    legal
      .filter(({ move }) => move === value.move)
      .map((move) =>
        chip(
          {},
          () => play(move.move),
          `${sayMove(position, move)}, ${say.value(value)}`,
          ...moveLabel(move, turn),
          badge(value),
        ),
      ),
  );
  return [html("h2", {}, say.advice), html("div", {}, ...chips)];
}
