//! The positions of one ending, such as queen and bishop against rook and knight.

use std::collections::TryReserveError;

use super::positions::{arrangements, different_positions, with_piece};
use crate::rules::{
    Board, Color, Piece, Position, Rules, Setup, SetupError, Square, Variant, ones,
};

const AFTER_PLACEMENT: Board = Board { drops_left: 0, ..Board::EMPTY };

/// The pieces that each player has left, after placement.
///
/// ```
/// # use chessquito_core as chessquito;
/// use chessquito::{Color, Material, Piece, Rules};
///
/// let pieces = [(Color::White, Piece::Queen), (Color::Black, Piece::Rook)];
/// assert_eq!(Material::new(&pieces, None, Rules::default())?.positions().count(), 33);
/// # Ok::<(), chessquito::SetupError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Material {
    rules: Rules,
    /// White's roles, a bit each, and then Black's.
    roles: u8,
}

impl Material {
    /// In `variant`, or else in the one that the pieces tell, or else in that of `rules`.
    ///
    /// # Errors
    /// If no game has just those pieces, with White to move.
    pub fn new(
        pieces: &[(Color, Piece)],
        variant: Option<Variant>,
        rules: Rules,
    ) -> Result<Self, SetupError> {
        let mut setup = Setup::new();
        for (&(color, piece), square) in pieces.iter().zip(Square::all()) {
            setup.put(square, color, piece);
        }
        let rules = setup.infer_rules(variant, rules);
        // Only this fault depends on the squares.
        if let Err(error) = setup.position(rules)
            && !matches!(error, SetupError::KingCanBeCaptured(_))
        {
            return Err(error);
        }
        let bit = |&(color, piece): &(Color, Piece)| {
            Some(1 << (4 * color as usize + rules.variant().role_of(piece)?))
        };
        Ok(Self { rules, roles: pieces.iter().filter_map(bit).sum() })
    }

    /// One of each set of mirror images, finished or not, with White to move and a quiet count of 0.
    pub fn positions(self) -> impl Iterator<Item = Position> {
        let boards = arrangements(AFTER_PLACEMENT, self.roles, self.rules.variant());
        boards.filter_map(move |board| self.position(board))
    }

    /// Different unfinished positions at random, as [`try_random_positions`](crate::try_random_positions)
    /// gives them for a ply.
    pub fn random_positions(
        self,
        seed: u64,
    ) -> impl Iterator<Item = Result<Position, TryReserveError>> {
        different_positions(seed, move |random| {
            let put = |board: Board, piece| {
                let free = !board.occupied();
                let square = ones(free).nth(random.u32(..free.count_ones()) as usize)?;
                Some(with_piece(board, piece, square))
            };
            self.position(ones(self.roles).try_fold(AFTER_PLACEMENT, put)?)
        })
    }

    fn position(self, board: Board) -> Option<Position> {
        (!board.gives_check(self.rules)).then(|| Position::in_placement(board, self.rules))
    }
}
