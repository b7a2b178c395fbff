//! Bad input, and input that only looks odd.

use crate::common::*;
use crate::info::timeless;

/// Checks that a script gives one error, which names its cause, and returns the lines after it.
#[track_caller]
fn after_error(input: &str, cause: &str) -> String {
    let output = script(input);
    let (first, rest) = output.split_once('\n').unwrap();
    assert!(first.starts_with("info string error: "), "{output}");
    assert_has(first, cause);
    rest.to_owned()
}

#[test]
fn a_refused_board_is_never_searched() {
    let cases = [
        ("position fen 4/4/4/4/4 w", "it has 5 ranks", "position startpos"),
        ("position startpos moves Q@a1 Q@a1 R@b2", "move 2, \"Q@a1\": a1 is occupied", "position"),
        ("position placement Q@a5", "move 1, \"Q@a5\": not a drop", "newgame"),
        ("position Q@a1", "not \"Q@a1\"", "position moves Q@a1"),
        ("position fen r3/4/4/Q3 w placement a1a2", "it is no drop", "position"),
        (
            "position fen r3/4/4/Q3 w moves a1a4 a4a1",
            "move 2, \"a4a1\": the game is over (1-0 elimination)",
            "position",
        ),
        ("newgame duck", "not \"duck\"", "newgame 2"),
        (
            "setoption name UCI_Variant value chess",
            "not \"chess\"",
            "setoption name uci_variant value 3",
        ),
        ("setoption name QuietLimit value 21", "from 1 to 20, not \"21\"", "newgame"),
        (
            "setoption name QuietLimit 10",
            "no option \"QuietLimit 10\"",
            "setoption name QuietLimit value 10",
        ),
        ("setoption name KingPlacement value last", "free, safe or first", "newgame king"),
    ];
    for (bad, cause, remedy) in cases {
        let rest = after_error(
            &format!(
                "{bad}\ngo depth 1\nsetoption name PawnValue value 2\nlegal\n{remedy}\ngo depth 1\n"
            ),
            cause,
        );
        let lines: Vec<&str> = rest.lines().collect();
        assert_has(lines[0], "was refused");
        assert_eq!(lines[1], "bestmove (none)");
        assert_has(lines[2], "was refused");
        assert!(lines[3].starts_with("info depth 1") && lines[4].contains('@'), "{rest}");
    }
}

#[test]
fn a_valid_position_does_not_mend_a_refused_variant() {
    assert!(
        script("newgame duck\nucinewgame\nposition startpos\ngo\n").ends_with("bestmove (none)\n")
    );
}

#[test]
fn a_malformed_go_still_gets_a_bestmove() {
    let cases = [
        ("go depth", "\"depth\" needs a number"),
        ("go depth six", "not \"six\""),
        ("go depth -1", "not \"-1\""),
        ("go sideways depth x", "not \"x\""),
        ("go infinite searchmoves", "needs at least one move"),
        ("go searchmoves K@a1", "searchmoves \"K@a1\": the queen variant has no king"),
    ];
    for (go, cause) in cases {
        assert_eq!(after_error(&format!("{go}\n"), cause), "bestmove (none)\n");
    }
}

#[test]
fn an_unknown_word_is_reported_and_the_rest_of_the_line_is_read() {
    assert!(after_error("go foo movetime 900000\n", "\"foo\"").ends_with("bestmove R@a1\n"));
    assert_eq!(after_error("joho isready\n", "\"joho\""), "readyok\n");
    assert_eq!(after_error("# now go on\nregister later\n", "unknown command"), "");
}

#[cfg(unix)]
#[test]
fn a_book_that_is_a_pipe_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let pipe = folder.path().join("pipe");
    assert!(std::process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    let commands = format!("setoption name BookFile value {}\nisready\n", pipe.display());
    assert_eq!(after_error(&commands, "not a regular file"), "readyok\n");
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "slow: cargo test -- --ignored"]
fn more_threads_than_memory_allows_become_fewer() {
    let search = "setoption name Threads value 256\nsetoption name OwnBook value false\n\
                  position placement Q@a1 R@d4 N@b1 B@c3 R@b2 N@a4\ngo depth 30\n";
    let batch = ["analyse", "--batch", "-", "--threads", "256"];
    let solve = ["solve", "--threads", "256", "--quiet-limit", "1"];
    for cap in ["-v 150000", "-v 900000"] {
        assert_has(&run_command(&mut limited(cap, ENGINE), search).success(), "score mate");
        let answers = run_command(limited(cap, ENGINE).args(batch), "r3/4/4/Q3 w\n".repeat(600));
        assert_eq!(answers.success().lines().count(), 600);
        let solved = run_command(limited(cap, ENGINE).args(solve), "");
        if solved.code != Some(0) {
            solved.fails(1, "memory");
        }
    }
}

#[test]
fn any_other_bad_command_costs_one_line() {
    let cases = [
        ("dance now", "unknown command \"dance now\""),
        ("setoption name Colour value red", "there is no option \"Colour\""),
        ("setoption name Hash value 0", "Hash must be a number from 1 to 16384, not \"0\""),
        ("setoption name Skill Level value 21", "from 0 to 20"),
        ("setoption name Seed value -2", "not \"-2\""),
        ("setoption name Ponder value maybe", "true or false"),
        ("setoption name BookFile value no such  file", "cannot use the book \"no such  file\""),
        ("setoption Hash 4", "setoption takes"),
        ("debug loudly", "\"loudly\""),
        ("\x1b[2J", "\\u{1b}[2"),
    ];
    for (command, cause) in cases {
        assert_eq!(after_error(&format!("{command}\nstatus\n"), cause), "status ongoing\n");
    }
}

#[test]
fn untidy_input_gets_the_same_answer() {
    let clean = script(
        "newgame queen\nposition fen r3/4/4/Q3 w moves a1b2\ngo depth 3\nposition placement Q@b2\nlegal\n",
    );
    let untidy = "\u{feff}NewGame\tREINE \r\n\r\n  position FEN r3/4/4/Q3\tw moves A1-B2\r\nsetoption name clear hash value true\r\n\
                  GO Depth 3\r\nposition startpos moves \r\nposition placement q@B2\r\nlegal";
    assert_eq!(timeless(&script(untidy)), timeless(&clean));
    assert_eq!(script(b"\xfd\xfe\x80\nisready\n").lines().nth(1), Some("readyok"));
}

#[test]
fn a_long_line_is_refused_like_any_bad_command() {
    let long = "Q@a1 ".repeat(20_000);
    assert_has(
        &after_error(&format!("position moves {long}\ngo\n"), "longer than 64 KiB"),
        "bestmove (none)",
    );
    assert_eq!(
        after_error(&format!("go {long}\nisready\n"), "longer than 64 KiB"),
        "bestmove (none)\nreadyok\n"
    );
}

#[cfg(target_os = "linux")]
#[test]
fn a_long_line_is_not_held_in_memory() {
    let mut input = vec![b'x'; 150 << 20];
    input.extend(b"\nisready\n");
    assert!(run_command(&mut limited("-d 65536", ENGINE), input).success().ends_with("readyok\n"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_table_that_the_system_refuses_is_an_error() {
    let output =
        run_command(&mut limited("-d 65536", ENGINE), "setoption name Hash value 1024\ngo\n")
            .success();
    assert_has(&output, "error: the system refuses 1024 MB");
    assert_has(&output, "bestmove R@a1");
}

#[test]
fn a_nul_costs_only_its_line() {
    for input in ["\0\nisready\n", "\n\0\nisready\n", "x\0\n\0\r\n\0\n\0\nisready\n"] {
        assert!(script(input).ends_with("\nreadyok\n"), "{input:?}");
    }
}

#[test]
fn a_byte_order_mark_at_the_start_settles_the_encoding() {
    let wide = |text: &str| text.encode_utf16().flat_map(u16::to_be_bytes).collect::<Vec<_>>();
    assert_eq!(script(wide("\u{feff}isready\r\nisready\r\n")), "readyok\nreadyok\n");

    let output = script([b"isready\n", &wide("\u{feff}noise\n")[..], b"isready\n"].concat());
    assert_eq!(output.matches("readyok").count(), 2, "{output}");
}

#[test]
fn a_line_that_is_not_utf8_is_refused_and_the_next_is_answered() {
    let output = script(b"setoption name BookFile value \xe9t\xe9\nisready\n");
    assert_has(&output, "not UTF-8");
    assert!(output.ends_with("\nreadyok\n"), "{output}");
    assert_has(&script(b"xboard\nname Zo\xe9\nping 1\n"), "the line is not UTF-8");
}

/// A search for a byte order mark must not wait for a third byte.
#[test]
fn a_first_line_of_one_letter_is_answered_at_once() {
    assert!(!start_engine().ask("d", "    a b c d").is_empty());
}

#[test]
fn no_error_quotes_more_than_80_characters() {
    let uci = "~; ~ isready; debug ~; newgame ~; position ~; position fen ~; position fen 4/4/4/4 ~; \
        position startpos moves ~; position placement ~; go ~ depth 1; go depth ~; go wtime ~; \
        go searchmoves ~; setoption ~; setoption name ~; setoption name Hash value ~; \
        setoption name Seed value ~; setoption name Ponder value ~; setoption name BookFile value ~; \
        setoption name UCI_Variant value ~; setoption name KingPlacement value ~";
    let xboard = "~; usermove ~; variant ~; setboard ~; level ~; st ~; sd ~; memory ~; option ~; \
        option Hash=~; undo ~";
    for (start, commands) in [("", uci), ("xboard", xboard)] {
        for command in commands.split("; ") {
            let output = script(format!("{start}\n{}\n", command.replace('~', &"z".repeat(5000))));
            assert_has(&output, "z…");
            assert!(!output.contains(&"z".repeat(81)), "{command}: {output}");
        }
    }
}
