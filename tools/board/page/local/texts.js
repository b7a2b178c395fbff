// What the page says of engines and of the file, in both languages.

import { language } from "../texts/say.js";

/** @type {(number: number) => string} */
const grouped = (number) => number.toLocaleString(language());

const en = {
  run: "Play",
  pause: "Pause",
  step: "One move",
  paused: "Paused",
  /** @type {(name: string) => string} */
  thinking: (name) => `${name} is thinking…`,

  /** @type {Record<import("./types.js").Fault, (name: string) => string>} */
  faults: {
    crash: (name) => `${name} crashed`,
    "time-forfeit": (name) => `${name} did not answer in time`,
    "illegal-move": (name) => `${name} played an illegal move`,
  },
  noMove: "No move came",
  engineIsGone: "This board has no such engine any more. Start chessquito-board with it, and ask again.",
  gameIsKept: "The game is kept.",
  lastLines: "The last lines (> sent, < received, ! on stderr)",
  askAgain: "Ask again",

  scores: "Each score, beside the truth",
  columns: ["Move", "Said", "Truth"],
  scoresNote:
    "Both are for the side that moved, before its move. The truth counts the moves of both sides, and “mate” those of one: a win in 5 is mate 3.",
  /** @type {(said: string, truth: string) => string} */
  comparison: (said, truth) => `Said: ${said}. Truth: ${truth}`,
  /** @type {(depth: number | null, ms: number) => string} */
  effort: (depth, ms) => (depth === null ? `${ms} ms` : `depth ${depth}, ${ms} ms`),
  noScore: "no score",
  unknown: "not known",
  falseMate: "False mate",
  illegalLine: "Illegal line",

  /** @type {Record<string, string>} */
  results: {
    "": "Any",
    won: "Player won",
    lost: "Player lost",
    "1-0": "White won",
    "0-1": "Black won",
    "1/2-1/2": "Drawn",
    "*": "Not finished",
  },
  /** @type {(first: number, last: number, total: number) => string} */
  range: (first, last, total) => `Games ${grouped(first)} to ${grouped(last)} of ${grouped(total)}.`,
  noMatch: "No game is found.",
  stillReading: "The file is still being read.",
  /** @type {(cause: string) => string} */
  stoppedReading: (cause) => `The file could not be read to its end: ${cause}`,
  page: "Page",
  /** @type {(count: number) => string} */
  ofPages: (count) => `of ${grouped(count)}`,
  previousPage: "Previous page",
  nextPage: "Next page",
};

/** @type {typeof en} */
const fr = {
  run: "Lancer",
  pause: "Pause",
  step: "Un coup",
  paused: "En pause",
  thinking: (name) => `${name} réfléchit…`,

  faults: {
    crash: (name) => `${name} a planté`,
    "time-forfeit": (name) => `${name} n’a pas répondu à temps`,
    "illegal-move": (name) => `${name} a joué un coup interdit`,
  },
  noMove: "Aucun coup n’est arrivé",
  engineIsGone: "Ce moteur n’est plus là. Redémarre chessquito-board avec lui, puis relance-le.",
  gameIsKept: "La partie est gardée.",
  lastLines: "Les dernières lignes (> envoyée, < reçue, ! sur stderr)",
  askAgain: "Relancer",

  scores: "Chaque score, à côté de la vérité",
  columns: ["Coup", "Annonce", "Vérité"],
  scoresNote:
    "Les deux valent pour le camp qui a joué, avant son coup. La vérité compte les coups des deux camps, et « mate » ceux d’un seul : un gain en 5 s’écrit mate 3.",
  comparison: (said, truth) => `Annonce : ${said}. Vérité : ${truth}`,
  effort: (depth, ms) => (depth === null ? `${ms} ms` : `profondeur ${depth}, ${ms} ms`),
  noScore: "aucune",
  unknown: "inconnue",
  falseMate: "Faux mat",
  illegalLine: "Suite illégale",

  results: {
    "": "Tous",
    won: "Ses victoires",
    lost: "Ses défaites",
    "1-0": "Gain des Blancs",
    "0-1": "Gain des Noirs",
    "1/2-1/2": "Égalité",
    "*": "Pas finie",
  },
  range: (first, last, total) => `Parties ${grouped(first)} à ${grouped(last)} sur ${grouped(total)}.`,
  noMatch: "Aucune partie trouvée.",
  stillReading: "La lecture du fichier continue.",
  stoppedReading: (cause) => `Le fichier n’a pas pu être lu jusqu’au bout : ${cause}`,
  page: "Page",
  ofPages: (count) => `sur ${grouped(count)}`,
  previousPage: "Page précédente",
  nextPage: "Page suivante",
};

export const words = () => (language() === "fr" ? fr : en);
