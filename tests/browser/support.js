// Starts the browser and the back ends, and plays as a person would. Set SCREENSHOTS to a folder to keep
// pictures.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after, before, describe } from "node:test";
import { chromium } from "playwright-core";
import { atEnd } from "./clean-up.js";
import { startHost } from "./host.js";

export const SIZES = {
  "small phone": { width: 320, height: 568 },
  phone: { width: 360, height: 640 },
  landscape: { width: 740, height: 360 },
  desktop: { width: 1280, height: 800 },
};
/** A draw by the count, with mistakes by both sides. */
export const FINISHED = "moves=B@c4,R@b3,R@c1,N@a4,N@a2,Q@d4,Q@a3,B@b1,a2b4,d4d1,a3a1,d1d2,b4c2";
/** A win for White. */
export const WON = "moves=R@a1,B@d4,B@b2,Q@a4,Q@b4,N@c4,N@d1,R@d3,a1a4,d3c3,b4c3,c4a3,c3a3,d4c3,a3c3";
/** White's third drop is a mistake with no short reason. */
export const DEEP_DROP = "B@b2,Q@a4,R@d4,N@c4,N@a1";

export const program = (name) => join(process.env.PROGRAMS, name);
export const repositoryFile = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), "utf8");
export const onPath = (name) =>
  process.env.PATH.split(delimiter)
    .map((folder) => join(folder, name))
    .find(existsSync);

/** For each new profile, Chromium would load two pages of its own, for an address bar that nobody sees. */
const UNUSED_FEATURES = "WebUIOmniboxPopup,WebUIOmniboxAimPopup";
let featuresFlag;

/** Chromium heeds only the last `--disable-features`, so ours must repeat the one that Playwright gives it. */
async function findFeaturesFlag(executablePath) {
  const probe = await chromium.launchServer({ executablePath, host: "127.0.0.1" });
  const flag = probe.process().spawnargs.find((arg) => arg.startsWith("--disable-features="));
  await probe.kill();
  return `${flag},${UNUSED_FEATURES}`;
}

export async function launch(args = []) {
  const executablePath = process.env.CHROMIUM ?? onPath("chromium");
  featuresFlag ??= await findFeaturesFlag(executablePath);
  return chromium.launch({ executablePath, args: ["--disable-gpu", featuresFlag, ...args] });
}

/** What the native engine says, as JSON. */
export const native = (args, input) =>
  JSON.parse(execFileSync(program("chessquito"), [...args, "--json"], { input }));

export async function startServer(port = "0", args = []) {
  const server = spawn(program("chessquito-board"), ["--port", port, "--no-open", ...args], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  return {
    address: String(await once(server.stdout, "data")).trim(),
    stop: () => server.kill() && once(server, "exit"),
  };
}

export const startSite = () => startHost(process.env.SITE);

/**
 * Runs in the page. `fate(route)` may "fail" a question, "drop" it in silence, or "hold" its answer until
 * `release()`.
 */
function interceptQuestions() {
  const held = [];
  Object.assign(window, {
    fate: () => "",
    held,
    release: () => held.splice(0).forEach((resume) => resume()),
  });
  const { fetch } = window;
  window.fetch = async (url, options) => {
    const fate = url.startsWith("api/") && window.fate(url.slice("api/".length));
    if (fate === "fail") throw new TypeError("Failed to fetch");
    if (fate === "drop") await new Promise((_, reject) => options.signal.addEventListener("abort", reject));
    if (fate !== "hold") return fetch(url, options);
    const response = await fetch(url, { ...options, signal: null });
    return new Promise((resolve) => held.push(() => resolve(response)));
  };
  const { postMessage } = Worker.prototype;
  Worker.prototype.postMessage = function (message) {
    const fate = message.route && window.fate(message.route);
    if (fate === "fail") setTimeout(() => this.dispatchEvent(new ErrorEvent("error")));
    else if (fate === "hold") held.push(() => postMessage.call(this, message));
    else if (fate !== "drop") postMessage.call(this, message);
  };
}

/**
 * Runs in the page, so that each run of a test meets the same puzzles and the same moves. The sequence goes on
 * across reloads and tabs. It is in a cookie, since the page's own storage is under test.
 */
function seedRandomness() {
  if (location.protocol !== "http:") return;
  Math.random = () => {
    const state = (Number(document.cookie.match(/draw=(\d+)/)?.[1] ?? 1) * 48271) % 2147483647;
    document.cookie = `draw=${state}; path=/`;
    return state / 2147483647;
  };
}

/**
 * Opens a page in a new profile, and fails the test at its end if the console shows an error that it did not
 * allow.
 */
export async function openPage(
  t,
  browser,
  url,
  { size = "desktop", allowed = /^$/, prepare, ready = "#status strong", ...options } = {},
) {
  const context = await browser.newContext({
    viewport: SIZES[size],
    hasTouch: size !== "desktop",
    locale: "en-GB",
    reducedMotion: "reduce",
    ...options,
  });
  await context.addInitScript(interceptQuestions);
  await context.addInitScript(seedRandomness);
  if (prepare) await context.addInitScript(prepare);
  const page = await context.newPage();
  page.setDefaultTimeout(15_000);
  const errors = [];
  page.on("console", (message) => {
    if (message.type() === "error") errors.push(message.text());
  });
  page.on("pageerror", (error) => errors.push(String(error)));
  page.on("request", (request) => {
    const isLocal = /^(data:|(blob:)?http:\/\/127\.0\.0\.1:)/.test(request.url());
    if (!isLocal) errors.push(request.url());
  });
  atEnd(t, async () => {
    await context.close();
    // A refusal is an answer like any other.
    assert.deepEqual(
      errors.filter((error) => !allowed.test(error) && !error.includes("status of 400")),
      [],
    );
  });
  await page.goto(url);
  await page.waitForSelector(ready);
  return page;
}

/** The browser that a file's suites share, once the first has asked for it. */
let sharedBrowser;

function shareBrowser() {
  if (sharedBrowser) return;
  sharedBrowser = launch();
  after(async () => (await sharedBrowser).close());
}

/** Defines a suite on one back end. `define` gets `open(t, hash, options)`, and the back end's name. */
function onBackEnd(name, start, define) {
  shareBrowser();
  describe(name, () => {
    let backEnd;
    before(async () => {
      backEnd = await start();
    });
    after(() => backEnd.stop());
    // Most tests have no use for the 7 MB that the site fetches for later.
    const prepare = `Object.defineProperty(navigator, "connection", { value: { saveData: true } });`;
    const open = async (t, hash = "", options = {}) =>
      openPage(t, await sharedBrowser, `${backEnd.address}#${hash}`, {
        ...options,
        prepare: `${prepare} (${options.prepare ?? (() => {})})()`,
      });
    define(open, name);
  });
}

/** For tests of the page itself, which is the same on both back ends. This one opens a page sooner. */
export const onServer = (define) => onBackEnd("server", startServer, define);

export const onSite = (define) => onBackEnd("site", startSite, define);

/**
 * For what the back ends do each in their own way: to fail, cancel, refuse, store and solve. Each route of
 * the API has a test here too.
 */
export function onBothBackEnds(define) {
  onServer(define);
  onSite(define);
}

/** Gives a whole number below its argument. */
export function seeded(state) {
  return (below) => {
    state = (state * 48271) % 2147483647;
    return state % below;
  };
}

/** Waits for a check in the page, which may be asynchronous. */
export async function until(page, check) {
  for (let tries = 0; !(await page.evaluate(check)); tries += 1) {
    assert.ok(tries < 600, `never true: ${check}`);
    await page.waitForTimeout(100);
  }
}

/** Opens another address in the same page. */
export async function goTo(page, hash) {
  await page.evaluate((own) => {
    location.hash = `x&${own}`;
  }, hash);
  await page.waitForURL(/#variant/);
}

export async function centre(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return [x + width / 2, y + height / 2];
}

/** Drags with the mouse, or with a finger. `findTarget` is asked once the piece is up. */
export async function drag(page, from, findTarget, isByTouch) {
  const [x, y] = await centre(from);
  if (!isByTouch) {
    await page.mouse.move(x, y);
    await page.mouse.down();
    await page.mouse.move(x + 20, y, { steps: 2 });
    await page.mouse.move(...(await centre(await findTarget())), { steps: 2 });
    return page.mouse.up();
  }
  const devtools = await page.context().newCDPSession(page);
  const touch = (type, ...points) =>
    devtools.send("Input.dispatchTouchEvent", { type, touchPoints: points.map(([x, y]) => ({ x, y })) });
  await touch("touchStart", [x, y]);
  await touch("touchMove", [x + 20, y]);
  await touch("touchMove", await centre(await findTarget()));
  return touch("touchEnd");
}

/** The summary of each entry of My games, the latest first. */
export const myGames = (page) =>
  page.evaluate(() => {
    document.getElementById("open-new").click();
    document.getElementById("open-recent").click();
    const more = document.getElementById("more-games");
    while (!more.hidden) more.click();
    const summaries = [...document.querySelectorAll("#recent .summary")];
    document.getElementById("recent").close();
    return summaries.map((line) => line.textContent);
  });

/** The records on the device, the oldest first. Playwright is much quicker with one text than many objects. */
export async function storedGames(page) {
  const texts = await page.evaluate(() => {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith("chessquito-game-"));
    return `[${keys.sort().map((key) => localStorage[key])}]`;
  });
  return JSON.parse(texts)
    .map(({ value }) => value)
    .sort((a, b) => a.time - b.time);
}

/** What Share gives. */
export async function shared(page) {
  await page.locator("#open-share").press("Enter");
  await page.waitForFunction(() => document.getElementById("pgn").value);
  return page.evaluate(() => {
    document.getElementById("share").close();
    return Object.fromEntries(["link", "fen", "pgn"].map((id) => [id, document.getElementById(id).value]));
  });
}

/** Loads a text through Share. */
export async function paste(page, text) {
  await page.locator("#open-share").press("Enter");
  await page.fill("#pasted", text);
  await page.locator("#import").press("Enter");
}

/** The name and the text of the file that a button saves. */
export async function download(page, selector) {
  const [file] = await Promise.all([
    page.waitForEvent("download", { timeout: 60_000 }),
    page.locator(selector).press("Enter"),
  ]);
  return { name: file.suggestedFilename(), text: readFileSync(await file.path(), "utf8") };
}

/** After this, Puzzle gives a puzzle. */
export const skipLessons = (page) =>
  page.evaluate(() => {
    localStorage["chessquito-puzzles"] = JSON.stringify({ version: 1, value: { at: "capture-1" } });
  });

export async function shoot(page, name) {
  const folder = process.env.SCREENSHOTS;
  if (folder) await page.screenshot({ path: join(folder, `${name}.png`) });
}
export const field = (page, name) =>
  page.evaluate((key) => new URLSearchParams(location.hash.slice(1)).get(key), name);
export const moves = async (page, name = "moves") => (await field(page, name))?.split(",") ?? [];
export const square = (page, name) => page.locator(`#board [data-square="${name}"]`);
export const says = (page, text) => page.locator("#status", { hasText: text }).waitFor();
export const hasMoves = (page, count) =>
  page.waitForFunction((wanted) => document.querySelectorAll("#moves button").length === wanted, count);

/** A second tap, on another control in the same place, has to come later than a double tap's would. */
export async function tap(page, selector) {
  await page.waitForTimeout(420);
  await page.click(selector);
}

const PIECES = {
  Q: /queen|reine/,
  R: /rook|tour/,
  N: /knight|cavalier/,
  B: /bishop|fou/,
  P: /pawn|pion/,
  K: /king|roi/,
};

/** Makes a move with two clicks. */
export async function play(page, move) {
  const from =
    move[1] === "@"
      ? page.locator(".tray.active").getByLabel(PIECES[move[0]])
      : square(page, move.slice(0, 2));
  await from.and(page.locator(".liftable")).waitFor();
  if ((await from.getAttribute("aria-pressed")) !== "true") await from.click();
  await square(page, move.slice(2)).click();
}

/** Plays the game on the page to its end, with the moves that `choose(moves)` gives. */
export async function playOut(page, choose) {
  while ((await (await page.waitForSelector(".movable, #again")).getAttribute("id")) !== "again") {
    const before = await moves(page);
    await play(page, choose(before));
    await page.locator("#moves button").nth(before.length).waitFor();
  }
}
