// What only the static site does: offline play, updates, solving on the device, and Firefox.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, readdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import puppeteer from "puppeteer-core";
import { atEnd } from "./clean-up.js";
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
  until,
  skipLessons,
} from "./support.js";
import { hasPrefetched, visitSite } from "./visits.js";

const OFFLINE = /ERR_(CONNECTION|FAILED|EMPTY)/;
const SAVE_DATA_AT_FIRST = () =>
  Object.defineProperty(navigator, "connection", { value: { saveData: !sessionStorage.isLater } });
let browser;
before(async () => {
  browser = await launch();
});
after(() => browser.close());

const visit = (t, hash, options = {}) => visitSite(t, options.browser ?? browser, `#${hash}`, options);

function scratch(t) {
  const folder = mkdtempSync(join(tmpdir(), "site-"));
  atEnd(t, () => rmSync(folder, { recursive: true }));
  return folder;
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

  await page.evaluate(() => {
    window.puzzles = 0;
    window.fate = (route) => void (window.puzzles += Number(route === "puzzle"));
  });
  await page.click("#dismiss");
  await skipLessons(page);
  await page.click("#puzzle");
  await page.locator("#problem", { hasText: "need the network once" }).waitFor();
  assert.equal(await page.evaluate(() => window.puzzles), 1);
});

test("the page asks for lasting storage once somebody plays", async (t) => {
  const prepare = () => {
    window.requests = 0;
    navigator.storage.persist = async () => void (window.requests += 1);
  };
  const [, page] = await visit(t, "seed=1", { prepare });
  assert.equal(await page.evaluate(() => window.requests), 0);
  await play(page, "Q@a1");
  await hasMoves(page, 2);
  assert.equal(await page.evaluate(() => window.requests), 1);
});

/** `isLate` holds back any request of the old page for its offline copy, until the copy has been removed. */
async function takeSiteDown(t, { instead, isLate } = {}) {
  const [host, page] = await visit(t, "seed=1", { allowed: /404/, instead });
  await until(page, () => navigator.serviceWorker.controller !== null);
  Object.assign(host, { folder: scratch(t), instead: () => undefined });
  writeFileSync(join(host.folder, "index.html"), "<h1 id=other>Another site</h1>");
  if (isLate) {
    await page.addInitScript(() => {
      const container = navigator.serviceWorker;
      const register = container.register.bind(container);
      container.register = async (url) => {
        while (await container.getRegistration());
        return register(url);
      };
    });
    host.instead = (path) => sleep(path === "offline.js" ? 1500 : 500);
  }
  await page.reload({ waitUntil: "commit" });
  await page.waitForSelector("#other");
  return page.evaluate(async () => [await navigator.serviceWorker.getRegistrations(), await caches.keys()]);
}

test("a site that is taken down gives way to the next one at its address", async (t) => {
  assert.deepEqual(await takeSiteDown(t), [[], []]);
});

test("the old page does not bring its offline copy back, however late it runs", async (t) => {
  assert.deepEqual(await takeSiteDown(t, { isLate: true }), [[], []]);
});

test("it gives way too where the browser is late to list the page, as a busy Chromium is", async (t) => {
  const listLate = `{
    const matchAll = clients.matchAll.bind(clients);
    let calls = 0;
    clients.matchAll = async (options) => (++calls > 3 ? matchAll(options) : []);
  }`;
  const script = listLate + readFileSync(join(process.env.SITE, "offline.js"), "utf8");
  const instead = (path) => (path === "offline.js" ? script : undefined);
  assert.deepEqual(await takeSiteDown(t, { instead }), [[], []]);
});

test("a cache that was deleted is filled again at the next visit", async (t) => {
  const [host, page] = await visit(t, "seed=1", { allowed: OFFLINE });
  await until(page, () => navigator.serviceWorker.controller !== null);
  await page.evaluate(async () => {
    const [name] = await caches.keys();
    sessionStorage.count = (await (await caches.open(name)).keys()).length;
    await caches.delete(name);
  });
  await page.reload();
  await until(page, async () => {
    const [name] = await caches.keys();
    return name && (await (await caches.open(name)).keys()).length === Number(sessionStorage.count);
  });
  host.stop();
  await page.reload();
  await play(page, "Q@a1");
  await hasMoves(page, 2);
});

test("the books of an earlier release are replaced, with no move played", async (t) => {
  const [, page] = await visit(t, "level=20&side=black", { prepare: SAVE_DATA_AT_FIRST });
  await hasMoves(page, 1);
  await page.evaluate(async () => {
    const opening = indexedDB.open("chessquito-books-1");
    await new Promise((resume) => opening.addEventListener("success", resume));
    const books = opening.result.transaction("books", "readwrite").objectStore("books");
    books.clear();
    books.put({ name: "books/queen-000000000000.book", bytes: new Uint8Array(9) });
    await new Promise((resume) => books.transaction.addEventListener("complete", resume));
    sessionStorage.isLater = true;
    location.hash = "level=0";
  });
  await page.reload();
  await until(page, async () => {
    const opening = indexedDB.open("chessquito-books-1");
    await new Promise((resume) => opening.addEventListener("success", resume));
    const names = opening.result.transaction("books").objectStore("books").getAllKeys();
    await new Promise((resume) => names.addEventListener("success", resume));
    return names.result.length === 4 && !names.result.join().includes("000000000000");
  });
});

test("a browser that cannot compile the module is told that it is too old", async (t) => {
  const host = await startSite();
  atEnd(t, host.stop);
  // As Safari before 16.4, which lacks the vector instructions.
  const refusal = "WebAssembly.instantiate = async () => { throw new WebAssembly.CompileError('SIMD'); };";
  host.instead = (path) =>
    path.endsWith("api-worker.js") ? refusal + readFileSync(join(host.folder, path), "utf8") : undefined;
  const page = await openPage(t, browser, host.address, { ready: "#problem:has-text('too old')" });
  await page.waitForTimeout(1000);
  assert.equal(await page.innerText("#state .wait"), "");
});

test("Chromium finds it installable", async (t) => {
  const host = await startSite();
  atEnd(t, host.stop);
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

  const [host, page] = await visit(t, "seed=1", { allowed: OFFLINE });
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
    instead: (path) => (path.endsWith("main.js") ? "<h1>Not uploaded yet</h1>" : undefined),
  });
  await update();
  await page.reload();
  assert.deepEqual(await release(), [old]);

  host.instead = () => undefined;
  await update();
  await update();
  assert.ok(await page.evaluate(async (folder) => (await fetch(`${folder}/api-worker.js`)).ok, old));
  host.stop();
  await page.reload();
  assert.deepEqual(await release(), [renewed]);
});

test("with too little memory, the page says so and play goes on", async (t) => {
  const small = await launch(["--js-flags=--wasm-max-mem-pages=2048"]);
  atEnd(t, () => small.close());
  const [, page] = await visit(t, "quiet=6&level=20&side=black", { browser: small });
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

test("a solve goes on through a move, and a copy of its tab may solve too", async (t) => {
  const [, page] = await visit(t, "variant=king&quiet=6&level=friend");
  let solvers = 0;
  page.on("worker", (worker) => {
    if (worker.url().endsWith("solver.js")) solvers += 1;
  });
  const isSolving = (tab) => tab.locator("#state .wait", { hasText: "Working out" }).waitFor();
  await page.click("#hint");
  await isSolving(page);
  // A window that a page opens gets a copy of its sessionStorage, as a copied tab does.
  const [copy] = await Promise.all([
    page.waitForEvent("popup"),
    page.evaluate(() => void open(location.href)),
  ]);
  await copy.click("#hint");
  await isSolving(copy);
  await copy.close();

  await play(page, "K@a1");
  await page.waitForTimeout(2000);
  await page.click("#hint");
  await page.waitForSelector(".suggested", { timeout: 120_000 });
  assert.equal(solvers, 1);
});

test("a solve that ended the page is not started again", async (t) => {
  // A page that the system ends gets no last event.
  const prepare = () => addEventListener("pagehide", (event) => event.stopImmediatePropagation());
  const [, page] = await visit(t, "quiet=6&level=20&side=black", { prepare });
  await page.locator("#state .wait", { hasText: "Working out" }).waitFor();
  await page.reload();
  await page.locator("#problem", { hasText: "The page closed while" }).waitFor();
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
  atEnd(t, () => firefox.close().then(host.stop));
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
