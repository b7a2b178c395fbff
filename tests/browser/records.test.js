// A record changes only when someone plays, and an address only chooses what is shown.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  goTo,
  hasMoves,
  launch,
  moves,
  myGames,
  onServer,
  openPage,
  play,
  repositoryFile,
  says,
  seeded,
  skipLessons,
  startServer,
  tap,
} from "./support.js";

const ENDGAME = "fen=r3/4/4/1Q2 w";
const MAX_GAMES = 50;
const STEPS = 400;
const SUMMARIES = { "1-0": "White won", "0-1": "Black won", "1/2-1/2": "Drawn" };

/** Playwright is much quicker to bring one text out of the page than many objects. */
async function storedGames(page) {
  const text = await page.evaluate(() => localStorage.getItem("chessquito-games"));
  return JSON.parse(text)?.value ?? [];
}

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

/** Runs in the page, so that a test can tell when it has nothing more to wait for. */
function countQuestions() {
  const { fetch } = window;
  window.questions = 0;
  window.fetch = async (...request) => {
    window.questions += 1;
    try {
      const response = await fetch(...request);
      await response.clone().text();
      return response;
    } finally {
      window.questions -= 1;
    }
  };
}

/** Runs in the page. */
async function stateAtRest() {
  for (let calm = 0; calm < 3;) {
    await new Promise((resume) => setTimeout(resume, 4));
    const isBusy = window.questions > 0 || !document.querySelector("#status:not(.thinking) strong");
    calm = isBusy ? 0 : calm + 1;
  }
  const fields = new URLSearchParams(location.hash.slice(1));
  const status = document.querySelector("#status strong").textContent;
  const result = { "White wins!": "1-0", "Black wins!": "0-1", "A draw!": "1/2-1/2" }[status];
  return {
    hash: location.hash,
    seed: Number(fields.get("seed")),
    moves: fields.get("moves") ?? "",
    result: document.getElementById("again") ? result : undefined,
    hasRedo: document.getElementById("redo") !== null,
  };
}

/** Runs in the page. Clicks one of the first few that match, and tells whether there was any. */
function clickOne([selector, choice]) {
  const controls = [...document.querySelectorAll(selector)].filter((own) => own.ariaDisabled !== "true");
  controls[choice % controls.length]?.click();
  return controls.length > 0;
}

test(`in ${STEPS} random steps over two tabs, no finished game changes, and Redo undoes Undo`, async (t) => {
  const [browser, server] = [await launch(), await startServer()];
  const first = await openPage(t, browser, `${server.address}#level=friend&${ENDGAME}`, {
    prepare: countQuestions,
  });
  t.after(() => browser.close().then(server.stop));
  await skipLessons(first);
  const second = await first.context().newPage();
  await second.goto(`${server.address}#level=0&${ENDGAME}`);
  const tabs = [first, second].map((page) => ({ page, undone: [] }));
  const random = seeded(11);
  const addresses = [];
  const finished = new Map();
  const counts = { finished: 0, redo: 0 };
  const log = [];
  let lastList = [];
  let shown = [];

  async function check(tab) {
    const state = (tab.state = await tab.page.evaluate(stateAtRest));
    addresses.push(state.hash);
    const name = `${state.seed} ${state.moves} ${state.result}`;
    if (state.result && !finished.has(name)) {
      finished.set(name, `${SUMMARIES[state.result]}, ${state.moves.split(",").length} move`);
      counts.finished += 1;
    }
    const games = (await storedGames(tab.page)).filter(({ seating }) => !seating.puzzle);
    const list = games.map(({ seating, main, result }) => `${seating.seed} ${main} ${result}`);
    // Only the oldest of a full list may go.
    if (lastList.length === MAX_GAMES && !list.includes(lastList.at(-1))) finished.delete(lastList.at(-1));
    // To draw My games is slow, and most steps change none of them.
    if (list.toSorted().join() !== lastList.toSorted().join()) shown = await myGames(tab.page);
    lastList = list;
    for (const [game, summary] of finished) {
      const isKept = list.includes(game) && shown.some((line) => line.startsWith(summary));
      assert.ok(isKept, `${game} is lost after ${log.slice(-8)}`);
    }
  }

  const click = (tab, selector, among = 1) => tab.page.evaluate(clickOne, [selector, random(among)]);
  const leave = (tab, act, argument) => {
    tab.undone = [];
    return tab.page.evaluate(act, argument).then(() => tab.page.waitForTimeout(40));
  };
  const acts = {
    async move(tab) {
      for (
        let left = 1 + random(4);
        left > 0 && (await click(tab, ".movable:not(.selected)", 2));
        left -= 1
      ) {
        await click(tab, ".target", 2);
        tab.undone = [];
        await check(tab);
      }
    },
    async undo(tab) {
      if (await click(tab, "#undo")) tab.undone.push(tab.state.moves);
    },
    async redo(tab) {
      const expected = tab.state.hasRedo ? tab.undone.pop() : undefined;
      await click(tab, "#redo");
      if (expected === undefined) return;
      await check(tab);
      assert.equal(tab.state.moves, expected, `Redo, after ${log.slice(-8)}`);
      counts.redo += 1;
    },
    step: (tab) => click(tab, "#previous, #next, #last, #return", 4),
    back: (tab) => leave(tab, () => window.navigation.canGoBack && history.back()),
    forward: (tab) => leave(tab, () => history.forward()),
    reload: (tab) => tab.page.reload(),
    address: (tab) => leave(tab, (hash) => void (location.hash = hash), addresses[random(addresses.length)]),
    puzzle: (tab) => leave(tab, () => document.getElementById("puzzle").click()),
    "new game": (tab) =>
      leave(tab, () => ["open-new", "start"].forEach((id) => document.getElementById(id).click())),
  };
  const often = ["move", "move", "move", "move", "undo", "undo", "undo", "redo", "redo", "address", "back"];
  const names = [...Object.keys(acts), ...often, ...often];

  for (const tab of tabs) await check(tab);
  let tab = tabs[0];
  for (let count = 0; count < STEPS; count += 1) {
    if (random(4) === 0) tab = tabs[random(2)];
    const name = names[random(names.length)];
    log.push(`${name} in tab ${tabs.indexOf(tab) + 1}`);
    await acts[name](tab);
    await check(tab);
    if (tab.state.hash.includes("puzzle=") && tab.state.moves === "") tab.undone = [];
  }
  t.diagnostic(`${counts.finished} finished games, ${counts.redo} times Redo`);
  assert.ok(counts.finished >= 10 && counts.redo >= 10);
});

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
      "Black won, 2 moves",
      "Not finished, 1 move",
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

  test("what the released page stored opens with the same games and stars", async (t) => {
    const { storage, games, stars } = JSON.parse(repositoryFile("tests/data/page-storage-v1.json"));
    const page = await open(t, "level=0", {
      prepare: `() => localStorage.length || Object.assign(localStorage, ${JSON.stringify(storage)})`,
    });
    assert.deepEqual(
      await myGames(page),
      games.map(({ summary }) => summary),
    );
    // A game that is opened goes to the top, so the last is always the next to open.
    for (const { moves: main, status, sides, remarks } of games.toReversed()) {
      await page.locator("#open-new").press("Enter");
      await page.locator("#open-recent").press("Enter");
      await page.locator("#recent .entry").last().press("Enter");
      await page.waitForURL((url) => url.hash.endsWith(`moves=${main}`));
      await says(page, status);
      assert.equal(await page.locator("#sides button").count(), sides);
      assert.equal(await page.innerText("#remarks"), remarks);
    }
    // Those games have house rules, which a puzzle would have to wait for.
    await goTo(page, "lesson=safe");
    await page.click("#open-ladder");
    const labels = (all) => all.map(({ ariaLabel }) => ariaLabel).filter((label) => !label.startsWith("0"));
    assert.deepEqual(await page.locator("#ladder-steps small").evaluateAll(labels), stars);
  });
});
