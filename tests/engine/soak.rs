//! Thousands of commands in random order and timing.

use std::collections::VecDeque;
use std::time::Duration;

use chessquito::{Position, Rules, Variant};

use crate::common::*;

const GOES: [&str; 10] = [
    "go",
    "go depth 3",
    "go depth 14",
    "go nodes 500",
    "go movetime 2",
    "go infinite",
    "go ponder",
    "go wtime 30 btime 30 winc 1 binc 1",
    "go ponder movetime 1",
    "go mate 3",
];
const OTHERS: [&str; 22] = [
    "stop",
    "stop",
    "stop",
    "isready",
    "isready",
    "ponderhit",
    "d",
    "legal",
    "legal san",
    "fen",
    "uci",
    "\u{1}\u{ff} rubbish",
    "",
    "setoption name Threads value 1",
    "setoption name Threads value 3",
    "setoption name MultiPV value 1",
    "setoption name MultiPV value 4",
    "setoption name Hash value 2",
    "setoption name Clear Hash",
    "setoption name OwnBook value false",
    "setoption name OwnBook value true",
    "setoption name Hash value x",
];

/// Sends `rounds` of 200 commands, checks the answers, and calls `after_round` between them.
fn soak(seed: u64, rounds: usize, options: &str, mut after_round: impl FnMut(&Session)) {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut session = start_engine();
    session.send(options);
    let mut rules = Rules::default();
    let mut board = Some(Position::new(rules));
    for _ in 0..rounds {
        let (mut asked, mut pings) = (VecDeque::new(), 0);
        for _ in 0..200 {
            let command = match random.u8(..20) {
                0..5 => {
                    asked.push_back(board);
                    random.choice(GOES).unwrap().into()
                }
                5..8 => {
                    let positions = random_positions(rules, 1, random.u64(..));
                    board = random.choice(positions);
                    format!("position fen {}", board.unwrap())
                }
                8 => {
                    rules = Rules::new(random.choice(Variant::ALL).unwrap());
                    board = Some(Position::new(rules));
                    format!("newgame {}", rules.variant())
                }
                9 => {
                    board = None;
                    "position moves a1a9".into()
                }
                10 => {
                    asked.push_back(None);
                    "go depth".into()
                }
                11 => format!("setoption name Skill Level value {}", random.u8(..60).min(20)),
                _ => random.choice(OTHERS).unwrap().into(),
            };
            pings += usize::from(command == "isready");
            session.send(&command);
            if random.u8(..4) == 0 {
                std::thread::sleep(Duration::from_micros(random.u64(..2000)));
            }
        }
        for line in session.ask("stop\nhelp", "quit ") {
            pings -= usize::from(line == "readyok");
            match line.strip_prefix("bestmove ").map(|mv| (mv, asked.pop_front().expect("a go"))) {
                Some((mv, Some(board))) => {
                    assert!(board.play(mv.parse().unwrap()).is_ok(), "{mv} in {board:?}")
                }
                Some((mv, None)) => assert_eq!(mv, "(none)"),
                None => assert!(
                    !line.contains("readyok") || line == "readyok" || line.starts_with("isready")
                ),
            }
        }
        assert_eq!((asked.len(), pings), (0, 0));
        after_round(&session);
    }
    let (rest, status) = session.finish();
    assert!(rest.is_empty() && status.success());
}

#[test]
fn each_go_gets_one_legal_bestmove() {
    soak(1, 25, "", |_| ());
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "slow: cargo test -- --ignored"]
fn memory_stays_flat() {
    let mut kilobytes = Vec::new();
    soak(2, 60, "setoption name TableMemory value 0", |session| {
        let status =
            std::fs::read_to_string(format!("/proc/{}/status", session.child.id())).unwrap();
        let field = status.split_once("RssAnon:").unwrap().1.split_whitespace().next();
        kilobytes.push(field.unwrap().parse::<u64>().unwrap());
    });
    assert!(kilobytes[59] < kilobytes[9] + 8 * 1024, "{kilobytes:?}");
}
