// Made from src/api by `UPDATE_TYPES=1 cargo test --lib`. Do not edit it.

export type Color = "white" | "black";
export type PieceKind = "queen" | "rook" | "knight" | "bishop" | "pawn" | "king";
export type Variant = "queen" | "pawn" | "king";
export type KingPlacement = "free" | "safe" | "first";
export type Outcome = "loss" | "draw" | "win";
export type Reason = "checkmate" | "stalemate" | "elimination" | "quiet-limit" | "blocked";
export type Square = string;
export type Move = string;
export type Grade = "best" | "slower" | "mistake" | "blunder";
export type WhyKind = "allows-end" | "misses-end" | "loses-material" | "misses-material" | "deep";
export type Pattern =
  "hanging" | "trade" | "fork" | "check" | "mate" | "stalemate" | "count" | "elimination" | "blocked";
export type Why = {
  kind: WhyKind;
  line: Array<Move>;
  text: string;
  pattern: Pattern | null;
  points: number;
  taken: Array<PieceKind>;
  given: Array<PieceKind>;
  attacker: PieceKind | null;
  square: Square | null;
  targets: Array<PieceKind>;
};
export type Theme = "capture" | "fork" | "quiet" | "sacrifice" | "countdown" | "mate" | "drop";
export type Difficulty = number;
export type Termination =
  "resignation" | "agreement" | "time-forfeit" | "illegal-move" | "crash" | "abandoned" | "adjudication";
export type Rules = {
  variant: Variant;
  quiet_limit: number;
  pawn_value: number;
  king_placement: KingPlacement;
};
export type Value = { outcome: Outcome; plies: number | null };
export type Placed = { color: Color; piece: PieceKind; place: string };
export type Setup = { pieces: Array<Placed>; turn: Color; countdown: number };
export type Request = {
  variant?: string | null;
  quiet_limit?: number | null;
  pawn_value?: number | null;
  king_placement?: string | null;
  fen?: string | null;
  setup?: Setup | null;
  moves?: Array<string>;
  level?: number | null;
  seed?: number | null;
  plies?: [number, number] | null;
  theme?: string | null;
  difficulty?: number | null;
  text?: string | null;
  lines?: Array<Array<string>>;
  french?: boolean;
};
export type Refusal = { error: string; code: string; fault?: string; details: Details };
export type Details = {
  line?: number;
  ply?: number;
  text?: string;
  rule?: string;
  color?: Color;
  piece?: PieceKind;
  square?: Square;
  rules?: Rules;
};
export type Sides<T> = { white: T; black: T };
export type Ranges = {
  quiet_limit: [number, number];
  pawn_value: [number, number];
  puzzles: Array<[Theme, [number, number]]>;
};
export type Game = {
  fen: string | null;
  moves: Array<LegalMove>;
  positions: Array<Position>;
  pgn: string;
  names: Sides<string | null>;
  notes: Array<string>;
  result: string;
  termination: Termination | null;
  ranges: Ranges;
  warning?: string;
  variant: Variant;
  quiet_limit: number;
  pawn_value: number;
  king_placement: KingPlacement;
};
export type Position = {
  fen: string;
  turn: Color;
  number: number;
  placing: boolean;
  check: boolean;
  countdown: number;
  material: Sides<number>;
  pieces: Array<Piece>;
  legal: Array<LegalMove>;
  ending: Ending | null;
};
export type Piece = { color: Color; piece: PieceKind; value: number; place: string };
export type LegalMove = {
  move: Move;
  san: string;
  piece: PieceKind;
  from: Square | null;
  to: Square;
  capture: boolean;
};
export type Ending = { result: string; winner: Color | null; reason: Reason };
export type Status = { status: "ongoing" } | { status: "finished"; result: string; reason: Reason };
export type ValuedMove = { move: Move; san: string; outcome: Outcome; plies: number | null };
export type Analysis = {
  variant: Variant;
  fen: string;
  check: boolean;
  bestmove: Move | null;
  pv?: Array<Move>;
  moves?: Array<ValuedMove>;
} & ({ status: "ongoing" } | { status: "finished"; result: string; reason: Reason }) & {
    outcome: Outcome;
    plies: number | null;
  };
export type Puzzle = {
  san: string;
  solution: Array<Move>;
  themes: Array<Theme>;
  difficulty: Difficulty;
  variant: Variant;
  fen: string;
  check: boolean;
  bestmove: Move | null;
  pv?: Array<Move>;
  moves?: Array<ValuedMove>;
} & ({ status: "ongoing" } | { status: "finished"; result: string; reason: Reason }) & {
    outcome: Outcome;
    plies: number | null;
  };
export type Verdict = {
  ply: number;
  color: Color;
  grade: Grade;
  best: Move;
  best_value: Value;
  why: Why | null;
  move: Move;
  san: string;
  outcome: Outcome;
  plies: number | null;
};
export type Review = {
  white: string | null;
  black: string | null;
  variant: Variant;
  fen: string;
  result: string;
  reason: Reason | null;
  termination: Termination | null;
  opening?: Array<Move>;
  moves: Array<Verdict>;
  turning_point: number | null;
  accuracy: Sides<number | null>;
};
export type Choice = { move: Move };
export type Listed =
  | { names: Sides<string | null>; result: string; plies: number; pgn: string; warning: string | null }
  | Refusal;
export type Listing = { games: Array<Listed> };
export type Export = { pgn: string };
