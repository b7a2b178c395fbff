//! The words around the plan's rules. A section has a heading and a text. Each `{}` is filled in.

use chessquito_core::french::Article;
use chessquito_core::{Language, Piece};

pub(super) struct Words {
    pub title: &'static str,
    pub first_drops: [&'static str; 2],
    /// The points of the pieces follow its text.
    pub last_drops: [&'static str; 2],
    pub king_is_dearest: &'static str,
    pub exceptions: [&'static str; 2],
    pub mirrors: &'static str,
    pub put: &'static str,
    pub moving: [&'static str; 2],
    pub example: &'static str,
    pub results: &'static str,
    pub proved: &'static str,
    pub not_proved: &'static str,
    pub wins: &'static str,
    pub black: [&'static str; 2],
}

const ENGLISH: Words = Words {
    title: "How White wins,",
    first_drops: [
        "The first two drops",
        "To drop a piece is to put it on the board. For your second drop, find the chart of the piece \
         that Black dropped, and read the square where it stands.",
    ],
    last_drops: [
        "The last two drops",
        "Choose a piece and its square by the first rule. If several drops are as good, the next rule \
         decides, and then you may play any. The dearest piece has the most points:",
    ],
    king_is_dearest: " The king is dearer than all.",
    exceptions: ["The exceptions", "In these positions, leave the rules."],
    mirrors: " Each also holds in a mirror that stands on the diagonal from a1 to d4.",
    put: "Put",
    moving: [
        "Once the pieces move",
        "Before you move, add up the points that you take and that they take, for as long as taking \
         pays. Watch the countdown too: if it runs out first, the side with more points wins.",
    ],
    example: "If the rook takes the knight, the bishop takes back. {} So play another move.",
    results: "How well it does",
    proved: "It is proved that these four drops keep White's win against every defence.",
    not_proved: "It is proved that these four drops keep White's win against perfect play. Another \
                 defence may find a hole: against a strong one, they keep it in {}% of games.",
    wins: "By this page alone, White wins {}% of games against the Snail, {}% against the Tortoise, \
           {}% against the Rabbit, {}% against the Owl, {}% against the Robot, and {}% against a strong \
           defence that varies its drops.",
    black: [
        "If you are Black",
        "Against perfect play you lose, so be ready for a mistake. These rules for your drops are only a help.",
    ],
};

const FRENCH: Words = Words {
    title: "Comment les Blancs gagnent,",
    first_drops: [
        "Les deux premières poses",
        "Pour ta deuxième pose, prends le tableau de la pièce que les Noirs ont posée, et lis la case où elle est.",
    ],
    last_drops: [
        "Les deux dernières poses",
        "Choisis une pièce et sa case d’après la première règle. Si plusieurs poses se valent, la règle \
         suivante décide, puis tu prends celle que tu veux. La pièce la plus chère a le plus de points\u{a0}:",
    ],
    king_is_dearest: " Le roi est plus cher que tout.",
    exceptions: ["Les exceptions", "Dans ces positions, oublie les règles."],
    mirrors: " Chacune vaut aussi dans un miroir placé sur la diagonale de a1 à d4.",
    put: "Pose",
    moving: [
        "Quand les pièces bougent",
        "Avant de jouer, additionne les points que tu prends et ceux que l’autre prend, tant que prendre \
         rapporte. Surveille aussi le sablier\u{a0}: s’il se vide avant, celui qui a le plus de points gagne.",
    ],
    example: "Si la tour prend le cavalier, le fou reprend. {} Joue donc un autre coup.",
    results: "Ce que vaut le plan",
    proved: "Il est prouvé que ces quatre poses gardent la victoire contre toute défense.",
    not_proved: "Il est prouvé que ces quatre poses gardent la victoire contre un jeu parfait. Une autre \
                 défense peut trouver une faille\u{a0}: contre une défense forte, elles la gardent dans \
                 {}\u{a0}% des parties.",
    wins: "Avec cette seule page, les Blancs gagnent {}\u{a0}% des parties contre l’Escargot, {}\u{a0}% contre \
           la Tortue, {}\u{a0}% contre le Lapin, {}\u{a0}% contre le Hibou, {}\u{a0}% contre le Robot, et \
           {}\u{a0}% contre une défense forte qui varie ses poses.",
    black: [
        "Si tu as les Noirs",
        "Contre un jeu parfait tu perds, alors guette l’erreur. Ces règles de pose ne sont qu’une aide.",
    ],
};

impl Words {
    pub fn of(language: Language) -> &'static Self {
        match language {
            Language::English => &ENGLISH,
            Language::French => &FRENCH,
        }
    }

    /// The caption of a chart.
    pub fn against(piece: Piece, language: Language) -> String {
        match language {
            Language::English => format!("Against the {piece}"),
            Language::French => format!("Contre {}", Article::The.with(piece)),
        }
    }
}
