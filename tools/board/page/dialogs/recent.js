// The list of recent games.

import { createBoard } from "../board/board.js";
import { button, byId, html, icon } from "../dom.js";
import { gamesAreLost, placeOf, recentGames } from "../games.js";
import { visit } from "../store.js";
import { computerOf } from "../table.js";
import { say } from "../texts/say.js";
import { closeDialogs, showDialog } from "./dialog.js";

/** @import { GameRecord } from "../games.js" */

/** @type {(seating: GameRecord["seating"]) => {name: string, picture: string}} */
function labelOf(seating) {
  if (seating.puzzle) return { name: say.puzzle, picture: "puzzle" };
  const white = computerOf(seating, "white");
  const black = computerOf(seating, "black");
  if (white && black) return { name: `${white.name} – ${black.name}`, picture: "engine" };
  return white ?? black ?? { name: say.opponents.people, picture: "people" };
}

/** @type {(game: GameRecord) => HTMLElement} */
function entry(game) {
  const { pieces, seating, source, rules, main, result, time } = game;
  const picture = html("span", { class: "diagram", "aria-hidden": true });
  createBoard(picture, { pieces, side: seating.side });
  const names = [source?.names.white, source?.names.black].filter(Boolean).join(" – ");
  const label = labelOf(seating);
  const date = new Date(time).toLocaleString(document.documentElement.lang, {
    dateStyle: "medium",
    timeStyle: "short",
  });
  const open = () => {
    closeDialogs();
    visit(placeOf(game), { isOtherGame: true });
  };
  return button(
    { class: "entry" },
    open,
    picture,
    html(
      "span",
      {},
      html("b", {}, icon(label.picture), names || label.name),
      html("span", {}, say.gameOf[rules.variant]),
      html("span", {}, say.summary(result, main.length)),
      html("span", {}, date),
    ),
  );
}

export function openRecent() {
  const games = recentGames().filter(({ seating, main }) => !seating.puzzle || main.length > 0);
  const list = byId("recent-list");
  list.replaceChildren();
  if (gamesAreLost()) list.append(html("p", {}, say.nothingIsKept));
  if (games.length === 0) list.append(html("p", {}, say.noGames));
  list.append(...games.map(entry));
  showDialog("recent");
}
