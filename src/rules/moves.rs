//! Moves: [`Move`] as people write them, and [`Action`] as the search stores them.

use std::fmt;

use super::{Bitboard, Piece, ROLES, Square, ones};

/// A drop such as `Q@b2`, or a move such as `a1b2`. Only a position can say if it is legal.
///
/// ```
/// # use chessquito_core as chessquito;
/// use chessquito::{Move, Piece};
///
/// assert_eq!("q@B2".parse(), Ok(Move::Drop { piece: Piece::Queen, to: "b2".parse()? }));
/// assert_eq!("a1-b2".parse::<Move>()?.to_string(), "a1b2");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(type = "string"))]
pub enum Move {
    /// A piece goes from the hand to an empty square.
    Drop {
        /// The piece to place.
        piece: Piece,
        /// Where it goes.
        to: Square,
    },
    /// A piece on the board moves, and captures whatever stands where it lands.
    Step {
        /// Where the piece stands.
        from: Square,
        /// Where it goes.
        to: Square,
    },
}

impl Move {
    /// The square where the piece lands.
    pub fn to(self) -> Square {
        match self {
            Self::Drop { to, .. } | Self::Step { to, .. } => to,
        }
    }

    /// Its text in ASCII, for a caller who writes millions.
    #[inline]
    pub fn letters(self) -> [u8; 4] {
        let name = |square: Square| [square.name().as_bytes()[0], square.name().as_bytes()[1]];
        let [first, second] = match self {
            Self::Drop { piece, .. } => [piece.letter() as u8, b'@'],
            Self::Step { from, .. } => name(from),
        };
        let [file, rank] = name(self.to());
        [first, second, file, rank]
    }

    #[inline]
    pub(crate) fn spelled(self, room: &mut [u8; 4]) -> &str {
        *room = self.letters();
        str::from_utf8(room).expect("it is ASCII")
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.spelled(&mut [0; 4]))
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// "The piece in this role goes to that square", which describes drops and moves alike.
///
/// ```text
///  5  4 3      0
/// |role| square |
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Action(pub u8);

impl Action {
    #[inline(always)]
    pub fn new(role: usize, to: u8) -> Self {
        Self((role as u8) << 4 | to)
    }

    #[inline(always)]
    pub fn role(self) -> usize {
        usize::from(self.0 >> 4) % ROLES
    }

    #[inline(always)]
    pub fn to(self) -> u8 {
        self.0 & 15
    }

    /// A number below 64, for tables.
    #[inline(always)]
    pub fn index(self) -> usize {
        usize::from(self.0) % 64
    }
}

/// A bit for each of the 64 actions: one [`Bitboard`] of targets for each role.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct ActionSet(u64);

impl ActionSet {
    #[inline(always)]
    pub fn bits(self) -> u64 {
        self.0
    }

    #[inline(always)]
    pub fn from_targets(targets: [Bitboard; ROLES]) -> Self {
        let part = |role: usize| u64::from(targets[role]) << (16 * role);
        Self(part(0) | part(1) | part(2) | part(3))
    }

    #[inline(always)]
    pub fn targets(self, role: usize) -> Bitboard {
        (self.0 >> (16 * role)) as Bitboard
    }

    /// Those actions that land on one of `squares`.
    #[inline(always)]
    pub fn landing_on(self, squares: Bitboard) -> Self {
        Self(self.0 & (u64::from(squares) * 0x0001_0001_0001_0001))
    }

    #[inline(always)]
    pub fn without(self, action: Action) -> Self {
        Self(self.0 & !(1 << action.index()))
    }

    #[inline(always)]
    pub fn contains(self, action: Action) -> bool {
        self.0 >> action.index() & 1 != 0
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline(always)]
    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// The actions in their fixed order: by role, then by square.
    #[inline(always)]
    pub fn iter(self) -> impl Iterator<Item = Action> {
        ones(self.0).map(Action)
    }
}

impl FromIterator<Action> for ActionSet {
    fn from_iter<I: IntoIterator<Item = Action>>(actions: I) -> Self {
        Self(actions.into_iter().fold(0, |set, action| set | 1 << action.index()))
    }
}
