//! Our engine beside Fairy-Stockfish, each on one thread. Debian's build has no pawn variant.

use std::ops::RangeInclusive;
use std::process::Command;

use chessquito::{Engine, Position, Rules, Variant};

use crate::measure::*;
use chessquito_test_support::*;

/// The rules under which both count the same moves, as far as the depths below go.
const COMMON_RULES: &str = "20 1 safe";

/// `FAIRY_STOCKFISH`, or else where Debian puts it, or else on the `PATH`.
fn peer_program() -> String {
    let debian =
        Some("/usr/games/fairy-stockfish").filter(|path| std::path::Path::new(path).exists());
    std::env::var("FAIRY_STOCKFISH").unwrap_or_else(|_| debian.unwrap_or("fairy-stockfish").into())
}

fn variants_file() -> String {
    repository("docs/fairy-stockfish.ini").display().to_string()
}

/// Ours, then the peer.
fn sessions(variant: Variant, our_options: &str) -> [Session; 2] {
    let options =
        [our_options.into(), format!("setoption name VariantPath value {}", variants_file())];
    let mut sessions = [start_engine(), Session::start(&mut Command::new(peer_program()))];
    for (session, options) in sessions.iter_mut().zip(options) {
        session.ask(
            &format!(
                "uci\n{options}\nsetoption name UCI_Variant value {}\nisready",
                variant.long_name()
            ),
            "readyok",
        );
    }
    sessions
}

/// Asks both about each position in turn. Gives the nodes of each, and prints their speeds.
fn race(
    title: &str,
    sessions: &mut [Session; 2],
    positions: &[Position],
    mut count_nodes: impl FnMut(&mut Session) -> u64,
) -> [u64; 2] {
    let (mut nodes, mut seconds) = ([0; 2], [0.0; 2]);
    for position in positions {
        for (which, session) in sessions.iter_mut().enumerate() {
            session.ask(&format!("ucinewgame\nposition fen {position}\nisready"), "readyok");
            let (time, count) = timed(|| count_nodes(session));
            (nodes[which], seconds[which]) = (nodes[which] + count, seconds[which] + time);
        }
    }
    let [ours, theirs] = [0, 1].map(|which| nodes[which] as f64 / seconds[which] / 1e6);
    println!(
        "  {title}: {ours:.1} against {theirs:.2} M nodes a second, {:.1} times as fast",
        ours / theirs
    );
    nodes
}

fn perft(variant: Variant) {
    let options = "setoption name QuietLimit value 20\nsetoption name KingPlacement value safe";
    let positions: Vec<_> =
        positions_at(rules(&format!("{variant} {COMMON_RULES}")), 8).take(10).collect();
    let nodes = race(
        &format!("{variant}, perft 7"),
        &mut sessions(variant, options),
        &positions,
        |session| {
            let answer = session.ask("go perft 7", "Nodes searched");
            answer.last().unwrap().rsplit(' ').next().unwrap().parse().unwrap()
        },
    );
    assert_eq!(nodes[0], nodes[1], "the counts must be equal");
}

fn search(variant: Variant, go: &str, plies: RangeInclusive<usize>) {
    let options = "setoption name OwnBook value false\nsetoption name KingPlacement value safe";
    let rules = rules(&format!("{variant} 5 1 safe"));
    let positions: Vec<_> = plies.flat_map(|ply| positions_at(rules, ply).take(6)).collect();
    race(&format!("{variant}, {go}"), &mut sessions(variant, options), &positions, |session| {
        let answer = session.ask(go, "bestmove");
        let nodes = answer
            .iter()
            .filter_map(|line| line.split_once(" nodes ")?.1.split(' ').next()?.parse().ok());
        nodes.max().unwrap_or(0)
    });
}

fn accuracy(variant: Variant, flags: &str) {
    let folder = tempfile::tempdir().unwrap();
    let peer = [
        "--engine".into(),
        format!("cmd={}", peer_program()),
        format!("option.VariantPath={}", variants_file()),
    ];
    let flags =
        format!("--variant {variant} --games 40 --movetime 100 --accuracy --json out.json {flags}");
    run_command(
        Command::new(MATCH).arg(ENGINE).args(peer).args(flags.split(' ')).current_dir(&folder),
        "",
    )
    .success();
    let json: serde_json::Value =
        serde_json::from_slice(&std::fs::read(folder.path().join("out.json")).unwrap()).unwrap();
    for which in 0..2 {
        let grades = &json["accuracy"][which];
        let [moves, slower, mistakes, blunders] =
            ["moves", "slower", "mistakes", "blunders"].map(|key| grades[key].as_u64().unwrap());
        let pace = grades["ms_per_move"].as_f64().unwrap();
        println!(
            "  {variant}, {}: of {moves} moves, {} lost the outcome and {slower} the distance; {pace:.1} ms a move",
            grades["name"],
            mistakes + blunders
        );
    }
    let [wins, draws, losses] = ["wins", "draws", "losses"].map(|key| &json["pairings"][0][key]);
    println!("  {variant}, our results: {wins} wins, {draws} draws, {losses} losses");
}

pub fn compare() {
    for variant in [Variant::Queen, Variant::King] {
        perft(variant);
        search(variant, "go movetime 200", 2..=8);
        search(variant, "go nodes 500000", 0..=4);
    }
    accuracy(Variant::Queen, "--drawn-openings");
    // During placement the peer answers a check by moving a piece, which the rules forbid.
    accuracy(Variant::King, "--drawn-openings --opening-plies 8");
}

/// `go depth` with default settings, on five positions of each ply from 0 to 10.
pub fn depths() {
    println!(
        "  mean ms: a warm process, a new one for each answer, the peer; then moves that lose the outcome"
    );
    let mut judge = Engine::new();
    for variant in [Variant::Queen, Variant::King] {
        // The peer cannot be given a position in which a king could be taken.
        let safe = rules(&format!("{variant} 5 1 safe"));
        let fens = (0..=10).flat_map(|ply| positions_at(safe, ply).take(5)).map(|own| own.fen());
        let positions: Vec<Position> =
            fens.map(|fen| Position::from_fen(&fen, Rules::new(variant)).unwrap()).collect();
        let [mut warm, mut peer] = sessions(variant, "");
        for position in positions_at(Rules::new(variant), 6).take(20_000) {
            warm.ask(&format!("position fen {position}\ngo"), "bestmove");
        }
        for depth in 6..=12 {
            let (mut seconds, mut mistakes) = ([0.0; 3], [0; 3]);
            for position in &positions {
                let mut cold =
                    Session::start(Command::new(ENGINE).args(["--variant", variant.name()]));
                let analysis = judge.analyse(position);
                for (which, session) in [&mut warm, &mut cold, &mut peer].into_iter().enumerate() {
                    session
                        .ask(&format!("ucinewgame\nposition fen {position}\nisready"), "readyok");
                    let (time, answer) =
                        timed(|| session.ask(&format!("go depth {depth}"), "bestmove"));
                    let mv = answer.last().unwrap().split(' ').nth(1).unwrap().parse().ok();
                    let played = analysis.moves.iter().find(|valued| Some(valued.mv) == mv);
                    let outcome = played.map(|valued| valued.value.outcome());
                    mistakes[which] += usize::from(outcome != Some(analysis.value.outcome()));
                    seconds[which] += time;
                }
            }
            let millis = seconds.map(|sum| 1000.0 * sum / positions.len() as f64);
            println!(
                "  {variant}, depth {depth}: {millis:.2?}; {mistakes:?} of {}",
                positions.len()
            );
        }
    }
}
