//! What a plan says in a position.

use super::found::RECIPES;
use super::opening::Opening;
use super::recipe::{Ranking, Recipe};
use super::rule::{Rule, narrowing};
use super::words;
use crate::book::Book;
use crate::notation::Language;
use crate::rules::{Color, Move, Position, Rules};

/// How White wins, as a person can learn it: two drops by heart, and three rules for the other two.
/// It has rules for Black and for the moving phase too. Following it takes no search and no book.
///
/// ```
/// # use chessquito_core as chessquito;
/// use chessquito::{Language, Plan, Position, Rules};
///
/// let plan = Plan::of(Rules::default()).unwrap();
/// let steps = plan.steps(&Position::new(Rules::default()), Language::English);
/// assert_eq!((steps[0].rule, steps[0].moves[0].to_string()), ("first-drop", "B@b2".into()));
/// assert!(Plan::of(Rules::default().with_quiet_limit(10)?).is_none());
/// # Ok::<(), chessquito::RuleError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Plan {
    recipe: &'static Recipe,
    opening: Opening,
}

/// One rule of a [`Plan`], applied to a position.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct PlanStep {
    /// Its name, such as `first-drop` or `most-attacks`.
    pub rule: &'static str,
    /// The rule in words.
    pub text: String,
    /// The moves that this rule and those before it allow.
    pub moves: Vec<Move>,
}

impl Plan {
    /// Only the games that have a built-in book have a plan.
    pub fn of(rules: Rules) -> Option<Self> {
        let recipe = &RECIPES[Book::built_in_index(rules)?];
        Some(Self { recipe, opening: recipe.opening() })
    }

    /// The drops to learn by heart.
    pub fn opening(&self) -> &Opening {
        &self.opening
    }

    /// The rules for White's last two drops, for Black's drops, and for moving.
    pub fn rankings(&self) -> [&Ranking; 3] {
        [&self.recipe.white, &self.recipe.black, &self.recipe.moving]
    }

    /// The rules that apply to a position of the plan's game, in order. The moves of the last are
    /// those that the plan allows. A finished game has none.
    pub fn steps(&self, position: &Position, language: Language) -> Vec<PlanStep> {
        if position.ending().is_some() {
            return Vec::new();
        }
        if let Some((drop, part)) = self.opening.part_for(position) {
            let text = words::by_heart(drop, part, language);
            return vec![PlanStep { rule: part.name(), text, moves: vec![drop] }];
        }
        let rules = self.rules_for(position);
        let step = |(rule, moves): (&Rule, _)| PlanStep {
            rule: rule.name(),
            text: rule.text(language),
            moves,
        };
        rules.iter().zip(narrowing(&rules, position)).map(step).collect()
    }

    pub(crate) fn rules_for(&self, position: &Position) -> [Rule; 3] {
        match (position.is_placing(), position.turn()) {
            (true, Color::White) => self.recipe.white.rules,
            (true, Color::Black) => self.recipe.black.rules,
            (false, _) => self.recipe.moving.rules,
        }
    }
}
