//! The plan's rules in English and French.

use super::exchange::Exchange;
use super::opening::Part;
use super::rule::Rule;
use crate::coach::grammar::Article;
use crate::notation::Language;
use crate::rules::{Move, Outcome};

impl Rule {
    /// As an order to a child.
    pub fn text(self, language: Language) -> String {
        match language {
            Language::English => self.english(),
            Language::French => self.french(),
        }
    }

    fn english(self) -> String {
        let text = match self {
            Self::MostAttacks => "Attack as many pieces as you can.",
            Self::AttackDearest => "Attack the dearest piece that you can.",
            Self::Unattacked => "Stand where nothing attacks you.",
            Self::Protected => "Stand where another of your pieces protects you.",
            Self::NotLoose => "Stand where you are protected, or where nothing attacks you.",
            Self::MostSquares => "Attack as many squares as you can.",
            Self::Centre => "Stand on one of the four middle squares.",
            Self::TeamSquares => {
                "Attack as many squares as you can, with all your pieces together."
            }
            Self::Last(piece) => return format!("Keep your {piece} for last."),
            Self::Balance => {
                "Attack the most points. If your piece is attacked, take its own points off."
            }
            Self::Unblockable => {
                "Attack a piece that is next to yours, or attack with the knight: nothing can block that."
            }
            Self::UnblockableDearest => {
                "Attack the dearest piece that you can from next to it, or with the knight: nothing can block that."
            }
            Self::Cheapest => "Use your cheapest piece.",
            Self::CountExchange => {
                "Count the exchange to its end, and keep the moves that come out best. A win is best of all."
            }
            Self::CountReplies => {
                "Count again after each reply, and keep the moves whose worst count is best."
            }
            Self::TakeDearest => "Take the dearest piece that you can.",
            Self::LeaveLeast => "Leave nothing to be taken, or else only your cheapest piece.",
        };
        text.into()
    }

    fn french(self) -> String {
        let text = match self {
            Self::MostAttacks => "Attaque le plus de pièces possible.",
            Self::AttackDearest => "Attaque la pièce la plus chère possible.",
            Self::Unattacked => "Va là où rien ne t’attaque.",
            Self::Protected => "Va là où une autre de tes pièces te protège.",
            Self::NotLoose => "Va là où une de tes pièces te protège, ou là où rien ne t’attaque.",
            Self::MostSquares => "Attaque le plus de cases possible.",
            Self::Centre => "Va sur une des quatre cases du centre.",
            Self::TeamSquares => {
                "Attaque le plus de cases possible, avec toutes tes pièces ensemble."
            }
            Self::Last(piece) => {
                return format!("Garde {} pour la fin.", Article::Your.with(piece));
            }
            Self::Balance => {
                "Attaque le plus de points possible. Si ta pièce est attaquée, enlève ses points."
            }
            Self::Unblockable => {
                "Attaque une pièce voisine, ou attaque avec le cavalier\u{a0}: rien ne peut s’interposer."
            }
            Self::UnblockableDearest => {
                "Attaque la pièce la plus chère possible depuis une case voisine, ou avec le cavalier\u{a0}: rien ne peut s’interposer."
            }
            Self::Cheapest => "Joue ta pièce la moins chère.",
            Self::CountExchange => {
                "Compte l’échange jusqu’au bout, et garde les coups qui rapportent le plus. Gagner passe avant tout."
            }
            Self::CountReplies => {
                "Recompte après chaque réponse, et garde les coups dont le pire compte est le meilleur."
            }
            Self::TakeDearest => "Prends la pièce la plus chère possible.",
            Self::LeaveLeast => "Ne laisse rien à prendre, ou sinon ta pièce la moins chère.",
        };
        text.into()
    }
}

/// Such as "your rook on d4", or "the rook on d4" for the other side's.
pub fn drop_in_words(drop: Move, is_own: bool, language: Language) -> String {
    let Move::Drop { piece, to } = drop else { return drop.to_string() };
    let (english, french) = if is_own { ("your", Article::Your) } else { ("the", Article::The) };
    match language {
        Language::English => format!("{english} {piece} on {to}"),
        Language::French => format!("{} en {to}", french.with(piece)),
    }
}

/// The sentence that teaches a drop of the opening.
pub fn by_heart(drop: Move, part: Part, language: Language) -> String {
    let lead = match (language, part) {
        (Language::English, Part::First) => "First, put",
        (Language::English, Part::Second) => "By the chart, put",
        (Language::English, Part::Exception) => "This is an exception: put",
        (Language::French, Part::First) => "D’abord, pose",
        (Language::French, Part::Second) => "D’après le tableau, pose",
        (Language::French, Part::Exception) => "C’est une exception\u{a0}: pose",
    };
    format!("{lead} {}.", drop_in_words(drop, true, language))
}

/// Such as "You take 4, they take 5."
pub(super) fn exchange(
    Exchange { taken, given, end, .. }: &Exchange,
    language: Language,
) -> String {
    let end = match (language, end) {
        (_, None) => "",
        (Language::English, Some(Outcome::Win)) => ", and you win",
        (Language::English, Some(Outcome::Draw)) => ", and it is a draw",
        (Language::English, Some(Outcome::Loss)) => ", and you lose",
        (Language::French, Some(Outcome::Win)) => ", et tu gagnes",
        (Language::French, Some(Outcome::Draw)) => ", et c’est l’égalité",
        (Language::French, Some(Outcome::Loss)) => ", et tu perds",
    };
    match language {
        Language::English => format!("You take {taken}, they take {given}{end}."),
        Language::French => format!("Tu prends {taken}, l’autre prend {given}{end}."),
    }
}
