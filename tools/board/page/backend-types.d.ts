// What the page needs of a back end. There are two, each in a file named backend.js.

/** How far a book has come. */
export type Progress = { task: "loading" | "solving"; share: number };

/** Gives an answer or a refusal, as JSON. It rejects if neither came, and soon after `signal` aborts. */
export type Send = (
  route: string,
  request: string,
  signal: AbortSignal,
  onProgress: (progress: Progress) => void,
) => Promise<{ ok: boolean; json: string }>;
