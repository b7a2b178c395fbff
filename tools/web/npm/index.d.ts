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

/** The events of an engine. They are spelled out here, since a project for Node has no types of the DOM. */
export interface EngineEvents {
  message: Event & { readonly data: any };
  error: Event & { readonly message: string };
}

/** As a method, so that one written for the DOM's `MessageEvent` fits too. */
type Listener<Type extends keyof EngineEvents> = { hear(event: EngineEvents[Type]): void }["hear"];
type Listening = Parameters<EventTarget["addEventListener"]>;
type Leaving = Parameters<EventTarget["removeEventListener"]>;

/** A browser's Worker, or the same in Node. */
export interface EngineWorker extends EventTarget {
  postMessage(message: unknown): void;
  onmessage: Listener<"message"> | null;
  onerror: Listener<"error"> | null;
  addEventListener<Type extends keyof EngineEvents>(
    type: Type,
    listener: Listener<Type>,
    options?: Listening[2],
  ): void;
  addEventListener(...listening: Listening): void;
  removeEventListener<Type extends keyof EngineEvents>(
    type: Type,
    listener: Listener<Type>,
    options?: Leaving[2],
  ): void;
  removeEventListener(...leaving: Leaving): void;
  terminate(): void;
}

/** Starts an engine that speaks the protocol, with a line in each message. `quit` ends it. */
export function engine(): EngineWorker;
