// Why something is refused, in English and in the page's own terms.

import { colors } from "./en.js";

/** The API's own words, without the place, which `at` gives. @type {(details: unknown, refusal: {message: string}) => string} */
const asGiven = (_, { message }) =>
  `${message.replace(/^line \d+: /, "").replace(/^(bad FEN|move \d+,) "(\\.|[^"])*": /, "")}.`;

/** @type {import("./texts.js").Causes} */
export const englishCauses = {
  other: (message) => `That did not work: ${message}`,
  at: ({ line, ply, text }) =>
    [line && `line ${line}`, ply && `move ${ply}`, text && `“${text}”`].filter(Boolean).join(", "),
  codes: {
    "pick-first": () => "Pick a piece first.",
    stuck: () => "This piece has no move now.",
    "game-over": () => "The game is over.",
    "still-placing": () => "Place all the pieces first.",
    "placement-over": () => "A captured piece never comes back.",
    "already-placed": ({ piece }) => `The ${piece} is already placed.`,
    occupied: ({ square }) => `${square} is occupied.`,
    "king-first": () => "The king goes down first.",
    "drop-gives-check": () => "You may not give check while placing.",
    "no-piece": ({ square }) => `There is no piece on ${square}.`,
    "no-such-piece": ({ piece }) => `No ${piece} can make that move.`,
    "not-yours": () => "That piece is the other side’s.",
    "own-piece": () => "You cannot take your own piece.",
    "out-of-reach": ({ piece }) => `The ${piece} does not move that way.`,
    "pawn-move": () => "The pawn steps up or down, and takes diagonally.",
    "in-the-way": ({ square }) => `The piece on ${square} is in the way.`,
    "king-attacked": () => "Your king would be attacked.",

    "not-in-variant": ({ piece }) => `This game has no ${piece}.`,
    "duplicate-piece": ({ color = "white", piece }) => `${colors[color]} has two ${piece}s.`,
    "missing-piece": ({ color, piece }) => `The ${color} ${piece} is missing.`,
    "wrong-turn": ({ color = "white" }) => `With these pieces in hand, it cannot be ${colors[color]}’s turn.`,
    "too-few-placed": ({ color = "white" }) => `${colors[color]} has placed too few pieces.`,
    "past-quiet-limit": () => "Its count is past the end of the countdown.",
    "no-army": ({ color = "white" }) => `${colors[color]} needs a piece.`,
    "king-can-be-captured": ({ color }) => `The ${color} king could be captured, which no game allows.`,

    "bad-fen": asGiven,
    "bad-pgn": asGiven,
    "bad-move": () => "That is not a move.",
    "bad-rule": () => "No game has that rule.",
    "bad-request": () => "The address holds something that the page cannot use.",
    "french-letters": () => "These piece letters are French.",
    "either-language": () =>
      "R could be a king or a rook. Untick the French letters, and write K for a king.",
    "other-result": () => "Its result is not the one that the rules give. Choose its house rules first.",
    pass: () => "Nobody may pass.",
    "wrong-number": () => "The number does not fit: a move is missing, or there is one too many.",
    ambiguous: () => "That can be read in two ways.",
    "other-variant": () => "It is a game with other pieces.",
    "no-game": () => "There is no game in this text.",
    "not-text": () => "That file is not text.",
    "not-utf8": () => "That file is not in UTF-8. Save it as UTF-8, and open it again.",
    "too-large": () => "The game is too large.",
    "large-request": () => "The text is too large.",
    cut: () => "The text is long, so only its first games are listed.",
    "large-file": () => "That file is larger than 10 MB, which is more than this device can keep.",
    "not-my-games": () => "That was not saved from My games. To look at it, open it under Share.",
    "games-run-together": () => "It runs into the next game, which has lost its Event tag.",
    "storage-full": () => "Storage is full, so new games are not kept. Save them all, and then remove some.",
    "no-storage": () => "This browser does not let the page save. Save your games before you close it.",
    "no-token": () => "The board was started again. Open the address that it printed.",

    "no-puzzle": () => "These rules have no puzzle of that sort.",
    "no-plan": () => "There is no plan for these house rules. There is one for the usual rules.",
    "no-lesson": () => "There is no such lesson.",
    "too-slow": () => "That would take too long to work out.",
    unavailable: () =>
      "This device has too little memory to work out these rules. You can still play, but with no perfect answers.",
    offline: () => "The perfect answers need the network once. You can still play without them.",
    "page-ended": () =>
      "The page closed while it worked out these rules, perhaps for lack of memory. Reload it to try again.",
    "no-network": () => "The page needs the network to finish loading.",
    "not-served": (_, { fault }) => `The site gives error ${fault} for this file.`,
    damaged: () => "The site sends a damaged copy of this file, or something else in its place.",
    "old-browser": () => "This browser is too old for the game. On an iPhone or iPad, it needs iOS 16.4.",
  },
};
