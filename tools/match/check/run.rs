//! The flags, and the findings as text.

use std::time::Duration;

use anyhow::{Result, ensure};
use chessquito_core::Language;
use chessquito_core::text::printable;
use chessquito_host::engines::{
    DEFAULT_MARGIN_MS, DEFAULT_TIMEOUT_MS, Settings, TimeMargins, kill_all,
};
use chessquito_host::{OnSignal, RuleArgs, catch_signals, say};

use super::checker::{Finding, check};

#[derive(clap::Args)]
pub struct Args {
    /// The command that starts the engine
    engine: String,
    /// Its settings, as after --engine. With a limit, such as depth=2, it is tested under that alone
    #[arg(value_name = "SETTING")]
    settings: Vec<String>,
    /// With no clock, how long a move may take
    #[arg(long, value_name = "MS", default_value_t = DEFAULT_TIMEOUT_MS)]
    timeout: u32,
    /// How far a clock may run over in a whole game, as in a match
    #[arg(long, value_name = "MS", default_value_t = DEFAULT_MARGIN_MS)]
    time_margin: u32,
    #[command(flatten)]
    rules: RuleArgs,
}

pub fn run(args: &Args) -> Result<()> {
    let words = [vec![format!("cmd={}", args.engine)], args.settings.clone()].concat();
    let engine = Settings::default().with(&words)?.into_config()?;
    let reading = args.rules.reading(Language::English);
    engine.check_options(reading.rules)?;
    let margins = TimeMargins {
        timeout: Duration::from_millis(args.timeout.into()),
        time_margin: Duration::from_millis(args.time_margin.into()),
    };
    catch_signals(OnSignal::WindDown(kill_all))?;

    let mut failures = 0;
    let can_start = check(&engine, reading, margins, &mut |finding| {
        failures += usize::from(matches!(finding, Finding::Failed { .. }));
        Ok(say(text(&finding))?)
    })?;
    ensure!(can_start, "the engine cannot start a game, so the rest was not tested");
    ensure!(failures == 0, "tests failed: {failures}");
    Ok(say("The engine is ready for matches.")?)
}

fn text(finding: &Finding) -> String {
    match finding {
        Finding::Passed { title } => format!("ok    {title}"),
        Finding::Skipped { title, why } => {
            format!("skip  {title}: {why}, and a match needs neither")
        }
        Finding::Failed { title, why, causes, talk, .. } => {
            let mut lines = vec![format!("FAIL  {title}"), why.clone()];
            lines.extend(causes.iter().cloned());
            if !talk.is_empty() {
                lines.push("The last lines (> sent, < received, ! stderr):".into());
            }
            lines.extend(
                talk.iter().map(|line| format!("  {} {}", line.mark, printable(&line.text))),
            );
            lines.join("\n      ")
        }
        Finding::Guess(text) => text.clone(),
    }
}
