// What Practise brings next: each hard defence and each exception in turn, and soon again one that was missed.

import * as api from "./api.js";
import { PERFECT, newSeed } from "./seating.js";
import { load, save } from "./storage.js";
import { visit } from "./store.js";

/**
 * A drill is Black's level, and then the drops that are already made, with commas between.
 * @typedef {{queue: string[], current?: string}} Round
 */

/** From the empty board, against the Robot and against the Snail. */
const WHOLE_GAMES = [String(PERFECT), "0"];
/** So many others come before a drill that was missed comes back. */
const OTHERS_FIRST = 2;

/** Only the games with a plan are practised, and those differ in nothing else. @type {(rules: api.Rules) => string} */
const nameOf = ({ variant, king_placement }) => `practice-${variant === "king" ? king_placement : variant}`;

/** @type {(rules: api.Rules) => Round} */
function loadRound(rules) {
  const { queue, current } = load(nameOf(rules)) ?? {};
  return { queue: Array.isArray(queue) ? queue : [], current };
}

/** @type {(rules: api.Rules) => void} */
export function startDrill(rules) {
  visit(async (signal) => {
    const { drills } = await api.guide(rules, signal);
    const all = [...WHOLE_GAMES, ...drills.map((drops) => [PERFECT, ...drops].join())];
    // A new release may have another plan.
    const [current, ...rest] = new Set([
      ...loadRound(rules).queue.filter((own) => all.includes(own)),
      ...all,
    ]);
    save(nameOf(rules), { queue: [...rest, current], current });
    const [level, ...practice] = current.split(",");
    const seating = {
      level: Number(level),
      side: /** @type {const} */ ("white"),
      seed: newSeed(),
      puzzle: false,
    };
    return { start: rules, moves: [], seating, practice };
  });
}

/** @type {(rules: api.Rules) => void} */
export function markAsMissed(rules) {
  const { queue, current } = loadRound(rules);
  if (!current) return;
  const others = queue.filter((own) => own !== current);
  others.splice(OTHERS_FIRST, 0, current);
  save(nameOf(rules), { queue: others });
}
