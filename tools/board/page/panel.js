// Draws what stands beside the board: the status, the countdown, the buttons and the coach's list.

import { button, byId, control, figure, html, icon, refill } from "./dom.js";
import { opponentOf } from "./new-game.js";
import { moveLabel } from "./review.js";
import { badge, sayValue } from "./table.js";
import { say } from "./texts.js";

/** @typedef {import("./app.js").View} View */

/** @type {(view: View, play: (move: string) => void) => void} */
export function drawPanel(view, play) {
  const { game, ply, seating } = view;
  const position = game.positions[ply];
  drawStatus(view);

  const countdown = byId("countdown");
  const pips = Array.from({ length: game.quiet_limit }, (_, index) => html("i", { class: index < position.countdown && "lit" }));
  countdown.replaceChildren(icon("timer"), html("b", {}, String(position.countdown)), html("span", {}, ...pips));
  countdown.title = countdown.ariaLabel = say("countdown", position.countdown);
  countdown.className = position.placing ? "waiting" : position.countdown <= 2 ? "urgent" : "";

  const hasMoved = game.positions.slice(0, ply).some(({ turn }) => seating.level === null || turn === seating.side);
  control("undo").disabled = !hasMoved;
  control("hint").disabled = !view.canPlay;
  byId("hint").hidden = position.ending !== null;
  byId("again").hidden = position.ending === null;
  byId("coach").ariaPressed = String(view.coach);

  const valued = view.coach && view.canPlay ? view.analysis?.moves ?? [] : [];
  const chips = valued.flatMap((value) => position.legal.filter(({ move }) => move === value.move).map((move) => {
    const attributes = { class: "chip", "aria-label": `${move.san}, ${sayValue(value)}` };
    return button(attributes, () => play(move.move), ...moveLabel(move, position.turn), badge(value));
  }));
  byId("advice").hidden = chips.length === 0;
  refill(byId("advice"), [html("h3", {}, say("advice")), html("div", {}, ...chips)]);
}

/** @type {(view: View) => void} */
function drawStatus(view) {
  const { game, ply } = view;
  const { mood, picture, headline, detail } = describe(view);
  const last = game.moves[ply - 1];
  const spoken = last ? say("played", say(`${game.positions[ply - 1].turn} ${last.piece}`), last.to) : "";
  const words = html("p", {}, html("span", { class: "spoken" }, `${spoken} `), html("strong", {}, headline), ` ${detail}`);
  const status = byId("status");
  // Screen readers repeat the status whenever it is replaced.
  if (status.textContent !== words.textContent) status.replaceChildren(...picture, words);
  status.className = mood;
}

/** @type {(view: View) => {mood: string, picture: Node[], headline: string, detail: string}} */
function describe({ game, ply, seating, canPlay, wasWrong }) {
  const { ending, turn, material, check, placing } = game.positions[ply];
  if (ending) {
    const totals = [material.white, material.black].sort((a, b) => b - a);
    const detail = say(ending.reason, say(turn), ...totals);
    if (!ending.winner) return { mood: "over", picture: [icon("handshake")], headline: say("drawn"), detail };
    const picture = [icon("trophy"), figure({ color: ending.winner, piece: game.variant })];
    return { mood: "over", picture, headline: say("wins", say(ending.winner)), detail };
  }
  const isThinking = !canPlay && seating.level !== null && ply === game.moves.length;
  const opponent = opponentOf(seating.level ?? 0);
  const task = isThinking ? say("thinking", say(opponent)) : say(placing ? "toPlace" : "toMove", say(turn));
  const riddle = seating.puzzle && ply <= 2 ? say(ply > 0 ? "foundIt" : wasWrong ? "tryAgain" : "findIt") : "";
  if (check) return { mood: "check", picture: [icon("check")], headline: say("check"), detail: riddle || task };
  if (riddle) {
    const picture = [icon(ply > 0 ? "win" : wasWrong ? "loss" : "puzzle")];
    return { mood: ply > 0 ? "over" : "", picture, headline: riddle, detail: task };
  }
  const picture = isThinking ? icon(opponent) : figure({ color: turn, piece: game.variant });
  return { mood: isThinking ? "thinking" : "", picture: [picture], headline: task, detail: "" };
}
