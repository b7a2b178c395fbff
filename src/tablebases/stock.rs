//! Which tables are held, which are worth making next, and which make room for them.
//!
//! Time is counted in the nodes of exact searches. A part is made once the searches have cost about
//! as much as it and the parts before it. So a short run never pays for tables, and a long one soon
//! gets its time back.

use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use crate::rules::Rules;
use crate::solver::{Part, SolvedPart, Tablebase};

/// The solver fills about this many rows in the time that the search takes for a node.
const ROWS_PER_NODE: u64 = 3;
/// The first parts are cheap, but they save little. No single answer or game should start on them.
const FEWEST_NODES: u64 = 4_000_000;
/// By the time of the largest parts, each node has saved several, and that pays for most of them.
const LARGEST_PIECES: u8 = 7;
const DISCOUNT_FOR_LARGEST: u64 = 4;
/// Planning takes the lock from every search, so it is done only once in so many nodes.
const NODES_BETWEEN_PLANS: u64 = 100_000;

#[derive(Default)]
pub(super) struct Stock {
    entries: Vec<Entry>,
    /// The nodes that have been searched, under any rules.
    clock: AtomicU64,
    /// When to look for a job again.
    next_plan: u64,
    running: Vec<Order>,
}

/// What there is for one set of rules.
struct Entry {
    rules: Rules,
    /// It is empty until the first plan.
    parts: Vec<Part>,
    tablebase: Option<Arc<Tablebase>>,
    nodes: AtomicU64,
    /// By the stock's clock.
    last_used: AtomicU64,
}

/// A part to solve, and the tables that it is solved from.
pub(super) struct Job {
    pub part: Part,
    pub known: Arc<Tablebase>,
    order: Order,
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct Order {
    rules: Rules,
    /// In the list of parts.
    place: usize,
    peak_bytes: usize,
}

impl Entry {
    fn bytes(&self) -> usize {
        self.tablebase.as_ref().map_or(0, |tablebase| tablebase.bytes())
    }

    fn has(&self, part: &Part) -> bool {
        self.tablebase.as_ref().is_some_and(|tablebase| part.is_in(tablebase))
    }
}

/// The nodes that take as long as these parts.
fn cost<'a>(parts: impl IntoIterator<Item = &'a Part>) -> u64 {
    parts.into_iter().map(|part| part.rows_to_fill() as u64).sum::<u64>() / ROWS_PER_NODE
}

/// The nodes after which these parts are worth making.
fn price(parts: &[Part]) -> u64 {
    let (smaller, largest) =
        parts.split_at(parts.partition_point(|part| part.pieces < LARGEST_PIECES));
    cost(smaller) + cost(largest) / DISCOUNT_FOR_LARGEST
}

impl Stock {
    fn entry(&self, rules: Rules) -> Option<&Entry> {
        self.entries.iter().find(|entry| entry.rules == rules)
    }

    pub fn tablebase(&self, rules: Rules) -> Option<Arc<Tablebase>> {
        self.entry(rules)?.tablebase.clone()
    }

    /// The memory of the tables that are made.
    pub fn bytes(&self) -> usize {
        self.entries.iter().map(Entry::bytes).sum()
    }

    /// With that of the jobs.
    fn peak_bytes(&self) -> usize {
        self.bytes() + self.running.iter().map(|order| order.peak_bytes).sum::<usize>()
    }

    /// Lets [`count`](Self::count) keep a count for these rules.
    pub fn open(&mut self, rules: Rules) {
        if self.entry(rules).is_none() {
            let (nodes, last_used) = (0.into(), self.clock.load(Relaxed).into());
            self.entries.push(Entry {
                rules,
                parts: Vec::new(),
                tablebase: None,
                nodes,
                last_used,
            });
        }
    }

    /// Counts a search's nodes, and tells whether it is time to [`plan`](Self::plan).
    /// It is `None` if the rules are not [open](Self::open).
    pub fn count(&self, rules: Rules, nodes: u64) -> Option<bool> {
        let entry = self.entry(rules)?;
        let now = self.clock.fetch_add(nodes, Relaxed) + nodes;
        entry.last_used.store(now, Relaxed);
        let own = entry.nodes.fetch_add(nodes, Relaxed) + nodes;
        Some(own >= FEWEST_NODES && now >= self.next_plan)
    }

    /// Counts as many nodes as make every part worth its time.
    pub fn count_enough(&mut self, rules: Rules) {
        self.open(rules);
        self.count(rules, price(&Part::all(rules)));
    }

    /// Drops the tables that were used longest ago, until the rest fit.
    pub fn shrink_to(&mut self, limit: usize) {
        self.entries.sort_by_key(|entry| entry.last_used.load(Relaxed));
        while self.bytes() > limit {
            self.entries.remove(0);
        }
    }

    /// The next part that the searches have paid for, if one can be started within `limit`.
    pub fn plan(&mut self, rules: Rules, limit: usize) -> Option<Job> {
        self.shrink_to(limit);
        let job = self.next_job(rules).filter(|job| self.make_room(job.order.peak_bytes, limit));
        if job.is_none() {
            self.next_plan = *self.clock.get_mut() + NODES_BETWEEN_PLANS;
        }
        job
    }

    fn next_job(&mut self, rules: Rules) -> Option<Job> {
        let entry = self.entries.iter_mut().find(|entry| entry.rules == rules)?;
        if entry.parts.is_empty() {
            entry.parts = Part::all(rules);
        }
        let missing = entry.parts.iter().enumerate().filter(|(_, part)| !entry.has(part));
        let fewest_pieces = missing.clone().next()?.1.pieces;
        let (part, order) = missing
            .take_while(|(_, part)| part.pieces == fewest_pieces)
            .map(|(place, part)| (part, Order { rules, place, peak_bytes: part.peak_bytes() }))
            .find(|(_, order)| !self.running.contains(order))?;
        (entry.nodes.load(Relaxed) >= price(&entry.parts[..=order.place])).then(|| {
            let known = entry.tablebase.clone().unwrap_or_else(|| Tablebase::empty(rules).into());
            Job { part: part.clone(), known, order }
        })
    }

    /// Tells whether `bytes` more fit, if need be in the place of tables that have been idle for as
    /// long as they took to make. Those of a mixed batch all stay, and so are never made in turns.
    fn make_room(&mut self, bytes: usize, limit: usize) -> bool {
        if self.peak_bytes() + bytes > limit {
            let now = *self.clock.get_mut();
            self.entries.retain(|entry| {
                let made = entry.parts.iter().filter(|part| entry.has(part));
                entry.tablebase.is_none() || now - entry.last_used.load(Relaxed) < cost(made)
            });
        }
        self.peak_bytes() + bytes <= limit
    }

    /// Sets a job's memory aside, and keeps other threads from taking it, until it is finished.
    pub fn start(&mut self, job: &Job) {
        self.running.push(job.order);
    }

    /// Ends a job, with its tables if it has made them.
    pub fn finish(&mut self, job: Job, solved: Option<SolvedPart>, limit: usize) {
        let rules = job.order.rules;
        self.running.retain(|&order| order != job.order);
        self.next_plan = 0;
        let entry = self.entries.iter_mut().find(|entry| entry.rules == rules);
        if let (Some(entry), Some(solved)) = (entry, solved) {
            let tablebase = entry.tablebase.get_or_insert_with(|| Tablebase::empty(rules).into());
            solved.add_to(Arc::make_mut(tablebase));
        }
        self.shrink_to(limit);
    }
}
