//! All that a match found, ready for each kind of report.

use chessquito_core::text::{counted, printable};
use chessquito_host::engines::EngineConfig;

use super::accuracy::Accuracy;
use super::scoreboard::{Conduct, Results, Scoreboard};
use crate::play::participants::Participants;
use crate::play::plan::Plan;
use crate::statistics::{Conclusion, Hypothesis, PairingVerdict, Rating, Sprt, SprtState, rate};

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
}

pub struct Standing<'a> {
    /// Its place among the plan's engines.
    pub index: usize,
    /// Counted from 1. Engines with equal ratings share one.
    pub rank: usize,
    pub engine: &'a EngineConfig,
    pub id_name: Option<&'a str>,
    /// An engine that has played no whole pair has none.
    pub rating: Option<Rating>,
    pub points: f64,
    pub games: u64,
    pub conduct: &'a Conduct,
    pub accuracy: Option<&'a Accuracy>,
}

pub struct Pairing<'a> {
    pub engines: [usize; 2],
    pub names: [&'a str; 2],
    pub results: &'a Results,
    pub verdict: PairingVerdict,
    pub sprt: Option<SprtState>,
}

impl<'a> Findings<'a> {
    pub fn new(
        plan: &'a Plan,
        participants: &'a Participants,
        scoreboard: &'a Scoreboard,
        accuracies: Option<&'a [Accuracy]>,
        anchor: Option<&'a (String, f64)>,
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
        let standings = plan.engines.iter().enumerate().map(|(index, engine)| Standing {
            index,
            rank: 0,
            engine,
            id_name: participants.id_names[index].as_deref(),
            rating: ratings[index]
                .map(|Rating { elo, error }| Rating { elo: round(elo), error: round(error) }),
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
        let elo = |standing: &Standing| standing.rating.map_or(f64::MIN, |rating| rating.elo);
        standings.sort_by(|a, b| elo(b).total_cmp(&elo(a)));
        for place in 0..standings.len() {
            standings[place].rank =
                1 + standings.partition_point(|other| elo(other) > elo(&standings[place]));
        }
        let anchor = anchor
            .filter(|&(index, _)| ratings[index].is_some())
            .map(|(index, _)| plan.engines[index].name.as_str());
        Self {
            plan,
            skipped: participants.skipped(&plan.engines),
            games: scoreboard.games,
            anchor,
            standings,
            pairings,
        }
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

    /// How many pairs were repeats, if any were. If they hold a pairing back, also what to do.
    pub fn repeats(&self) -> Option<String> {
        let count: u64 = self.pairings.iter().map(|pairing| pairing.results.filter.repeats()).sum();
        let is_held_back = |pairing: &Pairing| {
            pairing.mostly_repeats() || pairing.sprt.is_some_and(|sprt| sprt.is_out_of_pairs)
        };
        let advice = if self.pairings.iter().any(is_held_back) {
            " For new games, give more openings: a larger --opening-plies, or a longer --openings file."
        } else {
            ""
        };
        (count > 0).then(|| format!(
            "Pairs that repeated an earlier game, and so do not count for the verdict: {count}. They are in the points, but in no rating or other statistic.{advice}"
        ))
    }

    /// How often an engine took longer than its `movetime`, and what to do about it.
    pub fn overruns(&self, standing: &Standing) -> Option<String> {
        let Conduct { overruns, longest, .. } = *standing.conduct;
        let ((longest, game), limits) = (longest.filter(|_| overruns > 0)?, standing.engine.limits);
        let (movetime, time_margin) =
            (limits.movetime?, limits.margin(self.plan.margins).as_millis());
        let moves = counted(overruns, "move");
        Some(format!(
            "{} overran its {movetime} ms in {moves}. The longest took {longest:.0} ms, in game {game}. {}--timeout {} forfeits such games.",
            standing.engine.name,
            if limits.tc.is_some() { "With no clock, " } else { "" },
            time_margin.max(1)
        ))
    }
}

impl Standing<'_> {
    /// Its command, and what it calls itself.
    pub fn identity(&self) -> String {
        let id_name = self.id_name.map(|name| format!(" (id name: {name})")).unwrap_or_default();
        printable(&self.engine.whereabouts()) + &id_name
    }

    pub fn share(&self) -> Option<f64> {
        (self.games > 0).then(|| self.points / self.games as f64)
    }
}

impl<'a> Pairing<'a> {
    /// The pairing of this index in the plan.
    pub fn new(plan: &'a Plan, scoreboard: &'a Scoreboard, index: usize) -> Self {
        let (engines, results) = (plan.schedule.0[index], &scoreboard.results[index]);
        Self {
            engines,
            names: engines.map(|engine| plan.engines[engine].name.as_str()),
            results,
            verdict: PairingVerdict::new(results.filter.evidence(), plan.sprt.is_some()),
            sprt: plan.sprt.map(|sprt| sprt.state(&results.filter)),
        }
    }

    pub fn stronger(&self) -> Option<&str> {
        if let Conclusion::Stronger(side) = self.verdict.conclusion {
            Some(self.names[side])
        } else {
            None
        }
    }

    /// The verdict, in a sentence.
    pub fn conclusion(&self) -> String {
        match self.verdict.conclusion {
            Conclusion::Stronger(side) => format!("{} is stronger.", self.names[side]),
            Conclusion::Unclear => "Neither is clearly stronger.".into(),
            Conclusion::TooFew if self.mostly_repeats() => {
                "The games repeat, so they cannot tell.".into()
            }
            Conclusion::TooFew => "There are too few games to tell.".into(),
        }
    }

    fn mostly_repeats(&self) -> bool {
        let filter = &self.results.filter;
        filter.repeats() > 0 && filter.repeats() >= filter.evidence().count()
    }

    /// How the SPRT stands, in a sentence.
    pub fn sprt_conclusion(&self) -> Option<String> {
        let SprtState { bounds: [low, high], llr, accepted, is_out_of_pairs } = self.sprt?;
        let first = self.names[0];
        let verdict = match accepted {
            Some(Hypothesis::H1) => {
                format!("H1 accepted: {first} leads by {high} Elo rather than {low}")
            }
            Some(Hypothesis::H0) => {
                format!("H0 accepted: {first} leads by {low} Elo rather than {high}")
            }
            None if is_out_of_pairs => {
                "undecided: it ran out of new pairs, since the games repeat".into()
            }
            None => "undecided".into(),
        };
        Some(format!("SPRT: LLR {llr:.2} (bounds +/- {:.2}), {verdict}", Sprt::llr_bound()))
    }

    /// The first engine's lead, with its error.
    pub fn elo(&self) -> Option<String> {
        let (elo, error) = self.verdict.elo.zip(self.verdict.error)?;
        Some(format!("{elo:+.1} +/- {error:.1}"))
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
