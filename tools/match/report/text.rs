//! The report for people.

use std::time::Duration;

use crate::play::plan::Plan;
use crate::report::accuracy::{Accuracy, PHASES};
use crate::report::standings::{Standings, Tally};
use crate::report::statistics::{Estimate, Sprt, estimate};

/// With a smaller chance than this of being the stronger, no engine is called so.
const CONVINCING: f64 = 0.95;
/// With fewer pairs than this, the spread of the results is itself a guess.
const ENOUGH_PAIRS: u64 = 5;

/// All that a match found.
pub struct Findings<'a> {
    pub plan: &'a Plan,
    pub standings: &'a Standings,
    pub sprt: Option<Sprt>,
    pub accuracies: Option<Vec<Accuracy>>,
    /// Each entrant's mean time for a move, if it made one in this run.
    pub paces: Vec<Option<Duration>>,
}

impl Findings<'_> {
    pub fn name(&self, entrant: usize) -> &str {
        &self.plan.entrants[entrant].name
    }

    /// Each pairing's names and results.
    pub fn pairings(&self) -> impl Iterator<Item = ([&str; 2], &Tally)> {
        let names =
            self.plan.pairings.iter().map(|pairing| pairing.map(|entrant| self.name(entrant)));
        names.zip(&self.standings.tallies)
    }

    pub fn text(&self) -> String {
        let mut parts = vec![format!("Rules: {}. Seed: {}.", self.plan.rules, self.plan.seed)];
        parts.extend(self.pairings().map(|(names, tally)| pairing(names, tally, self.sprt)));
        parts.push(self.cross_table());
        if let Some(accuracies) = &self.accuracies {
            let pace = |(entrant, pace): (usize, &Option<Duration>)| {
                Some(format!(
                    "{} took {:.1} ms a move.",
                    self.name(entrant),
                    1000.0 * (*pace)?.as_secs_f64()
                ))
            };
            let lines = self.paces.iter().enumerate().filter_map(pace);
            parts.push(
                [self.accuracy_table(accuracies)]
                    .into_iter()
                    .chain(lines)
                    .collect::<Vec<_>>()
                    .join("\n"),
            );
        }
        for ((entrant, reason), (count, story)) in &self.standings.faults {
            parts.push(format!(
                "Games that {} lost by {reason}: {count}. The first: {story}",
                self.name(*entrant)
            ));
        }
        parts.join("\n\n")
    }

    /// Each row's points against each column, the best engine first.
    fn cross_table(&self) -> String {
        let count = self.plan.entrants.len();
        let mut met = vec![vec![None; count]; count];
        for (&[first, second], tally) in self.plan.pairings.iter().zip(&self.standings.tallies) {
            [met[first][second], met[second][first]] =
                tally.points().map(|points| Some((points, tally.games())));
        }
        let total = |row: usize| {
            met[row].iter().flatten().fold((0.0, 0), |sum, met| (sum.0 + met.0, sum.1 + met.1))
        };
        let share = |row: usize| total(row).0 / total(row).1.max(1) as f64;
        let mut order: Vec<usize> = (0..count).collect();
        order.sort_by(|&a, &b| share(b).total_cmp(&share(a)));

        let heading = ["engine", "points", "games", "score"].map(String::from).into_iter();
        let mut rows = vec![
            heading.chain(order.iter().map(|&column| format!("v {}", self.name(column)))).collect(),
        ];
        for &row in &order {
            let own = [
                self.name(row).into(),
                total(row).0.to_string(),
                total(row).1.to_string(),
                percent(share(row)),
            ];
            let against = order.iter().map(|&column| {
                met[row][column].map_or("-".into(), |(points, _)| points.to_string())
            });
            rows.push(own.into_iter().chain(against).collect());
        }
        table(&rows)
    }

    fn accuracy_table(&self, accuracies: &[Accuracy]) -> String {
        let heading =
            ["engine", "phase", "moves", "accuracy", "best", "slower", "mistakes", "blunders"];
        let mut rows = vec![heading.map(String::from).to_vec()];
        for (entrant, accuracy) in accuracies.iter().enumerate() {
            let row = |(phase, grades): (&str, chessquito::Tally)| {
                let share = grades.accuracy().map_or("-".into(), percent);
                let cells =
                    [self.name(entrant).into(), phase.into(), grades.moves().to_string(), share];
                [cells, chessquito::Grade::ALL.map(|grade| grades.count(grade).to_string())]
                    .concat()
            };
            rows.extend(
                PHASES.into_iter().zip(accuracy.0).chain([("all", accuracy.total())]).map(row),
            );
        }
        table(&rows)
    }
}

fn pairing([first, second]: [&str; 2], tally: &Tally, sprt: Option<Sprt>) -> String {
    let Tally { wins, draws, losses, pairs, .. } = tally;
    let Estimate { elo, error, superiority } = estimate(pairs);
    let mut lines = vec![
        format!(
            "{first} against {second}: {} games, {} distinct",
            tally.games(),
            tally.distinct_games()
        ),
        format!("For {first}: {wins} wins, {draws} draws, {losses} losses"),
        format!(
            "Pairs in which {first} scored 0, 0.5, 1, 1.5, 2: {}",
            pairs.map(|count| count.to_string()).join(", ")
        ),
    ];
    if let Some(chance) = superiority {
        let error = error.map_or("unbounded".into(), |error| format!("{error:.1}"));
        let elo = elo.map_or("unbounded".into(), |elo| format!("{elo:+.1} +/- {error} (95%)"));
        lines.push(format!("Elo of {first}: {elo}; likelihood of superiority {}", percent(chance)));
        lines.push(match chance {
            _ if tally.ties_every_pair() => "Every pair was tied. That is what two perfect engines do, or two that play alike, or any two on openings that decide the game.".into(),
            _ if pairs.iter().sum::<u64>() < ENOUGH_PAIRS => "There are too few games to say which is stronger.".into(),
            CONVINCING.. => format!("{first} is stronger."),
            _ if 1.0 - chance >= CONVINCING => format!("{second} is stronger."),
            _ => "Neither is clearly stronger.".into(),
        });
    }
    if let Some(sprt @ Sprt { bounds: [low, high], .. }) = sprt {
        let verdict = match sprt.verdict(pairs) {
            Some("H1") => format!("H1 accepted: {first} leads by {high} Elo rather than {low}"),
            Some(_) => format!("H0 accepted: {first} leads by {low} Elo rather than {high}"),
            None => "undecided".into(),
        };
        lines.push(format!(
            "SPRT: LLR {:.2} (bounds +/- {:.2}), {verdict}",
            sprt.ratio(pairs),
            Sprt::threshold()
        ));
    }
    lines.join("\n  ")
}

fn percent(share: f64) -> String {
    format!("{:.1}%", 100.0 * share)
}

/// Columns of text: the first set left, the others right.
fn table(rows: &[Vec<String>]) -> String {
    let width =
        |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    let cell = |(column, text): (usize, &String)| match (column, width(column)) {
        (0, width) => format!("{text:<width$}"),
        (_, width) => format!("  {text:>width$}"),
    };
    rows.iter()
        .map(|row| row.iter().enumerate().map(cell).collect())
        .collect::<Vec<String>>()
        .join("\n")
}
