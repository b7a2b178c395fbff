//! Positions with exactly one winning move, found in seeded random games.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use super::difficulty::{Difficulty, obvious_actions};
use super::random::{random_action, random_game};
use super::theme::{LAST_PLIES, Theme, until_plain};
use crate::engine::{Engine, perfect};
use crate::rules::{Action, ActionSet, Move, PLACEMENT_PLIES, Position, Rules, Value};
use crate::search::{Searcher, Stopped};
use crate::stop::StopHandle;

/// The search for a puzzle gives up after this many random games, so that a length that no position
/// has costs seconds. A cap in time or in nodes would not give the same answer for the same seed.
const MAX_GAMES: u32 = 500_000;
/// A drop is slow to examine, and so counts as this many games.
const GAMES_FOR_A_DROP: u32 = 5;
/// After so many games, the engine may make a part of its tablebases.
const GAMES_AT_A_TIME: u32 = 500;
/// With fewer moves to choose from, a guess would do.
const MIN_CHOICES: usize = 3;
/// A puzzle that was asked for by theme or difficulty has a plain win within this many plies.
const MAX_SHOWN: usize = 9;

/// A position in which one move wins, and no other does.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Puzzle {
    /// The position.
    pub position: Position,
    /// The winning move, then perfect play to the end. Its length is the distance of the win.
    pub solution: Vec<Move>,
    /// How many moves of the solution make the win plain. The rest need not be shown.
    pub plain_after: usize,
    /// What those moves turn on.
    pub themes: Vec<Theme>,
    /// How hard the winning move is to find.
    pub difficulty: Difficulty,
}

/// There are no puzzles of the sort that was asked for.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)] // Each message says what its case means.
pub enum PuzzleError {
    #[error("there are no {0} puzzles in {1}")]
    Theme(Theme, Rules),
    #[error("{theme} puzzles in {rules} have a difficulty of {} to {}, not {asked}", .offered.start(), .offered.end())]
    Difficulty { theme: Theme, rules: Rules, offered: RangeInclusive<u8>, asked: Difficulty },
    #[error("{0} puzzles take more than one move")]
    OneMove(Theme),
}

/// A stream of puzzles, no two of which are mirror images.
///
/// ```
/// # use chessquito_core as chessquito;
/// use chessquito::{Engine, Puzzles, Rules, Variant};
///
/// let mut puzzles = Puzzles::new(Rules::new(Variant::King), 3..=3, 1);
/// let puzzle = puzzles.find(&mut Engine::new()).unwrap();
/// assert_eq!(puzzle.position.san_line(&puzzle.solution)?, "6... Rd4+ 7. Nc4 Rxc4#");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Puzzles {
    rules: Rules,
    plies: RangeInclusive<u8>,
    theme: Option<Theme>,
    difficulty: Option<Difficulty>,
    is_one_move: bool,
    random: fastrand::Rng,
    seen: HashSet<u64>,
}

impl Puzzles {
    /// The most puzzles that our programs make at one request.
    pub const MAX_COUNT: u32 = 100_000;
    /// The lengths that a person can work out.
    pub const USUAL_PLIES: RangeInclusive<u8> = 1..=9;
    /// Every length, which suits puzzles whose solution stops where the win is plain.
    pub const ANY_PLIES: RangeInclusive<u8> = 1..=u8::MAX;

    /// Puzzles whose win takes a number of `plies`.
    pub fn new(rules: Rules, plies: RangeInclusive<u8>, seed: u64) -> Self {
        let random = fastrand::Rng::with_seed(seed);
        Self {
            rules,
            plies,
            theme: None,
            difficulty: None,
            is_one_move: false,
            random,
            seen: HashSet::new(),
        }
    }

    /// Only puzzles of this theme, and of this difficulty. With either, drops are among them.
    ///
    /// ```
    /// # use chessquito_core as chessquito;
    /// use chessquito::{Difficulty, Engine, Puzzles, Rules, Theme};
    ///
    /// let puzzles = || Puzzles::new(Rules::default(), Puzzles::ANY_PLIES, 1);
    /// let fork = puzzles().only(Some(Theme::Fork), Difficulty::new(2))?.find(&mut Engine::new());
    /// assert!(fork.unwrap().themes.contains(&Theme::Fork));
    /// assert!(puzzles().only(Some(Theme::Mate), None).is_err(), "there are no kings");
    /// # Ok::<(), chessquito::PuzzleError>(())
    /// ```
    pub fn only(
        self,
        theme: Option<Theme>,
        difficulty: Option<Difficulty>,
    ) -> Result<Self, PuzzleError> {
        let rules = self.rules;
        if let Some(theme) = theme {
            let offered = theme.difficulties(rules).ok_or(PuzzleError::Theme(theme, rules))?;
            if let Some(asked) = difficulty.filter(|asked| !offered.contains(&asked.number())) {
                return Err(PuzzleError::Difficulty { theme, rules, offered, asked });
            }
        }
        Ok(Self { theme, difficulty, ..self })
    }

    /// Puzzles as a user asks for them, who may leave anything open. With no `plies`, they have
    /// the usual lengths, or any length if a theme or a difficulty is given.
    pub fn asked(
        rules: Rules,
        plies: Option<RangeInclusive<u8>>,
        (theme, difficulty): (Option<Theme>, Option<Difficulty>),
        seed: u64,
    ) -> Result<Self, PuzzleError> {
        let puzzles = Self::new(rules, Self::USUAL_PLIES, seed).only(theme, difficulty)?;
        let usual = if puzzles.is_choosy() { Self::ANY_PLIES } else { Self::USUAL_PLIES };
        Ok(Self { plies: plies.unwrap_or(usual), ..puzzles })
    }

    /// Only the very easiest: of difficulty 1, and with a win that is plain after a single move.
    ///
    /// ```
    /// # use chessquito_core as chessquito;
    /// use chessquito::{Engine, Puzzles, Rules};
    ///
    /// let mut puzzles = Puzzles::new(Rules::default(), Puzzles::ANY_PLIES, 1).of_one_move()?;
    /// assert_eq!(puzzles.find(&mut Engine::new()).unwrap().plain_after, 1);
    /// # Ok::<(), chessquito::PuzzleError>(())
    /// ```
    pub fn of_one_move(self) -> Result<Self, PuzzleError> {
        match self.theme {
            None | Some(Theme::Capture | Theme::Countdown | Theme::Mate) => {
                Ok(Self { is_one_move: true, difficulty: Some(Difficulty::ALL[0]), ..self })
            }
            Some(theme) => Err(PuzzleError::OneMove(theme)),
        }
    }

    /// The next puzzle, or `None` if a long search finds no more.
    pub fn find(&mut self, engine: &mut Engine) -> Option<Puzzle> {
        self.find_until(engine, &StopHandle::new())
    }

    /// As [`find`](Self::find), or `None` if it is stopped first.
    pub fn find_until(&mut self, engine: &mut Engine, stop: &StopHandle) -> Option<Puzzle> {
        let start = Position::new(self.rules);
        for _ in 0..MAX_GAMES / GAMES_AT_A_TIME {
            if let Some(puzzle) = engine.until(&start, stop, |searcher| self.search(searcher))? {
                return Some(puzzle);
            } else if stop.is_stopped() {
                break;
            }
        }
        None
    }

    fn search(&mut self, searcher: &mut Searcher) -> Result<Option<Puzzle>, Stopped> {
        let mut games = 0;
        while games < GAMES_AT_A_TIME {
            let position =
                if self.is_choosy() { self.late_position() } else { Some(self.any_position()) };
            let is_drop = self.is_choosy() && position.is_some_and(|own| own.is_placing());
            games += if is_drop { GAMES_FOR_A_DROP } else { 1 };
            let Some(position) = position else { continue };
            let key = position.board.key(self.rules.variant()).0;
            if !self.seen.contains(&key)
                && let Some(puzzle) = self.examine(searcher, position)?
            {
                self.seen.insert(key);
                return Ok(Some(puzzle));
            }
        }
        Ok(None)
    }

    fn is_choosy(&self) -> bool {
        self.theme.is_some() || self.difficulty.is_some()
    }

    fn any_position(&mut self) -> Position {
        let mut game = random_game(self.rules, usize::MAX, &mut self.random);
        for _ in 0..=self.random.u32(..game.moves().len() as u32) {
            game.undo();
        }
        *game.position()
    }

    /// One from the last two drops on, unless its game has ended first.
    fn late_position(&mut self) -> Option<Position> {
        let placed = u32::from(PLACEMENT_PLIES);
        let plies = match self.theme {
            // The earlier drop takes ten times as long to examine.
            Some(Theme::Drop) => placed - 1 - u32::from(self.random.u8(..8) == 0),
            Some(_) => self.random.u32(placed + 1..placed + 14),
            None => self.random.u32(placed - 1..placed + 12),
        };
        let play = |position: Position, _| {
            Some(position.after(random_action(&position, &mut self.random)?))
        };
        let mut position = (0..plies).try_fold(Position::new(self.rules), play)?;
        // In random play, the side that is ahead seldom gets near the end of the count.
        if self.theme == Some(Theme::Countdown) {
            let limit = u32::from(self.rules.quiet_limit());
            position.board.quiet =
                self.random.u32(limit.saturating_sub(LAST_PLIES.into())..limit) as u8;
        }
        Some(position)
    }

    fn examine(
        &self,
        searcher: &mut Searcher,
        position: Position,
    ) -> Result<Option<Puzzle>, Stopped> {
        let (board, rules) = (position.board, self.rules);
        if board.is_placing() && !self.is_choosy() || board.actions(rules).len() < MIN_CHOICES {
            return Ok(None);
        }
        let has_length = |value| matches!(value, Value::Win(plies) if self.plies.contains(&plies));
        // Whichever was asked for, the length or the sort, rules out most positions and so comes first.
        if !self.is_choosy() && !has_length(searcher.value(board)?) {
            return Ok(None);
        }
        let Some(only) = self.only_winner(searcher, &position)? else { return Ok(None) };
        let value = searcher.value(board)?;
        if !has_length(value) {
            return Ok(None);
        }
        let line = perfect::line_from(searcher, board, only, value)?;
        let shown = until_plain(board, rules, &line);
        let themes: Vec<Theme> =
            Theme::ALL.iter().copied().filter(|theme| theme.fits(board, rules, shown)).collect();
        if self.is_choosy() && shown.len() > MAX_SHOWN
            || self.is_one_move && shown.len() > 1
            || self.theme.is_some_and(|theme| !themes.contains(&theme))
        {
            return Ok(None);
        }
        let difficulty = Difficulty::measure(searcher, board, ActionSet::from_iter([only]))?;
        let solution = position.moves_of(&line);
        let puzzle = Puzzle { position, solution, plain_after: shown.len(), themes, difficulty };
        Ok(self.difficulty.is_none_or(|asked| asked == difficulty).then_some(puzzle))
    }

    /// The one winning action, if there is just one, and it could be of the sort that was asked for.
    fn only_winner(
        &self,
        searcher: &mut Searcher,
        position: &Position,
    ) -> Result<Option<Action>, Stopped> {
        let (board, rules) = (position.board, self.rules);
        let fits = |action| self.theme.is_none_or(|theme| theme.may_start(board, rules, action));
        let fitting: ActionSet =
            board.actions(rules).iter().filter(|&action| fits(action)).collect();
        let too_easy = match !fitting.is_empty() && self.difficulty > Some(Difficulty::GREEDY) {
            true => obvious_actions(searcher, board)?,
            false => ActionSet::default(),
        };
        let (suitable, others): (Vec<Action>, Vec<Action>) = board
            .actions(rules)
            .iter()
            .partition(|&action| fitting.contains(action) && !too_easy.contains(action));
        // A question about a short win is far cheaper than one about any win.
        let longest = self
            .theme
            .and_then(|theme| theme.longest_win(rules))
            .unwrap_or(u8::MAX)
            .min(*self.plies.end());
        let least = Value::Win(longest).max(Value::SLOWEST_WIN);
        let mut first_of = |actions: &[Action], least, except| {
            let wins = |&action: &Action| {
                searcher.achieves(board, action, least).map(|wins| wins.then_some(action))
            };
            actions
                .iter()
                .filter(|&&action| Some(action) != except)
                .map(wins)
                .find_map(Result::transpose)
                .transpose()
        };
        let Some(winner) = first_of(&suitable, least, None)? else { return Ok(None) };
        let rival = first_of(&[others, suitable].concat(), Value::SLOWEST_WIN, Some(winner))?;
        Ok(rival.is_none().then_some(winner))
    }
}
