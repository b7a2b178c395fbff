//! The one step that lets an engine play, in a match, an exam, `refute` or on the board. Each is
//! started once, so that one that cannot play as asked is an error, and not a hundred losses.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use chessquito_core::Rules;
use chessquito_core::platform::cores;
use chessquito_core::text::quote;

use super::capacity::engines_that_fit;
use super::config::EngineConfig;
use super::fault::Failure;
use super::fit::Fit;
use super::log::ProtocolLog;
use super::player::Player;
use crate::{map_in_order, warn, was_interrupted};

/// The flag of every command that admits engines.
#[derive(clap::Args)]
pub struct AdmissionArgs {
    /// Use an engine although it lacks the variant, a house rule or an option, or refuses a value
    #[arg(long)]
    allow_mismatch: bool,
}

impl AdmissionArgs {
    pub fn admission(&self, rules: Option<Rules>, timeout: Duration) -> Admission {
        let allows_mismatch = self.allow_mismatch;
        Admission { rules, timeout, log: None, allows_mismatch, uses_id_names: false }
    }
}

/// The test that an engine must pass.
#[derive(Clone)]
pub struct Admission {
    /// With none, the rules are chosen later, and an engine is tried in a variant that it lists.
    pub rules: Option<Rules>,
    pub timeout: Duration,
    pub log: Option<Arc<ProtocolLog>>,
    pub allows_mismatch: bool,
    /// Whether an engine that the user did not name takes its `id name`.
    pub uses_id_names: bool,
}

/// An engine that has been tried.
pub struct Candidate {
    pub engine: EngineConfig,
    pub id_name: Option<String>,
    /// Why it cannot play.
    pub refusal: Option<String>,
    /// Clauses that follow "the engine".
    doubts: Vec<String>,
}

impl Candidate {
    /// The reasons to doubt that it plays as asked, although it was admitted.
    pub fn warnings(&self) -> impl Iterator<Item = String> {
        let name = quote(&self.engine.name);
        self.doubts.iter().map(move |doubt| format!("the engine {name} {doubt}"))
    }
}

impl Admission {
    /// Tries the engines, several at once, and prints their warnings on stderr.
    ///
    /// # Errors
    /// If an engine is given an option that contradicts the rules, after a signal, or if the runner
    /// itself fails. An engine's own failure is its `refusal`.
    pub fn try_all(&self, engines: Vec<EngineConfig>) -> Result<Vec<Candidate>> {
        if engines.is_empty() {
            return Ok(Vec::new());
        }
        if let Some(rules) = self.rules {
            engines.iter().try_for_each(|engine| engine.check_options(rules))?;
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
        for warning in candidates.iter().flat_map(Candidate::warnings) {
            warn(format_args!("warning: {warning}"));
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

    /// The doubts about an engine that may play, or else why it may not.
    pub fn judge(&self, Fit { mismatches, doubts }: Fit) -> Result<Vec<String>, String> {
        if mismatches.is_empty() || self.allows_mismatch {
            return Ok([mismatches, doubts].concat());
        }
        Err(format!("it {}. Add --allow-mismatch to use it anyway", mismatches.join("; it ")))
    }

    fn try_one(&self, mut engine: EngineConfig) -> Result<Candidate> {
        // On the board no game is rated with another, so a new build may take over.
        if self.rules.is_some() {
            engine.admitted_code = engine.code_files();
        }
        let listener = self.log.as_ref().map(|log| log.listener(&engine.name));
        let started = Player::start(&engine, self.timeout, listener);
        let mut candidate = Candidate { engine, id_name: None, refusal: None, doubts: Vec::new() };
        candidate.refusal = match started {
            Ok(player) => self.question(player, &mut candidate)?,
            Err(error) if error.is_shortage() => return Err(error.into()),
            Err(error) => Some(error.to_string()),
        };
        if self.uses_id_names
            && !candidate.engine.is_named
            && candidate.refusal.is_none()
            && let Some(name) = &candidate.id_name
        {
            candidate.engine.name.clone_from(name);
        }
        Ok(candidate)
    }

    /// Sends `uci`, starts a game, and notes what the answers show. Returns why it cannot play.
    fn question(&self, mut player: Player, candidate: &mut Candidate) -> Result<Option<String>> {
        if let Err(failure) = player.handshake() {
            return silence(&mut player, "uci", failure).map(Some);
        }
        candidate.id_name = player.id_name.clone();
        candidate.engine.wants_book =
            player.lists("AutoBook") && candidate.engine.asks_for_auto_book();
        let rules = self.rules.unwrap_or_else(|| Rules::new(player.first_variant()));
        let started = player.new_game(rules, 0);
        let mut refusal = None;
        let fit = player.fit(rules);
        candidate.engine.is_mismatched = !fit.mismatches.is_empty();
        match self.judge(fit) {
            Ok(doubts) => candidate.doubts = doubts,
            Err(cause) => refusal = Some(cause),
        }
        match started {
            Ok(()) => player.quit(),
            // A mismatch is the likely cause.
            Err(_) if refusal.is_some() => {}
            Err(failure) => refusal = Some(silence(&mut player, "isready", failure)?),
        }
        Ok(refusal)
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
fn silence(player: &mut Player, command: &str, failure: Failure) -> Result<String> {
    let fault = failure.into_fault()?;
    let advice = player.diagnose(&fault).map(|advice| format!(". {advice}"));
    Ok(format!(
        "it does not answer \"{command}\": {}{}",
        fault.detail(),
        advice.unwrap_or_default()
    ))
}
