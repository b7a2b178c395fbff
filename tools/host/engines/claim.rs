//! What an engine says of its search, and whether that can be true.

use chessquito_core::{Outcome, Position, Score, Value};

/// What an engine said of its search, as it said it. Scores are for the player who moves.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Claim {
    pub depth: Option<u32>,
    pub cp: Option<i32>,
    pub mate: Option<i32>,
    /// The words of its `pv`.
    pub line: Vec<String>,
}

impl Claim {
    /// Whether it is a `mate` that `truth`, the exact value, denies or puts further off.
    pub fn is_false_mate(&self, truth: Value) -> bool {
        let Some(claimed) = self.mate else { return false };
        let outcome = if claimed > 0 { Outcome::Win } else { Outcome::Loss };
        let is_further = |moves: i32| moves.unsigned_abs() > claimed.unsigned_abs();
        truth.outcome() != outcome || Score::Exact(truth).mate_in().is_some_and(is_further)
    }

    /// The first word of the line that cannot be played from `position`, with the cause.
    pub fn illegal_word(&self, position: &Position) -> Option<(&str, String)> {
        let mut position = *position;
        for word in &self.line {
            match position.parse_move(word) {
                Ok(mv) => position = position.play(mv).expect("the move has been checked"),
                Err(cause) => return Some((word, cause.to_string())),
            }
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use chessquito_core::Rules;

    #[test]
    fn a_mate_is_false_if_the_outcome_differs_or_is_further_off() {
        for (mate, truth, is_false) in [
            (1, Value::Win(1), false),
            (1, Value::Win(2), true),
            (2, Value::Win(3), false),
            (9, Value::Win(3), false),
            (2, Value::Win(4), true),
            (2, Value::Draw, true),
            (2, Value::Loss(2), true),
            (-1, Value::Loss(2), false),
            (-1, Value::Loss(3), true),
            (-1, Value::Win(1), true),
            (0, Value::Loss(1), true),
            (i32::MIN, Value::Loss(9), false),
        ] {
            let claim = Claim { mate: Some(mate), ..Claim::default() };
            assert_eq!(claim.is_false_mate(truth), is_false, "mate {mate}, {truth}");
        }
    }

    #[test]
    fn a_line_is_played_move_by_move() {
        let first_illegal = |line: &str| {
            let claim =
                Claim { line: line.split(' ').map(String::from).collect(), ..Claim::default() };
            claim.illegal_word(&Position::new(Rules::default())).map(|(word, _)| word.to_owned())
        };
        assert_eq!(first_illegal("Q@a1 Q@b2 R@c3"), None);
        assert_eq!(first_illegal("Q@a1 Q@b2 Q@c3 zz").as_deref(), Some("Q@c3"));
    }
}
