//! Which of the entered engines take part.

use std::sync::OnceLock;

use anyhow::{Result, ensure};
use chessquito_core::text::quote;
use chessquito_host::engines::{Candidate, EngineConfig, list_refusals};
use chessquito_host::warn;

/// The first two lists are in the order of the plan's engines.
#[derive(Default)]
pub struct Participants {
    pub id_names: Vec<Option<String>>,
    /// Why one that may have games cannot play now. Those count, and it plays no more.
    absences: Vec<OnceLock<String>>,
    /// Every engine that could not play at the start, with the cause.
    skipped: Vec<(EngineConfig, String)>,
}

impl Participants {
    /// Returns the engines of the plan too.
    pub fn select(
        candidates: Vec<Candidate>,
        skips_broken: bool,
        has_games: impl Fn(&str) -> bool,
    ) -> Result<(Self, Vec<EngineConfig>)> {
        let (count, causes) = (candidates.len(), list_refusals(&candidates));
        let (mut participants, mut engines) = (Self::default(), Vec::new());
        for Candidate { engine, id_name, refusal, .. } in candidates {
            if refusal.is_none() || has_games(&engine.name) {
                participants.id_names.push(id_name);
                participants.absences.push(refusal.clone().map(OnceLock::from).unwrap_or_default());
                engines.push(engine.clone());
            }
            participants.skipped.extend(refusal.map(|cause| (engine, cause)));
        }

        let listed =
            format!("{} of {count} engines cannot play:{causes}", participants.skipped.len());
        ensure!(engines.len() >= 2, "{listed}");
        if !participants.skipped.is_empty() {
            ensure!(skips_broken, "{listed}\nAdd --skip-broken to play without them.");
            warn(format_args!("warning: {listed}"));
        }
        Ok((participants, engines))
    }

    pub fn can_meet(&self, engines: [usize; 2]) -> bool {
        engines.iter().all(|&engine| self.absences[engine].get().is_none())
    }

    /// Takes the engine of this index out of the games that are still to come.
    pub fn withdraw(&self, index: usize, engine: &EngineConfig, cause: String) {
        let warning = format!("warning: {} plays no more games: {cause}", quote(&engine.name));
        if self.absences[index].set(cause).is_ok() {
            warn(warning);
        }
    }

    /// Every engine that cannot play, with the cause. `engines` are those of the plan.
    pub fn skipped<'a>(&'a self, engines: &'a [EngineConfig]) -> Vec<(&'a EngineConfig, &'a str)> {
        let mut skipped: Vec<_> =
            self.skipped.iter().map(|(engine, cause)| (engine, cause.as_str())).collect();
        for (engine, absence) in engines.iter().zip(&self.absences) {
            if let Some(cause) = absence.get()
                && skipped.iter().all(|(listed, _)| listed.name != engine.name)
            {
                skipped.push((engine, cause));
            }
        }
        skipped
    }
}
