//! The engines of the command line. A request can only choose among them, by name.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use chessquito_api::Error;
use chessquito_core::text::quote;
use chessquito_core::{Game, StopHandle, Value};
use chessquito_host::engines::{
    Admission, AdmissionArgs, EngineConfig, TimeMargins, make_names_distinct,
};
use chessquito_host::to_json;
use serde_json::{Map, Value as Json, json};
use tokio::sync::Mutex;

use crate::opponent::{Opponent, Reply};
use crate::refusal::{Refusal, unavailable};
use crate::solves::Solves;

/// An engine whose client has left has this long to finish, and so to be spared a restart.
const GRACE: Duration = Duration::from_secs(1);

/// Requests take it in the order that they came.
type Shared = Arc<Mutex<Opponent>>;

pub struct Engines(Vec<(String, Shared)>);

/// What a request for a move says beside its game.
pub struct EngineRequest {
    pub name: String,
    pub seed: Option<u64>,
}

impl EngineRequest {
    /// Takes the field `engine` out of a request. The rest is for the library to read, or to refuse.
    pub fn split(request: &str) -> Result<(Option<Self>, String), Error> {
        let mut fields: Map<String, Json> = serde_json::from_str(request).unwrap_or_default();
        match fields.remove("engine") {
            None => Ok((None, request.into())),
            Some(Json::Null) => Ok((None, to_json(&fields))),
            Some(Json::String(name)) => {
                let seed = fields.get("seed").and_then(Json::as_u64);
                Ok((Some(Self { name, seed }), to_json(&fields)))
            }
            Some(other) => {
                let given = quote(&other.to_string());
                Err(Error::new("bad-request", format!("the engine must be a name, not {given}")))
            }
        }
    }
}

impl Engines {
    /// Starts each engine once, to see that it can play and to learn its name.
    pub fn admit(
        engines: Vec<EngineConfig>,
        args: &AdmissionArgs,
        margins: TimeMargins,
    ) -> Result<Self> {
        let admission = Admission { uses_id_names: true, ..args.admission(None, margins.timeout) };
        let mut engines = admission.admit_all(engines)?;
        make_names_distinct(&mut engines);
        let opponents = engines.into_iter().map(|engine| {
            let name = engine.name.clone();
            (name, Arc::new(Mutex::new(Opponent::new(engine, admission.clone(), margins))))
        });
        Ok(Self(opponents.collect()))
    }

    /// Only their names: a command or its environment may hold a secret.
    pub fn describe(&self) -> Json {
        self.0.iter().map(|(name, _)| json!({"name": name})).collect()
    }

    pub fn find(&self, name: &str) -> Result<Shared, Error> {
        match self.0.iter().find(|(own, _)| own == name) {
            Some((_, opponent)) => Ok(Arc::clone(opponent)),
            None => {
                let message = format!("the command line names no engine {}", quote(name));
                Err(Error::new("unknown-engine", message))
            }
        }
    }

    /// After a signal, which ends every search at once and lets no other begin.
    pub async fn end_all(&self) {
        for (_, opponent) in &self.0 {
            opponent.lock().await.end();
        }
    }
}

/// When a client leaves, the future of its request is dropped, and this with it.
struct StopSoonOnDrop(StopHandle);

impl Drop for StopSoonOnDrop {
    fn drop(&mut self) {
        self.0.stop_after(GRACE);
    }
}

/// The JSON of an engine's move in a game that is not over, with its claims judged by `value`.
pub async fn ask(
    opponent: Shared,
    game: Game,
    seed: Option<u64>,
    value: Option<Value>,
    solves: Arc<Solves>,
) -> Result<String, Refusal> {
    let position = *game.position();
    let seed = seed.map_or_else(fastrand::Rng::new, fastrand::Rng::with_seed).u32(..);
    let mut opponent = opponent.lock_owned().await;
    let stop = StopHandle::new();
    let _stop = StopSoonOnDrop(stop.clone());
    let search = move || opponent.choose(&game, seed, solves.books(), &stop);
    let Reply { mv, time, claim, warnings } =
        tokio::task::spawn_blocking(search).await.map_err(unavailable)??;
    Ok(to_json(&json!({
        "move": mv,
        "ms": time.as_micros() as f64 / 1000.0,
        "claim": {
            "depth": claim.depth,
            "cp": claim.cp,
            "mate": claim.mate,
            "line": claim.line,
            "false_mate": value.is_some_and(|value| claim.is_false_mate(value)),
            "illegal_line": claim.illegal_word(&position).is_some(),
        },
        "value": value,
        "warnings": warnings,
    })))
}
