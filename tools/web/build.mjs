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
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { startLibrary, textOf } from "./site/wasm.js";

/** @typedef {Record<string, Buffer | string>} Files By their paths. */

const USAGE = "usage: tools/web/build FOLDER";
const TARGET = "wasm32-unknown-unknown";
const HEAD_LINKS = `  <link rel="manifest" href="manifest.json">\n  <link rel="apple-touch-icon" href="icon-192.png">\n`;

/** @type {(path: string) => string} */
const here = (path) => fileURLToPath(new URL(path, import.meta.url));
/** @type {(content: Buffer | string) => Buffer} */
const hash = (content) => createHash("sha256").update(content).digest();
/** @type {(content: Buffer | string) => string} */
const shortHash = (content) => hash(content).toString("hex").slice(0, 12);
/** @type {(values: Record<string, unknown>, script: Buffer | string) => string} */
const withConstants = (values, script) =>
  Object.entries(values)
    .map(([name, value]) => `const ${name} = ${JSON.stringify(value)};\n`)
    .join("") + script;

/** @type {(folder: string, wanted: RegExp) => Files} */
function readFolder(folder, wanted) {
  const paths = readdirSync(here(folder), { recursive: true, encoding: "utf8" })
    .filter((path) => wanted.test(path))
    .sort();
  return Object.fromEntries(
    paths.map((path) => [path.replaceAll("\\", "/"), readFileSync(join(here(folder), path))]),
  );
}

/** @type {() => Record<string, Buffer<ArrayBuffer>>} */
function compile() {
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
    "web",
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
  if (status !== 0)
    throw new Error(
      error ? `cannot run cargo: ${error.message}` : `cargo failed; it needs "rustup target add ${TARGET}"`,
    );
  return Object.fromEntries(
    ["board.wasm", "engine.wasm"].map((name) => [name, readFileSync(join(folder, TARGET, "web", name))]),
  );
}

/** The entry points come last, so that each file is there before anything names it. @type {() => Promise<Files>} */
async function assemble() {
  const modules = compile();
  const library = await startLibrary(modules["board.wasm"], {});
  const books = Object.entries(readFolder("../../src/book/builtin", /\.book$/)).map(([name, content]) => ({
    content,
    path: `books/${name.replace(".", `-${shortHash(content)}.`)}`,
    key: textOf(library("identify", content).reply),
  }));
  const shipped = Object.fromEntries(
    books.map(({ key, path, content }) => [key, { path, size: content.length }]),
  );

  const { "index.html": html, ...page } = readFolder("../board/page", /\.(html|js|css|svg)$/);
  const own = {
    ...page,
    ...readFolder("site", /\.js$/),
    ...modules,
    "release.js": `export ${withConstants({ SHIPPED: shipped }, "")}`,
  };
  const root = readFolder("root", /\.(html|js|json|png)$/);
  const installing = {
    "manifest.json": root["manifest.json"],
    "icon-192.png": root["icon-192.png"],
    "icon-512.png": root["icon-512.png"],
  };
  const FOLDER = `files-${shortHash(
    Object.entries({ ...own, ...installing, html })
      .map(([path, content]) => path + shortHash(content))
      .join(),
  )}`;

  const needed = {
    ...Object.fromEntries(Object.entries(own).map(([path, content]) => [`${FOLDER}/${path}`, content])),
    ...installing,
  };
  const FILES = Object.fromEntries(
    Object.entries(needed).map(([path, content]) => [path, `sha256-${hash(content).toString("base64")}`]),
  );
  const PAGE = String(html)
    .replace(/ (href|src)="/g, `$&${FOLDER}/`)
    .replace("</head>", `${HEAD_LINKS}$&`);
  return {
    ...Object.fromEntries(books.map(({ path, content }) => [path, content])),
    ...needed,
    [`${FOLDER}/LICENSE-ICONS`]: readFileSync(here("../board/LICENSE-ICONS")),
    [`${FOLDER}/LICENSE-MIT`]: readFileSync(here("../../LICENSE-MIT")),
    [`${FOLDER}/LICENSE-APACHE`]: readFileSync(here("../../LICENSE-APACHE")),
    "chessquito.js": withConstants({ FOLDER }, root["chessquito.js"]),
    "example.html": root["example.html"],
    "index.html": PAGE,
    "offline.js": withConstants({ FOLDER, FILES, PAGE, SOLVER: `${FOLDER}/engine.wasm` }, root["offline.js"]),
  };
}

/** @type {(folder: string) => void} */
function prepare(folder) {
  if (existsSync(folder) && !statSync(folder).isDirectory()) throw new Error(`"${folder}" is not a folder`);
  mkdirSync(folder, { recursive: true });
  const foreign = [
    "index.html",
    "example.html",
    "manifest.json",
    "offline.js",
    "icon-192.png",
    "icon-512.png",
  ].find((name) => existsSync(join(folder, name)));
  if (foreign && !readdirSync(folder).some((name) => /^files-[0-9a-f]{12}$/.test(name))) {
    throw new Error(`"${folder}" has another site's ${foreign}, which would be lost`);
  }
}

const [folder, ...rest] = process.argv.slice(2);
const wantsHelp = ["-h", "--help"].includes(folder);
if (!folder || folder.startsWith("-") || rest.length > 0) {
  console[wantsHelp ? "log" : "error"](USAGE);
  process.exit(wantsHelp ? 0 : 2);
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
