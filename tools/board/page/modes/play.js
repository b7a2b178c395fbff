// A game: its present, its past, and its side lines. A move anywhere but in the present starts a side line.

import { gameOf, writeAddress } from "../address.js";
import * as api from "../api.js";
import { icon, likesMotion } from "../dom.js";
import { showProblem } from "../notices.js";
import { Refusal, refusalOf } from "../refusal.js";
import { pause } from "../scope.js";
import { factsOf } from "../screen.js";
import { PERFECT, enginesOf, isPerson, newSeed, opponentOf } from "../seating.js";
import { overlay, resultStatus, sayLastMove, statusOf, overlayVerdict, winnerOf } from "../status.js";
import { inBackground, redraw, visit } from "../store.js";
import { tableOf } from "../table.js";
import { say } from "../texts/say.js";
import { forkOf, sideThrough, startsWith } from "../tree.js";
import { nextPuzzleAction } from "./climb.js";
import { adviceList, valuesOnBoard } from "./coach.js";
import { ownRetries, reviewRequestFor } from "./mistakes.js";
import { createMover } from "./mover.js";
import { stepCard } from "./puzzle.js";

/** @import { Place } from "../address.js" */
/** @import { Source } from "../records.js" */
/** @import { History } from "../history.js" */
/** @import { Action, Status } from "../screen.js" */
/** @import { Mode, Scene } from "../store.js" */

/**
 * What a mode that builds on this one needs of it.
 * @typedef {object} PlayFields
 * @property {api.Game} shown The main line or a side line.
 * @property {number} ply
 * @property {boolean} isComputerDue Whether the game waits for the move of an animal or an engine.
 * @property {(move: string) => Place} placeAfter
 * @property {(signal: AbortSignal) => Promise<void>} resume
 */
/** @typedef {Mode & PlayFields} PlayMode */

/** The engine answers at once, which is too fast for a child to follow. */
export const PAUSE_MS = 650;

/** @type {string | undefined} Why the Robot lacks its book. To say it at every move would be a nuisance. */
let reportedCause;
/** @type {{request: string, review: api.Review, retries: api.Retry[]} | undefined} So that the chart stays while one steps. */
let lastReview;

/** @type {(place: Place, ply: number) => "aside" | "past" | "present"} */
function timeOf({ line, moves }, ply) {
  if (line) return "aside";
  return ply < moves.length ? "past" : "present";
}

/**
 * The names in a loaded game, and its note on the position after `moves`.
 * @type {(source: Source | undefined, moves: string[]) => string[]}
 */
function remarksOf(source, moves) {
  if (!source) return [];
  const remarks = [];
  const { white, black } = source.names;
  if (white ?? black) remarks.push(`${white ?? "?"} – ${black ?? "?"}`);
  if (startsWith(source.moves, moves)) {
    const note = source.notes[moves.length].replace(/[{}]/g, "");
    if (note) remarks.push(note);
  }
  return remarks;
}

/**
 * Without its book the Robot is not perfect, but the game goes on.
 * @type {(position: api.Request, seating: Place["seating"], signal: AbortSignal) => Promise<{move: string}>}
 */
export async function askAnimal(position, { level, seed }, signal) {
  const choice = await api.chooseMove({ ...position, level, seed }, signal).catch(refusalOf);
  if (!(choice instanceof Refusal)) {
    reportedCause = undefined;
    return choice;
  }
  if (choice.code !== reportedCause) showProblem(choice);
  reportedCause = choice.code;
  return api.chooseMove({ ...position, level: PERFECT - 1, seed }, signal);
}

/** @type {(scene: Scene, shown: api.Game) => PlayMode} */
export function playMode(scene, shown) {
  const { place, game, record } = scene;
  const { seating, undone, moves: main } = place;
  const line = api.movesOf(shown);
  const ply = place.ply ?? shown.moves.length;
  const position = shown.positions[ply];
  const time = timeOf(place, ply);
  const isOver = record.result !== "*";
  const canPlay = !position.ending && isPerson(seating, position.turn);
  const isComputerDue = !position.ending && !canPlay && (ply === line.length || place.isLive === true);
  // In a game with engines, the mode that builds on this one asks for the moves.
  const isThinking = isComputerDue && enginesOf(seating).length === 0;
  /** @type {api.Analysis | null} */
  let analysis = null;
  const reviewRequest = reviewRequestFor(record);
  const isReviewed = isOver && lastReview?.request === JSON.stringify(reviewRequest);
  const knownReview = isReviewed ? lastReview : undefined;
  let review = knownReview?.review;
  let retries = knownReview?.retries ?? [];

  /** @type {(changes: Partial<Place>) => Place} */
  const placeWith = (changes) => ({ ...gameOf(place), ...changes });

  /** @type {(move: string) => Place} */
  function placeAfter(move) {
    const path = [...line.slice(0, ply), move];
    const played = { before: main, undone, isByPerson: canPlay };
    if (time === "present" && !isOver) return placeWith({ moves: path, played });
    const known = [main, line].find((moves) => startsWith(moves, path)) ?? sideThrough(record, path);
    return placeWith({ line: known ?? path, ply: path.length, isLive: true, played });
  }
  /** @type {(move: string) => Promise<boolean>} */
  const play = (move) => visit(placeAfter(move));
  const mover = canPlay ? createMover(shown, ply, play) : null;

  /** @type {(signal: AbortSignal) => Promise<void>} */
  async function loadAdvice(signal) {
    if (place.coach && canPlay) analysis = await api.analyse(api.requestFor(shown, ply), signal);
  }

  /** @type {(signal: AbortSignal) => Promise<void>} */
  async function letAnimalMove(signal) {
    const choice = askAnimal(api.requestFor(shown, ply), seating, signal);
    const [{ move }] = await Promise.all([choice, pause(likesMotion() ? PAUSE_MS : 0, signal)]);
    visit(placeAfter(move), { isUnasked: true });
  }

  /** @type {() => (Action | null)[]} */
  function stepActions() {
    if (time !== "present") {
      const isMistake = time === "past" && Boolean(api.verdictAt(review, ply)?.why);
      const toGame = () => visit(placeWith({}));
      const showWhy = () => visit(placeWith({ why: ply, isLive: true }));
      return [
        { id: "return", picture: "back", label: say.toGame, act: toGame, isPrimary: true },
        { id: "why", picture: "why", label: say.why, act: isMistake && showWhy },
      ];
    }
    const ownTurn = game.positions.slice(0, ply).findLastIndex(({ turn }) => isPerson(seating, turn));
    const nextTurn = ply + (seating.level === null ? 1 : 2);
    const undo = () =>
      visit(placeWith({ moves: main.slice(0, ownTurn), undone: undone ?? main }), { isNewEntry: true });
    const redo = undone && canPlay ? () => visit(placeWith({ moves: undone.slice(0, nextTurn) })) : false;
    return [
      { id: "undo", picture: "undo", label: say.undo, act: ownTurn >= 0 && undo },
      { id: "redo", picture: "redo", label: say.redo, act: redo },
    ];
  }

  /** @type {() => Action[]} */
  function helpActions() {
    const hint = { id: "hint", picture: "hint", label: say.hint, act: mover?.hint };
    if (seating.puzzle) return [hint, nextPuzzleAction(game, true)];
    if (time === "present" && isOver) {
      const mistakes = ownRetries(retries, seating);
      const newGame = { start: api.rulesOf(game), moves: [], coach: place.coach, isLive: true };
      const again = () =>
        visit({ ...newGame, seating: { ...seating, seed: newSeed() } }, { isOtherGame: true });
      const retry = () => visit(placeWith({ retry: mistakes[0].ply }));
      const count = mistakes.length;
      return [
        { id: "again", picture: "again", label: say.again, act: again, isPrimary: true },
        { id: "retry", picture: "retry", label: say.retry, count, act: count > 0 && retry },
      ];
    }
    const toggle = () => {
      // It is no visit, which would drop a move that is on its way.
      place.coach = !place.coach;
      writeAddress(place, false);
      redraw();
      inBackground(loadAdvice);
    };
    return [
      hint,
      { id: "coach", picture: "coach", label: say.coach, act: toggle, isPressed: Boolean(place.coach) },
    ];
  }

  /** @type {() => Status} */
  function status() {
    const plain = statusOf(shown, ply);
    const grade = time === "past" ? api.verdictAt(review, ply)?.grade : undefined;
    if (position.ending) {
      return time === "aside" ? { ...plain, headline: `${say.times.aside} · ${plain.headline}` } : plain;
    }
    if (time === "present" && isOver) {
      const winner = winnerOf(record.result);
      return resultStatus(game, winner, say.terminations[record.source?.termination ?? "adjudication"]);
    }
    if (seating.puzzle && time === "present" && ply <= 2) {
      return overlayVerdict(plain, {
        mood: "over",
        picture: [icon("win")],
        headline: say.foundIt,
        detail: say.winItNow,
      });
    }
    if (isThinking) {
      return overlay(plain, {
        mood: "thinking",
        picture: [icon(opponentOf(seating.level))],
        headline: say.thinking(opponentOf(seating.level)),
        detail: "",
      });
    }
    if (time === "present") return plain;
    const elsewhere = { mood: time, picture: [icon(time)], headline: say.times[time] };
    if (grade === "mistake" || grade === "blunder") {
      return overlay(plain, {
        ...elsewhere,
        headline: say.wasA[grade],
        detail: sayLastMove(game, ply),
        before: "",
      });
    }
    return overlay(plain, elsewhere);
  }

  /** @type {() => History} */
  function history() {
    const sides = record.sides.map((side) => ({
      label: say.sideLine(game.positions[forkOf(side, main)].number),
      isShown: place.line !== undefined && startsWith(side, line),
      show: () => visit(placeWith({ line: side, ply: forkOf(side, main) + 1 })),
    }));
    return {
      game: shown,
      ply,
      sides,
      goTo: (target) => visit(placeWith({ line: place.line, ply: target })),
      fork: place.line && forkOf(line, main),
      review: place.line ? null : review,
      remarks: remarksOf(record.source, line.slice(0, ply)),
    };
  }

  return {
    ...scene,
    shown,
    ply,
    isComputerDue,
    placeAfter,
    async resume(signal) {
      if (isOver && !place.line) {
        inBackground(async () => {
          review = await api.review(reviewRequest, signal);
          ({ retries } = await api.retries(reviewRequest, signal));
          lastReview = { request: JSON.stringify(reviewRequest), review, retries };
        });
      }
      if (isThinking) await letAnimalMove(signal);
      else await loadAdvice(signal);
    },
    screen() {
      const interaction = mover?.table();
      const advice = place.coach ? analysis : null;
      return {
        ...factsOf(shown, ply),
        time,
        table: {
          ...tableOf(shown, ply, seating),
          ...interaction,
          names: record.source?.names,
          valueAt: advice ? valuesOnBoard(advice, position, interaction?.selected) : undefined,
        },
        status: mover ? mover.status(status()) : status(),
        actions: [...stepActions(), ...helpActions()],
        card: stepCard(record),
        history: history(),
        advice: advice ? adviceList(advice, position, play) : [],
      };
    },
  };
}
