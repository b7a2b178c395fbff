//! Checks and examines each entry.

use std::sync::Arc;

use anyhow::{Result, ensure};
use chessquito_core::text::quote;
use chessquito_core::{Engine, Reading};
use chessquito_host::engines::{
    EngineConfig, StartError, TimeMargins, engines_that_fit, request_stop,
};
use chessquito_host::{Books, map_in_order, progress_bar, warn, was_interrupted};

use super::folder::Folder;
use crate::check::{Finding, check};
use crate::exam::{AnswerSheet, Exam, Paper, USUAL_POSITIONS};
use crate::play::participants::Participants;
use crate::play::plan::Plan;

/// All that the pages need, apart from the games.
pub struct Feedback {
    pub(super) folder: Folder,
    pub(super) exam: Arc<Exam>,
    /// In the order in which they were entered.
    pub(super) entries: Vec<Entry>,
    pub(super) judge: Engine,
}

pub struct Entry {
    pub engine: EngineConfig,
    pub check: Vec<Finding>,
    /// Whether the check could start a game with it.
    pub can_start: bool,
    /// There is none if it cannot start a game, or cannot play as asked.
    pub sheet: Option<AnswerSheet>,
    /// Why its program cannot be started, if that is so.
    pub start_error: Option<String>,
}

impl Entry {
    /// The titles of the tests that it failed.
    pub fn failed_tests(&self) -> impl Iterator<Item = &str> {
        self.check.iter().filter_map(|finding| match finding {
            Finding::Failed { title, .. } => Some(title.as_str()),
            _ => None,
        })
    }
}

impl Feedback {
    /// `entered` has the engines that the plan leaves out, too.
    pub fn gather(
        folder: Folder,
        mut entered: Vec<EngineConfig>,
        plan: &Plan,
        participants: &Participants,
        books: &Books,
        concurrency: u16,
    ) -> Result<Self> {
        for engine in &mut entered {
            if let Some(admitted) = plan.engines.iter().find(|other| other.name == engine.name) {
                engine.clone_from(admitted);
            }
        }
        let (seed, margins, mut judge) = (plan.seed, plan.margins, books.engine(plan.rules)?);
        let paper = Paper::seeded(plan.rules, seed, USUAL_POSITIONS, &mut judge)?;
        let paper = paper.with_endings(seed, &mut judge)?;
        let exam = Arc::new(Exam {
            paper,
            timeout: margins.timeout,
            seed,
            finishes_main_part: false,
            listener: None,
        });

        let count = entered.len();
        let bar = progress_bar((count * exam.paper.tasks.len()) as u64)
            .with_message("examining the entries");
        let new_worker = || {
            let (exam, bar) = (Arc::clone(&exam), bar.clone());
            move |(engine, is_admitted)| try_out(engine, is_admitted, &exam, margins, || bar.inc(1))
        };
        let skipped = participants.skipped(&plan.engines);
        let with_admission = |engine: EngineConfig| {
            let is_admitted = skipped.iter().all(|(other, _)| other.name != engine.name);
            (engine, is_admitted)
        };
        let entered: Vec<_> = entered.into_iter().map(with_admission).collect();
        let at_once = engines_that_fit(usize::from(concurrency).min(count), 1)?;
        let mut results = Vec::new();
        // All are awaited, so that no engine outlives an error.
        for result in map_in_order(entered.into_iter(), at_once, new_worker)? {
            match &result {
                Ok(entry) if bar.is_hidden() => {
                    let (name, done) = (quote(&entry.engine.name), results.len() + 1);
                    warn(format_args!("Checked and examined {name}, {done} of {count}."));
                }
                Ok(_) => {}
                Err(_) => request_stop(),
            }
            results.push(result);
        }
        ensure!(!was_interrupted(), "interrupted before any game had ended");
        Ok(Self { folder, exam, entries: results.into_iter().collect::<Result<_>>()?, judge })
    }
}

/// An error is the runner's own.
fn try_out(
    engine: EngineConfig,
    is_admitted: bool,
    exam: &Exam,
    margins: TimeMargins,
    advance: impl FnMut(),
) -> Result<Entry> {
    let mut findings = Vec::new();
    let checked = check(&engine, Reading::under(exam.paper.rules), margins, &mut |finding| {
        findings.push(finding);
        Ok(())
    });
    let can_start = checked.as_ref().is_ok_and(|&can_start| can_start);
    let examined = checked.and_then(|_| {
        (can_start && is_admitted).then(|| exam.examine(engine.clone(), advance)).transpose()
    });
    let (sheet, start_error) = match examined {
        Ok(sheet) => (sheet, None),
        Err(error) if StartError::is_entrys_own(&error) => (None, Some(error.to_string())),
        Err(error) => return Err(error),
    };
    Ok(Entry { engine, check: findings, can_start, sheet, start_error })
}
