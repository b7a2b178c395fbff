//! Reviews and puzzles.

use std::process::Command;

use chessquito::{Difficulty, Engine, Puzzles, RandomGames, Record, Rules, Theme, Variant};

use crate::measure::*;

/// In such short games, most of the time is in reading them.
pub fn review() {
    for count in [10_000, 100_000] {
        let file =
            file_of(RandomGames::new(Rules::default(), 1).up_to(3).take(count).map(Record::new));
        let (seconds, peak) =
            cost(Command::new(ENGINE).args(["review", "--json"]).arg(file.path()));
        println!("  {count} games of 3 plies: {seconds:.1} s; peak {peak:.0} MB");
    }
}

pub fn puzzles() {
    println!("  the median ms of 31 puzzles, for each difficulty on offer");
    let mut engine = Engine::new();
    engine.set_tablebases(None);
    for rules in Variant::ALL.map(Rules::new) {
        for theme in Theme::ALL.iter().copied().map(Some).chain([None]) {
            let medians = Difficulty::ALL.map(|difficulty| {
                let puzzles =
                    Puzzles::new(rules, Puzzles::ANY_PLIES, 1).only(theme, Some(difficulty));
                let Ok(mut puzzles) = puzzles else { return format!("{:>5}", "-") };
                let seconds = [(); 31].map(|()| timed(|| puzzles.find(&mut engine).unwrap()).0);
                format!("{:>5.0}", 1000.0 * percentile(&seconds, 50))
            });
            println!(
                "  {:<6} {:<10}{}",
                rules.variant().name(),
                theme.map_or("any", Theme::name),
                medians.concat()
            );
        }
    }
}
