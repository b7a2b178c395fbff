// Practising the plan: the child has White, and only the plan's drops are taken. Once the pieces move, each
// exchange is counted, and any move that wins is taken too.

import * as api from "../api.js";
import { openPlan } from "../dialogs/plan.js";
import { html, icon, likesMotion } from "../dom.js";
import { markAsMissed, startDrill } from "../drills.js";
import { moveLabel } from "../history.js";
import { pause } from "../scope.js";
import { factsOf } from "../screen.js";
import { opponentOf, ownSeating } from "../seating.js";
import { overlay, statusOf, overlayVerdict } from "../status.js";
import { inBackground, visit } from "../store.js";
import { tableOf } from "../table.js";
import { say, sayMove } from "../texts/say.js";
import { lastGameAction } from "./climb.js";
import { arrowOf } from "./mistakes.js";
import { createMover } from "./mover.js";
import { PAUSE_MS, askAnimal } from "./play.js";

/** @import { Seating } from "../address.js" */
/** @import { Action, Status } from "../screen.js" */
/** @import { Mode, Scene } from "../store.js" */

/** @type {(scene: Scene, moves: string[], signal: AbortSignal) => Promise<Mode>} */
export async function practiceMode(scene, moves, signal) {
  const { place } = scene;
  const rules = api.rulesOf(scene.game);
  const request = { ...rules, moves };
  const game = await api.game(request, signal);
  const planned = await api.inEachLanguage(api.plan, request, signal);
  const ply = moves.length;
  const position = game.positions[ply];
  const { turn, placing, ending, legal } = position;
  const isJustPlaced = !placing && game.positions[ply - 1].placing;
  /** @type {Seating} */
  const seating = { level: place.seating.level ?? 0, side: "white", seed: place.seating.seed, puzzle: false };
  const allowed = planned().steps.at(-1)?.moves ?? [];
  /** @type {{move: api.Move, wins: boolean} | undefined} The last try that was not the plan's. */
  let other;
  /** @type {boolean | undefined} Whether White can win once all is placed, if that is known. */
  let isWon;

  /** @type {(move: string) => Promise<boolean>} */
  const play = (move) => visit({ ...place, practice: [...moves, move] });

  /** @type {(move: string) => void} */
  function attempt(move) {
    if (allowed.includes(move)) return void play(move);
    if (placing) markAsMissed(rules);
    inBackground(async (signal) => {
      const analysis = await api.analyse(request, signal);
      const wins = analysis.outcome === "win" && api.keepsOutcome(analysis, move);
      if (wins && !placing) return play(move);
      other = { move: legal.filter((own) => own.move === move)[0], wins };
      mover?.letGo();
    });
  }
  const mover = !ending && turn === "white" ? createMover(game, ply, attempt, allowed[0]) : null;

  /** @type {() => Status} */
  function status() {
    const plain = statusOf(game, ply);
    if (ending) return plain;
    const animal = opponentOf(seating.level);
    if (!mover) {
      return overlay(plain, {
        mood: "thinking",
        picture: [icon(animal)],
        headline: say.thinking(animal),
        detail: "",
      });
    }
    if (other) {
      const headline = other.wins ? say.winsAsWell : say.notThePlan;
      const detail = other.wins ? say.findPlansDrop : undefined;
      return mover.status(
        overlayVerdict(plain, { picture: [icon(other.wins ? "win" : "loss")], headline, detail }),
      );
    }
    if (isWon === undefined)
      return mover.status(overlay(plain, { picture: [icon("trophy")], headline: say.followPlan }));
    const verdict = isWon
      ? { mood: "over", picture: [icon("win")], headline: say.foundIt, detail: say.planWorked }
      : { picture: [icon("why")], headline: say.planFailed, detail: "" };
    return mover.status(overlayVerdict(plain, verdict));
  }

  /** The rule that another move breaks, or else what is to be remembered. @type {() => string} */
  function reminder() {
    const { steps, counts } = planned();
    const tried = other?.move.move;
    const broken = steps.find((step) => tried && !step.moves.includes(tried));
    if (broken?.rule === "count-exchange") {
      const [own, best] = [tried, allowed[0]].map(
        (move) => counts.find((count) => count.move === move)?.text ?? "",
      );
      return say.countsBeside(own, best);
    }
    if (broken) return broken.text;
    if (!mover) return ending ? say.nextDrill : "\u00a0";
    if (steps.length === 1) return steps[0].rule === "second-drop" ? say.byChart : say.byHeart;
    return placing ? steps.map(({ text }, index) => `${index + 1}.\u00a0${text}`).join(" ") : steps[0].text;
  }

  /** The counts of the moves after which something happens. @type {() => Node[]} */
  function countList() {
    const counts = planned().counts.filter(({ taken, given, end }) => taken + given > 0 || end);
    if (!mover || counts.length === 0) return [];
    const rows = counts.map(({ move, text }) => {
      const [own] = legal.filter((other) => other.move === move);
      const label = html("b", { "aria-hidden": true }, ...moveLabel(own, turn));
      return html(
        "p",
        { class: "counted" },
        label,
        html("span", { class: "spoken" }, sayMove(position, own)),
        ` ${text}`,
      );
    });
    return [html("h2", {}, say.counts), ...rows];
  }

  /** @type {() => Action[]} */
  function actions() {
    const playOn = () =>
      visit({ start: rules, moves, seating: { ...ownSeating(), side: "white" }, isLive: true });
    const hint = () => {
      if (placing) markAsMissed(rules);
      mover?.hint();
    };
    const isDone = isJustPlaced || ending !== null;
    return [
      lastGameAction(game),
      { id: "show-plan", picture: "trophy", label: say.planShort, act: () => openPlan(game) },
      isJustPlaced
        ? { id: "play", picture: "play", label: say.start, act: !ending && playOn }
        : { id: "hint", picture: "hint", label: say.hint, act: mover !== null && hint },
      { id: "onward", picture: "onward", label: say.onward, act: () => startDrill(rules), isPrimary: isDone },
    ];
  }

  return {
    ...scene,
    otherGame: () => game,
    async resume(signal) {
      if (ending) return;
      if (!mover) {
        const choice = askAnimal(request, seating, signal);
        const [{ move }] = await Promise.all([choice, pause(likesMotion() ? PAUSE_MS : 0, signal)]);
        visit({ ...place, practice: [...moves, move] }, { isUnasked: true });
      } else if (isJustPlaced) {
        isWon = (await api.analyse(request, signal)).outcome === "win";
      }
    },
    screen: () => ({
      ...factsOf(game, ply),
      time: "lesson",
      table: {
        ...tableOf(game, ply, seating),
        ...mover?.table(),
        arrows: other ? [arrowOf(other.move, turn, other.wins ? "plain" : "bad")] : [],
      },
      status: status(),
      actions: actions(),
      card: [html("p", {}, reminder())],
      advice: countList(),
    }),
  };
}
