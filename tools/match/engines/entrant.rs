//! An engine as the user described it: its command, name, limits and options.

use std::path::Path;
use std::str::FromStr;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use chessquito::internal::quote;
use serde::Serialize;

/// A clock, written `SECONDS+INCREMENT`.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct TimeControl {
    pub base: Duration,
    pub increment: Duration,
}

impl FromStr for TimeControl {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        const MAX_SECONDS: f64 = 1e6;
        let (base, increment) = text.split_once('+').unwrap_or((text, "0"));
        let seconds = |text: &str| {
            let seconds = text.parse().ok().filter(|seconds| (0.0..=MAX_SECONDS).contains(seconds));
            seconds.map(Duration::from_secs_f64)
        };
        match (seconds(base), seconds(increment)) {
            (Some(base), Some(increment)) if !base.is_zero() => Ok(Self { base, increment }),
            _ => bail!("a clock is SECONDS+INCREMENT, such as 1+0.01"),
        }
    }
}

/// The limits of each search. The first that is reached ends it.
#[derive(Clone, Copy, Debug, Default, Serialize, clap::Args)]
#[command(next_help_heading = "Limits, for every engine (100 ms a move if there are none)")]
pub struct Limits {
    /// Plies to look ahead
    #[arg(long, value_name = "N")]
    pub depth: Option<u32>,
    /// Nodes for each move
    #[arg(long, value_name = "N")]
    pub nodes: Option<u64>,
    /// Milliseconds for each move
    #[arg(long, value_name = "MS")]
    pub movetime: Option<u32>,
    /// A clock for the whole game, such as 1+0.01
    #[arg(long, value_name = "SECONDS+INCREMENT")]
    pub tc: Option<TimeControl>,
}

impl Limits {
    const DEFAULT_MOVETIME: u32 = 100;

    /// These limits, with `shared` where they are silent.
    pub fn or(self, shared: Self) -> Self {
        let (depth, nodes, tc) =
            (self.depth.or(shared.depth), self.nodes.or(shared.nodes), self.tc.or(shared.tc));
        let has_none = depth.is_none() && nodes.is_none() && tc.is_none();
        let movetime =
            self.movetime.or(shared.movetime).or(has_none.then_some(Self::DEFAULT_MOVETIME));
        Self { depth, nodes, movetime, tc }
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct Entrant {
    pub name: String,
    /// The program, then its arguments.
    pub command: Vec<String>,
    pub limits: Limits,
    pub options: Vec<(String, String)>,
}

impl Entrant {
    /// From the words after `--engine`, such as `cmd=./a name=A depth=4 option.Hash=8`.
    pub fn from_settings(settings: &[String]) -> Result<Self> {
        let mut entrant = Self {
            name: String::new(),
            command: Vec::new(),
            limits: Limits::default(),
            options: Vec::new(),
        };
        for setting in settings {
            entrant
                .apply(setting)
                .with_context(|| format!("bad engine setting {}", quote(setting)))?;
        }
        ensure!(!entrant.command.is_empty(), "an engine needs cmd=COMMAND");
        if entrant.name.is_empty() {
            entrant.name = default_name(&entrant.command);
        }
        Ok(entrant)
    }

    fn apply(&mut self, setting: &str) -> Result<()> {
        // A line break would smuggle a command of its own to the engine.
        ensure!(!setting.contains(char::is_control), "it holds a control character");
        let (key, value) = setting.split_once('=').context("it is not KEY=VALUE")?;
        match key {
            "cmd" => self.command = split_command(value)?,
            "name" => self.name = value.into(),
            "depth" => self.limits.depth = Some(value.parse()?),
            "nodes" => self.limits.nodes = Some(value.parse()?),
            "movetime" => self.limits.movetime = Some(value.parse()?),
            "tc" => self.limits.tc = Some(value.parse()?),
            _ => match key.strip_prefix("option.").filter(|name| !name.is_empty()) {
                Some(name) => self.options.push((name.into(), value.into())),
                None => bail!("the keys are cmd, name, depth, nodes, movetime, tc and option.NAME"),
            },
        }
        Ok(())
    }

    pub fn sets_option(&self, name: &str) -> bool {
        self.options.iter().any(|(own, _)| own.eq_ignore_ascii_case(name))
    }
}

/// The path of a file stays whole, spaces and all. Other text is split as a shell would split it.
fn split_command(text: &str) -> Result<Vec<String>> {
    if Path::new(text).is_file() {
        return Ok(vec![Path::new(".").join(text).to_string_lossy().replace("././", "./")]);
    }
    // On Windows a backslash separates folders, and escapes nothing.
    let escaped = if cfg!(windows) { text.replace('\\', r"\\") } else { text.into() };
    shlex::split(&escaped).context("a quote is never closed")
}

/// The name of the program's file or, for `python3 bot.py`, of the script's.
fn default_name(command: &[String]) -> String {
    const INTERPRETERS: [&str; 10] =
        ["python", "py", "node", "java", "ruby", "perl", "php", "lua", "sh", "bash"];
    let file_name = |word: &String| {
        Path::new(word).file_name().map_or(word.clone(), |name| name.to_string_lossy().into())
    };
    let program = file_name(&command[0]);
    let is_interpreter = INTERPRETERS.contains(
        &program.split(|c: char| c == '.' || c.is_ascii_digit()).next().unwrap_or_default(),
    );
    let script = command[1..].iter().find(|word| is_interpreter && !word.starts_with('-'));
    script.map_or(program, file_name)
}

/// Numbers the engines that would otherwise share a name.
pub fn make_names_distinct(entrants: &mut [Entrant]) {
    for index in 1..entrants.len() {
        let (earlier, later) = entrants.split_at_mut(index);
        let wanted = later[0].name.clone();
        let mut number = 1;
        while earlier.iter().any(|other| other.name == later[0].name) {
            number += 1;
            later[0].name = format!("{wanted} {number}");
        }
    }
}
