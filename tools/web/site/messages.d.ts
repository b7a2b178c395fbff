// What backend.js and api-worker.js say to each other.

import type { Progress } from "../../board/page/backend-types.js";

export type Question = { kind: "question"; id: number; route: string; request: string; maySolve: boolean };
export type Message = Question | { kind: "cancel"; id: number } | { kind: "prefetch" };
export type Answer = { id: number; ok: boolean; json: string } | { id: number; progress: Progress };
