//! Tests the rules of an engine that knows `go perft`, and narrows a difference down to one move.

use std::time::Duration;

use chessquito_core::{Game, StopHandle};
use chessquito_host::engines::{Failure, Player};

use super::questions::{Miss, TestResult, same_moves};

/// Whether it answers `go perft` with counts. A simple engine takes that for a search.
pub fn knows_perft(player: &mut Player, game: &Game, timeout: Duration) -> bool {
    let stop = StopHandle::new();
    player.stop_with(&stop);
    divide(player, game, 1, timeout, &stop).is_ok_and(|counts| !counts.is_empty())
}

pub fn counts_lines(player: &mut Player, game: &Game, plies: u8, timeout: Duration) -> TestResult {
    let position = game.position();
    let counts = divide(player, game, plies, timeout, &StopHandle::new())?;
    if plies == 1 {
        return same_moves(position, counts.iter().map(|(word, _)| word.as_str()));
    }
    if counts.iter().any(|(word, _)| position.parse_move(word).is_err()) {
        counts_lines(player, game, 1, timeout)?;
    }
    for mv in position.legal_moves() {
        let mut after = game.clone();
        after.play(mv).expect("the move is legal");
        let own = counts.iter().filter(|(word, _)| position.parse_move(word) == Ok(mv));
        let (counted, truth) = (
            own.map(|&(_, lines)| lines).fold(0, u64::saturating_add),
            after.position().perft(u32::from(plies) - 1),
        );
        if counted != truth {
            counts_lines(player, game, 1, timeout)?;
            counts_lines(player, &after, plies - 1, timeout)?;
            return Err(Miss::Failed(format!(
                "in {position}, its perft {plies} has {counted} for {mv}, and the truth is {truth}. \
                 It is right when \"position\" lists that move, so its search makes a move, or takes one back, in another way"
            )));
        }
    }
    Ok(())
}

/// Each first move as the engine wrote it, with its count. A `bestmove` sets off `stop`.
fn divide(
    player: &mut Player,
    game: &Game,
    plies: u8,
    timeout: Duration,
    stop: &StopHandle,
) -> Result<Vec<(String, u64)>, Failure> {
    let (commands, mut counts) =
        (format!("{}\ngo perft {plies}", player.position_command(game)), Vec::new());
    player.ask(&commands, "Nodes", timeout, |line| {
        if line.after("bestmove").is_some() {
            stop.stop();
        } else if let Some((word, lines)) = line.text.split_once(':')
            && let Ok(lines) = lines.trim().parse()
            && !word.trim().contains(' ')
            && word.contains(|c: char| c.is_ascii_digit())
        {
            counts.push((word.trim().to_owned(), lines));
        }
    })?;
    Ok(counts)
}
