// A "no" with its cause, from the back end or from the page itself.

/** @import { Details } from "./types.js" */

export class Refusal extends Error {
  /** @param {{code: string, error?: string, fault?: string, details?: Details}} cause */
  constructor({ code, error = code, fault = "", details = {} }) {
    super(error);
    this.code = code;
    this.fault = fault;
    this.details = details;
  }
}

/**
 * For a `catch`: gives a refusal as the result, and lets anything else through.
 * @type {(error: unknown) => Refusal}
 */
export function refusalOf(error) {
  if (error instanceof Refusal) return error;
  throw error;
}
