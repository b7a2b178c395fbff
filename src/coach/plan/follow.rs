//! What a plan says in a position.

use std::sync::OnceLock;

use super::exchange::Exchange;
use super::found::RECIPES;
use super::opening::{ByHeart, Part};
use super::recipe::{Figures, Rankings, Recipe};
use super::rule::{Rule, narrowing};
use super::sight::Sight;
use super::words;
use crate::book::Book;
use crate::notation::Language;
use crate::rules::{Color, Game, Move, Outcome, Position, Rules};
use crate::sort::sort_short;

/// How White wins, as a person can learn it: a first drop, a chart for the second, three rules with a
/// few exceptions for the other two, and three rules for moving. It has rules for Black's drops too.
/// Following it takes no book.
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
    by_heart: &'static [ByHeart],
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

/// The count of the exchange that a move starts.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Count {
    /// The move.
    #[cfg_attr(feature = "serde", serde(rename = "move"))]
    pub mv: Move,
    /// The points that the player takes.
    pub taken: u8,
    /// The points that the other side takes.
    pub given: u8,
    /// The player's outcome, if the game ends there.
    pub end: Option<Outcome>,
    /// Such as "You take 4, they take 5."
    pub text: String,
}

impl Plan {
    /// Only the games that have a built-in book have a plan.
    pub fn of(rules: Rules) -> Option<Self> {
        static READ: [OnceLock<Vec<ByHeart>>; RECIPES.len()] = [const { OnceLock::new() }; _];
        let index = Book::built_in_index(rules)?;
        let recipe = &RECIPES[index];
        let read =
            || recipe.by_heart.iter().map(|line| read_line(line, rules.essential())).collect();
        Some(Self { recipe, by_heart: READ[index].get_or_init(read) })
    }

    /// The drops to learn by heart: the first, those of the chart, and then the exceptions.
    pub fn by_heart(&self) -> &[ByHeart] {
        self.by_heart
    }

    /// Black's best answers to the first drop, the best first, and one of each pair of mirror images.
    pub fn hard_replies(&self) -> Vec<Move> {
        read_moves(self.recipe.hard_replies)
    }

    /// Its rules.
    pub fn rankings(&self) -> &Rankings {
        &self.recipe.rules
    }

    /// How well it does.
    pub fn figures(&self) -> &Figures {
        &self.recipe.figures
    }

    /// The rules that apply to a position of the plan's game, in order. The moves of the last are
    /// those that the plan allows. A finished game has none.
    pub fn steps(&self, position: &Position, language: Language) -> Vec<PlanStep> {
        if position.ending().is_some() {
            return Vec::new();
        }
        if let Some((drop, part)) = self.drop_by_heart(position) {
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

    /// The count of each move, the best first. During placement there are none.
    pub fn counts(position: &Position, language: Language) -> Vec<Count> {
        let sights = Sight::of_each(position).filter(|_| !position.is_placing());
        let mut exchanges: Vec<_> = sights.map(|(mv, sight)| (mv, sight.exchange())).collect();
        sort_short(&mut exchanges, |(_, exchange)| -exchange.score());
        let count = |(mv, exchange): (Move, Exchange)| Count {
            mv,
            taken: exchange.taken,
            given: exchange.given,
            end: exchange.end,
            text: words::exchange(&exchange, language),
        };
        exchanges.into_iter().map(count).collect()
    }

    /// The drop that is learnt by heart for a position, if there is one.
    pub fn drop_by_heart(&self, position: &Position) -> Option<(Move, Part)> {
        self.by_heart.iter().find_map(|own| Some((own.drop_for(position)?, own.part())))
    }

    fn rules_for(&self, position: &Position) -> [Rule; 3] {
        match (position.is_placing(), position.turn()) {
            (true, Color::White) => self.recipe.rules.white,
            (true, Color::Black) => self.recipe.rules.black,
            (false, _) => self.recipe.rules.moving,
        }
    }
}

fn read_moves(text: &str) -> Vec<Move> {
    text.split(' ').map(|word| word.parse().expect("the search wrote it")).collect()
}

fn read_line(line: &str, rules: Rules) -> ByHeart {
    let (mut game, mut moves) = (Game::new(Position::new(rules)), read_moves(line));
    let drop = moves.pop().expect("a line has a drop");
    for mv in moves {
        game.play(mv).expect("the search played it");
    }
    ByHeart { game, drop }
}
