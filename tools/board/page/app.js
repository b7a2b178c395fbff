// Holds the state of the page, and ties its parts together.

import { newSeed, readAddress, writeAddress } from "./address.js";
import * as api from "./api.js";
import { all, byId, likesMotion } from "./dom.js";
import { listen } from "./input.js";
import { openNewGame } from "./new-game.js";
import { drawPanel } from "./panel.js";
import { drawHistory } from "./review.js";
import { openRules } from "./rules.js";
import { openShare } from "./share.js";
import { buildTable, drawTable } from "./table.js";
import { sayProblem, switchLanguage, translatePage } from "./texts.js";

/**
 * All that is on the screen.
 * @typedef {object} View
 * @property {api.Game} game
 * @property {import("./address.js").Seating} seating
 * @property {number} ply How many of the game's moves are shown.
 * @property {boolean} canPlay Whether a person may move in the position shown.
 * @property {boolean} coach
 * @property {string | null} selected The kind of piece that the player has picked up.
 * @property {string | null} hint
 * @property {boolean} wasWrong Whether the last try at a puzzle failed.
 * @property {api.Analysis | null} analysis Of the position shown.
 * @property {api.Review | null} review Of the whole game, once it is over.
 */

/** The engine answers at once, which is too fast for a child to follow. */
const PAUSE_MS = 650;
/** @type {[number, number]} */
const PUZZLE_PLIES = [1, 7];

/** @type {View} */
let view;
/** Counts the changes of position, so that an answer to an older question can be dropped. */
let era = 0;

function draw() {
  drawTable(view);
  drawPanel(view, (move) => attempt(play(move)));
  drawHistory(view, (ply) => attempt(goTo(ply)));
  writeAddress(view);
}

/** @type {(work: Promise<void>) => Promise<void>} */
async function attempt(work) {
  try {
    await work;
  } catch (error) {
    Object.assign(byId("problem"), { hidden: false, textContent: sayProblem(error) });
    if (view) draw();
  }
}

/**
 * Waits for an answer, and passes it on unless the position has changed meanwhile.
 * @template T
 * @param {Promise<T>} question
 * @param {(answer: T) => void | Promise<void>} use
 * @returns {Promise<void>}
 */
async function ifStillWanted(question, use) {
  const asked = era;
  const answer = await question;
  if (asked === era) await use(answer);
}

/** @type {(place: import("./address.js").Place) => Promise<void>} */
function visit({ query, seating, ply = Infinity, coach = view?.coach ?? false }) {
  era += 1;
  return ifStillWanted(api.game(query), (game) => show({ game, seating, ply, coach, review: null }));
}

/** @type {(ply: number) => Promise<void>} */
const goTo = (ply) => show({ ...view, ply });

/** @type {(next: Pick<View, "game" | "seating" | "ply" | "coach" | "review">) => Promise<void>} */
async function show({ game, seating, ply: wanted, coach, review }) {
  era += 1;
  const ply = Math.max(0, Math.min(wanted, game.moves.length));
  const { turn, ending } = game.positions[ply];
  const canPlay = !ending && (seating.level === null || turn === seating.side);
  view = { game, seating, ply, coach, review, canPlay, selected: null, hint: null, wasWrong: false, analysis: null };
  byId("problem").hidden = true;
  draw();

  const isOver = game.positions[game.moves.length].ending !== null;
  const tasks = [coach && canPlay ? analyse() : null];
  if (isOver && !review) {
    tasks.push(ifStillWanted(api.review(api.queryOf(game)), (answer) => update({ review: answer })));
  } else if (!isOver && !canPlay && ply === game.moves.length) {
    tasks.push(letEngineMove());
  }
  await Promise.all(tasks);
}

/** @type {(changes: Partial<View>) => void} */
function update(changes) {
  view = { ...view, ...changes };
  draw();
}

/**
 * @param {(analysis: api.Analysis) => void | Promise<void>} use
 * @returns {Promise<void>}
 */
function analyse(use = (analysis) => update({ analysis })) {
  return ifStillWanted(view.analysis ? Promise.resolve(view.analysis) : api.analyse(api.queryOf(view.game, view.ply)), use);
}

/** @type {() => Promise<void>} */
function letEngineMove() {
  const { level, seed } = view.seating;
  const pause = new Promise((resume) => setTimeout(resume, likesMotion() ? PAUSE_MS : 0));
  const choice = api.chooseMove({ ...api.queryOf(view.game), level: level ?? 0, seed });
  return ifStillWanted(Promise.all([choice, pause]), ([{ move }]) => extend(move));
}

/**
 * Plays a move from the position shown. Any later moves give way to it.
 * @type {(move: string) => Promise<void>}
 */
function extend(move) {
  const query = api.queryOf(view.game, view.ply);
  return visit({ query: { ...query, moves: [...query.moves, move] }, seating: view.seating });
}

/** @type {(move: string) => Promise<void>} */
function play(move) {
  if (!view.seating.puzzle || view.ply > 0) return extend(move);
  return analyse(({ bestmove }) => (move === bestmove ? extend(move) : update({ selected: null, wasWrong: true })));
}

/** @type {() => Promise<void>} */
function undo() {
  const { game, seating } = view;
  const turns = game.positions.slice(0, view.ply).map(({ turn }) => turn);
  const plies = seating.level === null ? view.ply - 1 : turns.lastIndexOf(seating.side);
  return visit({ query: api.queryOf(game, plies), seating });
}

/** @type {() => Promise<void>} */
const hint = () => analyse((analysis) => {
  const best = view.game.positions[view.ply].legal.find(({ move }) => move === analysis.bestmove);
  update({ analysis, selected: best?.piece ?? null, hint: analysis.bestmove });
});

/** @type {() => Promise<void>} */
async function newPuzzle() {
  const rules = api.rulesOf(view.game);
  const { fen } = await api.puzzle({ ...rules, plies: PUZZLE_PLIES });
  const { turn } = (await api.game({ ...rules, fen })).positions[0];
  await visit({ query: { ...rules, fen }, seating: { level: 20, side: turn, seed: 0, puzzle: true }, coach: false });
}

/** @type {Record<string, () => void | Promise<void>>} What each button does, by its id. */
const BUTTONS = {
  "open-new": () => openNewGame(view, (place) => attempt(visit(place))),
  "open-rules": () => openRules(view.game),
  "open-share": () => openShare(view, (game) => {
    attempt(visit({ query: api.queryOf(game), seating: { ...view.seating, level: null, puzzle: false } }));
  }),
  puzzle: newPuzzle,
  language: () => {
    switchLanguage();
    draw();
  },
  undo,
  hint,
  coach: () => {
    update({ coach: !view.coach });
    return view.coach && view.canPlay ? analyse() : undefined;
  },
  again: () => (view.seating.puzzle ? newPuzzle() : visit({ query: api.rulesOf(view.game), seating: { ...view.seating, seed: newSeed() } })),
  first: () => goTo(0),
  previous: () => goTo(view.ply - 1),
  next: () => goTo(view.ply + 1),
  last: () => goTo(Infinity),
};

translatePage();
buildTable();
// A bad link still gives a board to play on, beside the reason.
await attempt(visit(readAddress()).catch(async (error) => {
  if (!view) await visit({ query: {}, seating: { level: 0, side: "white", seed: newSeed(), puzzle: false } });
  throw error;
}));

addEventListener("hashchange", () => attempt(visit(readAddress())));
for (const [id, act] of Object.entries(BUTTONS)) {
  byId(id).addEventListener("click", () => attempt(Promise.resolve(act())));
}
for (const closer of all("dialog .close")) {
  closer.addEventListener("click", () => closer.closest("dialog")?.close());
}
listen({
  select: (piece) => update({ selected: piece }),
  moveTo: (square) => {
    const chosen = view.game.positions[view.ply].legal.find(({ piece, to }) => piece === view.selected && to === square);
    if (chosen) attempt(play(chosen.move));
  },
});
