//! What an engine says of its search, and whether that can be true.

use chessquito_core::{Move, Outcome, Position, Score, Value};

/// What an engine said of its search, as it said it. Scores are for the player who moves.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Claim {
    pub depth: Option<u32>,
    pub cp: Option<i32>,
    pub mate: Option<i32>,
    /// The words of its `pv`.
    pub line: Vec<String>,
    /// The first move of its `pv`, if that is legal and the engine played another.
    pub pv_move: Option<Move>,
    /// The first word of the `pv` that came with the score, which may be an earlier one.
    pub scored_move: Option<String>,
}

impl Claim {
    /// What is left of it once the engine has played `mv`: another move's score is not this one's.
    pub(super) fn about(mut self, mv: Move, position: &Position) -> Self {
        let read = |word: &String| position.parse_move(word).ok();
        let first = self.line.first().map(read);
        let scored_move = self.scored_move.take().filter(|word| self.line.first() != Some(word));
        let scored = scored_move.as_ref().map(read);
        if [first, scored].into_iter().flatten().any(|other| other != Some(mv)) {
            (self.cp, self.mate) = (None, None);
        }
        self.pv_move = first.flatten().filter(|&other| other != mv);
        self
    }

    /// Whether it is a `mate` that `truth`, the exact value, denies or puts further off.
    pub fn is_false_mate(&self, truth: Value) -> bool {
        let Some(claimed) = self.mate else { return false };
        let outcome = if claimed > 0 { Outcome::Win } else { Outcome::Loss };
        let is_further = |moves: i32| moves.unsigned_abs() > claimed.unsigned_abs();
        truth.outcome() != outcome || Score::Exact(truth).mate_in().is_some_and(is_further)
    }

    /// Whether it is a `mate` that is false only in being counted as in chess, where the winner
    /// always makes the last move.
    pub fn is_short_mate(&self, truth: Value) -> bool {
        match (self.mate, truth) {
            (Some(moves), Value::Win(plies)) => plies % 2 == 0 && moves == i32::from(plies / 2),
            (Some(moves), Value::Loss(plies)) => plies % 2 == 1 && moves == -i32::from(plies / 2),
            _ => false,
        }
    }

    /// The first word of the line that cannot be played from `position`, with the cause.
    pub fn illegal_word(&self, position: &Position) -> Option<(&str, String)> {
        self.end_of_line(position).err()
    }

    /// The position after the line, or else as [`illegal_word`](Self::illegal_word).
    pub fn end_of_line(&self, position: &Position) -> Result<Position, (&str, String)> {
        self.line.iter().try_fold(*position, |position, word| match position.parse_move(word) {
            Ok(mv) => Ok(position.play(mv).expect("the move has been checked")),
            Err(cause) => Err((word.as_str(), cause.to_string())),
        })
    }

    /// The plies of its `mate`, if its line from `start` to `end` shows that the loser makes the
    /// last move. The count of moves alone would suggest one ply more.
    pub fn mate_plies(&self, start: &Position, end: &Position) -> Option<u8> {
        let (winner, plies) = (end.ending()?.winner?, u8::try_from(self.line.len()).ok()?);
        let shown = if winner == start.turn() { Value::Win(plies) } else { Value::Loss(plies) };
        (winner == end.turn() && Score::Exact(shown).mate_in() == self.mate).then_some(plies)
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
