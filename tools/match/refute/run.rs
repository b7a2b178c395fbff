//! A search from start to end: check all that can fail, search, and report.

use anyhow::{Result, bail, ensure};
use chessquito_host::engines::{Admission, Player, ProtocolLog, kill_all};
use chessquito_host::{
    OnSignal, Output, Writing, catch_signals, join_errors, say, warn, was_interrupted,
};

use super::args::Args;
use super::pgn::{self, to_pgn};
use super::questioner::Questioner;
use super::report::{self, Report};
use super::search::{Challenge, search};
use super::text::describe;
use crate::engines::book::hand_out_book;

pub fn run(args: &Args) -> Result<()> {
    let (engine, start, books) = (args.engine()?, args.start.game()?, args.book.open()?);
    let (rules, timeout) = (start.position().rules(), args.timeout());
    if let Some(ending) = start.position().ending() {
        bail!("the game is already over ({ending}), so the engine has no move to get wrong");
    }
    catch_signals(OnSignal::WindDown(kill_all))?;
    let mut files = args.files.files().with_pipe_timeout(timeout);
    if let Some(book) = &args.book.book {
        files.protect(book, "--book");
    }
    engine.protect_files(&mut files);
    let pgn = files.report(args.pgn.as_ref(), "--pgn", &pgn::KIND)?;
    let json = files.report(args.json.as_ref(), "--json", &report::KIND)?;
    let log = args.log.as_ref().map(|path| ProtocolLog::open(&mut files, path, Writing::Journal));
    let log = log.transpose()?;

    let admission =
        Admission { log: log.clone(), ..args.admission.admission(Some(rules), timeout) };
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
    let saved = [
        pgn.map(|file| save_game(&file, &report)),
        json.map(|file| file.replace(|out| report.write_json(out))),
        log.map(|log| log.finish()),
    ];
    let printed = say(describe(&report));
    join_errors(saved.into_iter().flatten())?;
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
    output.replace(|out| out.write_all(text.as_bytes()))
}
