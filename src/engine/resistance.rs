//! Among equal moves that cannot win, the one that gives the opponent most ways to go wrong.

use crate::rules::{Action, Board, Value};
use crate::search::{Searcher, Stopped};

/// A cap in nodes keeps the choice the same on any machine.
const MAX_NODES: u64 = 100_000;

/// Of the opponent's `replies`, so many are `right`: they keep the win or the draw.
#[derive(Clone, Copy)]
struct Share {
    right: usize,
    replies: usize,
}

impl Share {
    const ALL: Self = Self { right: 1, replies: 1 };

    fn is_below(self, other: Self) -> bool {
        self.right * other.replies < other.right * self.replies
    }
}

/// The hardest to answer of `best` and those `rivals` that have the same `value`.
/// If the nodes or the time run out, it is the hardest of those examined.
pub(super) fn most_resistant(
    searcher: &mut Searcher,
    board: Board,
    value: Value,
    best: Action,
    rivals: &[Action],
) -> Action {
    let mut choice = best;
    let threads = std::mem::replace(&mut searcher.threads, 1);
    let examined = searcher.within(MAX_NODES, |searcher| {
        let mut smallest = None;
        for &rival in rivals {
            if searcher.achieves(board, rival, value)? {
                let to_beat = match smallest {
                    Some(share) => share,
                    None => share_after(searcher, board.after(best), value, Share::ALL)?,
                };
                let share = share_after(searcher, board.after(rival), value, to_beat)?;
                if share.is_below(to_beat) {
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

/// The share of right replies on `board`, or `to_beat` as soon as it is clear that it is no smaller.
fn share_after(
    searcher: &mut Searcher,
    board: Board,
    value: Value,
    to_beat: Share,
) -> Result<Share, Stopped> {
    let enough = if value == Value::Draw { Value::Draw } else { Value::SLOWEST_WIN };
    let replies = board.actions(searcher.rules);
    let mut share = Share { right: 0, replies: replies.len() };
    for reply in replies.iter() {
        share.right += usize::from(searcher.achieves(board, reply, enough)?);
        if !share.is_below(to_beat) {
            break;
        }
    }
    Ok(if share.is_below(to_beat) { share } else { to_beat })
}
