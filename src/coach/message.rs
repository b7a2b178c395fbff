//! What a reason says, apart from any language. Each language has one template for each message.

use crate::rules::{Color, Piece, Square};

/// How a sentence names the two sides. The *mover* made the mistake, and the other side is always
/// named by its colour.
#[derive(Clone, Copy)]
pub(super) struct Voice {
    pub mover: Color,
    /// Whether the mover is "you". If not, they are named by their colour too.
    pub is_to_mover: bool,
}

pub(super) enum Message {
    /// After the move played, the game ends badly.
    AllowsEnd(End),
    /// After the better move, the game ends well.
    MissesEnd(BetterMove, End),
    /// After the move played, the other side wins points.
    LosesMaterial(Loss),
    /// After the better move, the mover wins points.
    MissesMaterial(BetterMove, Gain),
    /// Only the outcomes can be told.
    Deep(Outcomes),
}

pub(super) enum BetterMove {
    Drop { piece: Piece, to: Square },
    Step { piece: Piece, to: Square },
    Capture { piece: Piece, to: Square, victim: Piece },
}

/// How the game ends. `moves` are the winner's.
pub(super) enum End {
    Mate {
        moves: usize,
    },
    /// The defence can choose how it loses.
    Win {
        moves: usize,
    },
    Stalemate,
    LastPieceTaken {
        square: Square,
    },
    LastPieceTrapped,
    AllPiecesTaken,
    Blocked(Standing),
    Count(Standing),
    CountAfterCapture(Standing),
}

/// The mover's points at the end, against those of the other side.
#[derive(Clone, Copy)]
pub(super) enum Standing {
    Behind,
    Level,
    Ahead,
}

/// How the mover loses points. `is_later` means that pieces are still to be placed.
pub(super) enum Loss {
    Hanging {
        piece: Piece,
        square: Square,
        recapture: Recapture,
        is_later: bool,
    },
    SeveralHanging {
        first: Piece,
        square: Square,
        rest: Vec<Piece>,
        is_later: bool,
    },
    Fork {
        attacker: Piece,
        square: Square,
        targets: Vec<Piece>,
    },
    Trade {
        lost: Vec<Piece>,
        traded: Vec<Piece>,
    },
    UnevenTrade {
        lost: Vec<Piece>,
        won: Vec<Piece>,
        traded: Vec<Piece>,
    },
    Check {
        lost: Vec<Piece>,
    },
    Threat {
        lost: Vec<Piece>,
    },
    /// Nothing is threatened, but the mover may not pass.
    Zugzwang {
        lost: Vec<Piece>,
    },
}

/// How the better move wins points. `traded` are the pieces that both sides lose.
pub(super) enum Gain {
    Hanging(Recapture),
    Fork { targets: Vec<Piece> },
    Check { won: Vec<Piece> },
    Pieces { won: Vec<Piece>, traded: Vec<Piece> },
    UnevenTrade { won: Vec<Piece>, lost: Vec<Piece>, traded: Vec<Piece> },
}

/// What the owner of a captured piece can do about it.
#[derive(Clone, Copy)]
pub(super) enum Recapture {
    Impossible,
    Useless,
}

/// The outcome of the move played, and that of the best one.
#[derive(Clone, Copy)]
pub(super) enum Outcomes {
    DrawForWin,
    LossForWin,
    LossForDraw,
}

/// Such as "a, b and c", where `and` is the language's word for it.
pub(super) fn join(items: impl Iterator<Item = String>, and: &str) -> String {
    let mut items: Vec<String> = items.collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} {and} {last}", items.join(", ")) }
}

/// Such as "your queen and your rook".
pub(super) fn english_list(article: &str, pieces: &[Piece]) -> String {
    join(pieces.iter().map(|piece| format!("{article} {piece}")), "and")
}
