//! What a position must be like, to be of a kind.

use std::cell::{LazyCell, RefCell};

use chessquito_core::{Engine, Move, Outcome, Position, Reason, Rules, Setup};

use super::kinds::Kind;
use super::lookahead::{best_of, favourites, is_capture, reversed_favourites};

const NO_LIMIT: u8 = *Rules::QUIET_LIMITS.end();
/// A score beyond this is a win.
const MOST_POINTS: i32 = 100;
/// With fewer, a guess is too often right.
const MIN_MOVES: usize = 6;

/// Whether a position, which has the count and the material of this kind, is one of it. The cheap
/// conditions come first.
pub fn fits(kind: Kind, position: &Position, judge: &mut Engine) -> bool {
    let legal = position.legal_moves();
    let left = position.rules().quiet_limit() - position.quiet_count();
    let (captures, quiet): (Vec<Move>, Vec<Move>) =
        legal.iter().partition(|&&mv| is_capture(position, mv));
    let judge = RefCell::new(judge);
    let right = LazyCell::new(|| right_moves(position, &mut judge.borrow_mut()));
    let is_mostly_quiet = !captures.is_empty() && quiet.len() >= 2 * captures.len();
    // Whether a search, with so many plies of the count `left`, feels ahead and chooses so.
    let chooses = |left: u8, plies: u8, test: &dyn Fn(&[Move]) -> bool| {
        let (score, best) = best_of(&with_plies_left(position, left), &legal, plies);
        score > 0 && test(&best)
    };
    let takes = |left, plies| chooses(left, plies, &|best| all_in(best, &captures));
    let errs = |left, plies| chooses(left, plies, &|best| none_in(best, &right));

    match kind {
        Kind::CountWin => {
            is_mostly_quiet
                && takes(left + 1, 2)
                && [2, 3, 5].into_iter().all(|plies| errs(left + 1, plies))
                && errs(NO_LIMIT, 3)
        }
        Kind::CountLoss { looks_ahead: true } => {
            is_mostly_quiet
                && (1..=3).all(|plies| takes(NO_LIMIT, plies))
                && best_of(position, &captures, 3).0 < MOST_POINTS
                && *right == captures
        }
        Kind::CountLoss { looks_ahead: false } => {
            is_mostly_quiet
                && best_of(position, &captures, 3).0 < 0
                && *right == captures
                && none_in(&favourites(&with_plies_left(position, NO_LIMIT), 3), &captures)
                && all_in(&favourites(&with_plies_left(position, left + 1), 3), &captures)
        }
        Kind::CountDraw => {
            !captures.is_empty()
                && !quiet.is_empty()
                && best_of(position, &captures, 3).0 < -MOST_POINTS
        }
        Kind::CountWinIn(_) | Kind::MateInThree => {
            let plies = kind.plies().expect("they are endings");
            let shorter = LazyCell::new(|| best_of(position, &legal, plies - 1));
            !captures.is_empty()
                && shorter.0.abs() < MOST_POINTS
                && best_of(position, &shorter.1, plies).0 < MOST_POINTS
                && best_of(position, &legal, plies).0 > MOST_POINTS
                && none_in(&shorter.1, &right)
                && ends_by(position, &mut judge.borrow_mut()) == kind.reason()
        }
        Kind::WinAtOnce { reason, looks_ahead } => {
            let (winning, others): (Vec<Move>, Vec<Move>) =
                legal.iter().partition(|&&mv| wins_at_once(position, mv, reason));
            !winning.is_empty()
                && others.len() >= 2 * winning.len()
                && best_of(position, &others, 3).0.signum() == if looks_ahead { 1 } else { -1 }
                // Or the other side could give its last piece away, for what would look like a draw.
                && (reason != Reason::Elimination || !looks_ahead || best_of(position, &others, 2).0 > 0)
                && *right == winning
        }
        Kind::MateAtLimit => {
            !captures.is_empty()
                && quiet.iter().any(|&mv| wins_at_once(position, mv, Reason::Checkmate))
                && none_in(&right, &captures)
        }
        Kind::FreePiece => {
            let endless = with_plies_left(position, NO_LIMIT);
            captures.len() == 1
                && legal.len() >= MIN_MOVES
                && (2..=4).all(|plies| takes(NO_LIMIT, plies))
                // Nothing but the points must speak for it.
                && (2..=4).all(|plies| none_in(&reversed_favourites(&endless, plies), &captures))
                && *right == captures
        }
        Kind::Tactic(plies) => {
            let best = favourites(position, plies);
            legal.len() >= MIN_MOVES
                && best.len() == 1
                && (1..plies).all(|fewer| none_in(&favourites(position, fewer), &best))
                && favourites(position, plies + 1) == best
                && *right == best
        }
        Kind::ChoiceOfCaptures => {
            let best = LazyCell::new(|| favourites(position, 2));
            // An engine that sees no difference is likeliest to play the first, the last or the dearest.
            captures.len() >= 4
                && best.len() == 1
                && all_in(&best, &captures[1..captures.len() - 1])
                && none_in(&best, &best_of(position, &captures, 1).1)
                && favourites(position, 3) == *best
                // Under a low limit, such an engine tells moves apart only by who is ahead.
                && (position.rules().quiet_limit() > 4 || only_one_stays_ahead(position))
                && *right == *best
        }
        Kind::CaptureBeforeReply => {
            is_mostly_quiet && (2..=3).all(|plies| takes(left, plies)) && *right == captures
        }
    }
}

fn only_one_stays_ahead(position: &Position) -> bool {
    let endless = with_plies_left(position, NO_LIMIT);
    let stays_ahead = |mv: &Move| best_of(&endless, &[*mv], 3).0 > 0;
    position.legal_moves().into_iter().filter(stays_ahead).count() == 1
}

fn all_in(moves: &[Move], others: &[Move]) -> bool {
    moves.iter().all(|mv| others.contains(mv))
}

fn none_in(moves: &[Move], others: &[Move]) -> bool {
    !moves.iter().any(|mv| others.contains(mv))
}

/// The same pieces, with so many quiet plies left before the count ends the game.
fn with_plies_left(position: &Position, left: u8) -> Position {
    let mut setup = Setup::from(position);
    let limit = position.rules().quiet_limit().max(left);
    setup.quiet_count = (limit - left).into();
    let rules = position.rules().with_quiet_limit(limit).expect("it is in range");
    setup.position(rules).expect("the pieces are those of a position")
}

fn wins_at_once(position: &Position, mv: Move, reason: Reason) -> bool {
    let ending = position.play(mv).ok().and_then(|after| after.ending());
    ending.is_some_and(|ending| (ending.winner, ending.reason) == (Some(position.turn()), reason))
}

/// Those that keep a win or a draw, in the order of the legal moves.
fn right_moves(position: &Position, judge: &mut Engine) -> Vec<Move> {
    let outcome = judge.value(position).outcome();
    let mut moves = position.legal_moves();
    moves.retain(|&mv| {
        let after = position.play(mv).expect("the move is legal");
        outcome != Outcome::Loss && (-judge.value(&after)).outcome() == outcome
    });
    moves
}

/// How best play ends the game.
fn ends_by(position: &Position, judge: &mut Engine) -> Option<Reason> {
    let line = judge.analyse(position).pv;
    let end = line.into_iter().try_fold(*position, |before, mv| before.play(mv)).ok()?;
    Some(end.ending()?.reason)
}
