//! What a search is asked for, and what it reports.

use std::time::Duration;

use super::Level;
use crate::rules::Move;
use crate::search::Score;

/// From this depth on, a book's exact answer is cheaper than the limited search.
const EXACT_FROM_DEPTH: u32 = 6;
/// Under the usual rules, it takes fewer nodes than this.
const EXACT_FROM_NODES: u64 = 500_000;
/// With no book, the limited search is the cheaper one up to this depth.
const EXACT_FROM_DEPTH_WITH_NO_BOOK: u32 = 12;

/// What [`Engine::search`](crate::Engine::search) looks for. The first limit that is reached ends
/// it. The default asks for the perfect move, with no limit.
///
/// ```
/// # use chessquito_core as chessquito;
/// let mut limits = chessquito::Limits::default();
/// assert!(limits.is_exact());
/// limits.depth = Some(4);
/// assert!(!limits.is_exact());
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Limits {
    /// The plies to look ahead. From 6 on, an engine with a book gives the exact answer.
    pub depth: Option<u32>,
    /// The positions to visit. Depth 1 is always finished, so that there is a move.
    /// From 500,000 on, an engine with a book gives the exact answer, however many that takes.
    pub nodes: Option<u64>,
    /// The time to take. With no book and no other limit, it is 5 seconds.
    pub time: Option<Duration>,
    /// With no book, look no further than a win in this many moves needs.
    pub mate: Option<u32>,
    /// Lifts the 5 seconds: only an exact value or the caller ends the search.
    pub infinite: bool,
    /// The moves to choose from. If none of them is legal, all legal moves are.
    pub candidates: Vec<Move>,
    /// How many of the best moves to report.
    pub lines: usize,
    /// Whether equal moves keep their fixed order, where play would pick the most resistant.
    pub analysing: bool,
    /// A level below 20 makes its own short search, and ignores `depth` and `nodes`.
    pub level: Level,
    /// Fixes the choices of a level below 20.
    pub seed: u64,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            depth: None,
            nodes: None,
            time: None,
            mate: None,
            infinite: false,
            candidates: Vec::new(),
            lines: 1,
            analysing: false,
            level: Level::PERFECT,
            seed: 0,
        }
    }
}

impl Limits {
    /// Whether these ask for the exact answer, which is quick only with a book.
    pub fn is_exact(&self) -> bool {
        self.level.needs_book()
            && self.depth.is_none_or(|depth| depth >= EXACT_FROM_DEPTH)
            && self.nodes.is_none_or(|nodes| nodes >= EXACT_FROM_NODES)
    }

    /// Whether the exact answer is worth looking for even with no book.
    pub(super) fn is_exact_with_no_book(&self) -> bool {
        self.level.needs_book()
            && self.depth.is_none_or(|depth| depth >= EXACT_FROM_DEPTH_WITH_NO_BOOK)
            && self.nodes.is_none()
    }

    pub(super) fn max_depth(&self) -> Option<u32> {
        self.depth.into_iter().chain(self.mate.map(|moves| moves.saturating_mul(2))).min()
    }
}

/// The state of a search.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// The plies looked ahead, or the length of an exact line.
    pub depth: u32,
    /// The positions visited.
    pub nodes: u64,
    /// The time taken.
    pub time: Duration,
    /// The best moves, best first: each one's score, and the play that starts with it.
    /// There is at least one line, and none is empty.
    pub lines: Vec<(Score, Vec<Move>)>,
}

impl Report {
    /// The move to play.
    pub fn best_move(&self) -> Move {
        self.lines[0].1[0]
    }

    /// Whether every line has its value under perfect play.
    pub fn is_exact(&self) -> bool {
        self.lines.iter().all(|(score, _)| matches!(score, Score::Exact(_)))
    }
}
