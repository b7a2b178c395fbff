//! `chessquito.Board`. Where python-chess has a name for a thing, it has that name.

use chessquito::{Color, Game, GameError, Move, Position, Reading, Record, Square, api};
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyString, PyTuple, PyType};

use crate::answers::answer;
use crate::arguments::{self, Given, Keywords, number, quoted, refusal};
use crate::piece::Piece;
use crate::waiting::interruptibly;
use crate::{moves, picture};

/// The first item of a pickled board. Version 1 goes on with the rules' JSON, the first FEN and the moves.
const PICKLE_VERSION: u32 = 1;

/// A position, with the moves that led to it.
///
/// With no variant, the FEN's pieces decide, and else it is "queen". The house rules are
/// quiet_limit, pawn_value and king_placement. A move may be a Move, or text in coordinates or SAN.
#[pyclass(module = "chessquito")]
pub struct Board {
    pub game: Game,
}

impl Board {
    pub fn starting_at(position: Position) -> Self {
        Self { game: Game::new(position) }
    }

    pub fn position(&self) -> Position {
        *self.game.position()
    }

    /// A copy, so that another thread may change the board during a search.
    pub fn position_of(board: &Bound<Self>) -> PyResult<Position> {
        Ok(board.try_borrow()?.position())
    }

    /// The legal move that `text` names.
    pub fn read(&self, text: &str) -> PyResult<Move> {
        let number = self.game.moves().len() + 1;
        let error = |cause| refusal(GameError::Move { number, text: text.into(), cause });
        self.game.position().parse_move(text).map_err(error)
    }

    fn play(&mut self, text: &str) -> PyResult<Move> {
        let mv = self.read(text)?;
        self.game.play(mv).map(|()| mv).map_err(refusal)
    }
}

#[pymethods]
impl Board {
    #[new]
    #[pyo3(signature = (variant=None, fen=None, **house_rules))]
    fn new(
        variant: Option<&str>,
        fen: Option<&str>,
        house_rules: Option<Keywords>,
    ) -> PyResult<Self> {
        Ok(Self {
            game: arguments::reading(variant, house_rules)?.game(fen, &[]).map_err(refusal)?,
        })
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

    /// A new list of the legal moves. A finished game has none.
    #[getter]
    fn legal_moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        moves::list(py, &self.position().legal_moves())
    }

    /// A new list of the moves played.
    #[getter]
    fn move_stack<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        moves::list(py, self.game.moves())
    }

    /// Plays a move. An illegal one raises ValueError, and changes nothing.
    fn push(&mut self, r#move: &str) -> PyResult<()> {
        self.play(r#move).map(drop)
    }

    /// As push, and returns the move.
    fn push_san<'py>(&mut self, py: Python<'py>, san: &str) -> PyResult<&'py Bound<'py, PyAny>> {
        moves::to_python(py, self.play(san)?)
    }

    /// As push, and returns the move.
    fn push_uci<'py>(&mut self, py: Python<'py>, uci: &str) -> PyResult<&'py Bound<'py, PyAny>> {
        self.push_san(py, uci)
    }

    /// Takes back the last move, and returns it.
    fn pop<'py>(&mut self, py: Python<'py>) -> PyResult<&'py Bound<'py, PyAny>> {
        self.peek(py).inspect(|_| _ = self.game.undo())
    }

    /// The last move.
    fn peek<'py>(&self, py: Python<'py>) -> PyResult<&'py Bound<'py, PyAny>> {
        let none = || PyIndexError::new_err("no move has been played");
        moves::to_python(py, *self.game.moves().last().ok_or_else(none)?)
    }

    /// The legal move that a text names.
    fn parse_san<'py>(&self, py: Python<'py>, san: &str) -> PyResult<&'py Bound<'py, PyAny>> {
        moves::to_python(py, self.read(san)?)
    }

    /// A legal move in SAN, such as "Rxa3".
    fn san(&self, r#move: &str) -> PyResult<String> {
        self.position().san(self.read(r#move)?).map_err(refusal)
    }

    /// A line from here, in SAN with its numbers.
    fn variation_san(&self, variation: Given) -> PyResult<String> {
        let mut board = Self::starting_at(self.position());
        arguments::items("the variation", variation)?
            .try_for_each(|mv| board.push(mv?.extract()?))?;
        self.position().san_line(board.game.moves()).map_err(refusal)
    }

    /// Whether push would take this.
    fn is_legal(&self, r#move: &str) -> bool {
        self.position().parse_move(r#move).is_ok()
    }

    /// Whether a legal move takes a piece.
    fn is_capture(&self, r#move: &str) -> PyResult<bool> {
        Ok(self.position().piece_at(self.read(r#move)?.to()).is_some())
    }

    /// Whether the king of the player to move is attacked.
    fn is_check(&self) -> bool {
        self.position().in_check()
    }

    /// Whether pieces remain to be dropped.
    fn is_placing(&self) -> bool {
        self.position().is_placing()
    }

    /// Whether a rule has ended the game.
    fn is_game_over(&self) -> bool {
        self.position().ending().is_some()
    }

    /// "1-0", "0-1", "1/2-1/2", or "*" while the game goes on.
    fn result(&self) -> &'static str {
        self.position().ending().map_or("*", |ending| ending.result())
    }

    /// How the game ended, or None.
    fn outcome(&self, py: Python) -> PyResult<Option<Py<PyAny>>> {
        let ending = self.position().ending().map(api::Ending::from);
        ending.map(|ending| answer(py, "Ending", &ending)).transpose()
    }

    /// What stands on a square such as "a1", or None.
    fn piece_at(&self, square: &Bound<PyString>) -> PyResult<Option<Piece>> {
        let unknown = |_| refusal(format!("{} is not a square from a1 to d4", quoted(square)));
        let (position, square) = (self.position(), square.to_str()?.parse().map_err(unknown)?);
        Ok(position.piece_at(square).map(|piece| Piece::new(&position, piece)))
    }

    /// The pieces on the board, by square.
    fn piece_map<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let (position, pieces) = (self.position(), PyDict::new(py));
        for square in Square::all() {
            if let Some(piece) = position.piece_at(square) {
                pieces.set_item(square.to_string(), Piece::new(&position, piece))?;
            }
        }
        Ok(pieces)
    }

    /// The pieces that a player has yet to drop.
    fn hand(&self, color: bool) -> Vec<Piece> {
        let (position, color) = (self.position(), arguments::color(color));
        position
            .hand(color)
            .into_iter()
            .map(|piece| Piece::new(&position, (color, piece)))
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

    /// The game as PGN, with tags such as White="Zoé".
    #[pyo3(signature = (**tags))]
    fn pgn(&self, tags: Option<Keywords>) -> PyResult<String> {
        let mut record = Record::new(self.game.clone());
        for (keyword, value) in tags.into_iter().flatten() {
            let name: &str = keyword.extract()?;
            let is_word = name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
            if !is_word || !name.starts_with(char::is_alphabetic) {
                return Err(refusal(format!("{} cannot be the name of a tag", quoted(&keyword))));
            }
            record = record.with_tag(name, value.str()?.to_str()?);
        }
        Ok(record.to_string())
    }

    /// The number of legal lines of so many plies.
    fn perft(board: &Bound<Self>, depth: Given) -> PyResult<u64> {
        let (position, depth) = (Self::position_of(board)?, number("depth", depth, 0..=u8::MAX)?);
        interruptibly(board.py(), move |stop| position.perft_until(depth.into(), stop))
    }

    /// A number below 2**63 that only this position has, under these rules, whatever led to it.
    fn key(&self) -> u64 {
        const OFF_BOARD: usize = 16;
        let (position, rules) = (self.position(), self.position().rules().essential());
        let place = |color, piece| position.square_of(color, piece).map_or(OFF_BOARD, moves::index);
        let places =
            Color::ALL.map(|color| rules.variant().pieces().map(|piece| place(color, piece)));
        // Each part, with its width in bits.
        let state = [
            (position.turn() as usize, 1),
            (position.is_placing().into(), 1),
            (position.quiet_count().into(), 5),
            (rules.variant() as usize, 2),
            (rules.quiet_limit().into(), 5),
            (rules.pawn_value().into(), 3),
            (rules.king_placement() as usize, 2),
        ];
        let parts = state.into_iter().chain(places.into_iter().flatten().map(|place| (place, 5)));
        parts.fold(0, |key, (part, bits)| key << bits | part as u64)
    }

    /// A board with the same moves, which goes its own way.
    fn copy(&self) -> Self {
        Self { game: self.game.clone() }
    }

    /// The board before the first move.
    fn root(&self) -> Self {
        Self::starting_at(*self.game.start())
    }

    fn __copy__(&self) -> Self {
        self.copy()
    }

    #[pyo3(signature = (_memo, /))]
    fn __deepcopy__(&self, _memo: Given) -> Self {
        self.copy()
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.key() == other.key()
    }

    fn __hash__(&self) -> u64 {
        // A dict starts from the low bits, which in a key tell only of Black's last pieces.
        let mixed = self.key().wrapping_mul(0x9e37_79b9_7f4a_7c15);
        mixed ^ mixed >> 32
    }

    fn __reduce__<'py>(
        &self,
        py: Python<'py>,
    ) -> PyResult<(Bound<'py, PyType>, Bound<'py, PyTuple>, Bound<'py, PyTuple>)> {
        let rules = serde_json::to_string(&self.position().rules()).map_err(refusal)?;
        let moves: Vec<String> = self.game.moves().iter().map(Move::to_string).collect();
        let state = (PICKLE_VERSION, rules, self.game.start().fen(), moves.join(" "));
        Ok((py.get_type::<Self>(), PyTuple::empty(py), state.into_pyobject(py)?))
    }

    #[pyo3(signature = (state, /))]
    fn __setstate__(&mut self, state: &Bound<PyTuple>) -> PyResult<()> {
        let version = state.get_item(0)?;
        if version.ne(PICKLE_VERSION)? {
            return Err(refusal(format!(
                "the pickled board has version {}, and this release reads version {PICKLE_VERSION}",
                quoted(&version)
            )));
        }
        let (_, rules, fen, moves): (u32, String, String, String) = state.extract()?;
        let reading = Reading::under(serde_json::from_str(&rules).map_err(refusal)?);
        self.game =
            reading.game(Some(&fen), &Vec::from_iter(moves.split_whitespace())).map_err(refusal)?;
        Ok(())
    }

    fn __str__(&self) -> String {
        self.position().diagram()
    }

    fn __repr__(&self) -> String {
        format!("<Board: {:?}>", self.position())
    }

    fn _repr_svg_(&self) -> String {
        picture::svg(&self.game)
    }
}
