//! From settings such as `cmd=./a depth=4 option.Hash=8` to an [`EngineConfig`].

use std::fmt::Display;
use std::path::Path;
use std::str::FromStr;

use anyhow::{Context, Result, bail, ensure};
use chessquito_core::text::quote;

use super::config::EngineConfig;
use super::limits::SearchLimits;

/// What has been said of an engine so far.
#[derive(Clone, Default)]
pub struct Settings {
    name: Option<String>,
    cmd: Option<String>,
    dir: Option<String>,
    args: Vec<String>,
    env: Vec<(String, String)>,
    options: Vec<(String, String)>,
    limits: SearchLimits,
    restarts: bool,
}

impl Settings {
    /// Only the limits of the flags, which every setting overrides.
    pub fn new(limits: SearchLimits) -> Self {
        Self { limits, ..Self::default() }
    }

    /// These settings, and then `words`, which override them.
    pub fn with(mut self, words: &[String]) -> Result<Self> {
        for word in words {
            // A button needs no value.
            let button = word.starts_with("option.").then_some((word.as_str(), ""));
            let setting = word.split_once('=').or(button).context("it is not KEY=VALUE");
            setting
                .and_then(|(key, value)| self.set(key, value))
                .with_context(|| format!("bad engine setting {}", quote(word)))?;
        }
        Ok(self)
    }

    pub fn set(&mut self, key: &str, value: &str) -> Result<()> {
        // A line break would smuggle a command of its own to the engine.
        ensure!(![key, value].concat().contains(char::is_control), "it holds a control character");
        let text = || Some(value.to_owned()).filter(|text| !text.is_empty());
        match key.split_once('.').unwrap_or((key, "")) {
            ("cmd", "") => self.cmd = text(),
            ("name", "") => self.name = text(),
            ("dir", "") => self.dir = text(),
            ("arg", "") => self.args.push(value.into()),
            ("args", "") => self.args = split_words(value)?,
            ("depth" | "plies", "") => self.limits.depth = Some(number(value, u32::MAX)?),
            ("nodes", "") => self.limits.nodes = Some(number(value, u64::MAX)?),
            ("movetime", "") => self.limits.movetime = Some(number(value, u32::MAX)?),
            ("st", "") => self.limits.movetime = Some(milliseconds(value)?),
            ("tc", "") if matches!(value, "inf" | "infinite") => self.limits.tc = None,
            ("tc", "") => self.limits.tc = Some(value.parse()?),
            ("timemargin", "") => self.limits.own_margin = Some(number(value, u32::MAX)?),
            ("restart", "") => {
                ensure!(matches!(value, "on" | "off" | "auto"), "it is on or off");
                self.restarts = value == "on";
            }
            ("proto", "") => ensure!(value == "uci", "the only protocol is uci"),
            ("conf", "") => bail!("list the engines in a file, and use --roster FILE"),
            ("option", name) if !name.is_empty() => {
                self.options.retain(|(own, _)| !own.eq_ignore_ascii_case(name));
                self.options.push((name.into(), value.into()));
            }
            ("env", name) if !name.is_empty() && !name.contains('=') => {
                self.env.retain(|(own, _)| own != name);
                self.env.push((name.into(), value.into()));
            }
            _ => bail!(
                "the keys are cmd, name, dir, arg, args, depth, nodes, movetime, st, tc, timemargin, restart, env.NAME and option.NAME"
            ),
        }
        Ok(())
    }

    /// An engine of the command line.
    pub fn into_config(self) -> Result<EngineConfig> {
        self.finish(Path::new(""), |config| file_name(main_file(&config.command)))
    }

    /// An engine of a roster in `folder`. In a class, folders tell entries apart, and files do not.
    pub fn into_config_in(self, folder: &Path) -> Result<EngineConfig> {
        self.finish(folder, |config| {
            let file = main_file(&config.command);
            let own_folder = Some(file).filter(|file| file.is_relative()).and_then(Path::parent);
            // The first folder, since a program may lie deep in a build's.
            let first_folder = own_folder
                .and_then(|folder| folder.iter().find(|name| *name != "." && *name != ".."));
            let named = config.dir.as_ref().and_then(|dir| Path::new(dir).file_name());
            file_name(named.or(first_folder).map_or(file, Path::new))
        })
    }

    fn finish(
        self,
        base: &Path,
        default_name: impl Fn(&EngineConfig) -> String,
    ) -> Result<EngineConfig> {
        let Self { name, cmd, dir, args, env, options, limits, restarts } = self;
        let folder = dir.as_ref().map_or(base.into(), |dir| base.join(dir));
        let mut command = split_command(&cmd.unwrap_or_default(), &folder)?;
        ensure!(!command.is_empty(), "an engine needs cmd=COMMAND");
        command.extend(args);
        let mut config = EngineConfig {
            is_named: name.is_some(),
            command,
            limits,
            options,
            dir,
            env,
            folder,
            restarts,
            ..EngineConfig::default()
        };
        config.name = name.unwrap_or_else(|| default_name(&config));
        Ok(config)
    }
}

fn number<T: FromStr + Display>(text: &str, most: T) -> Result<T> {
    text.parse().ok().with_context(|| format!("it needs a whole number from 0 to {most}"))
}

/// From a number of seconds.
fn milliseconds(text: &str) -> Result<u32> {
    let seconds = text.trim_end_matches('s').parse().ok();
    let seconds = seconds.filter(|seconds| (0.001..=1e6).contains(seconds));
    let seconds: f64 = seconds.context("it needs a number of seconds, from 0.001 to 1,000,000")?;
    Ok((seconds * 1000.0).round() as u32)
}

/// The path of a file stays whole, spaces and all. Other text is split as a shell would split it.
fn split_command(text: &str, folder: &Path) -> Result<Vec<String>> {
    if folder.join(text).is_file() {
        return Ok(vec![Path::new(".").join(text).to_string_lossy().replace("././", "./")]);
    }
    split_words(text)
}

fn split_words(text: &str) -> Result<Vec<String>> {
    let words = if cfg!(windows) { split_as_windows(text) } else { shlex::split(text) };
    words.with_context(|| format!("a quote is never closed in {}", quote(text)))
}

/// On Windows only double quotes join words. A backslash separates folders, and `'` is a letter.
fn split_as_windows(text: &str) -> Option<Vec<String>> {
    let (mut words, mut word, mut is_quoted) = (Vec::new(), None::<String>, false);
    for c in text.chars() {
        if c.is_whitespace() && !is_quoted {
            words.extend(word.take());
        } else if c == '"' {
            // Two quotes with nothing between them are a word too.
            word.get_or_insert_default();
            is_quoted = !is_quoted;
        } else {
            word.get_or_insert_default().push(c);
        }
    }
    words.extend(word);
    (!is_quoted).then_some(words)
}

/// The program or, for `python3 bot.py`, the script.
pub(super) fn main_file(command: &[String]) -> &Path {
    const INTERPRETERS: [&str; 10] =
        ["python", "py", "node", "java", "ruby", "perl", "php", "lua", "sh", "bash"];
    let program = file_name(Path::new(&command[0]));
    let stem = program.split(|c: char| c == '.' || c.is_ascii_digit()).next().unwrap_or_default();
    let script =
        command[1..].iter().find(|word| INTERPRETERS.contains(&stem) && !word.starts_with('-'));
    Path::new(script.unwrap_or(&command[0]))
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_windows_path_keeps_its_backslashes_and_apostrophes() {
        let words = split_as_windows(r#"python  C:\Users\O'Brien\bot.py "D:\My Books\q.book" """#);
        assert_eq!(
            words.unwrap(),
            ["python", r"C:\Users\O'Brien\bot.py", r"D:\My Books\q.book", ""]
        );
        assert_eq!(split_as_windows("python \"bot.py"), None);
    }
}
