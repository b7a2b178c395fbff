// My games lasts: with many games, with storage full, and from one device to another.
import assert from "node:assert/strict";
import { test } from "node:test";
import { FIRST_WIN_SEED, addGames } from "./family.js";
import { faultsOfScreen } from "./screens.js";
import {
  WON,
  download,
  field,
  goTo,
  hasMoves,
  myGames,
  onBothBackEnds,
  onServer,
  paste,
  play,
  says,
  shoot,
  storedGames,
  tap,
} from "./support.js";

const press = (page, selector) => page.locator(selector).first().press("Enter");
const shows = (page, selector, text) => page.locator(selector, { hasText: text }).first().waitFor();
const choose = (page, input, text) =>
  page.setInputFiles(input, { name: "games.pgn", mimeType: "text/plain", buffer: Buffer.from(text) });

async function openList(page) {
  await press(page, "#open-new");
  await press(page, "#open-recent");
}

/** Runs in the page. */
function fillStorage() {
  for (let size = 2 ** 22, index = 0; size >= 1; index += 1) {
    try {
      localStorage[`other-${index}`] = "x".repeat(size);
    } catch {
      size = Math.floor(size / 2);
    }
  }
}

onServer((open) => {
  test("among 2,000 games, the first win against the Owl opens in three taps, and a new game drops none", async (t) => {
    const page = await open(t, "", { size: "phone" });
    await addGames(page, 2000);
    const before = await storedGames(page);
    for (const selector of ["#open-new", "#open-recent", "#first-wins [title^=Owl]"])
      await tap(page, selector);
    await says(page, "White wins!");
    assert.equal(await field(page, "seed"), String(FIRST_WIN_SEED));

    await goTo(page, "level=0");
    await play(page, "Q@a1");
    await hasMoves(page, 2);
    assert.deepEqual((await storedGames(page)).slice(0, -1), before);
  });

  test("the list says who won from the player's side, keeps its order, and can be narrowed", async (t) => {
    const page = await open(t, "", { size: "phone" });
    await addGames(page, 60);
    const all = await myGames(page);
    assert.deepEqual(all.slice(-4), [
      "Drawn, 13 moves",
      "You lost, 15 moves",
      "You won, 15 moves",
      "You won, 15 moves",
    ]);
    await openList(page);
    await shoot(page, "my-games");
    await press(page, "#by-opponent [title=Owl]");
    await shows(page, "#recent-order", "13 games");
    await press(page, "#by-result button:has-text('Won')");
    await shows(page, "#recent-order", "7 games");
    await press(page, "#recent-order button");
    await shows(page, "#recent .entry", /Owl.*You won.*as White.*Jan 8, 2020/);
    await press(page, "#recent .entry");
    await page.waitForURL(new RegExp(`seed=${FIRST_WIN_SEED}&`));
    assert.deepEqual(await myGames(page), all);
  });

  test("with storage full, the page says so at once, loses no game, and makes room once all are saved", async (t) => {
    const page = await open(t, "level=friend&seed=1", { size: "phone", locale: "fr-FR" });
    await addGames(page, 30);
    await page.evaluate(fillStorage);
    await play(page, "Q@a1");
    await shows(page, "#problem", "Plus de place");
    await shoot(page, "storage-full");
    assert.deepEqual(await faultsOfScreen(page, "full"), []);
    await goTo(page, `level=15&seed=99&${WON}`);
    let wasAsked = false;
    page.on("dialog", (dialog) => {
      wasAsked ||= dialog.type() === "beforeunload";
      dialog.accept();
    });
    await page.reload();
    await shows(page, "#problem", "Plus de place");
    assert.deepEqual(
      [wasAsked, (await myGames(page)).length, (await storedGames(page)).length],
      [true, 32, 30],
    );

    const { text } = await download(page, "#rescue");
    assert.equal(text.match(/^\[Event /gm).length, 32);
    await press(page, "#by-opponent [title=Escargot]");
    await shoot(page, "make-room");
    await press(page, "#make-room");
    await page.waitForSelector("#problem", { state: "hidden" });
    const left = await storedGames(page);
    assert.equal(left.length, 26);
    assert.ok(left.every(({ seating }) => seating.level !== 0) && left.at(-1).seating.seed === 99);
  });

  test("an old list that finds no room is shown, and stays where it is", async (t) => {
    const page = await open(t);
    await addGames(page, 3);
    const value = (await storedGames(page)).map((record) => ({ ...record, pieces: [] }));
    const list = JSON.stringify({ version: 1, value });
    await page.evaluate((text) => [localStorage.clear(), (localStorage["chessquito-games"] = text)], list);
    await page.evaluate(fillStorage);
    await page.reload();
    await shows(page, "#problem", "Storage is full");
    assert.equal((await myGames(page)).length, 3);
    assert.equal(await page.evaluate(() => localStorage["chessquito-games"]), list);
  });

  test("a saved file loads as people really keep it, and what cannot be loaded is named", async (t) => {
    const page = await open(t);
    await addGames(page, 3);
    await openList(page);
    const { text } = await download(page, "#save-all");
    const files = [
      [`\uFEFF${text.replaceAll("\n", "\r\n")}`, "Added 3 games.", ""],
      [Buffer.from(`\uFEFF${text}`, "utf16le"), "Added 3 games.", ""],
      [text.replaceAll("\n", "\r"), "Added 3 games.", ""],
      [`\n\n${text}\uFEFF${text}`, "Added 3 games. Already here: 3.", ""],
      [text.replace("B@b2", "B@a1"), "Added 2 games.", "Left out: 1 game. Game 1: a1 is occupied."],
      [
        text.replace("version=1", "version=2"),
        "Added 2 games.",
        "Left out: 1 game. Game 1: That was not saved",
      ],
      [
        text.replaceAll("[Event", "[Occasion"),
        "Added 0 games.",
        "Left out: 1 game. Game 1: It runs into the next",
      ],
      ["1. Q@a1 *", "", "That was not saved from My games."],
      [text.padEnd(10_000_001), "", "That file is larger than 10 MB"],
    ];
    for (const [content, news, problem] of files) {
      await page.evaluate(() => localStorage.clear());
      await page.keyboard.press("Escape");
      await openList(page);
      await choose(page, "#all-file", content);
      await shows(page, "#recent .contents", news || problem);
      assert.equal(await page.textContent("#recent-news"), news);
      assert.equal(
        (await page.textContent("#recent-problem")).slice(0, problem.length || undefined),
        problem,
      );
    }
  });
});

onBothBackEnds((open) => {
  test("all the games are saved as one PGN, and another device loads them as they were, once", async (t) => {
    const page = await open(
      t,
      "variant=pawn&quiet=9&pawn=3&level=friend&side=black&line=P@b2,N@c1&moves=P@b2,R@a4",
    );
    await addGames(page, 45);
    await goTo(page, `engine=${encodeURIComponent('Zoé "& <b>')}&moves=Q@a1,Q@d4`);
    await press(page, "#open-new");
    await press(page, "#start");
    await play(page, "Q@a1");
    await hasMoves(page, 2);
    await paste(page, '[White "Chloé"]\n1. Q@a1 {A corner} R@d4 1-0');
    await says(page, "By resignation");
    await play(page, "N@b2");
    await hasMoves(page, 3);
    await openList(page);
    const { name, text } = await download(page, "#save-all");
    assert.match(name, /^chessquito-20\d\d-\d\d-\d\d-\d{4}-My-games\.pgn$/);

    const other = await open(t, "", { locale: "fr-FR" });
    await openList(other);
    await choose(other, "#all-file", text);
    await shows(other, "#recent-news", "49 parties en plus.");
    const gist = ({ rules, fen, seating, main, sides, result, time, source }) => ({
      ...{ fen, seating, main, sides, result, time },
      rules: [rules.variant, rules.quiet_limit, rules.pawn_value],
      loaded: source && [source.names, source.notes[1], source.termination],
    });
    assert.deepEqual((await storedGames(other)).map(gist), (await storedGames(page)).map(gist));

    await choose(page, "#all-file", text);
    await shows(page, "#recent-news", "Added 0 games. Already here: 49.");
    await other.keyboard.press("Escape");
    await press(other, "#open-share");
    await choose(other, "#file", text);
    await shows(other, "#recent-news", /0 partie en plus. Déjà là.: 49/);
  });
});
