// The dialog that lists the games of the command line's file, a page at a time.

import * as api from "../api.js";
import { closeDialogs, showDialog } from "../dialogs/dialog.js";
import { gameEntry, showLoaded } from "../dialogs/share.js";
import { all, button, byId, control, html, icon, refill } from "../dom.js";
import { askForOffer } from "../local.js";
import { createScope, pause, wasAborted } from "../scope.js";
import { seedOf } from "../seating.js";
import { say, sayProblem } from "../texts/say.js";
import { words } from "./texts.js";

/** @import { FilePage, Filter, GameFile } from "./types.js" */

const PAGE_SIZE = 50;
/** How often the list is asked for again while the server is still reading the file. */
const REFRESH_MS = 1000;
/** These need a player. */
const OWN_RESULTS = ["won", "lost"];
const RESULTS = ["", ...OWN_RESULTS, "1-0", "0-1", "1/2-1/2", "*"];

/** @type {api.Route<FilePage, {player: string, result: string | null, offset: number, count: number}>} */
const askForPage = api.uncached("file", api.TIMEOUT_MS.search);
/** @type {api.Route<{pgn: string}, {number: number}>} */
const askForGame = api.uncached("file", api.TIMEOUT_MS.search);

/** Each new filter or page drops the question before it, and so does closing the dialog. */
const scope = createScope();
/** @type {GameFile} */
let file;
/** @type {Filter & {page: number, lastOpened?: number}} Pages are counted from 1. */
let view = { player: "", result: "", page: 1 };
let pageCount = 1;
/** The JSON of the games that are listed. */
let drawnGames = "";

/** @type {(given: GameFile) => void} */
export function addFileDialog(given) {
  file = given;
  const element = html("dialog", { id: "games", "aria-labelledby": "games-title" });
  element.addEventListener("cancel", unmarkHistory);
  document.body.append(element);
  byId("open-file").hidden = false;
  byId("open-file").addEventListener("click", showFile);
}

/** The browser's history holds the view while the list is open, so that Back and a reload return to it. */
const markHistory = () => history.replaceState({ ...history.state, fileView: view }, "");
const unmarkHistory = () => history.replaceState({ ...history.state, fileView: undefined }, "");

/** @type {(url: string) => void} */
export function showFileIfDue(url) {
  const marked = history.state?.fileView;
  if (marked) view = marked;
  if (marked || new URL(url).hash === "") showFile();
}

function showFile() {
  drawnGames = "";
  // It is built afresh, since the language may have changed.
  byId("games").replaceChildren(
    html("h2", { id: "games-title" }, icon("list"), html("span", { title: file.name }, file.name)),
    closeButton(),
    html(
      "div",
      { class: "contents" },
      filterFields(),
      html("p", { id: "games-count", role: "status" }),
      html("p", { id: "games-problem", class: "fault", role: "alert" }),
      html("div", { id: "games-list" }),
    ),
    pager(),
    html("p", { class: "wait", role: "status" }),
  );
  showDialog("games", { hasOwnEntry: true }).addEventListener("abort", () => scope.renew());
  change({}, focusLastOpened);
}

/** @type {() => HTMLElement} */
function closeButton() {
  const close = () => {
    unmarkHistory();
    closeDialogs();
  };
  return button({ class: "close", title: say.close, "aria-label": say.close }, close, icon("close"));
}

/** @type {() => HTMLElement} */
function filterFields() {
  const player = html("input", {
    id: "games-player",
    type: "search",
    list: "games-players",
    value: view.player,
    autocomplete: "off",
    spellcheck: "false",
  });
  player.addEventListener("input", () => change({ player: control("games-player").value, page: 1 }));
  const options = RESULTS.map((value) =>
    html("option", { value, selected: value === view.result }, words().results[value]),
  );
  const result = html("select", { id: "games-result" }, ...options);
  result.addEventListener("change", () => change({ result: control("games-result").value, page: 1 }));
  return html(
    "div",
    { id: "games-filter" },
    html("label", { for: "games-player" }, say.player),
    html("label", { for: "games-result" }, say.result),
    player,
    result,
    html("datalist", { id: "games-players" }),
  );
}

/** @type {() => HTMLElement} */
function pager() {
  /** @type {(name: string, label: string, step: number) => HTMLElement} */
  const turner = (name, label, step) =>
    button(
      { id: `games-${name}`, title: label, "aria-label": label },
      () => turnTo(view.page + step),
      icon(name),
    );
  const number = html("input", { id: "games-page", type: "number", min: 1 });
  number.addEventListener("change", () => turnTo(Math.round(Number(control("games-page").value))));
  return html(
    "footer",
    {},
    turner("previous", words().previousPage, -1),
    html("label", {}, html("span", {}, words().page), number, html("span", { id: "games-pages" })),
    turner("next", words().nextPage, 1),
  );
}

/** @type {(wanted: number) => void} */
function turnTo(wanted) {
  const page = Math.min(Math.max(wanted, 1), pageCount);
  control("games-page").value = String(page);
  if (page !== view.page) change({ page }, () => all("#games .contents")[0].scrollTo(0, 0));
}

/** @type {(changes: Partial<typeof view>, onceDrawn?: () => void) => void} */
function change(changes, onceDrawn) {
  view = { ...view, ...changes };
  const hasPlayer = view.player.trim() !== "";
  if (!hasPlayer && OWN_RESULTS.includes(view.result)) view.result = "";
  for (const value of OWN_RESULTS)
    all(`#games-result [value=${value}]`)[0].toggleAttribute("disabled", !hasPlayer);
  control("games-result").value = view.result;
  markHistory();
  control("games-page").value = String(view.page);
  showList(scope.renew(), onceDrawn).catch(showFileProblem);
}

/** @type {(signal: AbortSignal, onceDrawn?: () => void) => Promise<void>} */
async function showList(signal, onceDrawn) {
  await refresh(signal);
  onceDrawn?.();
  while (!file.complete) {
    await pause(REFRESH_MS, signal);
    await refresh(signal);
  }
}

/** @type {(signal: AbortSignal) => Promise<void>} */
async function refresh(signal) {
  // This comes first, so that the list of a file that is said to be complete is complete too.
  file = (await askForOffer({}, signal)).file ?? file;
  const { player, result, page } = view;
  const offset = (page - 1) * PAGE_SIZE;
  const listing = await askForPage({ player, result: result || null, offset, count: PAGE_SIZE }, signal);
  pageCount = Math.max(Math.ceil(listing.total / PAGE_SIZE), 1);
  // A view from the browser's history may be that of a longer file.
  if (page > pageCount && file.complete) turnTo(pageCount);
  else drawList(listing, offset);
}

/** @type {(listing: FilePage, offset: number) => void} */
function drawList({ total, games }, offset) {
  const counts = [
    games.length > 0 ? words().range(offset + 1, offset + games.length, total) : words().noMatch,
  ];
  if (!file.complete) counts.push(words().stillReading);
  byId("games-count").textContent = counts.join(" ");
  byId("games-problem").textContent = file.error ? words().stoppedReading(file.error) : "";
  byId("games-pages").textContent = words().ofPages(pageCount);
  byId("games-previous").ariaDisabled = String(view.page <= 1);
  byId("games-next").ariaDisabled = String(view.page >= pageCount);

  // Replacing the suggestions would close them under the person's hand.
  if (byId("games-players").childElementCount !== file.players.length) {
    byId("games-players").replaceChildren(...file.players.map((value) => html("option", { value })));
  }
  drawEntries(games);
}

/** @type {(games: FilePage["games"]) => void} */
function drawEntries(games) {
  // A button that is replaced during a click loses the click.
  if (JSON.stringify(games) === drawnGames) return;
  drawnGames = JSON.stringify(games);
  const entries = games.map((listed) => {
    const entry = gameEntry(listed, listed.number, () => openGame(listed.number).catch(showFileProblem));
    if (listed.number === view.lastOpened) entry.ariaCurrent = "true";
    return entry;
  });
  refill(byId("games-list"), entries);
}

function focusLastOpened() {
  const [entry] = all("#games-list [aria-current]");
  entry?.focus();
}

/** @type {(number: number) => Promise<void>} */
async function openGame(number) {
  const signal = scope.renew();
  const record = await askForGame({ number }, signal);
  view = { ...view, lastOpened: number };
  markHistory();
  const game = await api.importText({ text: record.pgn }, signal);
  // With the same seed each time, the game has the side lines that were played in it.
  await showLoaded(game, { level: null, side: "white", seed: seedOf(record.pgn), puzzle: false });
  // If that game was already on the board, this is still the entry that has the mark.
  unmarkHistory();
}

/** @type {(error: unknown) => void} */
function showFileProblem(error) {
  if (wasAborted(error)) return;
  byId("games-problem").textContent = sayProblem(error);
  byId("games-problem").scrollIntoView({ block: "nearest" });
}
