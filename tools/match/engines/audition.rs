//! Starts each engine once, so that one that cannot play is an error, and not a hundred losses.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use chessquito::internal::{BookFile, Books, cores, map_in_order, quote, warn};
use chessquito::{Book, Rules};

use super::capacity::engines_that_fit;
use super::entrant::Entrant;
use super::fault::Failure;
use super::player::Player;
use super::talk::TalkLog;

#[derive(Clone)]
pub struct Audition {
    pub rules: Rules,
    pub timeout: Duration,
    pub log: Option<Arc<TalkLog>>,
    /// Whether an engine must also get as far as starting a game.
    pub is_strict: bool,
}

/// What an engine showed of itself.
#[derive(Clone, Default)]
pub struct Impression {
    pub id_name: Option<String>,
    /// Why it cannot play.
    pub failure: Option<String>,
    /// Whether it would stop to solve, under house rules with no book.
    pub wants_book: bool,
    warnings: Vec<String>,
}

impl Audition {
    /// An impression of each entrant. Warnings go to stderr.
    pub fn hear(&self, entrants: &[Entrant]) -> Result<Vec<Impression>> {
        let new_worker = || {
            let audition = self.clone();
            move |entrant| audition.try_out(&entrant)
        };
        let queue = Vec::from(entrants).into_iter();
        let at_once = engines_that_fit(cores().min(entrants.len()), 1)?;
        // All are awaited, so that no engine outlives an error.
        let impressions: Vec<_> = map_in_order(queue, at_once, new_worker)?.collect();
        let impressions = impressions.into_iter().collect::<Result<Vec<Impression>>>()?;
        for (entrant, impression) in entrants.iter().zip(&impressions) {
            for warning in &impression.warnings {
                warn(format_args!("warning: the engine {} {warning}", quote(&entrant.name)));
            }
        }
        Ok(impressions)
    }

    /// An error is the runner's own.
    fn try_out(&self, entrant: &Entrant) -> Result<Impression> {
        let mut impression = Impression::default();
        let listener = self.log.as_ref().map(|log| log.listener(&entrant.name));
        let mut player = match Player::start(entrant, self.timeout, listener) {
            Ok(player) => player,
            Err(error) if error.is_shortage() => return Err(error.into()),
            Err(error) => return Ok(Impression { failure: Some(error.to_string()), ..impression }),
        };
        if let Err(failure) = player.greet() {
            impression.failure = Some(refusal(&mut player, "uci", failure)?);
            return Ok(impression);
        }
        impression.id_name = player.id_name.clone();
        impression.warnings = player.doubts(self.rules);
        impression.wants_book = player.lists("AutoBook") && entrant.wants_book();
        match player.new_game(self.rules, 0) {
            Err(failure) if self.is_strict => {
                impression.failure = Some(refusal(&mut player, "isready", failure)?);
            }
            // The games will record it.
            Err(_) => {}
            Ok(()) => {
                if let Some(error) = player.complaint() {
                    impression.warnings.push(format!("reports an error: {}", quote(error)));
                }
                player.quit();
            }
        }
        Ok(impression)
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
