//! The words of a sheet of puzzles.

use chessquito_core::Language::{self, English, French};
use chessquito_core::french::{self, side};
use chessquito_core::text::counted;
use chessquito_core::{Color, Difficulty, Rules, Theme};

#[derive(Clone, Copy)]
pub(super) struct Words(pub Language);

impl Words {
    pub fn title(self, game: &str, theme: Option<Theme>) -> String {
        match (self.0, theme) {
            (English, None) => format!("Puzzles {game}"),
            (English, Some(theme)) => format!("Puzzles {game}: {}", theme.title(English)),
            (French, None) => format!("Défis {game}"),
            (French, Some(theme)) => format!("Défis {game}\u{a0}: {}", theme.title(French)),
        }
    }

    pub fn task(self, rules: Rules, points: &str) -> String {
        let limit = rules.quiet_limit();
        match self.0 {
            English => format!(
                "In each diagram, only one move wins. Draw it. A capture sets the countdown back to {limit}, \
                 and when it runs out, the side with more points wins: {points}."
            ),
            French => format!(
                "Dans chaque diagramme, un seul coup gagne. Dessine-le. Une prise remet le sablier à {limit}, \
                 et quand il est vide, le camp qui a le plus de points gagne\u{a0}: {points}."
            ),
        }
    }

    pub fn turn(self, color: Color) -> String {
        match self.0 {
            English => format!("{color} plays"),
            French => format!("Aux {} de jouer", side(color)),
        }
    }

    /// The puzzles of one move are a step of their own, below level 1.
    pub fn level(self, difficulty: Difficulty, plies_to_win: usize) -> String {
        match (self.0, difficulty == Difficulty::ALL[0] && plies_to_win == 1) {
            (English, true) => "one move".into(),
            (French, true) => "un seul coup".into(),
            (English, false) => format!("level {difficulty}"),
            (French, false) => format!("niveau {difficulty}"),
        }
    }

    pub fn to_place(self) -> &'static str {
        match self.0 {
            English => "Still to place: ",
            French => "Reste à poser\u{a0}: ",
        }
    }

    pub fn countdown(self, left: u8) -> String {
        match self.0 {
            English => format!("{} left without a capture", counted(left.into(), "move")),
            French => format!("Il reste {} sans prise", french::counted(left.into(), "coup")),
        }
    }

    pub fn answers(self) -> &'static str {
        match self.0 {
            English => "Answers",
            French => "Réponses",
        }
    }

    pub fn seed(self, seed: u64) -> String {
        match self.0 {
            English => format!("Made by ChessQuito, from the seed {seed}."),
            French => format!("Fait par ChessQuito, avec la graine {seed}."),
        }
    }
}
