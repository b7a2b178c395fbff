// The build writes release.js.

/** The books that come with the site, by the key of their rules. Each path has a hash of its file. */
export const SHIPPED: Record<string, { path: string; size: number } | undefined>;
