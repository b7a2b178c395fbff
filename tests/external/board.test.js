// Drives the board's page, and a match's report, in Chromium. Set SCREENSHOTS to a folder to keep pictures of it.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const SIZES = { phone: { width: 375, height: 667 }, desktop: { width: 1280, height: 800 } };
const FINISHED = "moves=B@c4,R@b3,R@c1,N@a4,N@a2,Q@d4,Q@a3,B@b1,a2b4,d4d1,a3a1,d1d2,b4c2";
let server, browser, address;

before(async () => {
  server = spawn(join(process.env.PROGRAMS, "chessquito-board"), ["--port", "0", "--no-open"]);
  address = String(await once(server.stdout, "data")).trim();
  const candidates = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
  browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? candidates.find(existsSync) });
});

after(async () => {
  await browser?.close();
  server.kill();
});

/** Opens the page, and fails the test at its end if the console shows an error that it did not allow. */
async function open(t, hash = "", { size = "desktop", allowed = /^$/, ...options } = {}) {
  const context = await browser.newContext({ viewport: SIZES[size], hasTouch: size === "phone", locale: "en-GB", reducedMotion: "reduce", ...options });
  const page = await context.newPage();
  const errors = [];
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  page.on("pageerror", (error) => errors.push(String(error)));
  page.on("request", (request) => /^(data:|http:\/\/127\.0\.0\.1:)/.test(request.url()) || errors.push(request.url()));
  t.after(async () => {
    await context.close();
    assert.deepEqual(errors.filter((error) => !allowed.test(error)), []);
  });
  await page.goto(`${address}#${hash}`);
  await page.waitForSelector("#status strong");
  return page;
}

const shoot = (page, name) => process.env.SCREENSHOTS && page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`) });
const field = (page, name) => page.evaluate((key) => new URLSearchParams(location.hash.slice(1)).get(key), name);
const moves = async (page) => (await field(page, "moves"))?.split(",") ?? [];
const square = (page, name) => page.locator(`[data-square="${name}"]`);
const says = (page, text) => page.locator("#status", { hasText: text }).waitFor();

async function centre(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return [x + width / 2, y + height / 2];
}

/** Brings the focus to a cell with Tab and the arrows alone. */
async function walkTo(page, goal) {
  const place = (element) => [...document.querySelectorAll("#table .cell")].indexOf(element);
  const wanted = await goal.evaluate(place);
  for (let presses = 0; presses < 60; presses += 1) {
    const now = await (await page.evaluateHandle(() => document.activeElement)).evaluate(place);
    if (now === wanted) return;
    const rows = Math.floor(wanted / 4) - Math.floor(now / 4);
    const arrow = rows === 0 ? (wanted < now ? "ArrowLeft" : "ArrowRight") : rows < 0 ? "ArrowUp" : "ArrowDown";
    await page.keyboard.press(now < 0 ? "Tab" : arrow);
  }
  assert.fail("the keyboard cannot reach the cell");
}

/** Each makes one move, given the piece's cell and a function that picks a marked target. */
const HANDS = {
  async clicks(page, from, pickTarget, size) {
    const press = size === "phone" ? "tap" : "click";
    await from[press]();
    await (await pickTarget())[press]();
  },
  async drags(page, from, pickTarget, size) {
    const [x, y] = await centre(from);
    if (size === "desktop") {
      await page.mouse.move(x, y);
      await page.mouse.down();
      await page.mouse.move(x + 20, y, { steps: 2 });
      await page.mouse.move(...(await centre(await pickTarget())), { steps: 2 });
      return page.mouse.up();
    }
    const devtools = await page.context().newCDPSession(page);
    const touch = (type, ...points) => devtools.send("Input.dispatchTouchEvent", { type, touchPoints: points.map(([x, y]) => ({ x, y })) });
    await touch("touchStart", [x, y]);
    await touch("touchMove", [x + 30, y]);
    await touch("touchMove", await centre(await pickTarget()));
    return touch("touchEnd");
  },
  async keys(page, from, pickTarget) {
    await walkTo(page, from);
    await page.keyboard.press("Enter");
    await walkTo(page, await pickTarget());
    await page.keyboard.press("Space");
  },
};

const GAMES = [["queen", "clicks", "white"], ["pawn", "clicks", "black"], ["king", "clicks", "white"], ["pawn", "drags", "white"], ["king", "keys", "black"]];
for (const size of Object.keys(SIZES)) {
  for (const [variant, hand, side] of GAMES) {
    test(`a whole ${variant} game by ${hand}, on a ${size}`, async (t) => {
      const page = await open(t, `variant=${variant}&king=first&level=5&seed=3&side=${side}`, { size });
      for (let turn = 0; ; turn += 1) {
        await page.waitForSelector(".movable, #again:not([hidden])");
        if (await page.isVisible("#again")) break;
        const pick = async (selector) => {
          await page.waitForSelector(selector);
          return page.locator(selector).nth((7 * turn) % (await page.locator(selector).count()));
        };
        const played = (await moves(page)).length;
        let target;
        await HANDS[hand](page, await pick(".movable"), async () => square(page, target = await (await pick(".target")).getAttribute("data-square")), size);
        await page.locator("#moves button").nth(played).waitFor();
        assert.equal((await moves(page))[played].slice(2), target);
        for (const always of ["#countdown", "#far .points", "#near .points"]) {
          const box = await page.locator(always).boundingBox();
          assert.ok(box.y >= 0 && box.y + box.height <= SIZES[size].height, `${always} is out of view`);
        }
        if (turn === 5) await shoot(page, `${size}-${variant}-${hand}`);
      }
      assert.ok((await moves(page)).length >= 8);
      await says(page, /(wins|draw)! \w.*\./);
      await page.waitForSelector(".bars");
      assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
      await shoot(page, `${size}-${variant}-${hand}-end`);
    });
  }

  test(`a new game of kings has "king first" chosen, on a ${size}`, async (t) => {
    const page = await open(t, "", { size });
    await page.click("#open-new");
    await page.check("[name=variant][value=king]");
    assert.ok(await page.isChecked("[name=placement][value=first]"));
    await page.check("[name=opponent][value=people]");
    await shoot(page, `${size}-new-game`);
    await page.click("summary");
    await page.fill("[name=quiet]", "10");
    await page.click("#start");
    await page.waitForURL(/variant=king&quiet=10&pawn=1&king=first&level=friend/);
    assert.equal(await page.locator(".movable").getAttribute("aria-label"), "white king, in hand");
    assert.equal(await page.locator("#countdown i.lit").count(), 10);
  });

  test(`the coach, the hint and undo, on a ${size}`, async (t) => {
    const page = await open(t, "fen=2R1/1N2/1nBr/Qqb1 w&level=20", { size });
    await page.click("#coach");
    await page.locator("#advice button").nth(14).waitFor();
    await square(page, "c4").click();
    assert.equal(await square(page, "c3").getAttribute("aria-label"), "c3, empty, possible move, draw");
    assert.equal(await square(page, "d4").innerText(), "14");
    await shoot(page, `${size}-coach`);
    await page.click("#hint");
    await page.locator("[data-square=b1].suggested").click();
    await page.locator("#moves button").nth(1).waitFor();
    assert.equal(await page.locator(".last").count(), 2);
    await page.click("#undo");
    await page.waitForSelector("#undo:disabled");
    assert.deepEqual(await moves(page), []);
  });

  test(`the page speaks French, and has the rules, on a ${size}`, async (t) => {
    const page = await open(t, "fen=r2k/4/4/K2N w", { size, locale: "fr-FR" });
    await says(page, "Échec !");
    assert.equal(await square(page, "a4").getAttribute("aria-label"), "a4, tour noire");
    await shoot(page, `${size}-check`);
    await page.click("#open-rules");
    await page.getByText("Cavalier", { exact: true }).waitFor();
    assert.equal(await page.locator(".gallery figure").nth(1).locator(".target").count(), 4);
    await shoot(page, `${size}-rules`);
    await page.keyboard.press("Escape");
    await page.click("#language");
    await page.reload();
    await says(page, "Check!");
  });
}

test("a finished game can be stepped through, and a reload loses nothing", async (t) => {
  const page = await open(t, `level=friend&${FINISHED}`);
  await says(page, "A draw! The countdown is over: 14 points to 14.");
  await page.click("#turning");
  assert.equal(await page.locator(".bars .column").count(), 14);
  assert.equal(await page.locator(".column.turning.current").count(), 1);
  await page.click("#first");
  await page.click("#next");
  await page.reload();
  assert.equal(await page.locator(".last").getAttribute("aria-label"), "c4, white bishop, last move");
  assert.equal((await moves(page)).length, 13);
});

test("a piece glides to its square", async (t) => {
  const page = await open(t, "level=friend&moves=Q@a1", { reducedMotion: "no-preference" });
  const gliding = await page.evaluate(() => {
    document.getElementById("previous").click();
    return document.getAnimations().filter(({ effect }) => effect.target.matches(".piece")).length;
  });
  assert.equal(gliding, 1);
});

test("a puzzle takes only its one winning move", async (t) => {
  const page = await open(t, "puzzle=1&level=20&fen=3b/n2q/N1rB/1R1Q w");
  await square(page, "b1").click();
  await square(page, "a1").click();
  await says(page, "Try again");
  await square(page, "a2").click();
  await square(page, "b4").click();
  await says(page, "Well done");
  await page.click("#puzzle");
  await says(page, "Find the one winning move");
  assert.doesNotMatch(await field(page, "fen"), /n2q/);
});

test("PGN and FEN go out and in, and imported text stays text", async (t) => {
  const page = await open(t, FINISHED, { size: "phone", allowed: /status of 400/ });
  await page.click("#open-share");
  assert.equal(await page.inputValue("#fen"), "n1B1/1r2/2Nq/QbR1[] b - - 5 7");
  const [download] = await Promise.all([page.waitForEvent("download"), page.click("#download")]);
  const pgn = readFileSync(await download.path(), "utf8");
  await page.fill("#pasted", "1. <img/src=x/onerror=alert`1`>");
  await page.click("#import");
  await page.locator("#import-problem", { hasText: "<img/src=x" }).waitFor();
  assert.equal(await page.locator("dialog img").count(), 0);
  await shoot(page, "phone-share");

  await page.fill("#pasted", "r3/4/4/1P2 w");
  await page.click("#import");
  await page.waitForURL(/variant=pawn/);
  await page.click("#open-share");
  await page.setInputFiles("#file", { name: "game.pgn", mimeType: "text/plain", buffer: Buffer.from(`[Annotator "Chloé"]\r\n${pgn}`, "latin1") });
  await page.waitForFunction(() => document.getElementById("pasted").value.includes("Chloé"));
  await page.click("#import");
  await page.waitForURL((url) => url.hash.endsWith(FINISHED));
});

test("a bad link gives the cause and a board to play on", async (t) => {
  const page = await open(t, "moves=Q@a1,Q@a1", { allowed: /status of 400/ });
  await page.locator("#problem", { hasText: "a1 is occupied" }).waitFor();
  assert.equal(await page.locator(".movable").count(), 4);
});

test("a match's report stands alone, fits a phone, and shows names as text", async (t) => {
  const folder = mkdtempSync(join(tmpdir(), "report-"));
  t.after(() => rmSync(folder, { recursive: true }));
  const names = ["<script>alert(1)</script>", "x".repeat(80), ..."abcdefghij"];
  const engines = names.flatMap((name, level) => ["--engine", `name=${name}`, `option.Skill Level=${level}`]);
  const flags = ["--each", `cmd=${join(process.env.PROGRAMS, "chessquito")}`, "--games", "2", "--accuracy", "--html", "report.html"];
  execFileSync(join(process.env.PROGRAMS, "chessquito-match"), [...engines, ...flags], { cwd: folder });

  const page = await browser.newPage({ viewport: SIZES.phone });
  t.after(() => page.close());
  const surprises = [];
  page.on("console", (message) => surprises.push(message.text()));
  page.on("request", (request) => request.url().endsWith("report.html") || surprises.push(request.url()));
  await page.goto(pathToFileURL(join(folder, "report.html")).href);
  assert.deepEqual((await page.locator(".ranking a").allTextContents()).sort(), names.sort());
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), SIZES.phone.width);
  assert.ok((await page.locator(".worst use.white").first().boundingBox()).width > 5, "the pieces are drawn");
  assert.deepEqual(surprises, []);
});
