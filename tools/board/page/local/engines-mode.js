// A game in which one of the command line's engines plays: against the person, or while the person watches.

import * as api from "../api.js";
import { html, icon, likesMotion } from "../dom.js";
import { PAUSE_MS, askAnimal } from "../modes/play.js";
import { nameOf } from "../records.js";
import { Refusal, refusalOf } from "../refusal.js";
import { pause } from "../scope.js";
import { engineOf, isWatched, opponentOf } from "../seating.js";
import { overlay, statusOf } from "../status.js";
import { inBackground, redraw, visit } from "../store.js";
import { say, shortened } from "../texts/say.js";
import { faultCard, faultHeadline } from "./fault.js";
import { latestScores, scoreKey, scoreTable, spokenScore } from "./scores.js";
import { words } from "./texts.js";

/** @import { PlayMode } from "../modes/play.js" */
/** @import { Action, Status } from "../screen.js" */
/** @import { Mode } from "../store.js" */
/** @import { EngineMove } from "./types.js" */

/** The server times the engine, which may be allowed any time. So the page never gives up before it. */
const DAY_MS = 24 * 60 * 60 * 1000;
/** A longer name would not fit in the status. */
const MAX_NAME = 16;
const FIRST_HELP_ACTION = 2;

/** @type {api.Route<EngineMove, api.Request & {engine: string}>} */
const askEngine = api.uncached("move", DAY_MS);

/**
 * It outlasts a look back through the game, so that the engine is not asked again until the person says so.
 * @type {{lineKey: string, ply: number, refusal: Refusal} | undefined}
 */
let lastFault;
/** @type {Map<string, string[]>} The server's last warnings about each game's engines, by game and colour. */
const warnings = new Map();

/** @type {(play: PlayMode) => Mode} */
export function enginesMode(play) {
  const { place, record, shown, ply } = play;
  const { seating } = place;
  const request = api.requestFor(shown, ply);
  const { turn } = shown.positions[ply];
  const engine = engineOf(seating, turn);
  const isWatching = isWatched(seating);
  // A game that is watched grows only at its end, so looking back never changes it.
  const isAtEnd = !place.line && ply === place.moves.length;
  const isDue = play.isComputerDue && (isAtEnd || !isWatching);
  const isRunning = !isWatching || place.isLive === true;
  const lineKey = nameOf(record) + api.movesOf(shown).join();
  if (lastFault?.lineKey !== lineKey) lastFault = undefined;
  const fault = () => (isDue && lastFault?.ply === ply ? lastFault.refusal : undefined);
  let isThinking = isDue && isRunning && !fault();

  /** @type {(signal: AbortSignal) => Promise<import("../address.js").Place>} */
  async function placeAfterReply(signal) {
    if (!engine) return play.placeAfter((await askAnimal(request, seating, signal)).move);
    const answer = await askEngine({ ...request, engine }, signal);
    const { move, ms, claim, value } = answer;
    warnings.set(
      nameOf(record) + turn,
      answer.warnings.map((warning) => `${engine}: ${warning}`),
    );
    const scores = { ...record.scores, [scoreKey([...request.moves, move])]: { ms, claim, value } };
    return { ...play.placeAfter(move), extras: { scores } };
  }

  /** @type {(signal: AbortSignal) => Promise<void>} */
  async function letComputerMove(signal) {
    const needsPause = isWatching ? isRunning : likesMotion();
    const [next] = await Promise.all([
      placeAfterReply(signal).catch(refusalOf),
      pause(needsPause ? PAUSE_MS : 0, signal),
    ]);
    signal.throwIfAborted();
    if (next instanceof Refusal) {
      lastFault = { lineKey, ply, refusal: next };
      isThinking = false;
    } else {
      visit(isWatching ? { ...next, isLive: isRunning } : next, { isUnasked: true });
    }
  }

  function askOnce() {
    lastFault = undefined;
    isThinking = true;
    redraw();
    inBackground(letComputerMove);
  }

  /** @type {() => Action[]} */
  function watchActions() {
    const isMoving = isDue && isRunning;
    const toggle = () => visit({ ...place, isLive: !isRunning });
    return [
      {
        id: "run",
        picture: isMoving ? "pause" : "play",
        label: isMoving ? words().pause : words().run,
        act: isDue && toggle,
        isPrimary: isDue,
      },
      {
        id: "step",
        picture: "onward",
        label: words().step,
        act: isDue && !isThinking && !fault() && askOnce,
      },
    ];
  }

  /** @type {() => Status} */
  function waitingStatus() {
    const plain = statusOf(shown, ply);
    const name = shortened(engine ?? "", MAX_NAME);
    const refusal = fault();
    if (refusal) {
      return {
        mood: "refused",
        picture: [icon("engine")],
        headline: faultHeadline(refusal, name),
        detail: words().gameIsKept,
        before: plain.before,
      };
    }
    if (!isThinking) return overlay(plain, { picture: [icon("pause")], headline: words().paused });
    const animal = opponentOf(seating.level);
    return overlay(plain, {
      mood: "thinking",
      picture: [icon(engine ? "engine" : animal)],
      headline: engine ? words().thinking(name) : say.thinking(animal),
      detail: "",
    });
  }

  /** @type {() => HTMLElement[]} */
  function warningLines() {
    const texts = ["white", "black"].flatMap((color) => warnings.get(nameOf(record) + color) ?? []);
    return [...new Set(texts)].map((text) => html("p", { class: "fault", lang: "en" }, text));
  }

  return {
    ...play,
    async resume(signal) {
      // After a visit that failed, the same mode goes on.
      isThinking = isDue && isRunning && !fault();
      await Promise.all([play.resume(signal), isThinking && letComputerMove(signal)]);
    },
    screen() {
      const screen = play.screen();
      const refusal = fault();
      const isOver = isAtEnd && record.result !== "*";
      if (isDue) screen.status = waitingStatus();
      screen.status.before = `${screen.status.before ?? ""} ${spokenScore(play)}`;
      if (isWatching && !isOver) screen.actions.splice(FIRST_HELP_ACTION, 2, ...watchActions());
      if (refusal) {
        const label = words().askAgain;
        screen.actions[FIRST_HELP_ACTION] = {
          id: "ask-again",
          picture: "again",
          label,
          act: askOnce,
          isPrimary: true,
        };
      }
      screen.card = refusal ? faultCard(refusal) : latestScores(play);
      screen.scores = [...warningLines(), ...scoreTable(play, screen.history?.goTo)];
      return screen;
    },
  };
}
