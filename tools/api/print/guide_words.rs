//! The words around the plan's rules. A section has a heading, a text, and perhaps a note on its shares.

use chessquito_core::Language;

pub(super) struct Words {
    pub title: &'static str,
    pub first_drops: [&'static str; 2],
    pub exceptions: [&'static str; 2],
    pub mirrors: &'static str,
    pub exception: &'static str,
    pub last_drops: [&'static str; 3],
    pub king_is_dearest: &'static str,
    pub proof: [&'static str; 2],
    pub black: [&'static str; 3],
    pub moving: [&'static str; 3],
}

const ENGLISH: Words = Words {
    title: "How White wins,",
    first_drops: [
        "The first two drops",
        "To drop a piece is to put it on the board. Learn these by heart.",
    ],
    exceptions: [
        "The exceptions",
        "If Black starts in one of these ways, make another second drop.",
    ],
    mirrors: " Each also holds in a mirror that stands on the diagonal of your first piece.",
    exception: "Against {reply}, put {answer}.",
    last_drops: [
        "The last two drops",
        "The rules speak of the piece that you drop. Choose it and its square by the first rule. \
         If several drops are as good, the next \
         rule decides. If some are still as good, play any. The dearest piece has the most points: {points}.",
        "Each share counts the games in which all four drops keep the win, with that rule and those \
         above it. With no rule, it is {share}.",
    ],
    king_is_dearest: " The king is dearer than all.",
    proof: [
        "What is proved",
        "It is proved that White wins with perfect play, and that the first two drops keep that win \
         against every reply. The three rules are only usually right. They keep the win in {share} of \
         games, where Black's drops and your ties are random, and every such game was counted. A \
         player who knows the others can aim for them. And a game that can be won must still be won.",
    ],
    black: [
        "If you are Black",
        "Against perfect play you lose, so be ready for a mistake. These rules are only a help.",
        "Each share counts how often the rules find a drop that keeps the best result, where the \
         choice matters, in 3,000 random games. With no rule, it is {share}.",
    ],
    moving: [
        "Once the pieces move",
        "These rules are a help for both sides. You must look ahead too, and watch the count.",
        "The shares are counted as for Black. With no rule, it is {share}.",
    ],
};

const FRENCH: Words = Words {
    title: "Comment les Blancs gagnent,",
    first_drops: ["Les deux premières poses", "Apprends-les par cœur."],
    exceptions: ["Les exceptions", "Si les Noirs commencent ainsi, change ta deuxième pose."],
    mirrors: " Chacune vaut aussi dans un miroir placé sur la diagonale de ta première pièce.",
    exception: "Contre {reply}, pose {answer}.",
    last_drops: [
        "Les deux dernières poses",
        "Les règles parlent de la pièce que tu poses. Choisis-la, avec sa case, d’après la \
         première règle. Si plusieurs poses se valent, la règle \
         suivante décide. S’il en reste plusieurs, prends celle que tu veux. La pièce la plus chère a \
         le plus de points\u{a0}: {points}.",
        "Chaque pourcentage compte les parties où les quatre poses gardent la victoire, avec cette \
         règle et celles d’avant. Sans règle, c’est {share}.",
    ],
    king_is_dearest: " Le roi est plus cher que tout.",
    proof: [
        "Ce qui est prouvé",
        "Il est prouvé que les Blancs gagnent en jouant parfaitement, et que les deux premières poses \
         gardent cette victoire contre toute réponse. Les trois règles, elles, ne marchent pas \
         toujours. Elles gardent la victoire dans {share} des parties, quand les Noirs posent au hasard \
         et que tu départages au hasard\u{a0}; toutes ces parties ont été comptées. Un joueur qui connaît \
         les autres peut les viser. Et une partie gagnante reste à gagner.",
    ],
    black: [
        "Si tu as les Noirs",
        "Contre un jeu parfait tu perds, alors guette l’erreur. Ces règles ne sont qu’une aide.",
        "Chaque pourcentage compte les fois où les règles trouvent une pose qui garde le meilleur \
         résultat, quand le choix compte, sur 3\u{a0}000 parties au hasard. Sans règle, c’est {share}.",
    ],
    moving: [
        "Quand les pièces bougent",
        "Ces règles aident les deux camps. Il faut aussi prévoir la suite, et surveiller le sablier.",
        "Les pourcentages sont comptés comme pour les Noirs. Sans règle, c’est {share}.",
    ],
};

impl Words {
    pub fn of(language: Language) -> &'static Self {
        match language {
            Language::English => &ENGLISH,
            Language::French => &FRENCH,
        }
    }
}

pub(super) fn percent(per_mille: u16, language: Language) -> String {
    let (whole, tenths) = (per_mille / 10, per_mille % 10);
    match language {
        Language::English => format!("{whole}.{tenths}%"),
        Language::French => format!("{whole},{tenths}\u{a0}%"),
    }
}
