//! A search under limits, which picks its kind, and always has an answer.

use std::time::Duration;

use super::{Engine, Level, Limits, Report, perfect, resistance};
use crate::platform::now;
use crate::rules::{Action, ActionSet, Outcome, Position, Value};
use crate::search::{Line, MAX_DEPTH, Score, Searcher, Stopped};
use crate::sort::sort_short;
use crate::stop::StopHandle;

/// The time for a search that is given no limit, and has no book to end it.
const DEFAULT_TIME: Duration = Duration::from_secs(5);
/// Enough nodes to finish a search of depth 1, and few enough to take no time.
const RESCUE_NODES: u64 = 2000;
/// Without a book, each depth is followed by a try at the exact value, of at least so many nodes.
const MIN_PROOF_NODES: u64 = 50_000;

impl Engine {
    /// Searches under limits, and tells `on_report` of each step, the one returned included.
    /// However soon it is stopped, it has a move. Only a finished game gives `None`.
    ///
    /// ```
    /// use chessquito::{Engine, Limits, Position, Rules, Score, StopHandle, Value};
    ///
    /// let (mut engine, start) = (Engine::new(), Position::new(Rules::default()));
    /// let mut limits = Limits::default();
    /// let exact = engine.search(&start, &limits, &StopHandle::new(), |_| ()).unwrap();
    /// assert_eq!(exact.lines[0].0, Score::Exact(Value::Win(20)));
    ///
    /// limits.depth = Some(3);
    /// let mut depths = Vec::new();
    /// engine.search(&start, &limits, &StopHandle::new(), |report| depths.push(report.depth));
    /// assert_eq!(depths, [1, 2, 3]);
    /// ```
    pub fn search(
        &mut self,
        position: &Position,
        limits: &Limits,
        stop: &StopHandle,
        mut on_report: impl FnMut(&Report),
    ) -> Option<Report> {
        self.think(position, limits, stop, &|| false, &mut on_report)
    }

    /// As [`search`](Self::search), which `gives_up` can end too. It is not generic, so that the
    /// search is compiled with this crate's settings and not the caller's.
    pub(crate) fn think(
        &mut self,
        position: &Position,
        limits: &Limits,
        stop: &StopHandle,
        gives_up: &(dyn Fn() -> bool + Sync),
        on_report: &mut dyn FnMut(&Report),
    ) -> Option<Report> {
        let (board, rules) = (position.board, position.rules());
        let legal = board.actions(rules);
        let named: ActionSet =
            limits.candidates.iter().filter_map(|&mv| position.legal_action(mv).ok()).collect();
        let allowed = if named.is_empty() { legal } else { named };
        if allowed.is_empty() {
            return None;
        }

        let has_book = self.has_book(rules);
        let unbounded =
            limits.is_exact() && !has_book && !limits.infinite && limits.max_depth().is_none();
        let time = limits.time.or(unbounded.then_some(DEFAULT_TIME));
        let start = now();
        let should_stop = || stop.ends(start, time) || gives_up();
        if self.has_whole_table(rules) {
            // With it, old entries are kept. They would sway the choice among equal moves, which is
            // capped in nodes.
            self.clear();
        }
        let searcher = if limits.is_exact() {
            self.exact_searcher(rules, &should_stop)
        } else {
            self.limited_searcher(rules, &should_stop)
        };
        let candidates = perfect::in_fixed_order(board, rules, allowed).collect();
        let mut thinker =
            Thinker { searcher, position, limits, candidates, start, on_report, latest: None };

        // A stop is no failure: the latest report stands.
        let _: Result<(), Stopped> = if limits.level < Level::PERFECT {
            thinker.play_at_level()
        } else if !limits.is_exact() {
            thinker.deepen(limits.max_depth(), limits.nodes)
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
    limits: &'a Limits,
    /// The moves to choose from, in the order to try them.
    candidates: Vec<Action>,
    start: Duration,
    on_report: &'a mut dyn FnMut(&Report),
    latest: Option<Report>,
}

impl Thinker<'_> {
    fn play_at_level(&mut self) -> Result<(), Stopped> {
        let Limits { level, seed, .. } = *self.limits;
        let board = self.position.board;
        self.searcher.flaws = Some(level.flaws(seed));
        self.searcher.threads = 1;
        // Mirror images score alike, and without this the first of them would always be played.
        let salt = board.key(self.searcher.rules.variant()).0;
        let mut random = fastrand::Rng::with_seed(seed ^ salt);
        sort_short(&mut self.candidates, |_| random.u32(..));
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
        let (board, count) = (self.position.board, self.limits.lines.max(1));
        let candidates = &self.candidates;
        let lines = self
            .searcher
            .within(max_nodes, |searcher| searcher.best_lines(board, candidates, depth, count))?;
        let place = |action: &Action| lines.iter().position(|line| line.actions[0] == *action);
        sort_short(&mut self.candidates, |action| place(action).unwrap_or(count));
        self.report(depth, &lines);
        Ok(lines.iter().all(|line| matches!(line.score, Score::Exact(_))))
    }

    fn deepen_until_solved(&mut self) -> Result<(), Stopped> {
        let max_depth = self.limits.max_depth().unwrap_or(u32::MAX).max(1);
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
        let (position, limits, allowed) = (self.position, self.limits, self.allowed());
        let lines = self.searcher.within(max_nodes, |searcher| {
            exact_lines(searcher, position, limits, allowed, &mut None)
        })?;
        self.report(lines[0].actions.len() as u32, &lines);
        Ok(())
    }

    fn solve(&mut self) -> Result<(), Stopped> {
        let (allowed, mut best) = (self.allowed(), None);
        let lines = exact_lines(&mut self.searcher, self.position, self.limits, allowed, &mut best);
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
            time: now().saturating_sub(self.start),
            lines: lines.collect(),
        };
        (self.on_report)(&report);
        self.latest = Some(report);
    }
}

/// The exact lines that `limits` ask for. `best` gets the move to play as soon as that is known.
fn exact_lines(
    searcher: &mut Searcher,
    position: &Position,
    limits: &Limits,
    allowed: ActionSet,
    best: &mut Option<(Action, Value)>,
) -> Result<Vec<Line>, Stopped> {
    let (board, rules) = (position.board, position.rules());
    let mut valued = if limits.lines > 1 || allowed != board.actions(rules) {
        perfect::valued(searcher, board, allowed)?
    } else {
        let value = searcher.value(board)?;
        Vec::from_iter(perfect::best_action(searcher, board, value)?.map(|action| (action, value)))
    };
    valued.truncate(limits.lines.max(1));

    let (mut first, value) = valued[0];
    if limits.lines <= 1 && !limits.analysing && value.outcome() != Outcome::Win {
        let ordered: Vec<_> = perfect::in_fixed_order(board, rules, allowed).collect();
        let rivals = ordered.rsplit(|&action| action == first).next().unwrap_or_default();
        first = resistance::most_resistant(searcher, board, value, first, rivals);
    }
    *best = Some((first, value));

    let line = |(action, value)| Line { score: Score::Exact(value), actions: vec![action] };
    let mut lines: Vec<Line> = valued.into_iter().map(line).collect();
    lines[0].actions = perfect::line_from(searcher, board, first, value)?;
    Ok(lines)
}
