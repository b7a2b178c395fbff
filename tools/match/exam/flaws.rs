//! Engines with typical bugs, as models: what would each of them play in a position?

use chessquito_core::{Color, Ending, Game, Move, Position, Reason, Rules, Setup, Variant};

/// How many plies the models look ahead, and how many the endings take.
pub const DEPTH: u8 = 3;
/// The score of a win, less so much for each ply to it. Points of material come on top.
const WON: i32 = 1000;
const PER_PLY: i32 = 50;

/// What a model gets wrong.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Flaw {
    None,
    /// It takes this ending for a draw.
    Draws(Reason),
    /// It takes every position with no legal move for a draw.
    DrawsWhenStuck,
    /// It plays on past the quiet limit.
    NoCount,
    /// Its quiet limit is so many plies longer than the true one.
    LimitOff(i8),
    /// It starts from the true count, and no capture of its search restarts that.
    NoRestartInSearch,
    /// It counts from the end of placement, and ends the game at the limit or past it.
    NoRestart,
    /// The same, but a count that has passed the limit ends nothing.
    NoRestartOnce,
    /// It takes won endings for lost ones, and lost ones for won.
    Reversed {
        when: Reversal,
        only_by_count: bool,
    },
    /// It looks only so many plies ahead.
    Shallow(u8),
    /// It takes the dearest piece, and knows of no ending.
    Greedy,
    /// It takes any piece that it can.
    Grabs,
    /// All moves are the same to it.
    Aimless,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reversal {
    Playing(Color),
    /// When this colour is to move at the end.
    EndsOn(Color),
}

/// The moves that a model might play.
pub struct Forecast {
    /// Its best, if it judges by material, and likes a quick win.
    pub likely: Vec<Move>,
    /// Its best under any evaluation at all: only the wins and losses that it sees count.
    pub possible: Vec<Move>,
}

impl Flaw {
    /// Those that can show under these rules, the sound model first.
    pub fn all(rules: Rules) -> Vec<Self> {
        let mut flaws = vec![Self::None, Self::Aimless, Self::Grabs, Self::Greedy];
        flaws.extend([Self::Shallow(1), Self::Shallow(2)]);
        flaws.extend(reasons(rules).iter().map(|&reason| Self::Draws(reason)));
        flaws.extend([Self::DrawsWhenStuck, Self::NoCount, Self::LimitOff(-1), Self::LimitOff(1)]);
        flaws.extend([Self::NoRestartInSearch, Self::NoRestart, Self::NoRestartOnce]);
        for color in Color::ALL {
            for when in [Reversal::Playing(color), Reversal::EndsOn(color)] {
                flaws.extend(
                    [false, true].map(|only_by_count| Self::Reversed { when, only_by_count }),
                );
            }
        }
        flaws
    }

    /// For the last position of a game from the empty board, which must be after placement.
    pub fn forecast(self, game: &Game) -> Forecast {
        let position = game.position();
        let model = Model {
            flaw: self,
            limit: position.rules().quiet_limit().into(),
            own: position.turn(),
        };
        let count = match self {
            Self::NoRestart | Self::NoRestartOnce => plies_since_placement(game) as i32,
            _ => position.quiet_count().into(),
        };
        let root = Node { position: without_count(position), count, ply: 0 };
        let score = |mv| match self {
            Self::Grabs if model.play(&root, mv).position.quiet_count() == 0 => WON,
            Self::Aimless | Self::Grabs => 0,
            _ => -model.search(&model.play(&root, mv), -2 * WON, 2 * WON),
        };
        let scored: Vec<(Move, i32)> =
            position.legal_moves().into_iter().map(|mv| (mv, score(mv))).collect();
        let best_by = |worth: fn(i32) -> i32| {
            let most = scored.iter().map(|&(_, score)| worth(score)).max();
            scored
                .iter()
                .filter(|&&(_, score)| Some(worth(score)) == most)
                .map(|&(mv, _)| mv)
                .collect()
        };
        Forecast { likely: best_by(|score| score), possible: best_by(|score| score / (WON / 2)) }
    }
}

/// The ways in which a game can end under these rules.
pub fn reasons(rules: Rules) -> &'static [Reason] {
    match rules.variant() {
        Variant::Queen => &[Reason::QuietLimit, Reason::Elimination],
        Variant::Pawn => &[Reason::QuietLimit, Reason::Elimination, Reason::Blocked],
        Variant::King => &[Reason::QuietLimit, Reason::Checkmate, Reason::Stalemate],
    }
}

pub fn plies_since_placement(game: &Game) -> usize {
    game.moves().iter().filter(|mv| !matches!(mv, Move::Drop { .. })).count()
}

/// The same pieces, with the quiet limit out of a model's sight, so that it can keep its own count.
fn without_count(position: &Position) -> Position {
    let mut setup = Setup::from(position);
    setup.quiet_count = 0;
    let rules = position.rules().with_quiet_limit(*Rules::QUIET_LIMITS.end());
    setup.position(rules.expect("it is in range")).expect("the pieces are those of a position")
}

struct Model {
    flaw: Flaw,
    limit: i32,
    /// The colour that it plays.
    own: Color,
}

struct Node {
    position: Position,
    /// The quiet count, as the model keeps it.
    count: i32,
    ply: u8,
}

impl Model {
    fn play(&self, node: &Node, mv: Move) -> Node {
        let restarts =
            !matches!(self.flaw, Flaw::NoRestartInSearch | Flaw::NoRestart | Flaw::NoRestartOnce);
        let position = node.position.play(mv).expect("the move is legal");
        let is_capture = position.quiet_count() == 0;
        let count = if is_capture && restarts { 0 } else { node.count + 1 };
        Node { position, count, ply: node.ply + 1 }
    }

    /// Alpha-beta. The score is for the player to move.
    fn search(&self, node: &Node, mut alpha: i32, beta: i32) -> i32 {
        let (position, turn) = (&node.position, node.position.turn());
        let lead = i32::from(position.material(turn)) - i32::from(position.material(!turn));
        let by_count = || {
            let winner = position.winner(lead.cmp(&0).into());
            self.has_run_out(node.count).then_some(Ending { winner, reason: Reason::QuietLimit })
        };
        if self.flaw == Flaw::Greedy {
            return lead;
        }
        if let Some(ending) = position.ending().or_else(by_count) {
            return self.final_score(ending, node, lead);
        }
        let depth = match self.flaw {
            Flaw::Shallow(plies) => plies,
            _ => DEPTH,
        };
        if node.ply >= depth {
            return lead;
        }
        for mv in position.legal_moves() {
            alpha = alpha.max(-self.search(&self.play(node, mv), -beta, -alpha));
            if alpha >= beta {
                break;
            }
        }
        alpha
    }

    fn has_run_out(&self, count: i32) -> bool {
        match self.flaw {
            Flaw::NoCount => false,
            Flaw::NoRestartOnce => count == self.limit,
            Flaw::LimitOff(plies) => count >= self.limit + i32::from(plies),
            _ => count >= self.limit,
        }
    }

    fn final_score(&self, ending: Ending, node: &Node, lead: i32) -> i32 {
        let (turn, won) = (node.position.turn(), WON - PER_PLY * i32::from(node.ply));
        let is_by_count = ending.reason == Reason::QuietLimit;
        let score = match ending.winner {
            Some(winner) if winner == turn => won + lead,
            Some(_) => -won + lead,
            None => 0,
        };
        match self.flaw {
            Flaw::Draws(reason) if reason == ending.reason => 0,
            Flaw::DrawsWhenStuck if !is_by_count => 0,
            Flaw::Reversed { when, only_by_count }
                if (is_by_count || !only_by_count)
                    && [Reversal::Playing(self.own), Reversal::EndsOn(turn)].contains(&when) =>
            {
                -score
            }
            _ => score,
        }
    }
}
