// All that the page says, in English and in French.

import { all, byId, html, icon } from "./dom.js";

/** @typedef {Record<string, string>} Texts `{0}`, `{1}` and so on stand for what is filled in. */

/** @type {Texts} */
const en = {
  otherLanguage: "Français", newGame: "New game", puzzle: "Puzzle", rules: "Rules", share: "Share",
  undo: "Undo", hint: "Hint", coach: "Coach", again: "Again", close: "Close", start: "Play!",
  first: "To the start", previous: "One move back", next: "One move on", last: "To the end",
  white: "White", black: "Black", board: "Board", empty: "empty",
  queen: "Queen", rook: "Rook", knight: "Knight", bishop: "Bishop", pawn: "Pawn", king: "King",
  "white queen": "white queen", "white rook": "white rook", "white knight": "white knight",
  "white bishop": "white bishop", "white pawn": "white pawn", "white king": "white king",
  "black queen": "black queen", "black rook": "black rook", "black knight": "black knight",
  "black bishop": "black bishop", "black pawn": "black pawn", "black king": "black king",
  hand: "in hand", captured: "captured", target: "possible move", lastMove: "last move", suggested: "hint",
  snail: "Snail", turtle: "Tortoise", rabbit: "Rabbit", owl: "Owl", robot: "Robot", people: "A friend",
  points: "{0}: {1} points", countdown: "Moves left without a capture: {0}",
  toPlace: "{0}: place a piece", toMove: "{0} to move", thinking: "{0} is thinking…", played: "{0} to {1}.",
  check: "Check!", wins: "{0} wins!", drawn: "A draw!",
  checkmate: "Checkmate.", stalemate: "{0} has no move left.", elimination: "{0} has no piece left.",
  "quiet-limit": "The countdown is over: {1} points to {2}.", blocked: "{0} is blocked: {1} points to {2}.",
  findIt: "Find the one winning move!", tryAgain: "Not that one. Try again!", foundIt: "Well done! Now win the game.",
  win: "win in {0}", draw: "draw", loss: "loss in {0}",
  advice: "Each move, and the moves to the end",
  chart: "Who would win with perfect play, move by move", turned: "The game turned at",
  neverTurned: "No move changed the outcome.", better: "Better:", noMoves: "The moves will appear here.",
  best: "best move", slower: "slower", mistake: "mistake", blunder: "blunder",
  variant: "Game", opponent: "Opponent", side: "Your pieces", houseRules: "House rules",
  quietLimit: "Moves without a capture", pawnValue: "Points for the pawn", kingPlacement: "Placing the king",
  "king-first": "King first", "king-safe": "Never in check", "king-free": "Anywhere",
  link: "Link", copy: "Copy", download: "Save", paste: "Paste a PGN or a FEN", openFile: "Open a file",
  frenchLetters: "French piece letters (D, T, C, F, R)", load: "Load",
  problem: "That did not work: {0}", offline: "the program that serves this page is not running",
  rulePlace: "Place", rulePlaceText: "Take turns to put your four pieces on any empty squares. White starts.",
  ruleMove: "Move and capture",
  ruleMoveText: "Then take turns to move. Land on an enemy piece to capture it. Only the knight jumps.",
  ruleLeaders: "Each game has one of these three: the queen, the pawn or the king.",
  ruleWin: "Win",
  ruleElimination: "Capture every enemy piece.",
  ruleCount: "After {0} moves in a row without a capture, the side with more points wins. Equal points draw.",
  ruleMate: "With kings: never leave yours attacked. A player who has no move loses.",
};

/** @type {Texts} */
const fr = {
  otherLanguage: "English", newGame: "Nouvelle partie", puzzle: "Défi", rules: "Règles", share: "Partager",
  undo: "Annuler", hint: "Indice", coach: "Coach", again: "Rejouer", close: "Fermer", start: "Jouer !",
  first: "Au début", previous: "Coup précédent", next: "Coup suivant", last: "À la fin",
  white: "Blancs", black: "Noirs", board: "Échiquier", empty: "vide",
  queen: "Reine", rook: "Tour", knight: "Cavalier", bishop: "Fou", pawn: "Pion", king: "Roi",
  "white queen": "reine blanche", "white rook": "tour blanche", "white knight": "cavalier blanc",
  "white bishop": "fou blanc", "white pawn": "pion blanc", "white king": "roi blanc",
  "black queen": "reine noire", "black rook": "tour noire", "black knight": "cavalier noir",
  "black bishop": "fou noir", "black pawn": "pion noir", "black king": "roi noir",
  hand: "en main", captured: "hors jeu", target: "coup possible", lastMove: "dernier coup", suggested: "indice",
  snail: "Escargot", turtle: "Tortue", rabbit: "Lapin", owl: "Hibou", robot: "Robot", people: "À deux",
  points: "{0} : {1} points", countdown: "Coups restants sans prise : {0}",
  toPlace: "{0} : pose une pièce", toMove: "Aux {0} de jouer", thinking: "{0} réfléchit…", played: "{0} en {1}.",
  check: "Échec !", wins: "Les {0} gagnent !", drawn: "Égalité !",
  checkmate: "Échec et mat.", stalemate: "Les {0} ne peuvent plus jouer.", elimination: "Les {0} n’ont plus de pièce.",
  "quiet-limit": "Le compte à rebours est fini : {1} points à {2}.",
  blocked: "Les {0} sont bloqués : {1} points à {2}.",
  findIt: "Trouve le seul coup gagnant !", tryAgain: "Pas celui-là. Essaie encore !",
  foundIt: "Bravo ! Gagne la partie maintenant.",
  win: "gain en {0}", draw: "égalité", loss: "perte en {0}",
  advice: "Chaque coup, et les coups jusqu’à la fin",
  chart: "Qui gagnerait en jouant parfaitement, coup après coup", turned: "La partie a basculé à",
  neverTurned: "Aucun coup n’a changé le résultat.", better: "Mieux :", noMoves: "Les coups s’afficheront ici.",
  best: "meilleur coup", slower: "plus lent", mistake: "erreur", blunder: "gaffe",
  variant: "Jeu", opponent: "Adversaire", side: "Tes pièces", houseRules: "Règles maison",
  quietLimit: "Coups sans prise", pawnValue: "Points du pion", kingPlacement: "Pose du roi",
  "king-first": "Le roi d’abord", "king-safe": "Jamais en échec", "king-free": "N’importe où",
  link: "Lien", copy: "Copier", download: "Enregistrer", paste: "Colle un PGN ou une FEN",
  openFile: "Ouvrir un fichier", frenchLetters: "Lettres françaises (D, T, C, F, R)", load: "Charger",
  problem: "Ça n’a pas marché : {0}", offline: "le programme qui sert cette page est arrêté",
  rulePlace: "Pose", rulePlaceText: "Chacun son tour, posez vos quatre pièces sur des cases vides. Les Blancs commencent.",
  ruleMove: "Joue et prends",
  ruleMoveText: "Ensuite, chacun joue à son tour. Va sur une pièce adverse pour la prendre. Seul le cavalier saute.",
  ruleLeaders: "Chaque partie se joue avec l’une de ces trois pièces : la reine, le pion ou le roi.",
  ruleWin: "Gagne",
  ruleElimination: "Prends toutes les pièces adverses.",
  ruleCount: "Après {0} coups de suite sans prise, celui qui a le plus de points gagne. Sinon, c’est l’égalité.",
  ruleMate: "Avec les rois : ne laisse jamais le tien en échec. Celui qui ne peut plus jouer a perdu.",
};

const browserChoice = navigator.languages.map((tag) => tag.slice(0, 2)).find((tag) => tag === "fr" || tag === "en");
let isFrench = (localStorage.getItem("language") ?? browserChoice) === "fr";

/** @type {(key: string, ...details: (string | number | null)[]) => string} */
export const say = (key, ...details) => (
  (isFrench ? fr : en)[key].replace(/\{(\d)\}/g, (_, index) => String(details[Number(index)]))
);

/** @type {(error: unknown) => string} */
export function sayProblem(error) {
  // `fetch` reports a dead server as a TypeError.
  return say("problem", error instanceof Error && !(error instanceof TypeError) ? error.message : say("offline"));
}

/** Gives the fixed parts of the page their icons and their words. */
export function translatePage() {
  document.documentElement.lang = isFrench ? "fr" : "en";
  for (const element of all("[data-text]")) {
    const { icon: name, text = "" } = element.dataset;
    element.replaceChildren(...(name ? [icon(name)] : []), html("span", {}, say(text)));
    if (element instanceof HTMLButtonElement) element.title = element.ariaLabel = say(text);
  }
  byId("board").ariaLabel = say("board");
  Object.assign(byId("language"), { textContent: isFrench ? "EN" : "FR", ariaLabel: say("otherLanguage") });
}

export function switchLanguage() {
  isFrench = !isFrench;
  localStorage.setItem("language", isFrench ? "fr" : "en");
  translatePage();
}
