//! The questions that an engine is asked, and how its answers are judged.

use std::collections::BTreeSet;
use std::time::Duration;

use chessquito_core::text::{excerpt, printable, spaced};
use chessquito_core::{Game, Move, Position};
use chessquito_host::engines::{Clocks, Failure, Player};

/// Why a test did not pass.
pub enum Miss {
    NoAnswer(Failure),
    Failed(String),
    /// The engine lacks something that a match does not need.
    Skipped(String),
}

impl From<Failure> for Miss {
    fn from(failure: Failure) -> Self {
        Self::NoAnswer(failure)
    }
}

pub type TestResult = Result<(), Miss>;

pub fn answers_once(player: &mut Player, game: &Game, mut clocks: Clocks) -> TestResult {
    let limit = clocks.allowance(game.position().turn());
    player.choose(game, &mut clocks)?;
    player.ask("isready", "readyok", limit, |_| ())?;
    never_answered_twice(player)
}

/// The answers whose `bestmove` was not the first move of their `pv`.
#[derive(Clone, Default)]
pub struct PvMismatches {
    answers: u64,
    count: u64,
    first: Option<String>,
}

impl PvMismatches {
    pub fn describe(&self) -> Option<String> {
        let Self { answers, count, first } = self;
        let first = first.as_ref()?;
        Some(format!(
            "in {count} of {answers} answers, \"bestmove\" was another move. The first: {first}"
        ))
    }
}

pub fn plays_legally(
    player: &mut Player,
    game: &Game,
    mut clocks: Clocks,
    mismatches: &mut PvMismatches,
) -> TestResult {
    let (mv, answer) = player.choose(game, &mut clocks)?;
    mismatches.answers += 1;
    if let Some(other) = answer.claim.pv_move {
        mismatches.count += 1;
        mismatches.first.get_or_insert_with(|| {
            format!("in {}, it played {mv}, and its \"pv\" starts with {other}", game.position())
        });
    }
    never_answered_twice(player)
}

/// The engine plays both sides from the end of `opening`, each on its own clock.
pub fn plays_to_the_end(player: &mut Player, opening: &Game, mut clocks: Clocks) -> TestResult {
    player.new_game(opening.start().rules(), 0)?;
    let mut game = opening.clone();
    while game.position().ending().is_none() {
        let (mv, _) = player.choose(&game, &mut clocks)?;
        game.play(mv).expect("the move has been checked");
    }
    Ok(())
}

fn never_answered_twice(player: &Player) -> TestResult {
    if player.has_answered_twice() {
        return Err(Miss::Failed("it printed a second \"bestmove\"".into()));
    }
    Ok(())
}

/// Sends a command that an engine need not know, and returns the answer that starts with its name.
fn optional(
    player: &mut Player,
    game: &Game,
    command: &str,
    is_first: bool,
    timeout: Duration,
) -> Result<String, Miss> {
    let mut answer = None;
    let commands = format!("{}\n{command}\nisready", player.position_command(game));
    let asked = player.ask(&commands, "readyok", timeout, |line| {
        if let Some(rest) = line.text.trim().strip_prefix(command) {
            answer = Some(rest.trim().to_owned());
        }
    });
    match (answer, asked) {
        (Some(answer), _) => Ok(answer),
        (None, Err(failure @ (Failure::Runner(_) | Failure::Stopped))) => Err(failure.into()),
        _ if is_first => {
            Err(Miss::Skipped(format!("it knows neither \"{command}\" nor \"go perft\"")))
        }
        (None, Err(failure)) => Err(failure.into()),
        (None, Ok(_)) => Err(Miss::Failed(format!("it did not answer \"{command}\""))),
    }
}

pub fn lists_moves(
    player: &mut Player,
    game: &Game,
    is_first: bool,
    timeout: Duration,
) -> TestResult {
    let answer = optional(player, game, "legal", is_first, timeout)?;
    same_moves(game.position(), answer.split_whitespace())
}

/// Whether these words are the legal moves.
pub fn same_moves<'a>(position: &Position, words: impl Iterator<Item = &'a str>) -> TestResult {
    let tidy = |text: &str| {
        text.parse().map_or_else(|_| printable(&excerpt(text)), |mv: Move| mv.to_string())
    };
    let listed: BTreeSet<String> = words.map(tidy).collect();
    let legal: BTreeSet<String> = position.legal_moves().iter().map(Move::to_string).collect();
    let why = if let Some(text) = listed.difference(&legal).next() {
        match position.parse_move(text) {
            Ok(_) => format!("it allows {text}, but it is not in coordinates"),
            Err(cause) => format!("it allows {text}, but {cause}"),
        }
    } else if listed != legal {
        format!("it leaves out {}", spaced(legal.difference(&listed)))
    } else {
        return Ok(());
    };
    Err(Miss::Failed(format!("in {position}, {why}")))
}

pub fn knows_ending(
    player: &mut Player,
    game: &Game,
    is_first: bool,
    timeout: Duration,
) -> TestResult {
    let answer = optional(player, game, "status", is_first, timeout)?;
    let truth = game.position().ending().map(|ending| ending.to_string()).unwrap_or_default();
    if answer == truth {
        Ok(())
    } else {
        Err(Miss::Failed(format!("in {}, the status is {truth}", game.position())))
    }
}
