//! Which positions a book holds, and the place of each.

use super::layout::{self, Folding, MAX_FOLDED, Spots};
use crate::rules::{Army, Board, PLACEMENT_PLIES, ROLES, ones};

/// A book holds the positions with up to this many pieces on the board: those of the first plies,
/// and those just after a capture. Between the two, the search is quick.
pub(crate) const BOOK_PIECES: u8 = 5;

/// The positions that have the same pieces on the board, in the same phase.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Section {
    pub placing: bool,
    /// The roles of each side, a bit each.
    pub mover: u8,
    pub waiter: u8,
}

impl Section {
    pub const SLOTS: usize = 2 << (2 * ROLES);

    #[inline(always)]
    pub fn of(board: Board) -> Option<Self> {
        let in_book = board.quiet == 0 && board.mover.count() + board.waiter.count() <= BOOK_PIECES;
        in_book.then(|| Self::with_pieces_of(board))
    }

    /// As [`of`](Self::of), whether or not a book has such a section.
    #[inline(always)]
    pub fn with_pieces_of(board: Board) -> Self {
        Self {
            placing: board.is_placing(),
            mover: board.mover.roles(),
            waiter: board.waiter.roles(),
        }
    }

    /// A number below [`SLOTS`](Self::SLOTS).
    pub fn slot(self) -> usize {
        usize::from(self.placing) << (2 * ROLES) | usize::from(self.pieces())
    }

    /// A bit for each of the mover's roles, and then for each of the waiter's.
    fn pieces(self) -> u8 {
        self.mover | self.waiter << ROLES
    }

    /// How many pieces decide the class of mirror images, and how many follow.
    fn split(self) -> (usize, usize) {
        let count = self.pieces().count_ones() as usize;
        (count.min(MAX_FOLDED), count.saturating_sub(MAX_FOLDED))
    }

    /// The place of a board in this section, and the length of the section.
    #[inline(always)]
    pub fn locate(self, board: Board, foldings: &[Folding]) -> (usize, usize) {
        let (folded, rest) = self.split();
        let army = |piece: u8| if usize::from(piece) < ROLES { board.mover } else { board.waiter };
        let mut squares =
            ones(self.pieces()).map(|piece| army(piece).square(usize::from(piece) % ROLES));
        let spots = squares.by_ref().take(folded).fold(Spots::default(), Spots::then);
        let folding = &foldings[folded];
        let (class, symmetry) = folding.fold(spots);
        let taken = spots.image(symmetry).occupied(folded);
        let place = layout::rank(class, squares.map(|square| symmetry.square(square)), taken);
        (place, folding.classes.len() * layout::arrangement_count(rest, folded))
    }

    /// The cell of each board of the section, in the order of [`locate`](Self::locate).
    #[inline(always)]
    pub fn cells(self, foldings: &[Folding], cell_of: impl Fn(Board) -> u8) -> Vec<u8> {
        let (folded, rest) = self.split();
        let drops_left = if self.placing { PLACEMENT_PLIES - (folded + rest) as u8 } else { 0 };
        let mut cells = Vec::new();
        for &(class, _) in &foldings[folded].classes {
            for others in layout::arrangements(rest, class.occupied(folded)) {
                let squares = class.index() << (4 * rest) | others.index();
                let mut armies = [Army::EMPTY; 2];
                for (piece, place) in ones(self.pieces()).zip((0..folded + rest).rev()) {
                    let army = &mut armies[usize::from(piece) / ROLES];
                    *army =
                        army.with(usize::from(piece) % ROLES, (squares >> (4 * place) & 15) as u8);
                }
                cells.push(cell_of(Board {
                    mover: armies[0],
                    waiter: armies[1],
                    quiet: 0,
                    drops_left,
                }));
            }
        }
        cells
    }
}
