// The dialog through which links, FEN and PGN go in and out.

import * as api from "./api.js";
import { all, byId, control, dialog, html } from "./dom.js";
import { sayProblem } from "./texts.js";

/** @type {(view: import("./app.js").View, load: (game: api.Game) => void) => void} */
export function openShare({ game, ply }, load) {
  control("link").value = location.href;
  control("fen").value = game.positions[ply].fen;
  control("pgn").value = game.pgn;
  const problem = byId("import-problem");
  problem.hidden = true;

  for (const copier of all("[data-copies]")) {
    const field = control(copier.dataset.copies ?? "");
    // If the browser refuses, the text is at least selected.
    copier.onclick = () => navigator.clipboard.writeText(field.value).catch(() => {}).then(() => field.select());
  }
  byId("download").onclick = () => {
    html("a", { href: `data:application/x-chess-pgn,${encodeURIComponent(game.pgn)}`, download: "chessquito.pgn" }).click();
  };
  byId("browse").onclick = () => byId("file").click();
  byId("file").onchange = async () => {
    const [file] = control("file").files ?? [];
    if (file) control("pasted").value = await readText(file);
  };
  byId("import").onclick = async () => {
    try {
      load(await api.importText({ text: control("pasted").value, french: control("french").checked }));
      dialog("share").close();
    } catch (error) {
      Object.assign(problem, { hidden: false, textContent: sayProblem(error) });
    }
  };
  dialog("share").showModal();
}

/**
 * The start of a file, which is plenty for its first game, in UTF-8, UTF-16 or Latin-1.
 * @type {(file: File) => Promise<string>}
 */
async function readText(file) {
  const bytes = new Uint8Array(await file.slice(0, 100_000).arrayBuffer());
  const encoding = { 0xff: "utf-16le", 0xfe: "utf-16be" }[bytes[0]] ?? "utf-8";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes, { stream: true });
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}
