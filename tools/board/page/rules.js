// The rules, on one illustrated page. The server supplies the moves and the points in each picture.

import * as api from "./api.js";
import { SQUARES, byId, dialog, figure, html, icon, shade } from "./dom.js";
import { say } from "./texts.js";

/** @type {Record<string, string>} A position that shows off each piece. */
const PIECE_DIAGRAMS = {
  rook: "1n2/4/1R2/4 w",
  knight: "2b1/4/1N2/4 w",
  bishop: "3n/4/1B2/4 w",
  queen: "3n/4/1Q2/4 w",
  pawn: "4/2n1/1P2/4 w",
  king: "3k/4/1K2/4 w",
};
/** @type {Record<string, string>} */
const ENDING_DIAGRAMS = {
  ruleElimination: "4/1R2/2N1/4 b",
  ruleCount: "3b/4/2N1/1R2 b",
  ruleMate: "k2R/4/1K2/4 b",
};

/** @type {(position: api.Position, mover?: string) => HTMLElement} */
function diagram(position, mover) {
  const cells = SQUARES.map((square) => {
    const piece = position.pieces.find(({ place }) => place === square);
    const isTarget = position.legal.some((move) => move.piece === mover && move.to === square);
    const contents = piece ? [html("span", { class: "piece" }, figure(piece))] : [];
    return html("span", { class: `cell ${shade(square)} ${isTarget ? "target" : ""}` }, ...contents, html("span", { class: "marks" }));
  });
  return html("div", { class: "diagram", "aria-hidden": true }, ...cells);
}

/** @type {(game: api.Game) => Promise<void>} */
export async function openRules({ quiet_limit, pawn_value }) {
  /** @type {(fen: string) => Promise<api.Position>} */
  const positionOf = async (fen) => (await api.game({ fen, quiet_limit, pawn_value })).positions[0];
  const pieces = await Promise.all(Object.entries(PIECE_DIAGRAMS).map(async ([name, fen]) => {
    const position = await positionOf(fen);
    const points = position.pieces.find(({ piece }) => piece === name)?.value;
    return html("figure", {}, diagram(position, name), html("figcaption", {}, html("b", {}, say(name)), icon("star"), String(points)));
  }));
  const endings = await Promise.all(Object.entries(ENDING_DIAGRAMS).map(async ([text, fen]) => (
    html("figure", { class: "beside" }, diagram(await positionOf(fen)), html("figcaption", {}, say(text, quiet_limit)))
  )));
  const placing = diagram(await positionOf("2n1/r3/1Q2/3B[RNqb] w"), "rook");

  byId("rules-page").replaceChildren(
    html("h3", {}, icon("place"), say("rulePlace")),
    html("figure", { class: "beside" }, placing, html("figcaption", {}, say("rulePlaceText"))),
    html("h3", {}, icon("play"), say("ruleMove")),
    html("p", {}, say("ruleMoveText")),
    html("div", { class: "gallery" }, ...pieces.slice(0, 3)),
    html("p", {}, say("ruleLeaders")),
    html("div", { class: "gallery" }, ...pieces.slice(3)),
    html("h3", {}, icon("trophy"), say("ruleWin")),
    ...endings,
  );
  dialog("rules").showModal();
}
