// Small helpers for building the page. Text is only ever added as text, never as markup.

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
export const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);

/** @type {(tag: string, attributes?: Attributes, ...children: Children) => SVGElement} */
export const svg = (tag, attributes = {}, ...children) => (
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children)
);

/** @type {(name: string, classes?: string) => SVGElement} */
export const icon = (name, classes = "icon") => (
  svg("svg", { class: classes, "aria-hidden": true }, svg("use", { href: `icons.svg#${name}` }))
);

/** @type {(piece: {color: string, piece: string}) => SVGElement} */
export const figure = ({ color, piece }) => icon(piece, `figure ${color}`);

/** @type {(id: string) => HTMLElement} */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {(id: string) => HTMLInputElement} */
export const control = (id) => /** @type {HTMLInputElement} */ (byId(id));

/** @type {(id: string) => HTMLDialogElement} */
export const dialog = (id) => /** @type {HTMLDialogElement} */ (byId(id));

/** @type {(selector: string, root?: ParentNode) => HTMLElement[]} */
export const all = (selector, root = document) => /** @type {HTMLElement[]} */ ([...root.querySelectorAll(selector)]);

/** @type {(label: Attributes, action: () => void, ...children: Children) => HTMLElement} */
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
  all("button", parent)[focused]?.focus();
}

/** The squares as White sees them, from the top left. */
export const SQUARES = [..."4321"].flatMap((rank) => [..."abcd"].map((file) => file + rank));

/** @type {(square: string) => string} */
export const shade = (square) => ((square.charCodeAt(0) + Number(square[1])) % 2 === 0 ? "dark" : "light");

/** @type {() => boolean} */
export const likesMotion = () => !matchMedia("(prefers-reduced-motion: reduce)").matches;
