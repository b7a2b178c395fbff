// One exercise of a first lesson. The back end has its position, and says how it stands.

import * as api from "../api.js";
import { emblemOf, stepLabel } from "../dialogs/ladder.js";
import { icon } from "../dom.js";
import { GOAL_ICONS, LESSONS, STARS_PER_STEP, finishExercise, nextExercise, starsOf } from "../ladder.js";
import { inBackground, visit } from "../store.js";
import { say } from "../texts/say.js";
import { ladderAction, lastGameAction, nextPuzzleAction } from "./climb.js";
import { moverFor } from "./mover.js";

/** @import { Action, Status } from "../screen.js" */
/** @import { Mode, Scene } from "../store.js" */

/** @type {(scene: Scene, lesson: string, exercise: number, signal: AbortSignal) => Promise<Mode>} */
export async function lessonMode(scene, lesson, exercise, signal) {
  const { game, place } = scene;
  /** @type {string[]} */
  let moves = [];
  let state = await api.lesson({ lesson, exercise }, signal);
  const [step] = LESSONS.filter((own) => own.lesson === lesson);
  const isRepeat = starsOf(step) === STARS_PER_STEP;
  /** @type {(move: string, signal: AbortSignal) => Promise<typeof state>} */
  const tryMove = (move, signal) => api.lesson({ lesson, exercise, moves: [...moves, move] }, signal);

  /** @type {(move: string) => void} */
  const play = (move) =>
    inBackground(async (signal) => {
      const [before, next] = [state, await tryMove(move, signal)];
      // Of two quick moves from one position, the first counts.
      if (state !== before) return;
      [state, moves] = [next, [...moves, move]];
      if (state.progress === "done") finishExercise(step, exercise);
      mover = newMover();
    });
  const newMover = () => moverFor(state.position, { play, tryMove, findHint: async () => state.hint });
  let mover = newMover();

  /** @type {() => Status} */
  function status() {
    const task = say.lessons[step.goal][1];
    if (state.progress === "done") return { mood: "over", picture: [icon("win")], headline: say.foundIt };
    if (state.progress === "failed") return { picture: [icon("loss")], headline: say.notThatOne };
    return mover.status({ picture: emblemOf(step), headline: task });
  }

  /** @type {() => Action[]} */
  function actions() {
    const restart = () => visit(place);
    const help =
      state.progress === "going"
        ? { id: "hint", picture: "hint", label: say.hint, act: mover.hint }
        : {
            id: "restart",
            picture: "again",
            label: say.again,
            act: restart,
            isPrimary: state.progress === "failed",
          };
    const next = nextPuzzleAction(game, state.progress === "done");
    const coming = isRepeat && exercise < STARS_PER_STEP ? exercise + 1 : nextExercise(step, exercise);
    if (coming) next.act = () => visit({ ...place, exercise: coming });
    // As another control, it takes no second tap that was meant for the last exercise's Next.
    if (state.progress !== "done") next.id = "skip";
    return [lastGameAction(game), ladderAction(game), help, next];
  }

  return {
    ...scene,
    screen() {
      const { pieces, countdown, material, check } = state.position;
      const isCount = step.goal === "count";
      const kind = state.progress === "done" ? "good" : "bad";
      return {
        time: "lesson",
        fen: "",
        countdown: { left: countdown, limit: state.quiet_limit, isWaiting: !isCount },
        table: {
          pieces,
          seating: { ...place.seating, level: null, side: "white" },
          traysHoldOwn: false,
          turn: "white",
          material: isCount ? material : undefined,
          checked: check ? state.position.turn : undefined,
          star: state.star,
          kingsFate: step.goal === "check" || step.goal === "mate" ? GOAL_ICONS[step.goal] : undefined,
          showsPoints: isCount || step.goal === "dearest",
          arrows: state.arrows.map(([from, to]) => ({ from, to, kind })),
          ...(state.progress === "going" ? mover.table() : {}),
        },
        status: status(),
        actions: actions(),
        card: [stepLabel(step, true)],
      };
    },
  };
}
