// The dialog through which links, FEN and PGN go in and out.

import { hashOf, readLink } from "../address.js";
import * as api from "../api.js";
import { isCollection, readCollectionFile } from "../collection.js";
import { all, button, byId, control, html, icon } from "../dom.js";
import { placeOf, sourceOf } from "../games.js";
import { namesOf, ownRecordOf, pgnOf, savePgn } from "../record-pgn.js";
import { merge } from "../records.js";
import { Refusal } from "../refusal.js";
import { wasAborted } from "../scope.js";
import { forTwoPeople, ownSeating } from "../seating.js";
import { visit } from "../store.js";
import { readTextFile } from "../text-file.js";
import { say, sayProblem } from "../texts/say.js";
import { closeDialogs, showDialog } from "./dialog.js";
import { openToLoad } from "./my-games.js";

/** @import { Mode } from "../store.js" */
/** @import { Listed, Termination } from "../types.js" */

/** @typedef {Pick<api.Game, "names" | "result"> & {plies: number, termination?: Termination | null}} Summary */

/** As JSON, a text of this length fits in a request. */
const MAX_CHARACTERS = 100_000;
/** So many bytes hold more than `MAX_CHARACTERS`, so a file that is cut is seen to be too long. */
const MAX_FILE_BYTES = 4 * MAX_CHARACTERS + 8;

/** The ways to lose by a fault, which a list of games marks. */
const FAULTS = ["time-forfeit", "illegal-move", "crash", "abandoned"];

/** @type {(mode: Mode) => void} */
export function openShare(mode) {
  const signal = showDialog("share");
  const { fen } = mode.screen();
  control("link").value = new URL(hashOf({ ...mode.place, undone: undefined }), location.href).href;
  for (const field of ["fen", "pgn"].map(control)) {
    field.value = "";
    // A lesson is no game, and nor is a set-up that breaks the rules.
    field.parentElement?.toggleAttribute("hidden", fen === "");
  }
  showImportProblem(null);
  if (fen) showGame(mode, fen, signal);

  showCopied(null, "");
  for (const copier of all("[data-copies]")) copier.onclick = () => copy(copier);
  byId("browse").onclick = () => byId("file").click();
  byId("file").onchange = () => {
    const [file] = control("file").files ?? [];
    if (file) takeFile(file);
    control("file").value = "";
  };
  byId("import").onclick = () => offerGames(mode.otherGame?.() ?? mode.game, signal).catch(showImportProblem);
}

/** @type {(mode: Mode, fen: string, signal: AbortSignal) => void} */
function showGame({ record, otherGame }, fen, signal) {
  const other = otherGame?.();
  const pgn = other
    ? api.exportText(api.requestFor(other), signal).then(({ pgn }) => pgn)
    : pgnOf(record, signal);
  const position = api.exportText({ ...api.rulesOf(other ?? record.rules), fen }, signal);
  Promise.all([pgn, position]).then(([text, { fen: fenWithRules }]) => {
    control("pgn").value = text;
    control("fen").value = fenWithRules;
  }, showImportProblem);
  /** @type {(text: string) => void} */
  const save = (text) =>
    other ? savePgn(text, Date.now(), []) : savePgn(text, record.time, namesOf(record));
  byId("download").onclick = () => pgn.then(save, showImportProblem);
}

/** @type {(file: File) => Promise<void>} */
async function takeFile(file) {
  try {
    const text = await readTextFile(file, MAX_FILE_BYTES);
    if (isCollection(text)) return openToLoad(() => readCollectionFile(file));
    control("pasted").value = text;
    showImportProblem(null);
  } catch (error) {
    showImportProblem(error instanceof Refusal ? error : new Refusal({ code: "not-text" }));
  }
}

/** @type {(copier: HTMLElement) => Promise<void>} */
async function copy(copier) {
  const field = control(copier.dataset.copies ?? "");
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    showCopied(copier, say.copied);
  } catch {
    // Without HTTPS there is no clipboard.
    showCopied(copier, say.copyItYourself);
  }
}

/** @type {(copier: HTMLElement | null, text: string) => void} */
function showCopied(copier, text) {
  for (const sign of all("#share .copied")) {
    if (sign.parentElement === copier?.parentElement) sign.replaceChildren(icon("copy"), text);
    else sign.replaceChildren();
  }
}

/**
 * With `null`, the last one goes.
 * @type {(error: unknown) => void}
 */
function showImportProblem(error) {
  if (wasAborted(error)) return;
  const needsBox = error instanceof Refusal && error.code === "french-letters" && !control("french").checked;
  const sentences = [error ? sayProblem(error) : "", needsBox ? say.tickFrench : ""];
  byId("import-problem").textContent = sentences.join(" ").trim();
  control("french").ariaInvalid = String(needsBox);
  if (needsBox) byId("french").focus();
  byId("import-games").replaceChildren();
  if (error) byId("import-problem").scrollIntoView({ block: "nearest" });
}

/** @type {(game: api.Game, signal: AbortSignal) => Promise<void>} */
async function offerGames(game, signal) {
  const whole = control("pasted").value;
  if (isCollection(whole)) return openToLoad(async () => whole);
  const linked = readLink(whole.slice(0, MAX_CHARACTERS));
  if (linked) {
    closeDialogs();
    await visit(linked, { isOtherGame: true });
    return;
  }
  // Half of an emoji would be no JSON for the back end.
  const text = whole.slice(0, MAX_CHARACTERS).replace(/[\uD800-\uDBFF]$/, "");
  const { games } = await api.list({ ...api.rulesOf(game), text, french: control("french").checked }, signal);
  const isCut = whole.length > MAX_CHARACTERS;
  // The last one may have lost its end.
  if (isCut) games.pop();
  else if (games.length === 1) return load(games[0], signal);

  if (isCut) showImportProblem(new Refusal({ code: games.length > 0 ? "cut" : "too-large" }));
  else showImportProblem(null);
  const entries = games.map((listed, index) =>
    gameEntry(listed, index + 1, () => load(listed, signal).catch(showImportProblem)),
  );
  if (entries.length > 0) byId("import-games").replaceChildren(html("h3", {}, say.pickGame), ...entries);
  byId("import-games").scrollIntoView();
  entries.find((entry) => entry.matches(":enabled"))?.focus({ preventScroll: true });
}

/** @type {(listed: Summary | import("../types.js").Refusal, number: number, act: () => void) => HTMLElement} */
export function gameEntry(listed, number, act) {
  const label = html("span");
  if ("code" in listed) {
    label.append(html("span", {}, `${number}. ${sayProblem(new Refusal(listed))}`));
  } else {
    label.append(
      html("b", {}, `${number}. ${listed.names.white ?? "?"} – ${listed.names.black ?? "?"}`),
      html("span", {}, say.summary(listed.result, listed.plies)),
    );
    const { termination } = listed;
    if (termination && FAULTS.includes(termination))
      label.append(html("mark", {}, say.terminations[termination]));
  }
  return button({ class: "entry", disabled: "code" in listed }, act, label);
}

/** @type {(listed: Listed, signal: AbortSignal) => Promise<void>} */
async function load(listed, signal) {
  if ("code" in listed) throw new Refusal(listed);
  const game = await api.importText({ text: listed.pgn }, signal);
  const own = ownRecordOf(game);
  if (!own) return showLoaded(game, ownSeating());
  closeDialogs();
  await visit({ ...placeOf(own), seating: merge(own).seating }, { isOtherGame: true });
}

/**
 * Closes the dialog, and shows a game that is only looked at until someone moves in it.
 * @type {(game: api.Game, seating: import("../address.js").Seating) => Promise<void>}
 */
export async function showLoaded(game, seating) {
  const { moves, ...start } = api.requestFor(game);
  const extras = { source: sourceOf(game), sides: game.lines };
  closeDialogs();
  await visit({ start, moves, seating: forTwoPeople(seating), extras }, { isOtherGame: true });
}
