//! The order of commands, searches and exits.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use chessquito::{Position, Rules};

use crate::common::*;
use crate::info::*;

/// With no book, a search of the empty board outlasts any test.
const NO_BOOK: &str = "setoption name OwnBook value false\nsetoption name QuietLimit value 20";

fn count(lines: &[String], prefix: &str) -> usize {
    lines.iter().filter(|line| line.starts_with(prefix)).count()
}

#[test]
fn a_search_from_a_pipe_runs_to_its_end() {
    for ending in ["", "quit\n"] {
        let output = script(format!(
            "{ESTIMATES}\nposition placement Q@a1 R@d4 N@b1 B@c3\ngo depth 9\n{ending}"
        ));
        assert_has(&output, "info depth 9 ");
        assert!(output.lines().last().unwrap().starts_with("bestmove"));
    }
}

#[test]
fn the_end_of_input_ends_the_program_and_any_endless_search() {
    assert_eq!(script(""), "");
    assert_eq!(script("quit\nuci\n"), "");
    for go in
        ["go infinite", "go ponder", "go infinite\nquit", "go infinite\ngo ponder movetime 900000"]
    {
        let output = script(format!("{NO_BOOK}\n{go}\n"));
        assert_eq!(output.matches("bestmove").count(), go.matches("go").count());
    }
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let mut command = Command::new(ENGINE);
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut stdin = child.stdin.take().unwrap();
    writeln!(stdin, "{NO_BOOK}\ngo infinite").unwrap();
    BufReader::new(child.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn isready_overtakes_a_running_search_and_nothing_else() {
    let mut session = start_engine();
    let early = session.ask(&format!("{NO_BOOK}\ngo depth 30\nisready"), "readyok");
    assert_eq!((count(&early, "bestmove"), early.last().unwrap().as_str()), (0, "readyok"));
    let mut late = session.ask("status\nisready\nstop", "readyok");
    late.retain(|line| !line.starts_with("info"));
    assert!(late[0].starts_with("bestmove"));
    assert_eq!(late[1..], ["status ongoing", "readyok"]);
}

#[test]
fn isready_is_answered_at_once_when_only_the_caller_can_end_the_wait() {
    for go in ["go infinite", "go ponder"] {
        let mut session = start_engine();
        let early = session.ask(&format!("{go}\nnewgame\nstatus\nisready"), "readyok");
        assert_eq!(count(&early, "bestmove") + count(&early, "status"), 0);
        assert_eq!(count(&session.ask("stop", "status"), "bestmove"), 1);
    }
}

#[test]
fn questions_about_the_board_are_answered_during_analysis_unless_a_change_is_waiting() {
    let start = "position fen r2k/4/4/K2N w";
    let questions = "fen\nlegal\nLEGAL San\nlegal uci\nd\nstatus";
    let expected = start_engine().ask(&format!("newgame king\n{start}\n{questions}"), "status");
    let answers = |lines: Vec<String>| {
        Vec::from_iter(lines.into_iter().filter(|line| !line.starts_with("info depth")))
    };
    let too_long = format!("position {}", "x".repeat(70_000));
    let changes = [
        "position startpos",
        "ucinewgame",
        "newgame",
        "setoption name QuietLimit value 3",
        &too_long,
    ];
    for (go, change) in ["go infinite", "go ponder"].into_iter().cycle().zip(changes) {
        let mut session = start_engine();
        session.send(&format!("newgame king\n{start}\n{go}\nsetoption name MultiPV value 2"));
        assert_eq!(answers(session.ask(questions, "status")), expected);
        assert_eq!(
            answers(session.ask(&format!("{change}\nfen\nisready"), "readyok")),
            ["readyok"]
        );
        let after = answers(session.ask("stop\nhelp", "uci "));
        assert!(after[0].starts_with("bestmove") && !after.contains(&expected[0]), "{after:?}");
        assert!(
            after
                .iter()
                .any(|line| line.starts_with("fen 4/4/") || line.contains("\"fen\" has no"))
        );
    }
}

#[test]
fn a_question_waits_for_a_search_that_will_end_by_itself() {
    let output = script(format!("{ESTIMATES}\ngo depth 5\nfen\n"));
    assert!(output.ends_with("\nfen 4/4/4/4[QRNBqrnb] w - - 0 1\n"), "{output}");
}

#[test]
fn fen_and_legal_refuse_words_that_they_do_not_know() {
    assert_has(&script("legal sans\n"), "error: legal takes san or nothing, not \"sans\"");
    assert_has(&script("postion fen 4/4/4/4 w\n"), "\"position fen\" sets the board");
    assert_has(&script("position moves a1\nfen\n"), "\"fen\" has no board");
}

#[test]
fn wdl_can_be_left_out() {
    let finished = "position fen 4/4/1q2/R3 b moves b2a1";
    let output = script(format!("setoption name UCI_ShowWDL value false\ngo\n{finished}\ngo\n"));
    assert_has(&output, "score mate 11 nodes");
    assert_has(&output, "score mate 0 nodes");
}

#[test]
fn an_endless_search_keeps_its_move_until_it_is_told() {
    for (go, release) in
        [("go infinite", "stop"), ("go ponder", "ponderhit"), ("go ponder movetime 1", "stop")]
    {
        let mut session = start_engine();
        assert_has(&session.ask(go, "info")[0], "mate 11");
        std::thread::sleep(std::time::Duration::from_millis(50));
        assert_eq!(session.ask("isready", "readyok"), ["readyok"]);
        assert_eq!(session.ask(release, "bestmove"), ["bestmove R@a1"]);
    }
}

#[test]
fn ponderhit_starts_the_clock() {
    let mut session = start_engine();
    session.ask(
        &format!("{NO_BOOK}\nsetoption name Ponder value true\ngo ponder movetime 1"),
        "info depth 6",
    );
    assert_has(session.ask("ponderhit", "bestmove").last().unwrap(), " ponder ");
}

#[test]
fn stop_ends_every_earlier_go_and_no_later_one() {
    let mut session = start_engine();
    let stopped = session.ask(
        &format!("{NO_BOOK}\ngo depth 30\ngo infinite\ngo perft 30\ngo ponder\nstop\nstatus"),
        "status",
    );
    assert_eq!(count(&stopped, "bestmove"), 3);
    assert_eq!(count(&session.ask("stop\ngo depth 5", "bestmove"), "info depth 5"), 1);
}

#[test]
fn no_time_still_gives_a_legal_move() {
    let limits = [
        "wtime -30 btime 0",
        "movetime 0",
        "depth 0",
        "nodes 1",
        "nodes 0",
        "wtime 1 btime 1 movestogo 0",
        "movetime 0 depth 99999999999999999999999",
    ];
    for own_book in [true, false] {
        let mut session = start_engine();
        session.send(&format!("setoption name OwnBook value {own_book}"));
        for position in random_positions(Rules::default(), 2, 11) {
            limits.iter().for_each(|limits| _ = search(&mut session, &position, limits));
        }
    }
}

#[test]
fn a_full_queue_loses_nothing_and_never_deadlocks() {
    let output = script(format!("go infinite\n{}stop\n", "status\n".repeat(20_000)));
    assert_eq!(output.matches("status ongoing\n").count(), 20_000);
    assert_eq!(output.matches("bestmove").count(), 1);
}

#[test]
fn house_rules_outlast_a_new_game_and_a_change_of_them_empties_the_board() {
    let output = script(
        "position placement Q@a1\nsetoption name QuietLimit value 7\nd\nnewgame variant ROI\nnewgame\nd\n",
    );
    assert_has(&output, &format!("Fen: {}", Position::new(Rules::default())));
    assert_has(&output, "Rules: king with QuietLimit 7");
}

#[test]
fn flags_set_the_rules_that_the_engine_starts_with() {
    let output = run(&["--variant", "roi", "--king-placement", "FIRST"], "uci\ngo\n").success();
    assert_has(&output, "UCI_Variant type combo default chessquito-king");
    assert_has(&output, "depth 17 multipv 1 score mate 9");
}
