// The parts of the page that need no browser: its words, and its tree.
import assert from "node:assert/strict";
import { test } from "node:test";
import { englishCauses } from "../../tools/board/page/texts/causes-en.js";
import { frenchCauses } from "../../tools/board/page/texts/causes-fr.js";
import { en } from "../../tools/board/page/texts/en.js";
import { fr } from "../../tools/board/page/texts/fr.js";
import { startsWith, treeOf } from "../../tools/board/page/tree.js";
import { repositoryFile, seeded } from "./support.js";

test("every code and fault of the API has words in both languages", () => {
  const source = repositoryFile("src/notation/error_code.rs").split("impl ErrorCode for").slice(1).join();
  const codes = source.match(/(?<=")[a-z-]+(?=["/])/g);
  const faults = source.match(/(?<=\/)[a-z-]+(?=")/g);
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
