//! What the search has found. Its fields are the keys of the JSON.

use std::io::{self, Write};

use chessquito_core::text::printable;
use chessquito_core::{Color, Engine, Game, Move, Outcome, Position, Rules, Value, Why};
use chessquito_host::engines::EngineConfig;
use chessquito_host::{OutputKind, Signature, was_interrupted};
use serde::Serialize;

use super::questioner::Questioner;
use super::search::{Challenge, Findings, Refutation};
use crate::play::end_reason::EndReason;
use crate::play::record::GameResult;

const FORMAT: &str = "chessquito-refute";
pub const KIND: OutputKind =
    OutputKind { name: "the JSON of refute", signature: Signature::Json(FORMAT) };

#[derive(Serialize)]
pub struct Report<'a> {
    format: &'static str,
    version: u32,
    #[serde(flatten)]
    pub rules: Rules,
    seed: u32,
    pub name: &'a str,
    pub command: String,
    limits: String,
    pub side: Color,
    pub worth: Outcome,
    refuted: bool,
    /// Every defence was tried, and none refuted the engine.
    pub complete: bool,
    /// That, and nothing suggests that it may answer a position in two ways.
    pub proof: bool,
    pub interrupted: bool,
    pub questions: u32,
    pub fen: Option<String>,
    /// The whole game, or none.
    moves: &'a [Move],
    pub opening_plies: usize,
    assumed_plies: usize,
    pub result: Option<GameResult>,
    reason: Option<EndReason>,
    pub mistakes: Vec<Mistake>,
    pub fault: Option<FaultReport>,
    #[serde(skip)]
    pub findings: &'a Findings,
    #[serde(skip)]
    pub engine: &'a EngineConfig,
}

/// A move of the engine's that made its outcome worse.
#[derive(Serialize)]
pub struct Mistake {
    /// The move's place in the game, from 1.
    pub ply: usize,
    #[serde(skip)]
    pub position: Position,
    fen: String,
    #[serde(rename = "move")]
    pub mv: Move,
    /// The value for the engine before the move, and after it.
    pub before: Value,
    pub after: Value,
    /// The moves that keep the outcome, best first.
    pub right: Vec<Move>,
    pub why: Why,
    pub commands: Vec<String>,
}

/// What the engine did in place of a move, at the end of the game.
#[derive(Serialize)]
pub struct FaultReport {
    fen: String,
    pub detail: String,
    /// The likely cause of a silence.
    pub advice: Option<&'static str>,
    pub commands: Vec<String>,
}

impl<'a> Report<'a> {
    pub fn new(
        engine: &'a EngineConfig,
        challenge: &Challenge,
        findings: &'a Findings,
        questioner: &mut Questioner,
        judge: &mut Engine,
    ) -> Self {
        let complete = findings.is_exhausted && findings.refutation.is_none();
        let is_timed = engine.limits.movetime.is_some() || engine.limits.tc.is_some();
        let mut report = Self {
            format: FORMAT,
            version: 1,
            rules: challenge.start.position().rules(),
            seed: challenge.seed,
            name: &engine.name,
            command: printable(&engine.whereabouts()),
            limits: engine.limits.to_string(),
            side: challenge.side,
            worth: challenge.worth,
            refuted: findings.refutation.is_some(),
            complete,
            proof: complete && !is_timed && !questioner.takes_seed(),
            interrupted: was_interrupted(),
            questions: questioner.asked(),
            fen: challenge.start.start_fen(),
            moves: &[],
            opening_plies: challenge.start.moves().len(),
            assumed_plies: 0,
            result: None,
            reason: None,
            mistakes: Vec::new(),
            fault: None,
            findings,
            engine,
        };
        if let Some(refutation) = &findings.refutation {
            report.add_game(refutation, questioner, judge);
        }
        report
    }

    fn add_game(
        &mut self,
        refutation: &'a Refutation,
        questioner: &mut Questioner,
        judge: &mut Engine,
    ) {
        let game = &refutation.game;
        let winner = if refutation.is_draw() { None } else { Some(!self.side) };
        self.moves = game.moves();
        self.assumed_plies = refutation.assumed_plies;
        self.result = Some(GameResult::won_by(winner));
        self.reason = Some(refutation.reason());
        self.fault = refutation.fault.as_ref().map(|fault| FaultReport {
            fen: game.position().fen(),
            detail: fault.detail().into(),
            advice: questioner.diagnose(fault),
            commands: questioner.commands(game),
        });

        let verdicts = judge.review(game).verdicts.into_iter().enumerate();
        for (index, verdict) in verdicts.skip(self.opening_plies) {
            let position = verdict.position;
            if position.turn() == self.side
                && let Some(why) = verdict.why
            {
                let before = verdict.best.value;
                let mut moves = judge.analyse(&position).moves;
                moves.retain(|valued| valued.value.outcome() == before.outcome());
                self.mistakes.push(Mistake {
                    ply: index + 1,
                    position,
                    fen: position.fen(),
                    mv: verdict.played.mv,
                    before,
                    after: verdict.played.value,
                    right: moves.iter().map(|valued| valued.mv).collect(),
                    why,
                    commands: questioner.commands(&first_plies(game, index)),
                });
            }
        }
    }

    pub fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        serde_json::to_writer_pretty(&mut *out, self)?;
        writeln!(out)
    }
}

fn first_plies(game: &Game, plies: usize) -> Game {
    let mut shorter = game.clone();
    while shorter.moves().len() > plies {
        shorter.undo();
    }
    shorter
}
