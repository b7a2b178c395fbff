//! The whole tables of a batch, each solved when its first position comes.

use std::sync::{Arc, Mutex, OnceLock};

use crate::host::{warn, with_progress};
use crate::{Cache, Rules, Variant, WholeTable};

pub(super) struct Tables {
    house_rules: Rules,
    threads: usize,
    /// `None` for a variant whose memory was refused.
    by_variant: [OnceLock<Option<Arc<WholeTable>>>; Variant::ALL.len()],
    /// Held during a solve, so that only one takes its memory at a time.
    solving: Mutex<()>,
}

impl Tables {
    pub fn new(house_rules: Rules, threads: usize) -> Self {
        Self { house_rules, threads, by_variant: Default::default(), solving: Mutex::new(()) }
    }

    /// Other house rules, which only a game's tags can name, get none. That bounds the memory.
    pub fn get(&self, rules: Rules) -> Option<Arc<WholeTable>> {
        if rules.essential() != self.house_rules.with_variant(rules.variant()).essential() {
            return None;
        }
        self.by_variant[rules.variant() as usize].get_or_init(|| self.solve(rules)).clone()
    }

    fn solve(&self, rules: Rules) -> Option<Arc<WholeTable>> {
        let _turn = self.solving.lock();
        match with_progress(rules, self.threads, |solver| solver.whole_table()) {
            Ok(table) => {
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
