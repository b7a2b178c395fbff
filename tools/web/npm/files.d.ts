// The build writes files.js, with each address spelled out, so that a bundler finds the files.

export const FILES: Record<string, URL>;
