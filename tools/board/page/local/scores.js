// What the engines said of their moves, beside the exact values.

import { movesOf } from "../api.js";
import { figure, html } from "../dom.js";
import { chip, moveLabel } from "../history.js";
import { sayLastMove } from "../status.js";
import { computerOf } from "../table.js";
import { say } from "../texts/say.js";
import { words } from "./texts.js";

/** @import { Color } from "../api.js" */
/** @import { PlayMode } from "../modes/play.js" */
/** @import { Claim, Score } from "./types.js" */

/** @typedef {Score & {ply: number, color: Color}} ScoredMove `ply` counts the move itself. */

/** @type {(moves: string[]) => string} The key, in a record's scores, of the last of these moves. */
export const scoreKey = (moves) => moves.join();

/** @type {(play: PlayMode) => ScoredMove[]} */
function scoredMoves({ shown, record }) {
  const moves = movesOf(shown);
  const scored = [];
  for (let ply = 1; ply <= moves.length; ply += 1) {
    const score = record.scores?.[scoreKey(moves.slice(0, ply))];
    if (score) scored.push({ ...score, ply, color: shown.positions[ply - 1].turn });
  }
  return scored;
}

/** In the protocol's words, which the engine's author knows. @type {(claim: Claim) => string} */
function saidText({ mate, cp }) {
  if (mate !== null) return `mate ${mate}`;
  if (cp !== null) return `cp ${cp}`;
  return words().noScore;
}

/** @type {(score: Score) => string} */
const truthText = ({ value }) => (value ? say.value(value) : words().unknown);

/** @type {(claim: Claim) => string[]} */
function errorsOf(claim) {
  const errors = [];
  if (claim.false_mate) errors.push(words().falseMate);
  if (claim.illegal_line) errors.push(words().illegalLine);
  return errors;
}

/** @type {(claim: Claim) => HTMLElement[]} */
const errorMarks = (claim) => errorsOf(claim).map((error) => html("mark", {}, error));

/** @type {(score: Score) => string} */
const comparison = (score) => words().comparison(saidText(score.claim), truthText(score));

/**
 * For screen readers: the score of the move that led here.
 * @type {(play: PlayMode) => string}
 */
export function spokenScore(play) {
  const score = scoredMoves(play).find(({ ply }) => ply === play.ply);
  return score ? `${[comparison(score), ...errorsOf(score.claim)].join(". ")}.` : "";
}

/**
 * Each computer's name, and its last score up to the position that is shown.
 * @type {(play: PlayMode) => HTMLElement[]}
 */
export function latestScores(play) {
  const scored = scoredMoves(play).filter(({ ply }) => ply <= play.ply);
  const rows = [];
  for (const color of /** @type {const} */ (["white", "black"])) {
    const computer = computerOf(play.place.seating, color);
    if (!computer) continue;
    const score = scored.findLast((other) => other.color === color);
    const row = html(
      "div",
      { class: "latest" },
      figure({ color, piece: play.shown.variant }),
      html("span", { class: "spoken" }, say.colors[color]),
      html("b", { title: computer.name }, computer.name),
    );
    if (score) row.append(...errorMarks(score.claim), html("p", {}, comparison(score)));
    rows.push(row);
  }
  return rows;
}

/** @type {(score: Score) => HTMLElement[]} */
function searchDetails({ ms, claim }) {
  const details = [html("small", {}, words().effort(claim.depth, Math.round(ms)))];
  if (claim.line.length > 0) details.push(html("small", {}, `pv ${claim.line.join(" ")}`));
  return details;
}

/**
 * Every score of the line that is shown.
 * @type {(play: PlayMode, goTo?: (ply: number) => void) => HTMLElement[]}
 */
export function scoreTable(play, goTo) {
  const { shown } = play;
  const rows = scoredMoves(play).map((score) => {
    const { ply, color, claim } = score;
    const { number } = shown.positions[ply - 1];
    const move = chip(
      { "aria-current": ply === play.ply && "step" },
      () => goTo?.(ply),
      `${number}. ${sayLastMove(shown, ply)}`,
      ...moveLabel(shown.moves[ply - 1], color),
    );
    return html(
      "tr",
      {},
      html("th", { scope: "row" }, move),
      html("td", {}, html("b", {}, saidText(claim)), ...errorMarks(claim), ...searchDetails(score)),
      html("td", { class: score.value?.outcome ?? false }, truthText(score)),
    );
  });
  if (rows.length === 0) return [];
  const head = html("tr", {}, ...words().columns.map((column) => html("th", { scope: "col" }, column)));
  return [
    html("h2", { id: "scores-title" }, words().scores),
    html("table", { "aria-labelledby": "scores-title" }, html("thead", {}, head), html("tbody", {}, ...rows)),
    html("p", { class: "note" }, words().scoresNote),
  ];
}
