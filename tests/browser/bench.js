// Measures the static site, and the Worker beside the native engine: tests/browser/run bench
import { goThrough, randomPositions, startProcess, startWorker } from "./engines.js";
import { addGames } from "./family.js";
import { bytesBeforeFirstMove } from "./measures.js";
import { download, launch, startSite } from "./support.js";

const ROUNDS = 3;

/** 20 positions at each ply from 1 to 12. The first ply has only 12. */
function samplePositions(variant) {
  const fens = [];
  for (let ply = 1; ply <= 12; ply += 1) {
    fens.push(...randomPositions(variant, ply, ply === 1 ? 12 : 20));
  }
  return fens;
}

/** The milliseconds that the Worker and then the native engine take to answer. */
async function timeBoth(commands) {
  const inWorker = await askWorker([...commands, "go"], "bestmove");
  const natively = await askNative([...commands, "go"], "bestmove");
  return { worker: inWorker.milliseconds, native: natively.milliseconds };
}

/** Runs in the page. The median milliseconds that My games takes to show, and a move to be made and stored. */
async function timeListAndMove() {
  const click = (selector) => document.querySelector(selector).click();
  const drawn = () => new Promise((resume) => requestAnimationFrame(() => setTimeout(resume)));
  async function timed(act, isDone) {
    await drawn();
    const start = performance.now();
    act();
    while (!isDone()) await new Promise((resume) => setTimeout(resume));
    // This makes the browser lay the page out.
    document.body.getBoundingClientRect();
    return performance.now() - start;
  }
  const [lists, moves] = [[], []];
  for (let round = 0; round < 15; round += 1) {
    click("#open-new");
    lists.push(
      await timed(
        () => click("#open-recent"),
        () => document.querySelector("#recent[open] .entry"),
      ),
    );
    location.hash = "level=friend";
    await timed(
      () => {},
      () => location.hash.startsWith("#variant"),
    );
    click(".movable");
    moves.push(
      await timed(
        () => click(".target"),
        () => document.querySelector("#moves button"),
      ),
    );
  }
  return [lists, moves].map((times) => times.sort((a, b) => a - b)[7]);
}

async function timeMyGames(count) {
  const [page, other] = [await browser.newPage(), await browser.newPage()];
  for (const own of [page, other]) await own.goto(`${host.address}#level=friend`);
  await addGames(page, count);
  await page.waitForSelector(".movable");
  const [list, move] = await page.evaluate(timeListAndMove);
  for (const own of [page, other]) {
    for (const id of ["#open-new", "#open-recent"]) await own.locator(id).press("Enter");
  }
  const start = performance.now();
  const { text } = await download(page, "#save-all");
  const saved = performance.now();
  await other.setInputFiles("#all-file", {
    name: "all.pgn",
    mimeType: "text/plain",
    buffer: Buffer.from(text),
  });
  await other.getByText("Added").waitFor({ timeout: 120_000 });
  const times = [list, move, saved - start, performance.now() - saved].map((time) => time.toFixed(0));
  console.log(`With ${count} games, the ms of the list, a move, Save all and Load: ${times.join(", ")}`);
  for (const own of [page, other]) await own.close();
}

const browser = await launch();
const host = await startSite();
const kilobytes = (await bytesBeforeFirstMove(browser)) / 1000;
console.log(`Before the first move against the Snail: ${kilobytes.toFixed(0)} KB, gzipped`);
for (const count of [20, 2000]) await timeMyGames(count);

const page = await browser.newPage();
await page.goto(`${host.address}example.html`);
const askWorker = await startWorker(page);
const askNative = startProcess();
await timeBoth(["setoption name TableMemory value 0"]);
console.log(
  "Exact answers on 20 positions at each ply from 1 to 12, in turns: " +
    "the Worker's ms, the native ms, and their ratio",
);
for (const variant of ["queen", "pawn", "king"]) {
  const fens = samplePositions(variant);
  for (const [what, lines] of Object.entries({ "best move": 1, "all moves": 64 })) {
    await timeBoth([`newgame ${variant}`, `setoption name MultiPV value ${lines}`]);
    const total = { worker: 0, native: 0 };
    for (let round = 0; round < ROUNDS; round += 1) {
      for (const fen of fens) {
        const { worker, native } = await timeBoth([`position fen ${fen}`]);
        total.worker += worker;
        total.native += native;
      }
    }
    const count = ROUNDS * fens.length;
    const figures = [total.worker / count, total.native / count, total.worker / total.native];
    console.log(`  ${variant}, ${what}: ${figures.map((figure) => figure.toFixed(2)).join(", ")}`);
  }
}
const seconds = (milliseconds) => `${(milliseconds / 1000).toFixed(1)} s`;
for (const variant of ["queen", "pawn"]) {
  const { worker, native } = await timeBoth([`newgame ${variant}`, "setoption name QuietLimit value 6"]);
  const times = `${seconds(worker)} in the Worker, ${seconds(native)} natively, on every core`;
  console.log(`Solving ${variant} with QuietLimit 6: ${times}`);
}
for (const variant of ["queen", "pawn", "king"]) {
  const fens = samplePositions(variant);
  for (const megabytes of [0, 100]) {
    const ask = await startWorker(page);
    await ask([`setoption name TableMemory value ${megabytes}`, `newgame ${variant}`, "go"], "bestmove");
    const answers = await goThrough(ask, Array.from({ length: 20 }, () => fens).flat());
    const times = answers.map(({ milliseconds }) => milliseconds);
    const [total, longest] = [times.reduce((sum, time) => sum + time), Math.max(...times)].map(seconds);
    console.log(
      `${times.length} answers in ${variant}, TableMemory ${megabytes}: ${total}, the longest ${longest}`,
    );
    await ask(["quit"]);
  }
}
await askNative(["quit"]);
await browser.close();
host.stop();
