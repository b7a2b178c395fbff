//! Starts an engine once, to learn whether it can play.

use std::time::Duration;

use anyhow::Result;
use chessquito_core::Rules;
use chessquito_core::text::quote;

use super::config::EngineConfig;
use super::fault::Failure;
use super::player::Player;
use super::transcript::Listener;
use crate::warn;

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

impl Readiness {
    /// With `is_strict`, the engine must also get as far as starting a game. An error is the
    /// runner's own.
    pub fn try_out(
        config: &EngineConfig,
        rules: Rules,
        timeout: Duration,
        listener: Option<Listener>,
        is_strict: bool,
    ) -> Result<Self> {
        let mut readiness = Self::default();
        let mut player = match Player::start(config, timeout, listener) {
            Ok(player) => player,
            Err(error) if error.is_shortage() => return Err(error.into()),
            Err(error) => return Ok(Self { failure: Some(error.to_string()), ..readiness }),
        };
        if let Err(failure) = player.handshake() {
            readiness.failure = Some(refusal(&mut player, "uci", failure)?);
            return Ok(readiness);
        }
        readiness.id_name = player.id_name.clone();
        readiness.warnings = player.warnings(rules);
        readiness.wants_book = player.lists("AutoBook") && config.wants_book();
        match player.new_game(rules, 0) {
            Err(failure) if is_strict => {
                readiness.failure = Some(refusal(&mut player, "isready", failure)?);
            }
            // The games will record it.
            Err(_) => {}
            Ok(()) => {
                readiness.warnings = player.new_game_warnings(rules);
                player.quit();
            }
        }
        Ok(readiness)
    }

    /// Prints the reasons to doubt the engine of this name, on stderr.
    pub fn print_warnings(&self, name: &str) {
        for warning in &self.warnings {
            warn(format_args!("warning: the engine {} {warning}", quote(name)));
        }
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
