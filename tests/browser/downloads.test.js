// The static site's downloads fail in every way, and the host is then mended.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { startWorker } from "./engines.js";
import { FAILURES } from "./host.js";
import { goTo, hasMoves, launch, moves, native, play, playOut, seeded, until } from "./support.js";
import { hasPrefetched, visitSite } from "./visits.js";

const FAILED =
  /Failed to load|MIME type|fetching the script|cannot be (fetched|loaded)|the site (gives|sends)|is not defined/;
/** All that is fetched once the page itself has come. */
const LATER_FILES = /\.(book|wasm)$|(worker|solver|offline)\.js$/;
const ROUNDS = 6;

let browser;
before(async () => {
  // With so little memory, no solve can make up for a download.
  browser = await launch(["--js-flags=--wasm-max-mem-pages=2048"]);
});
after(() => browser.close());

const visit = (t, path, options) => visitSite(t, browser, path, { allowed: FAILED, ...options });
const failing = (files, failure) => (path) => (files.test(path) ? failure : undefined);
const mended = () => undefined;
const problem = (page, text) => page.locator("#problem", { hasText: text }).waitFor();

/** Each book fails, in a way chosen at random, and any other file does half of the time. */
function failingAtRandom(seed) {
  const random = seeded(seed * 7919);
  const failures = Object.values(FAILURES);
  return (path) => {
    const fails = path.endsWith(".book") || (LATER_FILES.test(path) && random(2) === 0);
    return fails ? failures[random(failures.length)] : undefined;
  };
}

for (let seed = 1; seed <= ROUNDS; seed += 1) {
  const variant = ["queen", "pawn", "king"][seed % 3];
  const analysis = (played) => native(["analyse", "--variant", variant, "--moves", played.join(" ")]);

  test(`after random failures, the Robot is perfect again with no reload (seed ${seed})`, async (t) => {
    const hash = `#variant=${variant}&level=20&side=black&seed=${seed}`;
    const [host, page] = await visit(t, hash, { instead: failingAtRandom(seed), ready: "#problem" });
    await page.locator("#moves button").waitFor({ timeout: 60_000 });
    assert.doesNotMatch(await page.innerText("#problem"), /memory/);

    host.instead = mended;
    await goTo(page, `variant=${variant}&level=20&side=black`);
    await playOut(page, (played) => analysis(played).bestmove);
    const review = native(["review", "--variant", variant, "-"], (await moves(page)).join(" "));
    assert.deepEqual(new Set(review.moves.map(({ grade }) => grade)), new Set(["best"]));
    assert.ok(await page.isHidden("#problem"));
    await until(page, hasPrefetched);
  });

  test(`after random failures, the Worker's next answer is exact (seed ${seed})`, async (t) => {
    const [host, page] = await visit(t, "manifest.json", { instead: failingAtRandom(seed), ready: "body" });
    const ask = await startWorker(page);
    const failed = await ask([`newgame ${variant}`, "go depth 20"], "info string");
    assert.match(failed.lines.at(-1), /\.(book|wasm|js)/);

    host.instead = mended;
    await ask(["isready"], "bestmove");
    const { lines } = await ask(["go depth 20"], "bestmove");
    assert.match(lines.at(-2), /score mate/);
    assert.equal(lines.at(-1), `bestmove ${analysis([]).bestmove}`);
  });
}

test("the page names the true cause of each failure, and forgets it once the books have come", async (t) => {
  const [host, page] = await visit(t, "#level=friend", { instead: failing(/\.book$/, FAILURES.dropped) });
  const causes = {
    dropped: /need the network/,
    cut: /need the network/,
    500: /“queen-\w+\.book”\. The site gives error 500/,
    html: /“queen-\w+\.book”\. The site sends a damaged copy of this file, or something else/,
    damaged: /“queen-\w+\.book”\. The site sends a damaged copy/,
  };
  for (const [name, cause] of Object.entries(causes)) {
    host.instead = failing(/\.book$/, FAILURES[name]);
    await page.click("#hint");
    await page.waitForSelector("#dismiss");
    await problem(page, cause);
    if (name !== "damaged") await page.click("#dismiss");
  }
  host.instead = mended;
  await page.waitForSelector("#problem", { state: "hidden", timeout: 60_000 });
  await page.click("#hint");
  await page.waitForSelector(".suggested");
});

test("a page whose module does not come says why, and starts once it does", async (t) => {
  const instead = failing(/board\.wasm$/, FAILURES.html);
  const [host, page] = await visit(t, "#seed=1", { instead, ready: "#problem:has-text('board.wasm')" });
  host.instead = mended;
  await page.waitForSelector("#problem", { state: "hidden" });
  await until(page, () => navigator.serviceWorker.controller !== null);
  host.stop();
  await page.reload();
  await play(page, "Q@a1");
  await hasMoves(page, 2);
});

test("a damaged copy in the browser's cache is fetched afresh", async (t) => {
  const served = new Set();
  const instead = (path) =>
    LATER_FILES.test(path) && !served.has(path) && served.add(path) ? FAILURES.damaged : undefined;
  const [, page] = await visit(t, "#variant=king&level=20&side=black", { instead });
  await hasMoves(page, 1);
  assert.deepEqual([await moves(page), await page.isHidden("#problem")], [["B@b2"], true]);
});

test("the Worker names a module that is served as a web page, and starts at a later command", async (t) => {
  const instead = failing(/engine\.wasm$/, FAILURES.html);
  const [host, page] = await visit(t, "manifest.json", { instead, ready: "body" });
  const ask = await startWorker(page);
  assert.match((await ask([], "info")).lines[0], /cannot start: the site sends a damaged engine\.wasm/);
  host.instead = mended;
  assert.equal((await ask(["go"], "bestmove")).lines.at(-1), "bestmove R@a1");
});
