// A file that is loaded is UTF-8, or UTF-16 with a byte order mark. No other encoding is guessed.
import assert from "node:assert/strict";
import { test } from "node:test";
import { onServer } from "./support.js";

const MARK = "\uFEFF";
const NAME = "Chloé Иванова 😀";

const gameOf = (name, newline = "\r\n") =>
  ['[Event "Club"]', `[White "${name}"]`, "", "1. Q@a1 *"].join(newline);
const utf16le = (text) => Buffer.from(text, "utf16le");
const utf16be = (text) => utf16le(text).swap16();
/** Each character stands for the byte of its number. */
const bytes = (text) => Buffer.from(text, "latin1");

const choose = (page, buffer) =>
  page.setInputFiles("#file", { name: "game.pgn", mimeType: "text/plain", buffer });

/** Chooses a file, and waits until the box for pasting has the text. */
async function loadText(page, buffer) {
  await page.fill("#pasted", "");
  await choose(page, buffer);
  await page.waitForFunction(() => document.getElementById("pasted").value);
  return page.inputValue("#pasted");
}

/** Opens Share afresh, and gives what it says of a file that it refuses. */
async function refusalOf(page, buffer) {
  await page.keyboard.press("Escape");
  await page.locator("#open-share").press("Enter");
  await choose(page, buffer);
  await page.waitForSelector("#import-problem:not(:empty)");
  assert.equal(await page.inputValue("#pasted"), "");
  return page.innerText("#import-problem");
}

onServer((open) => {
  test("UTF-8 with or without a mark, and UTF-16 with one, keep every letter of a name", async (t) => {
    const page = await open(t);
    const encoders = [(text) => Buffer.from(text), (text) => Buffer.from(MARK + text)];
    encoders.push(
      (text) => utf16le(MARK + text),
      (text) => utf16be(MARK + text),
    );
    for (const [index, encode] of encoders.entries()) {
      const name = `${NAME} ${index}`;
      await page.locator("#open-share").press("Enter");
      assert.equal(await loadText(page, encode(gameOf(name))), gameOf(name, "\n"));
      await page.locator("#import").press("Enter");
      await page.locator("#remarks", { hasText: `${name} – ?` }).waitFor();
    }
  });

  test("any other bytes are refused with their line and what to do, in both languages", async (t) => {
    const files = {
      "Windows-1252": [bytes(gameOf("Chlo\xE9")), 2],
      "Windows-1251": [bytes(gameOf("\xC8\xE2\xE0\xED", "\n")), 2],
      "Mac Roman, with its line ends": [bytes(gameOf("Chlo\x8E", "\r")), 2],
      "half a mark": [bytes(`\xFF${gameOf("Ann")}`), 1],
      "a mark that is untrue": [bytes(`\xEF\xBB\xBF${gameOf("Chlo\xE9")}`), 2],
      "UTF-16 with no mark": [utf16le(gameOf("Chloé", "\n")), 2],
      "UTF-16 with half a character": [utf16le(MARK + gameOf("\uD83D")), 2],
      "a fault after a true U+FFFD": [Buffer.concat([Buffer.from(gameOf("\uFFFD")), bytes("\xE9")]), 4],
    };
    const page = await open(t);
    for (const [name, [buffer, line]] of Object.entries(files)) {
      const expected = `Line ${line}. That file is not in UTF-8. Save it as UTF-8, and open it again.`;
      assert.equal(await refusalOf(page, buffer), expected, name);
    }

    const french = await open(t, "", { locale: "fr-FR" });
    assert.equal(
      await refusalOf(french, files["Windows-1252"][0]),
      "Ligne 2. Ce fichier n’est pas en UTF-8. Enregistre-le en UTF-8, puis rouvre-le.",
    );
    await loadText(french, Buffer.from(gameOf("Chloé")));
    assert.equal(await french.textContent("#import-problem"), "");
  });

  test("a long file is not refused for the character in which it is cut", async (t) => {
    const page = await open(t);
    await page.click("#open-share");
    // One of the two is cut inside a character, wherever the cut is.
    for (const start of ["", " "]) {
      const text = await loadText(page, Buffer.from(start + `${"😀".repeat(20)}\n   `.repeat(6000)));
      assert.ok(text.length > 100_000 && !text.includes("\uFFFD"));
    }
  });
});
