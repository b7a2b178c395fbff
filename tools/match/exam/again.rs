//! The commands that ask an engine again, for a person to type.

use std::time::Duration;

use chessquito_core::text::{printable, spaced};
use chessquito_core::{Game, Rules};
use chessquito_host::engines::{DEFAULT_MARGIN_MS, DEFAULT_TIMEOUT_MS, EngineConfig};
use chessquito_host::rule_flags;

use crate::page::Home;

/// How one engine was asked.
pub struct Again<'a> {
    program: String,
    engine: &'a EngineConfig,
    timeout: Duration,
}

impl<'a> Again<'a> {
    /// For whoever ran the exam, in the same folder.
    pub fn for_examiner(engine: &'a EngineConfig, timeout: Duration) -> Self {
        let program = std::env::args_os().next().unwrap_or_default().to_string_lossy().into();
        Self { program, engine, timeout }
    }

    /// For the engine's author, in the engine's own folder.
    pub fn for_author(home: &'a Home, timeout: Duration) -> Self {
        Self { program: "chessquito-match".into(), engine: &home.engine, timeout }
    }

    /// `commands` are the lines that the engine was sent, which have the seed that it got.
    pub fn position(&self, game: &Game, commands: &str) -> String {
        let mut words = self.exam();
        let seed =
            commands.lines().find_map(|line| line.strip_prefix("setoption name Seed value "));
        if let Some(seed) = seed.filter(|_| !self.engine.sets_option("Seed")) {
            words.push(format!("option.Seed={seed}"));
        }
        words.extend(self.flags(game.start().rules()));
        if let Some(fen) = game.start_fen() {
            words.extend(["--fen".into(), fen]);
        }
        if !game.moves().is_empty() || game.start_fen().is_none() {
            words.extend(["--moves".into(), spaced(game.moves())]);
        }
        printable(&shell_line(&words))
    }

    /// It keeps the positions that the engine gets wrong.
    pub fn whole_exam(&self, rules: Rules, seed: u64) -> String {
        let mut words = [self.exam(), self.flags(rules)].concat();
        words.extend(["--seed", &seed.to_string(), "--save-wrong", "wrong.epd"].map(String::from));
        printable(&shell_line(&words))
    }

    pub fn check(&self, rules: Rules, time_margin: Duration) -> String {
        let mut words =
            vec![self.program.clone(), "check".into(), shell_line(&self.engine.command)];
        words.extend([limits_and_options(self.engine), self.flags(rules)].concat());
        words.extend(time_flag("--time-margin", time_margin, DEFAULT_MARGIN_MS));
        printable(&shell_line(&words))
    }

    /// The words up to the end of the engine's settings.
    fn exam(&self) -> Vec<String> {
        let Self { program, engine, .. } = self;
        let mut words = vec![program.clone(), "exam".into()];
        words.extend(engine.is_mismatched.then(|| "--allow-mismatch".into()));
        words.extend(["--engine".into(), format!("cmd={}", shell_line(&engine.command))]);
        let folder = engine.folder.to_string_lossy();
        words.extend((!folder.is_empty()).then(|| format!("dir={folder}")));
        words.extend(engine.env.iter().map(|(name, value)| format!("env.{name}={value}")));
        words.extend(limits_and_options(engine));
        words
    }

    fn flags(&self, rules: Rules) -> Vec<String> {
        let rules = rule_flags(rules).split(' ').map(String::from).collect();
        [rules, time_flag("--timeout", self.timeout, DEFAULT_TIMEOUT_MS)].concat()
    }
}

fn time_flag(flag: &str, time: Duration, default_ms: u32) -> Vec<String> {
    let ms = time.as_millis();
    if ms == default_ms.into() { Vec::new() } else { vec![flag.into(), ms.to_string()] }
}

fn limits_and_options(engine: &EngineConfig) -> Vec<String> {
    let limits = engine.limits.to_string();
    let mut words: Vec<String> = limits.split_whitespace().map(String::from).collect();
    words.extend(engine.options.iter().map(|(name, value)| format!("option.{name}={value}")));
    words
}

fn shell_line(words: &[String]) -> String {
    spaced(words.iter().map(|word| for_shell(word)))
}

/// A word that a shell takes as it is. Double quotes come first, since Windows knows no others.
fn for_shell(word: &str) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || "-_./=+:,".contains(c);
    if !word.is_empty() && word.chars().all(is_plain) {
        word.into()
    } else if cfg!(windows) {
        format!("\"{}\"", word.replace('"', "\\\""))
    } else if word.contains(['"', '$', '`', '\\', '!']) {
        format!("'{}'", word.replace('\'', r"'\''"))
    } else {
        format!("\"{word}\"")
    }
}
