//! The files that a match writes. None is touched before a game has been played.

use std::io::Write;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result};
use chessquito_core::{Game, Record};
use chessquito_host::engines::{EngineConfig, ProtocolLog};
use chessquito_host::{Files, Output, Spool, Writing, join_errors};

use super::findings::Findings;
use super::{csv, html, json, pgn};
use crate::args::Args;
use crate::play::plan::Plan;
use crate::play::record::GameRecord;
use crate::play::state;

pub struct Outputs {
    pgn: Option<PgnFile>,
    json: Option<Output>,
    html: Option<Output>,
    csv: Option<Output>,
    pub log: Option<Arc<ProtocolLog>>,
    /// All the games, for the JSON and for grading.
    pub spool: Spool,
    /// It removes the files that were made for this run, and never written.
    pub files: Files,
}

struct PgnFile {
    output: Output,
    /// It is opened for the first game, unless it is a stream.
    writer: Option<Box<dyn Write + Send>>,
    is_appended: bool,
}

impl PgnFile {
    fn open(files: &mut Files, path: &Path, is_appended: bool) -> Result<Self> {
        // Adding to a file loses nothing, so it may be anybody's.
        let kind = if is_appended { &pgn::ANY_KIND } else { &pgn::KIND };
        let output = files.output(path, "--pgn", kind, growing(is_appended))?;
        let writer = output.file().is_none().then(|| output.begin("")).transpose()?;
        Ok(Self { output, writer, is_appended })
    }

    fn add(&mut self, game: &Record) -> Result<()> {
        let writer = match &mut self.writer {
            Some(writer) => writer,
            None => self.writer.insert(self.output.begin("\n\n")?),
        };
        writer.write_all(game.to_string().as_bytes()).with_context(|| self.output.refusal())
    }
}

fn growing(is_appended: bool) -> Writing {
    if is_appended { Writing::Appending } else { Writing::Journal }
}

impl Outputs {
    /// Checks every path, and opens the streams. Returns the place for the state too.
    pub fn prepare(args: &Args, engines: &[EngineConfig]) -> Result<(Self, Option<Output>)> {
        let mut files = args.files.files().with_pipe_timeout(args.timeout());
        args.lineup.protect_inputs(&mut files, &args.book, engines);
        if let Some(path) = &args.openings {
            files.protect(path, "--openings");
        }
        let state = args.state.as_ref();
        let state = state.map(|path| files.output(path, "--state", &state::KIND, Writing::State));
        let state = state.transpose()?;
        let json = files.report(args.json.as_ref(), "--json", &json::KIND)?;
        let html = files.report(args.html.as_ref(), "--html", &html::KIND)?;
        let csv = files.report(args.csv.as_ref(), "--csv", &csv::KIND)?;
        let pgn = args.pgn.as_ref().map(|path| PgnFile::open(&mut files, path, args.append_pgn));
        let pgn = pgn.transpose()?;
        let log = args.log.as_ref();
        let log = log.map(|path| ProtocolLog::open(&mut files, path, growing(args.append_log)));
        let (log, spool) = (log.transpose()?, Spool::new()?);
        Ok((Self { pgn, json, html, csv, log, spool, files }, state))
    }

    /// Keeps a game for the reports that are written at the end.
    pub fn keep(&self, record: &GameRecord) -> Result<()> {
        self.spool.add_json(record).map(drop).context("cannot write a temporary file")
    }

    /// Adds a game to the files that grow. One that `was_stored` came from the state, and so is
    /// already in a PGN that is appended to.
    pub fn add(
        &mut self,
        record: &GameRecord,
        game: Game,
        plan: &Plan,
        was_stored: bool,
    ) -> Result<()> {
        if let Some(log) = &self.log {
            log.begin()?;
        }
        match &mut self.pgn {
            Some(file) if !(file.is_appended && was_stored) => {
                file.add(&pgn::to_pgn(record, game, plan))
            }
            _ => Ok(()),
        }
    }

    /// Writes each report, even if another cannot be written.
    pub fn finish(mut self, findings: &Findings) -> Result<()> {
        // The reader of a pipe may want its end before it opens the next.
        self.pgn.take_if(|pgn| pgn.output.file().is_none());
        let saved = [
            self.log.map(|log| log.finish()),
            self.json.map(|file| file.replace(|out| json::write(out, findings, &self.spool))),
            self.html
                .map(|file| file.replace(|out| out.write_all(html::page(findings).as_bytes()))),
            self.csv.map(|file| file.replace(|out| csv::write(out, findings))),
        ];
        join_errors(saved.into_iter().flatten())
    }
}
