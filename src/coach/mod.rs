//! What exact values can teach: reviews of games, puzzles, and the random games behind them.

mod grade;
mod positions;
mod puzzle;
mod random;
mod review;

pub use grade::{Grade, Tally};
pub use positions::{all_positions, random_positions};
pub use puzzle::{Puzzle, Puzzles};
pub use random::RandomGames;
pub use review::{Review, Verdict};
