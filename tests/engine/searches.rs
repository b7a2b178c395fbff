//! What each kind of `go` finds.

use std::collections::HashSet;

use chessquito::{Engine, Position, Rules, Variant};

use crate::common::*;
use crate::info::*;

#[test]
fn multipv_gives_every_solved_value_with_and_without_the_book() {
    for settings in ["OwnBook value true", "OwnBook value false", "Threads value 3"] {
        let mut session = start_engine();
        session.send(&format!("setoption name MultiPV value 100\nsetoption name {settings}"));
        for vector in vectors("solved.txt") {
            session.send(&vector.options());
            let lines = search(&mut session, &vector.position(), "movetime 100000");
            assert_eq!(lines[0].score, score_of(value(&vector.fields[1])));
            let expected =
                solved_moves(&vector).into_iter().map(|(mv, value)| (mv, score_of(value)));
            assert_eq!(
                sorted(lines.into_iter().map(|line| (line.pv[0].clone(), line.score))),
                sorted(expected)
            );
        }
    }
}

/// With `OwnBook` off, the search shares only the rules with the solver.
#[test]
fn sampled_book_entries_equal_the_forward_search() {
    let mut reading = Engine::new();
    for house in ["queen 5 1 free", "pawn 5 1 free", "king 5 1 free", "king 5 1 first"] {
        let (rules, mut session) = (rules(house), start_engine());
        session.send(&format!("setoption name OwnBook value false\nnewgame {}", rules.variant()));
        session.send(&format!("setoption name KingPlacement value {}", rules.king_placement()));
        let positions = random_positions(rules, 1000, 7);
        let sample = |placing, count, how_many| {
            let in_book = move |now: &&Position| {
                (now.is_placing(), pieces(now), now.quiet_count()) == (placing, count, 0)
            };
            positions.iter().filter(in_book).take(how_many)
        };
        let samples = [
            (true, 4, 2),
            (true, 5, 12),
            (false, 5, 150),
            (false, 4, 100),
            (false, 3, 50),
            (false, 2, 20),
        ];
        for position in samples
            .into_iter()
            .flat_map(|(placing, count, how_many)| sample(placing, count, how_many))
        {
            let line = &search(&mut session, position, "movetime 100000")[0];
            assert_eq!(value_of_line(position, &line.pv), reading.value(position), "{position:?}");
        }
    }
}

#[test]
fn every_line_is_legal_and_every_exact_score_is_true() {
    let mut engine = Engine::new();
    for variant in Variant::ALL {
        let mut session = start_engine();
        session.send(&format!("newgame {variant}"));
        let mut exact_when_limited = 0;
        for position in random_positions(Rules::new(variant), 12, 8) {
            let truth = score_of(engine.value(&position));
            for limits in ["", "depth 6", "nodes 500000", "mate 2", "wtime 900000 btime 900000"] {
                assert_eq!(search(&mut session, &position, limits)[0].score, truth, "{position:?}");
            }
            for limits in ["depth 1", "depth 5", "nodes 3000"] {
                let line = &search(&mut session, &position, limits)[0];
                assert!(!line.is_exact() || line.score == truth, "{line:?} in {position:?}");
                assert!(line.nodes <= 3000 || !limits.starts_with("nodes"));
                exact_when_limited += usize::from(line.is_exact());
            }
        }
        assert!(exact_when_limited > 10);
    }
}

#[test]
fn a_generous_limit_gets_the_exact_answer_unless_there_is_no_book() {
    let start = Position::new(Rules::new(Variant::Pawn));
    let mut session = start_engine();
    session.send("newgame pawn");
    for limits in ["depth 6", "depth 11", "nodes 500000", "nodes 1000000", "depth 6 nodes 500000"] {
        let line = &search(&mut session, &start, limits)[0];
        assert_eq!((line.pv[0].as_str(), line.pv.len()), ("B@b2", 22), "{limits}");
    }
    for limits in ["depth 5", "nodes 499999", "depth 5 nodes 900000", "depth 20 nodes 9000"] {
        assert!(!search(&mut session, &start, limits)[0].is_exact(), "{limits}");
    }
    let no_book = "setoption name AutoBook value false\nsetoption name PawnValue value 2";
    for setting in [ESTIMATES, no_book] {
        let mut session = start_engine();
        session.send(&format!("newgame pawn\n{setting}"));
        let line = &search(&mut session, &start, "depth 6")[0];
        assert_eq!((line.depth, line.is_exact()), (6, false));
        let line = &search(&mut session, &start, "nodes 600000")[0];
        assert!(!line.is_exact() && line.nodes <= 600_000);
    }
}

#[test]
fn every_exact_line_of_multipv_is_whole() {
    for variant in Variant::ALL {
        let mut session = start_engine();
        session.send(&format!("newgame {variant}\nsetoption name MultiPV value 3"));
        let mut later_lines = 0;
        for position in random_positions(Rules::new(variant), 4, 12) {
            // `search` plays each exact line to the end of the game.
            for limits in ["", "depth 4", "movetime 1"] {
                let lines = search(&mut session, &position, limits);
                later_lines += lines[1..].iter().filter(|line| line.is_exact()).count();
            }
        }
        assert!(later_lines > 40, "{later_lines}");
    }
}

#[test]
fn a_limited_search_is_repeatable_whatever_came_before() {
    let search = "position placement Q@a1 R@d4 N@b1\ngo depth 5\ngo nodes 20000\n";
    let fresh = timeless(&script(search));
    let used = timeless(&script(format!("newgame pawn\ngo depth 5\nnewgame queen\ngo\n{search}")));
    assert!(used.ends_with(&fresh), "{used}");
    assert!(!fresh.contains("wdl"), "it uses no book: {fresh}");
}

#[test]
fn threads_do_not_change_a_limited_score() {
    let position = random_positions(Rules::default(), 1, 9)[4];
    let score = |threads| {
        let mut session = start_engine();
        session.send(&format!("{ESTIMATES}\nsetoption name Threads value {threads}"));
        search(&mut session, &position, "depth 8").swap_remove(0).score
    };
    assert_eq!(score(4), score(1));
}

#[test]
fn the_estimate_makes_sense_in_placement() {
    let (mut engine, mut session) = (Engine::new(), start_engine());
    let (mut kept, mut kept_at_random) = (0.0, 0.0);
    let positions = random_positions(Rules::default(), 60, 10);
    for position in positions.iter().filter(|now| now.is_placing() && pieces(now) == 4) {
        let analysis = engine.analyse(position);
        let good = analysis
            .moves
            .iter()
            .filter(|valued| valued.value.outcome() == analysis.value.outcome());
        let good: Vec<String> = good.map(|valued| valued.mv.to_string()).collect();
        kept += f64::from(good.contains(&search(&mut session, position, "depth 1")[0].pv[0]));
        kept_at_random += good.len() as f64 / analysis.moves.len() as f64;
    }
    assert!(kept > kept_at_random + 3.0, "{kept} against {kept_at_random}");
}

#[test]
fn searchmoves_restricts_the_choice() {
    let vector = &vectors("solved.txt")[6];
    let mut session = start_engine();
    let line = &search(&mut session, &vector.position(), "searchmoves a1a2 c4c3 depth 20")[0];
    assert_eq!((line.pv[0].as_str(), line.score.as_str()), ("c4c3", "cp 0 wdl 0 1000 0"));
    assert_eq!(
        search(&mut session, &vector.position(), "depth 2 searchmoves a1a4")[0].pv[0],
        "a1a4"
    );
}

#[test]
fn a_level_depends_only_on_the_seed_and_the_position() {
    let best_moves = |settings: &str| {
        let goes = "go\ngo depth 1\ngo movetime 100000\ngo nodes 1\n".repeat(5);
        let output = script(format!("setoption name skill level value 9\n{settings}\n{goes}"));
        output
            .lines()
            .filter(|line| line.starts_with("bestmove"))
            .map(String::from)
            .collect::<HashSet<_>>()
    };
    let seeded = best_moves("setoption name Seed value 0");
    assert_eq!(seeded.len(), 1);
    assert_eq!(
        best_moves(
            "setoption name Seed value 0\nsetoption name Threads value 2\nsetoption name Hash value 1"
        ),
        seeded
    );
    assert!(best_moves("").len() > 1);
}

#[test]
fn with_no_book_it_answers_within_its_time_and_says_how_to_make_one() {
    let mut session = start_engine();
    session.send("setoption name AutoBook value false");
    let answer = session.ask("setoption name QuietLimit value 10\ngo movetime 50", "bestmove");
    assert_has(&answer[0], "chessquito solve --variant queen --quiet-limit 10 --out FILE");
    assert!(!checked(&Position::new(rules("queen 10 1 free")), &answer)[0].is_exact());
}

#[test]
fn a_finished_game_is_reported_as_match_runners_expect() {
    let cases = [
        ("3B/2R1/4/4[] b - - 0 12", "mate 0 wdl 0 0 1000", "(none)"),
        ("1n1B/b3/r2N/3R[] b - - 5 9", "cp 0 wdl 0 1000 0", "(none)"),
        ("2N1/1BnQ/Rb2/3q[] w - - 5 8", "mate 1 wdl 1000 0 0", "0000"),
    ];
    for (fen, score, best) in cases {
        let output = script(format!("position fen {fen}\ngo depth 3\n"));
        assert_eq!(output, format!("info depth 0 score {score} nodes 0 time 0\nbestmove {best}\n"));
    }
}

#[test]
fn status_and_perft_match_the_expected_values() {
    let mut session = start_engine();
    for vector in vectors("endings.txt") {
        let commands =
            format!("{}position startpos moves {}\nstatus", vector.options(), vector.fields[2]);
        assert_eq!(session.ask(&commands, "status"), [format!("status {}", vector.fields[1])]);
        assert_eq!(session.ask("go perft 1", "Nodes"), ["Nodes searched: 0"]);
    }
    for vector in vectors("perft.txt") {
        let commands = format!("{}position fen {}\ngo perft 3", vector.options(), vector.fields[0]);
        let counts: Vec<&str> = vector.fields[1].split(' ').collect();
        let answer = session.ask(&commands, "Nodes");
        assert_eq!(answer.last().unwrap(), &format!("Nodes searched: {}", counts[2]));
        assert_eq!((answer.len() - 1).to_string(), counts[0]);
    }
}

#[test]
fn a_weak_level_leaves_nothing_behind_for_a_later_search() {
    let start = "setoption name OwnBook value false\nposition placement Q@a1 R@d4 N@b1 B@c3\n";
    let weak = "setoption name Skill Level value 9\ngo\nsetoption name Skill Level value 20\n";
    let fresh = timeless(&script(format!("{start}go mate 2\n")));
    assert!(timeless(&script(format!("{start}{weak}go mate 2\n"))).ends_with(&fresh));
}

#[test]
fn analysis_is_at_full_strength_whatever_the_level() {
    let first_info = |level: u8, commands: &str| {
        let mut session = start_engine();
        session.send(&format!("setoption name Skill Level value {level}"));
        session.send(&format!("position startpos moves Q@b2\n{commands}"));
        timeless(&session.until("info depth").pop().unwrap())
    };
    let analyse_mode = "setoption name UCI_AnalyseMode value true";
    for commands in ["go infinite".into(), format!("{analyse_mode}\ngo movetime 100000")] {
        assert_has(&first_info(5, &commands), " wdl 0 0 1000 ");
        assert_eq!(first_info(5, &commands), first_info(20, &commands));
    }
    let back_to_play = format!("{analyse_mode}\nsetoption name UCI_AnalyseMode value false\ngo");
    assert_has(&first_info(5, &back_to_play), "info depth 1 multipv 1 score cp ");
}
