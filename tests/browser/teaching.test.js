// Trying mistakes again, their reasons, the climb through the puzzles, and setting up a position.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  DEEP_DROP,
  FINISHED,
  field,
  goTo,
  hasMoves,
  moves,
  native,
  onBothBackEnds,
  onServer,
  play,
  says,
  shoot,
  square,
  tap,
} from "./support.js";

const GAME = FINISHED.slice("moves=".length).split(",");
const analyse = (plies) => native(["analyse", "--moves", GAME.slice(0, plies).join(" ")]);
const arrows = (page) =>
  page
    .locator(".arrow")
    .evaluateAll((all) => all.map((arrow) => `${arrow.classList[1]} ${arrow.dataset.to}`));

async function solvePuzzle(page) {
  await says(page, /Find the one winning move/);
  await play(page, native(["analyse", "--variant", "queen", "--fen", await field(page, "fen")]).bestmove);
  // Some puzzles end at once.
  await says(page, /Well done|wins!/);
}

onServer((open) => {
  test("try again visits each of the child's mistakes, shows no answer, and takes any move that keeps the outcome", async (t) => {
    const page = await open(t, `level=5&seed=1&${FINISHED}`);
    const mistakes = native(["review", "-"], GAME.join(" ")).moves.filter(
      ({ why, color }) => why && color === "white",
    );
    assert.ok(mistakes.length >= 2);
    const obscurity = ({ why }) => (why.kind === "deep" ? 99 : why.line.length);
    mistakes.sort((one, other) => obscurity(one) - obscurity(other));
    await page.click("#retry[aria-disabled=false]");
    let hasTakenSecondBest = false;
    for (const [index, { ply, move, why }] of mistakes.entries()) {
      await says(page, `Mistake ${index + 1} of ${mistakes.length}`);
      assert.deepEqual(await arrows(page), [`bad ${move.slice(2)}`]);
      assert.equal(await page.locator(".badge, .suggested").count(), 0);
      assert.ok(!(await page.innerText("#panel")).includes(why.text));

      const { outcome, bestmove, moves: valued } = analyse(ply - 1);
      await play(page, valued.at(-1).move);
      await says(page, "Not that one");
      const slowest = valued.findLast((own) => own.outcome === outcome).move;
      hasTakenSecondBest ||= slowest !== bestmove;
      await play(page, slowest);
      await says(page, "Well done");
      // A reason that names a better move is given only if that is the one on the board.
      const named = why.advice?.better ?? (why.kind.startsWith("misses") ? why.line[0] : slowest);
      assert.equal((await page.innerText("#lesson")).includes(why.text), named === slowest);
      await tap(page, "#onward");
    }
    assert.ok(hasTakenSecondBest);
    await says(page, "A draw!");
    assert.deepEqual(await moves(page), GAME);
  });

  test("in a lost position, every move that holds out longer is right", async (t) => {
    const game = "B@b2,R@d4,Q@b3,Q@c3,N@d2,N@a3,R@c1,B@c2,b3c3,d4c4,d2c4,c2d1,b2a3,d1c2,c1c2";
    const page = await open(t, `variant=queen&level=10&side=black&seed=9&retry=10&moves=${game}`);
    await play(page, "a3b1");
    await says(page, "That is a better fight.");
  });

  test("two drops on one square are drawn side by side, and none over a piece", async (t) => {
    const page = await open(t, "level=friend&why=3&moves=B@b2,N@c2,N@b1", { size: "phone" });
    const [one, other] = await Promise.all(
      ["bad", "good"].map((kind) => page.locator(`.arrow.${kind} circle`).boundingBox()),
    );
    assert.deepEqual(await arrows(page), ["bad b1", "good b1"]);
    assert.ok(one.x + one.width <= other.x + 6);
    await shoot(page, "two-drops");
    await page.click("#retry");
    await play(page, "Q@b1");
    await says(page, "Well done");
    assert.equal(await page.locator(".arrow .figure").count(), 0);
  });

  test("a French reason says that a piece can take back, and follows a change of language", async (t) => {
    const game = "B@b4,B@c3,Q@d3,N@b2,R@b3,Q@d4,N@a2,R@c4,d3d2,c3d2,b3b2,d4b2,b4a3,b2a2,a3c1,c4c1";
    const page = await open(t, `variant=queen&level=10&side=white&why=9&moves=${game}`, { locale: "fr-FR" });
    const french = "Les Noirs peuvent prendre ta reine en d2. Même si tu reprends, cela ne suffit pas.";
    assert.equal(await page.innerText("#lesson"), french);
    await page.click("#language");
    const english = "Your queen can be taken on d2, and taking back does not help.";
    assert.equal(await page.innerText("#lesson"), english);
    await says(page, english);
    await page.click("#language");
    assert.equal(await page.innerText("#lesson"), french);
  });

  test("the engine's mistake is told about its colour, and is not counted with the child's", async (t) => {
    const page = await open(t, `level=5&side=white&why=10&${FINISHED}`);
    const english = "Black could take the queen on a3 with their rook, and nothing takes back.";
    assert.equal(await page.innerText("#lesson"), english);
    await page.click("#next");
    await says(page, "What Black missed");
    await tap(page, "#retry");
    await says(page, "A mistake by Black");
    await play(page, "b3a3");
    await says(page, "Well done");
    assert.equal(await page.innerText("#lesson"), `In the game: black queen to d1. ${english}`);
    assert.deepEqual(await arrows(page), ["bad d1", "good a3"]);
    await page.click("#language");
    const french = "Les Noirs pouvaient prendre la reine en a3 avec leur tour, sans rien perdre.";
    assert.ok((await page.innerText("#lesson")).endsWith(french));
  });

  test("a reason speaks to the child as Black, and between two people to whoever moved", async (t) => {
    for (const seating of ["level=5&side=black", "level=friend&side=white"]) {
      const page = await open(t, `${seating}&why=10&${FINISHED}`);
      assert.match(await page.innerText("#lesson"), /^You could take the queen on a3 with your rook/);
    }
  });

  test("advice has its arrows, stays in view, and is the hint", async (t) => {
    const page = await open(t, `level=friend&why=5&moves=${DEEP_DROP}`);
    const { advice } = native(["review", "-"], DEEP_DROP.replaceAll(",", " ")).moves[4].why;
    assert.equal(await page.innerText("#lesson"), advice.text);
    assert.deepEqual(await arrows(page), ["bad a1", `good ${advice.better.slice(2)}`]);
    const targets = await page
      .locator(".fact.good")
      .evaluateAll((all) => all.map(({ dataset }) => dataset.to));
    assert.deepEqual(
      targets,
      advice.better_marks.arrows.map(([, to]) => to),
    );
    assert.ok(targets.length > 0);

    await page.click("#retry");
    await says(page, "Find a better move");
    await tap(page, "#why");
    await page.waitForTimeout(2500);
    assert.equal(await page.locator(".fact.good").count(), targets.length);
    await tap(page, "#retry");
    await tap(page, "#hint");
    assert.equal(await page.locator(".suggested").getAttribute("data-square"), advice.better.slice(2));
    await page.click(".suggested");
    await says(page, "Well done");
  });

  test("a player who was lost from the start tries again where a piece was given away", async (t) => {
    const page = await open(t, "level=10&side=black&fen=r2n/4/4/1QBR b&moves=a4b4,b1b4,d4b3,b4b3");
    await page.click("#retry[aria-disabled=false]");
    await page.getByText("Another move puts up a better fight.").waitFor();
    await play(page, (await moves(page))[(await field(page, "retry")) - 1]);
    await says(page, "Not that one");
    await page.click("#hint");
    await page.click(".suggested");
    await says(page, "Well done");
  });

  test("in a puzzle, the verdict comes before a check", async (t) => {
    const page = await open(t, "variant=king&puzzle=1&level=20&side=black&fen=1K2/Bb2/1Nkr/R3 b", {
      prepare: () => setTimeout(() => (window.fate = (route) => (route === "move" ? "hold" : ""))),
    });
    await play(page, "d2d4");
    await says(page, /Well done! Check!/);
  });

  test("puzzles climb, a star is for a first try alone, and the device remembers", async (t) => {
    const page = await open(t);
    const step = (name, stars) =>
      page.locator("#lesson", { hasText: name, has: page.getByLabel(stars) }).waitFor();
    await page.click("#puzzle");
    await page.click("#open-ladder");
    await tap(page, "#ladder-steps h3:text-is('Level 1') + div button >> nth=0");
    await step("Capture · Level 1", "0 stars of 3");
    await page.click("#hint");
    await page.locator(".suggested").click();
    await says(page, /Well done|wins!/);
    for (const stars of ["1 star of 3", "2 stars of 3", "3 stars of 3"]) {
      await page.click("#onward");
      await solvePuzzle(page);
      await step("Capture · Level 1", stars);
      if (stars.startsWith("1")) {
        await page.click("#undo");
        await solvePuzzle(page);
        await step("Capture · Level 1", stars);
      }
    }
    await page.goto(page.url().split("#")[0]);
    await page.waitForSelector(".movable");
    await page.click("#puzzle");
    await step("Fork · Level 1", "0 stars of 3");
    await page.click("#open-ladder");
    await tap(page, "#ladder-steps button >> nth=-1");
    await step("Placing · Level 5", "0 stars of 3");
    await solvePuzzle(page);
    await step("Placing · Level 5", "1 star of 3");
  });

  test("Set up has the choices of New game", async (t) => {
    const page = await open(t, "level=0&fen=r3/4/4/1Q2 w");
    await page.click("#open-new");
    for (const choice of ["king", "black", "owl"]) await page.check(`[value=${choice}]`);
    await page.click("summary");
    await page.fill("[name=quiet]", "10");
    await page.click("#open-setup");
    await says(page, "The black king is missing.");
    await page.reload();
    await page.getByLabel("black king, off the board").click();
    await square(page, "d4").click();
    await page.click("#play[aria-disabled=false]");
    await page.waitForURL(/variant=king&quiet=10&pawn=1&king=first&level=15&side=black.*fen=r2k/);
  });

  test("in Set up it is plain whether the other pieces are in hand, and who has placed too few", async (t) => {
    const page = await open(t, "level=friend&moves=Q@a1,Q@d4");
    await page.click("#open-new");
    await page.click("#open-setup");
    await says(page, "with the others still to place");
    await tap(page, "#clear");
    await page.waitForSelector("#placing[aria-pressed=false]");
    assert.equal(await page.locator(".cell.captured").count(), 8);
    for (const turn of ["white", "black"]) {
      await goTo(page, `setup=queen,${turn},5,hand,a1,b1,c1`);
      await says(page, "Black has placed too few pieces.");
    }
  });

  test("a position is set up piece by piece, with who wins it, or why it cannot be", async (t) => {
    const page = await open(t, "level=20", { size: "phone" });
    const put = async (name, to) => {
      await page.getByLabel(`${name}, off the board`).click();
      await square(page, to).click();
      await page.getByLabel(`${to}, ${name}`).waitFor();
    };
    await page.click("#open-new");
    await page.check("[name=opponent][value=robot]");
    await page.click("#open-setup");
    await says(page, "Put the pieces on the board");
    await page.waitForTimeout(420);
    await put("white queen", "b1");
    await says(page, "Black needs a piece.");
    assert.equal(await page.getAttribute("#play", "aria-disabled"), "true");
    await put("black rook", "a4");
    await says(page, `White wins in ${native(["analyse", "--fen", "r3/4/4/1Q2 w"]).plies} moves`);
    for (let presses = 0; presses < 4; presses += 1) await page.click("#less");
    await says(page, "White wins in 1 move with");
    await square(page, "b1").dragTo(square(page, "a1"));
    await page.click("#turn");
    await says(page, "Black wins in 1 move with");
    await page.click("#placing");
    await says(page, "it cannot be Black’s turn");
    await page.click("#placing");
    await page.click("#use-king");
    await says(page, "The black king is missing.");
    await put("black king", "d4");
    await page.reload();
    await says(page, "The white king could be captured");

    await page.click("#clear");
    await says(page, "Put the pieces");
    await page.goBack();
    await page.click("#turn");
    await square(page, "a4").click();
    await page.click("#far .cell >> nth=1");
    await says(page, "It is a draw");
    await page.click("#play");
    await page.waitForURL((url) =>
      /level=20&side=white.*fen=3k\/4\/4\/K3\[\] w - - 4 5$/.test(decodeURI(url.hash)),
    );
  });
});

onBothBackEnds((open) => {
  test("a reason has arrows, is said in both languages, and plays out", async (t) => {
    const page = await open(t, "level=friend&fen=r3/4/4/1Q2 w&moves=b1b4,a4b4");
    await page.click("#turning");
    await page.click("#why");
    await page.getByText("Your last piece can now be taken, on b4.").first().waitFor();
    assert.deepEqual(
      (await arrows(page)).map((arrow) => arrow.split(" ")[0]),
      ["bad", "good"],
    );
    await page.locator('[data-square=b4][aria-label*="white queen"]').waitFor();
    assert.deepEqual(await arrows(page), ["bad b4"]);
    await says(page, "Black wins!");
    await page.click("#language");
    assert.equal(await page.innerText("#lesson"), "Ta dernière pièce peut être prise, en b4.");
    await page.click("#previous");
    await says(page, "La suite");
    await page.goBack();
    await says(page, "Une gaffe");
    assert.equal(await field(page, "why"), null);
  });

  test("a puzzle takes only its one winning move", async (t) => {
    const page = await open(t, "puzzle=1&level=20&fen=3b/n2q/N1rB/1R1Q w");
    await play(page, "b1a1");
    await says(page, "Try again");
    await play(page, "a2b4");
    await says(page, "Well done");
    await hasMoves(page, 2);
    await page.click("#puzzle");
    await says(page, "Reach the star");
    await page.click("#open-ladder");
    await tap(page, "#ladder-steps h3:text-is('One move') + div button");
    await says(page, "Find the one winning move");
    assert.ok(!(await field(page, "fen")).startsWith("3b/n2q/N1rB/1R1Q"));
  });
});
