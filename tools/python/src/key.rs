//! `Board.key()`: a position and its rules, packed in a number. Users store it, so it never changes.

use chessquito::{Color, HouseRule, Position};

use crate::moves;

const VARIANT_BITS: u32 = 2;
const QUIET_COUNT_BITS: u32 = 5;
const PLACE_BITS: u32 = 5;
const OFF_BOARD: usize = 16;

const _: () = {
    let mut bits = 2 + QUIET_COUNT_BITS + VARIANT_BITS + 8 * PLACE_BITS;
    let mut index = 0;
    while index < HouseRule::ALL.len() {
        bits += width(&HouseRule::ALL[index]);
        index += 1;
    }
    assert!(bits <= 63, "a key is below 2**63, and has no room for these house rules");
};

/// The bits that a rule's values need.
const fn width(rule: &HouseRule) -> u32 {
    u8::BITS - rule.range().end().leading_zeros()
}

pub fn of(position: &Position) -> u64 {
    let rules = position.rules().essential();
    // From the lowest bit up.
    let (mut key, mut used) = (0, 0);
    let mut add = |part: u64, bits: u32| {
        key |= part << used;
        used += bits;
    };
    for color in Color::ALL.into_iter().rev() {
        for piece in rules.variant().pieces().into_iter().rev() {
            let place = position.square_of(color, piece).map_or(OFF_BOARD, moves::square_index);
            add(place as u64, PLACE_BITS);
        }
    }
    let (mut house, mut house_bits) = (0, 0);
    for (rule, value) in rules.house_values() {
        house = house << width(rule) | u64::from(value);
        house_bits += width(rule);
    }
    add(house, house_bits);
    add(rules.variant() as u64, VARIANT_BITS);
    add(position.quiet_count().into(), QUIET_COUNT_BITS);
    add(position.is_placing().into(), 1);
    add(position.turn() as u64, 1);
    key
}

/// The key with its bits mixed. A dict starts from the low bits, which in a key tell only of
/// Black's last pieces.
pub fn hash(position: &Position) -> u64 {
    let mixed = of(position).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    mixed ^ (mixed >> 32)
}
