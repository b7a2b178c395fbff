//! What the games are evidence of. Every figure that leaves this module is computed from an
//! `Evidence`, so no report can count a game that another leaves out.

mod evidence;
mod likelihood;
mod ratings;
#[cfg(test)]
mod simulation;
mod sprt;
mod verdict;

pub use evidence::{PairFilter, PairedGame, Pentanomial};
pub use likelihood::EloModel;
pub use ratings::rate;
pub use sprt::{Hypothesis, Sprt, SprtState};
pub use verdict::{Conclusion, PairingVerdict};
