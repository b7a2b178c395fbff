// My games: the list with its filters, and saving and loading all of it.

import { loadCollection, readCollectionFile, writeCollection } from "../collection.js";
import { button, byId, control, html, icon, refill } from "../dom.js";
import { placeOf } from "../games.js";
import { savePgn } from "../record-pgn.js";
import { makeRoom, nameOf, playedGames } from "../records.js";
import { Refusal } from "../refusal.js";
import { wasAborted } from "../scope.js";
import { OPPONENTS } from "../seating.js";
import { storageTrouble } from "../storage.js";
import { visit } from "../store.js";
import { say, sayCause, sayProblem, shortened } from "../texts/say.js";
import { closeDialogs, showDialog } from "./dialog.js";
import { gameEntryOf, opponentIn, sayTime, standingOf } from "./game-entry.js";

/** @import { Failure } from "../collection.js" */
/** @import { GameRecord } from "../records.js" */
/** @import { Opponent, Standing } from "./game-entry.js" */

const PAGE_SIZE = 20;
const MAX_NAME = 24;
/** @type {Record<Standing, string>} */
const STANDING_ICONS = { win: "win", draw: "draw", loss: "loss", unfinished: "timer" };
/** @type {string[]} */
const ANIMALS = OPPONENTS.map(({ name }) => name);

/** @type {GameRecord[]} The oldest first. */
let games = [];
/** @type {{opponent?: string, standing?: Standing, isOldestFirst?: boolean, length: number}} */
let view = { length: PAGE_SIZE };
/** @type {GameRecord[]} Those that have just been saved as a file. */
let saved = [];
let isBusy = false;

/** @type {(record: GameRecord) => void} */
function openGame(record) {
  closeDialogs();
  visit(placeOf(record), { isOtherGame: true });
}

/** @type {(changes: Partial<typeof view>) => void} */
function change(changes) {
  view = { ...view, length: PAGE_SIZE, ...changes };
  draw();
}

/** @type {(record: GameRecord) => boolean} */
const passesFilters = (record) =>
  (!view.opponent || opponentIn(record).key === view.opponent) &&
  (!view.standing || standingOf(record) === view.standing);

/** @type {(id: string, label: string, chips: HTMLElement[]) => void} */
function drawChips(id, label, chips) {
  Object.assign(byId(id), { hidden: chips.length === 0, ariaLabel: label });
  refill(byId(id), chips.length > 0 ? [html("h3", {}, label), ...chips] : []);
}

/** The first whole game that was won against each animal. @type {() => HTMLElement[]} */
function firstWins() {
  const wins = games.filter((record) => record.fen === null && standingOf(record) === "win");
  return ANIMALS.flatMap((animal) => {
    const first = wins.find((record) => opponentIn(record).key === animal);
    if (!first) return [];
    const label = `${opponentIn(first).name}, ${sayTime(first.time)}`;
    return button({ title: label, "aria-label": label }, () => openGame(first), icon("trophy"), icon(animal));
  });
}

/** Those that were played against, the animals first. @type {() => HTMLElement[]} */
function opponentChips() {
  /** @type {Map<string, Opponent>} */
  const opponents = new Map(games.map(opponentIn).map((opponent) => [opponent.key, opponent]));
  const keys = new Set([...ANIMALS, ...opponents.keys()]);
  return [...keys].flatMap((key) => {
    const { name, picture } = opponents.get(key) ?? {};
    if (!name || !picture) return [];
    const isChosen = key === view.opponent;
    return button(
      { title: name, "aria-label": name, "aria-pressed": String(isChosen) },
      () => change({ opponent: isChosen ? undefined : key }),
      icon(picture),
      // All engines have one picture.
      picture === "engine" ? shortened(name, MAX_NAME) : "",
    );
  });
}

/** @type {() => HTMLElement[]} */
function resultChips() {
  const standings = /** @type {Standing[]} */ (Object.keys(STANDING_ICONS));
  return standings.map((standing) => {
    const isChosen = standing === view.standing;
    return button(
      { "aria-pressed": String(isChosen) },
      () => change({ standing: isChosen ? undefined : standing }),
      icon(STANDING_ICONS[standing]),
      say.standings[standing],
    );
  });
}

function draw() {
  const listed = games.filter(passesFilters);
  if (!view.isOldestFirst) listed.reverse();
  const canNarrow = games.length > 1;
  drawChips("first-wins", say.firstWins, firstWins());
  drawChips("by-opponent", say.opponent, canNarrow ? opponentChips() : []);
  drawChips("by-result", say.result, canNarrow ? resultChips() : []);
  const order = button(
    { "aria-pressed": String(Boolean(view.isOldestFirst)), hidden: !canNarrow },
    () => change({ isOldestFirst: !view.isOldestFirst }),
    icon("past"),
    say.oldestFirst,
  );
  const count = games.length > 0 ? say.gameCount(listed.length) : say.noGames;
  refill(byId("recent-order"), [html("p", { role: "status" }, count), order]);
  const entries = listed.slice(0, view.length).map((record) => gameEntryOf(record, () => openGame(record)));
  refill(byId("recent-list"), entries);
  byId("more-games").hidden = listed.length <= view.length;
  byId("make-room").hidden = saved.length === 0 || storageTrouble()?.code !== "storage-full";
  byId("save-all").ariaDisabled = String(games.length === 0);
}

/** Reads the games afresh. @type {(news?: string, problem?: string) => void} */
function refresh(news = "", problem = "") {
  games = playedGames();
  if (!games.some((record) => opponentIn(record).key === view.opponent)) view.opponent = undefined;
  const trouble = storageTrouble();
  byId("recent-problem").textContent = `${problem} ${trouble ? sayCause(new Refusal(trouble)) : ""}`.trim();
  byId("recent-news").textContent = news;
  draw();
  byId("recent-problem").parentElement?.scrollTo(0, 0);
}

/** @type {(failures: Failure[]) => string} */
const sayFailures = ([first, ...others]) =>
  first ? say.gamesLeftOut(others.length + 1, first.number, sayCause(first.refusal)) : "";

/** @type {import("../collection.js").OnProgress} */
function showProgress(done, total) {
  byId("recent-news").replaceChildren(
    html("progress", { value: done, max: total, "aria-label": say.recent }),
  );
}

/** Only one runs at a time. @type {(work: () => Promise<void>) => Promise<void>} */
async function run(work) {
  if (isBusy) return;
  isBusy = true;
  try {
    await work();
  } catch (error) {
    if (!wasAborted(error)) refresh("", sayProblem(error));
  } finally {
    isBusy = false;
  }
}

/** @type {(signal: AbortSignal) => Promise<void>} */
async function saveAll(signal) {
  const collection = await writeCollection(showProgress, signal);
  ({ saved } = collection);
  if (saved.length > 0) savePgn(collection.pgn, Date.now(), [say.recent]);
  refresh(saved.length > 0 ? say.gamesSaved(saved.length) : "", sayFailures(collection.failures));
}

/** @type {(text: string, signal: AbortSignal) => Promise<void>} */
async function loadAll(text, signal) {
  const { added, known, failures } = await loadCollection(text, showProgress, signal);
  view = { length: PAGE_SIZE };
  refresh(say.gamesLoaded(added, known), sayFailures(failures));
}

/** Removes the listed games from the device, if they are in the file that was just saved. */
function removeListed() {
  const names = new Set(games.filter(passesFilters).map(nameOf));
  const leaving = saved.filter((record) => names.has(nameOf(record)));
  if (leaving.length === 0 || !confirm(say.askToRemove(leaving.length))) return;
  makeRoom(leaving);
  refresh();
}

/** @type {() => AbortSignal} */
export function openMyGames() {
  saved = [];
  view = { length: PAGE_SIZE };
  const signal = showDialog("recent");
  refresh();
  byId("more-games").onclick = () => change({ length: view.length + PAGE_SIZE });
  byId("make-room").onclick = removeListed;
  byId("save-all").onclick = () => run(() => saveAll(signal));
  byId("load-all").onclick = () => byId("all-file").click();
  byId("all-file").onchange = () => {
    const [file] = control("all-file").files ?? [];
    if (file) run(async () => loadAll(await readCollectionFile(file), signal));
    control("all-file").value = "";
  };
  return signal;
}

export function openToSave() {
  const signal = openMyGames();
  run(() => saveAll(signal));
}

/** @type {(readText: () => Promise<string>) => void} */
export function openToLoad(readText) {
  const signal = openMyGames();
  run(async () => loadAll(await readText(), signal));
}
