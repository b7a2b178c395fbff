//! The questions that an engine is asked, and how its answers are judged.

use std::collections::BTreeSet;
use std::time::Duration;

use chessquito::internal::{printable, spaced};
use chessquito::{Game, Move};

use crate::engines::player::{Fault, Player};

/// Why a test did not pass.
pub enum Miss {
    Fault(Fault),
    Failed(String),
    /// The engine lacks something that a match does not need.
    Skipped(&'static str),
}

impl From<Fault> for Miss {
    fn from(fault: Fault) -> Self {
        Self::Fault(fault)
    }
}

pub type Outcome = Result<(), Miss>;

/// A `go` command, and how long its answer may take.
pub type Go = (String, Duration);

pub fn answers_once(player: &mut Player, game: &Game, &(ref go, limit): &Go) -> Outcome {
    player.choose(game, go, limit)?;
    let mut answers_again = false;
    player
        .ask("isready", "readyok", limit, |line| answers_again |= line.starts_with("bestmove"))?;
    if answers_again {
        Err(Miss::Failed("it printed a second \"bestmove\"".into()))
    } else {
        Ok(())
    }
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
        answer = line.strip_prefix(command).map(|rest| rest.trim().to_owned()).or(answer.take());
    });
    match (answer, asked) {
        (Some(answer), _) => Ok(answer),
        _ if is_first => Err(Miss::Skipped(if command == "legal" {
            "it does not know \"legal\""
        } else {
            "it does not know \"status\""
        })),
        (None, Err(fault)) => Err(fault.into()),
        (None, Ok(_)) => Err(Miss::Failed(format!("it did not answer \"{command}\""))),
    }
}

pub fn lists_moves(player: &mut Player, game: &Game, is_first: bool, timeout: Duration) -> Outcome {
    let answer = optional(player, game, "legal", is_first, timeout)?;
    let tidy =
        |text: &str| text.parse().map_or_else(|_| printable(text), |mv: Move| mv.to_string());
    let listed: BTreeSet<String> = answer.split_whitespace().map(tidy).collect();
    let position = game.position();
    let legal: BTreeSet<String> = position.legal_moves().iter().map(Move::to_string).collect();
    let wrong = listed.difference(&legal).next().map(|text| {
        let cause = position
            .parse_move(text)
            .err()
            .map_or("it is not in coordinates".into(), |cause| cause.to_string());
        format!("it allows {text}, but {cause}")
    });
    let missing =
        (listed != legal).then(|| format!("it leaves out {}", spaced(legal.difference(&listed))));
    wrong.or(missing).map_or(Ok(()), |why| Err(Miss::Failed(format!("in {position}, {why}"))))
}

pub fn knows_ending(
    player: &mut Player,
    game: &Game,
    is_first: bool,
    timeout: Duration,
) -> Outcome {
    let answer = optional(player, game, "status", is_first, timeout)?;
    let truth = game.position().ending().map(|ending| ending.to_string()).unwrap_or_default();
    if answer == truth {
        Ok(())
    } else {
        Err(Miss::Failed(format!("in {}, the status is {truth}", game.position())))
    }
}
