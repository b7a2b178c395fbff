// Who plays, and on which side.

import { hasEngine } from "./local.js";
import { load, save } from "./storage.js";

/** @import { Seating } from "./address.js" */
/** @import { Color } from "./api.js" */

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

/** @type {(seating: Seating) => Seating} */
export const forTwoPeople = ({ side, seed, puzzle }) => ({ level: null, side, seed, puzzle });

/** @type {(seating: Seating) => void} */
export const rememberSeating = ({ level, side, engine, watched }) =>
  save("seating", { level, side, engine, watched });

/**
 * For a new game: as in the last one that the child played, which no puzzle or loaded game changes.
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
