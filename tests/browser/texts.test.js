// The parts of the page that need no browser: its words, and its tree.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { englishCauses } from "../../tools/board/page/texts/causes-en.js";
import { frenchCauses } from "../../tools/board/page/texts/causes-fr.js";
import { en } from "../../tools/board/page/texts/en.js";
import { fr } from "../../tools/board/page/texts/fr.js";
import { NOUNS } from "../../tools/board/page/texts/french.js";
import { frenchReason } from "../../tools/board/page/texts/reasons-fr.js";
import { startsWith, treeOf } from "../../tools/board/page/tree.js";
import { program, repositoryFile, startServer } from "./support.js";

function seeded(state) {
  return (below) => (state = (state * 48271) % 2147483647) % below;
}

test("every code and fault of the API has words in both languages", () => {
  const source = repositoryFile("src/api/error.rs").split("trait Coded")[1];
  const [codes, faults] = [/(?<=")[a-z-]+(?=["/])/g, /(?<=\/)[a-z-]+(?=")/g].map((pattern) =>
    source.match(pattern),
  );
  assert.ok(codes.length > 30);
  assert.deepEqual(
    codes.filter((code) => !englishCauses.codes[code]),
    [],
  );
  assert.deepEqual(Object.keys(frenchCauses.codes), Object.keys(englishCauses.codes));
  assert.deepEqual(
    faults.filter(
      (fault) => frenchCauses.codes["bad-fen"]({}, { fault }) === frenchCauses.codes["bad-fen"]({}, {}),
    ),
    [],
  );
});

test("plurals and articles are right", () => {
  assert.deepEqual(
    [en.points("white", 1), en.points("white", 0), fr.worth(0), fr.worth(2)],
    ["White: 1 point", "White: 0 points", "0 point", "2 points"],
  );
  assert.match(fr.rulesPage.endings["quiet-limit"](1), /^Après 1 coup sans/);
  assert.deepEqual(["snail", "turtle", "owl"].map(fr.thinking), [
    "L’Escargot réfléchit…",
    "La Tortue réfléchit…",
    "Le Hibou réfléchit…",
  ]);
});

test("a French reason names the same pieces and squares as the English one", async (t) => {
  const server = await startServer();
  t.after(server.stop);
  const ask = async (route, request) =>
    (await fetch(`${server.address}api/${route}`, { method: "POST", body: JSON.stringify(request) })).json();
  const sorts = new Set();
  for (const variant of ["queen", "pawn", "king"]) {
    for (const fen of execFileSync(
      program("chessquito"),
      ["positions", "--variant", variant, "--ply", "7", "--count", "60", "--seed", "1"],
      { encoding: "utf8" },
    )
      .trim()
      .split("\n")) {
      const request = { variant, fen, moves: [] };
      for (let choice; (choice = await ask("move", { ...request, level: 2, seed: 1 })).move;)
        request.moves.push(choice.move);
      const { positions } = await ask("game", request);
      for (const verdict of (await ask("review", request)).moves.filter(({ why }) => why)) {
        const [english, french] = [
          verdict.why.text.replace(/, once the .* are traded/, ""),
          frenchReason(verdict, positions[verdict.ply - 1]),
        ];
        const named = (text, nouns) => [
          nouns.map((noun) => new RegExp(`\\b${noun}\\b`).test(text)),
          text.match(/[a-d][1-4]|\d/g),
        ];
        assert.deepEqual(
          named(french, Object.values(NOUNS)),
          named(english, Object.keys(NOUNS)),
          `${english}\n${french}`,
        );
        assert.doesNotMatch(french, /undefined|null| {2}| [.,]/);
        sorts.add(french.replace(/\w\d/g, "").slice(-18));
      }
    }
  }
  assert.ok(sorts.size >= 15);
});

test("whatever becomes the main line, no line is lost, and none is there twice", () => {
  const random = seeded(1);
  for (let round = 0; round < 200; round += 1) {
    const lines = Array.from({ length: 12 }, () => Array.from({ length: random(6) }, () => "abc"[random(3)]));
    const { main, sides } = lines.reduce((tree, line) => treeOf(line, [...tree.sides, tree.main]), {
      main: [],
      sides: [],
    });
    assert.deepEqual(main, lines.at(-1));
    assert.ok(lines.every((line) => [main, ...sides].some((own) => startsWith(own, line))));
    assert.ok(sides.every((side) => [main, ...sides].filter((own) => startsWith(own, side)).length === 1));
  }
});
