//! A search under limits, as the protocols ask for it: chooses the kind, and always has an answer.

use std::time::{Duration, Instant};

use super::{Engine, Level, perfect, resistance};
use crate::rules::{Action, ActionSet, Move, Outcome, Position, Value};
use crate::search::clock::Control;
use crate::search::{Line, MAX_DEPTH, Score, Searcher, Stopped};

/// From this depth on, the exact answer is the cheaper one.
const EXACT_FROM_DEPTH: u32 = 12;
/// The time for a search that is given no limit, and has no book to end it.
const DEFAULT_TIME: Duration = Duration::from_secs(5);
/// Enough nodes to finish a search of depth 1, and few enough to take no time.
const RESCUE_NODES: u64 = 2000;
/// Without a book, each depth is followed by a try at the exact value, of at least so many nodes.
const MIN_PROOF_NODES: u64 = 50_000;

/// What to search for. The first limit that is reached ends the search.
#[derive(Clone, Debug)]
pub(crate) struct Request {
    pub depth: Option<u32>,
    pub nodes: Option<u64>,
    pub time: Option<Duration>,
    /// Look no further than a win in this many moves needs.
    pub mate: Option<u32>,
    /// Only the caller ends a search that has found no exact value.
    pub infinite: bool,
    /// The moves to choose from. If there are none, all are.
    pub candidates: Vec<Move>,
    pub lines: usize,
    /// Whether equal moves keep their fixed order, where play would pick the most resistant.
    pub analysing: bool,
    pub level: Level,
    pub seed: u64,
}

impl Default for Request {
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

impl Request {
    /// Whether the answer should be exact, and not that of a weaker player.
    pub fn wants_exact(&self) -> bool {
        let is_shallow = self.depth.is_some_and(|depth| depth < EXACT_FROM_DEPTH);
        self.level == Level::PERFECT && self.nodes.is_none() && !is_shallow
    }

    fn max_depth(&self) -> Option<u32> {
        self.depth.into_iter().chain(self.mate.map(|moves| moves.saturating_mul(2))).min()
    }
}

/// The state of a search.
#[derive(Clone, Debug)]
pub(crate) struct Report {
    pub depth: u32,
    pub nodes: u64,
    pub time: Duration,
    /// Best first. No line is empty.
    pub lines: Vec<(Score, Vec<Move>)>,
}

impl Report {
    pub fn best_move(&self) -> Option<Move> {
        self.lines.first()?.1.first().copied()
    }
}

impl Engine {
    /// Searches an unfinished game. `on_report` hears of each step, the one returned included.
    pub(crate) fn think(
        &mut self,
        position: &Position,
        request: &Request,
        control: &Control,
        on_report: &mut dyn FnMut(&Report),
    ) -> Option<Report> {
        let (board, rules) = (position.board, position.rules());
        let legal = board.actions(rules);
        let named: ActionSet =
            request.candidates.iter().filter_map(|&mv| position.legal_action(mv).ok()).collect();
        let allowed = if named.is_empty() { legal } else { named };
        if allowed.is_empty() {
            return None;
        }

        let has_book = self.has_book(rules);
        let unbounded = request.wants_exact()
            && !has_book
            && !request.infinite
            && request.max_depth().is_none();
        let time = request.time.or(unbounded.then_some(DEFAULT_TIME));
        let should_stop = || control.is_over(time);
        let start = Instant::now();
        let searcher = if request.wants_exact() {
            self.exact_searcher(rules, &should_stop)
        } else {
            self.limited_searcher(rules, &should_stop)
        };
        let candidates = perfect::in_fixed_order(board, rules, allowed);
        let mut thinker =
            Thinker { searcher, position, request, candidates, start, on_report, latest: None };

        // A stop is no failure: the latest report stands.
        let _: Result<(), Stopped> = if request.level < Level::PERFECT {
            thinker.play_at_level()
        } else if !request.wants_exact() {
            thinker.deepen(request.max_depth(), request.nodes)
        } else if has_book {
            thinker.solve().or_else(|Stopped| thinker.rescue())
        } else {
            thinker.deepen_until_solved()
        };
        thinker.latest
    }
}

struct Thinker<'a> {
    searcher: Searcher<'a>,
    position: &'a Position,
    request: &'a Request,
    /// The moves to choose from, in the order to try them.
    candidates: Vec<Action>,
    start: Instant,
    on_report: &'a mut dyn FnMut(&Report),
    latest: Option<Report>,
}

impl Thinker<'_> {
    fn play_at_level(&mut self) -> Result<(), Stopped> {
        let Request { level, seed, .. } = *self.request;
        let board = self.position.board;
        self.searcher.flaws = Some(level.flaws(seed));
        self.searcher.threads = 1;
        // Mirror images score alike, and without this the first of them would always be played.
        let salt = board.key(self.searcher.rules.variant()).0;
        let mut random = fastrand::Rng::with_seed(seed ^ salt);
        self.candidates.sort_by_cached_key(|_| random.u32(..));
        self.deepen(Some(level.depth(board.drops_left)), None)
    }

    /// Looks further and further. Depth 1 ignores the limits, so that there is always a move.
    fn deepen(&mut self, max_depth: Option<u32>, max_nodes: Option<u64>) -> Result<(), Stopped> {
        for depth in 1..=max_depth.unwrap_or(MAX_DEPTH).clamp(1, MAX_DEPTH) {
            let nodes_left = max_nodes
                .filter(|_| depth > 1)
                .map(|most| most.saturating_sub(self.searcher.nodes));
            if self.look(depth, nodes_left.unwrap_or(u64::MAX))? {
                break;
            }
        }
        Ok(())
    }

    /// One limited search. Returns whether all its lines turned out exact.
    fn look(&mut self, depth: u32, max_nodes: u64) -> Result<bool, Stopped> {
        let (board, count) = (self.position.board, self.request.lines.max(1));
        let candidates = &self.candidates;
        let lines = self
            .searcher
            .within(max_nodes, |searcher| searcher.best_lines(board, candidates, depth, count))?;
        let place = |action: &Action| lines.iter().position(|line| line.actions[0] == *action);
        self.candidates.sort_by_key(|action| place(action).unwrap_or(count));
        self.report(depth, &lines);
        Ok(lines.iter().all(|line| matches!(line.score, Score::Exact(_))))
    }

    fn deepen_until_solved(&mut self) -> Result<(), Stopped> {
        let max_depth = self.request.max_depth().unwrap_or(u32::MAX).max(1);
        for depth in 1..=max_depth.min(MAX_DEPTH) {
            let before = self.searcher.nodes;
            let is_exact = self.look(depth, u64::MAX)?;
            let budget = MIN_PROOF_NODES * u64::from(depth) + 3 * (self.searcher.nodes - before);
            // An exact result is worth one more try, for the best of its equal moves.
            if self.try_to_solve(budget).is_ok() || is_exact {
                return Ok(());
            }
        }
        if max_depth > MAX_DEPTH { self.solve() } else { Ok(()) }
    }

    fn try_to_solve(&mut self, max_nodes: u64) -> Result<(), Stopped> {
        let (position, request, allowed) = (self.position, self.request, self.allowed());
        let lines = self.searcher.within(max_nodes, |searcher| {
            exact_lines(searcher, position, request, allowed, &mut None)
        })?;
        self.report(lines[0].actions.len() as u32, &lines);
        Ok(())
    }

    fn solve(&mut self) -> Result<(), Stopped> {
        let (allowed, mut best) = (self.allowed(), None);
        let lines =
            exact_lines(&mut self.searcher, self.position, self.request, allowed, &mut best);
        // An exact score promises a whole line. If only the move is known, it is still the one to play.
        let partial = |(action, value)| {
            vec![Line { score: Score::Exact(value).as_estimate(), actions: vec![action] }]
        };
        let lines = lines.ok().or(best.map(partial)).ok_or(Stopped)?;
        self.report(lines[0].actions.len() as u32, &lines);
        Ok(())
    }

    /// Finds a sensible move after the time is up.
    fn rescue(&mut self) -> Result<(), Stopped> {
        self.searcher.ignore_stop();
        self.deepen(None, Some(self.searcher.nodes + RESCUE_NODES))
    }

    fn allowed(&self) -> ActionSet {
        self.candidates.iter().copied().collect()
    }

    fn report(&mut self, depth: u32, lines: &[Line]) {
        let lines = lines.iter().map(|line| (line.score, self.position.moves_of(&line.actions)));
        let report = Report {
            depth,
            nodes: self.searcher.nodes,
            time: self.start.elapsed(),
            lines: lines.collect(),
        };
        (self.on_report)(&report);
        self.latest = Some(report);
    }
}

/// The exact lines that `request` asks for. `best` gets the move to play as soon as that is known.
fn exact_lines(
    searcher: &mut Searcher,
    position: &Position,
    request: &Request,
    allowed: ActionSet,
    best: &mut Option<(Action, Value)>,
) -> Result<Vec<Line>, Stopped> {
    let (board, rules) = (position.board, position.rules());
    let mut valued = if request.lines > 1 || allowed != board.actions(rules) {
        perfect::valued(searcher, board, allowed)?
    } else {
        let value = searcher.value(board)?;
        Vec::from_iter(perfect::best_action(searcher, board, value)?.map(|action| (action, value)))
    };
    valued.truncate(request.lines.max(1));

    let (mut first, value) = valued[0];
    if request.lines <= 1 && !request.analysing && value.outcome() != Outcome::Win {
        let ordered = perfect::in_fixed_order(board, rules, allowed);
        let rivals = ordered.rsplit(|&action| action == first).next().unwrap_or_default();
        first = resistance::most_resistant(searcher, board, value, first, rivals);
    }
    *best = Some((first, value));

    let line = |(action, value)| Line { score: Score::Exact(value), actions: vec![action] };
    let mut lines: Vec<Line> = valued.into_iter().map(line).collect();
    lines[0].actions = perfect::line_from(searcher, board, first, value)?;
    Ok(lines)
}
