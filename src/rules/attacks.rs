//! How each piece moves, as attack bitboards that are built at compile time.

use super::{Bitboard, Piece, bit};

/// Tables by square have spare entries, all empty, so that a piece off the board needs no test.
const SLOTS: usize = 32;

/// Whether `piece` covers the offset on an empty board. Only the pawn cares about `capturing`.
const fn covers(piece: Piece, files: u8, ranks: u8, capturing: bool) -> bool {
    let straight = (files == 0) != (ranks == 0);
    let diagonal = files == ranks && files > 0;
    match piece {
        Piece::Queen => straight || diagonal,
        Piece::Rook => straight,
        Piece::Bishop => diagonal,
        Piece::Knight => files * ranks == 2,
        Piece::King => (straight || diagonal) && files <= 1 && ranks <= 1,
        Piece::Pawn if capturing => files == 1 && ranks == 1,
        Piece::Pawn => files == 0 && ranks == 1,
    }
}

const fn offset(from: u8, to: u8) -> (u8, u8) {
    ((from % 4).abs_diff(to % 4), (from / 4).abs_diff(to / 4))
}

const fn reach_table(capturing: bool) -> [[Bitboard; SLOTS]; 6] {
    let mut table = [[0; SLOTS]; 6];
    let mut entry = 0;
    while entry < 6 * 256 {
        let (piece, from, to) = (entry / 256, (entry / 16 % 16) as u8, (entry % 16) as u8);
        let (files, ranks) = offset(from, to);
        if covers(Piece::ALL[piece], files, ranks, capturing) {
            table[piece][from as usize] |= bit(to);
        }
        entry += 1;
    }
    table
}

static CAPTURE_REACH: [[Bitboard; SLOTS]; 6] = reach_table(true);
static QUIET_REACH: [[Bitboard; SLOTS]; 6] = reach_table(false);

static BETWEEN: [[Bitboard; SLOTS]; SLOTS] = {
    let mut table = [[0; SLOTS]; SLOTS];
    let mut entry = 0;
    while entry < 256 {
        let (from, to) = (entry / 16, entry % 16);
        let (files, ranks) = offset(from as u8, to as u8);
        if covers(Piece::Queen, files, ranks, false) {
            let step = (to - from) / if files > ranks { files } else { ranks } as i32;
            let mut square = from + step;
            while square != to {
                table[from as usize][to as usize] |= bit(square as u8);
                square += step;
            }
        }
        entry += 1;
    }
    table
};

/// The squares with a clear path from a square, given the pieces on one half of the board.
/// A path is clear when it is clear of both halves, so two small tables replace a 2 MB one.
static CLEAR: [[[Bitboard; 256]; 2]; 16] = {
    let mut table = [[[0; 256]; 2]; 16];
    let mut entry = 0;
    while entry < 16 * 2 * 256 {
        let (from, half, pieces) = (entry / 512, entry / 256 % 2, entry % 256);
        let mut to = 0;
        while to < 16 {
            if BETWEEN[from][to] & (pieces << (8 * half)) as u16 == 0 {
                table[from][half][pieces] |= bit(to as u8);
            }
            to += 1;
        }
        entry += 1;
    }
    table
};

/// Where `piece` could capture from `from`, if nothing stood in its way.
#[inline(always)]
pub(crate) fn capture_reach(piece: Piece, from: u8) -> Bitboard {
    CAPTURE_REACH[piece as usize][usize::from(from) % SLOTS]
}

/// Where `piece` could go from `from` without capturing, on an empty board.
#[inline(always)]
pub(crate) const fn quiet_reach(piece: Piece, from: u8) -> Bitboard {
    QUIET_REACH[piece as usize][from as usize % SLOTS]
}

/// The squares strictly between two that share a line; none otherwise.
#[inline(always)]
pub(crate) fn between(from: u8, to: u8) -> Bitboard {
    BETWEEN[usize::from(from) % SLOTS][usize::from(to) % SLOTS]
}

/// The squares that no piece of `occupied` hides from `from`.
#[inline(always)]
pub(crate) fn unobstructed(piece: Piece, from: u8, occupied: Bitboard) -> Bitboard {
    if piece == Piece::Knight {
        return Bitboard::MAX;
    }
    let [low, high] = &CLEAR[usize::from(from) % 16];
    low[usize::from(occupied & 0xff)] & high[usize::from(occupied >> 8)]
}

/// The squares that `piece` attacks from `from`, whoever stands on them.
#[inline(always)]
pub(crate) fn attacks(piece: Piece, from: u8, occupied: Bitboard) -> Bitboard {
    capture_reach(piece, from) & unobstructed(piece, from, occupied)
}
