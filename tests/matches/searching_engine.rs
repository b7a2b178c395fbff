//! A plain alpha-beta search of three plies, as a student would write it, with a bug on demand.
//!
//! It keeps the quiet count itself, and takes only the moves from the library. Its first argument
//! is the bug. The further ones change its style, and leave it sound:
//! - `mobile`: another evaluation and order of moves;
//! - `plies=N`: another depth;
//! - `quiescent`: it follows captures past that depth;
//! - `shuffled`: it breaks ties by a hash of the position;
//! - `unhurried`: all wins are the same to it, however far off;
//! - `perft`: it knows `go perft`.

use std::env;

use chessquito::{Color, Move, Position, Reason, Rules, Setup};

const WON: i32 = 10_000;
const ANY: [i32; 2] = [-2 * WON, 2 * WON];

struct Search {
    bug: String,
    styles: Vec<String>,
    limit: i32,
    depth: i32,
    root: Color,
}

/// With the library's own count at 0, so that it never ends a game.
fn uncounted(position: &Position) -> Position {
    let mut setup = Setup::from(position);
    setup.quiet_count = 0;
    setup.position(position.rules().with_quiet_limit(20).unwrap()).unwrap()
}

fn is_quiet(position: &Position, mv: Move) -> bool {
    position.piece_at(mv.to()).is_none()
}

impl Search {
    fn is(&self, style: &str) -> bool {
        self.styles.iter().any(|own| own == style)
    }

    fn count_after(&self, position: &Position, mv: Move, count: i32, is_searching: bool) -> i32 {
        let forgets = match self.bug.as_str() {
            "no-restart" | "no-restart-exact" => true,
            "no-restart-in-search" => is_searching,
            "no-restart-in-moves" => !is_searching,
            _ => false,
        };
        let restarts = if position.is_placing() {
            self.bug != "counts-drops"
        } else {
            !is_quiet(position, mv) && !forgets
        };
        if restarts { 0 } else { count + 1 }
    }

    fn moves(&self, position: &Position) -> Vec<Move> {
        let mut moves = position.legal_moves();
        if self.bug == "no-long-moves" {
            moves.retain(|mv| !["a1a4", "a4a1", "d1d4", "d4d1"].contains(&mv.to_string().as_str()));
        }
        if self.is("shuffled") {
            fastrand::Rng::with_seed(position.mirror_key()).shuffle(&mut moves);
        }
        if self.is("mobile") {
            moves.reverse();
            moves.sort_by_key(|&mv| is_quiet(position, mv));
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
            "count-early" => count >= self.limit - 1,
            _ => count >= self.limit && !position.is_placing(),
        };
        let (reason, winner) = match position.ending() {
            Some(ending) if !(has_run_out && self.bug == "count-first") => {
                (ending.reason, ending.winner)
            }
            _ if has_run_out => {
                let lead = position.material(turn).cmp(&position.material(!turn));
                (Reason::QuietLimit, position.winner(lead.into()))
            }
            _ => return None,
        };
        let won = if self.is("unhurried") { WON } else { WON - ply };
        let score = winner.map_or(0, |winner| if winner == turn { won } else { -won });
        Some(match (self.bug.as_str(), reason) {
            ("all-draws", _)
            | ("count-draw", Reason::QuietLimit)
            | ("checkmate-draw", Reason::Checkmate)
            | ("blocked-draw", Reason::Blocked)
            | ("stalemate-draw", Reason::Stalemate | Reason::Elimination | Reason::Blocked) => 0,
            ("sign-of-count", Reason::QuietLimit) if turn == Color::Black => -score,
            ("sign-for-black", _) if self.root == Color::Black => -score,
            ("sign-of-mate", _) if reason != Reason::QuietLimit => -score,
            ("sign-of-end", _) => -score,
            ("tie-wins", _) if score == 0 => won,
            _ => score,
        })
    }

    fn evaluate(&self, position: &Position) -> i32 {
        let turn = position.turn();
        let mut score =
            100 * (i32::from(position.material(turn)) - i32::from(position.material(!turn)));
        if self.is("mobile") {
            score += 7 * position.legal_moves().len() as i32;
        }
        match self.bug.as_str() {
            "sign-of-evaluation" if turn == Color::Black => -score,
            "sign-for-black" if self.root == Color::Black => -score,
            "sign-of-points" => -score,
            "no-evaluation" => 0,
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
        let ([mut alpha, beta], mut line, mut moves) = (window, Vec::new(), self.moves(position));
        if self.bug == "grabs" {
            moves.sort_by_key(|&mv| is_quiet(position, mv));
        }
        if self.bug == "grabs" || self.bug == "first-move" {
            return (0, vec![moves[0]]);
        }
        if ply >= self.depth {
            alpha = alpha.max(self.evaluate(position));
            moves.retain(|&mv| self.is("quiescent") && !is_quiet(position, mv) && alpha < beta);
        }
        // These choose a child in a wrong way, and so cannot prune.
        let (sign, takes_least) = match self.bug.as_str() {
            "no-negation" => (1, false),
            "minimum" => (-1, true),
            "helpful-opponent" => (-1, position.turn() != self.root),
            _ => (-1, false),
        };
        let prunes = !["no-negation", "minimum", "helpful-opponent"].contains(&self.bug.as_str());
        for mv in moves {
            let (after, count) =
                (position.play(mv).unwrap(), self.count_after(position, mv, count, true));
            let window = if prunes { [-beta, -alpha] } else { ANY };
            let (score, rest) = self.best(&after, count, ply + 1, window);
            let score = sign * score;
            if if takes_least { score < alpha || line.is_empty() } else { score > alpha } {
                (alpha, line) = (score, [vec![mv], rest].concat());
            }
            if alpha >= beta {
                break;
            }
        }
        (alpha, line)
    }

    /// The lines of so many plies that start with each move.
    fn perft(&self, position: &Position, count: i32, plies: u32) -> Vec<(Move, u64)> {
        let lines_after = |mv| {
            let (after, count) =
                (position.play(mv).unwrap(), self.count_after(position, mv, count, true));
            let lines =
                || self.perft(&after, count, plies - 1).iter().map(|(_, lines)| lines).sum();
            (mv, if plies == 1 { 1 } else { lines() })
        };
        match self.end(position, count, 0) {
            Some(_) => Vec::new(),
            None => self.moves(position).into_iter().map(lines_after).collect(),
        }
    }

    fn report(&self, score: i32, line: &[Move]) {
        let plies = WON - score.abs();
        let pv: Vec<String> = line.iter().map(Move::to_string).collect();
        let pv = pv.join(" ");
        match self.bug.as_str() {
            "boasts" => println!("info depth 3 score mate 1 pv {0} {0}", line[0]),
            _ if self.is("unhurried") => {}
            _ if plies > 100 => println!("info depth 3 score cp {score} pv {pv}"),
            "chess-mates" if score > 0 => {
                println!("info depth 3 score mate {} pv {pv}", (plies + 1) / 2)
            }
            _ if score > 0 => println!("info depth 3 score mate {} pv {pv}", plies / 2 + 1),
            _ => println!("info depth 3 score mate -{} pv {pv}", (plies + 1) / 2),
        }
        println!("bestmove {}", line[0]);
    }
}

fn main() {
    let (bug, styles): (String, Vec<String>) =
        (env::args().nth(1).unwrap(), env::args().skip(2).collect());
    let depth = styles.iter().find_map(|style| style.strip_prefix("plies=")?.parse().ok());
    let depth = depth.unwrap_or(if bug == "shallow" { 1 } else { 3 });
    let mut search = Search { bug, styles, limit: 5, depth, root: Color::White };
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
                    let mv = mv.parse().unwrap();
                    count = search.count_after(&position, mv, count, false);
                    position = uncounted(&position.play(mv).unwrap());
                }
            }
            ["position", ..] => panic!("it knows no FEN"),
            ["go", "perft", plies] if search.is("perft") => {
                let divided = search.perft(&position, count, plies.parse().unwrap());
                divided.iter().for_each(|(mv, lines)| println!("{mv}: {lines}"));
                println!("Nodes searched: {}", divided.iter().map(|(_, lines)| lines).sum::<u64>());
            }
            ["go", ..] if search.bug == "crashes-late" && count >= search.limit - 1 => {
                panic!("the count is {count}")
            }
            ["go", ..] => {
                search.root = position.turn();
                let (score, line) = search.best(&position, count, 0, ANY);
                search.report(score, &line);
            }
            _ => {}
        }
    }
}
