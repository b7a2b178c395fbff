//! A plain alpha-beta search of three plies, as a student would write it, with a bug on demand.
//!
//! It keeps the quiet count itself, and takes only the moves from the library. Its first argument
//! is the bug. With `mobile` as a further one it has another evaluation and order of moves, and with
//! `deep` it looks four plies ahead.

use std::env;

use chessquito::{Color, Move, Position, Reason, Rules, Setup};

const WON: i32 = 10_000;

struct Search {
    bug: String,
    limit: i32,
    is_mobile: bool,
    depth: i32,
    root: Color,
}

/// With the library's own count at 0, so that it never ends a game.
fn uncounted(position: &Position) -> Position {
    let mut setup = Setup::from(position);
    setup.quiet_count = 0;
    setup.position(position.rules().with_quiet_limit(20).unwrap()).unwrap()
}

impl Search {
    fn count_after(&self, after: &Position, count: i32, is_searching: bool) -> i32 {
        let forgets = self.bug.starts_with("no-restart")
            && (is_searching || self.bug != "no-restart-in-search");
        if after.quiet_count() == 0 && !forgets { 0 } else { count + 1 }
    }

    fn moves(&self, position: &Position) -> Vec<Move> {
        let mut moves = position.legal_moves();
        if self.is_mobile {
            moves.reverse();
            moves.sort_by_key(|&mv| position.play(mv).unwrap().quiet_count() > 0);
        }
        moves
    }

    /// The score of a finished game, for the player to move.
    fn end(&self, position: &Position, count: i32, ply: i32) -> Option<i32> {
        let turn = position.turn();
        let has_run_out = match self.bug.as_str() {
            "no-count" => false,
            "no-restart-exact" => count == self.limit,
            "count-late" => count > self.limit,
            _ => count >= self.limit,
        };
        let (reason, winner) = match position.ending() {
            Some(ending) => (ending.reason, ending.winner),
            None if has_run_out => {
                let lead = position.material(turn).cmp(&position.material(!turn));
                (Reason::QuietLimit, position.winner(lead.into()))
            }
            None => return None,
        };
        let score = winner.map_or(0, |winner| if winner == turn { WON - ply } else { ply - WON });
        Some(match (self.bug.as_str(), reason) {
            ("count-draw", Reason::QuietLimit) => 0,
            ("stalemate-draw", Reason::Stalemate | Reason::Elimination | Reason::Blocked) => 0,
            ("sign-of-count", Reason::QuietLimit) if turn == Color::Black => -score,
            ("sign-for-black", _) if self.root == Color::Black => -score,
            _ => score,
        })
    }

    fn evaluate(&self, position: &Position) -> i32 {
        let turn = position.turn();
        let mut score =
            100 * (i32::from(position.material(turn)) - i32::from(position.material(!turn)));
        if self.is_mobile {
            score += 7 * position.legal_moves().len() as i32;
        }
        match self.bug.as_str() {
            "sign-of-evaluation" if turn == Color::Black => -score,
            "sign-for-black" if self.root == Color::Black => -score,
            _ => score,
        }
    }

    fn best(
        &self,
        position: &Position,
        count: i32,
        ply: i32,
        window: [i32; 2],
    ) -> (i32, Vec<Move>) {
        if let Some(score) = self.end(position, count, ply).filter(|_| ply > 0) {
            return (score, Vec::new());
        }
        if self.bug == "grabs" {
            let is_quiet = |mv: &Move| position.play(*mv).unwrap().quiet_count() > 0;
            return (
                0,
                self.moves(position).into_iter().min_by_key(is_quiet).into_iter().collect(),
            );
        }
        if ply == self.depth {
            return (self.evaluate(position), Vec::new());
        }
        let ([mut alpha, beta], mut line) = (window, Vec::new());
        for mv in self.moves(position) {
            let after = position.play(mv).unwrap();
            let count =
                if position.is_placing() { 0 } else { self.count_after(&after, count, true) };
            let (score, rest) = self.best(&after, count, ply + 1, [-beta, -alpha]);
            if -score > alpha {
                (alpha, line) = (-score, [vec![mv], rest].concat());
            }
            if alpha >= beta {
                break;
            }
        }
        (alpha, line)
    }
}

fn main() {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let has = |word: &str| arguments.iter().any(|argument| argument == word);
    let bug = arguments[0].clone();
    let depth = if bug == "shallow" { 1 } else { 3 + i32::from(has("deep")) };
    let mut search = Search { bug, limit: 5, is_mobile: has("mobile"), depth, root: Color::White };
    let (mut position, mut count) = (Position::new(Rules::default()), 0);
    for line in std::io::stdin().lines() {
        match line.unwrap().split_whitespace().collect::<Vec<_>>()[..] {
            ["uci"] => println!("option name QuietLimit type spin default 5 min 1 max 20\nuciok"),
            ["isready"] => println!("readyok"),
            ["setoption", "name", "QuietLimit", "value", limit] => {
                search.limit = limit.parse().unwrap()
            }
            ["newgame", variant] => position = Position::new(Rules::new(variant.parse().unwrap())),
            ["position", "placement", ref moves @ ..] => {
                (position, count) = (uncounted(&Position::new(position.rules())), 0);
                for mv in moves.iter().filter(|&&word| word != "moves") {
                    let after = position.play(mv.parse().unwrap()).unwrap();
                    count = if position.is_placing() {
                        0
                    } else {
                        search.count_after(&after, count, false)
                    };
                    position = uncounted(&after);
                }
            }
            ["position", ..] => panic!("it knows no FEN"),
            ["go", ..] => {
                search.root = position.turn();
                let (score, line) = search.best(&position, count, 0, [-2 * WON, 2 * WON]);
                let plies = WON - score.abs();
                let pv: Vec<String> = line.iter().map(Move::to_string).collect();
                let pv = pv.join(" ");
                match search.bug.as_str() {
                    "boasts" => println!("info depth 3 score mate 1 pv {0} {0}", line[0]),
                    _ if plies > 100 => println!("info depth 3 score cp {score} pv {pv}"),
                    _ if score > 0 => println!("info depth 3 score mate {} pv {pv}", plies / 2 + 1),
                    _ => println!("info depth 3 score mate -{} pv {pv}", (plies + 1) / 2),
                }
                println!("bestmove {}", line[0]);
            }
            _ => {}
        }
    }
}
