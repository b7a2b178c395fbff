// The engine in a Worker and in a process, behind the same `ask(commands, lastLine)`.
import { execFileSync, spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { program, repositoryFile } from "./support.js";

/**
 * Runs in a page or in Node. An answer has its milliseconds, and its lines up to the one that starts with
 * `last`.
 */
function conversation(send, listen) {
  const lines = [];
  let wake = () => {};
  listen((line) => {
    lines.push(line);
    wake();
  });
  return async (commands, last) => {
    const start = performance.now();
    commands.forEach(send);
    const end = () => (last === undefined ? -1 : lines.findIndex((line) => line.startsWith(last)));
    while (last !== undefined && end() < 0) {
      await new Promise((resume) => {
        wake = resume;
      });
    }
    return { milliseconds: performance.now() - start, lines: lines.splice(0, end() + 1) };
  };
}

export async function startWorker(page) {
  const handle = await page.evaluateHandle(`((worker) => ({
    ask: (${conversation})(
      (line) => worker.postMessage(line),
      (onLine) => { worker.onmessage = ({ data }) => onLine(data); },
    ),
  }))(new Worker("chessquito.js"))`);
  return (commands, last) => handle.evaluate(({ ask }, args) => ask(...args), [commands, last]);
}

export function startProcess() {
  const child = spawn(program("chessquito"), { stdio: ["pipe", "pipe", "inherit"] });
  return conversation(
    (line) => child.stdin.write(`${line}\n`),
    (onLine) => createInterface(child.stdout).on("line", onLine),
  );
}

/** The FENs of seeded random positions after a ply. */
export function randomPositions(variant, ply, count) {
  const args = `positions --variant ${variant} --ply ${ply} --count ${count} --seed 1`.split(" ");
  return execFileSync(program("chessquito"), args, { encoding: "utf8" }).trim().split("\n");
}

/** Asks for the exact answer in each position, and gives each answer's milliseconds and `info` line. */
export async function goThrough(ask, fens) {
  const answers = [];
  for (const fen of fens) {
    const { milliseconds, lines } = await ask([`position fen ${fen}`, "go"], "bestmove");
    answers.push({ milliseconds, info: lines.at(-2) });
  }
  return answers;
}

const RULE_OPTIONS = ["UCI_Variant", "QuietLimit", "PawnValue", "KingPlacement"];

/** The commands that set up each position of `solved.txt`, with its value and the values of its moves. */
export const solvedPositions = () =>
  repositoryFile("tests/data/solved.txt")
    .split("\n")
    .filter((line) => /^\w/.test(line))
    .map((line) => {
      const [rules, fen, value, moves] = line.split("; ");
      const options = rules
        .split(" ")
        .map((setting, index) => `setoption name ${RULE_OPTIONS[index]} value ${setting}`);
      return { rules, value, moves: moves.split(" "), commands: [...options, `position fen ${fen}`] };
    });
