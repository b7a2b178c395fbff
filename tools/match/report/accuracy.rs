//! Grades the engines' moves against perfect play. It runs after the last game, on nobody's clock.

use std::cmp::Reverse;
use std::sync::Arc;

use anyhow::Result;
use chessquito_core::platform::cores;
use chessquito_core::{Engine, Grade, Tally, Verdict};
use chessquito_host::{Books, Spool, map_in_order, progress_bar, was_interrupted};

use super::claims::Claims;
use crate::play::plan::Plan;
use crate::play::record::GameRecord;

/// How many of each engine's worst moves are kept.
const WORST_MOVES: usize = 3;

/// One engine's grades.
#[derive(Clone, Default)]
pub struct Accuracy {
    pub placement: Tally,
    pub movement: Tally,
    /// Moves that changed the outcome, the worst first.
    pub worst: Vec<BadMove>,
    pub claims: Claims<Moment>,
}

/// A move of a game.
#[derive(Clone)]
pub struct Moment {
    pub record: GameRecord,
    /// How many moves of the game came before it.
    pub ply: usize,
}

/// A move that changed the outcome, with its game.
#[derive(Clone)]
pub struct BadMove {
    pub moment: Moment,
    pub verdict: Verdict,
}

impl Accuracy {
    pub fn total(&self) -> Tally {
        self.placement + self.movement
    }

    pub fn phases(&self) -> [(&'static str, Tally); 3] {
        [("placement", self.placement), ("movement", self.movement), ("all", self.total())]
    }

    fn record(&mut self, record: &GameRecord, ply: usize, verdict: Verdict) {
        let moment = || Moment { record: record.clone(), ply };
        if let Some(Some(search)) = record.searches.get(ply) {
            self.claims.record(&verdict.position, &search.claim(), verdict.best.value, moment);
        }
        let phase =
            if verdict.position.is_placing() { &mut self.placement } else { &mut self.movement };
        phase.record(verdict.grade());
        let is_known = self.worst.iter().any(|known| known.verdict.position == verdict.position);
        if verdict.grade() >= Grade::Mistake && !is_known {
            self.worst.push(BadMove { moment: moment(), verdict });
            // The nearer the end that was missed or let in, the plainer the fault.
            self.worst.sort_by_key(|BadMove { verdict, .. }| {
                let distances = [verdict.best, verdict.played].map(|valued| valued.value.plies());
                (Reverse(verdict.grade()), distances.into_iter().flatten().min())
            });
            self.worst.truncate(WORST_MOVES);
        }
    }
}

/// The accuracy of each engine, or `None` after Ctrl-C.
pub fn grade(
    plan: &Plan,
    books: &Arc<Books>,
    games: &Spool,
    count: u64,
) -> Result<Option<Vec<Accuracy>>> {
    let rules = plan.rules;
    let new_worker = || {
        let (books, mut engine) = (Arc::clone(books), Engine::new());
        move |record: std::io::Result<GameRecord>| {
            let record = record?;
            books.equip(&mut engine, rules)?;
            let review = engine.review(&record.game(rules)?.after(record.opening_plies));
            anyhow::Ok((record, review))
        }
    };
    let bar = progress_bar(count).with_message("grading");
    let mut accuracies = vec![Accuracy::default(); plan.engines.len()];
    for graded in
        bar.wrap_iter(map_in_order(games.json_values::<GameRecord>(), cores(), new_worker)?)
    {
        if was_interrupted() {
            return Ok(None);
        }
        let (record, review) = graded?;
        let players = plan.schedule.game(record.number - 1).players;
        for (ply, verdict) in (record.opening_plies..).zip(review.verdicts) {
            accuracies[players[verdict.position.turn() as usize]].record(&record, ply, verdict);
        }
    }
    Ok(Some(accuracies))
}
