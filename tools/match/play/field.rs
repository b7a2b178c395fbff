//! Which of the entered engines take part.

use anyhow::{Result, bail, ensure};
use chessquito::internal::{quote, warn};

use crate::engines::audition::Impression;
use crate::engines::entrant::Entrant;

/// The first three lists are in the order of the plan's entrants.
#[derive(Default)]
pub struct Field {
    pub id_names: Vec<Option<String>>,
    /// One that is broken now, but has stored games. Those count, and it plays no more.
    pub is_absent: Vec<bool>,
    pub wants_book: Vec<bool>,
    /// Every engine that cannot play, with the cause.
    pub skipped: Vec<(Entrant, String)>,
}

impl Field {
    /// Returns the entrants of the plan too.
    pub fn select(
        entered: Vec<Entrant>,
        impressions: Vec<Impression>,
        skips_broken: bool,
        has_games: impl Fn(&str) -> bool,
    ) -> Result<(Self, Vec<Entrant>)> {
        let (mut field, mut entrants, count) = (Self::default(), Vec::new(), entered.len());
        for (entrant, Impression { id_name, failure, wants_book, .. }) in
            entered.into_iter().zip(impressions)
        {
            if failure.is_none() || has_games(&entrant.name) {
                field.id_names.push(id_name);
                field.is_absent.push(failure.is_some());
                field.wants_book.push(wants_book);
                entrants.push(entrant.clone());
            }
            field.skipped.extend(failure.map(|cause| (entrant, cause)));
        }

        let causes = field
            .skipped
            .iter()
            .map(|(entrant, cause)| format!("\n  {}: {cause}", quote(&entrant.name)));
        let listed = format!(
            "{} of {count} engines cannot play:{}",
            field.skipped.len(),
            causes.collect::<String>()
        );
        ensure!(entrants.len() >= 2, "{listed}");
        match (field.skipped.is_empty(), skips_broken) {
            (true, _) => {}
            (false, true) => warn(format_args!("warning: {listed}")),
            (false, false) => bail!("{listed}\nAdd --skip-broken to play without them."),
        }
        Ok((field, entrants))
    }
}
