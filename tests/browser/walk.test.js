// A seeded walk over two tabs and a second device. No game is lost or made up, and Share gives what is shown.
import assert from "node:assert/strict";
import { test } from "node:test";
import { atEnd } from "./clean-up.js";
import {
  launch,
  myGames,
  openPage,
  paste,
  seeded,
  shared,
  skipLessons,
  startServer,
  storedGames,
} from "./support.js";

const ENDGAME = "fen=r3/4/4/1Q2 w";
const STEPS = 300;
const PGNS = [
  '[White "Ann"]\n[FEN "r3/4/4/1Q2 w"]\n5. Qb2 {Slowly} Ra3 (5... Rd4) 6. Qc2 *',
  '[Black "Bob"]\n[Variant "chessquito"]\n[FEN "r3/4/4/1Q2 w"]\n5. Qc1 Rb4 0-1',
  '[Variant "chessquito-pawn"]\n[FEN "r3/4/4/1R1B w"]\n5. Rb2 *',
];

/** Runs in the page, so that a test can tell when it has nothing more to wait for. */
function countQuestions() {
  const { fetch } = window;
  window.questions = 0;
  window.fetch = async (...request) => {
    window.questions += 1;
    try {
      const response = await fetch(...request);
      await response.clone().text();
      return response;
    } finally {
      window.questions -= 1;
    }
  };
}

/** Runs in the page. */
async function stateAtRest() {
  for (let calm = 0; calm < 3;) {
    await new Promise((resume) => setTimeout(resume, 4));
    const isBusy = window.questions > 0 || !document.querySelector("#status:not(.thinking) strong");
    calm = isBusy ? 0 : calm + 1;
  }
  const fields = new URLSearchParams(location.hash.slice(1));
  const status = document.querySelector("#status strong").textContent;
  const result = { "White wins!": "1-0", "Black wins!": "0-1", "A draw!": "1/2-1/2" }[status];
  return {
    hash: location.hash,
    seed: Number(fields.get("seed")),
    moves: fields.get("moves") ?? "",
    result: document.getElementById("again") ? result : undefined,
    // What the link, the FEN and the PGN must agree with.
    rules: ["variant", "quiet", "pawn"].map((name) => fields.get(name)).join(),
    board: [...document.querySelectorAll("#board .cell")]
      .map(({ ariaLabel }) => ariaLabel.split(", ").slice(0, 2).join(" "))
      .sort()
      .join(),
    isPresent: document.body.dataset.time === "present" && !fields.has("puzzle"),
    hasRedo: document.getElementById("redo") !== null,
  };
}

/** Runs in the page. Clicks one of the first few that match, and tells whether there was any. */
function clickOne([selector, choice]) {
  const controls = [...document.querySelectorAll(selector)].filter((own) => own.ariaDisabled !== "true");
  controls[choice % controls.length]?.click();
  return controls.length > 0;
}

/** How the back end reads a text or a request, in the terms of `stateAtRest`. */
async function reading(server, route, request) {
  const response = await fetch(`${server.address}api/${route}`, {
    method: "POST",
    body: JSON.stringify(request),
  });
  const game = await response.json();
  assert.ok(response.ok, game.error);
  const { pieces } = game.positions.at(-1);
  const squares = [..."abcd"].flatMap((file) => [..."1234"].map((rank) => file + rank));
  const occupant = (square) => pieces.find(({ place }) => place === square);
  return {
    rules: [game.variant, game.quiet_limit, game.pawn_value].join(),
    moves: game.moves.map(({ move }) => move).join(),
    board: squares
      .map(
        (square) =>
          `${square} ${occupant(square) ? `${occupant(square).color} ${occupant(square).piece}` : "empty"}`,
      )
      .join(),
    result: game.result,
  };
}

/** The link must name the game, the FEN must have the board, and the PGN must have the game with its result. */
async function checkShare(server, { page, state }, when) {
  const { link, fen, pgn } = await shared(page);
  assert.equal(new URL(link).hash, state.hash.replace(/&undone=[^&]*/, ""), when);
  const [position, game] = [
    await reading(server, "import", { text: fen }),
    await reading(server, "import", { text: pgn }),
  ];
  assert.deepEqual([position.board, position.rules], [state.board, state.rules], when);
  assert.deepEqual([game.moves, game.rules], [state.moves, state.rules], when);
  if (state.isPresent) assert.equal(game.result, state.result ?? "*", when);
}

test(`in ${STEPS} or more random steps, no game is lost or made up, Redo undoes Undo, and Share gives what is shown`, async (t) => {
  const [browser, server] = [await launch(), await startServer()];
  atEnd(t, () => browser.close().then(server.stop));
  const openDevice = (hash) => openPage(t, browser, `${server.address}#${hash}`, { prepare: countQuestions });
  const [first, elsewhere] = [await openDevice(`level=friend&${ENDGAME}`), await openDevice("level=0")];
  await skipLessons(first);
  // Each profile draws the same seeds unless it is told otherwise.
  await elsewhere.evaluate(() => (document.cookie = "draw=77; path=/"));
  const second = await first.context().newPage();
  await second.goto(`${server.address}#level=0&${ENDGAME}`);
  const tabs = [first, second].map((page) => ({ page, undone: [] }));
  const otherDevice = { page: elsewhere };
  const random = seeded(11);
  const addresses = [];
  /** The seeds of the games in which a person has made a move, on either device. */
  const playedSeeds = new Set();
  const finished = new Set();
  const counts = { redo: 0, reloaded: 0, advanced: 0 };
  const log = [];
  const when = () => `after ${log.slice(-8)}`;

  const rest = async (tab) => (tab.state = await tab.page.evaluate(stateAtRest));
  const click = (tab, selector, among = 1) => tab.page.evaluate(clickOne, [selector, random(among)]);
  const nameOf = ({ seating, main, result }) => `${seating.seed} ${main} ${result}`;

  async function check(tab) {
    addresses.push((await rest(tab)).hash);
    const games = (await storedGames(tab.page)).filter(({ seating }) => !seating.puzzle);
    const names = games.map(nameOf);
    for (const name of finished) assert.ok(names.includes(name), `${name} is lost ${when()}`);
    for (const game of games) {
      assert.ok(playedSeeds.has(game.seating.seed), `nobody played ${nameOf(game)} ${when()}`);
      if (game.result !== "*") finished.add(nameOf(game));
    }
    // To ask is slow, and many steps change nothing.
    if (tab.lastShared !== tab.state.hash) await checkShare(server, tab, when());
    tab.lastShared = tab.state.hash;
  }

  /** Makes a move, if there is one. If it ends the game, that must be kept as it is shown. */
  async function moveOnce(tab) {
    const before = tab.state;
    if (!(await click(tab, ".movable:not(.selected)", 2))) return false;
    await click(tab, ".target", 2);
    const { seed, moves, result, hash } = await rest(tab);
    playedSeeds.add(seed);
    if (result && !before.result && tab !== otherDevice && !hash.includes("puzzle=")) {
      finished.add(`${seed} ${moves} ${result}`);
    }
    tab.undone = [];
    return true;
  }

  async function leave(tab, act, argument) {
    tab.undone = [];
    await tab.page.evaluate(act, argument);
    await tab.page.waitForTimeout(40);
  }
  const follow = (tab, hash) => leave(tab, (own) => void (location.hash = own), hash);

  async function load(tab, text) {
    tab.undone = [];
    await paste(tab.page, text);
    await tab.page.waitForSelector("#share", { state: "hidden" });
  }

  const acts = {
    async move(tab) {
      for (let left = 1 + random(4); left > 0 && (await moveOnce(tab)); left -= 1);
    },
    async undo(tab) {
      if (await click(tab, "#undo")) tab.undone.push(tab.state.moves);
    },
    async redo(tab) {
      // Left to chance, there is seldom anything to redo.
      if (!tab.state.hasRedo) {
        await acts.undo(tab);
        await check(tab);
      }
      const expected = tab.state.hasRedo ? tab.undone.pop() : undefined;
      await click(tab, "#redo");
      if (expected === undefined) return;
      assert.equal((await rest(tab)).moves, expected, `Redo, ${when()}`);
      counts.redo += 1;
    },
    step: (tab) => click(tab, "#previous, #next, #last, #return", 4),
    // The first two entries show the same, and before them the site is left.
    back: (tab) => leave(tab, () => window.navigation.currentEntry.index > 1 && history.back()),
    forward: (tab) => leave(tab, () => history.forward()),
    reload: (tab) => tab.page.reload(),
    address: (tab) => follow(tab, addresses[random(addresses.length)]),
    puzzle: (tab) => leave(tab, () => document.getElementById("puzzle").click()),
    "new game": (tab) =>
      leave(tab, () => ["open-new", "start"].forEach((id) => document.getElementById(id).click())),
    "load a PGN": (tab) => load(tab, PGNS[random(PGNS.length)]),
    async "share and load again"(tab) {
      const { isPresent, rules, moves, result, board } = tab.state;
      if (!isPresent) return;
      const kind = ["link", "pgn"][random(2)];
      await load(tab, (await shared(tab.page))[kind]);
      const now = await rest(tab);
      assert.deepEqual(
        [now.rules, now.moves, now.result, now.board],
        [rules, moves, result, board],
        `${kind} ${when()}`,
      );
      counts.reloaded += 1;
    },
    async "go on from another device"(tab) {
      if (!tab.state.isPresent || tab.state.result) {
        await follow(tab, "level=friend&fen=r2n/4/4/1QR1 w");
        await rest(tab);
        await moveOnce(tab);
      }
      const before = tab.state;
      await follow(otherDevice, new URL((await shared(tab.page)).link).hash);
      const there = await rest(otherDevice);
      assert.deepEqual(
        [there.rules, there.moves, there.board],
        [before.rules, before.moves, before.board],
        when(),
      );
      await moveOnce(otherDevice);
      const known = (await storedGames(tab.page)).find(({ seating }) => seating.seed === before.seed);
      await follow(tab, new URL((await shared(elsewhere)).link).hash);
      const { seed, moves } = await rest(tab);
      assert.equal(moves, otherDevice.state.moves, when());
      // A finished game that went another way there gets a seed of its own here.
      if (seed !== otherDevice.state.seed) playedSeeds.add(seed);
      const isNew = known?.sides.every((side) => !side.join().startsWith(moves));
      if (seed !== before.seed || known?.main.join() !== before.moves || !isNew) return;
      const games = (await storedGames(tab.page)).filter(({ seating }) => seating.seed === seed);
      assert.deepEqual(
        games.map(({ main }) => main.join()),
        [moves],
        when(),
      );
      counts.advanced += 1;
    },
  };
  const often = ["move", "move", "move", "move", "undo", "undo", "undo", "redo", "redo", "address", "back"];
  const names = [
    ...Object.keys(acts),
    ...often,
    ...often,
    "share and load again",
    "go on from another device",
  ];

  for (const tab of tabs) await check(tab);
  let tab = tabs[0];
  const hasTriedAll = () => finished.size >= 10 && Object.values(counts).every((count) => count >= 5);
  for (let count = 0; count < (hasTriedAll() ? STEPS : 2 * STEPS); count += 1) {
    if (random(4) === 0) tab = tabs[random(2)];
    const name = names[random(names.length)];
    log.push(`${name} in tab ${tabs.indexOf(tab) + 1}`);
    await acts[name](tab);
    await check(tab);
    if (tab.state.hash.includes("puzzle=") && tab.state.moves === "") tab.undone = [];
  }
  t.diagnostic(`${finished.size} finished games, and ${JSON.stringify(counts)}`);
  assert.ok(hasTriedAll());
  const listed = (await myGames(first)).filter((summary) => !summary.startsWith("Not finished"));
  assert.ok(listed.length >= finished.size);
});
