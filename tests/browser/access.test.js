// Every screen, at each size and in each language; the keyboard; screen readers; forced colours.
import assert from "node:assert/strict";
import { test } from "node:test";
import { atEnd } from "./clean-up.js";
import { faultsOfScreen } from "./screens.js";
import {
  DEEP_DROP,
  FINISHED,
  SIZES,
  WON,
  goTo,
  hasMoves,
  launch,
  onBothBackEnds,
  onServer,
  openPage,
  play,
  says,
  shoot,
  startServer,
} from "./support.js";

const GAME = `level=friend&seed=1&${FINISHED}`;
/** An address, what shows that it has opened, and the buttons to press then. */
const SCREENS = {
  start: ["variant=king&king=first&level=0", ".movable"],
  coach: ["level=friend&coach=1&moves=Q@a1", "#advice button"],
  over: [GAME, ".bars"],
  past: [`${GAME}&ply=9`, "#why[aria-disabled=false]"],
  aside: [`${GAME}&line=B@c4,Q@a1`, "#status.aside"],
  retry: [`${GAME}&retry=9`, "#why"],
  reason: [`${GAME}&why=13`, "#replay"],
  setup: ["setup=king,black,2,captured,a1,,,,d4,a4,,", "#status.refused"],
  verdict: ["setup=queen,white,5,hand", "#status.over"],
  ended: ["setup=queen,white,5,captured,b1,,,,,a4,,", "#status.over"],
  "bad-link": ["moves=Q@a1,Q@a1", "#problem"],
  "absent-engine": ["engine=Mine&watch=Other&moves=Q@a1", "#absent"],
  advice: [`level=friend&why=5&moves=${DEEP_DROP}`, ".fact"],
  lesson: ["lesson=dearest&exercise=3", ".worth"],
  star: ["lesson=knight-star", ".goal"],
  practice: ["level=20&practice=B@b2,Q@a4,R@d4,N@c4", "#show-plan"],
  plan: ["variant=pawn", ".movable", "#open-rules", "#open-plan", "#plan-page:has(figure)"],
  sheet: ["lesson=check", "#open-ladder", "#open-ladder", "#open-sheet", "#sheet select"],
  puzzle: ["puzzle=1&level=20&fen=3b/n2q/N1rB/1R1Q w", "#open-ladder"],
  ladder: [GAME, "#again", "#puzzle", "#open-ladder"],
  "new-game": ["variant=king", ".movable", "#open-new"],
  recent: [`level=15&${WON}`, "#again", "#open-new", "#open-recent"],
  names: [
    `${GAME}&seed=2&white=Anne-Marie de La Tour d’Auvergne-Lauraguais&black=Zoé`.replace("seed=1&", ""),
    "#far-name",
  ],
  share: ["variant=pawn", ".movable", "#open-share"],
  rules: ["variant=king", ".movable", "#open-rules", "#rules-page:has(figure)"],
};

async function faultsOfEveryScreen(page, label, options) {
  const faults = [];
  for (const [name, [hash, ready, ...presses]] of Object.entries(SCREENS)) {
    await goTo(page, hash);
    await page.waitForSelector(ready);
    for (const selector of presses) await page.locator(selector).first().press("Enter");
    await shoot(page, `${label}-${name}`);
    faults.push(...(await faultsOfScreen(page, name, options)));
  }
  return faults;
}

/** A browser makes text larger by its fonts, or by zooming the whole page, which makes it narrower. */
const LARGE_TEXT = {
  fonts: [["--blink-settings=defaultFontSize=24,minimumFontSize=20"], SIZES.phone],
  zoom: [[], { width: 277, height: 492 }],
};
for (const [way, [flags, viewport]] of Object.entries(LARGE_TEXT)) {
  test(`with large text by ${way}, every screen fits a phone in French`, async (t) => {
    const [browser, server] = [await launch(flags), await startServer()];
    atEnd(t, () => browser.close().then(server.stop));
    const options = { size: "phone", viewport, locale: "fr-FR", allowed: /Blocked script execution/ };
    const page = await openPage(t, browser, server.address, options);
    assert.deepEqual(await faultsOfEveryScreen(page, `large-${way}`, { mayScroll: true }), []);
  });
}

onBothBackEnds((open, backEnd) => {
  for (const [index, size] of Object.keys(SIZES).entries()) {
    // The page is the same on both, so between them they have each size in each language.
    const locale = (index + Number(backEnd === "site")) % 2 === 0 ? "fr-FR" : "en-GB";
    test(`every screen fits a ${size} in ${locale}, and axe finds no serious fault`, async (t) => {
      const page = await open(t, "", { size, locale, allowed: /Blocked script execution/ });
      assert.deepEqual(await faultsOfEveryScreen(page, `${size}-${locale}`), []);
    });
  }
});

onServer((open) => {
  test("captures, check and the countdown are spoken", async (t) => {
    const page = await open(t, "level=friend&fen=r2k/4/4/RK2 w");
    await play(page, "a1a4");
    await says(page, "white rook takes the rook on a4. Check! Black to move 5 moves left without a capture.");
  });

  test("the focus is never lost", async (t) => {
    const page = await open(t, GAME);
    const presses = [
      "#first",
      "#next",
      "#last",
      "#undo",
      "#redo",
      "#retry",
      "#why",
      "#retry",
      "#return",
      "#turning",
      "#moves button >> nth=2",
      "#coach",
      "#advice button",
      "#return",
      "#again",
      "#puzzle",
      "#return",
    ];
    for (const selector of presses) {
      await page.locator(selector).and(page.locator(":not([aria-disabled=true])")).first().press("Enter");
      await page.waitForTimeout(100);
      assert.ok(
        await page.evaluate(
          () => document.activeElement.matches("button:enabled") && document.activeElement.checkVisibility(),
        ),
        selector,
      );
    }
  });

  test("with forced colours, the squares and the pieces keep theirs", async (t) => {
    const page = await open(t, "level=friend&moves=Q@a1", { forcedColors: "active", colorScheme: "dark" });
    await play(page, "Q@b1");
    await hasMoves(page, 2);
    const colors = await page.evaluate(() =>
      [
        [".light", "backgroundColor"],
        [".dark", "backgroundColor"],
        [".white", "fill"],
        [".black", "fill"],
      ].map(
        ([selector, property]) => getComputedStyle(document.querySelector(`#board ${selector}`))[property],
      ),
    );
    assert.equal(new Set(colors).size, 4);
    await shoot(page, "forced-colours");
  });
});
