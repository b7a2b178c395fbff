//! The plan's rules in English and French.

use super::opening::Part;
use super::rule::Rule;
use crate::coach::grammar::Article;
use crate::notation::Language;
use crate::rules::Move;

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
            Self::Finish => "If a move wins the game at once, play it.",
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
            Self::Finish => "Si un coup gagne tout de suite, joue-le.",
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
        (Language::English, Part::Second) => "Next, put",
        (Language::English, Part::Fallback) => "If the usual drop is not possible, put",
        (Language::English, Part::Exception) => "This is an exception: put",
        (Language::French, Part::First) => "D’abord, pose",
        (Language::French, Part::Second) => "Ensuite, pose",
        (Language::French, Part::Fallback) => "Si la pose habituelle est impossible, pose",
        (Language::French, Part::Exception) => "C’est une exception\u{a0}: pose",
    };
    format!("{lead} {}.", drop_in_words(drop, true, language))
}
