//! An engine as the user gave it: its command, name, limits and options.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use anyhow::{Result, bail};
use chessquito_core::text::{excerpt, printable, quote, spaced};
use chessquito_core::{HouseRule, Level, Rules};

use super::limits::SearchLimits;
use super::named_files::NamedFile;
use super::settings::main_file;
use crate::Files;

/// All that is needed to start an engine, and to set it up.
#[derive(Clone, Debug, Default)]
pub struct EngineConfig {
    pub name: String,
    /// Whether the user chose the name.
    pub is_named: bool,
    /// Whether another engine wanted the same name. Their order then decides which has which.
    pub shares_name: bool,
    /// The program, then its arguments.
    pub command: Vec<String>,
    pub limits: SearchLimits,
    pub options: Vec<(String, String)>,
    /// Its folder, as the user wrote it.
    pub dir: Option<String>,
    pub env: Vec<(String, String)>,
    /// Where it runs. Unlike `dir`, this depends on where the match is run from.
    pub folder: PathBuf,
    /// Whether it would stop to solve, under house rules with no book. Its admission finds that out.
    pub wants_book: bool,
    /// The book that it would otherwise have to solve on its clock.
    pub book: Option<PathBuf>,
    /// Its program as it was admitted. If that changes, it cannot be started again.
    pub admitted_code: Vec<NamedFile>,
    /// Whether only `--allow-mismatch` has let it play.
    pub is_mismatched: bool,
    /// Whether a match starts it again for each game.
    pub restarts: bool,
    /// Whether any of its processes has printed a `bestmove` or search output that no `go` asked for.
    pub talks_out_of_turn: Arc<AtomicBool>,
}

impl EngineConfig {
    pub fn sets_option(&self, name: &str) -> bool {
        self.options.iter().any(|(own, _)| own.eq_ignore_ascii_case(name))
    }

    /// Whether its limits and options ask for perfect play, and leave the book to `AutoBook`.
    pub(super) fn asks_for_auto_book(&self) -> bool {
        let value = |name: &str| {
            let mut options = self.options.iter().rev();
            options.find(|(own, _)| own.eq_ignore_ascii_case(name)).map(|(_, value)| value.trim())
        };
        let is_off = |name| {
            value(name).is_some_and(|value| value == "0" || value.eq_ignore_ascii_case("false"))
        };
        let mut limits = chessquito_core::Limits::default();
        (limits.depth, limits.nodes) = (self.limits.depth, self.limits.nodes);
        let level = value("Skill Level").and_then(|number| Level::new(number.parse().ok()?));
        limits.level = level.unwrap_or(Level::PERFECT);
        limits.is_exact()
            && !is_off("AutoBook")
            && !is_off("OwnBook")
            && !self.sets_option("BookFile")
    }

    /// The program or, for `python3 bot.py`, the script.
    pub fn main_file(&self) -> &Path {
        main_file(&self.command)
    }

    /// The command as a person would type it.
    pub fn command_line(&self) -> String {
        let is_plain = |word: &str| !word.is_empty() && !word.contains([' ', '"', '\'']);
        spaced(
            self.command
                .iter()
                .map(|word| if is_plain(word) { word.clone() } else { format!("{word:?}") }),
        )
    }

    /// The command, with its folder if it has one.
    pub fn whereabouts(&self) -> String {
        format!(
            "{}{}",
            self.command_line(),
            self.dir.as_ref().map(|dir| format!(", in {dir}")).unwrap_or_default()
        )
    }

    /// Its limits and its options, as settings.
    pub fn given(&self) -> String {
        let options = self.options.iter().map(|(name, value)| {
            let setting = excerpt(&format!("option.{name}={value}"));
            if setting.contains(' ') { format!("\"{setting}\"") } else { setting }
        });
        printable(&spaced([self.limits.to_string()].into_iter().chain(options)))
    }

    /// Keeps its program and its source from being written over.
    pub fn protect_files(&self, files: &mut Files) {
        let purpose = format!("the engine {}", quote(&self.name));
        self.all_files().iter().for_each(|file| files.protect(&file.path, &purpose));
    }

    pub fn to_command(&self) -> Command {
        let mut command = Command::new(self.program());
        command.args(&self.command[1..]).envs(self.env.iter().cloned());
        if self.folder != Path::new("") {
            command.current_dir(&self.folder);
        }
        command
    }

    /// Systems differ on whether a relative path is from the child's folder or from ours.
    pub(super) fn program(&self) -> PathBuf {
        let (program, in_folder) = (&self.command[0], self.folder.join(&self.command[0]));
        let is_local = program.contains(std::path::is_separator) || in_folder.is_file();
        if self.folder != Path::new("") && is_local {
            std::path::absolute(&in_folder).unwrap_or(in_folder)
        } else {
            program.into()
        }
    }

    /// Refuses an option that would have the engine play another game than the referee's.
    pub fn check_options(&self, rules: Rules) -> Result<()> {
        for (name, value) in &self.options {
            let (flag, asked) = if name.trim().eq_ignore_ascii_case("UCI_Variant") {
                ("variant", value.parse().map(|variant| rules.with_variant(variant)))
            } else if let Some(rule) = HouseRule::named(name.trim()) {
                (rule.flag, rules.with_house_rule(rule.name, value))
            } else {
                continue;
            };
            let advice = match asked {
                Ok(asked) if asked.essential() == rules.essential() => continue,
                Ok(_) => format!("use --{flag} {value}, which tells the referee and every engine"),
                Err(error) => format!("{error}; the rules are set by --{flag}"),
            };
            let (engine, setting) = (quote(&self.name), quote(&format!("option.{name}={value}")));
            bail!("the engine {engine} has {setting}, but the match's rules are {rules}: {advice}");
        }
        Ok(())
    }
}

/// Numbers the engines that would otherwise share a name.
pub fn make_names_distinct(engines: &mut [EngineConfig]) {
    for index in 1..engines.len() {
        let (earlier, later) = engines.split_at_mut(index);
        let wanted = later[0].name.clone();
        let mut number = 1;
        while let Some(other) = earlier.iter_mut().find(|other| other.name == later[0].name) {
            (other.shares_name, later[0].shares_name) = (true, true);
            number += 1;
            later[0].name = format!("{wanted} {number}");
        }
    }
}
