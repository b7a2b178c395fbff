//! The result of two engines against each other, in the words that every report uses.

use chessquito_core::text::counted;

use super::scoreboard::{Results, Scoreboard};
use crate::play::plan::Plan;
use crate::statistics::{Conclusion, Hypothesis, PairingVerdict, SprtState};

pub struct Pairing<'a> {
    pub engines: [usize; 2],
    pub names: [&'a str; 2],
    pub results: &'a Results,
    pub verdict: PairingVerdict,
}

impl<'a> Pairing<'a> {
    /// The pairing of this index in the plan.
    pub fn new(plan: &'a Plan, scoreboard: &'a Scoreboard, index: usize) -> Self {
        let (engines, results) = (plan.schedule.0[index], &scoreboard.results[index]);
        let sprt = plan.sprt.map(|sprt| sprt.state(&results.filter));
        Self {
            engines,
            names: engines.map(|engine| plan.engines[engine].name.as_str()),
            results,
            verdict: PairingVerdict::new(results.filter.evidence(), sprt),
        }
    }

    pub fn stronger(&self) -> Option<&str> {
        self.verdict.conclusion.stronger().map(|side| self.names[side])
    }

    pub fn games_played(&self) -> String {
        let Self { names: [first, second], results, .. } = self;
        let (games, distinct) = (counted(results.games(), "game"), results.distinct_games());
        format!("{first} against {second}: {games}, {distinct} distinct")
    }

    pub fn wins_and_losses(&self) -> String {
        let Results { wins, draws, losses, wins_by_color: [white, black], .. } = self.results;
        format!(
            "For {}: {wins} wins, {draws} draws, {losses} losses. White won {white}, and Black {black}.",
            self.names[0]
        )
    }

    /// The lines that lead up to the verdict, in a match of two.
    pub fn figures(&self) -> Vec<String> {
        let counts = self.results.pairs.map(|count| count.to_string()).join(", ");
        let mut lines = vec![
            self.wins_and_losses(),
            format!("Pairs in which {} scored 0, 0.5, 1, 1.5, 2: {counts}", self.names[0]),
        ];
        lines.extend(self.elo().map(|elo| format!("Elo of {}: {elo}", self.names[0])));
        lines.extend(self.verdict.sprt().map(describe_sprt));
        lines
    }

    /// The first engine's lead with its error, if any pair counts.
    fn elo(&self) -> Option<String> {
        let PairingVerdict { elo, error, .. } = self.verdict;
        (self.results.filter.evidence().count() > 0).then(|| match (elo, error) {
            (None, _) => "unbounded".into(),
            (Some(elo), None) => format!("{elo:+.1} (the games are too few for a sound error)"),
            // The error assumes a number of games that was fixed beforehand.
            (Some(elo), Some(error)) if self.verdict.sprt().is_some() => {
                format!("{elo:+.1} +/- {error:.1} (rough, since the SPRT chooses when to stop)")
            }
            (Some(elo), Some(error)) => format!("{elo:+.1} +/- {error:.1} (95%)"),
        })
    }

    /// The verdict, in words.
    pub fn conclusion(&self) -> String {
        match self.verdict.conclusion {
            Conclusion::Sprt(state) => self.sprt_conclusion(state),
            Conclusion::Stronger(side) => format!("{} is stronger.", self.names[side]),
            Conclusion::Unclear => "Neither is clearly stronger.".into(),
            Conclusion::TooFew if self.is_held_back() => GAMES_REPEAT.into(),
            Conclusion::TooFew => "There are too few games to tell.".into(),
        }
    }

    /// A test rules out one of its bounds, and shows no more than that.
    fn sprt_conclusion(&self, state: SprtState) -> String {
        let (first, [low, high]) = (self.names[0], state.test.bounds);
        let unit = state.test.model.unit();
        match state.accepted {
            Some(Hypothesis::H1) if self.stronger().is_some() => {
                format!("H1 accepted: {first} is stronger.")
            }
            Some(Hypothesis::H1) => {
                format!("H1 accepted: {first} does not trail by as much as {} {unit}.", -low)
            }
            Some(Hypothesis::H0) if high > 0.0 => {
                format!("H0 accepted: {first} does not lead by as much as {high} {unit}.")
            }
            Some(Hypothesis::H0) => {
                format!("H0 accepted: {first} trails by more than {} {unit}.", high.abs())
            }
            None if state.is_out_of_pairs => {
                format!("The SPRT is undecided: it ran out of new pairs. {GAMES_REPEAT}")
            }
            None => "The SPRT is undecided: it needs more games.".into(),
        }
    }

    /// Whether so many pairs were repeats that more games are of little use.
    pub fn is_held_back(&self) -> bool {
        let filter = &self.results.filter;
        filter.repeats() >= filter.evidence().count().max(1)
            || self.verdict.sprt().is_some_and(|sprt| sprt.is_out_of_pairs)
    }

    /// What it may mean that every pair was tied, if that is so.
    pub fn ties(&self) -> Option<&'static str> {
        self.results.ties_every_pair().then_some(
            "Every pair was tied: both are perfect, or play alike, or the openings decide.",
        )
    }
}

const GAMES_REPEAT: &str = "The games repeat, so they cannot tell.";

pub fn describe_sprt(SprtState { test, llr, .. }: SprtState) -> String {
    let ([low, high], [lower, upper]) = (test.bounds, test.llr_bounds());
    let unit = test.model.unit();
    format!("SPRT of {low} against {high} {unit}: LLR {llr:.2} (bounds {lower:.2}, {upper:.2})")
}
