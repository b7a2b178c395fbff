//! `chessquito.Board`. Where python-chess has a name for a thing, it has that name.

use chessquito::{Color, Game, Move, Piece, Position, Reading, Reason, Rules, Square, api};
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyList, PySet, PyTuple};

use crate::answers::answer;
use crate::arguments::{self, Argument, Kwargs, number, value_error};
use crate::imports::imports;
use crate::piece::PyPiece;
use crate::state::Guarded;
use crate::waiting::interruptibly;
use crate::{key, moves, overlay, pickling, tags};

/// A position, with the moves that led to it.
///
/// With no variant, the FEN's pieces decide, and else it is "queen". The house rules are
/// quiet_limit, pawn_value and king_placement. A move may be a Move, or text in coordinates or SAN.
#[pyclass(module = "chessquito", frozen, subclass)]
pub struct Board {
    game: Guarded<Game>,
}

impl From<Game> for Board {
    fn from(game: Game) -> Self {
        Self { game: Guarded::new(game) }
    }
}

impl Board {
    pub fn starting_at(position: Position) -> Self {
        Game::new(position).into()
    }

    pub fn position(&self) -> Position {
        self.game.with(|game| *game.position())
    }

    /// A copy of the game so far.
    pub fn game(&self) -> Game {
        self.game.with(|game| game.clone())
    }

    /// The legal move that `text` names.
    fn read(&self, text: &str) -> PyResult<Move> {
        self.game.with(|game| moves::parse(game, text))
    }

    /// That move with its position, taken together since another thread may be playing.
    fn read_in_position(&self, text: &str) -> PyResult<(Position, Move)> {
        self.game.with(|game| Ok((*game.position(), moves::parse(game, text)?)))
    }

    fn position_after(&self, text: &str) -> PyResult<Position> {
        let (position, mv) = self.read_in_position(text)?;
        position.play(mv).map_err(value_error)
    }

    /// A board of the same class and with the same attributes, for another game. With the `memo`
    /// of a deep copy, the attributes are copied too.
    fn copy_with<'py>(
        board: &Bound<'py, Self>,
        game: Game,
        memo: Option<Argument<'_, 'py>>,
    ) -> PyResult<Bound<'py, Self>> {
        let py = board.py();
        if board.is_exact_instance_of::<Self>() {
            return Bound::new(py, Self::from(game));
        }
        let new = py.get_type::<Self>().call_method1("__new__", (board.get_type(),))?;
        let new = new.cast_into::<Self>()?;
        new.get().game.set(game);
        imports(py)?.subclasses.call_method1(py, "copy_attributes", (board, &new, memo))?;
        Ok(new)
    }
}

/// A `LegalMoves`: a list in which a move is found by any spelling that it has in `position`.
pub fn legal_move_list<'py>(
    py: Python<'py>,
    position: Position,
    moves: &[Move],
) -> PyResult<Bound<'py, PyAny>> {
    let imports = imports(py)?;
    let legal = imports.legal_moves.bind(py).call1((moves::list(py, moves)?,))?;
    legal.setattr(&imports.board_attribute, Board::starting_at(position))?;
    Ok(legal)
}

fn has_ended_by(position: Position, reason: Reason) -> bool {
    position.ending().is_some_and(|ending| ending.reason == reason)
}

fn no_move_played() -> PyErr {
    PyIndexError::new_err("no move has been played")
}

#[pymethods]
impl Board {
    // The arguments are left to `__init__`, so that a subclass can have others.
    #[new]
    #[pyo3(
        signature = (*_arguments, **_keywords),
        text_signature = "(variant=None, fen=None, **house_rules)"
    )]
    fn new(_arguments: Argument, _keywords: Option<Kwargs>) -> Self {
        Self::starting_at(Position::new(Rules::default()))
    }

    #[pyo3(signature = (variant=None, fen=None, **house_rules))]
    fn __init__(
        &self,
        variant: Option<&str>,
        fen: Option<&str>,
        house_rules: Option<Kwargs>,
    ) -> PyResult<()> {
        self.game
            .set(arguments::reading(variant, house_rules)?.game(fen, &[]).map_err(value_error)?);
        Ok(())
    }

    /// The variant and the house rules.
    #[getter]
    fn rules(&self, py: Python) -> PyResult<Py<PyAny>> {
        answer(py, "Rules", &self.position().rules())
    }

    /// WHITE or BLACK.
    #[getter]
    fn turn(&self) -> bool {
        self.position().turn() == Color::White
    }

    /// 1 at first, and one more after each ply of Black's.
    #[getter]
    fn fullmove_number(&self) -> u32 {
        self.position().move_number()
    }

    /// The plies since the last capture. Drops do not count.
    #[getter]
    fn halfmove_clock(&self) -> u8 {
        self.position().quiet_count()
    }

    /// The plies before this position, by its move number and its turn.
    fn ply(&self) -> u64 {
        let position = self.position();
        let before_white = 2 * (u64::from(position.move_number()) - 1);
        if position.turn() == Color::White { before_white } else { before_white + 1 }
    }

    /// A new list of the legal moves, in which any spelling of one is found. A finished game has none.
    #[getter]
    fn legal_moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let position = self.position();
        legal_move_list(py, position, &position.legal_moves())
    }

    /// A new list of the moves played. To change it does not change the board.
    #[getter]
    fn move_stack<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        moves::list(py, &self.game.with(|game| game.moves().to_vec()))
    }

    /// Plays a move. An illegal one raises ValueError, and changes nothing.
    fn push(&self, r#move: &str) -> PyResult<()> {
        self.game.with(|game| game.play(moves::parse(game, r#move)?).map_err(value_error))
    }

    /// As push, and returns the move.
    fn push_san<'py>(board: &Bound<'py, Self>, san: &str) -> PyResult<Bound<'py, PyAny>> {
        let mv = board.get().parse_san(board.py(), san)?;
        // By its name, since a subclass may have its own.
        board.call_method1("push", (mv,))?;
        Ok(mv.clone())
    }

    /// As push, and returns the move.
    fn push_uci<'py>(board: &Bound<'py, Self>, uci: &str) -> PyResult<Bound<'py, PyAny>> {
        Self::push_san(board, uci)
    }

    /// As push, and returns the move in SAN.
    fn san_and_push(board: &Bound<Self>, r#move: &str) -> PyResult<String> {
        let san = board.get().san(r#move)?;
        Self::push_san(board, r#move)?;
        Ok(san)
    }

    /// Takes back the last move, and returns it.
    fn pop<'py>(&self, py: Python<'py>) -> PyResult<&'py Bound<'py, PyAny>> {
        moves::to_python(py, self.game.with(Game::undo).ok_or_else(no_move_played)?)
    }

    /// The last move.
    fn peek<'py>(&self, py: Python<'py>) -> PyResult<&'py Bound<'py, PyAny>> {
        let last = self.game.with(|game| game.moves().last().copied());
        moves::to_python(py, last.ok_or_else(no_move_played)?)
    }

    /// Goes back to the empty board, under the same rules, and forgets the moves.
    fn reset(&self) {
        self.game.with(|game| *game = Game::new(Position::new(game.start().rules())));
    }

    /// Starts from a FEN, under the same rules. A bad one raises ValueError, and changes nothing.
    fn set_fen(&self, fen: &str) -> PyResult<()> {
        let reading = Reading::under(self.position().rules());
        self.game.set(reading.game(Some(fen), &[]).map_err(value_error)?);
        Ok(())
    }

    /// Forgets the moves, and keeps the position.
    fn clear_stack(&self) {
        self.game.with(|game| *game = Game::new(*game.position()));
    }

    /// The legal move that a text names.
    fn parse_san<'py>(&self, py: Python<'py>, san: &str) -> PyResult<&'py Bound<'py, PyAny>> {
        moves::to_python(py, self.read(san)?)
    }

    /// The legal move that a text names.
    fn parse_uci<'py>(&self, py: Python<'py>, uci: &str) -> PyResult<&'py Bound<'py, PyAny>> {
        self.parse_san(py, uci)
    }

    /// The legal move from one square to another.
    fn find_move<'py>(
        &self,
        py: Python<'py>,
        from_square: &str,
        to_square: &str,
    ) -> PyResult<&'py Bound<'py, PyAny>> {
        let (from, to) = (arguments::square(from_square)?, arguments::square(to_square)?);
        self.parse_san(py, &Move::Step { from, to }.to_string())
    }

    /// A legal move in SAN, such as "Rxa3".
    fn san(&self, r#move: &str) -> PyResult<String> {
        let (position, mv) = self.read_in_position(r#move)?;
        position.san(mv).map_err(value_error)
    }

    /// A move in coordinates, such as "a1a3". It need be legal only if it is given in SAN.
    fn uci(&self, r#move: &str) -> PyResult<String> {
        let mv = self.read(r#move).or_else(|error| r#move.parse().map_err(|_| error))?;
        Ok(mv.to_string())
    }

    /// A line from here, in SAN with its numbers.
    fn variation_san(&self, variation: Argument) -> PyResult<String> {
        let mut line = Game::new(self.position());
        for text in arguments::items("the variation", variation)? {
            line.play(moves::parse(&line, text?.extract()?)?).map_err(value_error)?;
        }
        line.start().san_line(line.moves()).map_err(value_error)
    }

    /// Whether push would take this.
    fn is_legal(&self, r#move: &str) -> bool {
        self.position().parse_move(r#move).is_ok()
    }

    /// Whether a legal move takes a piece.
    fn is_capture(&self, r#move: &str) -> PyResult<bool> {
        let (position, mv) = self.read_in_position(r#move)?;
        Ok(position.piece_at(mv.to()).is_some())
    }

    /// Whether a legal move leaves the other king attacked.
    fn gives_check(&self, r#move: &str) -> PyResult<bool> {
        Ok(self.position_after(r#move)?.in_check())
    }

    /// Whether a legal move ends the game by checkmate.
    fn gives_checkmate(&self, r#move: &str) -> PyResult<bool> {
        Ok(has_ended_by(self.position_after(r#move)?, Reason::Checkmate))
    }

    /// Whether the king of the player to move is attacked.
    fn is_check(&self) -> bool {
        self.position().in_check()
    }

    /// Whether pieces remain to be dropped.
    fn is_placing(&self) -> bool {
        self.position().is_placing()
    }

    /// Whether the game has ended by checkmate.
    fn is_checkmate(&self) -> bool {
        has_ended_by(self.position(), Reason::Checkmate)
    }

    /// Whether the game has ended by stalemate, which needs kings.
    fn is_stalemate(&self) -> bool {
        has_ended_by(self.position(), Reason::Stalemate)
    }

    /// Whether a rule has ended the game. No draw has to be claimed, so claim_draw changes nothing.
    #[pyo3(signature = (*, claim_draw=false))]
    fn is_game_over(&self, #[allow(unused_variables)] claim_draw: bool) -> bool {
        self.position().ending().is_some()
    }

    /// "1-0", "0-1", "1/2-1/2", or "*" while the game goes on.
    #[pyo3(signature = (*, claim_draw=false))]
    fn result(&self, #[allow(unused_variables)] claim_draw: bool) -> &'static str {
        self.position().ending().map_or("*", |ending| ending.result())
    }

    /// How the game ended, or None.
    #[pyo3(signature = (*, claim_draw=false))]
    fn outcome(
        &self,
        py: Python,
        #[allow(unused_variables)] claim_draw: bool,
    ) -> PyResult<Option<Py<PyAny>>> {
        let ending = self.position().ending().map(api::Ending::from);
        ending.map(|ending| answer(py, "Ending", &ending)).transpose()
    }

    /// What stands on a square such as "a1", or None.
    fn piece_at(&self, square: &str) -> PyResult<Option<PyPiece>> {
        let (position, square) = (self.position(), arguments::square(square)?);
        Ok(position.piece_at(square).map(|piece| PyPiece::new(&position, piece)))
    }

    /// The name of what stands on a square, such as "rook", or None.
    fn piece_type_at(&self, square: &str) -> PyResult<Option<&'static str>> {
        Ok(self.position().piece_at(arguments::square(square)?).map(|(_, piece)| piece.name()))
    }

    /// The colour of what stands on a square, or None.
    fn color_at(&self, square: &str) -> PyResult<Option<bool>> {
        let piece = self.position().piece_at(arguments::square(square)?);
        Ok(piece.map(|(color, _)| color == Color::White))
    }

    /// The square of a player's king, or None if it is not on the board.
    fn king(&self, color: bool) -> Option<String> {
        let square = self.position().square_of(arguments::color(color), Piece::King);
        square.map(|square| square.to_string())
    }

    /// The set of squares where a player has such a piece. There is one at most.
    fn pieces<'py>(
        &self,
        py: Python<'py>,
        piece_type: &str,
        color: bool,
    ) -> PyResult<Bound<'py, PySet>> {
        let piece = arguments::piece_type(piece_type)?;
        let square = self.position().square_of(arguments::color(color), piece);
        PySet::new(py, square.map(|square| square.to_string()))
    }

    /// How many pieces are on the board.
    fn piece_count(&self) -> usize {
        let position = self.position();
        Square::all().filter(|&square| position.piece_at(square).is_some()).count()
    }

    /// The pieces on the board, by square.
    fn piece_map<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let (position, pieces) = (self.position(), PyDict::new(py));
        for square in Square::all() {
            if let Some(piece) = position.piece_at(square) {
                pieces.set_item(square.to_string(), PyPiece::new(&position, piece))?;
            }
        }
        Ok(pieces)
    }

    /// The pieces that a player has yet to drop.
    fn hand(&self, color: bool) -> Vec<PyPiece> {
        let (position, color) = (self.position(), arguments::color(color));
        position
            .hand(color)
            .into_iter()
            .map(|piece| PyPiece::new(&position, (color, piece)))
            .collect()
    }

    /// The points of a player's pieces on the board.
    fn material(&self, color: bool) -> u8 {
        self.position().material(arguments::color(color))
    }

    /// The position as a FEN.
    fn fen(&self) -> String {
        self.position().fen()
    }

    /// The part of the FEN that says what stands where, without the hands.
    fn board_fen(&self) -> String {
        self.fen().chars().take_while(|&c| c != '[').collect()
    }

    /// The game as PGN, with tags such as White="Zoé". One that would change the game raises ValueError.
    #[pyo3(signature = (**tags))]
    fn pgn(&self, tags: Option<Kwargs>) -> PyResult<String> {
        let given = tags::from_kwargs(tags)?;
        let game = self.game();
        tags::check(&game, &[], &given)?;
        Ok(tags::record(&game, &given).to_string())
    }

    /// The number of legal lines of so many plies.
    fn perft(&self, depth: Argument) -> PyResult<u64> {
        let (position, plies) = (self.position(), number("depth", depth, 0..=u8::MAX)?);
        interruptibly(depth.py(), move |stop| position.perft_until(plies.into(), stop))
    }

    /// A number below 2**63 that only this position has, under these rules, whatever led to it.
    fn key(&self) -> u64 {
        key::of(&self.position())
    }

    /// A board that goes its own way. It keeps all the moves, or none if stack is False, or so many.
    #[pyo3(signature = (*, stack=None), text_signature = "($self, *, stack=True)")]
    fn copy<'py>(board: &Bound<'py, Self>, stack: Option<Argument>) -> PyResult<Bound<'py, Self>> {
        let kept = match stack {
            Some(stack) if !stack.is(PyBool::new(board.py(), true)) => {
                number("stack", stack, 0..=usize::MAX)?
            }
            _ => usize::MAX,
        };
        let game =
            board.get().game.with(|game| game.after(game.moves().len().saturating_sub(kept)));
        Self::copy_with(board, game, None)
    }

    /// The board before the first move.
    fn root<'py>(board: &Bound<'py, Self>) -> PyResult<Bound<'py, Self>> {
        let start = board.get().game.with(|game| *game.start());
        Self::copy_with(board, Game::new(start), None)
    }

    fn __copy__<'py>(board: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        board.call_method0("copy")
    }

    #[pyo3(signature = (memo, /))]
    fn __deepcopy__<'py>(
        board: &Bound<'py, Self>,
        memo: Argument<'_, 'py>,
    ) -> PyResult<Bound<'py, Self>> {
        Self::copy_with(board, board.get().game(), Some(memo))
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.key() == other.key()
    }

    fn __hash__(&self) -> u64 {
        key::hash(&self.position())
    }

    fn __reduce__<'py>(board: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        let (py, saved) = (board.py(), pickling::save(&board.get().game())?);
        if board.is_exact_instance_of::<Self>() {
            Ok((board.get_type(), PyTuple::empty(py), saved).into_pyobject(py)?.into_any())
        } else {
            imports(py)?.subclasses.bind(py).call_method1("reduce", (board, saved))
        }
    }

    #[pyo3(signature = (state, /))]
    fn __setstate__(&self, state: &Bound<PyTuple>) -> PyResult<()> {
        self.game.set(pickling::load(state)?);
        Ok(())
    }

    fn __str__(&self) -> String {
        self.position().diagram()
    }

    fn __repr__(board: &Bound<Self>) -> PyResult<String> {
        Ok(format!("<{}: {:?}>", board.get_type().getattr("__name__")?, board.get().position()))
    }

    /// The position as an SVG picture, with the last move marked.
    ///
    /// An arrow is a pair of squares, with a colour or not, and from a square to itself it is a
    /// ring. Each of the squares gets a cross. The size is in pixels.
    #[pyo3(signature = (*, arrows=None, squares=None, size=None))]
    fn svg(
        &self,
        arrows: Option<Argument>,
        squares: Option<Argument>,
        size: Option<Argument>,
    ) -> PyResult<String> {
        Ok(self.game().svg_with(&overlay::read(arrows, squares, size)?))
    }

    fn _repr_svg_(&self) -> String {
        self.game().svg()
    }
}
