// Each house rule that the API lists, through the page. A rule that the page forgets fails here.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { hasMoves, onServer, play, program } from "./support.js";

const VARIANTS = ["queen", "pawn", "king"];

const press = (page, selector) => page.locator(selector).press("Enter");

/** Asks the API directly, so that nothing that the page knows comes into it. */
async function askForGame(page, request) {
  const response = await page.request.post(new URL("api/game", page.url()).href, { data: request });
  assert.ok(response.ok(), await response.text());
  return response.json();
}

/** A value that is not the usual one. The API has no list of a rule's choices, but the engine's option has. */
function unusualValue(key, ranges) {
  const usual = ranges.usual[key];
  if (ranges[key]) return ranges[key].findLast((value) => value !== usual);
  const options = execFileSync(program("chessquito"), { input: "uci\n", encoding: "utf8" });
  const [option] = options.match(new RegExp(`^option name ${key.replaceAll("_", "")} .*`, "im"));
  const [, ...choices] = option.split(" var ");
  return choices.findLast((value) => value !== usual);
}

/** The bodies of the requests to one route that the page sends during `act`. There must be some. */
async function requestsDuring(page, route, act) {
  const bodies = [];
  const listen = (request) => {
    if (request.url().endsWith(`/api/${route}`)) bodies.push(request.postDataJSON());
  };
  page.on("request", listen);
  await act();
  page.off("request", listen);
  assert.ok(bodies.length > 0, `no request to ${route}`);
  return bodies;
}

/** Loads a PGN, and gives the link that the page then has. */
async function linkOf(page, pgn) {
  const before = page.url();
  await press(page, "#open-share");
  await page.fill("#pasted", pgn);
  await press(page, "#import");
  await page.waitForURL((url) => url.href !== before);
  return page.url();
}

/** Opens a link with nothing stored, so that the link alone must carry the rules. */
async function openAfresh(page, link) {
  await page.evaluate(() => localStorage.clear());
  await page.goto("about:blank");
  await page.goto(link);
  await page.waitForSelector(".movable");
}

async function readRules(page) {
  await press(page, "#open-rules");
  await page.waitForSelector("#rules-page figure");
  const text = await page.textContent("#rules-page");
  await page.keyboard.press("Escape");
  return text;
}

/** Takes some rules through the page, checks that each request has them all, and gives the rules in words. */
async function playUnder(page, rules) {
  const { variant, ...houseRules } = rules;
  const game = await askForGame(page, rules);
  const link = await linkOf(page, game.pgn);
  let words;
  const steps = [
    ["the link", "game", () => openAfresh(page, link)],
    ["a move", "game", () => play(page, game.positions[0].legal[0].move).then(() => hasMoves(page, 1))],
    ["the rules dialog", "game", async () => (words = await readRules(page))],
    ["Share", "export", () => press(page, "#open-share").then(() => page.waitForFunction(hasPgn))],
  ];
  for (const [name, route, act] of steps) {
    for (const request of await requestsDuring(page, route, act)) {
      for (const [key, value] of Object.entries(houseRules)) {
        assert.equal(request[key], value, `${name} loses ${key}, in a ${variant} game`);
      }
    }
  }
  await page.keyboard.press("Escape");
  return words;
}

/** Runs in the page. */
const hasPgn = () => document.getElementById("pgn").value !== "";

onServer((open) => {
  test("each house rule reaches the link, the requests and the rules dialog", async (t) => {
    const page = await open(t);
    const { ranges } = await askForGame(page, {});
    const keys = Object.keys(ranges.usual).filter((key) => key !== "variant");
    assert.ok(keys.length >= 3);
    const tested = new Set();
    for (const variant of VARIANTS) {
      const usual = await askForGame(page, { variant });
      const usualWords = await playUnder(page, usual.ranges.usual);
      for (const key of keys) {
        const rules = { ...usual.ranges.usual, [key]: unusualValue(key, usual.ranges) };
        // A PGN names only the rules that change the game.
        if ((await askForGame(page, rules)).pgn === usual.pgn) continue;
        const words = await playUnder(page, rules);
        assert.notEqual(words, usualWords, `the rules dialog ignores ${key}, in a ${variant} game`);
        tested.add(key);
      }
    }
    assert.deepEqual(tested, new Set(keys));
  });
});
