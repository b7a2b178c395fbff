// The games of a family that has played for long, as the page stores them.
import { FINISHED, WON } from "./support.js";

const DAY_MS = 86_400_000;
export const FIRST_WIN_SEED = 7;

/**
 * Runs in the page. The games are a day apart, and against each animal in turn. The one with `FIRST_WIN_SEED`
 * is the first win against the Owl.
 */
function storeGames([count, won, drawn, firstWin, dayMs]) {
  const rules = { variant: "queen", quiet_limit: 5, pawn_value: 1, king_placement: "free" };
  for (let seed = 1; seed <= count; seed += 1) {
    const level = seed === firstWin ? 15 : 5 * (seed % 5);
    const side = seed % 3 === 0 ? "black" : "white";
    const isDrawn = seed % 4 === 0;
    const value = {
      rules,
      fen: null,
      seating: { level, side, seed, puzzle: false },
      main: isDrawn ? drawn : won,
      sides: [],
      time: Date.UTC(2020, 0, 1, 12) + seed * dayMs,
      picture: "white queen c3,white rook a4,white knight d1,white bishop b2",
      result: isDrawn ? "1/2-1/2" : "1-0",
    };
    const name = JSON.stringify(["queen", 5, null, null, level, side, seed, false, null, null]);
    localStorage[`chessquito-game-${name}`] = JSON.stringify({ version: 1, value });
  }
}

const movesIn = (field) => field.slice("moves=".length).split(",");

export const addGames = (page, count) =>
  page.evaluate(storeGames, [count, movesIn(WON), movesIn(FINISHED), FIRST_WIN_SEED, DAY_MS]);
