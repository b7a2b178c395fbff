// The language of the page.

import { all, byId, html, icon } from "../dom.js";
import { Refusal } from "../refusal.js";
import { load, readText, save } from "../storage.js";
import { englishCauses } from "./causes-en.js";
import { frenchCauses } from "./causes-fr.js";
import { en } from "./en.js";
import { fr } from "./fr.js";

const MAX_QUOTED = 60;

const browserChoice = navigator.languages
  .map((tag) => tag.slice(0, 2))
  .find((tag) => tag === "fr" || tag === "en");
// Before there were versions, the choice was a bare text.
export let say = (load("language") ?? readText("language") ?? browserChoice) === "fr" ? fr : en;

/** The language of the page, as the API names it. @type {() => import("./texts.js").Language} */
export const language = () => (say === fr ? "fr" : "en");

const causes = () => (say === fr ? frenchCauses : englishCauses);

/** A square keeps its small letter. @type {(text: string) => string} */
export const sentence = (text) => text.replace(/^\p{Ll}(?!\d)/u, (letter) => letter.toUpperCase());

/** @type {(text: string, most: number) => string} */
export function shortened(text, most) {
  const characters = [...text];
  return characters.length > most ? `${characters.slice(0, most).join("")}…` : text;
}

/** With what it takes. @type {(position: import("../types.js").Position, move: import("../types.js").LegalMove) => string} */
export const sayMove = ({ turn, pieces }, move) =>
  say.move(
    turn,
    move,
    pieces.find(({ place }) => place === move.to),
  );

/** @type {(refusal: Refusal) => string} */
export const sayCause = (refusal) =>
  sentence(causes().codes[refusal.code]?.(refusal.details, refusal) ?? causes().other(refusal.message));

/** The cause, after the text that it is about. @type {(error: unknown) => string} */
export function sayProblem(error) {
  if (!(error instanceof Refusal)) return causes().other(String(error));
  const { text } = error.details;
  const at = causes().at({
    ...error.details,
    text: text && shortened(text, MAX_QUOTED),
  });
  return at ? `${sentence(at)}. ${sayCause(error)}` : sayCause(error);
}

/** Gives the fixed parts of the page their icons and their words. */
export function translatePage() {
  document.documentElement.lang = language();
  for (const element of all("[data-text]")) {
    const text = String(say[/** @type {keyof typeof say} */ (element.dataset.text)]);
    element.replaceChildren(
      ...(element.dataset.icon ? [icon(element.dataset.icon)] : []),
      html("span", {}, text),
    );
    if (element instanceof HTMLButtonElement) element.title = element.ariaLabel = text;
  }
  byId("board").ariaLabel = say.board;
  const code = say === fr ? "EN" : "FR";
  Object.assign(byId("language"), {
    textContent: code,
    ariaLabel: `${code}, ${say.otherLanguage}`,
    lang: code.toLowerCase(),
  });
}

export function switchLanguage() {
  say = say === fr ? en : fr;
  save("language", language());
  translatePage();
}
