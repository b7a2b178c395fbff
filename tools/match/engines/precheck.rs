//! Starts each engine once, so that one that cannot play is an error, and not a hundred losses.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use chessquito::internal::engines::{Entrant, Failure, Player};
use chessquito::internal::{BookFile, Books, cores, map_in_order, quote, warn};
use chessquito::{Book, Rules};

use super::capacity::engines_that_fit;
use super::log::ProtocolLog;

#[derive(Clone)]
pub struct Precheck {
    pub rules: Rules,
    pub timeout: Duration,
    pub log: Option<Arc<ProtocolLog>>,
    /// Whether an engine must also get as far as starting a game.
    pub is_strict: bool,
}

/// Whether an engine can play, and what it said of itself.
#[derive(Clone, Default)]
pub struct Readiness {
    pub id_name: Option<String>,
    /// Why it cannot play.
    pub failure: Option<String>,
    /// Whether it would stop to solve, under house rules with no book.
    pub wants_book: bool,
    warnings: Vec<String>,
}

impl Precheck {
    /// The readiness of each entrant. Warnings go to stderr.
    pub fn run(&self, entrants: &[Entrant]) -> Result<Vec<Readiness>> {
        let new_worker = || {
            let precheck = self.clone();
            move |entrant| precheck.try_out(&entrant)
        };
        let queue = Vec::from(entrants).into_iter();
        let at_once = engines_that_fit(cores().min(entrants.len()), 1)?;
        // All are awaited, so that no engine outlives an error.
        let prechecked: Vec<_> = map_in_order(queue, at_once, new_worker)?.collect();
        let prechecked = prechecked.into_iter().collect::<Result<Vec<Readiness>>>()?;
        for (entrant, readiness) in entrants.iter().zip(&prechecked) {
            for warning in &readiness.warnings {
                warn(format_args!("warning: the engine {} {warning}", quote(&entrant.name)));
            }
        }
        Ok(prechecked)
    }

    /// An error is the runner's own.
    fn try_out(&self, entrant: &Entrant) -> Result<Readiness> {
        let mut readiness = Readiness::default();
        let listener = self.log.as_ref().map(|log| log.listener(&entrant.name));
        let mut player = match Player::start(entrant, self.timeout, listener) {
            Ok(player) => player,
            Err(error) if error.is_shortage() => return Err(error.into()),
            Err(error) => return Ok(Readiness { failure: Some(error.to_string()), ..readiness }),
        };
        if let Err(failure) = player.greet() {
            readiness.failure = Some(refusal(&mut player, "uci", failure)?);
            return Ok(readiness);
        }
        readiness.id_name = player.id_name.clone();
        readiness.warnings = player.doubts(self.rules);
        readiness.wants_book = player.lists("AutoBook") && entrant.wants_book();
        match player.new_game(self.rules, 0) {
            Err(failure) if self.is_strict => {
                readiness.failure = Some(refusal(&mut player, "isready", failure)?);
            }
            // The games will record it.
            Err(_) => {}
            Ok(()) => {
                if let Some(error) = player.complaint() {
                    readiness.warnings.push(format!("reports an error: {}", quote(error)));
                }
                player.quit();
            }
        }
        Ok(readiness)
    }
}

/// Why an engine that failed to answer `command` cannot play.
fn refusal(player: &mut Player, command: &str, failure: Failure) -> Result<String> {
    let fault = failure.into_fault()?;
    let advice = player.diagnose(&fault).map(|advice| format!(". {advice}"));
    Ok(format!(
        "it does not answer \"{command}\": {}{}",
        fault.detail(),
        advice.unwrap_or_default()
    ))
}

/// Has the book ready before any clock starts, for the engines that would solve it.
pub fn hand_out_book(
    books: &Books,
    rules: Rules,
    wants_book: &[bool],
    entrants: &mut [Entrant],
) -> Result<Option<BookFile>> {
    if Book::embedded(rules).is_some() || !wants_book.contains(&true) {
        return Ok(None);
    }
    let file = books.file_for(rules)?;
    for (entrant, &wants_book) in entrants.iter_mut().zip(wants_book) {
        entrant.book = wants_book.then(|| file.path.clone());
    }
    Ok(Some(file))
}
