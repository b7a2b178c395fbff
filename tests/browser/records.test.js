// A record changes only when someone plays, and an address only chooses what is shown.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  goTo,
  hasMoves,
  moves,
  myGames,
  onServer,
  play,
  repositoryFile,
  says,
  shared,
  storedGames,
  tap,
} from "./support.js";

const ENDGAME = "fen=r3/4/4/1Q2 w";

async function playAll(page, ...line) {
  for (const move of line) {
    const count = (await moves(page)).length;
    await play(page, move);
    await hasMoves(page, count + 1);
  }
}

async function step(page, id, count) {
  await page.click(`#${id}`);
  await hasMoves(page, count);
}

onServer((open) => {
  test("Undo, a win and Back leave the win in My games, with its chart", async (t) => {
    const page = await open(t, `level=friend&${ENDGAME}`);
    await playAll(page, "b1b2", "a4a3", "b2c2");
    await step(page, "undo", 2);
    await playAll(page, "b2a3");
    await page.goBack();
    await says(page, "Black to move");
    assert.deepEqual(await myGames(page), ["White won, 3 moves"]);
    await page.click("#open-new");
    await page.click("#open-recent");
    await tap(page, "#recent .entry");
    await page.waitForSelector(".bars");
  });

  test("each game from a bookmark is another game, and looking at it changes nothing", async (t) => {
    const bookmark = `level=friend&seed=1&${ENDGAME}`;
    const page = await open(t, bookmark);
    await playAll(page, "b1b4", "a4b4");
    const before = await storedGames(page);
    for (const older of [`${bookmark}&moves=b1b4`, `${bookmark}&moves=b1b2&line=b1b3`, bookmark]) {
      await goTo(page, older);
      assert.deepEqual(await storedGames(page), before);
    }
    await playAll(page, "b1b4");
    await goTo(page, bookmark);
    await playAll(page, "b1b2", "a4a3", "b2a3");
    assert.deepEqual(await myGames(page), [
      "White won, 3 moves",
      "Not finished, 1 move",
      "Black won, 2 moves",
    ]);
  });

  test("Redo brings back what was last undone, even after a reload", async (t) => {
    const page = await open(t, "level=friend");
    await playAll(page, "Q@a1", "Q@d4");
    await step(page, "undo", 1);
    for (const move of ["R@b2", "Q@a1"]) {
      await step(page, "undo", 0);
      await playAll(page, move);
    }
    await step(page, "undo", 0);
    await page.reload();
    await step(page, "redo", 1);
    assert.deepEqual([await moves(page), await myGames(page)], [["Q@a1"], ["Not finished, 1 move"]]);
  });

  test("Undo while the animal thinks, another move and Back make no game that nobody played", async (t) => {
    const page = await open(t, "level=5&seed=1");
    await page.evaluate(() => (window.fate = (route) => route === "move" && "hold"));
    await playAll(page, "Q@a1");
    await step(page, "undo", 0);
    await page.evaluate(() => (window.fate = () => ""));
    await play(page, "R@b2");
    await hasMoves(page, 2);
    await page.goBack();
    await page.waitForURL(/moves=Q@a1,/);
    const games = await storedGames(page);
    assert.deepEqual(
      games.map(({ main }) => main[0]),
      ["R@b2"],
    );
  });

  test("a game by post is one game on each device, and a link that went another way changes none", async (t) => {
    const devices = [await open(t, `level=friend&${ENDGAME}`), await open(t)];
    const line = ["b1b2", "a4a3", "b2c2", "a3a4", "c2a4"];
    for (const [ply, move] of line.entries()) {
      const [mover, other] = [devices[ply % 2], devices[1 - (ply % 2)]];
      await playAll(mover, move);
      await goTo(other, (await shared(mover)).link.split("#")[1]);
      await hasMoves(other, ply + 1);
      for (const device of devices) {
        assert.deepEqual(
          (await storedGames(device)).map(({ main }) => main),
          [line.slice(0, ply + 1)],
        );
      }
    }
    const [page] = devices;
    const start = page
      .url()
      .split("#")[1]
      .replace(/&moves=.*/, "");
    await goTo(page, `${start}&moves=b1c1`);
    assert.deepEqual(await myGames(page), ["White won, 5 moves"]);
    // Nobody can play on in a game that is over, so that is kept at once, and only once.
    for (let visits = 0; visits < 2; visits += 1) await goTo(page, `${start}&moves=b1b4,a4b4`);
    assert.deepEqual(await myGames(page), ["Black won, 2 moves", "White won, 5 moves"]);
  });

  test("a game that was only looked at, or never touched, takes no place", async (t) => {
    const page = await open(t, "level=5&side=black");
    await hasMoves(page, 1);
    await page.reload();
    for (const hash of [
      `level=friend&${ENDGAME}`,
      "level=friend&white=Ann&moves=Q@a1",
      "level=friend&result=*&moves=R@a1",
    ]) {
      await goTo(page, hash);
      await page.reload();
      await page.waitForSelector(".movable");
    }
    assert.deepEqual(await page.evaluate(() => Object.keys(localStorage)), []);
    await playAll(page, "Q@d4");
    assert.deepEqual(await myGames(page), ["Not finished, 2 moves"]);
  });

  for (const release of ["0.1", "0.2"]) {
    test(`what the page of version ${release} stored opens with the same games and stars`, async (t) => {
      const { storage, games, stars } = JSON.parse(repositoryFile(`tests/data/page-storage-${release}.json`));
      const page = await open(t, "level=0", {
        prepare: `() => localStorage.length || Object.assign(localStorage, ${JSON.stringify(storage)})`,
      });
      const withoutPicture = ({ pieces, picture, ...fields }) => (pieces ?? picture) && fields;
      const old = JSON.parse(storage["chessquito-games"]).value.sort((a, b) => a.time - b.time);
      assert.deepEqual((await storedGames(page)).map(withoutPicture), old.map(withoutPicture));
      assert.equal(await page.evaluate(() => localStorage["chessquito-games"]), undefined);
      assert.deepEqual(
        await myGames(page),
        games.map(({ summary }) => summary),
      );
      for (const [index, { moves: main, status, sides, remarks }] of games.entries()) {
        await page.locator("#open-new").press("Enter");
        await page.locator("#open-recent").press("Enter");
        await page.locator("#recent .entry").nth(index).press("Enter");
        await page.waitForURL((url) => url.hash.endsWith(`moves=${main}`));
        await says(page, status);
        assert.equal(await page.locator("#sides button").count(), sides);
        assert.equal(await page.innerText("#remarks"), remarks);
      }
      // Those games may have house rules, which a puzzle would have to wait for.
      await goTo(page, "lesson=safe");
      await page.click("#open-ladder");
      const labels = (all) => all.map(({ ariaLabel }) => ariaLabel).filter((label) => !label.startsWith("0"));
      assert.deepEqual(await page.locator("#ladder-steps small").evaluateAll(labels), stars);
    });
  }
});
