//! How far the match has come, on stderr: a bar on a terminal, and elsewhere a line now and then.

use std::time::{Duration, Instant};

use chessquito::internal::{progress_bar, warn};
use indicatif::{ProgressBar, ProgressStyle};

use super::scoreboard::Scoreboard;
use super::statistics::Sprt;
use super::verdict::Verdict;
use crate::play::plan::Plan;

const BAR_INTERVAL: Duration = Duration::from_millis(100);
/// Lines come further and further apart, from the first of these to the second.
const LINE_INTERVALS: [Duration; 2] = [Duration::from_secs(5), Duration::from_secs(60)];

pub struct Progress<'a> {
    plan: &'a Plan,
    sprt: Option<Sprt>,
    bar: ProgressBar,
    start: Instant,
    /// When to say something next, from the start.
    due: Duration,
}

impl<'a> Progress<'a> {
    pub fn new(plan: &'a Plan, sprt: Option<Sprt>) -> Self {
        let template = match plan.total_games {
            Some(_) => "{bar:30} {pos} of {len} games, {eta} left\n{msg}",
            None => "{spinner} {pos} games\n{msg}",
        };
        let style = ProgressStyle::with_template(template).expect("the template is valid");
        let bar = progress_bar(plan.total_games.map(|total| total as u64)).with_style(style);
        let due = if bar.is_hidden() { LINE_INTERVALS[0] } else { Duration::ZERO };
        Self { plan, sprt, bar, start: Instant::now(), due }
    }

    /// Tells of a game of `pairing` that has just been scored.
    pub fn update(&mut self, scoreboard: &Scoreboard, pairing: usize) {
        let elapsed = self.start.elapsed();
        if elapsed < self.due {
            return;
        }
        let lines = self.describe(scoreboard, pairing);
        if self.bar.is_hidden() {
            let total =
                self.plan.total_games.map(|total| format!(" of {total}")).unwrap_or_default();
            warn(format_args!(
                "Played {}{total} games in {} s. {}",
                scoreboard.games,
                elapsed.as_secs(),
                lines.join("; ")
            ));
            self.due = elapsed + elapsed.clamp(LINE_INTERVALS[0], LINE_INTERVALS[1]);
        } else {
            self.bar.set_message(lines.join("\n"));
            self.bar.set_position(scoreboard.games);
            self.due = elapsed + BAR_INTERVAL;
        }
    }

    fn describe(&self, scoreboard: &Scoreboard, pairing: usize) -> Vec<String> {
        let [first, second] =
            self.plan.schedule.0[pairing].map(|entrant| &self.plan.entrants[entrant].name);
        let results = &scoreboard.results[pairing];
        let Verdict { elo, error, .. } =
            Verdict::new(&results.pairs, &results.new_pairs, self.sprt.is_some());
        let elo = elo
            .zip(error)
            .map(|(elo, error)| format!(", Elo {elo:+.0} +/- {error:.0}"))
            .unwrap_or_default();
        let score = format!(
            "{first} against {second}: +{} ={} -{}{elo}",
            results.wins, results.draws, results.losses
        );
        let sprt = self.sprt.map(|sprt| {
            let ([low, high], ratio, bound) =
                (sprt.bounds, sprt.ratio(&results.pairs), Sprt::threshold());
            format!(
                "SPRT of {low} against {high} Elo: LLR {ratio:.2} (bounds {:.2}, {bound:.2})",
                -bound
            )
        });
        [score].into_iter().chain(sprt).collect()
    }
}
