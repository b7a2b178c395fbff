//! Starts each engine once, so that one that cannot play is an error, and not a hundred losses.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, bail};
use chessquito::internal::{BookFile, Books, cores, map_in_order, printable, quote, warn};
use chessquito::{Book, Rules};

use super::entrant::Entrant;
use super::player::{Fault, Player};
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
            move |entrant| {
                let mut impression = Impression::default();
                impression.failure = audition
                    .try_out(&entrant, &mut impression)
                    .err()
                    .map(|error| format!("{error:#}"));
                impression
            }
        };
        let queue = Vec::from(entrants).into_iter();
        let impressions: Vec<Impression> =
            map_in_order(queue, cores().min(entrants.len()), new_worker)?.collect();
        for (entrant, impression) in entrants.iter().zip(&impressions) {
            for warning in &impression.warnings {
                warn(format_args!("warning: the engine {} {warning}", quote(&entrant.name)));
            }
        }
        Ok(impressions)
    }

    fn try_out(&self, entrant: &Entrant, impression: &mut Impression) -> Result<()> {
        let listener = self.log.as_ref().map(|log| log.listener(&entrant.name));
        let mut player = Player::start(entrant, self.timeout, listener)?;
        let refuse = |player: &mut Player, command: &str, fault: Fault| {
            let advice = player.diagnose(&fault).map(|advice| format!(". {advice}"));
            bail!(
                "it does not answer \"{command}\": {}{}",
                fault.describe().1,
                advice.unwrap_or_default()
            )
        };
        if let Err(fault) = player.greet() {
            return refuse(&mut player, "uci", fault);
        }
        (impression.id_name, impression.warnings) =
            (player.id_name.clone(), player.doubts(self.rules));
        impression.wants_book = player.listed("AutoBook").is_some() && entrant.wants_book();
        match player.new_game(self.rules, 0) {
            Err(fault) if self.is_strict => return refuse(&mut player, "isready", fault),
            // The games will record it.
            Err(_) => {}
            Ok(()) => {
                let complaint = player
                    .complaint()
                    .map(|error| format!("reports an error: {}", printable(error)));
                impression.warnings.extend(complaint);
                player.process.quit();
            }
        }
        Ok(())
    }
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
