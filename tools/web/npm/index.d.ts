import type * as api from "../../board/page/types.js";

export type * from "../../board/page/types.js";

/** The answer of each route. */
export interface Answers {
  game: api.Game;
  import: api.Game;
  list: api.Listing;
  export: api.Export;
  move: api.Choice;
  analyse: api.Analysis;
  review: api.Review;
  retries: api.Retries;
  puzzle: api.Puzzle;
  sheet: api.Sheet;
  plan: api.Planned;
  guide: api.Guide;
  lesson: api.Lesson;
  compare: api.Comparison;
}

export interface CallOptions {
  /** Gives up the wait. */
  signal?: AbortSignal;
  /** Hears how far a book has come, from 0 to 1. */
  onProgress?: (progress: { task: "loading" | "solving"; share: number }) => void;
}

/** What `call` rejects with, when the request is refused. */
export type Refusal = Error & Omit<api.Refusal, "error">;

/** Asks one of the board's routes, on a background thread. */
export function call<Route extends keyof Answers>(
  route: Route,
  request?: api.Request,
  options?: CallOptions,
): Promise<Answers[Route]>;

/** A browser's Worker, or the same in Node. */
export interface EngineWorker extends EventTarget {
  postMessage(message: unknown): void;
  onmessage: ((event: MessageEvent) => void) | null;
  onerror: ((event: ErrorEvent) => void) | null;
  terminate(): void;
}

/** Starts an engine that speaks the protocol, with a line in each message. `quit` ends it. */
export function engine(): EngineWorker;
