//! What exact values can teach: reviews of games, puzzles, and the random games behind them.

mod grade;
mod puzzle;
mod random;
mod review;

pub use grade::{Grade, Tally};
pub use puzzle::{Puzzle, Puzzles};
pub use random::RandomGames;
pub use review::{Review, Verdict};
