//! A search under limits, which picks its kind, and always has an answer.

use std::time::Duration;

use super::{Engine, Level, Limits, Report, perfect, resistance};
use crate::platform::now;
use crate::rules::{Action, ActionSet, Outcome, Position, Value};
use crate::search::{Line, MAX_DEPTH, Score, Searcher, Stopped};
use crate::sort::sort_short;
use crate::stop::StopHandle;
use crate::tablebases::Wait;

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
    /// # use chessquito_core as chessquito;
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
        let is_exact = if has_book { limits.is_exact() } else { limits.is_exact_with_no_book() };
        let unbounded = is_exact && !has_book && !limits.infinite && limits.max_depth().is_none();
        let time = limits.time.or(unbounded.then_some(DEFAULT_TIME));
        let start = now();
        let should_stop = || stop.ends(start, time) || gives_up();
        let candidates = perfect::in_fixed_order(board, rules, allowed).collect();
        let run = |searcher: &mut Searcher| {
            let mut thinker =
                Thinker { searcher, position, limits, candidates, start, on_report, latest: None };
            // A stop is no failure: the latest report stands.
            let _: Result<(), Stopped> = if limits.level < Level::PERFECT {
                thinker.play_at_level()
            } else if !is_exact {
                thinker.deepen(limits.max_depth(), limits.nodes)
            } else if has_book {
                thinker.solve().or_else(|Stopped| thinker.rescue())
            } else {
                thinker.deepen_until_solved()
            };
            thinker.latest
        };

        // Once time might matter, the search has the machine to itself.
        self.rest_background_from(time.map(|time| start.saturating_add(time / 10)));
        let report = if is_exact {
            let wait = if time.is_some() { Wait::Never } else { Wait::unless_timed(stop) };
            self.with_exact_searcher(rules, &should_stop, wait, run)
        } else {
            run(&mut self.limited_searcher(rules, &should_stop))
        };
        self.rest_background_from(None);
        report
    }

    fn rest_background_from(&self, time: Option<Duration>) {
        if let Some(tablebases) = self.tablebases() {
            tablebases.rest_from(time);
        }
    }
}

struct Thinker<'a, 'engine> {
    searcher: &'a mut Searcher<'engine>,
    position: &'a Position,
    limits: &'a Limits,
    /// The moves to choose from, in the order to try them.
    candidates: Vec<Action>,
    start: Duration,
    on_report: &'a mut dyn FnMut(&Report),
    latest: Option<Report>,
}

impl Thinker<'_, '_> {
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
            let moves = best_moves(searcher, position, limits, allowed)?;
            let lines = moves.into_iter().map(|valued| whole_line(searcher, position, valued));
            lines.collect::<Result<Vec<Line>, Stopped>>()
        })?;
        self.report(lines[0].actions.len() as u32, &lines);
        Ok(())
    }

    fn solve(&mut self) -> Result<(), Stopped> {
        let allowed = self.allowed();
        let moves = best_moves(self.searcher, self.position, self.limits, allowed)?;
        // An exact score promises a whole line. If only the move is known, it is still the one to play.
        let line = |(action, value)| {
            whole_line(self.searcher, self.position, (action, value)).unwrap_or_else(|Stopped| {
                Line { score: Score::Exact(value).as_estimate(), actions: vec![action] }
            })
        };
        let lines: Vec<Line> = moves.into_iter().map(line).collect();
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

/// The moves that `limits` ask for, with their exact values. The first is the one to play.
fn best_moves(
    searcher: &mut Searcher,
    position: &Position,
    limits: &Limits,
    allowed: ActionSet,
) -> Result<Vec<(Action, Value)>, Stopped> {
    let (board, rules) = (position.board, position.rules());
    let mut valued = if limits.lines > 1 || allowed != board.actions(rules) {
        perfect::valued(searcher, board, allowed)?
    } else {
        let value = searcher.value(board)?;
        Vec::from_iter(perfect::best_action(searcher, board, value)?.map(|action| (action, value)))
    };
    valued.truncate(limits.lines.max(1));

    let (first, value) = valued[0];
    if limits.lines <= 1 && !limits.analysing && value.outcome() != Outcome::Win {
        let ordered: Vec<_> = perfect::in_fixed_order(board, rules, allowed).collect();
        let rivals = ordered.rsplit(|&action| action == first).next().unwrap_or_default();
        valued[0].0 = resistance::most_resistant(searcher, board, value, first, rivals);
    }
    Ok(valued)
}

fn whole_line(
    searcher: &mut Searcher,
    position: &Position,
    (first, value): (Action, Value),
) -> Result<Line, Stopped> {
    let actions = perfect::line_from(searcher, position.board, first, value)?;
    Ok(Line { score: Score::Exact(value), actions })
}
