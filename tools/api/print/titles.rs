//! Words about a game that the plan and the sheets share.

use chessquito_core::french::{Article, noun};
use chessquito_core::{KingPlacement, Language, Piece, Rules, Variant};

/// Such as "with the queen".
pub(super) fn game(rules: Rules, language: Language) -> String {
    let piece = rules.variant().leader();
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
    let worth = |points| {
        let pieces = rules.variant().pieces().into_iter();
        pieces.filter(move |&piece| piece != Piece::King && rules.piece_value(piece) == points)
    };
    // A sort would add to the size of the WebAssembly.
    let pieces = (0..=u8::MAX).rev().flat_map(worth);
    let name = |piece: Piece| match language {
        Language::English => piece.name(),
        Language::French => noun(piece),
    };
    let each: Vec<String> =
        pieces.map(|piece| format!("{} {}", name(piece), rules.piece_value(piece))).collect();
    each.join(", ")
}
