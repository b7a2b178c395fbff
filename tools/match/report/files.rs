//! The files that a match writes. None is touched before a game has been played.

use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result};
use chessquito_core::Game;
use chessquito_host::engines::{EngineConfig, ProtocolLog};
use chessquito_host::{Files, Output, Spool, Writing};

use super::findings::Findings;
use super::pgn::to_pgn;
use super::{csv, html, json};
use crate::args::Args;
use crate::play::plan::Plan;
use crate::play::record::GameRecord;

pub struct Outputs {
    /// With its writer, once that has been opened.
    pgn: Option<(Output, Option<Box<dyn Write + Send>>)>,
    json: Option<Output>,
    html: Option<Output>,
    csv: Option<Output>,
    pub log: Option<Arc<ProtocolLog>>,
    /// All the games, for the JSON and for grading.
    pub spool: Spool,
    /// It removes the files that were made for this run, and never written.
    pub files: Files,
}

impl Outputs {
    /// Checks every path, and opens the streams. Returns the place for the state too.
    pub fn prepare(args: &Args, engines: &[EngineConfig]) -> Result<(Self, Option<Output>)> {
        let mut files = Files::with_pipe_timeout(args.timeout());
        args.lineup.protect_inputs(&mut files, &args.book, engines);
        if let Some(path) = &args.openings {
            files.protect(path, "--openings");
        }
        let mut allow = |path: &Option<PathBuf>, flag, writing| {
            path.as_ref().map(|path| files.output(path, flag, writing)).transpose()
        };
        let state = allow(&args.state, "--state", Writing::State)?;
        let pgn = allow(&args.pgn, "--pgn", Writing::Journal)?;
        let log = allow(&args.log, "--log", Writing::Journal)?;
        let json = allow(&args.json, "--json", Writing::Report)?;
        let html = allow(&args.html, "--html", Writing::Report)?;
        let csv = allow(&args.csv, "--csv", Writing::Report)?;

        let stream =
            pgn.as_ref().filter(|pgn| pgn.file().is_none()).map(Output::begin).transpose()?;
        let (spool, log) = (Spool::new()?, log.map(ProtocolLog::new).transpose()?);
        Ok((Self { pgn: pgn.map(|pgn| (pgn, stream)), json, html, csv, log, spool, files }, state))
    }

    pub fn add(&mut self, record: &GameRecord, game: Game, plan: &Plan) -> Result<()> {
        self.spool.add_json(record).context("cannot write a temporary file")?;
        if let Some(log) = &self.log {
            log.begin()?;
        }
        let Some((output, writer)) = &mut self.pgn else { return Ok(()) };
        let writer = match writer {
            Some(writer) => writer,
            None => writer.insert(output.begin()?),
        };
        let text = to_pgn(record, game, plan).to_string();
        writer
            .write_all(text.as_bytes())
            .with_context(|| format!("cannot write {:?}", output.name()))
    }

    /// Writes each report, even if another cannot be written.
    pub fn finish(mut self, findings: &Findings) -> Result<()> {
        // The reader of a pipe may want its end before it opens the next.
        if self.pgn.as_ref().is_some_and(|(pgn, _)| pgn.file().is_none()) {
            self.pgn = None;
        }
        let saved = [
            self.json.map(|file| file.replace(|out| json::write(out, findings, &self.spool))),
            self.html
                .map(|file| file.replace(|out| out.write_all(html::page(findings).as_bytes()))),
            self.csv.map(|file| file.replace(|out| csv::write(out, findings))),
        ];
        saved.into_iter().flatten().try_for_each(|saved| saved.map(drop))
    }
}
