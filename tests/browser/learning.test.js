// First lessons, the plan and its practice, and what is printed.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import {
  field,
  goTo,
  moves,
  myGames,
  native,
  onBothBackEnds,
  onServer,
  play,
  says,
  shoot,
  square,
  tap,
} from "./support.js";

const stars = (page, count) =>
  page
    .locator("#lesson")
    .getByLabel(new RegExp(`^${count} star`))
    .waitFor();

/** Follows the hints to the end of an exercise. */
async function finishExercise(page) {
  while ((await (await page.waitForSelector("#hint, #restart")).getAttribute("id")) === "hint") {
    await page.locator("#hint").press("Enter");
    await page.locator(".suggested").press("Enter");
    await page.waitForSelector(".suggested", { state: "detached" });
  }
  await says(page, "Well done");
}

const practised = async (page) => (await moves(page, "practice")).filter(Boolean);

/** Plays the plan's moves in Practise, until the game has so many. */
async function followPlan(page, plies) {
  for (let before = await practised(page); before.length < plies; before = await practised(page)) {
    await play(
      page,
      native(["plan", "--variant", "queen", "--moves", before.join(" ")])
        .steps.at(-1)
        .moves.at(-1),
    );
    await page.waitForURL((url) => url.hash.split(",").length >= before.length + 2);
  }
}

/** The number of pages that a document takes on each size of paper. */
async function printedPages(page, html) {
  const paper = await page.context().newPage();
  await paper.setContent(html);
  const counts = [];
  for (const format of ["A4", "Letter"]) {
    counts.push((await paper.pdf({ format })).toString("latin1").match(/\/Type \/Page\b/g).length);
  }
  await paper.close();
  return counts;
}

async function savedSheet(page) {
  await page.waitForSelector("#save-sheet[aria-disabled=false]");
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.locator("#save-sheet").press("Enter"),
  ]);
  return readFileSync(await download.path(), "utf8");
}

/** The tests' own scripts are put into every frame, and the preview rightly refuses them. */
const allowed = /Blocked script execution in 'about:srcdoc'/;

onServer((open) => {
  test("all the first lessons can be finished, and then the puzzles begin", async (t) => {
    const page = await open(t);
    await page.click("#puzzle");
    const seen = new Set();
    for (let count = 0; count < 17 * 3; count += 1) {
      await page.waitForURL(new RegExp(`exercise=${1 + (count % 3)}`));
      seen.add(new URL(page.url()).hash.match(/lesson=([\w-]+)/)[1]);
      await finishExercise(page);
      await stars(page, 1 + (count % 3));
      await page.locator("#onward").press("Enter");
    }
    await says(page, "Find the one winning move");
    assert.match(await page.innerText("#lesson"), /Capture · One move/);
    assert.deepEqual([seen.size, await myGames(page)], [17, []]);
    assert.equal(await field(page, "side"), "white");
  });

  test("an exercise that was skipped comes back, and a double tap on Next skips none", async (t) => {
    const page = await open(t, "lesson=rook-star");
    await page.locator("#skip").press("Enter");
    await page.waitForURL(/exercise=2/);
    await finishExercise(page);
    await page.dblclick("#onward", { delay: 60 });
    await page.waitForTimeout(200);
    assert.equal(await field(page, "exercise"), "3");
    await finishExercise(page);
    await stars(page, 2);
    await page.locator("#onward").press("Enter");
    await page.waitForURL(/lesson=rook-star&exercise=1/);
    await finishExercise(page);
    await stars(page, 3);
  });

  test("the star hides no other mark, and a check and a mate show their goal", async (t) => {
    const page = await open(t, "lesson=rook-star", { size: "phone" });
    await square(page, "a1").click();
    const dot = await square(page, "a4")
      .locator(".marks")
      .evaluate((marks) => getComputedStyle(marks, "::before").display);
    assert.notEqual(dot, "none");
    await page.click("#hint");
    await page.waitForSelector(".goal ~ .bulb");
    await shoot(page, "star-with-hint");
    for (const [lesson, king] of [
      ["check", "d4"],
      ["mate", "a4"],
    ]) {
      await goTo(page, `lesson=${lesson}`);
      await square(page, king).locator(".aim").waitFor();
    }
    await shoot(page, "mate-goal");
  });

  test("Practise brings every exception and hard defence, and soon again one that was missed", async (t) => {
    const page = await open(t);
    const { drills } = await page.evaluate(() =>
      fetch("api/guide", { method: "POST", body: "{}" }).then((own) => own.json()),
    );
    for (const id of ["open-rules", "open-plan", "practise"])
      await page.locator(`#${id}:visible`).press("Enter");
    await says(page, "Follow the plan");
    const seen = [];
    async function next() {
      const seed = await field(page, "seed");
      await page.locator("#onward").press("Enter");
      await page.waitForURL((url) => !url.hash.includes(`seed=${seed}&`));
      seen.push(await practised(page));
    }
    for (let count = 0; count <= drills.length; count += 1) await next();
    assert.deepEqual(seen.slice(1), drills);
    await page.locator("#hint").press("Enter");
    await page.reload();
    for (let count = 0; count < 3; count += 1) await next();
    assert.deepEqual(seen.at(-1), drills.at(-1));
  });

  test("Practise counts an exchange, and refuses one that gives a queen for a bishop", async (t) => {
    const page = await open(t, "level=20&practice=B@b2,N@d3,R@d4,B@c2,Q@c4,R@b1,N@a3,Q@d2", {
      size: "phone",
    });
    const { counts } = native(["plan", "--moves", (await practised(page)).join(" ")]);
    const { text } = counts.find(({ move }) => move === "c4b3");
    assert.ok((await page.innerText("#advice")).includes(text));
    await play(page, "c4b3");
    await says(page, "That is not the plan");
    assert.ok((await page.innerText("#lesson")).startsWith(text));
    await shoot(page, "practice-counts");
  });
});

onBothBackEnds((open, backEnd) => {
  test("a lesson refuses a bad move, shows why one fails, and gives one star for each position", async (t) => {
    const page = await open(t, "lesson=safe");
    assert.equal(await page.locator(".arrow.bad").getAttribute("data-to"), "b2");
    await square(page, "b2").click();
    await square(page, "b3").click();
    await page.waitForSelector("#status.refused");
    await square(page, "a4").click();
    await says(page, "Not that one");
    assert.equal(await page.locator(".arrow.bad").getAttribute("data-to"), "a4");
    await stars(page, 0);
    for (let round = 0; round < 2; round += 1) {
      await tap(page, "#restart");
      await play(page, "b2d3");
      await says(page, "Well done");
      await stars(page, 1);
    }
    await page.reload();
    await stars(page, 1);
    await goTo(page, "lesson=castle");
    await page.getByText("There is no such lesson.").waitFor();
  });

  test("the plan is read in either language, and practised to a game that can be played on", async (t) => {
    const page = await open(t, "level=5&moves=Q@a1,Q@d4");
    await page.click("#open-rules");
    await tap(page, "#open-plan");
    await page.getByText("First, put your bishop on b2.").waitFor();
    await tap(page, "#practise");
    await says(page, "Follow the plan");
    await play(page, "R@a1");
    await says(page, "That wins as well");
    await page.click("#language");
    assert.equal(await page.innerText("#lesson"), "D’abord, pose ton fou en b2.");
    await page.click("#language");
    assert.equal(await page.getAttribute("#far .avatar", "aria-label"), "Black, Robot");
    await followPlan(page, 8);
    await says(page, "White can win from here");
    const drops = await moves(page, "practice");
    assert.deepEqual(await myGames(page), ["Not finished, 2 moves"]);
    await page.click("#play");
    await page.waitForURL(/moves=/);
    assert.deepEqual(await moves(page), drops);
  });

  test("house rules have no plan, and the page says so", async (t) => {
    const page = await open(t, "level=friend&quiet=7");
    await page.click("#open-rules");
    await tap(page, "#open-plan");
    await page.getByText("There is no plan for these house rules.").waitFor();
    assert.ok(await page.isHidden("#practise"));
  });

  // The page is the same on both, so each has one language.
  const locale = backEnd === "site" ? "fr-FR" : "en-GB";

  test(`each plan fits one page of A4 and of Letter, in ${locale}`, async (t) => {
    const page = await open(t, "", { locale, allowed });
    for (const rules of [
      "variant=queen",
      "variant=pawn",
      "variant=king&king=free",
      "variant=king&king=first",
    ]) {
      await goTo(page, `level=friend&${rules}`);
      for (const id of ["open-rules", "open-plan", "print-plan"])
        await page.locator(`#${id}:visible`).press("Enter");
      assert.deepEqual(await printedPages(page, await savedSheet(page)), [1, 1], rules);
    }
  });

  test(`a sheet has the theme that was chosen, and prints on two pages, in ${locale}`, async (t) => {
    const page = await open(t, "variant=king&lesson=check", { locale, allowed });
    await page.click("#open-ladder");
    await tap(page, "#open-sheet");
    const entries = await page.evaluate(() => history.length);
    const preview = page.frameLocator("#preview iframe");
    for (const [theme, title] of [
      [/Checkmate|Mat/, /checkmates|les mats/],
      [/Placing|Pose/, /placing|la pose/],
    ]) {
      const label = await page.locator("#sheet option", { hasText: theme }).innerText();
      await page.locator("#sheet select").first().selectOption({ label });
      await preview.locator("h1", { hasText: title }).waitFor();
      assert.equal(await preview.locator(".puzzles figure").count(), 6);
      assert.deepEqual(await printedPages(page, await savedSheet(page)), [2, 2]);
    }
    await page.evaluate(() => {
      document.querySelector("#preview iframe").contentWindow.print = () => (window.hasPrinted = true);
    });
    await page.click("#print");
    assert.deepEqual(await page.evaluate(() => [window.hasPrinted, history.length]), [true, entries]);
  });
});
