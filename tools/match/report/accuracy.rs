//! Grades the engines' moves against perfect play. It runs after the last game, on nobody's clock.

use std::sync::Arc;

use anyhow::Result;
use chessquito::internal::{Books, cores, map_in_order, progress_bar};
use chessquito::{Engine, Tally};

use crate::play::plan::Plan;
use crate::play::record::{GameRecord, Spool};
use crate::stop;

pub const PHASES: [&str; 2] = ["placement", "movement"];

/// One engine's grades, in each of the [`PHASES`].
#[derive(Clone, Copy, Default)]
pub struct Accuracy(pub [Tally; 2]);

impl Accuracy {
    pub fn total(self) -> Tally {
        self.0[0] + self.0[1]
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
            let verdicts = engine.review(&record.game(rules)?).verdicts;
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
            accuracies[entrant].0[phase].record(verdict.grade());
        }
    }
    Ok(Some(accuracies))
}
