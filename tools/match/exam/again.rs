//! The commands that ask an engine again, for a person to type.

use chessquito_core::text::{printable, spaced};
use chessquito_core::{Game, Rules};
use chessquito_host::engines::EngineConfig;
use chessquito_host::rule_flags;

/// Who will type the command.
#[derive(Clone, Copy, PartialEq)]
pub enum Reader {
    /// Whoever ran the exam, in the same folder.
    Examiner,
    /// The engine's author, in the engine's folder. A page may be passed on, so it shows no `env`.
    Author,
}

/// `commands` are the lines that the engine was sent, which have the seed that it got.
pub fn command(engine: &EngineConfig, game: &Game, commands: &str, reader: Reader) -> String {
    let mut words = exam_of(engine, reader);
    let seed = commands.lines().find_map(|line| line.strip_prefix("setoption name Seed value "));
    if let Some(seed) = seed.filter(|_| !engine.sets_option("Seed")) {
        words.push(format!("option.Seed={seed}"));
    }
    words.extend(rule_words(game.start().rules()));
    if let Some(fen) = game.start_fen() {
        words.extend(["--fen".into(), fen]);
    }
    if !game.moves().is_empty() || game.start_fen().is_none() {
        words.extend(["--moves".into(), spaced(game.moves())]);
    }
    printable(&shell_line(&words))
}

/// The command with which an author sets their engine the whole exam, and keeps what it gets wrong.
pub fn whole_exam(engine: &EngineConfig, rules: Rules, seed: u64) -> String {
    let mut words = exam_of(engine, Reader::Author);
    words.extend(rule_words(rules));
    words.extend(["--seed", &seed.to_string(), "--save-wrong", "wrong.epd"].map(String::from));
    printable(&shell_line(&words))
}

/// The command with which an author checks their engine.
pub fn check(engine: &EngineConfig, rules: Rules) -> String {
    let mut words = vec!["chessquito-match".into(), "check".into(), shell_line(&engine.command)];
    words.extend(limits_and_options(engine));
    words.extend(rule_words(rules));
    printable(&shell_line(&words))
}

/// The words up to the end of the engine's settings.
fn exam_of(engine: &EngineConfig, reader: Reader) -> Vec<String> {
    let program = match reader {
        Reader::Examiner => std::env::args_os().next().unwrap_or_default().to_string_lossy().into(),
        Reader::Author => "chessquito-match".to_owned(),
    };
    let cmd = format!("cmd={}", shell_line(&engine.command));
    let mut words = vec![program, "exam".into()];
    words.extend(engine.is_mismatched.then(|| "--allow-mismatch".into()));
    words.extend(["--engine".into(), cmd]);
    if reader == Reader::Examiner {
        let folder = engine.folder.to_string_lossy();
        if !folder.is_empty() {
            words.push(format!("dir={folder}"));
        }
        words.extend(engine.env.iter().map(|(name, value)| format!("env.{name}={value}")));
    }
    words.extend(limits_and_options(engine));
    words
}

fn limits_and_options(engine: &EngineConfig) -> Vec<String> {
    let limits = engine.limits.to_string();
    let mut words: Vec<String> = limits.split_whitespace().map(String::from).collect();
    words.extend(engine.options.iter().map(|(name, value)| format!("option.{name}={value}")));
    words
}

fn rule_words(rules: Rules) -> Vec<String> {
    rule_flags(rules).split(' ').map(String::from).collect()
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
