//! The sequential probability ratio test.

use super::evidence::PairFilter;
use super::likelihood::{EloModel, log_likelihood_ratio};

/// The chance of each kind of wrong verdict.
const ERROR_RATE: f64 = 0.05;
/// After so many repeated pairs in a row, no new one is expected.
const PATIENCE: u64 = 50;

/// A test of whether the first engine leads by the lower of two bounds (H0), or by the higher (H1).
#[derive(Clone, Copy, Debug)]
pub struct Sprt {
    pub bounds: [f64; 2],
    model: EloModel,
    patience: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
pub enum Hypothesis {
    H0,
    H1,
}

/// How a test stands.
#[derive(Clone, Copy, Debug)]
pub struct SprtState {
    pub bounds: [f64; 2],
    /// The generalised log-likelihood ratio of H1 to H0.
    pub ratio: f64,
    pub accepted: Option<Hypothesis>,
    /// Whether the games only repeat, so that it can come no further.
    pub is_out_of_pairs: bool,
}

impl Sprt {
    /// A file of `listed_openings` is always played through before the test gives up.
    pub fn new(bounds: [f64; 2], model: EloModel, listed_openings: usize) -> Self {
        Self { bounds, model, patience: PATIENCE.max(listed_openings as u64) }
    }

    /// The test ends when the log-likelihood ratio is this far from 0.
    pub fn threshold() -> f64 {
        ((1.0 - ERROR_RATE) / ERROR_RATE).ln()
    }

    pub fn state(&self, filter: &PairFilter) -> SprtState {
        let ratio = log_likelihood_ratio(filter.evidence().pairs(), self.bounds, self.model);
        let favoured = if ratio > 0.0 { Hypothesis::H1 } else { Hypothesis::H0 };
        SprtState {
            bounds: self.bounds,
            ratio,
            accepted: (ratio.abs() >= Self::threshold()).then_some(favoured),
            is_out_of_pairs: filter.repeats_in_a_row() >= self.patience,
        }
    }
}

impl SprtState {
    pub fn has_ended(&self) -> bool {
        self.accepted.is_some() || self.is_out_of_pairs
    }
}
