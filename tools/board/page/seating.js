// Who plays, and on which side.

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

/** @type {(seating: Seating, color: Color) => boolean} */
export const isPerson = ({ level, side }, color) => level === null || color === side;

/** @type {(seating: Seating) => void} */
export const rememberSeating = ({ level, side }) => save("seating", { level, side });

/**
 * For a new game: as in the last one that the child played, which no puzzle or loaded game changes.
 * @type {() => Seating}
 */
export function ownSeating() {
  const { level = 0, side } = load("seating") ?? {};
  return {
    level: level === null || Number.isInteger(level) ? level : 0,
    side: side === "black" ? "black" : "white",
    seed: newSeed(),
    puzzle: false,
  };
}
