// Why something is refused, in French.

import { COLORS, NOUNS, adjective, the } from "./french.js";

/** @type {Record<string, string>} */
const FAULTS = {
  ranks: "Une FEN doit avoir 4 rangées.",
  "rank-length": "Chaque rangée doit avoir 4 cases.",
  "unknown-piece": "Une des lettres n’est pas une pièce.",
  "no-turn": "Il manque le trait (w ou b).",
  field: "La fin de la FEN est illisible.",
  contradiction: "La partie donne deux valeurs pour la même chose.",
  unclosed: "Une parenthèse, un crochet ou une accolade ne se ferme pas.",
  unopened: "Une parenthèse ou une accolade ne ferme rien.",
  "second-game": "Une deuxième partie commence ici.",
};
/** @type {(details: unknown, refusal: {fault: string}) => string} */
const fault = (_, refusal) => FAULTS[refusal.fault] ?? "Ce texte est illisible.";

/** @type {import("./texts.js").Causes} */
export const frenchCauses = {
  other: () => "Ça n’a pas marché.",
  at: ({ line, ply, text }) =>
    [line && `ligne ${line}`, ply && `coup ${ply}`, text && `« ${text} »`].filter(Boolean).join(", "),
  codes: {
    "pick-first": () => "Choisis d’abord une pièce.",
    stuck: () => "Cette pièce ne peut pas bouger.",
    "game-over": () => "La partie est finie.",
    "still-placing": () => "Pose d’abord toutes les pièces.",
    "placement-over": () => "Une pièce prise ne revient jamais.",
    "already-placed": ({ piece = "rook" }) => `${the(piece)} est déjà sur l’échiquier.`,
    occupied: ({ square }) => `La case ${square} est occupée.`,
    "king-first": () => "Le roi se pose d’abord.",
    "drop-gives-check": () => "On ne donne pas échec en posant.",
    "no-piece": ({ square }) => `Il n’y a pas de pièce en ${square}.`,
    "no-such-piece": () => "Aucune pièce ne peut jouer ce coup.",
    "not-yours": () => "Cette pièce est à l’autre camp.",
    "own-piece": () => "Tu ne peux pas prendre ta propre pièce.",
    "out-of-reach": ({ piece = "rook" }) => `${the(piece)} ne se déplace pas ainsi.`,
    "pawn-move": () => "Le pion avance ou recule, et prend en diagonale.",
    "in-the-way": ({ square }) => `La pièce en ${square} barre le chemin.`,
    "king-attacked": () => "Ton roi serait en échec.",

    "not-in-variant": ({ piece = "rook" }) => `Ce jeu n’a pas de ${NOUNS[piece]}.`,
    "duplicate-piece": ({ color = "white", piece = "rook" }) =>
      `Les ${COLORS[color]} ont deux ${NOUNS[piece]}s.`,
    "missing-piece": ({ color = "white", piece = "rook" }) =>
      `Il manque ${the(piece)} ${adjective(color, piece)}.`,
    "wrong-turn": ({ color = "white" }) => `Avec ces pièces en main, ce n’est pas aux ${COLORS[color]}.`,
    "too-few-placed": ({ color = "white" }) => `Les ${COLORS[color]} ont posé trop peu de pièces.`,
    "past-quiet-limit": () => "Son compte dépasse celui du sablier.",
    "no-army": ({ color = "white" }) => `Il faut une pièce aux ${COLORS[color]}.`,
    "king-can-be-captured": ({ color = "white" }) =>
      `Le roi ${adjective(color, "king")} pourrait être pris : c’est impossible.`,

    "bad-fen": fault,
    "bad-pgn": fault,
    "bad-move": () => "Ce n’est pas un coup.",
    "bad-rule": () => "Cette règle n’existe pas.",
    "bad-request": () => "L’adresse contient quelque chose d’inutilisable.",
    "french-letters": () => "Ces lettres de pièces sont françaises.",
    "either-language": () =>
      "R peut être un roi ou une tour. Décoche les lettres françaises, et écris K pour un roi.",
    "other-result": () => "Son résultat n’est pas celui des règles. Choisis d’abord ses règles maison.",
    pass: () => "On ne passe pas son tour.",
    "wrong-number": () => "Le numéro ne va pas : il manque un coup, ou il y en a un de trop.",
    ambiguous: () => "Cela peut se lire de deux façons.",
    "other-variant": () => "C’est une partie avec d’autres pièces.",
    "no-game": () => "Il n’y a pas de partie dans ce texte.",
    "not-text": () => "Ce fichier n’est pas du texte.",
    "not-utf8": () => "Ce fichier n’est pas en UTF-8. Enregistre-le en UTF-8, puis rouvre-le.",
    "too-large": () => "La partie est trop grande.",
    "large-request": () => "Le texte est trop long.",
    cut: () => "Le texte est long : seules ses premières parties sont dans la liste.",
    "large-file": () => "Ce fichier dépasse 10 Mo : cet appareil ne peut pas tout garder.",
    "not-my-games": () => "Cela ne vient pas de Mes parties. Pour le regarder, ouvre-le dans Partager.",
    "games-run-together": () => "Elle se mêle à la suivante, qui a perdu sa balise Event.",
    "storage-full": () => "Plus de place pour garder tes parties. Enregistre-les toutes, puis effaces-en.",
    "no-storage": () =>
      "Ce navigateur ne laisse rien enregistrer. Enregistre tes parties avant de le fermer.",
    "no-token": () => "L’échiquier a été relancé. Ouvre l’adresse qu’il a affichée.",

    "no-puzzle": () => "Ces règles n’ont pas de défi de ce genre.",
    "no-plan": () => "Il n’y a pas de plan pour ces règles maison. Il y en a un pour les règles habituelles.",
    "no-lesson": () => "Cette leçon n’existe pas.",
    "too-slow": () => "Ce calcul serait trop long.",
    unavailable: () =>
      "Cet appareil a trop peu de mémoire pour étudier ces règles. Tu peux jouer, mais sans les réponses parfaites.",
    offline: () => "Il faut le réseau une fois pour les réponses parfaites. Tu peux jouer sans elles.",
    "page-ended": () =>
      "La page s’est fermée en étudiant ces règles, peut-être par manque de mémoire. Recharge-la pour réessayer.",
    "no-network": () => "Il faut le réseau pour finir de charger la page.",
    "not-served": (_, { fault }) => `Le site répond par l’erreur ${fault} pour ce fichier.`,
    damaged: () => "Le site envoie une copie abîmée de ce fichier, ou autre chose à sa place.",
    "old-browser": () => "Ce navigateur est trop ancien pour le jeu. Sur iPhone ou iPad, il faut iOS 16.4.",
  },
};
