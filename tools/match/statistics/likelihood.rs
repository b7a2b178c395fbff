//! Elo, its error, the likelihood of superiority, and the ratio of two likelihoods.

use std::f64::consts::{LN_10, SQRT_2};

/// A result that never happened counts as this, so that every hypothesis stays possible.
const NEVER: f64 = 0.001;
/// The normal distribution holds 95% within this many deviations.
pub const Z_95: f64 = 1.96;

#[derive(Clone, Copy, Debug, clap::ValueEnum, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum EloModel {
    /// The usual Elo, which follows the score
    Logistic,
    /// Elo scaled by the spread of the results, as Fishtest has it
    Normalized,
}

impl EloModel {
    pub fn unit(self) -> &'static str {
        match self {
            Self::Logistic => "Elo",
            Self::Normalized => "normalised Elo",
        }
    }
}

/// Results from worst to best, each with its score from 0 to 1 and its share of the whole.
struct Distribution(Vec<(f64, f64)>);

impl Distribution {
    fn new(counts: impl ExactSizeIterator<Item = f64> + Clone) -> Self {
        let (total, steps): (f64, f64) = (counts.clone().sum(), counts.len() as f64 - 1.0);
        Self(
            (0..)
                .zip(counts)
                .map(|(step, count)| (f64::from(step) / steps, count / total))
                .collect(),
        )
    }

    fn expect(&self, of: impl Fn(f64) -> f64) -> f64 {
        self.0.iter().map(|&(score, share)| share * of(score)).sum()
    }

    fn mean_and_deviation(&self) -> (f64, f64) {
        let mean = self.expect(|score| score);
        (mean, self.expect(|score| (score - mean).powi(2)).sqrt())
    }

    /// The likeliest distribution, given this one as observed, under which `gap` averages 0.
    /// Its shares are `share / (1 + t·gap)`, for the one `t` that keeps their sum at 1.
    fn constrained(&self, gap: impl Fn(f64) -> f64) -> Self {
        let gaps = || self.0.iter().map(|&(score, _)| gap(score));
        let (mut low, mut high) =
            (-1.0 / gaps().fold(1e-9, f64::max), -1.0 / gaps().fold(-1e-9, f64::min));
        for _ in 0..80 {
            let t = f64::midpoint(low, high);
            if self.expect(|score| gap(score) / (1.0 + t * gap(score))) > 0.0 {
                low = t
            } else {
                high = t
            }
        }
        let t = f64::midpoint(low, high);
        Self(self.0.iter().map(|&(score, share)| (score, share / (1.0 + t * gap(score)))).collect())
    }

    /// The likeliest distribution under which the first engine leads by `elo`.
    fn fitted(&self, elo: f64, model: EloModel) -> Self {
        let EloModel::Normalized = model else {
            let expected = 1.0 / (1.0 + 10f64.powf(-elo / 400.0));
            return self.constrained(|score| score - expected);
        };
        // The lead is now in deviations, which depend on the fit, so the fit is repeated.
        let games_in_sample = (self.0.len() - 1) as f64 / 2.0;
        let lead = elo * LN_10 / 800.0 * games_in_sample.sqrt();
        (0..12).fold(Self::new(self.0.iter().map(|_| 1.0)), |fit, _| {
            let (mean, deviation) = fit.mean_and_deviation();
            self.constrained(|score| {
                score - 0.5 - lead * deviation * (1.0 + ((score - mean) / deviation).powi(2)) / 2.0
            })
        })
    }
}

/// How far the first engine leads. A figure is `None` where it is unbounded or there are no results.
#[derive(Clone, Copy, Debug, Default)]
pub struct Estimate {
    pub elo: Option<f64>,
    /// Half the width of the 95% interval.
    pub error: Option<f64>,
    /// The likelihood of superiority: the chance that the first engine is the stronger, from 0 to 1.
    pub los: Option<f64>,
}

/// `counts` has the number of games, or of pairs, for each score from worst to best.
pub fn estimate(counts: &[u64]) -> Estimate {
    let samples: u64 = counts.iter().sum();
    if samples == 0 {
        return Estimate::default();
    }
    let (mean, deviation) =
        Distribution::new(counts.iter().map(|&count| count as f64)).mean_and_deviation();
    let spread = deviation / (samples as f64).sqrt();
    let elo =
        |score: f64| Some(400.0 * (score / (1.0 - score)).log10()).filter(|elo| elo.is_finite());
    let deviations_ahead = if mean == 0.5 { 0.0 } else { (mean - 0.5) / spread };
    Estimate {
        elo: elo(mean),
        error: elo(mean + Z_95 * spread)
            .zip(elo(mean - Z_95 * spread))
            .map(|(high, low)| (high - low) / 2.0),
        los: Some((1.0 + libm::erf(deviations_ahead / SQRT_2)) / 2.0),
    }
}

/// How likely the counts are at best, if the first engine leads by `elo`.
fn log_likelihood(counts: &[u64], elo: f64, model: EloModel) -> f64 {
    let counts = counts.iter().map(|&count| (count as f64).max(NEVER));
    let fit = Distribution::new(counts.clone()).fitted(elo, model);
    counts.zip(fit.0).map(|(count, (_, share))| count * share.ln()).sum()
}

/// The least and the most Elo that the counts leave likely, at 95%. Unlike the error of
/// [`estimate`], this allows for results that have not come up yet, so it suits few games.
pub fn likely_range(counts: &[u64]) -> [f64; 2] {
    const FAR: f64 = 3000.0;
    let likelihood = |elo| log_likelihood(counts, elo, EloModel::Logistic);
    let peak = estimate(counts).elo.unwrap_or(if counts[0] > 0 { -FAR } else { FAR });
    let least = likelihood(peak) - Z_95.powi(2) / 2.0;
    [-FAR, FAR].map(|mut outside| {
        let mut inside = peak;
        for _ in 0..20 {
            let middle = f64::midpoint(inside, outside);
            if likelihood(middle) >= least {
                inside = middle;
            } else {
                outside = middle;
            }
        }
        inside
    })
}

/// The generalised log-likelihood ratio of the higher of two leads to the lower.
pub fn log_likelihood_ratio(counts: &[u64], bounds: [f64; 2], model: EloModel) -> f64 {
    if counts.iter().all(|&count| count == 0) {
        return 0.0;
    }
    let [low, high] = bounds.map(|elo| log_likelihood(counts, elo, model));
    high - low
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_expected_values_are_reproduced() {
        let lines = include_str!("../../../tests/data/statistics.txt").lines();
        let checked = lines.filter(|line| !line.starts_with('#')).map(|line| {
            let mut fields = line.split("; ");
            let (kind, counts) = fields.next().unwrap().split_once(' ').unwrap();
            let mut counts: Vec<u64> =
                counts.split(' ').map(|count| count.parse().unwrap()).collect();
            if kind == "wdl" {
                counts.reverse();
            }
            let Estimate { elo, error, los } = estimate(&counts);
            let llr = |model| Some(log_likelihood_ratio(&counts, [0.0, 5.0], model));
            let figures = [
                elo,
                error,
                los.map(|chance| 100.0 * chance),
                llr(EloModel::Logistic),
                llr(EloModel::Normalized),
            ];
            for (figure, expected) in
                figures.into_iter().zip(fields).filter(|(_, expected)| *expected != "-")
            {
                assert!(
                    (figure.unwrap() - expected.parse::<f64>().unwrap()).abs() <= 0.01,
                    "{line}: {figure:?}"
                );
            }
        });
        assert_eq!(checked.count(), 8);
    }

    #[test]
    fn no_result_gives_a_figure_that_is_not_a_number() {
        for pattern in 0..243u32 {
            let counts = [0, 1, 2, 3, 4]
                .map(|place| [0, 1, 100_000][(pattern / 3u32.pow(place) % 3) as usize]);
            let Estimate { elo, error, los } = estimate(&counts);
            assert!([elo, error, los].into_iter().flatten().all(f64::is_finite), "{counts:?}");
            for (bounds, model) in
                [([-1000.0, 1000.0], EloModel::Logistic), ([-200.0, 200.0], EloModel::Normalized)]
            {
                assert!(
                    log_likelihood_ratio(&counts, bounds, model).is_finite(),
                    "{counts:?} {model:?}"
                );
            }
        }
    }
}
