// Writes the static site. All that changes between releases is in a folder named after its hash.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import {
  existsSync,
  mkdirSync,
  readFileSync,
  readdirSync,
  renameSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { fingerprintOf } from "./site/download.js";
import { startLibrary, textOf } from "./site/wasm.js";

/** @import { Library } from "./site/wasm.js" */

/** @typedef {Record<string, Buffer | string>} Files By their paths. */

const USAGE = "usage: tools/web/build FOLDER";
const TARGET = "wasm32-unknown-unknown";
const HEAD_LINKS = `  <link rel="manifest" href="manifest.json">
  <link rel="apple-touch-icon" href="icon-192.png">
`;
/** The page's folder `local` is for engines and files, which only `chessquito-board` has. */
const PAGE_FILES = /^(?!local[/\\]).*\.(html|js|css|svg)$/;
/** What a phone needs to install the site. */
const INSTALL_FILES = ["manifest.json", "icon-192.png", "icon-512.png"];
/** The site's modules that the page imports, and its Workers, each of which becomes a single file. */
const SITE_MODULES = ["backend.js", "download.js", "memory.js", "offline-copy.js"];
const WORKERS = ["api-worker.js", "engine-worker.js", "solver.js"];
const IMPORT = /^import \{[\w\s,]*\} from "(.+)";\n/gm;
/** Comments that have their lines to themselves. They are a fifth of the scripts' download. */
const COMMENT_LINES = /^ *(\/\/.*|\/\*(?:(?!\*\/)[^])*\*\/)\n/gm;

/** @type {(path: string) => string} */
const here = (path) => fileURLToPath(new URL(path, import.meta.url));
/** @type {(content: Buffer | string) => string} */
const shortHash = (content) => createHash("sha256").update(content).digest("hex").slice(0, 12);

/**
 * JavaScript that declares these values.
 * @type {(values: Record<string, unknown>) => string}
 */
function constants(values) {
  const lines = Object.entries(values).map(([name, value]) => `const ${name} = ${JSON.stringify(value)};\n`);
  return lines.join("");
}

/** @type {(folder: string, wanted: RegExp) => Files} */
function readFolder(folder, wanted) {
  /** @type {Files} */
  const files = {};
  for (const path of readdirSync(here(folder), { recursive: true, encoding: "utf8" }).sort()) {
    if (!wanted.test(path)) continue;
    const content = readFileSync(join(here(folder), path));
    const isScript = /\.(js|css)$/.test(path);
    files[path.replaceAll("\\", "/")] = isScript ? String(content).replace(COMMENT_LINES, "") : content;
  }
  return files;
}

/**
 * A script with the site's modules in place of its imports, so that it loads whole or not at all. They then
 * share one scope, so no two may declare the same name.
 * @type {(script: Buffer | string, modules: Files, included?: Set<string>) => string}
 */
function withImports(script, modules, included = new Set()) {
  return String(script).replace(IMPORT, (_, path) => {
    const name = basename(path);
    if (included.has(name)) return "";
    included.add(name);
    return withImports(modules[name], modules, included).replace(/^export /gm, "");
  });
}

/** @type {(module: string, profile: string) => Buffer<ArrayBuffer>} */
function compile(module, profile) {
  const folder = resolve(process.env.CARGO_TARGET_DIR ?? here("../../target"));
  // Every browser that can show the page has the vector instructions, and the solver is slow without them.
  const flags = [
    "-Ctarget-feature=+simd128",
    `--remap-path-prefix=${homedir()}=~`,
    `--remap-path-prefix=${resolve(here("../.."))}=.`,
  ];
  const command = [
    "build",
    "--profile",
    profile,
    "--bin",
    module,
    "--locked",
    "--manifest-path",
    here("Cargo.toml"),
    "--target",
    TARGET,
    "--target-dir",
    folder,
  ];
  const { status, error } = spawnSync("cargo", command, {
    stdio: "inherit",
    env: { ...process.env, CARGO_ENCODED_RUSTFLAGS: flags.join("\x1f") },
  });
  if (error) throw new Error(`cannot run cargo: ${error.message}`);
  if (status !== 0) throw new Error(`cargo failed; it needs "rustup target add ${TARGET}"`);
  return readFileSync(join(folder, TARGET, profile, `${module}.wasm`));
}

/**
 * The built-in books' files, and the `SHIPPED` of site/release.d.ts.
 * @type {(library: Library) => {files: Files, shipped: object}}
 */
function readBooks(library) {
  /** @type {Files} */
  const files = {};
  /** @type {Record<string, object>} */
  const shipped = {};
  for (const [name, content] of Object.entries(readFolder("../../src/book/builtin", /\.book$/))) {
    const path = `books/${name.replace(".", `-${shortHash(content)}.`)}`;
    const key = textOf(library("identify", content).reply);
    files[path] = content;
    shipped[key] = { path, ...fingerprintOf(Buffer.from(content)) };
  }
  return { files, shipped };
}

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
  const modules = { "board.wasm": compile("board", "web-board"), "engine.wasm": compile("engine", "web") };
  const books = readBooks(await startLibrary(modules["board.wasm"], {}));
  const { "index.html": html, ...page } = readFolder("../board/page", PAGE_FILES);
  const MODULES = {
    board: fingerprintOf(modules["board.wasm"]),
    engine: fingerprintOf(modules["engine.wasm"]),
  };
  /** @type {Files} */
  const site = {
    ...readFolder("site", /\.js$/),
    "release.js": constants({ SHIPPED: books.shipped, MODULES }),
  };
  /** @type {Files} */
  const versioned = { ...page, ...modules };
  for (const name of SITE_MODULES) versioned[name] = site[name];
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
    ...books.files,
    ...needed,
    [`${FOLDER}/LICENSE-ICONS`]: readFileSync(here("../board/LICENSE-ICONS")),
    [`${FOLDER}/LICENSE-MIT`]: readFileSync(here("../../LICENSE-MIT")),
    [`${FOLDER}/LICENSE-APACHE`]: readFileSync(here("../../LICENSE-APACHE")),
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
  for (const [name, content] of Object.entries(await assemble())) {
    const path = join(folder, name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(`${path}.draft`, content);
    renameSync(`${path}.draft`, path);
  }
  console.log(`The site is in "${folder}".`);
} catch (error) {
  console.error(`error: ${error instanceof Error ? error.message : error}`);
  process.exit(1);
}
