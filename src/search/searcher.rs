//! What both searches share: the table, the node count, stopping, and helper threads.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;

use super::Flaws;
use super::order::History;
use super::transposition::SharedTable;
use crate::book::Book;
use crate::rules::{Rules, Variant};
use crate::solver::Tablebase;
use crate::vector::Vectors;

/// Reading the clock costs as much as a node, so it is done only this often.
const POLL_INTERVAL: u64 = 1024;
/// Most searches end within this many nodes, before a thread could start.
const NODES_BEFORE_HELPERS: u64 = 8192;

/// A limit was reached before the search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Stopped;

/// One thread's search under one set of rules.
pub(crate) struct Searcher<'a> {
    pub rules: Rules,
    /// The positions visited, by helpers too.
    pub nodes: u64,
    pub threads: usize,
    pub book: Option<&'a Book>,
    pub tablebase: Option<&'a Tablebase>,
    pub flaws: Option<Flaws>,
    pub(super) table: SharedTable<'a>,
    pub(super) history: History,
    pub(super) vectors: Vectors,
    /// Whether the limited search has had to estimate a position.
    pub(super) guessed: bool,
    /// New table entries since the last poll.
    pub(super) added: usize,
    should_stop: &'a (dyn Fn() -> bool + Sync),
    node_limit: u64,
    next_poll: u64,
}

impl<'a> Searcher<'a> {
    pub fn new(
        rules: Rules,
        table: SharedTable<'a>,
        should_stop: &'a (dyn Fn() -> bool + Sync),
    ) -> Self {
        Self {
            rules,
            nodes: 0,
            threads: 1,
            book: None,
            tablebase: None,
            flaws: None,
            table,
            history: History::new(0),
            vectors: Vectors::widest(),
            guessed: false,
            added: 0,
            should_stop,
            node_limit: u64::MAX,
            next_poll: POLL_INTERVAL,
        }
    }

    /// Runs `work`, which stops after `nodes` more nodes unless another limit comes first.
    pub fn within<T>(&mut self, nodes: u64, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.node_limit;
        self.node_limit = outer.min(self.nodes.saturating_add(nodes));
        self.next_poll = self.next_poll.min(self.node_limit);
        let result = work(self);
        self.node_limit = outer;
        result
    }

    /// The rules, with `Variant::ALL[VARIANT]` as a constant. Each search is compiled once for
    /// each variant, so that no node pays for the rules of another.
    #[inline(always)]
    pub(super) fn rules_of<const VARIANT: usize>(&self) -> Rules {
        self.rules.with_variant(Variant::ALL[VARIANT])
    }

    /// From now on, only a limit on nodes stops the search.
    pub fn ignore_stop(&mut self) {
        self.should_stop = &|| false;
    }

    fn must_stop(&self) -> bool {
        self.nodes >= self.node_limit || (self.should_stop)()
    }

    /// Counts a node.
    #[inline(always)]
    pub(super) fn count_node(&mut self) -> Result<(), Stopped> {
        if self.nodes >= self.next_poll {
            self.poll()?;
        }
        self.nodes += 1;
        Ok(())
    }

    #[cold]
    fn poll(&mut self) -> Result<(), Stopped> {
        self.table.note_added(std::mem::take(&mut self.added), self.should_stop);
        if self.must_stop() {
            return Err(Stopped);
        }
        self.next_poll = self.node_limit.min(self.nodes + POLL_INTERVAL);
        Ok(())
    }

    /// Runs the same `work` on every thread, and takes the first answer. They meet in the
    /// transposition table, as in Lazy SMP.
    pub(super) fn on_all_threads<T: Send>(
        &mut self,
        work: impl Fn(&mut Searcher) -> Result<T, Stopped> + Sync,
    ) -> Result<T, Stopped> {
        if self.threads == 1 {
            return work(self);
        }
        let alone = self.within(NODES_BEFORE_HELPERS, |searcher| work(searcher));
        if alone.is_ok() || self.must_stop() {
            return alone;
        }
        let answered = AtomicBool::new(false);
        let should_stop = || answered.load(Relaxed) || (self.should_stop)();
        let run = |helper| {
            let mut searcher = Searcher {
                history: if helper == 0 { self.history.clone() } else { History::new(helper) },
                book: self.book,
                tablebase: self.tablebase,
                flaws: self.flaws,
                node_limit: self
                    .node_limit
                    .saturating_sub(self.nodes)
                    .div_ceil(self.threads as u64),
                ..Searcher::new(self.rules, self.table, &should_stop)
            };
            let answer = work(&mut searcher);
            answered.store(true, Relaxed);
            (answer, searcher.nodes)
        };
        let results: Vec<_> = thread::scope(|scope| {
            // A thread that the system refuses is only help lost.
            let spawn =
                |helper| thread::Builder::new().spawn_scoped(scope, move || run(helper)).ok();
            let helpers: Vec<_> = (1..self.threads).filter_map(spawn).collect();
            let own = run(0);
            let joined = helpers.into_iter().map(|helper| {
                helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            });
            std::iter::once(own).chain(joined).collect()
        });
        self.nodes += results.iter().map(|(_, nodes)| nodes).sum::<u64>();
        results.into_iter().find_map(|(answer, _)| answer.ok()).ok_or(Stopped)
    }
}
