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
    /// The engines, each with its limits and a name of its own. The outer error is the roster's, and
    /// the inner one is a fault of usage.
    pub fn engines(
        &self,
        matches: &ArgMatches,
        limits: SearchLimits,
    ) -> Result<Result<Vec<EngineConfig>>> {
        let read = |each: Settings| Ok((listed(self, matches, &each)?, each));
        let (mut engines, each) = match Settings::default().with(&self.each).and_then(read) {
            Ok(read) => read,
            Err(error) => return Ok(Err(error)),
        };
        if let Some(path) = &self.roster {
            engines.extend(roster::read(path, &each)?);
        }
        Ok(complete(engines, limits))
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

/// The engines of the command line, in its order.
fn listed(args: &Lineup, matches: &ArgMatches, each: &Settings) -> Result<Vec<EngineConfig>> {
    let places = |id| matches.indices_of(id).into_iter().flatten();
    let plain = args.programs.iter().map(|program| vec![format!("cmd={program}")]);
    let mut described: Vec<(usize, Vec<String>)> = places("programs").zip(plain).collect();
    let mut setting_places = places("engine");
    for settings in matches.get_occurrences::<String>("engine").into_iter().flatten() {
        let (places, settings): (Vec<usize>, _) =
            settings.cloned().zip(&mut setting_places).map(|(word, at)| (at, word)).unzip();
        described.push((places[0], settings));
    }
    described.sort();
    described.iter().map(|(_, settings)| each.clone().with(settings)?.into_config()).collect()
}

fn complete(mut engines: Vec<EngineConfig>, limits: SearchLimits) -> Result<Vec<EngineConfig>> {
    ensure!(
        engines.len() <= MAX_ENGINES,
        "a match has at most {MAX_ENGINES} engines, not {}",
        engines.len()
    );
    engines.iter_mut().for_each(|engine| engine.limits = engine.limits.or(limits));
    make_names_distinct(&mut engines);
    Ok(engines)
}
