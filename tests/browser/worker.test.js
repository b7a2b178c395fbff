// chessquito.js, the engine as a Worker.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { atEnd } from "./clean-up.js";
import { goThrough, randomPositions, solvedPositions, startProcess, startWorker } from "./engines.js";
import { launch, openPage, repositoryFile, startSite } from "./support.js";

let browser;
before(async () => {
  browser = await launch();
});
after(() => browser.close());

async function start(t, options) {
  const host = await startSite();
  atEnd(t, host.stop);
  const page = await openPage(t, browser, `${host.address}example.html`, {
    ready: "pre:has-text('bestmove')",
    ...options,
  });
  const books = () =>
    host.sent.filter(({ path }) => path.endsWith(".book")).map(({ path }) => path.match(/\/(.*)-/)[1]);
  return { host, page, books, ask: await startWorker(page) };
}

const withoutCosts = ({ lines }) =>
  lines.filter((line) => !line.startsWith("info string")).map((line) => line.replace(/ nodes .* pv/, " pv"));

test("the example page talks to it", async (t) => {
  const { page } = await start(t);
  await page.click("button");
  await page.locator("pre", { hasText: "bestmove B@c3" }).waitFor();
});

test(
  "it gives the values and the moves of solved.txt, as the native engine does",
  { timeout: 600_000 },
  async (t) => {
    const { ask } = await start(t);
    const own = startProcess();
    atEnd(t, () => own(["quit"]));
    for (const { commands, moves } of solvedPositions()) {
      const every = [...commands, "setoption name MultiPV value 64", "go"];
      const [all, nativeAll] = [await ask(every, "bestmove"), await own(every, "bestmove")].map((answer) =>
        withoutCosts(answer).slice(-moves.length - 1),
      );
      assert.deepEqual(all, nativeAll);
      const scoreOf = (outcome, plies) =>
        ({ win: `mate ${Math.floor(plies / 2) + 1}`, loss: `mate -${Math.ceil(plies / 2)}`, draw: "cp 0" })[
          outcome
        ];
      const expected = moves
        .map((text) => text.split(/[=:]/))
        .map(([move, ...value]) => `${move} ${scoreOf(...value)}`);
      assert.deepEqual(
        all
          .slice(0, -1)
          .map((line) => line.replace(/.* score (.*) wdl .* pv (\S+).*/, "$2 $1"))
          .sort(),
        expected.sort(),
      );

      const best = ["setoption name MultiPV value 1", "go"];
      assert.deepEqual(
        withoutCosts(await ask(best, "bestmove")).slice(-2),
        withoutCosts(await own(best, "bestmove")).slice(-2),
      );
    }
  },
);

test("it replays the transcripts of protocol.md", async (t) => {
  const { page } = await start(t);
  const transcripts = repositoryFile("protocol.md")
    .split("```transcript\n")
    .slice(1)
    .map((text) => text.split("\n```")[0].split("\n"));
  assert.ok(transcripts.length >= 8);
  for (const transcript of transcripts) {
    const ask = await startWorker(page);
    for (const line of transcript) {
      if (line.startsWith("> ")) {
        await ask([line.slice(2)]);
      } else {
        // The advice to run a program does not apply.
        const pattern = line
          .replace(/: for perfect play.*/, "")
          .replace(/[$()*+.?[\]^{|}]/g, "\\$&")
          .replaceAll("…", ".*");
        assert.match((await ask([], "")).lines[0], new RegExp(`^${pattern}$`));
      }
    }
    assert.deepEqual((await ask(["isready"], "readyok")).lines, ["readyok"]);
  }
});

test("it loads a book only for an exact answer, and only once", async (t) => {
  const { page, ask, books } = await start(t);
  await ask(
    ["uci\nisready", "newgame pawn", "go depth 4", "setoption name Skill Level value 5", "go", "d"],
    "Fen",
  );
  assert.deepEqual(books(), []);
  const { lines } = await ask(
    ["setoption name Skill Level value 20", "setoption name AutoBook value false", "go", "status"],
    "status",
  );
  assert.match(lines.join("\n"), /^info depth 22 .*\nbestmove B@b2\nstatus ongoing$/);
  await (
    await startWorker(page)
  )(["newgame pawn", "go"], "bestmove");
  assert.deepEqual(books(), ["pawn"]);
});

test("a busy Worker makes tablebases, which change no answer", async (t) => {
  const { ask } = await start(t);
  await ask(["newgame queen", "go"], "bestmove");
  const fens = randomPositions("queen", 5, 400);
  const [first] = await goThrough(ask, fens);
  const [again] = await goThrough(ask, fens.slice(0, 1));
  const nodes = ({ info }) => Number(info.match(/ nodes (\d+)/)[1]);
  assert.ok(nodes(again) < nodes(first) / 2, `${first.info}\n${again.info}`);
  assert.deepEqual(withoutCosts({ lines: [again.info] }), withoutCosts({ lines: [first.info] }));
});

test("while a book is on its way, isready, stop and the clock are heeded", async (t) => {
  const { host, ask } = await start(t);
  let letThrough;
  const late = new Promise((resolve) => {
    letThrough = resolve;
  });
  host.instead = (path) => (path.endsWith(".book") ? late : undefined);
  assert.deepEqual((await ask(["go", "isready"], "readyok")).lines, ["readyok"]);
  assert.match((await ask(["stop"], "bestmove")).lines[0], /still on its way/);
  assert.match((await ask(["go movetime 200"], "bestmove")).lines.at(-2), /score cp/);
  await ask(["xboard", "new", "st 100", "go", "ping 1"]);
  letThrough();
  assert.deepEqual((await ask([], "pong")).lines, ["move R@a1", "pong 1"]);
});

test("a search with no end rests, so that stop is seen, and quit ends the Worker", async (t) => {
  const { page, ask } = await start(t);
  const { lines } = await ask(
    ["setoption name OwnBook value false", "setoption name Threads value 2", "go infinite", "isready"],
    "readyok",
  );
  assert.match([...lines, ...(await ask(["stop"], "bestmove")).lines].at(-2), /^(readyok|info depth)/);
  for (const option of ["BookFile value my.book", "Hash value 16384"]) {
    assert.match((await ask([`setoption name ${option}`], "info")).lines[0], /error/);
  }
  await Promise.all([page.workers().at(-1).waitForEvent("close"), ask(["quit"])]);
});

test("with too little memory for a solve, it says so and searches without", async (t) => {
  const host = await startSite();
  const small = await launch(["--js-flags=--wasm-max-mem-pages=2048"]);
  atEnd(t, () => small.close().then(host.stop));
  const page = await openPage(t, small, `${host.address}example.html`, { ready: "pre" });
  const ask = await startWorker(page);
  const { lines } = await ask(["setoption name QuietLimit value 6", "go"], "bestmove");
  assert.ok(
    lines.some((line) => line.includes("too little memory")),
    lines.join("\n"),
  );
});
