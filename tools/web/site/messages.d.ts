// What backend.js and answerer.js say to each other.

import type { Progress } from "../../board/page/link.js";

export type Question = { kind: "question"; id: number; route: string; request: string; maySolve: boolean };
export type Message = Question | { kind: "withdrawal"; id: number } | { kind: "stock-up" };
export type Answer = { id: number; ok: boolean; json: string } | { id: number; progress: Progress };
