// Who plays, and on which side.

import { hasEngine } from "./local.js";
import { load, save } from "./storage.js";

/** @import { Seating } from "./address.js" */
/** @import { Color, Request, Rules } from "./api.js" */

/** The named levels, weakest first. Each name is also an icon and a text. */
export const OPPONENTS = /** @type {const} */ ([
  { name: "snail", level: 0 },
  { name: "turtle", level: 5 },
  { name: "rabbit", level: 10 },
  { name: "owl", level: 15 },
  { name: "robot", level: 20 },
]);
export const PERFECT = 20;

/** @type {(level: number | null) => (typeof OPPONENTS)[number]["name"] | "people"} */
export function opponentOf(level) {
  if (level === null) return "people";
  return OPPONENTS.find((opponent) => opponent.level >= level)?.name ?? "robot";
}

/** @type {() => number} */
export const newSeed = () => Math.floor(Math.random() * 2 ** 31);

/** The same text always gives the same seed. @type {(text: string) => number} */
export function seedOf(text) {
  let seed = 0;
  for (let index = 0; index < text.length; index += 1) {
    seed = (seed * 31 + text.charCodeAt(index)) % (2 ** 31 - 1);
  }
  return seed;
}

/**
 * The name of the command line's engine that plays this colour, if one does.
 * @type {(seating: Seating, color: Color) => string | undefined}
 */
export const engineOf = ({ side, engine, watched }, color) => (color === side ? watched : engine);

/** @type {(seating: Seating) => string[]} */
export const enginesOf = ({ engine, watched }) => [watched, engine].filter((name) => name !== undefined);

/** @type {(seating: Seating, color: Color) => boolean} */
export function isPerson(seating, color) {
  if (engineOf(seating, color)) return false;
  return seating.level === null || color === seating.side;
}

/** Whether computers play both sides. @type {(seating: Seating) => boolean} */
export const isWatched = (seating) => !isPerson(seating, "white") && !isPerson(seating, "black");

/** @type {(seating: Seating) => Seating} */
export const forTwoPeople = ({ side, seed, puzzle }) => ({ level: null, side, seed, puzzle });

/**
 * Only the choices under New game are remembered, so no link, puzzle or old game changes them.
 * @type {(seating: Seating, rules: Request) => void}
 */
export const rememberChoices = ({ level, side, engine, watched }, rules) =>
  save("seating", { level, side, engine, watched, rules });

/** @type {() => Rules | undefined} */
export const ownRules = () => load("seating")?.rules;

/**
 * For a new game.
 * @type {() => Seating}
 */
export function ownSeating() {
  const { level = 0, side, engine, watched } = load("seating") ?? {};
  return {
    level: level === null || Number.isInteger(level) ? level : 0,
    side: side === "black" ? "black" : "white",
    seed: newSeed(),
    puzzle: false,
    engine: hasEngine(engine) ? engine : undefined,
    watched: hasEngine(watched) ? watched : undefined,
  };
}
