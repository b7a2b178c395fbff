//! The sequential probability ratio test (SPRT), on pentanomial results.

use super::evidence::PairFilter;
use super::likelihood::{EloModel, log_likelihood_ratio};

/// After so many repeated pairs in a row, no new one is expected.
const MAX_REPEATS: u64 = 50;

/// A test of whether the first engine leads by the lower of two bounds (H0), or by the higher (H1).
#[derive(Clone, Copy, Debug)]
pub struct Sprt {
    pub bounds: [f64; 2],
    pub model: EloModel,
    /// The chance of accepting H1 if H0 is true.
    pub alpha: f64,
    /// The chance of accepting H0 if H1 is true.
    pub beta: f64,
    max_repeats: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
pub enum Hypothesis {
    H0,
    H1,
}

/// How a test stands.
#[derive(Clone, Copy, Debug)]
pub struct SprtState {
    pub test: Sprt,
    /// The generalised log-likelihood ratio of H1 to H0.
    pub llr: f64,
    pub accepted: Option<Hypothesis>,
    /// Whether the games only repeat, so that it can come no further.
    pub is_out_of_pairs: bool,
}

impl Sprt {
    /// A file of `listed_openings` is always played through before the test gives up.
    pub fn new(
        bounds: [f64; 2],
        model: EloModel,
        [alpha, beta]: [f64; 2],
        listed_openings: usize,
    ) -> Self {
        Self { bounds, model, alpha, beta, max_repeats: MAX_REPEATS.max(listed_openings as u64) }
    }

    /// Wald's bounds: H0 is accepted when the LLR falls to the first, and H1 when it rises to the second.
    pub fn llr_bounds(&self) -> [f64; 2] {
        [self.beta / (1.0 - self.alpha), (1.0 - self.beta) / self.alpha].map(f64::ln)
    }

    pub fn state(&self, filter: &PairFilter) -> SprtState {
        let llr = log_likelihood_ratio(filter.evidence().pairs(), self.bounds, self.model);
        let [lower, upper] = self.llr_bounds();
        let favoured = if llr > 0.0 { Hypothesis::H1 } else { Hypothesis::H0 };
        SprtState {
            test: *self,
            llr,
            accepted: (llr <= lower || llr >= upper).then_some(favoured),
            is_out_of_pairs: filter.repeats_in_a_row() >= self.max_repeats,
        }
    }
}

impl SprtState {
    pub fn has_ended(&self) -> bool {
        self.accepted.is_some() || self.is_out_of_pairs
    }
}
