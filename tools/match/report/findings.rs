//! The one result of a match, from which every report is drawn.

use chessquito_core::text::printable;
use chessquito_host::engines::EngineConfig;

use super::accuracy::Accuracy;
use super::pairing::Pairing;
use super::scoreboard::{Conduct, Scoreboard};
use super::warnings;
use crate::page::Privacy;
use crate::play::participants::Participants;
use crate::play::plan::Plan;
use crate::statistics::rate;

pub struct Findings<'a> {
    pub plan: &'a Plan,
    /// The engines that cannot play, each with the cause.
    pub skipped: Vec<(&'a EngineConfig, &'a str)>,
    pub games: u64,
    pub anchor: Option<&'a str>,
    /// Best first.
    pub standings: Vec<Standing<'a>>,
    /// In the order of the plan.
    pub pairings: Vec<Pairing<'a>>,
    /// Each doubt about the match.
    pub warnings: Vec<String>,
}

pub struct Standing<'a> {
    /// Its place among the plan's engines.
    pub index: usize,
    /// Counted from 1. Engines with equal ratings share one.
    pub rank: usize,
    pub engine: &'a EngineConfig,
    pub id_name: Option<&'a str>,
    /// An engine that has played no whole pair has none.
    pub rating: Option<f64>,
    /// In a match of two, it comes from the pairing's error, and may be left out with that.
    pub rating_error: Option<f64>,
    pub points: f64,
    pub games: u64,
    pub conduct: &'a Conduct,
    pub accuracy: Option<&'a Accuracy>,
}

impl<'a> Findings<'a> {
    pub fn new(
        plan: &'a Plan,
        participants: &'a Participants,
        scoreboard: &'a Scoreboard,
        accuracies: Option<&'a [Accuracy]>,
        anchor: Option<&'a (String, f64)>,
        earlier_warnings: &[String],
    ) -> Self {
        let pairings: Vec<Pairing> = (0..scoreboard.results.len())
            .map(|index| Pairing::new(plan, scoreboard, index))
            .collect();
        let evidence: Vec<_> = pairings
            .iter()
            .map(|pairing| (pairing.engines, *pairing.results.filter.evidence()))
            .collect();
        let place = |name: &str| plan.engines.iter().position(|engine| engine.name == name);
        let anchor = anchor.and_then(|(name, elo)| Some((place(name)?, *elo)));
        let ratings = rate(plan.engines.len(), &evidence, anchor);

        // A tenth of an Elo is the finest that is shown, and the rest would only break ties by chance.
        let round = |elo: f64| (elo * 10.0).round() / 10.0 + 0.0;
        let error = |index: usize| match (&pairings[..], anchor) {
            ([_], Some((anchor, _))) if anchor == index => ratings[index].map(|_| 0.0),
            ([pairing], Some(_)) => pairing.verdict.error,
            ([pairing], None) => pairing.verdict.error.map(|error| error / 2.0),
            _ => ratings[index].map(|rating| rating.error),
        };
        let standings = plan.engines.iter().enumerate().map(|(index, engine)| Standing {
            index,
            rank: 0,
            engine,
            id_name: participants.id_names[index].as_deref(),
            rating: ratings[index].map(|rating| round(rating.elo)),
            rating_error: error(index).map(round),
            points: 0.0,
            games: 0,
            conduct: &scoreboard.conduct[index],
            accuracy: accuracies.map(|accuracies| &accuracies[index]),
        });
        let mut standings: Vec<Standing> = standings.collect();
        for Pairing { engines, results, .. } in &pairings {
            for (&engine, points) in engines.iter().zip(results.points()) {
                standings[engine].points += points;
                standings[engine].games += results.games();
            }
        }
        let elo = |standing: &Standing| standing.rating.unwrap_or(f64::MIN);
        standings.sort_by(|a, b| elo(b).total_cmp(&elo(a)));
        for place in 0..standings.len() {
            standings[place].rank =
                1 + standings.partition_point(|other| elo(other) > elo(&standings[place]));
        }
        let anchor = anchor
            .filter(|&(index, _)| ratings[index].is_some())
            .map(|(index, _)| plan.engines[index].name.as_str());
        let mut findings = Self {
            plan,
            skipped: participants.skipped(&plan.engines),
            games: scoreboard.games,
            anchor,
            standings,
            pairings,
            warnings: Vec::new(),
        };
        findings.warnings = warnings::collect(&findings, earlier_warnings);
        findings
    }

    pub fn privacy(&self) -> Privacy {
        let mut engines: Vec<&EngineConfig> = self.plan.engines.iter().collect();
        for (skipped, _) in &self.skipped {
            // One that has games is in the plan too.
            if engines.iter().all(|engine| engine.name != skipped.name) {
                engines.push(skipped);
            }
        }
        Privacy::new(&engines)
    }

    /// The one pairing of a match of two engines. Its Elo takes the place of their ratings.
    pub fn only_pairing(&self) -> Option<&Pairing<'a>> {
        self.pairings.first().filter(|_| self.pairings.len() == 1)
    }

    /// The points of one engine against another, and their games, if they have met.
    pub fn score(&self, own: &Standing, other: &Standing) -> Option<(f64, u64)> {
        let game = self.plan.schedule.first_game([own.index, other.index])?;
        let results = self.pairings[game / 2].results;
        (results.games() > 0).then(|| (results.points()[game % 2], results.games()))
    }

    /// What the ratings are measured from.
    pub fn scale(&self) -> String {
        let origin =
            self.anchor.map_or("their mean, which is 0".into(), |name| format!("that of {name}"));
        format!("Ratings are in Elo. Each error is at 95%, for the distance from {origin}.")
    }

    /// How many pairs were repeats, if any were.
    pub fn repeats(&self) -> Option<String> {
        let count: u64 = self.pairings.iter().map(|pairing| pairing.results.filter.repeats()).sum();
        (count > 0).then(|| {
            format!("Pairs that repeat a game, and so do not count for the verdict: {count}.")
        })
    }
}

impl Standing<'_> {
    /// Its command, what it calls itself, and what it was given.
    pub fn identity(&self) -> String {
        let id_name = self.id_name.map(|name| format!(" (id name: {name})")).unwrap_or_default();
        format!("{}{id_name}, with {}", printable(&self.engine.whereabouts()), self.engine.given())
    }

    pub fn share(&self) -> Option<f64> {
        (self.games > 0).then(|| self.points / self.games as f64)
    }
}

/// A share from 0 to 1, or a dash.
pub fn percent(share: Option<f64>) -> String {
    share.map_or("-".into(), |share| format!("{:.1}%", 100.0 * share))
}

/// Rounded to a whole number, and never `-0`.
pub fn whole_elo(elo: f64) -> String {
    (elo.round() as i64).to_string()
}
