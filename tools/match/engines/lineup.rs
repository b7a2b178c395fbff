//! The flags that name engines.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use chessquito_host::engines::{EngineConfig, SearchLimits, Settings, make_names_distinct};
use chessquito_host::{BookArgs, Files};
use clap::ArgMatches;

use super::roster;

const MAX_ENGINES: usize = 256;

#[derive(clap::Args)]
pub struct Lineup {
    /// The commands that start the engines
    #[arg(value_name = "ENGINE")]
    programs: Vec<String>,
    /// An engine with its own settings: cmd=, name=, dir=, arg=, depth=, nodes=, movetime=, tc=, env.NAME=, option.NAME=
    #[arg(long, value_name = "KEY=VALUE", num_args = 1..)]
    engine: Vec<String>,
    /// Settings for every engine, which its own override
    #[arg(long, value_name = "KEY=VALUE", num_args = 1..)]
    each: Vec<String>,
    #[arg(help = "More engines, from a TOML file with an [[engine]] table for each")]
    #[arg(long, value_name = "FILE")]
    roster: Option<PathBuf>,
}

impl Lineup {
    /// The settings of `--each`, over the `limits` of the flags.
    pub fn shared_settings(&self, limits: SearchLimits) -> Result<Settings> {
        Settings::new(limits).with(&self.each)
    }

    /// The engines of the command line, in its order.
    pub fn listed(&self, matches: &ArgMatches, each: &Settings) -> Result<Vec<EngineConfig>> {
        let places = |id| matches.indices_of(id).into_iter().flatten();
        let plain = self.programs.iter().map(|program| vec![format!("cmd={program}")]);
        let mut described: Vec<(usize, Vec<String>)> = places("programs").zip(plain).collect();
        // There is a place for each setting, and an engine's is that of its first.
        let setting_places: Vec<usize> = places("engine").collect();
        let mut settings_before = 0;
        for settings in matches.get_occurrences::<String>("engine").into_iter().flatten() {
            let settings: Vec<String> = settings.cloned().collect();
            let place = setting_places[settings_before];
            settings_before += settings.len();
            described.push((place, settings));
        }
        described.sort();
        described.iter().map(|(_, settings)| each.clone().with(settings)?.into_config()).collect()
    }

    /// The engines of the roster, if there is one.
    pub fn rostered(&self, each: &Settings) -> Result<Vec<EngineConfig>> {
        self.roster.as_ref().map_or(Ok(Vec::new()), |path| roster::read(path, each))
    }

    /// Keeps the roster, the book and the engines' own files from being written over.
    pub fn protect_inputs(&self, files: &mut Files, book: &BookArgs, engines: &[EngineConfig]) {
        for (flag, path) in [("--book", &book.book), ("--roster", &self.roster)] {
            if let Some(path) = path {
                files.protect(path, flag);
            }
        }
        for engine in engines {
            engine.protect_files(files);
        }
    }
}

/// Gives each engine a limit if it has none, and a name of its own.
pub fn complete(mut engines: Vec<EngineConfig>) -> Result<Vec<EngineConfig>> {
    ensure!(
        engines.len() <= MAX_ENGINES,
        "a match has at most {MAX_ENGINES} engines, not {}",
        engines.len()
    );
    engines.iter_mut().for_each(|engine| engine.limits = engine.limits.or_default());
    make_names_distinct(&mut engines);
    Ok(engines)
}
