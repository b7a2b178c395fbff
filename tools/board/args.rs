//! The command line.

use std::num::NonZeroU16;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use chessquito_core::HouseRule;
use chessquito_core::text::quote;
use chessquito_host::engines::{
    AdmissionArgs, DEFAULT_MARGIN_MS, DEFAULT_TIMEOUT_MS, EngineConfig, SearchLimits, Settings,
    TimeMargins,
};
use chessquito_host::{BookArgs, LanguageArgs, ManArgs, exit_with_usage};
use clap::error::ErrorKind;
use clap::{CommandFactory, FromArgMatches, Parser, ValueHint};
use hyper::Uri;
use hyper::header::HeaderValue;

/// Opens a ChessQuito board in the browser.
#[derive(Parser)]
#[command(name = "chessquito-board", version)]
#[command(mut_arg("lang", |flag| flag.requires("file").help("The piece letters in FILE")))]
pub struct Args {
    /// A PGN file whose games to open, or - for stdin
    #[arg(value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub file: Option<PathBuf>,
    #[command(flatten)]
    pub language: LanguageArgs,
    /// The port on 127.0.0.1; 0 picks a free one [default: 4416, or the next free one]
    #[arg(long, value_name = "N")]
    pub port: Option<u16>,
    /// Print the address, and open no browser
    #[arg(long)]
    pub no_open: bool,
    /// Let a page on this origin ask the routes, such as http://localhost:5173
    #[arg(long, value_name = "ORIGIN", value_parser = origin)]
    pub allow_origin: Option<HeaderValue>,
    #[command(flatten)]
    pub man: ManArgs,
    /// Print a completion script for a shell
    #[arg(long, value_name = "SHELL")]
    pub completions: Option<clap_complete::Shell>,
    #[command(flatten)]
    pub book: BookArgs,
    /// An engine to play or to watch, and its settings: name=, dir=, arg=, depth=, nodes=, movetime=, tc=, env.NAME=, option.NAME=
    #[arg(long, value_names = ["CMD", "SETTING"], num_args = 1..)]
    engine: Vec<String>,
    /// With no clock, how long an engine's move may take beyond any movetime
    #[arg(long, value_name = "MS", default_value_t = DEFAULT_TIMEOUT_MS, value_parser = clap::value_parser!(u32).range(1..))]
    timeout: u32,
    /// How far an engine's clock may run over
    #[arg(long, value_name = "MS", default_value_t = DEFAULT_MARGIN_MS)]
    time_margin: u32,
    #[command(flatten)]
    pub admission: AdmissionArgs,
    #[command(flatten)]
    limits: SearchLimits,
}

impl Args {
    pub fn margins(&self) -> TimeMargins {
        let [timeout, time_margin] =
            [self.timeout, self.time_margin].map(|time| Duration::from_millis(time.into()));
        TimeMargins { timeout, time_margin }
    }
}

/// As a browser spells it in the header `Origin`: in lower case, and with no usual port.
fn origin(text: &str) -> Result<HeaderValue> {
    let address: Uri = text.to_ascii_lowercase().parse().unwrap_or_default();
    let (Some(scheme @ ("http" | "https")), Some(host)) =
        (address.scheme_str(), address.authority())
    else {
        bail!("an origin is http:// or https://, a host, and perhaps a port");
    };
    ensure!(
        !host.host().is_empty() && !host.as_str().contains(['*', '@']),
        "it must name one host"
    );
    ensure!(address.path() == "/" && address.query().is_none(), "an origin has no path");
    let usual_port = if scheme == "http" { 80 } else { 443 };
    let port = match host.as_str()[host.host().len()..].strip_prefix(':') {
        Some(port) => {
            port.parse::<NonZeroU16>().context("its port must be a number from 1 to 65535")?.get()
        }
        None => usual_port,
    };
    let suffix = if port == usual_port { String::new() } else { format!(":{port}") };
    Ok(format!("{scheme}://{}{suffix}", host.host()).parse()?)
}

/// Reads the command line, or exits with status 2.
pub fn parse() -> (Args, Vec<EngineConfig>) {
    let matches = Args::command().try_get_matches().unwrap_or_else(|error| exit_with_usage(error));
    let args = Args::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let occurrences = matches.get_occurrences::<String>("engine").into_iter().flatten();
    let engines = occurrences.map(|words| engine(words.cloned().collect(), args.limits));
    match engines.collect() {
        Ok(engines) => (args, engines),
        Err(error) => Args::command().error(ErrorKind::InvalidValue, format!("{error:#}")).exit(),
    }
}

fn engine(mut words: Vec<String>, shared: SearchLimits) -> Result<EngineConfig> {
    // A match spells it `--engine cmd=…`, and such a line may be copied here.
    if !words.iter().any(|word| word.starts_with("cmd=")) {
        words[0].insert_str(0, "cmd=");
    }
    let is_stray = |word: &&String| !word.contains('=') && !word.starts_with("option.");
    if let Some(word) = words.iter().find(is_stray) {
        bail!(
            "bad engine setting {}: it is not KEY=VALUE. Put a command that has arguments in quotes, and a PGN file before --engine",
            quote(word)
        );
    }
    let mut engine = Settings::new(shared).with(&words)?.into_config()?;
    engine.limits = engine.limits.or_default();
    for (name, _) in &engine.options {
        let name = name.trim();
        ensure!(
            !name.eq_ignore_ascii_case("UCI_Variant") && HouseRule::named(name).is_none(),
            "the option {} is a rule of the game: choose the rules on the page, which tells the engine",
            quote(name)
        );
    }
    Ok(engine)
}
