// Joins the page's modules into one short script, which keeps a first visit small.
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { writeFiles } from "./parts.mjs";

/** @import { Files } from "./parts.mjs" */

const ESBUILD = "esbuild@0.28.2";
/** The site has no `local/`, and never asks for it. */
const FLAGS = [
  "--bundle",
  "--format=esm",
  "--charset=utf8",
  "--minify",
  "--external:./local/start.js",
  "--log-level=warning",
];

/** @type {(entry: string, modules: Files) => Buffer} */
export function bundle(entry, modules) {
  const folder = mkdtempSync(join(tmpdir(), "chessquito-"));
  try {
    writeFiles(folder, modules);
    const { stdout, status, error } = spawnSync("npx", ["--yes", ESBUILD, entry, ...FLAGS], {
      cwd: folder,
      stdio: ["ignore", "pipe", "inherit"],
    });
    if (error) throw new Error(`cannot run npx: ${error.message}`);
    if (status !== 0) throw new Error(`"npx ${ESBUILD}" failed`);
    return stdout;
  } finally {
    rmSync(folder, { recursive: true });
  }
}
