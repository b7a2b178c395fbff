//! Among equal moves that cannot win, the one that gives the opponent most ways to go wrong.

use super::Replies;
use crate::book::section::BOOK_PIECES;
use crate::rules::{Action, Board, PLACEMENT_PLIES, Rules, Value};
use crate::search::{Searcher, Stopped};

/// The cap on the choice. It is counted in [`usual_nodes`], and not in real ones or in time, so the
/// choice is the same on any machine, and with any tablebase.
const MAX_NODES: u64 = 100_000;

/// The hardest to answer of `best` and those `rivals` that have the same `value`.
/// If the cap is reached or the time runs out, it is the hardest of those examined.
pub(super) fn most_resistant(
    searcher: &mut Searcher,
    board: Board,
    value: Value,
    best: Action,
    rivals: &[Action],
) -> Action {
    let mut choice = best;
    let threads = std::mem::replace(&mut searcher.threads, 1);
    // With no book, a question takes far more than the usual nodes, and no tablebase can change that.
    let (max_real_nodes, nodes_left) =
        if searcher.book.is_some() { (u64::MAX, MAX_NODES) } else { (MAX_NODES, u64::MAX) };
    let examined = searcher.within(max_real_nodes, |searcher| {
        let mut capped = Capped { searcher, nodes_left };
        let mut smallest = None;
        for &rival in rivals {
            if capped.achieves(board, rival, value)? {
                let unexamined = [Some(rival), smallest.is_none().then_some(best)];
                capped.check_room(unexamined.into_iter().flatten().map(|own| board.after(own)))?;
                let to_beat = match smallest {
                    Some(share) => share,
                    None => capped.share_after(board.after(best), value, Replies::ALL_RIGHT)?,
                };
                let share = capped.share_after(board.after(rival), value, to_beat)?;
                if share.are_harder_than(to_beat) {
                    choice = rival;
                }
                smallest = Some(share);
            }
        }
        Ok::<_, Stopped>(())
    });
    log::debug!("resistance examined every equal move: {}", examined.is_ok());
    searcher.threads = threads;
    choice
}

struct Capped<'a, 'engine> {
    searcher: &'a mut Searcher<'engine>,
    nodes_left: u64,
}

impl Capped<'_, '_> {
    fn achieves(&mut self, board: Board, action: Action, least: Value) -> Result<bool, Stopped> {
        let price = usual_nodes(board.after(action), self.searcher.rules);
        self.nodes_left = self.nodes_left.checked_sub(price).ok_or(Stopped)?;
        self.searcher.achieves(board, action, least)
    }

    /// A move is chosen only once all its replies are known, so a part of them is not worth starting.
    fn check_room(&self, boards: impl Iterator<Item = Board>) -> Result<(), Stopped> {
        let rules = self.searcher.rules;
        let replies = boards.flat_map(|board| board.children(rules));
        let price: u64 = replies.map(|reply| usual_nodes(reply, rules)).sum();
        if price <= self.nodes_left { Ok(()) } else { Err(Stopped) }
    }

    /// The share of right replies on `board`, or `to_beat` as soon as it is clear that it is no smaller.
    fn share_after(
        &mut self,
        board: Board,
        value: Value,
        to_beat: Replies,
    ) -> Result<Replies, Stopped> {
        let enough = if value == Value::Draw { Value::Draw } else { Value::SLOWEST_WIN };
        let replies = board.actions(self.searcher.rules);
        let mut share = Replies { right: 0, count: replies.len() };
        for reply in replies.iter() {
            share.right += usize::from(self.achieves(board, reply, enough)?);
            if !share.are_harder_than(to_beat) {
                break;
            }
        }
        Ok(if share.are_harder_than(to_beat) { share } else { to_beat })
    }
}

/// The nodes that one of these questions about a board takes with a book alone. They are rounded
/// up from means over positions from random games.
fn usual_nodes(board: Board, rules: Rules) -> u64 {
    let pieces = board.mover.count() + board.waiter.count();
    let [without_kings, with_kings] = match (board.is_placing(), pieces) {
        (true, ..=BOOK_PIECES) => return 1,
        (true, 6) => [5000, 300],
        (true, _) => [1500, 100],
        (false, PLACEMENT_PLIES) => [400, 100],
        (false, 7) => [80, 40],
        (false, _) => [10, 10],
    };
    let at_usual_limit = if rules.has_kings() { with_kings } else { without_kings };
    at_usual_limit * u64::from(rules.quiet_limit()) / u64::from(Rules::default().quiet_limit())
}
