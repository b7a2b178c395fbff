//! How far the match has come, on stderr: a bar on a terminal, and elsewhere a line now and then.

use chessquito_core::text::counted;
use chessquito_host::{progress_bar, warn};
use indicatif::{ProgressBar, ProgressStyle};

use super::pairing::{Pairing, describe_sprt};
use super::scoreboard::Scoreboard;
use crate::play::plan::Plan;
use crate::progress_timer::ProgressTimer;

pub struct MatchProgress<'a> {
    plan: &'a Plan,
    bar: ProgressBar,
    timer: ProgressTimer,
}

impl<'a> MatchProgress<'a> {
    pub fn new(plan: &'a Plan) -> Self {
        let template = match plan.total_games {
            Some(_) => "{bar:30} {pos} of {len} games, {eta} left\n{msg}",
            None => "{spinner} {pos} games\n{msg}",
        };
        let style = ProgressStyle::with_template(template).expect("the template is valid");
        let bar = progress_bar(plan.total_games.map(|total| total as u64)).with_style(style);
        Self { plan, timer: ProgressTimer::start(&bar), bar }
    }

    /// Tells of a game of `pairing` that has just been scored.
    pub fn update(&mut self, scoreboard: &Scoreboard, pairing: usize) {
        let Some(elapsed) = self.timer.tick() else { return };
        let lines = describe(&Pairing::new(self.plan, scoreboard, pairing));
        if self.bar.is_hidden() {
            let games = match self.plan.total_games {
                Some(total) => format!("{} of {}", scoreboard.games, counted(total as u64, "game")),
                None => counted(scoreboard.games, "game"),
            };
            warn(format_args!("Played {games} in {} s. {}", elapsed.as_secs(), lines.join("; ")));
        } else {
            self.bar.set_message(lines.join("\n"));
            self.bar.set_position(scoreboard.games);
        }
    }
}

fn describe(pairing: &Pairing) -> Vec<String> {
    let Pairing { names: [first, second], results, verdict, .. } = pairing;
    let mut score = format!(
        "{first} against {second}: +{} ={} -{}",
        results.wins, results.draws, results.losses
    );
    if let Some((elo, error)) = verdict.elo.zip(verdict.error) {
        score += &format!(", Elo {elo:+.0} +/- {error:.0}");
    }
    if results.filter.repeats() > 0 {
        score += &format!(", repeated pairs: {}", results.filter.repeats());
    }
    [score].into_iter().chain(verdict.sprt().map(describe_sprt)).collect()
}
