// The reason for a mistake, in French. The API has it in English. Each sentence says only what its line shows.

import { COLORS, a, the, your } from "./french.js";

/** @typedef {import("../types.js").PieceKind} PieceKind */
/** @typedef {import("../types.js").Why} Why */

/** @type {(article: (piece: PieceKind) => string, pieces: PieceKind[]) => string} */
const listed = (article, pieces) => new Intl.ListFormat("fr").format(pieces.map(article));

/** Without the pieces that both sides lose. @type {(why: Why) => {taken: PieceKind[], given: PieceKind[], trade: string}} */
const onBalance = ({ taken, given }) => ({
  taken: taken.filter((piece) => !given.includes(piece)),
  given: given.filter((piece) => !taken.includes(piece)),
  trade: taken.some((piece) => given.includes(piece)) ? ", après les échanges" : "",
});

/** @type {import("./texts.js").Reasons} */
export function frenchReason({ why, color, outcome, best_value: best }, position) {
  if (!why) return "";
  const others = `les ${COLORS[color === "white" ? "black" : "white"]}`;
  switch (why.kind) {
    case "allows-end":
      return allowsEnd(why, others, outcome === "draw");
    case "misses-end":
      return `Tu pouvais ${firstMove(why, position)}. ${missesEnd(why, others, best.outcome === "draw")}`;
    case "loses-material":
      return losesMaterial(why, others, why.line[1]?.includes("@"));
    case "misses-material":
      return `Tu pouvais ${firstMove(why, position)}${missesMaterial(why, position.placing)}`;
    default:
      return `Il n’y a pas de raison simple. Si chacun joue au mieux, ce coup ${outcome === "draw" ? "ne donne que l’égalité" : "perd"}, et un autre ${best.outcome === "draw" ? "donne l’égalité" : "gagne"}.`;
  }
}

/** @type {(why: Why, position: import("../types.js").Position) => string} */
function firstMove({ line }, { legal, pieces }) {
  const [{ piece, from, to }] = legal.filter(({ move }) => move === line[0]);
  const victim = pieces.find(({ place }) => place === to);
  return victim
    ? `prendre ${the(victim.piece)} en ${to} avec ${your(piece)}`
    : `${from ? "jouer" : "poser"} ${your(piece)} en ${to}`;
}

/** @type {(why: Why, others: string, isDraw: boolean) => string} */
function allowsEnd({ pattern, line, square, taken, given }, others, isDraw) {
  const [moves, result] = [
    Math.floor(line.length / 2),
    isDraw ? "sur une égalité" : "alors que tu as moins de points",
  ];
  switch (pattern) {
    case "mate":
      return moves === 1
        ? `${others} peuvent faire échec et mat.`
        : `${others} peuvent forcer le mat, en ${moves} coups.`;
    case "stalemate":
      return `${others} peuvent te laisser sans aucun coup, et tu perds.`;
    case "blocked":
      return `Un camp ne peut plus jouer, et la partie finit ${result}.`;
    case "elimination":
      if (moves === 1) return `Ta dernière pièce peut être prise, en ${square}.`;
      return taken.length === 1
        ? "Ta dernière pièce ne peut plus s’échapper."
        : `${others} peuvent prendre toutes tes pièces.`;
    default:
      return `${taken.length + given.length > 0 ? "après la prise, " : ""}le sablier se vide ${result}.`;
  }
}

/** @type {(why: Why, others: string, isDraw: boolean) => string} */
function missesEnd({ pattern, line, taken }, others, isDraw) {
  const [moves, result] = [
    Math.ceil(line.length / 2),
    isDraw ? "sur une égalité" : "alors que tu as plus de points",
  ];
  switch (pattern) {
    case "mate":
      return moves === 1 ? "C’est échec et mat." : `Cela force le mat, en ${moves} coups.`;
    case "stalemate":
      return `Ensuite, ${others} ne peuvent plus jouer, et perdent.`;
    case "blocked":
      return `Ensuite, un camp ne peut plus jouer, et la partie finit ${result}.`;
    case "elimination":
      if (moves === 1) return "C’est la dernière pièce adverse.";
      return taken.length === 1
        ? "La dernière pièce adverse ne peut plus s’échapper."
        : `Ensuite, ${others} perdent toutes leurs pièces.`;
    default:
      return `Ensuite, le sablier se vide ${result}.`;
  }
}

/** @type {(why: Why, others: string, isLater: boolean) => string} */
function losesMaterial(why, others, isLater) {
  const [{ taken, given, trade }, { pattern, square, attacker, targets }] = [onBalance(why), why];
  const lost = listed(your, taken);
  switch (pattern) {
    case "hanging": {
      const sequel = taken.length > 1 ? `puis ${listed(your, taken.slice(1))}` : "sans rien perdre";
      return `${isLater ? "une fois tout posé, " : ""}${others} peuvent prendre ${your(taken[0])} en ${square}, ${sequel}.`;
    }
    case "fork":
      return `${others} peuvent jouer ${the(attacker ?? "knight")} en ${square}, et attaquer à la fois ${listed(your, targets)}.`;
    case "trade":
      return given.length === 0
        ? `Tu perds ${lost}${trade}.`
        : `Tu perds ${lost}, et tu ne prends qu’${listed(a, given)}${trade}.`;
    case "check":
      return `${others} peuvent donner échec, puis gagner ${lost}.`;
    default:
      return `${others} ont une menace qui gagne ${lost}.`;
  }
}

/** @type {(why: Why, isPlacing: boolean) => string} */
function missesMaterial(why, isPlacing) {
  const [{ taken, given, trade }, pattern] = [onBalance(why), isPlacing ? null : why.pattern];
  const won = listed(the, taken);
  if (pattern === "hanging" && taken.length === 1) return ", sans rien perdre.";
  if (pattern === "fork") return `, et attaquer à la fois ${listed(the, why.targets)}.`;
  if (pattern === "check") return ` avec échec, puis gagner ${won}.`;
  return `. Cela gagne ${won}${given.length > 0 ? ` contre ${listed(your, given)}` : ""}${trade}.`;
}
