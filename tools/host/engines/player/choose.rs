//! Asking for a move, and telling its answer from what is left of earlier ones.

use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use chessquito_core::text::quote;
use chessquito_core::{Game, Move, MoveError};

use super::{Answer, Player};
use crate::engines::fault::{Failure, Fault, FaultKind};
use crate::engines::limits::Clocks;
use crate::engines::stopwatch::now;

/// How many of an engine's answers are kept, to know one that comes again.
const KEPT_ANSWERS: usize = 64;

impl Player {
    /// Asks for a move, checks it, and charges its time to the mover's clock.
    ///
    /// # Errors
    /// [`Failure::Engine`] for a crash, a time forfeit or an illegal move. The engine may still
    /// answer late, so it must be asked nothing more.
    pub fn choose(&mut self, game: &Game, clocks: &mut Clocks) -> Result<(Move, Answer), Failure> {
        self.drop_late_lines()?;
        let turn = game.position().turn();
        let commands = format!("{}\n{}", self.position_command(game), clocks.go_command(turn));
        let (start, limit) = (now(), clocks.allowance(turn));
        let answer = self.ask(&commands, "bestmove", limit, |_| ())?;
        let (mv, mut answer) = match game.position().parse_move(&answer.word) {
            Ok(mv) => (mv, answer),
            Err(cause) => self.skip_repeats(game, answer.word, cause, start, limit)?,
        };
        if self.earlier_answers.len() == KEPT_ANSWERS {
            self.earlier_answers.pop_front();
        }
        self.earlier_answers.push_back(answer.word.clone());
        answer.claim = answer.claim.about(mv, game.position());
        clocks.charge(turn, answer.time);
        Ok((mv, answer))
    }

    /// An illegal move may be only an earlier answer, printed again. Then the true one comes next.
    fn skip_repeats(
        &mut self,
        game: &Game,
        illegal: String,
        cause: MoveError,
        asked_at: Duration,
        limit: Duration,
    ) -> Result<(Move, Answer), Failure> {
        let mut detail = format!("{} in {}: {cause}", quote(&illegal), game.position());
        if let Some(error) = self.reported_error() {
            detail += &format!("; it had reported {}", quote(error));
        }
        if self.earlier_answers.contains(&illegal) {
            let (earlier, mut next) = (self.earlier_answers.clone(), None);
            let is_repeat = |answer: &Answer| {
                earlier.contains(&answer.word) && game.position().parse_move(&answer.word).is_err()
            };
            let time_left = (asked_at + limit).saturating_sub(now());
            let asked = self.ask("isready", "readyok", time_left, |line| {
                if next.is_none() {
                    next =
                        Answer::new(line, "bestmove", asked_at).filter(|answer| !is_repeat(answer));
                }
            });
            if let Err(failure @ (Failure::Runner(_) | Failure::Stopped)) = asked {
                return Err(failure);
            }
            if let Some(answer) = next.filter(|_| asked.is_ok())
                && let Ok(mv) = game.position().parse_move(&answer.word)
            {
                return Ok((mv, answer));
            }
            detail += "; it gave that answer earlier too";
        }
        if self.has_answered_twice {
            detail =
                format!("it printed a second \"bestmove\" for one \"go\", and so played {detail}");
        } else if self.earlier_answers.back() == Some(&illegal) {
            detail += ", so this may be a second \"bestmove\" for the last \"go\"";
        }
        Err(Failure::Engine(Fault::new(FaultKind::IllegalMove, detail)))
    }

    /// Drops all that it has printed since its last move, which is not about the next one. Only
    /// `isready` makes sure of that, and costs a round trip. So it is sent after a process's first
    /// move, and from then on only to an engine that talks out of turn.
    fn drop_late_lines(&mut self) -> Result<(), Failure> {
        for line in self.process.unread().map_err(Failure::Runner)? {
            self.note_extra_answer(&line);
        }
        let claim = self.process.unread_claim();
        if self.has_just_moved {
            self.note_unasked(&claim);
            if !self.has_kept_quiet || self.config.talks_out_of_turn.load(Relaxed) {
                self.ask("isready", "readyok", self.timeout, |_| ())?;
            }
        }
        Ok(())
    }
}
