//! Starts each engine once, so that one that cannot play is an error, and not a hundred losses.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use chessquito_core::Rules;
use chessquito_core::platform::cores;
use chessquito_core::text::quote;

use super::capacity::engines_that_fit;
use super::config::EngineConfig;
use super::fault::Failure;
use super::log::ProtocolLog;
use super::player::Player;
use crate::{map_in_order, warn, was_interrupted};

/// The test that an engine must pass before a match, an exam, `refute` or the board uses it.
#[derive(Clone)]
pub struct Admission {
    pub rules: Rules,
    pub timeout: Duration,
    pub log: Option<Arc<ProtocolLog>>,
    /// Whether an engine must answer `isready` in a new game, and not only `uci`.
    pub must_start_game: bool,
    /// Whether an engine that the user did not name takes its `id name`.
    pub uses_id_names: bool,
}

/// An engine that has been tried.
pub struct Candidate {
    pub engine: EngineConfig,
    pub id_name: Option<String>,
    /// Why it cannot play.
    pub refusal: Option<String>,
    warnings: Vec<String>,
}

impl Admission {
    /// The usual test: an engine must start a game, and keeps its name.
    pub fn new(rules: Rules, timeout: Duration) -> Self {
        Self { rules, timeout, log: None, must_start_game: true, uses_id_names: false }
    }

    /// Tries the engines, several at once, and prints their warnings on stderr.
    ///
    /// # Errors
    /// After a signal, or if the runner itself fails. An engine's failure is its `refusal`.
    pub fn try_all(&self, engines: Vec<EngineConfig>) -> Result<Vec<Candidate>> {
        if engines.is_empty() {
            return Ok(Vec::new());
        }
        let at_once = engines_that_fit(cores().min(engines.len()), 1)?;
        let new_worker = || {
            let admission = self.clone();
            move |engine| admission.try_one(engine)
        };
        // All are awaited, so that no engine outlives an error.
        let tried: Vec<_> = map_in_order(engines.into_iter(), at_once, new_worker)?.collect();
        ensure!(!was_interrupted(), "interrupted");
        let candidates = tried.into_iter().collect::<Result<Vec<Candidate>>>()?;
        for Candidate { engine, warnings, .. } in &candidates {
            for warning in warnings {
                warn(format_args!("warning: the engine {} {warning}", quote(&engine.name)));
            }
        }
        Ok(candidates)
    }

    /// As [`try_all`](Self::try_all), where no engine may be left out.
    ///
    /// # Errors
    /// Also for the first engine that cannot play.
    pub fn admit_all(&self, engines: Vec<EngineConfig>) -> Result<Vec<EngineConfig>> {
        let mut admitted = Vec::new();
        for Candidate { engine, refusal, .. } in self.try_all(engines)? {
            if let Some(cause) = refusal {
                bail!("the engine {} cannot play: {cause}", quote(&engine.name));
            }
            admitted.push(engine);
        }
        Ok(admitted)
    }

    fn try_one(&self, engine: EngineConfig) -> Result<Candidate> {
        let listener = self.log.as_ref().map(|log| log.listener(&engine.name));
        let started = Player::start(&engine, self.timeout, listener);
        let mut candidate =
            Candidate { engine, id_name: None, refusal: None, warnings: Vec::new() };
        match started {
            Ok(player) => self.question(player, &mut candidate)?,
            Err(error) if error.is_shortage() => return Err(error.into()),
            Err(error) => candidate.refusal = Some(error.to_string()),
        }
        if self.uses_id_names
            && !candidate.engine.is_named
            && candidate.refusal.is_none()
            && let Some(name) = &candidate.id_name
        {
            candidate.engine.name.clone_from(name);
        }
        Ok(candidate)
    }

    /// Sends `uci`, starts a game, and notes what the answers show.
    fn question(&self, mut player: Player, candidate: &mut Candidate) -> Result<()> {
        if let Err(failure) = player.handshake() {
            candidate.refusal = Some(refusal(&mut player, "uci", failure)?);
            return Ok(());
        }
        candidate.id_name = player.id_name.clone();
        candidate.warnings = player.warnings(self.rules);
        candidate.engine.wants_book =
            player.lists("AutoBook") && candidate.engine.asks_for_auto_book();
        match player.new_game(self.rules, 0) {
            Ok(()) => {
                candidate.warnings = player.new_game_warnings(self.rules);
                player.quit();
            }
            Err(failure) if self.must_start_game => {
                candidate.refusal = Some(refusal(&mut player, "isready", failure)?);
            }
            // The games will record it.
            Err(_) => {}
        }
        Ok(())
    }
}

/// A line for each engine that cannot play, with the cause, to follow a message's colon.
pub fn list_refusals(candidates: &[Candidate]) -> String {
    let line = |Candidate { engine, refusal, .. }: &Candidate| {
        Some(format!("\n  {}: {}", quote(&engine.name), refusal.as_ref()?))
    };
    candidates.iter().filter_map(line).collect()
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
