// What only the static site does: offline play, updates, solving on the device, and Firefox.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, readdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { fileURLToPath } from "node:url";
import puppeteer from "puppeteer-core";
import { bytesBeforeFirstMove } from "./measures.js";
import {
  hasMoves,
  launch,
  moves,
  native,
  onPath,
  openPage,
  play,
  playOut,
  program,
  says,
  startSite,
} from "./support.js";

const OFFLINE = /ERR_(CONNECTION|FAILED|EMPTY)/;
let browser;
before(async () => {
  browser = await launch();
});
after(() => browser.close());

async function visit(t, hash, options = {}) {
  const host = await startSite();
  t.after(host.stop);
  host.instead = options.instead ?? host.instead;
  return [host, await openPage(t, options.browser ?? browser, `${host.address}#${hash}`, options)];
}

function scratch(t) {
  const folder = mkdtempSync(join(tmpdir(), "site-"));
  t.after(() => rmSync(folder, { recursive: true }));
  return folder;
}

async function until(page, check) {
  for (let tries = 0; !(await page.evaluate(check)); tries += 1) {
    assert.ok(tries < 300, `never true: ${check}`);
    await page.waitForTimeout(100);
  }
}

/** Runs in the page. */
async function hasPrefetched() {
  const done = (request) =>
    new Promise((resolve) => {
      request.onsuccess = () => resolve(request.result);
    });
  const [cache] = await caches.keys();
  const hasSolver =
    cache && (await (await caches.open(cache)).keys()).some(({ url }) => url.endsWith("engine.wasm"));
  if (!hasSolver || (await indexedDB.databases()).length === 0) return false;
  const database = await done(indexedDB.open("chessquito-books-1"));
  const books = database.transaction("books").objectStore("books");
  return (await done(books.count())) === 4;
}

test("at most 400 KB are loaded before the first move against the Snail", async () => {
  assert.ok((await bytesBeforeFirstMove(browser)) <= 400_000);
});

test("after one visit it plays perfectly with no server, even under new house rules", async (t) => {
  const [host, page] = await visit(t, "seed=1", { allowed: OFFLINE });
  await play(page, "Q@a1");
  await until(page, hasPrefetched);
  host.stop();
  await page.goto("about:blank");
  await page.goto(`${host.address}?from=home#variant=pawn&level=20&side=black`);
  await page.reload();
  await playOut(
    page,
    (played) => native(["analyse", "--variant", "pawn", "--moves", played.join(" ")]).bestmove,
  );
  await says(page, "White wins!");
  const review = native(["review", "--variant", "pawn", "-"], (await moves(page)).join(" "));
  assert.deepEqual(
    review.moves.map(({ grade }) => grade),
    Array(22).fill("best"),
  );

  await page.evaluate(() => {
    location.hash = "variant=king&quiet=1&setup=king,white,1,hand";
  });
  await page.locator("#status", { hasText: "White wins in 11 moves" }).waitFor({ timeout: 120_000 });
});

test("offline with no book and no solver, the Robot says so and plays on", async (t) => {
  const [host, page] = await visit(t, "level=20", { allowed: OFFLINE });
  await until(page, () => navigator.serviceWorker.controller !== null);
  host.stop();
  await page.reload();
  await play(page, "Q@a1");
  await page.locator("#problem", { hasText: "need the network once" }).waitFor();
  await hasMoves(page, 2);
});

test("Chromium finds it installable", async (t) => {
  const host = await startSite();
  t.after(host.stop);
  const context = await browser
    .browserType()
    .launchPersistentContext(scratch(t), { executablePath: process.env.CHROMIUM ?? onPath("chromium") });
  const page = await context.newPage();
  await page.goto(host.address);
  const { installabilityErrors } = await (
    await context.newCDPSession(page)
  ).send("Page.getInstallabilityErrors");
  await context.close();
  assert.deepEqual(installabilityErrors, []);
});

test("an update is taken whole or not at all, and an open page keeps its own files", async (t) => {
  const next = scratch(t);
  cpSync(process.env.SITE, next, { recursive: true });
  const [old, renewed] = [
    readFileSync(join(next, "chessquito.js"), "utf8").match(/files-\w+/)[0],
    "files-000000000000",
  ];
  renameSync(join(next, old), join(next, renewed));
  for (const name of ["index.html", "offline.js"]) {
    writeFileSync(join(next, name), readFileSync(join(next, name), "utf8").replaceAll(old, renewed));
  }

  const [host, page] = await visit(t, "seed=1");
  const release = async () => {
    await page.waitForSelector("#status strong");
    return page.evaluate(() => [
      ...new Set(
        performance.getEntriesByType("resource").flatMap(({ name }) => name.match(/files-\w+/) ?? []),
      ),
    ]);
  };
  const update = () =>
    page.evaluate(async () => {
      const registration = await (await navigator.serviceWorker.ready).update();
      const worker = registration.installing ?? registration.waiting;
      while (worker && !["activated", "redundant"].includes(worker.state)) {
        await new Promise((resume) => setTimeout(resume, 50));
      }
    });
  await until(page, () => navigator.serviceWorker.controller !== null);

  Object.assign(host, {
    folder: next,
    instead: (path) => (path.endsWith("store.js") ? "<h1>Not uploaded yet</h1>" : undefined),
  });
  await update();
  await page.reload();
  assert.deepEqual(await release(), [old]);

  host.instead = () => undefined;
  await update();
  await update();
  assert.ok(await page.evaluate(async (folder) => (await fetch(`${folder}/solver.js`)).ok, old));
  host.stop();
  await page.reload();
  assert.deepEqual(await release(), [renewed]);
});

test("a book that arrives damaged, or not at all, is fetched again", async (t) => {
  const fates = [Buffer.from("CQBOOK\r\nhalf"), null];
  const instead = (path) =>
    path.startsWith("books/king-") && !path.includes("first") && fates.length > 0 ? fates.shift() : undefined;
  const [, page] = await visit(t, "variant=king&level=20&side=black", { instead, allowed: OFFLINE });
  await hasMoves(page, 1);
  assert.deepEqual([fates, await moves(page)], [[], ["B@b2"]]);
});

test("with too little memory, the page says so and play goes on", async (t) => {
  const small = await launch(["--js-flags=--wasm-max-mem-pages=2048"]);
  const [, page] = await visit(t, "quiet=6&level=20&side=black", { browser: small });
  t.after(() => small.close());
  await page.locator("#problem", { hasText: "too little memory" }).waitFor();
  await hasMoves(page, 1);
  await page.click("#dismiss");
  await playOut(
    page,
    (played) =>
      execFileSync(program("chessquito"), ["--quiet-limit", "6"], {
        input: `position moves ${played.join(" ")}\nlegal`,
        encoding: "utf8",
      }).split(/\s/)[1],
  );
  await says(page, "White wins!");
});

test("a solve that ended the page is not started again", async (t) => {
  // A page that the system ends gets no last event.
  const prepare = () => addEventListener("pagehide", (event) => event.stopImmediatePropagation());
  const [, page] = await visit(t, "quiet=6&level=20&side=black", { prepare });
  await page.locator("#state .wait", { hasText: "Working out" }).waitFor();
  await page.reload();
  await page.locator("#problem", { hasText: "too little memory" }).waitFor();
  await hasMoves(page, 1);
});

test("the build refuses a bad folder, and never overwrites another site", (t) => {
  const build = (...args) =>
    spawnSync(fileURLToPath(new URL("../../tools/web/build", import.meta.url)), args, { encoding: "utf8" });
  const folder = scratch(t);
  writeFileSync(join(folder, "index.html"), "mine");
  assert.match(build(folder).stderr, /another site's index.html/);
  assert.match(build(join(folder, "index.html")).stderr, /is not a folder/);
  assert.deepEqual([build().status, readdirSync(folder)], [2, ["index.html"]]);
});

test("in Firefox, a whole game against the Robot", async (t) => {
  const host = await startSite();
  const firefox = await puppeteer.launch({
    browser: "firefox",
    executablePath: process.env.FIREFOX ?? onPath("firefox-esr") ?? onPath("firefox"),
  });
  t.after(() => firefox.close().then(host.stop));
  const page = await firefox.newPage();
  const errors = [];
  page.on("pageerror", (error) => errors.push(String(error)));
  await page.goto(`${host.address}#variant=king&king=first&level=20&side=black`);
  while ((await (await page.waitForSelector(".movable, #again")).evaluate(({ id }) => id)) !== "again") {
    const played = (await moves(page)).length;
    await page.click(".movable");
    await page.click(".target");
    await page.waitForSelector(`#moves button:nth-child(${played + 1})`);
  }
  await page.waitForSelector(".bars");
  const review = native(
    ["review", "--variant", "king", "--king-placement", "first", "-"],
    (await moves(page)).join(" "),
  );
  assert.deepEqual([review.result, review.accuracy.white, errors], ["1-0", 1, []]);
});
