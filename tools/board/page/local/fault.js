// Why an engine gave no move, with the last lines that went to it and came from it.

import { html } from "../dom.js";
import { sayProblem, sentence } from "../texts/say.js";
import { words } from "./texts.js";

/** @import { Refusal } from "../refusal.js" */
/** @import { FaultDetails } from "./types.js" */

/** @type {(refusal: Refusal) => FaultDetails} */
const detailsOf = (refusal) => /** @type {FaultDetails} */ (refusal.details);

/** @type {(refusal: Refusal, name: string) => string} */
export function faultHeadline(refusal, name) {
  const { fault } = detailsOf(refusal);
  return fault ? words().faults[fault](name) : words().noMove;
}

/** @type {(refusal: Refusal) => HTMLElement[]} */
export function faultCard(refusal) {
  if (refusal.code === "unknown-engine") return [html("p", {}, words().engineIsGone)];
  const { fault, lines = [] } = detailsOf(refusal);
  if (!fault && refusal.code !== "engine-mismatch") return [html("p", {}, sayProblem(refusal))];

  const cause = html("p", { id: "cause", lang: "en" }, sentence(refusal.message));
  if (lines.length === 0) return [cause];
  const text = lines.map(({ mark, text }) => `${mark} ${text}`).join("\n");
  return [cause, html("h2", {}, words().lastLines), html("pre", { id: "last-lines" }, text)];
}
