// The page that a match writes.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import axe from "axe-core";
import puppeteer from "puppeteer-core";
import { atEnd } from "./clean-up.js";
import { SIZES, launch, native, onPath, program } from "./support.js";

test("a match's report stands alone, fits a phone, and shows names as text", async (t) => {
  const folder = mkdtempSync(join(tmpdir(), "report-"));
  atEnd(t, () => rmSync(folder, { recursive: true }));
  const names = ["<script>alert(1)</script>", "x".repeat(80), ..."abcdefghij"];
  const engines = names.flatMap((name, level) => ["--engine", `name=${name}`, `option.Skill Level=${level}`]);
  const flags = [
    "--each",
    `cmd=${program("chessquito")}`,
    "--games",
    "2",
    "--accuracy",
    "--html",
    "report.html",
  ];
  execFileSync(program("chessquito-match"), [...engines, ...flags], { cwd: folder });

  const browser = await launch();
  atEnd(t, () => browser.close());
  const page = await browser.newPage({ viewport: SIZES.phone });
  const surprises = [];
  page.on("console", (message) => surprises.push(message.text()));
  page.on("request", (request) => request.url().endsWith("report.html") || surprises.push(request.url()));
  await page.goto(pathToFileURL(join(folder, "report.html")).href);
  assert.deepEqual((await page.locator(".ranking a").allTextContents()).sort(), names.sort());
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), SIZES.phone.width);
  assert.ok((await page.locator(".worst use.white").first().boundingBox()).width > 5, "the pieces are drawn");
  assert.deepEqual(surprises, []);
});

test("at 360 px, a match's and an exam's table show whole names and the faults", async (t) => {
  const folder = mkdtempSync(join(tmpdir(), "report-"));
  atEnd(t, () => rmSync(folder, { recursive: true }));
  const engines = ["Maximilienne", "Barthélémy", "Gwendoline"].flatMap((name) => [
    "--engine",
    `name=${name}`,
  ]);
  const shared = [...engines, "--each", `cmd=${program("chessquito")}`, "--depth", "1", "--html"];
  const run = (...words) => execFileSync(program("chessquito-match"), words, { cwd: folder });
  run(...shared, "match.html", "--games", "2");
  run("exam", ...shared, "exam.html", "--positions", "1", "--variant", "king");

  const browser = await launch();
  atEnd(t, () => browser.close());
  const page = await browser.newPage({ viewport: { width: 360, height: 740 } });
  for (const file of ["match.html", "exam.html"]) {
    await page.goto(pathToFileURL(join(folder, file)).href);
    const lines = await page.$$eval("table a bdi", (names) =>
      names.map((name) => name.getClientRects().length),
    );
    assert.deepEqual([...new Set(lines)], [1]);
    const { x, width } = await page.locator("th", { hasText: "Faults" }).boundingBox();
    assert.ok(x + width <= 360);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  }
});

const CRASHING_ENGINE = `while read -r word rest; do
  case $word in uci) echo uciok ;; isready) echo readyok ;; go) exit 1 ;; esac
done`;

/** Plays a match that has bad moves and crashes. Returns the address of its report, and its games. */
function playMatch(t) {
  const folder = mkdtempSync(join(tmpdir(), "report-"));
  atEnd(t, () => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, "crash.sh"), CRASHING_ENGINE);
  const ours = (level) => ["--engine", `cmd=${program("chessquito")}`, `option.Skill Level=${level}`];
  const flags = "--games 4 --accuracy --html report.html --json out.json".split(" ");
  execFileSync(program("chessquito-match"), ["sh crash.sh", ...ours(0), ...ours(5), ...flags], {
    cwd: folder,
  });
  return {
    address: pathToFileURL(join(folder, "report.html")).href,
    games: JSON.parse(readFileSync(join(folder, "out.json"), "utf8")).games,
  };
}

/** The board, the hands and the quiet count after some moves, as the engine has them. */
function truth(moves) {
  const [, board, hands = "", count] = native(["analyse", "--moves", moves.join(" ")]).fen.match(
    /^([^[ ]+)(?:\[(\w*)\])? . - - (\d+)/,
  );
  const squares = board.replace(/\d/g, (gap) => ".".repeat(Number(gap))).replaceAll("/", "");
  return { squares, hands: [...hands].sort().join(""), count };
}

/** Runs in the page. Reads the same from where a replay has drawn its pieces. */
function drawn(replay) {
  const board = replay.querySelector("svg").getScreenCTM().inverse();
  const [squares, hands] = [Array(16).fill("."), []];
  for (const piece of replay.querySelectorAll("use.white, use.black")) {
    const box = piece.getBoundingClientRect();
    if (box.width === 0) continue;
    const name = piece.getAttribute("href");
    const small = name === "#knight" ? "n" : name[1];
    const letter = piece.matches(".white") ? small.toUpperCase() : small;
    const { x, y } = new DOMPoint(box.x + box.width / 2, box.y + box.height / 2).matrixTransform(board);
    if (x > 80) hands.push(letter);
    else squares[4 * Math.floor(y / 20) + Math.floor(x / 20)] = letter;
  }
  const { counterReset } = getComputedStyle(replay.querySelector("figcaption span"), "::after");
  return { squares: squares.join(""), hands: hands.sort().join(""), count: counterReset.split(" ")[1] };
}

/** Runs in the page. Opens every replay, and returns what the text around each one cites. */
function openReplays() {
  for (const details of document.querySelectorAll("details")) details.open = true;
  return [...document.querySelectorAll(".replay")].map((replay) => ({
    number: Number(replay.closest(".case").textContent.match(/game (\d+)/i)[1]),
    fen: replay.closest(".case").querySelector(".diagram")?.ariaLabel,
  }));
}

/** Presses one of the four buttons under a replay's board. */
async function press(page, replay, button) {
  const { x, y } = await replay.$eval("figure", (figure) => {
    figure.scrollIntoView({ block: "center" });
    return { x: figure.getBoundingClientRect().left, y: figure.getBoundingClientRect().bottom };
  });
  await page.mouse.click(x + 24 + 48 * ["first", "back", "next", "last"].indexOf(button), y - 20);
}

const BROWSERS = {
  Chromium: launch,
  Firefox: () =>
    puppeteer.launch({
      browser: "firefox",
      executablePath: process.env.FIREFOX ?? onPath("firefox-esr") ?? onPath("firefox"),
    }),
};

for (const [name, start] of Object.entries(BROWSERS)) {
  test(`in ${name}, the games that a report cites can be stepped through`, async (t) => {
    const { address, games } = playMatch(t);
    const browser = await start();
    atEnd(t, () => browser.close());
    const page = await browser.newPage();
    await page.goto(address);
    const [citations, replays] = [await page.evaluate(openReplays), await page.$$(".replay")];
    assert.ok(
      citations.some(({ fen }) => fen) && citations.some(({ fen }) => !fen),
      "bad moves, and a fault",
    );
    for (const [index, { number, fen }] of citations.entries()) {
      const { moves } = games[number - 1];
      const ply = await replays[index].$$eval("input", (all) => all.findIndex((input) => input.checked));
      assert.deepEqual(await replays[index].evaluate(drawn), truth(moves.slice(0, ply)));
      if (fen) assert.equal(native(["analyse", "--moves", moves.slice(0, ply).join(" ")]).fen, fen);
      else assert.equal(ply, moves.length);
    }

    const [replay, { moves }] = [replays[0], games[citations[0].number - 1]];
    const shows = async (ply) => assert.deepEqual(await replay.evaluate(drawn), truth(moves.slice(0, ply)));
    const neighbour = await replays[1].evaluate(drawn);
    await press(page, replay, "first");
    for (let ply = 0; ply <= moves.length; ply++) {
      await shows(ply);
      await press(page, replay, "next");
    }
    await press(page, replay, "back");
    await shows(moves.length - 1);
    await (await replay.$("label:nth-child(4)")).click();
    await shows(3);
    for (const [key, ply] of Object.entries({ ArrowRight: 4, Enter: 4, ArrowLeft: 3 })) {
      await page.keyboard.press(key);
      await shows(ply);
    }
    await press(page, replay, "last");
    await shows(moves.length);
    assert.deepEqual(await replays[1].evaluate(drawn), neighbour);
  });
}

test("a replay fits a phone, passes axe, and prints the cited position", async (t) => {
  const browser = await launch();
  atEnd(t, () => browser.close());
  const page = await browser.newPage({ viewport: SIZES.phone });
  await page.goto(playMatch(t).address);
  await page.evaluate(openReplays);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), SIZES.phone.width);
  await page.evaluate(axe.source);
  assert.deepEqual((await page.evaluate(() => window.axe.run(".replay"))).violations, []);

  const replay = page.locator(".worst .replay").first();
  const cited = await replay.evaluate(drawn);
  await replay.locator("label.played").click();
  assert.notDeepEqual(await replay.evaluate(drawn), cited);
  assert.ok(await replay.locator(".arrow").isHidden());
  await page.emulateMedia({ media: "print" });
  assert.deepEqual(await replay.evaluate(drawn), cited);
  assert.ok(await replay.locator(".arrow").isVisible());
});
