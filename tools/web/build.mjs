// Writes the static site. All that changes between releases is in a folder named after its hash.
import { existsSync, mkdirSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { bundle } from "./bundle.mjs";
import {
  buildShared,
  constants,
  readFolder,
  readLicences,
  shortHash,
  withImports,
  writeFiles,
} from "./parts.mjs";
import { fingerprintOf } from "./site/download.js";

/** @import { Files } from "./parts.mjs" */

const USAGE = "usage: tools/web/build FOLDER";
const HEAD_LINKS = `  <link rel="manifest" href="manifest.json">
  <link rel="apple-touch-icon" href="icon-192.png">
`;
/** The page's folder `local` is for engines and files, which only `chessquito-board` has. */
const PAGE_FILES = /^(?!local[/\\]).*\.(html|css|svg)$/;
/** What a phone needs to install the site. */
const INSTALL_FILES = ["manifest.json", "icon-192.png", "icon-512.png"];
/** Each becomes a single file. */
const WORKERS = ["api-worker.js", "engine-worker.js", "solver.js"];

/** @type {(files: Files) => string} */
function hashOfFiles(files) {
  const parts = Object.entries(files).map(([path, content]) => path + shortHash(content));
  return shortHash(parts.join());
}

/**
 * The entry points come last, so that each file is there before anything names it.
 * @type {() => Promise<Files>}
 */
async function assemble() {
  const { modules, books, site } = await buildShared();
  const { "index.html": html, ...page } = readFolder("../board/page", PAGE_FILES);
  /** @type {Files} */
  const versioned = { ...page, ...modules };
  // The site has a `backend.js` of its own.
  versioned["main.js"] = bundle("main.js", { ...readFolder("../board/page", /\.js$/), ...site });
  for (const name of WORKERS) versioned[name] = withImports(site[name], site);
  const root = readFolder("root", /\.(html|js|json|png)$/);
  const installing = Object.fromEntries(INSTALL_FILES.map((name) => [name, root[name]]));
  const FOLDER = `files-${hashOfFiles({ ...versioned, ...installing, html })}`;

  /** @type {Files} */
  const needed = {};
  for (const [path, content] of Object.entries(versioned)) needed[`${FOLDER}/${path}`] = content;
  Object.assign(needed, installing);
  /** @type {Record<string, object>} */
  const FILES = {};
  for (const [path, content] of Object.entries(needed)) FILES[path] = fingerprintOf(Buffer.from(content));
  const SOLVER_FILES = ["engine.wasm", "engine-worker.js", "solver.js"].map((name) => `${FOLDER}/${name}`);
  const PAGE = String(html)
    .replace(/ (href|src)="/g, `$&${FOLDER}/`)
    .replace("</head>", `${HEAD_LINKS}$&`);
  return {
    ...books,
    ...needed,
    ...Object.fromEntries(Object.entries(readLicences()).map(([name, text]) => [`${FOLDER}/${name}`, text])),
    "chessquito.js": constants({ FOLDER }) + withImports(root["chessquito.js"], site),
    "example.html": root["example.html"],
    "index.html": PAGE,
    "offline.js": constants({ FOLDER, FILES, PAGE, SOLVER_FILES }) + withImports(root["offline.js"], site),
  };
}

/** @type {(folder: string) => void} */
function prepare(folder) {
  if (existsSync(folder) && !statSync(folder).isDirectory()) throw new Error(`"${folder}" is not a folder`);
  mkdirSync(folder, { recursive: true });
  const names = ["index.html", "example.html", ...INSTALL_FILES, "offline.js"];
  const foreign = names.find((name) => existsSync(join(folder, name)));
  const isOurs = readdirSync(folder).some((name) => /^files-[0-9a-f]{12}$/.test(name));
  if (foreign && !isOurs) {
    throw new Error(`"${folder}" has another site's ${foreign}, which would be lost`);
  }
}

const [folder, ...rest] = process.argv.slice(2);
if (folder === "-h" || folder === "--help") {
  console.log(USAGE);
  process.exit(0);
}
if (!folder || folder.startsWith("-") || rest.length > 0) {
  console.error(USAGE);
  process.exit(2);
}
try {
  prepare(folder);
  writeFiles(folder, await assemble());
  console.log(`The site is in "${folder}".`);
} catch (error) {
  console.error(`error: ${error instanceof Error ? error.message : error}`);
  process.exit(1);
}
