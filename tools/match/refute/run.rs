//! A search from start to end: check all that can fail, search, and report.

use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use chessquito_host::engines::{Admission, Player, ProtocolLog, kill_all};
use chessquito_host::{
    Files, OnSignal, Output, Writing, catch_signals, say, warn, was_interrupted,
};

use super::args::Args;
use super::pgn::to_pgn;
use super::questioner::Questioner;
use super::report::Report;
use super::search::{Challenge, search};
use super::text::describe;
use crate::engines::book::hand_out_book;

pub fn run(args: &Args) -> Result<()> {
    let (engine, start, books) = (args.engine()?, args.start.game()?, args.book.open()?);
    let (rules, timeout) = (start.position().rules(), args.timeout());
    engine.check_options(rules)?;
    if let Some(ending) = start.position().ending() {
        bail!("the game is already over ({ending}), so the engine has no move to get wrong");
    }
    catch_signals(OnSignal::WindDown(kill_all))?;
    let mut files = Files::with_pipe_timeout(timeout);
    if let Some(book) = &args.book.book {
        files.protect(book, "--book");
    }
    engine.protect_files(&mut files);
    let mut allow = |path: &Option<PathBuf>, flag, writing| {
        path.as_ref().map(|path| files.output(path, flag, writing)).transpose()
    };
    let pgn = allow(&args.pgn, "--pgn", Writing::Report)?;
    let json = allow(&args.json, "--json", Writing::Report)?;
    let log = allow(&args.log, "--log", Writing::Journal)?.map(ProtocolLog::new).transpose()?;

    let admission = Admission { log: log.clone(), ..Admission::new(rules, timeout) };
    let mut admitted = admission.admit_all(vec![engine])?;
    let _book = hand_out_book(&books, rules, &mut admitted)?;
    let engine = admitted.remove(0);
    let mut judge = books.engine(rules)?;
    let challenge = Challenge::new(start, args.side(), args.seed, &mut judge)?;
    ensure!(!was_interrupted(), "interrupted");

    let listener = log.as_ref().map(|log| log.listener(&engine.name));
    let player = Player::start(&engine, timeout, listener)?;
    if let Some(log) = &log {
        log.begin()?;
    }
    let mut questioner = Questioner::new(player, engine.limits, args);
    let findings = search(&challenge, &mut questioner, &mut judge)?;
    let report = Report::new(&engine, &challenge, &findings, &mut questioner, &mut judge);
    questioner.quit();

    // Each is written even if another cannot be.
    let saved_pgn = pgn.map_or(Ok(()), |file| save_game(&file, &report));
    let saved_json = json.map(|file| file.replace(|out| report.write_json(out))).transpose();
    let printed = say(describe(&report));
    saved_pgn?;
    saved_json?;
    Ok(printed?)
}

/// With no game, a file stays as it was. A stream is opened all the same, or its reader would wait.
fn save_game(output: &Output, report: &Report) -> Result<()> {
    let record = to_pgn(report);
    if record.is_none() && output.file().is_some() {
        warn(format_args!("There is no game, so {:?} is not written.", output.name()));
        return Ok(());
    }
    let text = record.map(|record| record.to_string()).unwrap_or_default();
    output.replace(|out| out.write_all(text.as_bytes())).map(drop)
}
