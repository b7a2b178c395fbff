// Draws what a mode shows. Whatever that is, the controls stay where they are, and so does the focus.

import { all, byId, classNames, html, icon, refill } from "./dom.js";
import { drawHistory } from "./history.js";
import { drawTable, focusBoard, hasNames } from "./table.js";
import { say } from "./texts/say.js";

/** @import { Game } from "./api.js" */
/** @import { History } from "./history.js" */
/** @import { Table } from "./table.js" */

/**
 * @typedef {object} Status
 * @property {string} headline
 * @property {Node[]} picture
 * @property {string} [mood]
 * @property {string} [detail]
 * @property {string} [before] For screen readers alone, as is `after`.
 * @property {string} [after]
 */
/**
 * @typedef {object} Action
 * @property {string} id
 * @property {string | Node} picture
 * @property {string} label
 * @property {(() => void) | false} [act] With none, it is greyed out.
 * @property {boolean} [isPrimary]
 * @property {boolean} [isPressed]
 * @property {number} [count]
 */
/**
 * @typedef {object} Screen
 * @property {"present" | "past" | "aside" | "lesson" | "setup" | "awaiting"} time
 * @property {Table} table
 * @property {Status} status
 * @property {{left: number, limit: number, isWaiting: boolean}} countdown
 * @property {(Action | null)[]} actions There are four places.
 * @property {string} fen Of the position shown. It is empty if no game can have that.
 * @property {(Node | string)[]} [card] Just below the actions.
 * @property {History} [history]
 * @property {Node[]} [advice]
 * @property {Node[]} [scores]
 */

const URGENT_COUNTDOWN = 2;

/** @type {(game: Game, ply: number) => Pick<Screen, "countdown" | "fen">} */
export function factsOf(game, ply) {
  const { countdown, placing, fen } = game.positions[ply];
  return { countdown: { left: countdown, limit: game.quiet_limit, isWaiting: placing }, fen };
}

/**
 * The old screen, greyed out, for as long as another game is on its way.
 * @type {(screen: Screen) => Screen}
 */
export const whileAwaitingGame = (screen) => ({
  ...screen,
  time: "awaiting",
  status: { mood: "thinking", picture: [icon("new")], headline: say.gameIsComing },
  actions: screen.actions.map((action) => action && { ...action, act: false }),
});

/** @type {(screen: Screen) => void} */
export function draw({
  time,
  table,
  status,
  countdown,
  actions,
  card = [],
  history,
  advice = [],
  scores = [],
}) {
  const hadFocus = document.activeElement !== document.body;
  drawTable(table);
  Object.assign(document.body.dataset, { time, card: card.length > 0, names: hasNames(table) });
  drawStatus(status);
  drawCountdown(countdown);
  all("#actions button").forEach((slot, index) => drawAction(slot, actions[index]));
  drawCard(byId("lesson"), card);
  drawHistory(history);
  drawCard(byId("advice"), advice);
  drawCard(byId("scores"), scores);

  const focused = /** @type {HTMLElement} */ (document.activeElement);
  const isLost = focused === document.body || focused.matches(":disabled, [hidden] *, .vacant");
  if (hadFocus && isLost) focusBoard();
}

/** @type {(card: HTMLElement, contents: (Node | string)[]) => void} */
function drawCard(card, contents) {
  card.hidden = contents.length === 0;
  refill(card, contents);
}

/** @type {(status: Status) => void} */
function drawStatus({ mood = "", picture, headline, detail = "", before = "", after = "" }) {
  /** @type {(text: string) => HTMLElement} */
  const spoken = (text) => html("span", { class: "spoken" }, ` ${text} `);
  const words = html("p", {}, spoken(before), html("strong", {}, headline), ` ${detail}`, spoken(after));
  const status = byId("status");
  const frame = byId("status-picture");
  frame.replaceChildren(...picture);
  // Screen readers repeat the status whenever it is replaced.
  if (status.lastChild?.textContent !== words.textContent) status.lastChild?.replaceWith(words);
  status.className = mood;
}

/** @type {(countdown: Screen["countdown"]) => void} */
function drawCountdown({ left, limit, isWaiting }) {
  const element = byId("countdown");
  const pips = Array.from({ length: limit }, (_, index) => html("i", { class: index < left && "lit" }));
  element.replaceChildren(icon("timer"), html("b", {}, String(left)), html("span", {}, ...pips));
  element.title = element.ariaLabel = say.countdown(left);
  if (isWaiting) element.className = "waiting";
  else if (left <= URGENT_COUNTDOWN) element.className = "urgent";
  else element.className = "";
}

/**
 * A button that is really disabled would lose the focus.
 * @type {(slot: HTMLElement, action: Action | null) => void}
 */
function drawAction(slot, action) {
  const { id = "", picture = "", label = "", act, isPrimary, isPressed, count } = action ?? {};
  slot.replaceChildren(typeof picture === "string" ? icon(picture) : picture, html("span", {}, label));
  if (count) slot.append(html("b", {}, String(count)));
  slot.id = id;
  slot.title = label;
  slot.onclick = act ? () => act() : null;
  slot.ariaDisabled = String(!act);
  slot.ariaPressed = isPressed?.toString() ?? null;
  slot.className = classNames({ vacant: !action, primary: isPrimary });
}
