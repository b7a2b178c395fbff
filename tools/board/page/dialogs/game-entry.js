// A game of My games, as its player sees it.

import { createBoard } from "../board/board.js";
import { button, figure, html, icon } from "../dom.js";
import { piecesOf } from "../records.js";
import { isPerson, isWatched, opponentOf } from "../seating.js";
import { winnerOf } from "../status.js";
import { computerOf, opposite } from "../table.js";
import { say } from "../texts/say.js";

/** @import { Color } from "../api.js" */
/** @import { GameRecord } from "../records.js" */

/** @typedef {"win" | "draw" | "loss" | "unfinished"} Standing */
/** @typedef {{key: string, name: string, picture: string}} Opponent */

/** The colour of the person, if a person played a computer. @type {(record: GameRecord) => Color | undefined} */
function ownColor({ seating }) {
  const { side } = seating;
  return isPerson(seating, side) && !isPerson(seating, opposite(side)) ? side : undefined;
}

/**
 * Between two people or two computers, nobody's win is the player's.
 * @type {(record: GameRecord) => Standing | undefined}
 */
export function standingOf(record) {
  if (record.result === "*") return "unfinished";
  const [winner, own] = [winnerOf(record.result), ownColor(record)];
  if (!winner) return "draw";
  return own && (winner === own ? "win" : "loss");
}

/** @type {(record: GameRecord) => Opponent} */
export function opponentIn({ seating }) {
  const { puzzle, side, engine, level } = seating;
  if (puzzle) return { key: "puzzle", name: say.puzzle, picture: "puzzle" };
  if (isWatched(seating)) {
    const name = `${computerOf(seating, "white")?.name} – ${computerOf(seating, "black")?.name}`;
    return { key: `watched ${name}`, name, picture: "engine" };
  }
  const computer = computerOf(seating, opposite(side)) ?? { name: say.opponents.people, picture: "people" };
  return { key: engine ? `engine ${engine}` : opponentOf(level), ...computer };
}

/** @type {(time: number) => string} */
export const sayTime = (time) =>
  new Date(time).toLocaleString(document.documentElement.lang, { dateStyle: "medium", timeStyle: "short" });

/** @type {(record: GameRecord, open: () => void) => HTMLElement} */
export function gameEntryOf(record, open) {
  const { seating, source, rules, main, result, time } = record;
  const diagram = html("span", { class: "diagram", "aria-hidden": true });
  createBoard(diagram, { pieces: piecesOf(record), side: seating.side });
  const names = [source?.names.white, source?.names.black].filter(Boolean).join(" – ");
  const { name, picture } = opponentIn(record);
  const [own, standing] = [ownColor(record), standingOf(record)];
  const isDecided = standing === "win" || standing === "loss";
  const summary = isDecided ? say.ownSummary(standing, main.length) : say.summary(result, main.length);
  const game = [say.gameOf[rules.variant], own && say.youHad(own)].filter(Boolean).join(", ");
  return button(
    { class: "entry" },
    open,
    diagram,
    html(
      "span",
      {},
      html("b", {}, icon(picture), names || name),
      html("span", { class: `summary ${standing ?? ""}` }, isDecided ? icon(standing) : "", summary),
      html("span", {}, own ? figure({ color: own, piece: rules.variant }) : "", game),
      html("span", {}, sayTime(time)),
    ),
  );
}
