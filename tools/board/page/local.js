// The engines and the file that the command line named. Their code, in local/, is loaded only if there are any.

import { PATIENCE_MS, fresh } from "./api.js";
import { HAS_COMMAND_LINE } from "./backend.js";

/** @import { Route } from "./api.js" */
/** @import { Local, Offer } from "./local/types.js" */

/** @type {Local | undefined} */
export let local;

/** @type {Route<Offer, {}>} */
export const askForOffer = fresh("local", PATIENCE_MS.plain);

export async function loadLocal() {
  if (!HAS_COMMAND_LINE) return;
  const offer = await askForOffer({}, new AbortController().signal);
  if (offer.engines.length === 0 && offer.file === null) return;
  const { startLocal } = await import("./local/start.js");
  local = startLocal(offer);
}

/** @type {(name: string) => boolean} */
export const hasEngine = (name) => local?.engines.includes(name) ?? false;
