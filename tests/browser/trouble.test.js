// Answers that fail, vanish, come late or take long.
import assert from "node:assert/strict";
import { test } from "node:test";
import { atEnd } from "./clean-up.js";
import {
  field,
  hasMoves,
  launch,
  moves,
  onBothBackEnds,
  onServer,
  openPage,
  play,
  playOut,
  native,
  says,
  startServer,
  skipLessons,
} from "./support.js";

const hold = (page, held) =>
  page.evaluate((wanted) => {
    window.fate = (route) => (route === wanted ? "hold" : "");
  }, held);
const isHeld = (page) => page.waitForFunction(() => window.held.length > 0);

/** Lets the held answers through, and waits until they would have shown. */
async function release(page) {
  await page.evaluate(() => {
    window.fate = () => "";
    window.release();
  });
  await page.waitForTimeout(600);
}

onServer((open) => {
  test("a new game waits for its answer, visibly, and a touch of the old board does not drop it", async (t) => {
    const page = await open(t, "level=friend&moves=Q@a1");
    await page.evaluate(() => {
      window.fate = (route) => (route === "game" ? "fail" : "");
    });
    await page.click("#open-new");
    await page.check("[name=variant][value=pawn]");
    await page.click("#start");
    await says(page, "Your game is on its way");
    await play(page, "R@b2");
    await page.click("#previous");
    await release(page);
    await page.waitForURL(/variant=pawn/);
    await play(page, "P@b2");
    await hasMoves(page, 1);
  });
});

onBothBackEnds((open) => {
  test("a whole game is played while every third question fails", async (t) => {
    const page = await open(t, "level=20&seed=1&coach=1");
    await page.evaluate(() => {
      let count = 0;
      window.fate = (route) => (route !== "progress" && (count += 1) % 3 === 0 ? "fail" : "");
    });
    await playOut(page, (played) => native(["analyse", "--moves", played.join(" ")]).moves.at(-1).move);
    await says(page, "Black wins!");
    await page.waitForSelector(".bars");
    assert.ok(await page.isHidden("#problem"));
  });

  test("the engine's move is asked for until it comes, and the sign then goes", async (t) => {
    const page = await open(t, "seed=1");
    await page.evaluate(() => {
      window.fate = (route) => (route === "move" ? "fail" : "");
    });
    await play(page, "Q@a1");
    await page.locator("#state .wait", { hasText: "Trying again" }).waitFor();
    assert.equal(await page.locator("svg.icon:empty, svg.figure:empty").count(), 0);
    await release(page);
    await hasMoves(page, 2);
    assert.equal(await page.innerText("#state .wait"), "");
  });

  test("a question that vanishes is asked again", async (t) => {
    const page = await open(t, "seed=1");
    await page.evaluate(() => {
      window.fate = () => {
        window.fate = () => "";
        return "drop";
      };
    });
    await play(page, "Q@a1");
    await page.locator("#state .wait", { hasText: "One moment" }).waitFor();
    await hasMoves(page, 2);
  });

  test("a late puzzle does not replace a newer game", async (t) => {
    const page = await open(t);
    await hold(page, "puzzle");
    await skipLessons(page);
    await page.click("#puzzle");
    await isHeld(page);
    await page.click("#open-new");
    await page.check("[name=variant][value=pawn]");
    await page.click("#start");
    await page.waitForURL(/variant=pawn/);
    await release(page);
    assert.deepEqual([await field(page, "variant"), await field(page, "puzzle")], ["pawn", null]);
  });

  test("a late move, hint, review or verdict is dropped once the page has moved on", async (t) => {
    const page = await open(t, "seed=1");
    await hold(page, "move");
    await play(page, "Q@a1");
    await isHeld(page);
    await page.click("#undo");
    await release(page);
    assert.deepEqual(await moves(page), []);

    await hold(page, "analyse");
    await page.click("#hint");
    await isHeld(page);
    await play(page, "R@b2");
    await hasMoves(page, 2);
    await release(page);
    assert.equal(await page.locator(".suggested").count(), 0);

    await hold(page, "review");
    await page.evaluate(() => {
      location.hash = "fen=r3/4/4/1Q2 w&moves=b1b4,a4b4";
    });
    await isHeld(page);
    await page.click("#again");
    await release(page);
    assert.equal(await page.locator(".bars").count(), 0);

    await hold(page, "analyse");
    await page.evaluate(() => {
      location.hash = "setup=queen,white,5,captured,a1,,,,,a4,,";
    });
    await isHeld(page);
    await page.click("#clear");
    await release(page);
    await says(page, "Put the pieces");
  });

  test("house rules are solved with a sign of progress, and only once", async (t) => {
    const page = await open(t, "variant=king&quiet=2&level=20&side=black");
    await page
      .locator("#state .wait", { hasText: "Working out these rules", has: page.locator("progress[value]") })
      .waitFor();
    await page.locator("#moves button").waitFor({ timeout: 120_000 });
    await page.reload();
    await page.click("#coach");
    await page.locator("#advice button, #state progress[value]").first().waitFor();
    assert.ok(await page.isVisible("#advice"));
  });
});

test("a game goes on once its server is back", async (t) => {
  const browser = await launch();
  atEnd(t, () => browser.close());
  const first = await startServer();
  const page = await openPage(t, browser, `${first.address}#seed=1`, {
    locale: "fr-FR",
    allowed: /ERR_CONNECTION/,
  });
  await first.stop();
  await play(page, "Q@a1");
  await page.locator("#state .wait", { hasText: "Pas de réponse" }).waitFor();
  const second = await startServer(new URL(first.address).port);
  atEnd(t, second.stop);
  await hasMoves(page, 2);
});
