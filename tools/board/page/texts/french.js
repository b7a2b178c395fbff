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

/** @type {(piece: PieceKind) => 0 | 1} */
const gender = (piece) => (piece === "queen" || piece === "rook" ? 1 : 0);

/** Zero takes the singular too. @type {(number: number, noun: string) => string} */
export const count = (number, noun) => `${number} ${noun}${number < 2 ? "" : "s"}`;
/** @type {(piece: PieceKind) => string} */
export const the = (piece) => `${["le", "la"][gender(piece)]} ${NOUNS[piece]}`;
/** @type {(piece: PieceKind) => string} */
export const your = (piece) => `${["ton", "ta"][gender(piece)]} ${NOUNS[piece]}`;
/** @type {(piece: PieceKind) => string} */
export const a = (piece) => `${["un", "une"][gender(piece)]} ${NOUNS[piece]}`;
/** @type {(color: import("../types.js").Color, piece: PieceKind) => string} */
export const adjective = (color, piece) =>
  ({ white: ["blanc", "blanche"], black: ["noir", "noire"] })[color][gender(piece)];
