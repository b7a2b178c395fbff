// Whole games by every kind of input, the coach, and the moves that are refused.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  FINISHED,
  SIZES,
  centre,
  drag,
  field,
  hasMoves,
  moves,
  onServer,
  says,
  shoot,
  square,
  tap,
} from "./support.js";

/** Brings the focus to a cell with Tab and the arrows alone. */
async function walkTo(page, goal) {
  const towards = (wanted) => {
    const now = document.activeElement;
    const [from, to] = [now, wanted].map((cell) => cell.getBoundingClientRect());
    if (now === wanted) return null;
    if (!now.matches(".cell")) return "Tab";
    const isInRow = Math.abs(from.y - to.y) < 1;
    if (isInRow) return to.x < from.x ? "ArrowLeft" : "ArrowRight";
    return to.y < from.y ? "ArrowUp" : "ArrowDown";
  };
  for (let presses = 0; presses < 60; presses += 1) {
    const key = await goal.evaluate(towards);
    if (!key) return;
    await page.keyboard.press(key);
  }
  assert.fail("the keyboard cannot reach the cell");
}

/** Each makes one move, given the piece's cell and a function that picks a marked target. */
const WAYS_TO_MOVE = {
  async clicks(page, from, pickTarget, size) {
    const press = size === "desktop" ? "click" : "tap";
    await from[press]();
    await (await pickTarget())[press]();
  },
  drags: (page, from, pickTarget, size) => drag(page, from, pickTarget, size !== "desktop"),
  async keys(page, from, pickTarget) {
    await walkTo(page, from);
    await page.keyboard.press("Enter");
    await walkTo(page, await pickTarget());
    await page.keyboard.press("Space");
  },
};

const GAMES = [
  ["queen", "clicks", "white", "phone"],
  ["pawn", "clicks", "black", "desktop"],
  ["king", "clicks", "white", "landscape"],
  ["pawn", "drags", "white", "phone"],
  ["queen", "drags", "black", "desktop"],
  ["king", "keys", "black", "desktop"],
];

onServer((open) => {
  for (const [variant, hand, side, size] of GAMES) {
    test(`a whole ${variant} game by ${hand}, on a ${size}`, async (t) => {
      const page = await open(t, `variant=${variant}&king=first&level=5&seed=3&side=${side}`, { size });
      for (let turn = 0; ; turn += 1) {
        await page.waitForSelector(".movable, #again");
        if (await page.isVisible("#again")) break;
        const pick = async (selector) => {
          await page.waitForSelector(selector);
          return page.locator(selector).nth((7 * turn) % (await page.locator(selector).count()));
        };
        const played = (await moves(page)).length;
        let target;
        await WAYS_TO_MOVE[hand](
          page,
          await pick(".movable"),
          async () => square(page, (target = await (await pick(".target")).getAttribute("data-square"))),
          size,
        );
        await page.locator("#moves button").nth(played).waitFor();
        assert.equal((await moves(page))[played].slice(2), target);
        for (const always of ["#countdown", "#far .points", "#near .points"]) {
          const box = await page.locator(always).boundingBox();
          assert.ok(box.y >= 0 && box.y + box.height <= SIZES[size].height, `${always} is out of view`);
        }
        if (turn === 5) await shoot(page, `${size}-${variant}-${hand}`);
      }
      assert.ok((await moves(page)).length >= 8);
      await says(page, /(wins|draw)! \w.*\./);
      await page.waitForSelector(".bars");
      assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
      await shoot(page, `${size}-${variant}-${hand}-end`);
    });
  }

  test('a new game of kings has "king first" chosen, and a bad house rule is shown', async (t) => {
    const page = await open(t, "", { size: "phone" });
    await page.click("#open-new");
    await page.check("[name=variant][value=king]");
    assert.ok(await page.isChecked("[name=placement][value=first]"));
    await page.check("[name=opponent][value=people]");
    await page.click("summary");
    await page.fill("[name=quiet]", "99");
    await tap(page, "summary");
    await page.click("#start");
    await page.getByText("from 1 to 20, not 99").waitFor();
    assert.equal(await page.evaluate(() => document.activeElement.name), "quiet");
    await page.fill("[name=quiet]", "10");
    assert.equal(await page.locator("#choices [aria-invalid=true], #choices .fault:not(:empty)").count(), 0);
    await page.click("#start");
    await page.waitForURL(/variant=king&quiet=10&pawn=1&king=first&level=friend/);
    assert.equal(await page.locator(".movable").getAttribute("aria-label"), "white king, in hand");
    assert.equal(await page.locator("#countdown i.lit").count(), 10);

    await tap(page, "#open-new");
    assert.match(await page.innerText("summary"), /10 moves without a capture$/);
    await page.click("summary");
    await page.fill("[name=quiet]", "5");
    assert.equal(await page.innerText("summary"), "House rules");
  });

  test("the coach, the hint and undo", async (t) => {
    const page = await open(t, "fen=2R1/1N2/1nBr/Qqb1 w&level=20");
    await page.click("#coach");
    await page.locator("#advice button").nth(14).waitFor();
    await square(page, "c4").click();
    assert.equal(await square(page, "c3").getAttribute("aria-label"), "c3, empty, possible move, draw");
    assert.equal(await square(page, "d4").innerText(), "14");
    await shoot(page, "coach");
    await page.click("#hint");
    await says(page, "Hint: white queen takes the queen on b1");
    await page.locator("[data-square=b1].suggested").click();
    await page.locator("#moves button").nth(1).waitFor();
    assert.equal(await page.locator(".last").count(), 2);
    await page.click("#undo");
    await page.waitForSelector("#undo[aria-disabled=true]");
    assert.deepEqual(await moves(page), []);
  });

  test("the page speaks French, and remembers a change of language", async (t) => {
    const page = await open(t, "fen=r2k/4/4/K2N w", { locale: "fr-FR" });
    await says(page, /Échec\s!/);
    assert.equal(await square(page, "a4").getAttribute("aria-label"), "a4, tour noire");
    await page.click("#language");
    await page.reload();
    await says(page, "Check!");
  });

  test("the rules are those of the game being played", async (t) => {
    const page = await open(t);
    const rules = async (hash) => {
      await page.evaluate((own) => {
        location.hash = own;
      }, hash);
      await page.waitForURL(/seed=/);
      await page.click("#open-rules");
      await page.waitForSelector("#rules-page figure");
      const text = await page.innerText("#rules-page");
      assert.equal(
        await page.locator("#rules-page figure").nth(2).locator(".target").count(),
        4,
        "the knight's moves",
      );
      await page.keyboard.press("Escape");
      return [
        "With the pawn",
        "Queen",
        "stays a pawn",
        "pieces but no move",
        "king goes down first",
        "Checkmate",
        "every enemy piece",
        "After 1 move ",
        "Both players",
      ].filter((words) => text.includes(words));
    };
    assert.deepEqual(await rules("variant=queen&quiet=1"), [
      "Queen",
      "every enemy piece",
      "After 1 move ",
      "Both players",
    ]);
    assert.deepEqual(await rules("variant=pawn"), [
      "With the pawn",
      "stays a pawn",
      "pieces but no move",
      "every enemy piece",
      "Both players",
    ]);
    assert.deepEqual(await rules("variant=king&king=first"), [
      "king goes down first",
      "Checkmate",
      "Both players",
    ]);
    assert.deepEqual(await rules("variant=king"), ["Checkmate", "Both players"]);
  });

  test("a double tap does one thing, and the controls stay where they are", async (t) => {
    const page = await open(t, `level=5&seed=1&coach=1&${FINISHED}&ply=2`);
    const places = () =>
      page.evaluate(() =>
        JSON.stringify(
          [...document.querySelectorAll("#actions button, #steps button, .cell")].map((control) =>
            control.getBoundingClientRect(),
          ),
        ),
      );
    await page.waitForSelector("#advice button");
    const before = await places();
    await page.dblclick("#next", { delay: 60 });
    assert.deepEqual(
      [await field(page, "ply"), await field(page, "line"), await places()],
      ["4", null, before],
    );
    await page.click("#last");
    await page.waitForSelector(".bars");
    assert.equal(await places(), before);

    const [x, y] = await centre(page.locator("#again"));
    // The taps carry their own times, so a slow machine cannot part them.
    const input = await page.context().newCDPSession(page);
    const start = Date.now() / 1000;
    const tapAfter = async (seconds) => {
      for (const type of ["mousePressed", "mouseReleased"]) {
        await input.send("Input.dispatchMouseEvent", {
          type,
          x,
          y,
          button: "left",
          clickCount: 1,
          timestamp: start + seconds,
        });
      }
    };
    await tapAfter(0);
    await page.waitForSelector("#hint");
    await tapAfter(0.2);
    await page.waitForSelector("#advice button");
    assert.equal(await page.locator(".suggested").count(), 0);
    await hasMoves(page, 0);
    await tapAfter(0.6);
    await page.waitForSelector(".suggested");
  });

  test("a tap on the chart leaves it where it is", async (t) => {
    const page = await open(t, `level=friend&${FINISHED}`, { size: "phone" });
    await page.locator(".bars").scrollIntoViewIfNeeded();
    const before = await page.locator(".bars").boundingBox();
    await page.locator(".column").nth(4).tap();
    await page.waitForSelector(".column.current:nth-child(5)");
    assert.deepEqual(await page.locator(".bars").boundingBox(), before);
  });

  test("a piece glides to its square", async (t) => {
    const page = await open(t, "level=friend&moves=Q@a1", { reducedMotion: "no-preference" });
    await page.evaluate(() => {
      const { animate } = Element.prototype;
      Element.prototype.animate = function (...args) {
        this.dataset.hasGlided = "";
        return animate.apply(this, args);
      };
    });
    await page.click("#previous");
    await says(page, "Looking back");
    assert.equal(await page.locator(".piece[data-has-glided]").count(), 1);
  });
});
