// No tap loses a game: side lines, Undo, Back, the recent games, links, and PGN.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  FINISHED,
  download,
  field,
  goTo,
  hasMoves,
  moves,
  onBothBackEnds,
  onServer,
  onSite,
  paste,
  play,
  shared,
  storedGames,
  says,
  tap,
  skipLessons,
} from "./support.js";

const OPENING = "level=friend&seed=1&moves=Q@a1,Q@d4,R@b1,R@c4";
/** As the first release wrote them, each with the FEN that it showed. */
const RELEASED_LINKS = [
  [
    `variant=queen&quiet=5&pawn=1&king=free&level=friend&side=white&seed=402&${FINISHED}`,
    "n1B1/1r2/2Nq/QbR1[] b - - 5 7",
  ],
  [
    "variant=king&quiet=10&pawn=1&king=first&level=10&side=black&seed=77&coach=1&ply=2&moves=K@a1,K@d4,N@a2",
    "3k/4/4/K3[RNBrnb] w - - 0 2",
  ],
  [
    "variant=pawn&quiet=5&pawn=3&king=first&level=0&side=white&seed=999999&fen=r3/4/4/1P2%5B%5D%20w%20-%20-%200%205&moves=b1b2,a4a3",
    "4/r3/1P2/4[] w - - 2 6",
  ],
  [
    "variant=queen&quiet=5&pawn=1&king=free&level=20&side=white&seed=0&puzzle=1&fen=3b/n2q/N1rB/1R1Q%5B%5D%20w%20-%20-%200%205",
    "3b/n2q/N1rB/1R1Q[] w - - 0 5",
  ],
];
const RECORDS = `[White "Chloé"]\r\n[Black "<img src=x>"]\r\n[Annotator "Léo"]\r\n\r\n1. Q@a1 {A corner} R@d4 $2 (1... N@b3) 2. N@c2 1-0\r\n
1. Q@a9 *\n\n[White "Max"]\n1. P@b2 *`;

const frame = (page) =>
  page.evaluate(() => getComputedStyle(document.getElementById("board")).backgroundColor);

onServer((open) => {
  test("a move in the past starts a side line, and leaves the game whole", async (t) => {
    const page = await open(t, OPENING);
    const frames = [await frame(page)];
    await page.click("#moves button >> nth=1");
    await says(page, "Looking back");
    frames.push(await frame(page));
    await play(page, "N@b3");
    await says(page, "Side line");
    frames.push(await frame(page));
    assert.equal(new Set(frames).size, 3);
    await play(page, "B@a3");
    await page.waitForURL(/line=Q@a1,Q@d4,N@b3,B@a3&moves=Q@a1,Q@d4,R@b1,R@c4$/);
    await page.reload();
    await page.click("#return");
    await says(page, "White: place a piece");
    assert.match((await shared(page)).pgn, /2\. R@b1 \(2\. N@b3 B@a3\) 2\.\.\. R@c4 \*/);
    await page.click("#sides button");
    await page.waitForURL(/ply=3&line=/);
    await page.goBack();
    await page.waitForURL((url) => !url.hash.includes("line="));
  });

  test("the engine answers in a side line", async (t) => {
    const page = await open(t, `level=5&seed=1&ply=2&${FINISHED}`);
    await play(page, "N@d1");
    await hasMoves(page, 4);
    assert.equal((await moves(page)).length, 13);
  });

  test("Undo can be redone, or taken back with Back, and another move keeps what was undone", async (t) => {
    const page = await open(t, `level=5&seed=1&${FINISHED}`);
    for (const [id, count] of [
      ["undo", 12],
      ["undo", 10],
      ["redo", 12],
      ["redo", 13],
      ["undo", 12],
    ]) {
      await page.click(`#${id}`);
      await hasMoves(page, count);
    }
    await page.goBack();
    await hasMoves(page, 13);
    await page.goForward();
    await hasMoves(page, 12);
    await play(page, "a1b1");
    await page.waitForURL(/d1d2,a1b1/);
    await page.click("#sides button");
    await says(page, "A draw!");
  });

  test("a game outlasts Puzzle, New game and a closed page, and the child keeps their opponent", async (t) => {
    const page = await open(t);
    await page.click("#open-new");
    await page.check("[name=opponent][value=rabbit]");
    await page.click("#start");
    await page.waitForURL(/level=10/);
    await goTo(page, "level=10&seed=1&moves=Q@a1,Q@d4");
    await skipLessons(page);
    await page.click("#puzzle");
    await says(page, "Find the one winning move");
    await page.goBack();
    await hasMoves(page, 2);
    await page.goForward();
    await says(page, "Find the one winning move");
    await page.click("#open-new");
    assert.ok(await page.isChecked("[name=opponent][value=rabbit]"));
    await page.check("[name=variant][value=pawn]");
    await page.click("#start");
    await play(page, "P@b2");
    await hasMoves(page, 2);

    await page.goto(page.url().split("#")[0]);
    await page.waitForURL(/variant=pawn.*moves=P@b2,/);
    await page.click("#open-new");
    await page.click("#open-recent");
    assert.equal(await page.locator("#recent .entry").count(), 2);
    await tap(page, "#recent .entry >> nth=1");
    await page.waitForURL(/level=10&side=white&seed=1&moves=Q@a1,Q@d4$/);
    const versions = await page.evaluate(() =>
      Object.values(localStorage).map((text) => JSON.parse(text).version),
    );
    assert.deepEqual(new Set(versions), new Set([1]));
  });

  test("a finished game can be stepped through, and a reload loses nothing", async (t) => {
    const page = await open(t, `level=friend&${FINISHED}`);
    await says(page, "A draw! The countdown is over: 14 points to 14.");
    await page.click("#turning");
    assert.equal(await page.locator(".bars .column").count(), 14);
    assert.equal(await page.locator(".column.turning.current").count(), 1);
    await page.click("#first");
    await page.click("#next");
    await page.reload();
    assert.equal(await page.locator(".last").getAttribute("aria-label"), "c4, white bishop, last move");
    assert.equal((await moves(page)).length, 13);
  });

  test("the first release's links open the same game, and its choice of language holds", async (t) => {
    for (const [link, fen] of RELEASED_LINKS) {
      const page = await open(t, link, { prepare: () => localStorage.setItem("language", "fr") });
      assert.equal((await shared(page)).fen.split(" Variant ")[0], fen);
      assert.equal(page.url().split("#")[1], link);
      assert.equal(await page.getAttribute("html", "lang"), "fr");
    }
  });

  test("a damaged store is no obstacle, and a later release's is left alone", async (t) => {
    const page = await open(t, OPENING, {
      prepare: () => {
        localStorage.setItem("chessquito-games", '{"version": 2, "value": "theirs"}');
        localStorage.setItem("chessquito-seating", "{");
        localStorage.setItem("chessquito-puzzles", '{"version": 1, "value": 7}');
      },
    });
    await skipLessons(page);
    await page.click("#puzzle");
    await says(page, "Find the one winning move");
    await page.click("#return");
    await hasMoves(page, 4);
    assert.match(await page.evaluate(() => localStorage.getItem("chessquito-games")), /theirs/);
  });

  test("a loaded game's side lines can be played, and its link has its names and its result", async (t) => {
    const page = await open(t, "", { permissions: ["clipboard-read", "clipboard-write"] });
    await paste(page, RECORDS.split("1. Q@a9")[0].replace("Chloé", "Chloé & #1"));
    await says(page, "White wins! By resignation.");
    await tap(page, "#sides button");
    await page.waitForURL(/line=Q@a1,N@b3&/);
    await play(page, "R@c1");
    await hasMoves(page, 3);
    await page.click("#return");
    await page.click("#open-share");
    await page.click("[data-copies=link]");
    await page.getByText("Copied.").waitFor();
    const link = await page.evaluate(() => navigator.clipboard.readText());

    const [visitor, paster] = [await open(t, link.split("#")[1]), await open(t)];
    await paste(paster, ` ${link.replace(/.*#/, "https://example.org/quito/#")}\n`);
    for (const other of [visitor, paster]) {
      await says(other, "White wins! By resignation.");
      assert.equal(await other.innerText("#remarks"), "Chloé & #1 – <img src=x>");
      assert.match((await shared(other)).pgn, /White "Chloé & #1"[^]*N@c2 1-0/);
    }
  });

  test("a pasted FEN keeps the game's rules, and a PGN has its own", async (t) => {
    const page = await open(t, `level=friend&variant=pawn&quiet=10&pawn=4&fen=r3/4/4/1B2 w - - 7 9`);
    await paste(page, (await shared(page)).fen);
    await page.waitForSelector("#share", { state: "hidden" });
    await page.waitForURL(/variant=pawn&quiet=10&pawn=4/);
    await paste(page, '[Variant "chessquito"]\n1. R@a1 *');
    await page.waitForURL(/variant=queen&quiet=5&pawn=1.*moves=R@a1/);
  });
});

onSite((open) => {
  test("in 400 seeded taps anywhere, nothing fails and no line of any game is lost", async (t) => {
    const page = await open(t, `level=5&seed=1&${FINISHED}`);
    const seen = await page.evaluate(async () => {
      let state = 7;
      const pick = (items) => items[(state = (state * 48271) % 2147483647) % items.length];
      const seen = new Set();
      for (let taps = 0; taps < 400; taps += 1) {
        const root = document.querySelector("dialog[open]") ?? document;
        const wanted = pick([
          ".target",
          ".target",
          ".movable",
          "#actions button, #steps button",
          "button:not(#download, #browse, #load-all, #save-all, [data-copies]), [type=radio]",
        ]);
        const offered = (selector) =>
          [...root.querySelectorAll(selector)].filter((control) =>
            control.checkVisibility({ visibilityProperty: true }),
          );
        pick(
          offered(wanted).length > 0
            ? offered(wanted)
            : offered(".movable, .close, #start, #open-setup, .entry, #actions button"),
        ).click();
        await new Promise((resume) => setTimeout(resume, pick([0, 10, 30])));
        const fields = new URLSearchParams(location.hash.slice(1));
        for (const name of ["moves", "line"]) {
          if (fields.has(name) && !fields.has("puzzle")) {
            seen.add(`${fields.get("seed")} ${fields.get(name)}`);
          }
        }
      }
      return [...seen];
    });
    const kept = (await storedGames(page)).flatMap(({ seating, main, sides }) =>
      [main, ...sides].map((line) => `${seating.seed} ${line}`),
    );
    assert.ok(seen.length >= 10);
    // Where the animal begins, its first drop is not yet a game.
    const isLost = (line) => line.includes(",") && !kept.some((own) => own.startsWith(line));
    assert.deepEqual(seen.filter(isLost), []);
  });
});

onBothBackEnds((open) => {
  test("where nothing can be stored, the page works and says so", async (t) => {
    const page = await open(t, "level=20", {
      prepare: () => {
        for (const name of ["localStorage", "sessionStorage"]) {
          Object.defineProperty(window, name, {
            get() {
              throw new DOMException("", "SecurityError");
            },
          });
        }
      },
    });
    await play(page, "Q@a1");
    await hasMoves(page, 2);
    assert.match(await page.innerText("#problem"), /does not let the page save/);
    await page.click("#language");
    await page.click("#open-new");
    await page.click("#open-recent");
    assert.match(await page.innerText("#recent .contents"), /ne laisse rien enregistrer[^]*Robot/);
  });

  test("of several games the user picks one, and it is saved with all that it had", async (t) => {
    const page = await open(t, "", { size: "phone" });
    await page.click("#open-share");
    await page.setInputFiles("#file", {
      name: "games.pgn",
      mimeType: "text/plain",
      buffer: Buffer.from(RECORDS),
    });
    await page.waitForFunction(() => document.getElementById("pasted").value.includes("Chloé"));
    await page.click("#import");
    await page.waitForSelector("#import-games button");
    assert.deepEqual(await page.locator("#import-games button").allTextContents(), [
      "1. Chloé – <img src=x>White won, 3 moves",
      "2. Line 7, move 1, “Q@a9”. That is not a move.",
      "3. Max – ?Not finished, 1 move",
    ]);
    await tap(page, "#import-games button");
    await says(page, "White wins! By resignation.");
    await page.waitForSelector(".bars");
    await play(page, "Q@b4");
    await says(page, "Side line");
    await page.reload();
    await page.click("#moves button");
    await page.getByText("A corner").waitFor();
    assert.equal(await page.locator("main img").count(), 0);

    await page.click("#open-share");
    const saved = (await download(page, "#download")).text.replace(/\s+/g, " ");
    assert.match(saved, /\[White "Chloé"\].*\[Result "1-0"\].*\[Annotator "Léo"\]/);
    assert.match(
      saved,
      /1\. Q@a1 \{A corner\} 1\.\.\. R@d4 \$2 \( ?1\.\.\. N@b3\) 2\. N@c2 \(2\. N@c2 Q@b4\) 1-0/,
    );
  });

  test("bad text is quoted as text, in the page's language, and a long one is not cut in silence", async (t) => {
    const page = await open(t, "", { locale: "fr-FR" });
    const cases = [
      ["1. <img/src=x/onerror=alert`1`>", /<img\/src=x.*Ce n’est pas un coup/],
      ["4/4/4/4/4 w", /4 rangées/],
      ["1. D@a1 T@b2", /françaises.*Coche «/],
      ["1. Q@a1 {", /ne se ferme pas/],
      [" ", /pas de partie/],
      ["1. Q@a1 R@b2 *\n".repeat(9000), /seules ses premières parties/],
    ];
    await page.click("#open-share");
    for (const [text, cause] of cases) {
      await page.evaluate((value) => {
        document.getElementById("pasted").value = value;
      }, text);
      await page.click("#import");
      await page.locator("#import-problem", { hasText: cause }).waitFor();
    }
    assert.equal(await page.locator("dialog img").count(), 0);
    assert.equal(await field(page, "moves"), null);
  });

  test("a bad link gives the cause and a board to play on", async (t) => {
    const page = await open(t, "moves=Q@a1,Q@a1");
    await page.locator("#problem", { hasText: "a1 is occupied" }).waitFor();
    assert.equal(await page.locator(".movable").count(), 4);
    for (const hash of [
      "setup=queen,x,-3,y,a1,a1,z9",
      "setup=duck",
      "why=3&retry=99",
      "line=Q@a1&ply=99",
      "level=99&seed=99999999999999999999999&side=black",
    ]) {
      await page.evaluate((own) => {
        location.hash = own;
      }, hash);
      await page.waitForURL(/#variant=/);
    }
    await hasMoves(page, 1);
  });
});
