//! The whole tables of a batch, each solved when its first position comes.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use chessquito_core::{Cache, Rules, Tablebases, Variant, WholeTable};
use chessquito_host::{warn, with_progress};

pub(super) struct Tables {
    house_rules: Rules,
    threads: usize,
    /// `None` for a variant whose memory was refused.
    by_variant: [OnceLock<Option<Arc<WholeTable>>>; Variant::ALL.len()],
    /// The megabytes that are left, if the user gave a limit. It is held during a solve, so that
    /// only one takes its memory at a time.
    room: Mutex<Option<usize>>,
}

impl Tables {
    pub fn new(house_rules: Rules, threads: usize, megabytes: Option<usize>) -> Self {
        if megabytes.is_some() {
            // The limit is for all tables together, and these may take the whole of it.
            Tablebases::shared().set_memory(0);
        }
        Self { house_rules, threads, by_variant: Default::default(), room: Mutex::new(megabytes) }
    }

    /// Other house rules, which only a game's tags can name, get none. That bounds the memory.
    pub fn get(&self, rules: Rules) -> Option<Arc<WholeTable>> {
        if rules.essential() != self.house_rules.with_variant(rules.variant()).essential() {
            return None;
        }
        self.by_variant[rules.variant() as usize].get_or_init(|| self.solve(rules)).clone()
    }

    fn solve(&self, rules: Rules) -> Option<Arc<WholeTable>> {
        let mut room = self.room.lock().unwrap_or_else(PoisonError::into_inner);
        let solved = with_progress(rules, self.threads, |solver| match *room {
            Some(megabytes) => solver.table_memory(megabytes).whole_table(),
            None => solver.whole_table(),
        });
        match solved {
            Ok(table) => {
                let held = table.megabytes();
                *room = room.map(|megabytes| megabytes.saturating_sub(held));
                if table.was_cut_short() {
                    warn(format_args!(
                        "warning: the system refused some memory, so the table for {rules} has only {held} MB"
                    ));
                }
                Cache::open().keep(table.book());
                Some(Arc::new(table))
            }
            Err(error) => {
                warn(format_args!("warning: no table for {rules}, so the book is used: {error}"));
                None
            }
        }
    }
}
