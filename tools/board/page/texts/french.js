// French grammar: plurals, genders and articles.

/** @typedef {import("../types.js").PieceKind} PieceKind */

export const NOUNS = {
  queen: "reine",
  rook: "tour",
  knight: "cavalier",
  bishop: "fou",
  pawn: "pion",
  king: "roi",
};
export const COLORS = { white: "Blancs", black: "Noirs" };
const MASCULINE = { white: "blanc", black: "noir" };
const FEMININE = { white: "blanche", black: "noire" };

/** @type {(piece: PieceKind) => boolean} */
const isFeminine = (piece) => piece === "queen" || piece === "rook";

/** Zero takes the singular too. @type {(number: number, noun: string) => string} */
export const count = (number, noun) => `${number} ${noun}${number < 2 ? "" : "s"}`;

/** @type {(piece: PieceKind) => string} */
export const the = (piece) => `${isFeminine(piece) ? "la" : "le"} ${NOUNS[piece]}`;

/** @type {(color: import("../types.js").Color, piece: PieceKind) => string} */
export const adjective = (color, piece) => (isFeminine(piece) ? FEMININE : MASCULINE)[color];
