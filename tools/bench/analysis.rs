//! The figures that `analyse` adds to each move.

use std::process::Command;

use chessquito::{RandomGames, Record, Rules, Variant};

use crate::measure::*;

pub fn replies() {
    for variant in Variant::ALL {
        let time = |fen: String| {
            let flags = ["analyse", "--replies", "--variant", variant.name(), "--fen", &fen];
            cost(Command::new(ENGINE).args(flags)).0
        };
        let at = |ply| {
            positions_at(Rules::new(variant), ply).take(5).map(|position| time(position.fen()))
        };
        let [empty, later] = [Vec::from_iter(at(0)), (1..10).flat_map(at).collect()];
        let (empty, worst) = (percentile(&empty, 50), percentile(&later, 100));
        println!(
            "  {variant}: {empty:.2} s on the empty board; at worst {worst:.2} s after plies 1 to 9"
        );
    }
}

pub fn games() {
    let read = |count: usize| {
        let file = file_of(RandomGames::new(Rules::default(), 1).take(count).map(Record::new));
        let runs = [(); 3]
            .map(|()| cost(Command::new(ENGINE).args(["analyse", "--games"]).arg(file.path())));
        let seconds = percentile(&runs.map(|run| run.0), 50);
        println!("  {count} games: {seconds:.2} s; peak {:.1} MB", runs[0].1);
        seconds
    };
    let (few, many) = (read(10_000), read(100_000));
    println!("  ten times the games take {:.1} times as long", many / few);
}
