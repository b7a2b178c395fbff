//! The tablebases as threads and engines share them.
//!
//! A search never waits for the lock. So no move is late because a slow thread holds it, and a
//! forked process, in which its holder may be gone, only does without.

use std::fmt;
use std::sync::atomic::Ordering::{AcqRel, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, LazyLock, OnceLock, PoisonError, RwLock, RwLockWriteGuard};
use std::thread;
use std::time::Duration;

use super::stock::{Job, Stock};
use crate::deadline::Deadline;
use crate::platform::{affordable_threads, cores};
use crate::rules::Rules;
use crate::solver::{MEGABYTE, SolveError, Tablebase};
use crate::stop::StopHandle;

/// Nobody waits for a background thread, so it starts on each part this many times sooner.
const BACKGROUND_HASTE: u64 = 2;

/// Whether the caller of a search can then wait while a part is made.
#[derive(Clone, Copy)]
pub(crate) enum Wait<'a> {
    Never,
    Until(&'a StopHandle),
    Always,
}

impl<'a> Wait<'a> {
    /// For a caller whose only limit on time is in `stop`.
    pub fn unless_timed(stop: &'a StopHandle) -> Self {
        if stop.has_deadline() || stop.is_pondering() { Self::Never } else { Self::Until(stop) }
    }
}

/// Endgame tablebases: the values of the endings with up to six or seven pieces, which make exact
/// answers many times quicker. No answer depends on them.
///
/// Engines make them unasked, a part at a time, once they have searched for about as long as that
/// takes. A call with no limit on time solves the next part after it has found its answer, and so
/// takes up to half a second longer under the usual rules. By default, all the engines of a process
/// use the [shared](Self::shared) ones.
///
/// ```
/// # use chessquito_core as chessquito;
/// use chessquito::{Rules, Tablebases, Variant};
///
/// Tablebases::shared().set_memory(50);
/// Tablebases::shared().make(Rules::new(Variant::King));
/// assert!((10..=50).contains(&Tablebases::shared().megabytes()));
/// ```
pub struct Tablebases {
    stock: RwLock<Stock>,
    /// In megabytes.
    memory: AtomicUsize,
    /// The bytes that were held when the system last refused more.
    refused_at: AtomicUsize,
    /// What a background thread does first, if there may be one.
    on_thread_start: OnceLock<fn()>,
    has_thread: AtomicBool,
    /// When that thread must give way to a search on a clock.
    rest_from: Deadline,
    /// Only `new` names this function, so a program that never calls it is linked without the solver.
    work: fn(&Arc<Self>, Rules, Wait),
}

impl Tablebases {
    /// The memory that the shared ones may take at first, in millions of bytes.
    pub const DEFAULT_MEGABYTES: usize = 200;

    /// Those that [`Engine::new`](crate::Engine::new) uses.
    pub fn shared() -> &'static Arc<Self> {
        static SHARED: LazyLock<Arc<Tablebases>> =
            LazyLock::new(|| Tablebases::new(Tablebases::DEFAULT_MEGABYTES));
        &SHARED
    }

    /// Others, for [`Engine::set_tablebases`](crate::Engine::set_tablebases), with this much memory.
    pub fn new(megabytes: usize) -> Arc<Self> {
        Arc::new(Self {
            stock: RwLock::default(),
            memory: megabytes.into(),
            refused_at: usize::MAX.into(),
            on_thread_start: OnceLock::new(),
            has_thread: false.into(),
            rest_from: Deadline::never(),
            work: Self::work,
        })
    }

    /// The most memory that they may take, while they are being made too, in millions of bytes.
    pub fn memory(&self) -> usize {
        self.memory.load(Relaxed)
    }

    /// Changes that limit, and drops what no longer fits. With 0, none are made.
    pub fn set_memory(&self, megabytes: usize) {
        self.memory.store(megabytes, Relaxed);
        self.refused_at.store(usize::MAX, Relaxed);
        // If the lock is taken, the next look for a job does this.
        if let Ok(mut stock) = self.stock.try_write() {
            stock.shrink_to(self.limit());
        }
    }

    /// The memory that they hold now, in millions of bytes.
    pub fn megabytes(&self) -> usize {
        self.stock.read().unwrap_or_else(PoisonError::into_inner).bytes().div_ceil(MEGABYTE)
    }

    /// Makes those of these rules at once, as far as the memory allows. It takes a few seconds.
    pub fn make(&self, rules: Rules) {
        self.lock().count_enough(rules.essential());
        while self.do_job(rules.essential(), &StopHandle::new(), &|| ()) {}
    }

    /// From now on a thread of their own makes them, so that no call waits, and searches on a clock
    /// gain from them too. It calls `on_thread_start` first, which may lower its priority.
    pub fn make_in_background(&self, on_thread_start: fn()) {
        self.on_thread_start.get_or_init(|| on_thread_start);
    }

    pub(crate) fn get(&self, rules: Rules) -> Option<Arc<Tablebase>> {
        self.stock.try_read().ok()?.tablebase(rules.essential())
    }

    /// Keeps the background thread at rest from `time` on, or with `None` lets it go on.
    pub(crate) fn rest_from(&self, time: Option<Duration>) {
        self.rest_from.set(time);
    }

    /// Counts the nodes of a search, and starts on any part that is now worth its time.
    pub(crate) fn after_search(self: &Arc<Self>, rules: Rules, nodes: u64, wait: Wait) {
        let haste = if self.on_thread_start.get().is_some() { BACKGROUND_HASTE } else { 1 };
        let (rules, nodes) = (rules.essential(), haste * nodes);
        let counted = self.stock.try_read().map(|stock| stock.count(rules, nodes)).ok();
        match counted {
            Some(Some(true)) => (self.work)(self, rules, wait),
            Some(None) => self.open(rules, nodes),
            _ => {}
        }
    }

    fn open(&self, rules: Rules, nodes: u64) {
        if let Ok(mut stock) = self.stock.try_write() {
            stock.open(rules);
            stock.count(rules, nodes);
        }
    }

    fn work(self: &Arc<Self>, rules: Rules, wait: Wait) {
        static CORES: LazyLock<usize> = LazyLock::new(cores);
        // On one core, a caller that keeps asking would only starve the thread.
        let suits_thread = || matches!(wait, Wait::Never) || *CORES > 1;
        match (self.on_thread_start.get(), wait) {
            (Some(&on_thread_start), _) if suits_thread() => {
                self.start_thread(rules, on_thread_start)
            }
            (_, Wait::Never) => {}
            (_, Wait::Until(stop)) => _ = self.do_job(rules, stop, &|| ()),
            (_, Wait::Always) => _ = self.do_job(rules, &StopHandle::new(), &|| ()),
        }
    }

    /// The thread ends when it has no more to do.
    fn start_thread(self: &Arc<Self>, rules: Rules, on_thread_start: fn()) {
        if self.has_thread.swap(true, AcqRel) {
            return;
        }
        let own = Arc::clone(self);
        let work = move || {
            on_thread_start();
            let rest = || {
                while own.rest_from.has_passed() {
                    thread::sleep(Duration::from_millis(1));
                }
            };
            while own.do_job(rules, &StopHandle::new(), &rest) {}
            own.has_thread.store(false, Release);
        };
        let plan = self.stock.try_write().map(|mut stock| stock.plan(rules, self.limit()));
        if matches!(plan, Ok(Some(_))) {
            if affordable_threads(2, 0, 0) == 2 && thread::Builder::new().spawn(work).is_ok() {
                return;
            }
            self.note_refusal(rules, &"the system refuses a thread");
        }
        self.has_thread.store(false, Release);
    }

    /// Solves one part, if one is due. It tells whether it did.
    fn do_job(&self, rules: Rules, stop: &StopHandle, between_steps: &(dyn Fn() + Sync)) -> bool {
        let Some(job) = self.take_job(rules) else { return false };
        let solved = job.part.solve(&job.known, stop, between_steps);
        match &solved {
            Ok(_) => log::debug!("made tables of {} pieces for {rules}", job.part.pieces),
            Err(SolveError::Stopped) => {}
            Err(error) => self.note_refusal(rules, error),
        }
        let is_solved = solved.is_ok();
        self.lock().finish(job, solved.ok(), self.limit());
        is_solved
    }

    fn take_job(&self, rules: Rules) -> Option<Job> {
        let mut stock = self.stock.try_write().ok()?;
        stock.plan(rules, self.limit()).inspect(|job| stock.start(job))
    }

    /// What is held is the limit from now on, so that the system is not asked after every search.
    fn note_refusal(&self, rules: Rules, cause: &dyn fmt::Display) {
        log::debug!("no more tables for {rules}: {cause}");
        self.refused_at.store(self.megabytes() * MEGABYTE, Relaxed);
    }

    /// In bytes.
    fn limit(&self) -> usize {
        self.memory().saturating_mul(MEGABYTE).min(self.refused_at.load(Relaxed))
    }

    fn lock(&self) -> RwLockWriteGuard<'_, Stock> {
        self.stock.write().unwrap_or_else(PoisonError::into_inner)
    }
}

impl fmt::Debug for Tablebases {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Tablebases(up to {} MB)", self.memory())
    }
}
