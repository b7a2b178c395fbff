// Sets up a position, as from a real board, and says who wins it.

import * as api from "../api.js";
import { SQUARES } from "../board/board.js";
import { button, figure, html, icon } from "../dom.js";
import { Refusal, refusalOf } from "../refusal.js";
import { forTwoPeople, ownSeating } from "../seating.js";
import { resultStatus, statusOf } from "../status.js";
import { redraw, visit } from "../store.js";
import { isOnBoard, opposite } from "../table.js";
import { say, sayCause } from "../texts/say.js";

/** @import { Arrangement, Choices } from "../address.js" */
/** @import { Status } from "../screen.js" */
/** @import { Mode, Scene } from "../store.js" */
/** @import { Spot } from "../table.js" */

const VARIANTS = /** @type {const} */ (["queen", "pawn", "king"]);

/**
 * Starts from the position on the screen, with what was chosen under New game.
 * @type {(mode: Mode, variant: string, choices: Choices) => void}
 */
export function startSetup({ place, screen }, variant, choices) {
  const {
    table: { pieces, turn },
    countdown,
  } = screen();
  const squares = pieces.map((piece) => (isOnBoard(piece) ? piece.place : ""));
  // On an empty board, what the user leaves off is more likely captured than still to be placed.
  const isPlacing = countdown.isWaiting && squares.some(Boolean);
  const limit = choices.quiet_limit ?? countdown.limit;
  const left = limit === countdown.limit ? countdown.left : 0;
  const shown = place.setup ?? { turn: turn ?? "white", isPlacing, squares };
  visit({ ...place, setup: { ...shown, variant, countdown: left || limit, choices } });
}

/** @type {(scene: Scene, setup: Arrangement, signal: AbortSignal) => Promise<Mode>} */
export async function setupMode(scene, setup, signal) {
  const { place } = scene;
  const { side, ...houseRules } = setup.choices ?? {};
  const asked = { ...api.rulesOf(scene.game), ...houseRules, variant: setup.variant };
  const empty = await api.game({ ...asked, moves: [] }, signal);
  const rules = api.rulesOf(empty);
  const limit = empty.quiet_limit;
  const { turn, isPlacing } = setup;
  // A link may hold anything.
  const countdown = Math.min(Math.max(Math.trunc(setup.countdown) || limit, 1), limit);
  const squares = empty.positions[0].pieces.map(
    (_, index) => SQUARES.find((square) => setup.squares.indexOf(square) === index) ?? "",
  );
  const pieces = empty.positions[0].pieces.map((piece, index) => ({
    ...piece,
    place: squares[index] || (isPlacing ? "hand" : "captured"),
  }));
  const isBare = !isPlacing && !squares.some(Boolean);
  /** @type {api.Piece | null} */
  let selected = null;
  /** @type {api.Game | Refusal | null} */
  let checked = null;
  /** @type {api.Analysis | null} */
  let analysis = null;

  /** @type {(changes: Partial<Arrangement>, isNewEntry?: boolean) => Promise<boolean>} */
  const change = (changes, isNewEntry) =>
    visit({ ...place, setup: { ...setup, countdown, squares, ...changes } }, { isNewEntry });
  /** @type {(piece: api.Piece | null) => void} */
  const select = (piece) => {
    selected = piece;
    redraw();
  };

  /** @type {(spot: Spot) => void} */
  function press({ square, piece }) {
    if (piece === selected) return select(null);
    if (!selected) return select(piece ?? null);
    const areBothInTrays = piece && !square && !isOnBoard(selected);
    if (areBothInTrays) return select(piece);
    // A piece that stood on the square leaves the board.
    const next = squares.map((other) => (other === square ? "" : other));
    next[pieces.indexOf(selected)] = square ?? "";
    change({ squares: next });
  }

  /** @type {(from: Spot, to: Spot | null) => void} */
  function drop(from, to) {
    select(from.piece ?? null);
    if (to && to.piece !== from.piece) press(to);
  }

  /** @type {() => Status} */
  function status() {
    if (isBare) return { picture: [icon("place")], headline: say.setUpPieces };
    if (checked instanceof Refusal) {
      return { mood: "refused", picture: [icon("refused")], headline: sayCause(checked) };
    }
    if (checked?.positions[0].ending) return statusOf(checked, 0);
    if (!analysis) return { picture: [icon("setup")], headline: say.toMove(turn) };
    const winner = { win: turn, draw: null, loss: opposite(turn) }[analysis.outcome];
    return {
      ...resultStatus(empty, winner, isPlacing ? say.oncePlaced : say.withBestPlay),
      headline: say.verdict(winner, analysis.plies ?? 0),
    };
  }

  /** @type {() => Node[]} */
  const controls = () => [
    html(
      "div",
      { class: "row" },
      ...VARIANTS.map((variant) =>
        button(
          {
            id: `use-${variant}`,
            "aria-pressed": String(variant === empty.variant),
            "aria-label": say.gameOf[variant],
            title: say.gameOf[variant],
          },
          () => change({ variant }),
          figure({ color: "white", piece: variant }),
        ),
      ),
      stepper("less", countdown - 1),
      html("span", { class: "count", "aria-hidden": true }, icon("timer"), String(countdown)),
      stepper("more", countdown + 1),
    ),
    button(
      { id: "placing", "aria-pressed": String(isPlacing) },
      () => change({ isPlacing: !isPlacing }),
      icon("place"),
      say.stillPlacing,
    ),
  ];

  /** @type {(name: "less" | "more", target: number) => HTMLElement} */
  function stepper(name, target) {
    const isEnabled = !isPlacing && target >= 1 && target <= limit;
    return button(
      {
        id: name,
        "aria-label": say.count[name],
        title: say.count[name],
        "aria-disabled": String(!isEnabled),
      },
      () => {
        if (isEnabled) change({ countdown: target });
      },
      icon(name),
    );
  }

  const validGame = () => (checked instanceof Refusal ? null : checked);
  return {
    ...scene,
    otherGame: () => validGame() ?? empty,
    async resume(signal) {
      if (isBare) return;
      checked = await api.game({ ...rules, setup: { pieces, turn, countdown } }, signal).catch(refusalOf);
      redraw();
      const valid = validGame();
      if (valid) analysis = await api.analyse(api.requestFor(valid), signal);
    },
    screen() {
      const position = validGame()?.positions[0];
      const start = { ...rules, fen: validGame()?.fen };
      const play = () =>
        visit(
          { start, moves: [], coach: place.coach, seating: { ...ownSeating(), side: side ?? turn } },
          { isOtherGame: true },
        );
      return {
        time: "setup",
        fen: position?.fen ?? "",
        countdown: { left: countdown, limit, isWaiting: isPlacing },
        table: {
          pieces,
          turn,
          selected,
          seating: forTwoPeople({ ...place.seating, side: side ?? place.seating.side }),
          traysHoldOwn: true,
          isFree: true,
          movable: pieces,
          material: position?.material,
          targets: selected ? SQUARES.filter((square) => !squares.includes(square)) : [],
          handlers: { press, lift: select, drop, letGo: () => select(null) },
        },
        status: { ...status(), after: isPlacing ? "" : `${say.countdown(countdown)}.` },
        actions: [
          {
            id: "return",
            picture: "back",
            label: say.toGame,
            act: () => visit({ ...place, setup: undefined }),
          },
          {
            id: "clear",
            picture: "clear",
            label: say.clear,
            act: squares.some(Boolean) && (() => change({ squares: [], isPlacing: false }, true)),
          },
          {
            id: "turn",
            picture: figure({ color: turn, piece: empty.variant }),
            label: say.turnOf(turn),
            act: () => change({ turn: opposite(turn) }),
          },
          {
            id: "play",
            picture: "play",
            label: say.start,
            isPrimary: true,
            act: position?.ending === null && play,
          },
        ],
        card: controls(),
      };
    },
  };
}
