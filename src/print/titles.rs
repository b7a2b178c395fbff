//! Words about a game that the plan and the sheets share.

use std::cmp::Reverse;

use crate::coach::grammar::{Article, noun};
use crate::notation::Language;
use crate::rules::{KingPlacement, LEADER, Piece, Rules, Variant};
use crate::sort::sort_short;

/// Such as "with the queen".
pub(super) fn game(rules: Rules, language: Language) -> String {
    let piece = rules.variant().pieces()[LEADER];
    let is_king_first =
        rules.variant() == Variant::King && rules.king_placement() == KingPlacement::First;
    match (language, is_king_first) {
        (Language::English, false) => format!("with the {piece}"),
        (Language::English, true) => "with the king first".into(),
        (Language::French, false) => format!("avec {}", Article::The.with(piece)),
        (Language::French, true) => "avec le roi d’abord".into(),
    }
}

/// Such as "queen 5, rook 4, knight 3, bishop 2". A king has no points.
pub(super) fn points(rules: Rules, language: Language) -> String {
    let mut pieces = rules.variant().pieces().to_vec();
    pieces.retain(|&piece| piece != Piece::King);
    sort_short(&mut pieces, |&piece| Reverse(rules.piece_value(piece)));
    let name = |piece: Piece| match language {
        Language::English => piece.name(),
        Language::French => noun(piece),
    };
    let each: Vec<String> = pieces
        .into_iter()
        .map(|piece| format!("{} {}", name(piece), rules.piece_value(piece)))
        .collect();
    each.join(", ")
}
