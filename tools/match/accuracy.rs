//! Grades the engines' moves against perfect play. It runs after the last game, on nobody's clock.

use std::sync::Arc;

use anyhow::Result;
use chessquito::Engine;
use chessquito::internal::review::{Grade, review};
use chessquito::internal::shared::{Books, cores, map_in_order, progress_bar};

use crate::plan::Plan;
use crate::record::{GameRecord, Spool};
use crate::stop;

pub const PHASES: [&str; 2] = ["placement", "movement"];

/// How many moves got each of [`Grade::ALL`].
#[derive(Clone, Copy, Default)]
pub struct Grades(pub [u64; 4]);

impl Grades {
    pub fn moves(self) -> u64 {
        self.0.iter().sum()
    }

    /// The share of the moves that kept the exact value.
    pub fn accuracy(self) -> Option<f64> {
        (self.moves() > 0).then(|| self.0[Grade::Best as usize] as f64 / self.moves() as f64)
    }
}

/// One engine's grades, in each of the [`PHASES`].
#[derive(Clone, Copy, Default)]
pub struct Accuracy(pub [Grades; 2]);

impl Accuracy {
    pub fn total(self) -> Grades {
        Grades(std::array::from_fn(|grade| self.0.iter().map(|phase| phase.0[grade]).sum()))
    }
}

/// The accuracy of each entrant, or `None` after Ctrl-C.
pub fn grade(
    plan: &Plan,
    books: &Arc<Books>,
    games: &mut Spool,
    count: u64,
) -> Result<Option<Vec<Accuracy>>> {
    let rules = plan.rules;
    let new_worker = || {
        let (books, mut engine) = (Arc::clone(books), Engine::new());
        move |record: std::io::Result<GameRecord>| {
            let record = record?;
            books.equip(&mut engine, rules)?;
            let verdicts = review(&mut engine, &record.game(rules)?).0;
            anyhow::Ok((record, verdicts))
        }
    };
    let bar = progress_bar(count).with_message("grading");
    let mut accuracies = vec![Accuracy::default(); plan.entrants.len()];
    for graded in bar.wrap_iter(map_in_order(games.records()?, cores(), new_worker)?) {
        if stop::was_interrupted() {
            return Ok(None);
        }
        let (record, verdicts) = graded?;
        for verdict in verdicts.iter().skip(record.opening_plies) {
            let entrant = plan.fixture(record.number - 1).players[verdict.position.turn() as usize];
            let phase = usize::from(!verdict.position.is_placing());
            accuracies[entrant].0[phase].0[verdict.grade() as usize] += 1;
        }
    }
    Ok(Some(accuracies))
}
