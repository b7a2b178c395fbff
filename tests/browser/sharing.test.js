// What Share gives is what is on the screen, and what the player chose stays chosen.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  DEEP_DROP,
  WON,
  download,
  field,
  goTo,
  hasMoves,
  moves,
  myGames,
  native,
  onServer,
  paste,
  play,
  playOut,
  says,
  shared,
  shoot,
} from "./support.js";

const press = (page, selector) => page.locator(selector).first().press("Enter");

onServer((open) => {
  test("after a loaded game is undone and played on, its PGN is the game on the screen", async (t) => {
    const page = await open(t);
    await paste(page, "1. R@a1 Q@d4 2. N@c2 {Hm} *");
    await hasMoves(page, 3);
    await press(page, "#undo");
    await hasMoves(page, 2);
    await play(page, "B@b2");
    await hasMoves(page, 3);
    await playOut(page, (played) => native(["analyse", "--moves", played.join(" ")]).bestmove);
    const { pgn } = await shared(page);
    const review = native(["review", "-"], pgn);
    assert.deepEqual([review.moves.map(({ move }) => move), review.result], [await moves(page), "1-0"]);
    assert.match(pgn, /2\. B@b2 \(2\. N@c2 \{Hm\}\)/);
  });

  test("a saved game says who played which side, and when", async (t) => {
    const page = await open(t, "", { timezoneId: "Pacific/Auckland" });
    await page.clock.setFixedTime("2026-03-04T20:05:06Z");
    await goTo(page, `level=15&side=black&${WON}`);
    await press(page, "#open-share");
    const { name, text } = await download(page, "#download");
    assert.equal(name, "chessquito-2026-03-05-0905-Owl-Player.pgn");
    assert.match(text, /\[Date "2026.03.05"\][^]*\[White "Owl"\]\n\[Black "Player"\][^]*\[Time "09:05:06"\]/);

    const other = await open(t);
    await paste(other, text);
    await says(other, "White wins!");
    assert.deepEqual(await myGames(other), ["You lost, 15 moves"]);
  });

  test("a FEN carries the rules that it cannot show, and no others", async (t) => {
    const elsewhere = await open(t);
    for (const [rules, fen, operations] of [
      ["variant=pawn&quiet=5&pawn=1", "1n2/2r1/PRbp/2N1[] b - - 4 9", ""],
      [
        "variant=pawn&quiet=5&pawn=4",
        "1n2/2r1/PRbp/2N1[] b - - 4 9",
        ' Variant "chessquito-pawn"; PawnValue 4;',
      ],
      [
        "variant=pawn&quiet=10&pawn=1",
        "1n2/2r1/PRbp/2N1[] b - - 5 9",
        ' Variant "chessquito-pawn"; QuietLimit 10;',
      ],
      ["variant=pawn&quiet=5&pawn=1", "r3/4/4/1B2[] w - - 0 9", ' Variant "chessquito-pawn";'],
    ]) {
      const given = (await shared(await open(t, `${rules}&level=friend&fen=${fen}`))).fen;
      assert.equal(given, fen + operations);
      await paste(elsewhere, given);
      await elsewhere.waitForURL(
        (url) => url.hash.startsWith(`#${rules}&`) && decodeURI(url.hash).endsWith(fen),
      );
      await says(elsewhere, "to move");
    }
  });

  test("a lesson is shared as a link alone", async (t) => {
    const page = await open(t, "lesson=rook-star");
    await press(page, "#open-share");
    const shown = ["link", "fen", "pgn"].map((id) => page.isVisible(`#${id}`));
    assert.deepEqual(await Promise.all(shown), [true, false, false]);
  });

  test("a link opens with words or signs around it, but not from inside a PGN", async (t) => {
    const page = await open(t);
    const link = "https://example.org/#variant=queen&level=friend&moves=Q@a1,R@d4";
    for (const text of [
      `Your turn: ${link}.`,
      `(${link}) See you!\nGrandpa`,
      `« ${link}»`,
      `<${link}>, then`,
    ]) {
      await goTo(page, "level=friend");
      await paste(page, text);
      await page.waitForURL(/moves=Q@a1,R@d4$/);
    }
    await paste(
      page,
      "Try https://example.org/#variant=queen&white=Ann Lee&fen=r3/4/4/1Q2 w - - 2 9, it wins.",
    );
    await page.waitForURL((url) => /white=Ann Lee&fen=.* 2 9$/.test(decodeURI(url.hash)));
    await paste(page, `[Site "${link}"]\n1. N@b2 *`);
    await page.waitForURL(/moves=N@b2$/);
    await goTo(page, "level=friend&moves=B@b2.");
    assert.deepEqual(await moves(page), ["B@b2"]);
  });

  test("on a first visit, Back closes a dialog and leaves the game as it is, and then leaves the site", async (t) => {
    const page = await open(t, "level=friend");
    for (const [index, move] of ["Q@a1", "Q@d4"].entries()) {
      await press(page, "#open-rules");
      await page.keyboard.press("Escape");
      await play(page, move);
      await hasMoves(page, index + 1);
      await press(page, "#open-share");
      await page.evaluate(() => history.back());
      await page.waitForSelector("#share", { state: "hidden" });
      await page.waitForTimeout(100);
      assert.equal((await moves(page)).length, index + 1);
    }
    await shared(page);
    await page.evaluate(() => history.back());
    await page.waitForURL("about:blank");
  });

  test("the opponent, the colour and the rules stay until the player changes them", async (t) => {
    const page = await open(t);
    await press(page, "#open-new");
    await page.check("[name=opponent][value=owl]");
    await page.check("[name=variant][value=pawn]");
    await press(page, "#start");
    await page.waitForURL(/level=15/);
    await goTo(page, "variant=king&quiet=9&level=5&side=black&moves=K@a1");
    await play(page, "K@d4");
    await hasMoves(page, 3);
    await press(page, "#open-new");
    const chosen = await page.evaluate(() =>
      Object.fromEntries(new FormData(document.getElementById("choices"))),
    );
    assert.deepEqual(
      [chosen.variant, chosen.quiet, chosen.opponent, chosen.side],
      ["pawn", "5", "owl", "white"],
    );

    await press(page, "#open-setup");
    await page.waitForURL(/setup=pawn,black/);
    await press(page, "#play[aria-disabled=false]");
    await page.waitForURL(/fen=/);
    assert.deepEqual([await field(page, "level"), await field(page, "side")], ["15", "white"]);
  });

  test("in check, a piece that cannot help leaves the word Check", async (t) => {
    const page = await open(t, "level=friend&fen=r2k/4/4/K2N w");
    await page.click('[data-square="d1"]');
    await says(page, "Check! This piece has no move now.");
  });

  test("the sign of a wait covers no word of a result", async (t) => {
    const page = await open(t, "level=friend", { size: "phone", locale: "fr-FR" });
    await page.evaluate(() => (window.fate = (route) => route === "review" && "hold"));
    await goTo(page, "level=friend&fen=r3/4/4/1Q2 w - - 4 9&moves=b1c1");
    await page.waitForSelector("#state .wait progress");
    const [words, sign] = [
      await page.locator("#status p").boundingBox(),
      await page.locator("#state .wait").boundingBox(),
    ];
    assert.ok(words.y + words.height <= sign.y, JSON.stringify([words, sign]));
  });

  test("the players' names stand by the board, and the moves of an opening are not graded", async (t) => {
    const page = await open(t, "", { size: "landscape" });
    const given = DEEP_DROP.replaceAll(",", " ");
    await paste(page, `[White "Ann"]\n[Black "Bob"]\n${given.replaceAll(/@../g, "$& {book}")} R@d2 0-1`);
    await page.waitForSelector(".bars");
    await shoot(page, "names-landscape");
    assert.deepEqual(await page.locator("#table .name").allInnerTexts(), ["Bob", "Ann"]);
    const { moves: graded } = native(["review", "-"], `${given} R@d2 0-1`);
    assert.ok(graded[4].why);
    const marked = await page
      .locator("#moves button")
      .evaluateAll((all) => all.map((chip) => chip.matches(".mistake, .blunder")));
    assert.deepEqual(marked, [...Array(5).fill(false), graded[5].why !== null]);
    assert.equal(await page.locator(".bars .column").count(), 2);
  });
});
