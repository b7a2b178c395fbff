//! Reads the answer to a `go`, and checks every promise that the protocol makes about it.

use chessquito::{Position, Value};

use crate::common::*;

/// With this, a generous limit is a limit too.
pub const ESTIMATES: &str = "setoption name OwnBook value false";

#[derive(Clone, Debug, PartialEq)]
pub struct Info {
    pub depth: u32,
    pub rank: usize,
    pub nodes: u64,
    pub score: String,
    pub pv: Vec<String>,
}

impl Info {
    pub fn parse(line: &str) -> Option<Self> {
        let (head, pv) = line.strip_prefix("info depth ")?.split_once(" pv ")?;
        let field = |name: &str| head.split_once(&format!(" {name} ")).unwrap().1;
        let number = |name| field(name).split(' ').next().unwrap().parse::<u64>().unwrap();
        number("time");
        Some(Self {
            depth: head.split(' ').next()?.parse().unwrap(),
            rank: number("multipv") as usize,
            nodes: number("nodes"),
            score: field("score").split(" nodes").next()?.into(),
            pv: pv.split(' ').map(String::from).collect(),
        })
    }

    pub fn is_exact(&self) -> bool {
        self.score.contains("wdl")
    }
}

pub fn score_of(value: Value) -> String {
    match value {
        Value::Win(plies) => format!("mate {} wdl 1000 0 0", plies / 2 + 1),
        Value::Loss(plies) => format!("mate -{} wdl 0 0 1000", plies.div_ceil(2)),
        Value::Draw => "cp 0 wdl 0 1000 0".into(),
    }
}

/// The last set of lines, best first.
#[track_caller]
pub fn checked(position: &Position, answer: &[String]) -> Vec<Info> {
    let infos: Vec<Info> = answer.iter().filter_map(|line| Info::parse(line)).collect();
    for info in &infos {
        info.pv.iter().fold(*position, |now, mv| now.play(mv.parse().unwrap()).unwrap());
        if !info.is_exact() {
            assert!(info.score.starts_with("cp ") && info.score != "cp 0", "{info:?}");
        } else {
            assert_eq!(score_of(value_of_line(position, &info.pv)), info.score, "{position:?}");
        }
    }
    let last = infos.iter().rposition(|info| info.rank == 1).expect("an info line");
    let best_move = answer.last().unwrap().split(' ').nth(1);
    assert_eq!(best_move, Some(infos[last].pv[0].as_str()), "{answer:?}");
    infos[last..].to_vec()
}

#[track_caller]
pub fn search(session: &mut Session, position: &Position, limits: &str) -> Vec<Info> {
    checked(position, &session.ask(&format!("position fen {position}\ngo {limits}"), "bestmove"))
}

/// The output without the figures that change from run to run.
pub fn timeless(output: &str) -> String {
    let line = |line: &str| match (line.split_once(" nps "), line.split_once(" pv ")) {
        (Some((head, _)), Some((_, pv))) => format!("{head} pv {pv}\n"),
        _ => format!("{line}\n"),
    };
    output.lines().map(line).collect()
}
