//! One search in either protocol. If it must be exact and has no book, it gets one.

use std::io;
use std::sync::{Mutex, PoisonError};
use std::task::{Poll, ready};
use std::time::Duration;

use super::auto_book::{AutoBook, Delay};
use super::host::Activity;
use super::player::{self, SearchInfo};
use super::settings::Settings;
use crate::platform::now;
use crate::{Book, Engine, Game, Limits, Report, Rules, StopHandle};

/// Late in a game, this finds the exact value, and no solve is needed.
const SHORT_SEARCH: Duration = Duration::from_millis(100);
const POLL_INTERVAL: Duration = Duration::from_millis(2);
/// A book that comes sooner was kept somewhere, and is not worth a remark.
const SILENT_WAIT: Duration = Duration::from_millis(400);
/// With one thread, no `stop` can be seen during a search, so one with no end rests after this.
const LONGEST_DEAF_SEARCH: Duration = Duration::from_secs(2);

pub(super) struct Search<'a> {
    pub game: &'a Game,
    pub limits: &'a Limits,
    pub stop: &'a StopHandle,
    /// Passes on a remark for people.
    pub remark: &'a dyn Fn(&str),
    pub on_report: &'a dyn Fn(&Report),
    /// As `on_report`, for a host's own player.
    pub on_progress: &'a dyn Fn(&SearchInfo),
}

impl Search<'_> {
    /// Only a finished game has no report. It is pending only for a host with one thread, and must
    /// then be run again.
    pub fn run(&self, settings: &mut Settings) -> Poll<io::Result<Option<Report>>> {
        match settings.host.player() {
            Some(player) => Poll::Ready(player::ask(
                player,
                self.game,
                self.limits,
                self.stop,
                self.on_progress,
            )),
            None => self.run_engine(settings).map(Ok),
        }
    }

    fn run_engine(&self, settings: &mut Settings) -> Poll<Option<Report>> {
        let (start, rules) = (settings.search_start(), self.game.position().rules());
        let (delay, has_one_thread) = (settings.delay.take(), settings.host.has_one_thread());
        let mut has_failed = false;
        if self.limits.is_exact() && self.game.position().ending().is_none() {
            if delay.is_none() {
                settings.auto_book.forget_interruption();
            }
            settings.look_for_book(rules);
            let report = match (settings.hopes_for_book(rules), has_one_thread) {
                (false, _) => None,
                (true, false) => {
                    self.while_solving(&mut settings.engine, &mut settings.auto_book, start)
                }
                (true, true) => ready!(self.between_runs(settings, start, delay)),
            };
            if report.is_some() {
                return Poll::Ready(report);
            } else if settings.lacks_book(rules) {
                (self.remark)(&settings.book_advice(rules));
                has_failed = settings.auto_book.failure().is_some();
            }
        }
        // A depth that a book would answer at once can take hours without it.
        let is_too_deep = has_failed && self.limits.time.is_none();
        let is_deaf =
            has_one_thread && (self.limits.infinite || self.stop.is_pondering() || is_too_deep);
        let rest_at = is_deaf.then(|| now() + LONGEST_DEAF_SEARCH);
        let rests = || rest_at.is_some_and(|time| now() > time);
        Poll::Ready(self.think(&mut settings.engine, start, &rests, self.on_report))
    }

    /// As [`while_solving`](Self::while_solving), where the book can come only between runs. Nothing
    /// can be searched meanwhile, so it has half of the time to do so.
    fn between_runs(
        &self,
        settings: &mut Settings,
        start: Duration,
        delay: Option<Delay>,
    ) -> Poll<Option<Report>> {
        let (rules, waited) = (self.game.position().rules(), || now().saturating_sub(start));
        let is_solve = Book::built_in_index(rules).is_none();
        if is_solve && delay.is_none() {
            let short =
                self.think_until_book(&mut settings.engine, start, &|| waited() > SHORT_SEARCH);
            if short.as_ref().is_some_and(Report::is_exact) {
                return Poll::Ready(short);
            }
        }
        settings.auto_book.order();
        settings.look_for_book(rules);
        if !settings.hopes_for_book(rules) {
            return Poll::Ready(None);
        } else if self.stop.ends(start, self.limits.time.map(|time| time / 2)) {
            (self.remark)(&format!("the book for {rules} is still on its way"));
            return Poll::Ready(self.think(&mut settings.engine, start, &|| false, self.on_report));
        }
        let is_announced = is_solve && waited() > SILENT_WAIT;
        if is_announced && !delay.is_some_and(|delay| delay.is_announced) {
            (self.remark)(&solving_remark(rules));
        }
        settings.delay = Some(Delay { start, is_announced });
        Poll::Pending
    }

    /// The time counts from `start`, however many searches share it.
    fn think(
        &self,
        engine: &mut Engine,
        start: Duration,
        gives_up: &(dyn Fn() -> bool + Sync),
        mut on_report: &dyn Fn(&Report),
    ) -> Option<Report> {
        let Self { game, limits, stop, .. } = *self;
        let must_end = || stop.ends(start, limits.time) || gives_up();
        engine.think(game.position(), limits, stop, &must_end, &mut on_report)
    }

    /// A search in the hope of a book. As with one, a generous depth or count of nodes is no limit.
    fn think_until_book(
        &self,
        engine: &mut Engine,
        start: Duration,
        gives_up: &(dyn Fn() -> bool + Sync),
    ) -> Option<Report> {
        let limits = Limits { depth: None, nodes: None, ..self.limits.clone() };
        Search { limits: &limits, ..*self }.think(engine, start, gives_up, self.on_report)
    }

    /// It is `None` if the solve fails, and there is time to search without it.
    fn while_solving(
        &self,
        engine: &mut Engine,
        auto_book: &mut AutoBook,
        start: Duration,
    ) -> Option<Report> {
        let best_so_far = self.search_meanwhile(engine, auto_book, start)?;
        if best_so_far.is_exact() {
            return Some(best_so_far);
        }
        auto_book.order();
        let must_end = || self.stop.ends(start, self.limits.time);
        self.await_book(auto_book, must_end);
        if must_end() {
            return Some(best_so_far);
        }
        engine.set_found_book(Some(auto_book.book()?));
        // If the time runs out even now, the longer search has the better guess.
        let exact = self.think(engine, start, &|| false, &|_| ()).filter(Report::is_exact);
        let exact = exact.map(|report| Report { time: now().saturating_sub(start), ..report });
        Some(exact.inspect(self.on_report).unwrap_or(best_so_far))
    }

    /// Waits until the solve is over or the search `must_end`, and tells what it waits for.
    fn await_book(&self, auto_book: &mut AutoBook, must_end: impl Fn() -> bool) {
        let rules = self.game.position().rules();
        let (mut told, mut timeout) = (None, Duration::ZERO);
        while auto_book.is_awaited(timeout) {
            let is_late = must_end();
            let remark = match auto_book.activity() {
                Some(Activity::Waiting(line)) => Some(line),
                _ if is_late && told.is_none() => {
                    Some(format!("solving {rules}: the solve goes on"))
                }
                Some(Activity::Solving) => Some(solving_remark(rules)),
                _ => None,
            };
            if let Some(remark) = remark
                && told.as_ref() != Some(&remark)
            {
                (self.remark)(&remark);
                told = Some(remark);
            }
            if is_late {
                return;
            }
            timeout = POLL_INTERVAL;
        }
    }

    /// A short search. On a clock it goes on beside the solve, in case that comes too late.
    fn search_meanwhile(
        &self,
        engine: &mut Engine,
        auto_book: &mut AutoBook,
        start: Duration,
    ) -> Option<Report> {
        let (auto_book, is_timed) = (Mutex::new(auto_book), self.limits.time.is_some());
        let gives_up = || {
            now().saturating_sub(start) > SHORT_SEARCH && {
                let mut auto_book = auto_book.lock().unwrap_or_else(PoisonError::into_inner);
                auto_book.order();
                !is_timed || !auto_book.is_awaited(Duration::ZERO) && auto_book.failure().is_none()
            }
        };
        self.think_until_book(engine, start, &gives_up)
    }
}

fn solving_remark(rules: Rules) -> String {
    format!("solving {rules}: this takes a few seconds")
}

/// Ends a search whose output has failed. The line that follows it meets the same error, and reports it.
pub(super) fn stop_on_error(said: io::Result<()>, stop: &StopHandle) {
    if said.is_err() {
        stop.stop();
    }
}
