// A move that breaks a rule gets the same reason, however it is tried.
import assert from "node:assert/strict";
import { test } from "node:test";
import { drag, goTo, hasMoves, moves, onBothBackEnds, says, square } from "./support.js";

const KINGS_FIRST = "variant=king&king=first";
/** An address, a square or a piece in hand, the target, and the reason. */
const CASES = [
  [KINGS_FIRST, "white rook", "b2", "The king goes down first."],
  [`${KINGS_FIRST}&moves=K@a1`, "black king", "b2", "Your king would be attacked."],
  [`${KINGS_FIRST}&moves=K@a1,K@d4`, "white rook", "d1", "You may not give check while placing."],
  ["moves=Q@a1,Q@d4", "white rook", "d4", "d4 is occupied."],
  ["moves=Q@a1,Q@d4", "white rook", "a1", "a1 is occupied."],
  ["moves=Q@a1,Q@d4", "a1", "a2", "Place all the pieces first."],
  ["moves=Q@a1,Q@d4", "black rook", "a2", "That piece is the other side’s."],
  ["fen=r2k/4/4/K2N w", "d1", "c3", "Your king would be attacked."],
  ["fen=r2k/4/N3/K3 w", "a2", "c3", "Your king would be attacked."],
  ["fen=1r1k/4/4/K3 w", "a1", "b1", "Your king would be attacked."],
  ["fen=r3/4/N3/Q3 w", "a1", "a3", "The piece on a2 is in the way."],
  ["fen=r3/4/N3/Q3 w", "a1", "a4", "The piece on a2 is in the way."],
  ["fen=r3/4/N3/Q3 w", "a2", "a3", "The knight does not move that way."],
  ["fen=r3/4/N3/Q3 w", "a1", "c2", "The queen does not move that way."],
  ["fen=r3/4/4/BR2 w", "a1", "a2", "The bishop does not move that way."],
  ["fen=r3/4/4/BR2 w", "b1", "c2", "The rook does not move that way."],
  ["fen=3k/4/4/K3 w", "a1", "a3", "The king does not move that way."],
  ["fen=4/1r2/1P2/4 w", "b2", "b3", "The pawn steps up or down, and takes diagonally."],
  ["fen=4/1r2/1P2/4 w", "b2", "c3", "The pawn steps up or down, and takes diagonally."],
  ["fen=r3/4/N3/Q3 w", "a4", "c4", "That piece is the other side’s."],
];

const cell = (page, name) => (name.length === 2 ? square(page, name) : page.getByLabel(`${name}, in hand`));

async function isRefused(page, reason) {
  await page.locator("#status.refused", { hasText: reason }).waitFor();
  assert.equal(await page.locator(".refused .no").count(), 1);
}

onBothBackEnds((open, backEnd) => {
  // The page is the same on both, so one has the mouse and the other a finger.
  const isByTouch = backEnd === "site";
  const size = isByTouch ? "phone" : "desktop";
  const press = (locator) => (isByTouch ? locator.tap() : locator.click());

  test("two taps and a drag get the same reason, and the right one", async (t) => {
    const page = await open(t, "", { size });
    for (const [hash, from, to, reason] of CASES) {
      await goTo(page, `level=friend&${hash}`);
      const before = await moves(page);
      await drag(page, cell(page, from), () => square(page, to), isByTouch);
      await isRefused(page, reason);

      await goTo(page, `level=friend&${hash}`);
      await page.waitForSelector("#status:not(.refused)");
      await press(cell(page, from));
      await press(square(page, to));
      await page.waitForTimeout(50);
      await isRefused(page, reason);
      assert.deepEqual(await moves(page), before);
    }
  });

  test("the tap that follows a quick drag counts", async (t) => {
    const page = await open(t, "level=friend&fen=r3/4/N3/Q3 w", { size });
    // Only some drags end fast enough for the browser to take them for a fling.
    for (let round = 0; round < 12; round += 1) {
      await drag(page, square(page, "a4"), () => square(page, "c4"), isByTouch);
      await press(square(page, "a1"));
      await page.waitForSelector("[data-square=a1].selected");
    }
  });

  test("a drag onto one's own piece is refused, where a tap on it picks that piece", async (t) => {
    const page = await open(t, "level=friend&fen=r3/4/N3/Q3 w", { size });
    await drag(page, square(page, "a1"), () => square(page, "a2"), isByTouch);
    await isRefused(page, "You cannot take your own piece.");
    // Any sooner, it would be the second half of a double tap.
    await page.waitForTimeout(420);
    await press(square(page, "a2"));
    await page.waitForSelector("[data-square=a2].selected");
    await says(page, "White to move");
  });

  test("a dragged enemy piece is refused as that, and a slip on it still takes it", async (t) => {
    const page = await open(t, "level=friend&fen=r2n/4/4/Q3 w", { size });
    await press(square(page, "a1"));
    await drag(page, square(page, "a4"), () => square(page, "a2"), isByTouch);
    await isRefused(page, "That piece is the other side’s.");
    await press(square(page, "a1"));
    await drag(page, square(page, "a4"), () => square(page, "a4"), isByTouch);
    await hasMoves(page, 1);
  });

  test("a second tap on the target is not scolded", async (t) => {
    for (const [hash, answer] of [
      ["level=friend", "Black to move"],
      ["level=20&puzzle=1", "Not that one"],
    ]) {
      const page = await open(t, `${hash}&fen=3b/n2q/N1rB/1R1Q w`, { size });
      // However slow the machine, the second tap is in time.
      await page.evaluate(() => {
        performance.now = () => 5000;
      });
      await press(square(page, "b1"));
      await press(square(page, "a1"));
      await says(page, answer);
      await press(square(page, "a1"));
      await says(page, answer);
    }
  });
});
