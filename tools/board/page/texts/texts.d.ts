// All that the page says. Each language must have all of it.

import type { Goal } from "../ladder.js";
import type {
  Color,
  Details,
  Grade,
  KingPlacement,
  LegalMove,
  Outcome,
  PieceKind,
  Reason,
  Termination,
  Theme,
  Value,
  Variant,
} from "../types.js";

export type Language = "en" | "fr";

type Man = { color: Color; piece: PieceKind };
type Opponent = "snail" | "turtle" | "rabbit" | "owl" | "robot" | "people";

type Plain =
  | "otherLanguage"
  | "newGame"
  | "puzzle"
  | "rules"
  | "share"
  | "close"
  | "board"
  | "first"
  | "previous"
  | "next"
  | "last"
  | "undo"
  | "redo"
  | "hint"
  | "coach"
  | "again"
  | "retry"
  | "why"
  | "replay"
  | "toGame"
  | "onward"
  | "done"
  | "start"
  | "empty"
  | "inHand"
  | "captured"
  | "offBoard"
  | "target"
  | "lastMove"
  | "suggested"
  | "check"
  | "drawn"
  | "findIt"
  | "notThatOne"
  | "foundIt"
  | "winItNow"
  | "ladder"
  | "steps"
  | "firstLessons"
  | "star"
  | "plan"
  | "practise"
  | "planShort"
  | "followPlan"
  | "notThePlan"
  | "byHeart"
  | "byChart"
  | "winsAsWell"
  | "findPlansDrop"
  | "nextDrill"
  | "counts"
  | "planWorked"
  | "planFailed"
  | "print"
  | "sheet"
  | "theme"
  | "difficulty"
  | "anyTheme"
  | "anyLevel"
  | "gameIsComing"
  | "oncePlaced"
  | "copied"
  | "copyItYourself"
  | "tickFrench"
  | "findBetter"
  | "follows"
  | "couldFollow"
  | "advice"
  | "chart"
  | "turned"
  | "neverTurned"
  | "noMoves"
  | "variant"
  | "opponent"
  | "side"
  | "playedBy"
  | "you"
  | "noEngine"
  | "fileGames"
  | "houseRules"
  | "quietLimit"
  | "pawnValue"
  | "kingPlacement"
  | "recent"
  | "noGames"
  | "player"
  | "friend"
  | "result"
  | "firstWins"
  | "oldestFirst"
  | "moreGames"
  | "saveAll"
  | "makeRoom"
  | "setUp"
  | "setUpPieces"
  | "clear"
  | "stillPlacing"
  | "withBestPlay"
  | "link"
  | "copy"
  | "download"
  | "paste"
  | "openFile"
  | "frenchLetters"
  | "load"
  | "pickGame";

export type Texts = Record<Plain, string> & {
  colors: Record<Color, string>;
  pieces: Record<PieceKind, string>;
  opponents: Record<Opponent, string>;
  gameOf: Record<Variant, string>;
  placements: Record<KingPlacement, string>;
  grades: Record<Grade, string>;
  wasA: Record<"mistake" | "blunder", string>;
  times: Record<"past" | "aside", string>;
  standings: Record<Outcome | "unfinished", string>;
  goals: Record<Outcome, string>;
  kept: Record<Outcome, string>;
  /** A name, and the task. */
  lessons: Record<Goal, [string, string]>;
  count: Record<"less" | "more", string>;
  waits: Record<"waiting" | "retrying" | "loading" | "solving", string>;
  terminations: Record<Termination, string>;
  /** A name, and the idea. */
  themes: Record<Theme, [string, string]>;
  endings: Record<Reason, (turn: Color, more: number, fewer: number) => string>;

  piece(man: Man): string;
  move(color: Color, move: LegalMove, victim?: Man): string;
  value(value: Value): string;
  points(color: Color, points: number): string;
  worth(points: number): string;
  quietLimitIs(limit: number): string;
  pawnValueIs(points: number): string;
  countdown(left: number): string;
  toPlace(color: Color): string;
  toMove(color: Color): string;
  turnOf(color: Color): string;
  thinking(opponent: Opponent): string;
  absentEngines(names: string[]): string;
  wins(color: Color): string;
  verdict(winner: Color | null, plies: number): string;
  hintIs(move: string): string;
  betterIs(move: string): string;
  youPlayed(move: string): string;
  mistakeOf(number: number, count: number): string;
  mistakeBy(color: Color): string;
  missedBy(color: Color): string;
  sideLine(number: number): string;
  summary(result: string, plies: number): string;
  ownSummary(outcome: "win" | "loss", plies: number): string;
  countsBeside(own: string, best: string): string;
  youHad(color: Color): string;
  gameCount(number: number): string;
  gamesSaved(number: number): string;
  gamesLoaded(added: number, known: number): string;
  gamesLeftOut(number: number, first: number, cause: string): string;
  askToRemove(number: number): string;
  level(difficulty: number): string;
  stars(won: number, most: number): string;
  outOfRange(given: string, least: string, most: string): string;

  rulesPage: Record<"place" | "placeText" | "move" | "moveText" | "win", string> & {
    placements: Record<KingPlacement, string>;
    moves: Record<PieceKind, string>;
    endings: Record<Reason, (limit: number) => string>;
  };
};

export type Causes = {
  /** By the code of a refusal. */
  codes: Record<
    string,
    ((details: Details, refusal: { message: string; fault: string }) => string) | undefined
  >;
  /** For a code that has no words here. */
  other(message: string): string;
  /** Where in a text, and what was refused. */
  at(details: Details): string;
};
