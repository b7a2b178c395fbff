// Our own engine under another name. At each "go", it does what the file BEHAVIOUR then says.
// Usage: node faulty-engine.js ENGINE NAME BEHAVIOUR
import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";

const [program, name, behaviourFile] = process.argv.slice(2);
const engine = spawn(program, { stdio: ["pipe", "pipe", "ignore"] });
const behaviour = () => readFileSync(behaviourFile, "utf8");

createInterface(engine.stdout).on("line", (line) => {
  if (line.startsWith("bestmove") && behaviour() === "boast") {
    console.log(`info depth 3 score mate 1 pv ${line.split(" ")[1]} <i>a1a1</i>`);
  }
  console.log(line.startsWith("id name") ? `id name ${name}` : line);
});

for await (const line of createInterface(process.stdin)) {
  const act = line.startsWith("go") ? behaviour() : "";
  if (act === "crash") {
    console.error("<b>IndexError</b>: no such square");
    process.exit(3);
  } else if (act === "cheat") {
    console.log("bestmove a1a1");
  } else if (act !== "hang") {
    engine.stdin.write(`${line}\n`);
  }
}
engine.stdin.end();
