// What the page needs of a back end. There are two, each in a file named backend.js.

import type { Details } from "./types.js";

/** What a refusal is made of. */
export type Cause = { code: string; error: string; fault?: string; details: Details };

/** How far a book has come, and why it is solved if it should have been fetched. */
export type Progress = { task: "loading" | "solving"; share: number; cause?: Cause };

/** A transient refusal is asked again, since nothing can be played without the answer. */
export type Reply = { ok: boolean; json: string; isTransient?: boolean };

/** Gives an answer or a refusal, as JSON. It rejects if neither came, and soon after `signal` aborts. */
export type Send = (
  route: string,
  request: string,
  signal: AbortSignal,
  onProgress: (progress: Progress) => void,
) => Promise<Reply>;
