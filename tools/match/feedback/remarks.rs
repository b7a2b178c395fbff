//! What a teacher may want to ask about. Each remark states a fact, and has innocent causes too.

use chessquito_core::Move;

use crate::exam::{Marks, Part};

/// Two entries answer alike if they chose the same move in this share of at least so many positions.
const ALIKE_PERCENT: usize = 95;
const MIN_POSITIONS: usize = 100;
/// How many of the entries that are alike a remark names.
const NAMED: usize = 5;

pub fn is_perfect(marks: &Marks) -> bool {
    marks.main().positions >= MIN_POSITIONS && marks.main().is_full() && marks.endings().is_full()
}

/// The remarks on `own`, which is one of `all`.
pub fn remarks(own: &Marks, all: &[Marks]) -> Vec<String> {
    let mut remarks = Vec::new();
    if is_perfect(own) {
        remarks.push(format!(
            "It played perfectly in all {} positions. A solver of its own can do that, and so can the perfect player in our Python package.",
            own.main().positions
        ));
    }
    let others = all.iter().filter(|other| other.name() != own.name());
    let alike: Vec<String> = others.filter_map(|other| likeness(own, other)).collect();
    if !alike.is_empty() {
        let mut listed = alike[..alike.len().min(NAMED)].join(", and as ");
        if alike.len() > NAMED {
            listed += &format!(", and as {} more", alike.len() - NAMED);
        }
        remarks.push(format!(
            "It chose the same move as {listed}. Entries with the same method, or from the same example, often do."
        ));
    }
    remarks
}

/// Such as "Léo in 298 of 300 positions", if the two answer alike.
fn likeness(own: &Marks, other: &Marks) -> Option<String> {
    // The main part comes first, and is asked without gaps.
    let moves = |marks: &Marks| -> Vec<Option<Move>> {
        let main = marks.answered().filter(|(task, _)| task.part() == Part::Main);
        main.map(|(_, answer)| answer.mv()).collect()
    };
    let both: Vec<(Move, Move)> =
        moves(own).into_iter().zip(moves(other)).filter_map(|(one, two)| one.zip(two)).collect();
    let (same, asked) = (both.iter().filter(|(one, two)| one == two).count(), both.len());
    (asked >= MIN_POSITIONS && 100 * same >= ALIKE_PERCENT * asked)
        .then(|| format!("{} in {same} of {asked} positions", other.name()))
}
