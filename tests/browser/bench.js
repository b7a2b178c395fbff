// Measures the static site, and the Worker beside the native engine: tests/browser/run bench
import { execFileSync } from "node:child_process";
import { startProcess, startWorker } from "./engines.js";
import { bytesBeforeFirstMove } from "./measures.js";
import { launch, program, startSite } from "./support.js";

const ROUNDS = 3;
const [browser, host] = [await launch(), await startSite()];
console.log(
  `Before the first move against the Snail: ${((await bytesBeforeFirstMove(browser)) / 1000).toFixed(0)} KB, gzipped`,
);

const page = await browser.newPage();
await page.goto(`${host.address}example.html`);
const engines = [await startWorker(page), startProcess()];
console.log(
  "Exact answers on 20 positions at each ply from 1 to 12, in turns: the Worker's ms, the native ms, and their ratio",
);
for (const variant of ["queen", "pawn", "king"]) {
  const atPly = (ply) =>
    execFileSync(
      program("chessquito"),
      [
        "positions",
        "--variant",
        variant,
        "--ply",
        String(ply),
        "--count",
        ply === 1 ? "12" : "20",
        "--seed",
        "1",
      ],
      { encoding: "utf8" },
    );
  const fens = Array.from({ length: 12 }, (_, index) =>
    atPly(index + 1)
      .trim()
      .split("\n"),
  ).flat();
  for (const [what, lines] of [
    ["best move", 1],
    ["all moves", 64],
  ]) {
    for (const ask of engines)
      await ask([`newgame ${variant}`, `setoption name MultiPV value ${lines}`, "go"], "bestmove");
    const totals = [0, 0];
    for (const fen of Array(ROUNDS).fill(fens).flat()) {
      for (const [index, ask] of engines.entries())
        totals[index] += (await ask([`position fen ${fen}`, "go"], "bestmove")).milliseconds;
    }
    console.log(
      `  ${variant}, ${what}: ${totals.map((total) => (total / ROUNDS / fens.length).toFixed(2)).join(", ")}, ${(totals[0] / totals[1]).toFixed(2)}`,
    );
  }
}
for (const variant of ["queen", "pawn"]) {
  const seconds = [];
  for (const ask of engines)
    seconds.push(
      (await ask([`newgame ${variant}`, "setoption name QuietLimit value 6", "go"], "bestmove"))
        .milliseconds / 1000,
    );
  console.log(
    `Solving ${variant} with QuietLimit 6: ${seconds[0].toFixed(1)} s in the Worker, ${seconds[1].toFixed(1)} s natively, on every core`,
  );
}
await engines[1](["quit"]);
await browser.close();
host.stop();
