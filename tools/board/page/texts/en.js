// The page in English.

/** @type {(number: number, noun: string) => string} */
const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;
export const colors = { white: "White", black: "Black" };
const opponents = { snail: "Snail", turtle: "Tortoise", rabbit: "Rabbit", owl: "Owl", robot: "Robot", people: "A friend" };

/** @type {import("./texts.js").Texts} */
export const en = {
  otherLanguage: "Français", newGame: "New game", puzzle: "Puzzle", rules: "Rules", share: "Share", close: "Close", board: "Board",
  first: "To the start", previous: "One move back", next: "One move on", last: "To the end",
  undo: "Undo", redo: "Redo", hint: "Hint", coach: "Coach", again: "Again", retry: "Try again", why: "Why?", replay: "Show it again",
  toGame: "My game", onward: "Next", done: "Done", start: "Play!",

  colors, opponents,
  pieces: { queen: "Queen", rook: "Rook", knight: "Knight", bishop: "Bishop", pawn: "Pawn", king: "King" },
  gameOf: { queen: "With the queen", pawn: "With the pawn", king: "With the king" },
  empty: "empty", inHand: "in hand", captured: "captured", offBoard: "off the board", target: "possible move", lastMove: "last move", suggested: "hint",
  piece: ({ color, piece }) => `${color} ${piece}`,
  move: (color, { piece, from, to }, victim) => `${color} ${piece} ${victim ? `takes the ${victim.piece} on` : from ? "to" : "on"} ${to}`,
  value: ({ outcome, plies }) => (plies === null ? outcome : `${outcome} in ${plies}`),
  points: (color, points) => `${colors[color]}: ${count(points, "point")}`,
  worth: (points) => count(points, "point"),
  countdown: (left) => `${count(left, "move")} left without a capture`,

  toPlace: (color) => `${colors[color]}: place a piece`,
  toMove: (color) => `${colors[color]} to move`,
  thinking: (opponent) => `The ${opponents[opponent]} is thinking…`,
  hintIs: (move) => `Hint: ${move}`,
  check: "Check!", drawn: "A draw!",
  wins: (color) => `${colors[color]} wins!`,
  endings: {
    checkmate: () => "Checkmate.",
    stalemate: (turn) => `${colors[turn]} has no move left.`,
    elimination: (turn) => `${colors[turn]} has no piece left.`,
    "quiet-limit": (_, more, fewer) => `The countdown is over: ${count(more, "point")} to ${fewer}.`,
    blocked: (turn, more, fewer) => `${colors[turn]} is blocked: ${count(more, "point")} to ${fewer}.`,
  },
  terminations: {
    resignation: "By resignation.", agreement: "By agreement.", "time-forfeit": "On time.", "illegal-move": "After an illegal move.",
    crash: "The other program stopped.", abandoned: "The other player left.", adjudication: "By the arbiter’s decision.",
  },
  times: { past: "Looking back", aside: "Side line" },
  sideLine: (number) => `Side line, move ${number}`,
  waits: { waiting: "One moment…", retrying: "No answer. Trying again…", loading: "Loading the answers…", solving: "Working out these rules…" },

  advice: "Each move, and the moves to the end",
  chart: "Who would win with perfect play, move by move", turned: "The game turned at",
  neverTurned: "No move changed the outcome.", noMoves: "The moves will appear here.",
  grades: { best: "best move", slower: "slower", mistake: "mistake", blunder: "blunder" },
  wasA: { mistake: "A mistake", blunder: "A blunder" },
  findBetter: "Find a better move!", inTheGame: "In the game:", follows: "What follows", couldFollow: "What you missed",
  mistakeOf: (number, total) => `Mistake ${number} of ${total}`,
  youPlayed: (move) => `In the game: ${move}.`,
  betterIs: (move) => `Better: ${move}`,
  goals: { win: "Another move wins.", draw: "Another move saves the game." },
  kept: { win: "That move wins.", draw: "That move keeps the draw." },

  findIt: "Find the one winning move!", notThatOne: "Not that one. Try again!", foundIt: "Well done!", winItNow: "Now win the game.",
  ladder: "All the puzzles",
  level: (difficulty) => `Level ${difficulty}`,
  stars: (won, most) => `${count(won, "star")} of ${most}`,
  themes: {
    capture: ["Capture", "Take the right piece."],
    mate: ["Checkmate", "Trap the king."],
    fork: ["Fork", "Attack two pieces at once."],
    countdown: ["Countdown", "Be ahead when the hourglass runs out."],
    quiet: ["Quiet move", "Don’t take yet."],
    sacrifice: ["Sacrifice", "Give a piece, to win."],
    drop: ["Placing", "Find the best square."],
  },

  variant: "Game", opponent: "Opponent", side: "Your pieces", houseRules: "House rules",
  quietLimit: "Moves without a capture", pawnValue: "Points for the pawn", kingPlacement: "Placing the king",
  placements: { first: "King first", safe: "Never in check", free: "Anywhere" },
  outOfRange: (given, least, most) => `It must be a whole number from ${least} to ${most}${given && `, not ${given}`}.`,
  recent: "My games", noGames: "Your games will appear here.",
  nothingIsKept: "This browser does not let the page save. These games last until you close it.",
  summary: (result, plies) => `${{ "1-0": "White won", "0-1": "Black won", "1/2-1/2": "Drawn" }[result] ?? "Not finished"}, ${count(plies, "move")}`,

  setUp: "Set up", setUpPieces: "Put the pieces on the board", clear: "Clear the board", stillPlacing: "The others are still to be placed",
  count: { less: "One move fewer on the countdown", more: "One move more on the countdown" },
  turnOf: (color) => `${colors[color]}’s turn`,
  verdict: (winner, plies) => (winner ? `${colors[winner]} wins in ${count(plies, "move")}` : "It is a draw"),
  withBestPlay: "with best play by both.",

  link: "Link", copy: "Copy", download: "Save", paste: "Paste a PGN or a FEN", openFile: "Open a file",
  frenchLetters: "French piece letters (D, T, C, F, R)", load: "Load", pickGame: "Pick a game",

  rulesPage: {
    place: "Place", placeText: "Take turns to put your four pieces on empty squares. White starts.",
    placements: {
      first: "The king goes down first, on a safe square. No piece may be put where it gives check.",
      safe: "After each of your turns, your own king must be safe.",
      free: "The kings may go anywhere, but Black’s must be safe once the last piece is down.",
    },
    move: "Move and capture", moveText: "Then take turns to move, White first. Land on an enemy piece to capture it. Nobody may pass.",
    moves: {
      rook: "Slides in a straight line: up, down or sideways.",
      knight: "Goes in an L, and is the only piece that jumps.",
      bishop: "Slides along a diagonal.",
      queen: "Slides in a straight line or along a diagonal.",
      pawn: "Steps one square up or down, if that is empty. Captures one square away on any diagonal. It stays a pawn.",
      king: "Steps one square in any direction. Never leave your king attacked.",
    },
    win: "Win",
    endings: {
      elimination: () => "Capture every enemy piece.",
      checkmate: () => "Checkmate: attack the king so that nothing can save it.",
      stalemate: () => "A player who has no move loses, even if the king is not attacked.",
      blocked: () => "If a player has pieces but no move, the game ends, and the side with more points wins. Equal points draw.",
      "quiet-limit": (limit) => `After ${count(limit, "move")} without a capture, the side with more points wins. Equal points draw. Both players’ moves count, and a capture starts the count again.`,
    },
  },
};
