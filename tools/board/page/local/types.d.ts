// The answers that only `chessquito-board` gives, and what the rest of the page uses of this folder.

import type { Summary } from "../dialogs/share.js";
import type { PlayMode } from "../modes/play.js";
import type { Mode } from "../store.js";
import type { Refusal, Value } from "../types.js";

/** What the command line named. */
export type Offer = { engines: { name: string }[]; file: GameFile | null };
export type GameFile = {
  name: string;
  games: number;
  players: string[];
  complete: boolean;
  error: string | null;
};
export type Filter = { player: string; result: string };
export type FilePage = { total: number; games: ({ number: number } & (Summary | Refusal))[] };

export type Claim = {
  depth: number | null;
  cp: number | null;
  mate: number | null;
  line: string[];
  false_mate: boolean;
  illegal_line: boolean;
};
/** What an engine said of a position, and its exact value. Both are for the side that moves. */
export type Score = { ms: number; claim: Claim; value: Value | null };
export type EngineMove = Score & { move: string; warnings: string[] };

export type Fault = "crash" | "time-forfeit" | "illegal-move";
export type FaultDetails = { fault?: Fault; lines?: { mark: ">" | "<" | "!"; text: string }[] };

export type Local = {
  engines: string[];
  enginesMode(play: PlayMode): Mode;
  /** Called once the page has followed this address. */
  showFileIfDue(url: string): void;
};
