// A game with an engine that this back end lacks. It can be looked at, but that engine does not move.

import { html, icon } from "../dom.js";
import { hasEngine } from "../local.js";
import { enginesOf } from "../seating.js";
import { overlay, statusOf } from "../status.js";
import { say, shortened } from "../texts/say.js";

/** @import { Mode } from "../store.js" */
/** @import { PlayMode } from "./play.js" */

const MAX_NAME = 40;

/** @type {(play: PlayMode) => Mode} */
export function absentEngineMode(play) {
  const absent = new Set(enginesOf(play.place.seating).filter((name) => !hasEngine(name)));
  const names = [...absent].map((name) => shortened(name, MAX_NAME));
  return {
    ...play,
    screen() {
      const screen = play.screen();
      const explanation = say.absentEngines(names);
      screen.card = [html("p", { id: "absent" }, explanation)];
      if (play.isComputerDue) {
        const own = { picture: [icon("engine")], headline: say.noEngine, after: explanation };
        screen.status = overlay(statusOf(play.shown, play.ply), own);
      }
      return screen;
    },
  };
}
