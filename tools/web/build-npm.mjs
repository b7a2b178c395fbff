// Writes the files of the npm package into an empty folder, ready for `npm pack`.
// Usage: node build-npm.mjs FOLDER VERSION
import { readFileSync } from "node:fs";
import { buildShared, here, readFolder, readLicences, withImports, writeFiles } from "./parts.mjs";

/** @import { Files } from "./parts.mjs" */

const WORKERS = ["api-worker.js", "protocol-worker.js", "solver.js"];

const [folder, version] = process.argv.slice(2);
const { modules, books, site } = await buildShared();
const workerScripts = { ...site, ...readFolder("npm/workers", /\.js$/) };
/** @type {Files} All that a bundler must copy. */
const assets = { ...modules, ...books };
for (const name of WORKERS) assets[name] = withImports(workerScripts[name], workerScripts);
const addresses = Object.keys(assets).map((path) => `  "${path}": new URL("./${path}", import.meta.url),\n`);

const own = readFolder("npm", /^[\w-]+\.(js|md)$/);
/** @type {(path: string) => string} */
const textOf = (path) => readFileSync(here(path), "utf8");
writeFiles(folder, {
  ...assets,
  ...own,
  ...readLicences(),
  "browser.js": String(own["browser.js"]).replace("../site/", "./"),
  "download.js": site["download.js"],
  "files.js": `export const FILES = {\n${addresses.join("")}};\n`,
  "index.d.ts": textOf("npm/index.d.ts").replaceAll("../../board/page/", "./"),
  "types.d.ts": textOf("../board/page/types.d.ts"),
  "package.json": JSON.stringify({ ...JSON.parse(textOf("npm/package.json")), version }, null, 2),
});
