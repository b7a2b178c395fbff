// The page in French.

import { COLORS, NOUNS, adjective, count, the } from "./french.js";

/** @type {import("./texts.js").Texts["piece"]} */
const piece = ({ color, piece }) => `${NOUNS[piece]} ${adjective(color, piece)}`;
const THINKERS = { snail: "L’Escargot", turtle: "La Tortue", rabbit: "Le Lapin", owl: "Le Hibou", robot: "Le Robot", people: "Ton adversaire" };

/** @type {import("./texts.js").Texts} */
export const fr = {
  otherLanguage: "English", newGame: "Nouvelle partie", puzzle: "Défi", rules: "Règles", share: "Partager", close: "Fermer", board: "Échiquier",
  first: "Au début", previous: "Coup précédent", next: "Coup suivant", last: "À la fin",
  undo: "Annuler", redo: "Rétablir", hint: "Indice", coach: "Coach", again: "Rejouer", retry: "Réessayer", why: "Pourquoi ?", replay: "Revoir",
  toGame: "Ma partie", onward: "Suivant", done: "Fini", start: "Jouer !",

  colors: COLORS,
  opponents: { snail: "Escargot", turtle: "Tortue", rabbit: "Lapin", owl: "Hibou", robot: "Robot", people: "À deux" },
  pieces: { queen: "Reine", rook: "Tour", knight: "Cavalier", bishop: "Fou", pawn: "Pion", king: "Roi" },
  gameOf: { queen: "Avec la reine", pawn: "Avec le pion", king: "Avec le roi" },
  empty: "vide", inHand: "en main", captured: "hors jeu", offBoard: "hors de l’échiquier", target: "coup possible", lastMove: "dernier coup", suggested: "indice",
  piece,
  move: (color, move, victim) => `${piece({ color, piece: move.piece })} ${victim ? `prend ${the(victim.piece)} ` : ""}en ${move.to}`,
  value: ({ outcome, plies }) => (plies === null ? "égalité" : `${outcome === "win" ? "gain" : "perte"} en ${plies}`),
  points: (color, points) => `${COLORS[color]} : ${count(points, "point")}`,
  worth: (points) => count(points, "point"),
  countdown: (left) => `Il reste ${count(left, "coup")} sans prise`,

  toPlace: (color) => `${COLORS[color]} : pose une pièce`,
  toMove: (color) => `Aux ${COLORS[color]} de jouer`,
  thinking: (opponent) => `${THINKERS[opponent]} réfléchit…`,
  hintIs: (move) => `Indice : ${move}`,
  check: "Échec !", drawn: "Égalité !",
  wins: (color) => `Les ${COLORS[color]} gagnent !`,
  endings: {
    checkmate: () => "Échec et mat.",
    stalemate: (turn) => `Les ${COLORS[turn]} ne peuvent plus jouer.`,
    elimination: (turn) => `Les ${COLORS[turn]} n’ont plus de pièce.`,
    "quiet-limit": (_, more, fewer) => `Le sablier est vide : ${count(more, "point")} à ${fewer}.`,
    blocked: (turn, more, fewer) => `Les ${COLORS[turn]} sont bloqués : ${count(more, "point")} à ${fewer}.`,
  },
  terminations: {
    resignation: "Par abandon.", agreement: "D’un commun accord.", "time-forfeit": "Au temps.", "illegal-move": "Après un coup interdit.",
    crash: "L’autre programme s’est arrêté.", abandoned: "L’autre joueur est parti.", adjudication: "Sur décision de l’arbitre.",
  },
  times: { past: "Retour en arrière", aside: "Variante" },
  sideLine: (number) => `Variante, coup ${number}`,
  waits: { waiting: "Un instant…", retrying: "Pas de réponse. Je réessaie…", loading: "Je charge les réponses…", solving: "J’étudie ces règles…" },

  advice: "Chaque coup, et les coups jusqu’à la fin",
  chart: "Qui gagnerait en jouant parfaitement, coup après coup", turned: "La partie a basculé à",
  neverTurned: "Aucun coup n’a changé le résultat.", noMoves: "Les coups s’afficheront ici.",
  grades: { best: "meilleur coup", slower: "plus lent", mistake: "erreur", blunder: "gaffe" },
  wasA: { mistake: "Une erreur", blunder: "Une gaffe" },
  findBetter: "Trouve un meilleur coup !", inTheGame: "Dans la partie :", follows: "La suite", couldFollow: "Ce que tu as manqué",
  mistakeOf: (number, total) => `Erreur ${number} sur ${total}`,
  youPlayed: (move) => `Dans la partie : ${move}.`,
  betterIs: (move) => `Mieux : ${move}`,
  goals: { win: "Un autre coup gagne.", draw: "Un autre coup sauve la partie." },
  kept: { win: "Ce coup gagne.", draw: "Ce coup garde l’égalité." },

  findIt: "Trouve le seul coup gagnant !", notThatOne: "Pas celui-là. Essaie encore !", foundIt: "Bravo !", winItNow: "Gagne la partie maintenant.",
  ladder: "Tous les défis",
  level: (difficulty) => `Niveau ${difficulty}`,
  stars: (won, most) => `${count(won, "étoile")} sur ${most}`,
  themes: {
    capture: ["Prise", "Prends la bonne pièce."],
    mate: ["Mat", "Piège le roi."],
    fork: ["Fourchette", "Attaque deux pièces à la fois."],
    countdown: ["Sablier", "Sois en tête quand le sablier se vide."],
    quiet: ["Coup calme", "Ne prends pas tout de suite."],
    sacrifice: ["Sacrifice", "Donne une pièce pour gagner."],
    drop: ["Pose", "Trouve la meilleure case."],
  },

  variant: "Jeu", opponent: "Adversaire", side: "Tes pièces", houseRules: "Règles maison",
  quietLimit: "Coups sans prise", pawnValue: "Points du pion", kingPlacement: "Pose du roi",
  placements: { first: "Le roi d’abord", safe: "Jamais en échec", free: "N’importe où" },
  outOfRange: (given, least, most) => `Il faut un nombre entier de ${least} à ${most}${given && `, pas ${given}`}.`,
  recent: "Mes parties", noGames: "Tes parties s’afficheront ici.",
  nothingIsKept: "Ce navigateur ne laisse rien enregistrer. Ces parties restent jusqu’à ce que tu fermes la page.",
  summary: (result, plies) => `${{ "1-0": "Gain des Blancs", "0-1": "Gain des Noirs", "1/2-1/2": "Égalité" }[result] ?? "En cours"}, ${count(plies, "coup")}`,

  setUp: "Position", setUpPieces: "Pose les pièces sur l’échiquier", clear: "Vider l’échiquier", stillPlacing: "Les autres restent à poser",
  count: { less: "Un coup de moins au sablier", more: "Un coup de plus au sablier" },
  turnOf: (color) => `Aux ${COLORS[color]}`,
  verdict: (winner, plies) => (winner ? `Les ${COLORS[winner]} gagnent en ${count(plies, "coup")}` : "C’est l’égalité"),
  withBestPlay: "si chacun joue au mieux.",

  link: "Lien", copy: "Copier", download: "Enregistrer", paste: "Colle un PGN ou une FEN", openFile: "Ouvrir un fichier",
  frenchLetters: "Lettres françaises (D, T, C, F, R)", load: "Charger", pickGame: "Choisis une partie",

  rulesPage: {
    place: "Pose", placeText: "Chacun son tour, posez vos quatre pièces sur des cases vides. Les Blancs commencent.",
    placements: {
      first: "Le roi se pose d’abord, sur une case sûre. Aucune pièce ne se pose en donnant échec.",
      safe: "Après chacun de tes tours, ton roi doit être à l’abri.",
      free: "Les rois se posent n’importe où, mais celui des Noirs doit être à l’abri une fois la dernière pièce posée.",
    },
    move: "Joue et prends", moveText: "Ensuite, chacun joue à son tour, les Blancs d’abord. Va sur une pièce adverse pour la prendre. On ne passe pas son tour.",
    moves: {
      rook: "Glisse tout droit : en avant, en arrière ou de côté.",
      knight: "Se déplace en L. C’est la seule pièce qui saute.",
      bishop: "Glisse en diagonale.",
      queen: "Glisse tout droit ou en diagonale.",
      pawn: "Avance ou recule d’une case, si elle est vide. Prend à une case, sur toutes les diagonales. Il reste un pion.",
      king: "Fait un pas dans n’importe quel sens. Ne laisse jamais ton roi en échec.",
    },
    win: "Gagne",
    endings: {
      elimination: () => "Prends toutes les pièces adverses.",
      checkmate: () => "Échec et mat : attaque le roi sans que rien ne puisse le sauver.",
      stalemate: () => "Celui qui ne peut plus jouer a perdu, même si son roi n’est pas attaqué.",
      blocked: () => "Si un joueur a des pièces mais ne peut plus jouer, la partie s’arrête : celui qui a le plus de points gagne. Sinon, c’est l’égalité.",
      "quiet-limit": (limit) => `Après ${count(limit, "coup")} sans prise, celui qui a le plus de points gagne. Sinon, c’est l’égalité. Les coups des deux joueurs comptent, et une prise remplit le sablier.`,
    },
  },
};
