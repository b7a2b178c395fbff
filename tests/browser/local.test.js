// What the command line adds to the page: engines to play and to watch, and a file of games.
import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, beforeEach, describe, test } from "node:test";
import { fileURLToPath } from "node:url";
import { faultsOfScreen } from "./screens.js";
import {
  FINISHED,
  field,
  hasMoves,
  launch,
  moves,
  native,
  onBothBackEnds,
  openPage,
  play,
  playOut,
  program,
  says,
  shared,
  shoot,
  startServer,
} from "./support.js";

/** It has markup, and the signs that an address gives a meaning to. */
const FAULTY = "<b>Bug</b> & C++ #1, 100%";
const AGAINST_FAULTY = `engine=${encodeURIComponent(FAULTY)}&seed=1`;
const GAME_COUNT = 120;

const pathOf = (relative) => fileURLToPath(new URL(relative, import.meta.url));
const command = (...words) => words.map((word) => `'${word}'`).join(" ");
const analysis = (played) => native(["analyse", "--moves", played.join(" ")]);
const press = (page, selector) => page.locator(selector).first().press("Enter");
const shows = (page, selector, text) => page.locator(selector, { hasText: text }).first().waitFor();

/** Game 7 is broken. Of the others, Ann has the even ones, and White wins every third. */
function fileOfGames() {
  let text = "";
  for (let number = 1; number <= GAME_COUNT; number += 1) {
    const white = number % 2 === 0 ? "Ann" : "<i>Bob</i>";
    const result = number % 3 === 0 ? "1-0" : "0-1";
    const reply = number === 7 ? "Q@a1" : "Q@b3";
    text += `[White "${white}"]\n[Black "Rival ${number}"]\n[Result "${result}"]\n\n`;
    text += `1. Q@a1 ${reply} {Note ${number}${number === 4 ? ", lost on time" : ""}} ${result}\n\n`;
  }
  return text;
}

describe("with engines and a file", () => {
  const folder = mkdtempSync(join(tmpdir(), "local-"));
  const behave = (behaviour) => writeFileSync(join(folder, "behaviour"), behaviour);
  let browser;
  let server;
  before(async () => {
    behave("");
    writeFileSync(join(folder, "class.pgn"), fileOfGames());
    const faulty = [process.execPath, pathOf("faulty-engine.js"), program("chessquito"), FAULTY];
    browser = await launch();
    server = await startServer("0", [
      join(folder, "class.pgn"),
      ...["--timeout", "2000"],
      ...["--engine", command("python3", pathOf("../../tools/match/example_engine.py"))],
      ...["--engine", command(...faulty, join(folder, "behaviour"))],
    ]);
  });
  beforeEach(() => behave(""));
  after(async () => {
    await browser.close();
    await server.stop();
    rmSync(folder, { recursive: true });
  });
  const open = (t, hash, options) =>
    openPage(t, browser, `${server.address}#${hash}`, { allowed: /status of 502/, ...options });

  test("a whole game against the example engine, with the coach, a hint and the review", async (t) => {
    const page = await open(t, "seed=1");
    await press(page, "#open-new");
    await page.locator("#choose-opponent").getByLabel("Example").check();
    await press(page, "#start");
    await page.waitForURL(/engine=Example/);
    assert.equal(await page.getAttribute("#far .avatar", "aria-label"), "Black, Example");
    await press(page, "#coach");
    await page.waitForSelector("#advice button");
    await press(page, "#hint");
    await page.waitForSelector(".suggested");
    await playOut(page, (played) => analysis(played).bestmove);
    await says(page, "White wins!");

    const played = await moves(page);
    const truths = [];
    for (let ply = 1; ply < played.length; ply += 2) {
      const { outcome, plies } = analysis(played.slice(0, ply));
      truths.push(`${outcome} in ${plies}`);
    }
    await page.reload();
    await page.waitForSelector(".bars");
    assert.deepEqual(await page.locator("#scores td:last-child").allInnerTexts(), truths);
    assert.deepEqual(new Set(await page.locator("#scores td b").allInnerTexts()), new Set(["no score"]));

    await press(page, "#open-new");
    assert.ok(await page.locator("#choose-opponent").getByLabel("Example").isChecked());
  });

  test("a mistake against an engine has its reason", async (t) => {
    const page = await open(t, `engine=Example&${FINISHED}`);
    await press(page, "#retry[aria-disabled=false]");
    await says(page, "Find a better move!");
    await press(page, "#why");
    await page.waitForSelector("#replay");
    await press(page, "#return");
    await shows(page, "#lesson .latest", "Example");
  });

  test("after a crash, the last lines show, the game is kept, and the engine is asked again", async (t) => {
    const page = await open(t, AGAINST_FAULTY);
    await play(page, "R@a1");
    await hasMoves(page, 2);
    behave("crash");
    await play(page, analysis(await moves(page)).bestmove);
    await says(page, "crashed");
    const lines = await page.innerText("#last-lines");
    assert.match(lines, /^> position .*R@a1/m);
    assert.match(lines, /^! <b>IndexError<\/b>: no such square$/m);

    behave("");
    await press(page, "#previous");
    await says(page, "Looking back");
    await press(page, "#next");
    await says(page, "crashed");
    await press(page, "#open-new");
    await press(page, "#open-recent");
    await shows(page, "#recent .entry b", FAULTY);
    await shows(page, "#recent .entry", "Not finished, 3 moves");
    await page.keyboard.press("Escape");

    await press(page, "#ask-again");
    await hasMoves(page, 4);
    assert.equal(await field(page, "engine"), FAULTY);
    await playOut(page, (played) => analysis(played).bestmove);
    await says(page, "White wins!");
  });

  test("a hang and an illegal move are told apart, and a move that is played again asks again", async (t) => {
    behave("hang");
    const page = await open(t, `${AGAINST_FAULTY}&moves=R@a1`);
    await says(page, "did not answer in time");
    behave("cheat");
    await press(page, "#ask-again");
    await says(page, "played an illegal move");
    await shows(page, "#last-lines", "< bestmove a1a1");
    behave("");
    await press(page, "#undo");
    await play(page, "R@a1");
    await hasMoves(page, 2);
  });

  test("two engines are watched, paused and stepped, and only what is untrue is marked", async (t) => {
    const page = await open(t, "seed=1");
    await press(page, "#open-new");
    await page.locator("#choose-opponent").getByLabel("Example").check();
    await page.locator("#choose-player").getByLabel(FAULTY).check();
    await press(page, "#start");
    await page.locator("#moves button").nth(1).waitFor();
    await press(page, "#run");
    await says(page, "Paused");
    assert.equal(await page.locator("#scores mark").count(), 0);
    await shows(page, "#scores tbody tr:first-child", /mate 11.*win in 20$/);

    // The address opens a game paused.
    await page.goto(`${server.address}#watch=${encodeURIComponent(FAULTY)}&engine=Example&seed=2`);
    await hasMoves(page, 0);
    behave("boast");
    await press(page, "#step");
    await hasMoves(page, 1);
    await says(page, /Said: mate 1\. Truth: win in \d+\. False mate\. Illegal line\. +Paused/);
    await shows(page, "#scores small", /pv \S+ <i>a1a1<\/i>/);
    await page.waitForTimeout(1000);
    assert.equal((await moves(page)).length, 1);

    behave("");
    await press(page, "#run");
    await page.locator("#again").waitFor({ timeout: 60_000 });
    await says(page, "White wins!");
    assert.equal(await page.locator("#scores tbody tr").count(), (await moves(page)).length);
    assert.deepEqual(await page.locator("#scores mark").allInnerTexts(), ["False mate", "Illegal line"]);
  });

  test("an engine is watched against an animal, and against itself", async (t) => {
    for (const [opponent, scoreCount] of [
      ["level=5", 1],
      ["engine=Example", 2],
    ]) {
      const page = await open(t, `watch=Example&${opponent}`);
      for (const count of [1, 2]) {
        await press(page, "#step");
        await hasMoves(page, count);
      }
      assert.equal(await page.locator("#scores tbody tr").count(), scoreCount);
    }
  });

  test("the file opens first, with pages and a filter, to which a game returns", async (t) => {
    const page = await open(t, "", { ready: "#games .entry" });
    await shows(page, "#games-count", "Games 1 to 50 of 120.");
    assert.equal(await page.innerText("#games .entry b >> nth=0"), "1. <i>Bob</i> – Rival 1");
    assert.match(await page.innerText("#games .entry:disabled"), /^7\. .*a1 is occupied/);
    await press(page, "#games-next");
    await shows(page, "#games .entry", "51. ");
    await page.fill("#games-page", "99");
    await press(page, "#games-page");
    await shows(page, "#games-count", "Games 101 to 120 of 120.");

    await page.getByLabel("Player").fill("nobody");
    await shows(page, "#games-count", "No game is found.");
    await page.getByLabel("Player").fill("Ann");
    await shows(page, "#games-count", "Games 1 to 50 of 60.");
    await page.locator("#games").getByLabel("Result").selectOption("Player lost");
    await shows(page, "#games-count", "Games 1 to 40 of 40.");
    assert.deepEqual(await page.locator("#games .entry mark").allInnerTexts(), ["On time."]);
    await page.locator("#games").getByLabel("Result").selectOption("White won");
    await shows(page, "#games-count", "Games 1 to 20 of 20.");

    const returns = [() => page.goBack(), () => press(page, "#open-file")];
    for (const returnToList of returns) {
      await press(page, "#games .entry >> nth=1");
      await shows(page, "#remarks", "Ann – Rival 12");
      await says(page, "White wins!");
      await returnToList();
      await shows(page, "#games[open] .entry:focus", "12. Ann – Rival 12");
      await shows(page, "#games-count", "Games 1 to 20 of 20.");
    }
    await page.reload();
    await shows(page, "#games-count", "Games 1 to 20 of 20.");
    await page.keyboard.press("Escape");
    await page.reload();
    await shows(page, "#remarks", "Note 12");
    await press(page, "#open-new");
    await press(page, "#open-recent");
    assert.equal(await page.locator("#recent .entry").count(), 0);
  });

  test("the token is kept across reloads and is in no link, and without it nothing is named", async (t) => {
    const token = new URL(server.address).searchParams.get("token");
    const page = await open(t, "engine=Example");
    await page.reload();
    await play(page, "Q@a1");
    await hasMoves(page, 2);
    const given = [page.url(), ...Object.values(await shared(page))];
    assert.ok(token.length >= 32 && given.every((text) => !text.includes(token)));

    for (const url of [page.url(), page.url().replace("#", "?token=wrong#")]) {
      const stranger = await openPage(t, browser, url, { allowed: /status of 401/ });
      await shows(stranger, "#absent", "no engine named");
      assert.ok((await stranger.isHidden("#open-file")) && (await stranger.isHidden("#problem")));
    }
  });

  for (const [size, locale] of [
    ["phone", "fr-FR"],
    ["landscape", "en-GB"],
  ]) {
    test(`these screens fit a ${size} in ${locale}, and axe finds no serious fault`, async (t) => {
      const page = await open(t, "", { size, locale, ready: "#games .entry" });
      const faults = [];
      async function inspect(name) {
        await shoot(page, `${size}-${locale}-${name}`);
        faults.push(...(await faultsOfScreen(page, name)));
      }
      await inspect("file");
      await page.keyboard.press("Escape");
      await press(page, "#open-new");
      await inspect("new-game-with-engines");

      behave("boast");
      await page.goto(`${server.address}#${AGAINST_FAULTY}&watch=${encodeURIComponent(FAULTY)}`);
      for (const count of [1, 2]) {
        await press(page, "#step");
        await hasMoves(page, count);
      }
      await inspect("watching");
      behave("cheat");
      await press(page, "#step");
      await page.waitForSelector("#last-lines");
      await inspect("fault");
      // The last lines are shown whole, so one scrolls to their end.
      assert.deepEqual(faults, ["fault: lesson is out of view"]);
    });
  }
});

onBothBackEnds((open) => {
  test("with no engine and no file, none of their code is loaded", async (t) => {
    const page = await open(t);
    await press(page, "#open-new");
    assert.equal(await page.locator("#choose-opponent .tile").count(), 6);
    assert.ok((await page.isHidden("#choose-player")) && (await page.isHidden("#open-file")));
    const loaded = await page.evaluate(() =>
      performance.getEntriesByType("resource").map(({ name }) => name),
    );
    assert.ok(loaded.some((url) => url.endsWith("/main.js")));
    assert.deepEqual(
      loaded.filter((url) => url.includes("/local/")),
      [],
    );
  });

  test("a game with an engine that is not here opens and says so, and no animal takes its place", async (t) => {
    const page = await open(t, `${AGAINST_FAULTY}&moves=R@a1,Q@b3`);
    await shows(page, "#absent", `no engine named “${FAULTY}”`);
    await play(page, "Q@a2");
    await says(page, "An engine is missing");
    await page.waitForTimeout(300);
    assert.equal((await moves(page)).length, 3);

    await press(page, "#open-new");
    await press(page, "#start");
    await page.waitForSelector("#absent", { state: "detached" });
    await press(page, "#open-new");
    await press(page, "#open-recent");
    await page.locator("#recent .entry", { hasText: FAULTY }).press("Enter");
    await says(page, "An engine is missing");
  });
});
