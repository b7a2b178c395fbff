// Ties the parts of the page together.

import { readAddress, writeAddress } from "./address.js";
import { HAS_COMMAND_LINE, onRecovery } from "./backend.js";
import { closeDialogs, hasOpenDialog } from "./dialogs/dialog.js";
import { openMyGames, openToSave } from "./dialogs/my-games.js";
import { openNewGame } from "./dialogs/new-game.js";
import { openPlan } from "./dialogs/plan.js";
import { openRules } from "./dialogs/rules.js";
import { openShare } from "./dialogs/share.js";
import { openPuzzleSheet } from "./dialogs/sheet.js";
import { all, byId } from "./dom.js";
import { ignoreStraySecondTaps } from "./double-tap.js";
import { hasJustLeftSpare, markFirstEntry } from "./first-entry.js";
import { placeOf } from "./games.js";
import { askForOffer, local, setLocal } from "./local.js";
import { startPuzzle } from "./modes/climb.js";
import { open } from "./modes/open.js";
import { dismissProblem, drawNotices, hasFailedDownload, showProblem } from "./notices.js";
import { hasUnsavedGames, lastGame, migrateOldList, storeUnsaved } from "./records.js";
import { Refusal, refusalOf } from "./refusal.js";
import { draw, whileAwaitingGame } from "./screen.js";
import { ownRules, ownSeating } from "./seating.js";
import { onTroubleChange } from "./storage.js";
import { connect, currentMode, isAwaitingGame, redraw, resume, visit } from "./store.js";
import { focusBoard } from "./table.js";
import { switchLanguage, translatePage } from "./texts/say.js";

/** @import { Mode } from "./store.js" */

/** @type {Record<string, (mode: Mode) => void>} What each button does, by its id. */
const BUTTONS = {
  "open-new": openNewGame,
  "open-recent": openMyGames,
  rescue: openToSave,
  "open-rules": (mode) => openRules(mode.otherGame?.() ?? mode.game),
  "open-share": openShare,
  "open-plan": (mode) => openPlan(mode.otherGame?.() ?? mode.game),
  "ladder-plan": ({ game }) => openPlan(game),
  "open-sheet": ({ game }) => openPuzzleSheet(game),
  puzzle: ({ game }) => startPuzzle(game),
};

/** The code in local/ is loaded only if the command line named engines or a file. */
async function loadLocal() {
  if (!HAS_COMMAND_LINE) return;
  // The token may be that of an earlier run.
  const offer = await askForOffer({}, new AbortController().signal).catch(refusalOf);
  if (offer instanceof Refusal || (offer.engines.length === 0 && offer.file === null)) return;
  const { startLocal } = await import("./local/start.js");
  setLocal(startLocal(offer));
}

/**
 * With no address, the last game goes on. A bad one still gives a board to play on, beside the cause.
 * @type {(url: string) => Promise<void>}
 */
async function followAddress(url) {
  closeDialogs();
  const last = lastGame();
  const fresh = { start: ownRules() ?? last?.rules ?? {}, moves: [], seating: ownSeating() };
  const fallback = last?.result === "*" ? placeOf(last) : fresh;
  const hasOpened = await visit(readAddress(url) ?? fallback, { isNewEntry: false });
  if (!hasOpened && !currentMode()) await visit({ ...fresh, start: {} }, { isUnasked: true });
  local?.showFileIfDue(url);
}

/** With a dialog open, Back from the spare entry only closes it. Otherwise it goes on, as the user meant. */
function leaveSpareEntry() {
  const mode = currentMode();
  if (mode) writeAddress(mode.place, false);
  if (hasOpenDialog()) closeDialogs();
  else history.back();
}

function followAddresses() {
  /** @type {string | undefined} What the first entry had when the spare one was added. */
  let outdatedUrl;
  addEventListener("popstate", () => {
    outdatedUrl = hasJustLeftSpare() ? location.href : undefined;
    if (outdatedUrl) leaveSpareEntry();
  });
  // By the time of the event, the engine's move may have written another address.
  addEventListener("hashchange", ({ newURL }) => {
    if (newURL !== outdatedUrl) followAddress(newURL);
  });
  return followAddress(location.href);
}

/** @type {(event: Event) => void} */
function spareAwaitedGame(event) {
  if (isAwaitingGame()) event.stopPropagation();
}

connect({ open, draw: (screen) => draw(isAwaitingGame() ? whileAwaitingGame(screen) : screen) });
for (const type of ["click", "pointerdown"]) {
  all("main")[0].addEventListener(type, spareAwaitedGame, { capture: true });
}
onRecovery(() => {
  if (!hasFailedDownload()) return;
  showProblem(null);
  resume();
});
translatePage();
markFirstEntry();
storeUnsaved();
migrateOldList();
onTroubleChange(drawNotices);
drawNotices();
addEventListener("beforeunload", (event) => {
  if (hasUnsavedGames()) event.preventDefault();
});
ignoreStraySecondTaps();
for (const [id, act] of Object.entries(BUTTONS)) {
  byId(id).addEventListener("click", () => {
    const mode = currentMode();
    if (mode) act(mode);
  });
}
byId("language").addEventListener("click", () => {
  switchLanguage();
  drawNotices();
  redraw();
});
byId("dismiss").addEventListener("click", () => {
  dismissProblem();
  focusBoard();
});
all("dialog .close").forEach((closer) => closer.addEventListener("click", closeDialogs));
// The board opens even if the engines and the file cannot.
loadLocal().finally(followAddresses).catch(showProblem);
