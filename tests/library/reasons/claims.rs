//! Judges what a sentence claims, by the rules and by the line that comes with it.

use chessquito_core::{Color, Move, Outcome, Piece, Position, Reason, Setup, Square};

use super::words::Word;

/// What is forced, with no number of moves, must come within this many plies of the first move.
const HORIZON: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Claim {
    CouldDrop,
    CouldStep,
    CouldTake,
    IsMate,
    MateInOne,
    ForcedMate,
    ForcedWin,
    ForcedNoMove,
    ForcedElimination,
    LastPiece,
    EndsBlocked,
    CountRunsOut,
    HasCapture,
    LevelNow,
    BehindNow,
    EndsLevel,
    GainerEndsAhead,
    StillPlacing,
    TakenAtOnce,
    NoRecapture,
    UselessRecapture,
    NothingGiven,
    GivenIsLess,
    GivesCheck,
    Threatens,
    NoGoodMove,
    WinsPoints,
    /// The outcome of the move played.
    Played(Outcome),
    /// The outcome of the best move.
    Best(Outcome),
}

/// A player's lead in points, with the pieces in hand.
pub fn lead(position: &Position, player: Color) -> i32 {
    let total = |color| {
        let in_hand =
            position.hand(color).into_iter().map(|piece| position.rules().piece_value(piece));
        i32::from(position.material(color) + in_hand.sum::<u8>())
    };
    total(player) - total(!player)
}

/// The legal captures on a square.
pub fn captures_on(position: &Position, square: Square) -> Vec<Move> {
    captures(position).into_iter().filter(|mv| mv.to() == square).collect()
}

pub fn captures(position: &Position) -> Vec<Move> {
    position.legal_moves().into_iter().filter(|mv| position.piece_at(mv.to()).is_some()).collect()
}

/// The lead of the player to move, once neither side gains by another capture.
fn settled_lead(position: &Position) -> i32 {
    let after = |mv| -settled_lead(&position.play(mv).unwrap());
    captures(position).into_iter().map(after).fold(lead(position, position.turn()), i32::max)
}

/// Whether the piece on `from` attacks `to`.
pub fn attacks(position: &Position, from: Square, to: Square) -> bool {
    let files = to.file() as i8 - from.file() as i8;
    let ranks = to.rank() as i8 - from.rank() as i8;
    let distance = files.abs().max(ranks.abs());
    let (is_straight, is_diagonal) = (files == 0 || ranks == 0, files.abs() == ranks.abs());
    let is_clear = || {
        (1..distance).all(|step| {
            let file = from.file() as i8 + step * files.signum();
            let rank = from.rank() as i8 + step * ranks.signum();
            position.piece_at(Square::new(file as u8, rank as u8).unwrap()).is_none()
        })
    };
    match position.piece_at(from).unwrap().1 {
        Piece::Queen => (is_straight || is_diagonal) && is_clear(),
        Piece::Rook => is_straight && is_clear(),
        Piece::Bishop => is_diagonal && is_clear(),
        Piece::Knight => (files * ranks).abs() == 2,
        Piece::Pawn => is_diagonal && distance == 1,
        Piece::King => distance == 1,
    }
}

/// The position as if the player to move could pass, and the count started again.
fn after_passing(position: &Position) -> Option<Position> {
    let mut setup = Setup::new();
    setup.turn = !position.turn();
    for square in Square::all() {
        if let Some((color, piece)) = position.piece_at(square) {
            setup.put(square, color, piece);
        }
    }
    setup.position(position.rules()).ok()
}

/// The line that comes with a sentence.
pub struct Line {
    /// Whether it starts with another move than the one played.
    pub is_miss: bool,
    moves: Vec<Move>,
    /// Before each move, and after the last.
    positions: Vec<Position>,
    gainer: Color,
    /// The exact outcomes of the move played and of the best one.
    outcomes: [Outcome; 2],
}

impl Line {
    pub fn new(start: Position, played: Move, moves: &[Move], outcomes: [Outcome; 2]) -> Self {
        let mut positions = vec![start];
        for (ply, &mv) in moves.iter().enumerate() {
            positions.push(positions[ply].play(mv).unwrap());
        }
        let is_miss = moves[0] != played;
        let gainer = if is_miss { start.turn() } else { !start.turn() };
        Self { is_miss, moves: moves.to_vec(), positions, gainer, outcomes }
    }

    /// Whether a word is what a name in braces stands for.
    pub fn is_named_rightly(&self, name: &str, word: &Word) -> bool {
        let (gainer, sufferer) = (self.gainer, !self.gainer);
        let square_at = |ply: Option<usize>| ply.map(|ply| self.moves[ply].to());
        match (name, word) {
            ("{gainer}", &Word::Side(color)) => color == gainer,
            ("{sufferer}", &Word::Side(color)) => color == sufferer,
            ("{moves}", &Word::Number(number)) => number == self.gainers_plies().count(),
            ("{to}", &Word::Square(square)) => square == self.moves[0].to(),
            ("{taken_on}", &Word::Square(square)) => {
                Some(square) == square_at(self.first_capture())
            }
            ("{fork_square}", &Word::Square(square)) => {
                Some(square) == square_at(self.first_step())
            }
            ("{traded}", Word::Pairs(pieces)) => *pieces == self.traded(),
            (_, Word::Pieces(named)) => {
                let owner = match name {
                    "{piece}" | "{forker}" | "{given}" => gainer,
                    _ => sufferer,
                };
                let pieces: Vec<Piece> = named.iter().map(|&(_, piece)| piece).collect();
                named.iter().all(|(color, _)| color.is_none_or(|color| color == owner))
                    && self.are_these_pieces(name, &pieces)
            }
            _ => false,
        }
    }

    fn are_these_pieces(&self, name: &str, pieces: &[Piece]) -> bool {
        let lost = self.lost_by(!self.gainer);
        match name {
            "{piece}" => pieces == [self.piece_played(0)],
            "{victim}" => self.victim(0).is_some_and(|victim| pieces == [victim]),
            "{forker}" => self.first_step().is_some_and(|ply| pieces == [self.piece_played(ply)]),
            "{targets}" => pieces.len() >= 2 && pieces.iter().all(|&piece| self.is_forked(piece)),
            "{first_taken}" => lost.get(..1) == Some(pieces),
            "{later_taken}" => lost.get(1..) == Some(pieces),
            "{taken}" => pieces == self.taken(),
            "{given}" => pieces == self.given(),
            _ => false,
        }
    }

    /// `all` are the claims of the whole sentence. What is *forced* holds against every legal defence.
    pub fn bears_out(&self, claim: Claim, all: &[Claim]) -> bool {
        let (gainer, sufferer) = (self.gainer, !self.gainer);
        let (start, next) = (&self.positions[0], &self.positions[1]);
        let (end, plies) = (&self.positions[self.moves.len()], self.moves.len() - 1);
        let ends_by = |reason| end.ending().is_some_and(|ending| ending.reason == reason);
        let is_drop = matches!(self.moves[0], Move::Drop { .. });
        let can_force_win = |plies, reasons: &[Reason]| {
            self.can_force(next, plies, &|position| {
                let ending = position.ending();
                self.has_won(position) && ending.is_some_and(|end| reasons.contains(&end.reason))
            })
        };
        match claim {
            Claim::CouldDrop => is_drop,
            Claim::CouldStep => !is_drop && self.victim(0).is_none(),
            Claim::CouldTake => self.victim(0).is_some(),
            Claim::IsMate => can_force_win(0, &[Reason::Checkmate]),
            Claim::MateInOne => can_force_win(1, &[Reason::Checkmate]),
            Claim::ForcedMate => can_force_win(plies, &[Reason::Checkmate]),
            Claim::ForcedWin => self.can_force(next, plies, &|position| self.has_won(position)),
            Claim::ForcedNoMove => can_force_win(HORIZON, &[Reason::Stalemate, Reason::Checkmate]),
            Claim::ForcedElimination => can_force_win(HORIZON, &[Reason::Elimination]),
            Claim::LastPiece => {
                let pieces = Square::all().filter_map(|square| start.piece_at(square));
                !start.is_placing() && pieces.filter(|&(color, _)| color == sufferer).count() == 1
            }
            Claim::EndsBlocked => ends_by(Reason::Blocked),
            Claim::CountRunsOut => ends_by(Reason::QuietLimit),
            Claim::HasCapture => (0..=plies).any(|ply| self.victim(ply).is_some()),
            Claim::LevelNow => lead(start, sufferer) == 0,
            Claim::BehindNow => lead(start, sufferer) < 0,
            Claim::EndsLevel => {
                lead(end, gainer) == 0 && end.ending().is_some_and(|ending| ending.winner.is_none())
            }
            Claim::GainerEndsAhead => lead(end, gainer) > 0 && self.has_won(end),
            Claim::StillPlacing => next.is_placing(),
            Claim::TakenAtOnce if all.contains(&Claim::StillPlacing) => {
                self.first_capture().is_some_and(|ply| Some(ply) == self.first_step())
            }
            Claim::TakenAtOnce => self.first_capture() == Some(1),
            Claim::NoRecapture => self.recaptures().is_some_and(|(_, after)| after.is_empty()),
            Claim::UselessRecapture => self.recaptures().is_some_and(|(left, after)| {
                !after.is_empty() && after.iter().all(|position| self.wins_points(position, left))
            }),
            Claim::NothingGiven => self.lost_by(gainer).is_empty(),
            Claim::GivenIsLess => self.worth(&self.given()) < self.worth(&self.taken()),
            Claim::GivesCheck => self.first_step().is_some_and(|ply| {
                self.positions[ply + 1].in_check() && self.first_capture() > Some(ply)
            }),
            Claim::Threatens => self.first_step().is_some_and(|ply| {
                let passed = after_passing(&self.positions[ply + 1]);
                passed.is_some_and(|position| self.wins_points(&position, HORIZON))
            }),
            Claim::NoGoodMove => self.first_step().is_some_and(|ply| {
                self.first_capture() > Some(ply)
                    && self.wins_points(&self.positions[ply + 1], HORIZON - ply)
            }),
            Claim::WinsPoints => self.wins_points(next, HORIZON),
            Claim::Played(outcome) => outcome == self.outcomes[0],
            Claim::Best(outcome) => outcome == self.outcomes[1],
        }
    }

    /// What the gainer loses, but for the pieces that both sides lose.
    pub fn given(&self) -> Vec<Piece> {
        let traded = self.traded();
        self.lost_by(self.gainer).into_iter().filter(|piece| !traded.contains(piece)).collect()
    }

    /// The same for the sufferer.
    fn taken(&self) -> Vec<Piece> {
        let traded = self.traded();
        self.lost_by(!self.gainer).into_iter().filter(|piece| !traded.contains(piece)).collect()
    }

    fn traded(&self) -> Vec<Piece> {
        let gainers = self.lost_by(self.gainer);
        self.lost_by(!self.gainer).into_iter().filter(|piece| gainers.contains(piece)).collect()
    }

    fn lost_by(&self, color: Color) -> Vec<Piece> {
        let plies = (0..self.moves.len()).filter(|&ply| self.positions[ply].turn() != color);
        plies.filter_map(|ply| self.victim(ply)).collect()
    }

    fn worth(&self, pieces: &[Piece]) -> u8 {
        pieces.iter().map(|&piece| self.positions[0].rules().piece_value(piece)).sum()
    }

    fn victim(&self, ply: usize) -> Option<Piece> {
        self.positions[ply].piece_at(self.moves[ply].to()).map(|(_, piece)| piece)
    }

    fn piece_played(&self, ply: usize) -> Piece {
        self.positions[ply + 1].piece_at(self.moves[ply].to()).unwrap().1
    }

    fn gainers_plies(&self) -> impl Iterator<Item = usize> {
        (0..self.moves.len()).filter(|&ply| self.positions[ply].turn() == self.gainer)
    }

    /// The ply of the gainer's first move after placement.
    fn first_step(&self) -> Option<usize> {
        self.gainers_plies().find(|&ply| !self.positions[ply].is_placing())
    }

    /// The ply of the gainer's first capture.
    fn first_capture(&self) -> Option<usize> {
        self.gainers_plies().find(|&ply| self.victim(ply).is_some())
    }

    fn is_forked(&self, piece: Piece) -> bool {
        let Some(ply) = self.first_step() else { return false };
        let position = &self.positions[ply + 1];
        let target = position.square_of(!self.gainer, piece);
        target.is_some_and(|target| attacks(position, self.moves[ply].to(), target))
    }

    /// The positions after each way to take back the first capture, and the plies then left.
    fn recaptures(&self) -> Option<(usize, Vec<Position>)> {
        let ply = self.first_capture()?;
        let position = &self.positions[ply + 1];
        let replies = captures_on(position, self.moves[ply].to());
        let after = replies.into_iter().map(|mv| position.play(mv).unwrap());
        Some((HORIZON.saturating_sub(ply + 1), after.collect()))
    }

    fn has_won(&self, position: &Position) -> bool {
        position.ending().is_some_and(|ending| ending.winner == Some(self.gainer))
    }

    /// Whether the gainer can force a better lead than at the start, or else the game.
    fn wins_points(&self, position: &Position, plies: usize) -> bool {
        let before = lead(&self.positions[0], self.gainer);
        let aim = |position: &Position| {
            let is_safe = || position.turn() == self.gainer || -settled_lead(position) > before;
            self.has_won(position) || (lead(position, self.gainer) > before && is_safe())
        };
        // Most gains come soon, and a short search finds those much faster.
        (0..=plies).any(|plies| self.can_force(position, plies, &aim))
    }

    fn can_force(
        &self,
        position: &Position,
        plies: usize,
        aim: &dyn Fn(&Position) -> bool,
    ) -> bool {
        if aim(position) {
            return true;
        }
        if plies == 0 || position.ending().is_some() {
            return false;
        }
        let mut moves = position.legal_moves().into_iter();
        let succeeds = |mv| self.can_force(&position.play(mv).unwrap(), plies - 1, aim);
        if position.turn() == self.gainer { moves.any(succeeds) } else { moves.all(succeeds) }
    }
}
