//! A position, with its colours and its rules.

use super::{
    Action, Army, Board, Color, Ending, Move, OFF_BOARD, Outcome, PLACEMENT_PLIES, Piece, Rules,
    Square, ones,
};

/// A legal position: the board, the hands, the player to move, the quiet count and the rules.
///
/// ```
/// # use chessquito_core as chessquito;
/// use chessquito::{Color, Position, Rules, Variant};
///
/// let start = Position::new(Rules::new(Variant::King));
/// let position = start.play("K@b2".parse()?)?;
/// assert_eq!(position.turn(), Color::Black);
/// assert_eq!(position.fen(), "4/4/1K2/4[RNBkrnb] b - - 0 1");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Position {
    pub(crate) board: Board,
    pub(super) rules: Rules,
    pub(super) turn: Color,
    pub(super) move_number: u32,
}

impl Position {
    /// The empty board.
    pub fn new(rules: Rules) -> Self {
        Self { board: Board::EMPTY, rules, turn: Color::White, move_number: 1 }
    }

    /// The variant and house rules in force.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The player to move.
    pub fn turn(&self) -> Color {
        self.turn
    }

    /// The number of the move: 1 at first, and one more after each ply of Black's.
    pub fn move_number(&self) -> u32 {
        self.move_number
    }

    /// The plies since the last capture. Drops do not count.
    pub fn quiet_count(&self) -> u8 {
        self.board.quiet
    }

    /// Whether pieces remain to be dropped.
    pub fn is_placing(&self) -> bool {
        self.board.is_placing()
    }

    /// Whether the king of the player to move is attacked.
    pub fn in_check(&self) -> bool {
        self.board.in_check(self.rules)
    }

    /// What stands on a square.
    pub fn piece_at(&self, square: Square) -> Option<(Color, Piece)> {
        let pieces = self.rules.variant().pieces();
        let of = |color| self.army(color).role_at(square.0).map(|role| (color, pieces[role]));
        Color::ALL.into_iter().find_map(of)
    }

    /// Where a player's piece stands, if it is on the board.
    pub fn square_of(&self, color: Color, piece: Piece) -> Option<Square> {
        let square = self.army(color).square(self.rules.variant().role_of(piece)?);
        (square != OFF_BOARD).then_some(Square(square))
    }

    /// The pieces that a player has yet to drop.
    pub fn hand(&self, color: Color) -> Vec<Piece> {
        let roles = if self.is_placing() { self.army(color).absent_roles() } else { 0 };
        ones(roles).map(|role| self.rules.variant().pieces()[usize::from(role)]).collect()
    }

    /// The total value of a player's pieces on the board.
    pub fn material(&self, color: Color) -> u8 {
        self.army(color).total(self.rules)
    }

    /// The legal moves: by piece (the variant's own, rook, knight, bishop), then by target square.
    /// A finished game has none.
    ///
    /// ```
    /// # use chessquito_core as chessquito;
    /// use chessquito::{Position, Rules};
    ///
    /// let moves = Position::new(Rules::default()).legal_moves();
    /// assert_eq!((moves.len(), moves[0].to_string().as_str()), (64, "Q@a1"));
    /// ```
    pub fn legal_moves(&self) -> Vec<Move> {
        self.board.actions(self.rules).iter().map(|action| self.move_of(action)).collect()
    }

    /// How the game ended, if it has.
    ///
    /// ```
    /// # use chessquito_core as chessquito;
    /// use chessquito::{Color, Position, Reason, Rules};
    ///
    /// let position = Position::from_fen("4/4/4/q3 w", Rules::default())?;
    /// let ending = position.ending().unwrap();
    /// assert_eq!((ending.winner, ending.reason), (Some(Color::Black), Reason::Elimination));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn ending(&self) -> Option<Ending> {
        let reason = self.board.end_reason(self.rules)?;
        Some(Ending { winner: self.winner(self.board.final_outcome(self.rules)), reason })
    }

    /// Who wins, given the outcome for the player to move.
    pub fn winner(&self, outcome: Outcome) -> Option<Color> {
        match outcome {
            Outcome::Win => Some(self.turn),
            Outcome::Draw => None,
            Outcome::Loss => Some(!self.turn),
        }
    }

    /// A number that this position shares only with its mirror images, which have the same value.
    /// Exchanging the colours leaves it the same too. It may change from one release to the next.
    pub fn mirror_key(&self) -> u64 {
        self.board.key(self.rules.variant()).0
    }

    /// A player's pieces, each with its square, or with `None` if it is in hand.
    #[inline]
    pub(crate) fn pieces(&self, color: Color) -> impl Iterator<Item = (Piece, Option<Square>)> {
        let (army, is_placing) = (self.army(color), self.is_placing());
        let pieces = self.rules.variant().pieces().into_iter().enumerate();
        pieces.filter_map(move |(role, piece)| match army.square(role) {
            OFF_BOARD => is_placing.then_some((piece, None)),
            square => Some((piece, Some(Square(square)))),
        })
    }

    /// A board with the turn and the move number that its drops alone would give.
    pub(crate) fn in_placement(board: Board, rules: Rules) -> Self {
        let plies = PLACEMENT_PLIES - board.drops_left;
        let turn = Color::ALL[usize::from(plies % 2)];
        Self { board, rules, turn, move_number: u32::from(plies / 2) + 1 }
    }

    /// The position after a legal action.
    #[inline]
    pub(crate) fn after(&self, action: Action) -> Self {
        Self {
            board: self.board.after(action),
            rules: self.rules,
            turn: !self.turn,
            move_number: self.move_number.saturating_add(u32::from(self.turn == Color::Black)),
        }
    }

    pub(crate) fn move_of(&self, action: Action) -> Move {
        let to = Square(action.to());
        if self.is_placing() {
            Move::Drop { piece: self.rules.variant().pieces()[action.role()], to }
        } else {
            Move::Step { from: Square(self.board.mover.square(action.role())), to }
        }
    }

    /// The moves of a legal line that starts here.
    pub(crate) fn moves_of(&self, line: &[Action]) -> Vec<Move> {
        let mut position = *self;
        let play = |&action: &Action| {
            let mv = position.move_of(action);
            position = position.after(action);
            mv
        };
        line.iter().map(play).collect()
    }

    fn army(&self, color: Color) -> Army {
        if color == self.turn { self.board.mover } else { self.board.waiter }
    }
}
