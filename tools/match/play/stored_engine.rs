//! An engine's settings as the state file has them.

use std::time::Duration;

use chessquito_host::engines::{EngineConfig, SearchLimits, TimeControl};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub struct StoredEngine {
    pub name: String,
    command: Vec<String>,
    limits: StoredLimits,
    options: Vec<(String, String)>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    dir: Option<String>,
    /// Each value is a digest, except in a file of version 1.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    env: Vec<(String, String)>,
}

#[derive(Serialize, Deserialize)]
struct StoredLimits {
    depth: Option<u32>,
    nodes: Option<u64>,
    movetime: Option<u32>,
    tc: Option<StoredTimeControl>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct StoredTimeControl {
    base: Duration,
    increment: Duration,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    moves: Option<u32>,
}

impl StoredEngine {
    pub fn of(engine: &EngineConfig) -> Self {
        let EngineConfig { name, command, limits, options, dir, env, .. } = engine.clone();
        let SearchLimits { depth, nodes, movetime, tc, own_margin: _ } = limits;
        let tc = tc.map(|TimeControl { base, increment, moves }| StoredTimeControl {
            base,
            increment,
            moves,
        });
        let limits = StoredLimits { depth, nodes, movetime, tc };
        let mut stored = Self { name, command, limits, options, dir, env };
        stored.hide_env();
        stored
    }

    /// Puts a digest in the place of each variable's value, which may be a secret. Returns whether
    /// there was any.
    pub fn hide_env(&mut self) -> bool {
        for (name, value) in &mut self.env {
            let digest = hmac_sha256::HMAC::mac(&*value, &*name);
            *value = digest.map(|byte| format!("{byte:02x}")).concat();
        }
        !self.env.is_empty()
    }

    /// It is for comparing, and cannot be started: its folder and its variables are not stored.
    pub fn into_config(self) -> EngineConfig {
        let Self { name, command, limits, options, dir, env } = self;
        let StoredLimits { depth, nodes, movetime, tc } = limits;
        let tc = tc.map(|StoredTimeControl { base, increment, moves }| TimeControl {
            base,
            increment,
            moves,
        });
        let limits = SearchLimits { depth, nodes, movetime, tc, own_margin: None };
        EngineConfig { name, command, limits, options, dir, env, ..EngineConfig::default() }
    }
}

/// Each setting that a stored match must agree on, by the name that the user gives it.
pub fn settings(engine: &EngineConfig) -> Vec<(String, String)> {
    let SearchLimits { depth, nodes, movetime, tc, .. } = engine.limits;
    let plain = [
        ("cmd", Some(engine.command_line())),
        ("dir", engine.dir.clone()),
        ("depth", depth.map(|depth| depth.to_string())),
        ("nodes", nodes.map(|nodes| nodes.to_string())),
        ("tc", tc.map(|tc| tc.to_string())),
        ("movetime", movetime.map(|time| time.to_string())),
    ];
    let plain = plain.into_iter().filter_map(|(key, value)| Some((key.to_owned(), value?)));
    let options =
        engine.options.iter().map(|(name, value)| (format!("option.{name}"), value.clone()));
    let env = engine.env.iter().map(|(name, value)| (format!("env.{name}"), value.clone()));
    plain.chain(options).chain(env).collect()
}
