// Small helpers for building the page. Text is only ever added as text, never as markup.

import { ICONS } from "./icons.js";

/** @typedef {Record<string, string | number | boolean>} Attributes */
/** @typedef {(Node | string)[]} Children */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes One that is `false` is left out.
 * @param {Children} children
 * @returns {E}
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false) element.setAttribute(name, String(value));
  }
  element.append(...children);
  return element;
}

/** @type {(tag: string, attributes?: Attributes, ...children: Children) => HTMLElement} */
export const html = (tag, attributes = {}, ...children) =>
  fill(document.createElement(tag), attributes, children);

/** @type {(tag: string, attributes?: Attributes, ...children: Children) => SVGElement} */
export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** They come with the script, since a browser would fetch a file of them again, and may then fail. */
const symbols = new DOMParser().parseFromString(ICONS, "image/svg+xml");

/** @type {(name: string, classes?: string) => SVGElement} */
export function icon(name, classes = "icon") {
  const shape = symbols.getElementById(name)?.firstChild?.cloneNode() ?? "";
  return svg("svg", { class: classes, viewBox: "0 0 24 24", "aria-hidden": true }, shape);
}

/** @type {(piece: {color: string, piece: string}) => SVGElement} */
export const figure = ({ color, piece }) => icon(piece, `figure ${color}`);

/** @type {(id: string) => HTMLElement} */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {(id: string) => HTMLInputElement} */
export const control = (id) => /** @type {HTMLInputElement} */ (byId(id));

/** @type {(id: string) => HTMLDialogElement} */
export const dialog = (id) => /** @type {HTMLDialogElement} */ (byId(id));

/** @type {(selector: string, root?: ParentNode) => HTMLElement[]} */
export const all = (selector, root = document) =>
  /** @type {HTMLElement[]} */ ([...root.querySelectorAll(selector)]);

/** @type {(attributes: Attributes, action: () => void, ...children: Children) => HTMLElement} */
export function button(attributes, action, ...children) {
  const element = html("button", attributes, ...children);
  element.addEventListener("click", action);
  return element;
}

/**
 * Replaces what is in a list of buttons, and keeps the keyboard's place in it.
 * @type {(parent: HTMLElement, children: Children) => void}
 */
export function refill(parent, children) {
  const focused = all("button", parent).findIndex((element) => element === document.activeElement);
  parent.replaceChildren(...children);
  all("button", parent)[focused]?.focus({ preventScroll: true });
}

/** @type {(states: Record<string, unknown>) => string} The names of those that hold. */
export const classNames = (states) =>
  Object.keys(states)
    .filter((name) => states[name])
    .join(" ");

/** @type {() => boolean} */
export const likesMotion = () => !matchMedia("(prefers-reduced-motion: reduce)").matches;

/** The browser may go on reading a download for this long. */
const DOWNLOAD_MS = 60_000;

/** @type {(name: string, text: string, type: string) => void} */
export function saveFile(name, text, type) {
  const href = URL.createObjectURL(new Blob([text], { type }));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
}
