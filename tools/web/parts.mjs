// What the static site and the npm package are both made of.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, readdirSync, renameSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { fingerprintOf } from "./site/download.js";
import { startLibrary, textOf } from "./site/wasm.js";

/** @import { Library } from "./site/wasm.js" */

/** @typedef {Record<string, Buffer | string>} Files By their paths. */

const TARGET = "wasm32-unknown-unknown";
const IMPORT = /^import \{[\w\s,]*\} from "(.+)";\n/gm;
/** Blank lines, indents, and comments on lines of their own: a fifth of the scripts' download. */
const FOR_READERS = /^ *(\/\/.*|\/\*(?:(?!\*\/)[^])*\*\/)?\n|^ +/gm;

/** @type {(path: string) => string} */
export const here = (path) => fileURLToPath(new URL(path, import.meta.url));
/** @type {(content: Buffer | string) => string} */
export const shortHash = (content) => createHash("sha256").update(content).digest("hex").slice(0, 12);

/**
 * JavaScript that declares these values.
 * @type {(values: Record<string, unknown>) => string}
 */
export function constants(values) {
  const lines = Object.entries(values).map(([name, value]) => `const ${name} = ${JSON.stringify(value)};\n`);
  return lines.join("");
}

/** @type {(folder: string, wanted: RegExp) => Files} */
export function readFolder(folder, wanted) {
  /** @type {Files} */
  const files = {};
  for (const path of readdirSync(here(folder), { recursive: true, encoding: "utf8" }).sort()) {
    if (!wanted.test(path)) continue;
    const content = readFileSync(join(here(folder), path));
    const isScript = /\.(js|css)$/.test(path);
    files[path.replaceAll("\\", "/")] = isScript ? String(content).replace(FOR_READERS, "") : content;
  }
  return files;
}

/**
 * A script with the site's modules in place of its imports, so that it loads whole or not at all. They then
 * share one scope, so no two may declare the same name.
 * @type {(script: Buffer | string, modules: Files, included?: Set<string>) => string}
 */
export function withImports(script, modules, included = new Set()) {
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

/**
 * The two WebAssembly modules, the books, and the scripts of `site/`.
 * @type {() => Promise<{modules: Files, books: Files, site: Files}>}
 */
export async function buildShared() {
  const [board, engine] = [compile("board", "web-board"), compile("engine", "web")];
  const { files, shipped } = readBooks(await startLibrary(board, {}));
  const MODULES = { board: fingerprintOf(board), engine: fingerprintOf(engine) };
  return {
    modules: { "board.wasm": board, "engine.wasm": engine },
    books: files,
    site: { ...readFolder("site", /\.js$/), "release.js": constants({ SHIPPED: shipped, MODULES }) },
  };
}

/** @type {() => Files} */
export const readLicences = () => ({
  "LICENSE-APACHE": readFileSync(here("../../LICENSE-APACHE")),
  "LICENSE-ICONS": readFileSync(here("../board/LICENSE-ICONS")),
  "LICENSE-MIT": readFileSync(here("../../LICENSE-MIT")),
});

/** @type {(folder: string, files: Files) => void} */
export function writeFiles(folder, files) {
  for (const [name, content] of Object.entries(files)) {
    const path = join(folder, name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(`${path}.draft`, content);
    renameSync(`${path}.draft`, path);
  }
}
