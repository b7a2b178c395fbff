//! Which of the entered engines take part.

use std::sync::OnceLock;

use anyhow::{Result, bail, ensure};
use chessquito_core::text::quote;
use chessquito_host::engines::{Entrant, Readiness};
use chessquito_host::warn;

/// The first three lists are in the order of the plan's entrants.
#[derive(Default)]
pub struct Participants {
    pub id_names: Vec<Option<String>>,
    /// Why one that may have games cannot play now. Those count, and it plays no more.
    absences: Vec<OnceLock<String>>,
    pub wants_book: Vec<bool>,
    /// Every engine that could not play at the start, with the cause.
    skipped: Vec<(Entrant, String)>,
}

impl Participants {
    /// Returns the entrants of the plan too.
    pub fn select(
        entered: Vec<Entrant>,
        prechecked: Vec<Readiness>,
        skips_broken: bool,
        has_games: impl Fn(&str) -> bool,
    ) -> Result<(Self, Vec<Entrant>)> {
        let (mut participants, mut entrants, count) = (Self::default(), Vec::new(), entered.len());
        for (entrant, Readiness { id_name, failure, wants_book, .. }) in
            entered.into_iter().zip(prechecked)
        {
            if failure.is_none() || has_games(&entrant.name) {
                participants.id_names.push(id_name);
                participants.absences.push(failure.clone().map(OnceLock::from).unwrap_or_default());
                participants.wants_book.push(wants_book);
                entrants.push(entrant.clone());
            }
            participants.skipped.extend(failure.map(|cause| (entrant, cause)));
        }

        let causes = participants
            .skipped
            .iter()
            .map(|(entrant, cause)| format!("\n  {}: {cause}", quote(&entrant.name)));
        let listed = format!(
            "{} of {count} engines cannot play:{}",
            participants.skipped.len(),
            causes.collect::<String>()
        );
        ensure!(entrants.len() >= 2, "{listed}");
        match (participants.skipped.is_empty(), skips_broken) {
            (true, _) => {}
            (false, true) => warn(format_args!("warning: {listed}")),
            (false, false) => bail!("{listed}\nAdd --skip-broken to play without them."),
        }
        Ok((participants, entrants))
    }

    pub fn can_meet(&self, entrants: [usize; 2]) -> bool {
        entrants.iter().all(|&entrant| self.absences[entrant].get().is_none())
    }

    /// Takes the entrant of this index out of the games that are still to come.
    pub fn withdraw(&self, index: usize, entrant: &Entrant, cause: String) {
        let warning = format!("warning: {} plays no more games: {cause}", quote(&entrant.name));
        if self.absences[index].set(cause).is_ok() {
            warn(warning);
        }
    }

    /// Every engine that cannot play, with the cause. `entrants` are those of the plan.
    pub fn skipped<'a>(&'a self, entrants: &'a [Entrant]) -> Vec<(&'a Entrant, &'a str)> {
        let mut skipped: Vec<_> =
            self.skipped.iter().map(|(entrant, cause)| (entrant, cause.as_str())).collect();
        for (entrant, absence) in entrants.iter().zip(&self.absences) {
            if let Some(cause) = absence.get()
                && skipped.iter().all(|(listed, _)| listed.name != entrant.name)
            {
                skipped.push((entrant, cause));
            }
        }
        skipped
    }
}
