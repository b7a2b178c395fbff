// The rules of the game being played, on one illustrated page. The back end supplies the moves and the points
// in each picture.

import * as api from "../api.js";
import { createBoard } from "../board/board.js";
import { byId, figure, html, icon } from "../dom.js";
import { showProblem } from "../notices.js";
import { say } from "../texts/say.js";
import { showDialog } from "./dialog.js";

/** @import { Reason, Variant } from "../types.js" */

/** A position that shows off each piece. */
const PIECE_DIAGRAMS = {
  rook: "1n2/4/1R2/4 w",
  knight: "2b1/4/1N2/4 w",
  bishop: "3n/4/1B2/4 w",
  queen: "3n/4/1Q2/4 w",
  pawn: "4/2n1/1P2/4 w",
  king: "3k/4/1K2/4 w",
};
const WITHOUT_KINGS = { elimination: "4/1R2/2N1/4 b", "quiet-limit": "3b/4/2N1/1R2 b" };
/** @type {Record<Variant, {placing: string, endings: Partial<Record<Reason, string>>}>} */
const VARIANT_DIAGRAMS = {
  queen: { placing: "3q/4/1Q2/n2B[RNrb] w", endings: WITHOUT_KINGS },
  pawn: { placing: "3p/4/1P2/n2B[RNrb] w", endings: { ...WITHOUT_KINGS, blocked: "4/4/r3/P3 w" } },
  king: {
    placing: "3k/4/1K2/n2B[RNrb] w",
    endings: { checkmate: "k2R/4/1K2/4 b", stalemate: "k3/4/1KN1/4 b", "quiet-limit": "k2b/4/4/1RNK b" },
  },
};

/** @type {(position: api.Position, mover?: string) => HTMLElement} */
function diagram({ pieces, legal }, mover) {
  const element = html("div", { class: "diagram", "aria-hidden": true });
  createBoard(element, {
    pieces,
    look: (square) => ({
      classes: legal.some(({ piece, to }) => piece === mover && to === square) ? "target" : "",
    }),
  });
  return element;
}

/** @type {(picture: HTMLElement, ...texts: string[]) => HTMLElement} */
const captioned = (picture, ...texts) =>
  html("figure", { class: "beside" }, picture, html("figcaption", {}, texts.join(" ")));

/** @type {(game: api.Game, signal: AbortSignal) => Promise<HTMLElement[]>} */
async function page({ variant, quiet_limit, pawn_value, king_placement }, signal) {
  /** @type {(fen: string) => Promise<api.Position>} */
  const positionOf = async (fen) =>
    (await api.game({ fen, quiet_limit, pawn_value, king_placement }, signal)).positions[0];
  const rules = say.rulesPage;
  const pieces = /** @type {const} */ (["rook", "knight", "bishop", variant]).map(async (name) => {
    const position = await positionOf(PIECE_DIAGRAMS[name]);
    const points = position.pieces.find(({ piece }) => piece === name)?.value ?? 0;
    const title = html(
      "b",
      {},
      say.pieces[name],
      icon("star"),
      html("span", { "aria-hidden": true }, String(points)),
      html("span", { class: "spoken" }, say.worth(points)),
    );
    return html(
      "figure",
      { class: "beside" },
      diagram(position, name),
      html("figcaption", {}, title, rules.moves[name]),
    );
  });
  const { placing, endings } = VARIANT_DIAGRAMS[variant];
  const ends = Object.entries(endings).map(async ([reason, fen]) =>
    captioned(diagram(await positionOf(fen)), rules.endings[/** @type {Reason} */ (reason)](quiet_limit)),
  );
  return Promise.all([
    html("p", { id: "rules-variant" }, figure({ color: "white", piece: variant }), say.gameOf[variant]),
    html("h3", {}, icon("place"), rules.place),
    positionOf(placing).then((position) =>
      captioned(
        diagram(position, "rook"),
        rules.placeText,
        variant === "king" ? rules.placements[king_placement] : "",
      ),
    ),
    html("h3", {}, icon("play"), rules.move),
    html("p", {}, rules.moveText),
    ...pieces,
    html("h3", {}, icon("trophy"), rules.win),
    ...ends,
  ]);
}

/** @type {(game: api.Game) => void} */
export function openRules(game) {
  const contents = byId("rules-page");
  contents.replaceChildren();
  page(game, showDialog("rules")).then((parts) => contents.replaceChildren(...parts), showProblem);
}
