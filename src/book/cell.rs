//! A value in one byte, ordered so that the best move is a plain maximum.
//!
//! ```text
//!    0        1     …    126     127     128    …    253       255
//! NO_MOVE  loss in 0  loss in 125  draw  win in 125  win in 0  ILLEGAL
//! ```

use crate::rules::{Outcome, Value};

/// What is left when no move has been found. It is also the value of a move to an illegal cell.
pub(crate) const NO_MOVE: u8 = 0;
/// Two pieces share a square, or a king can be captured: that capture beats every other move.
pub(crate) const ILLEGAL: u8 = 255;
pub(crate) const DRAW: u8 = 127;
/// The longest distance that has a cell. A solve that reaches it fails, since one more reads as a draw.
pub(crate) const MAX_PLIES: u8 = 125;

pub(crate) fn encode(value: Value) -> u8 {
    match value {
        Value::Loss(plies) => 1 + plies,
        Value::Draw => DRAW,
        Value::Win(plies) => 253 - plies,
    }
}

#[inline(always)]
pub(crate) fn decode(cell: u8) -> Option<Value> {
    match cell {
        1..DRAW => Some(Value::Loss(cell - 1)),
        DRAW => Some(Value::Draw),
        128..=253 => Some(Value::Win(253 - cell)),
        _ => None,
    }
}

pub(crate) fn at_end(outcome: Outcome) -> u8 {
    encode(Value::at_end(outcome))
}

/// The cell of a move, from the cell of the position that it leads to.
#[inline(always)]
pub(crate) fn one_ply_earlier(cell: u8) -> u8 {
    254u8.wrapping_sub(cell).wrapping_add(u8::from(cell > DRAW)).wrapping_sub(u8::from(cell < DRAW))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cells_follow_values() {
        let values = (0..MAX_PLIES).flat_map(|plies| [Value::Win(plies), Value::Loss(plies)]);
        for value in values.chain([Value::Draw]) {
            assert_eq!(decode(one_ply_earlier(encode(value))), Some(value.one_ply_earlier()));
        }
        assert_eq!(one_ply_earlier(ILLEGAL), NO_MOVE);
    }
}
