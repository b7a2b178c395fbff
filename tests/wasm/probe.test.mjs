// The library on wasm32-unknown-unknown, which has no clock, threads or files.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

const module = new WebAssembly.Module(readFileSync(process.env.PROBE));

/** Calls an export of a new instance, and gives what it returned and what it wrote. */
function run(name, text = "") {
  const [input, output] = [new TextEncoder().encode(text).values(), []];
  const { exports } = new WebAssembly.Instance(module, {
    host: {
      milliseconds: () => performance.now(),
      read: () => input.next().value ?? -1,
      write: (at, length) => output.push(new TextDecoder().decode(new Uint8Array(exports.memory.buffer, at, length))),
    },
  });
  return { result: exports[name](), output: output.join("\n") };
}

test("the protocol gives the values of the three games", () => {
  const { output } = run("speak", ["queen", "pawn", "king"].map((name) => `newgame ${name}\ngo depth 20`).join("\n"));
  assert.deepEqual(output.match(/mate \d+/g), ["mate 11", "mate 12", "mate 9"]);
});

test("a search with no book ends on the host's clock, and does without threads", () => {
  const options = "setoption name QuietLimit value 20\nsetoption name Threads value 2";
  assert.match(run("speak", `${options}\ngo movetime 200`).output, /score cp .*\nbestmove \w@\w\d$/);
});

test("the API answers", () => {
  const puzzle = JSON.parse(run("call", 'puzzle {"variant": "king", "plies": [3, 3]}').output);
  assert.deepEqual(puzzle.pv, ["d2d4", "b2c4", "d4c4"]);
});

test("the solver writes the same book as on any other target", () => {
  assert.equal(run("solves_alike").result, 1);
});
