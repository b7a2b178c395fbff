// The engines and the file that the command line named. Their code, in local/, builds on the modes, which ask
// this module what there is. So it is main.js that loads that code, and hands it over.

import { TIMEOUT_MS, uncached } from "./api.js";

/** @import { Route } from "./api.js" */
/** @import { Local, Offer } from "./local/types.js" */

/** @type {Local | undefined} */
export let local;

/** @type {(given: Local) => void} */
export function setLocal(given) {
  local = given;
}

/** @type {Route<Offer, {}>} */
export const askForOffer = uncached("local", TIMEOUT_MS.plain);

/** @type {(name: string) => boolean} */
export const hasEngine = (name) => local?.engines.includes(name) ?? false;
