// What the page and the Workers say to each other.

import type { Cause, Progress, Reply } from "../../board/page/backend-types.js";

/** `noSolve` is the code of the reason why this device must not solve, if there is one. */
export type Question = { kind: "question"; id: number; route: string; request: string; noSolve?: string };
export type Message = Question | { kind: "cancel"; id: number } | { kind: "prefetch" | "renew" };
export type Answer = { id: number } & (Reply | { progress: Progress });
/** What the Worker says with no question. */
export type News = { news: "solve-started" | "solve-ended" | "has-every-book" };
export type SolverReport = { share: number } | { book: Uint8Array } | { failure: Cause };
