// The build writes release.js.

import type { Fingerprint } from "./download.js";

/** The books that come with the site, by the key of their rules. Each path has a hash of its file. */
export const SHIPPED: Record<string, (Fingerprint & { path: string }) | undefined>;
export const MODULES: Record<"board" | "engine", Fingerprint>;
