use std::process::Command;

use serde_json::json;

use crate::common::*;

#[test]
#[ignore = "slow: cargo test -- --ignored"]
fn the_json_agrees_with_the_solved_positions_and_with_the_protocol() {
    let all = vectors("solved.txt");
    for group in all.chunk_by(|a, b| a.rules == b.rules) {
        let fens: String = group.iter().map(|vector| format!("{}\n", vector.fields[0])).collect();
        let answers = json_lines(
            &run(&[&["analyse", "--batch", "-"], &group[0].flags()[..]].concat(), fens).success(),
        );
        assert_eq!(answers.len(), group.len());
        let mut session = start_engine();
        session.send(&format!("{}setoption name UCI_AnalyseMode value true", group[0].options()));
        for (vector, answer) in group.iter().zip(answers) {
            assert_eq!(
                (&answer["fen"], json_value(&answer)),
                (&json!(vector.fields[0]), value(&vector.fields[1]))
            );
            let moves = answer["moves"].as_array().unwrap().iter();
            assert_eq!(
                sorted(moves.map(|mv| (mv["move"].as_str().unwrap().to_owned(), json_value(mv)))),
                solved_moves(vector)
            );

            let said = session
                .ask(&format!("position fen {}\ngo movetime 100000", vector.fields[0]), "bestmove");
            let pv: Vec<&str> =
                said[said.len() - 2].split_once(" pv ").unwrap().1.split(' ').collect();
            assert_eq!((&answer["pv"], &answer["bestmove"]), (&json!(pv), &json!(pv[0])));
        }
    }
}

#[test]
fn the_text_has_the_verdict_the_maps_and_no_colour_in_a_pipe() {
    let text = run(&["analyze"], "").success();
    for part in [
        "White wins in 20 plies",
        "Best line: 1. R@a1",
        "queen  ",
        "1 W",
        "  R@a1   R@a1  win in 20",
    ] {
        assert_has(&text, part);
    }
    assert!(!text.contains('\x1b'));
}

#[test]
fn the_pieces_tell_the_variant_and_a_conflict_is_an_error() {
    let variant = |args: &[&str]| {
        json_lines(&run(&[&["analyse", "--json"], args].concat(), "").success())[0]["variant"]
            .clone()
    };
    assert_eq!(variant(&["--fen", "r3/4/4/1P2 w"]), "pawn");
    assert_eq!(variant(&["--moves", "1. R@a1 K@d4"]), "king");
    assert_eq!(variant(&["--moves", "T@a1 R@d4", "--lang", "fr"]), "king");
    assert_eq!(variant(&["--fen", "r3/4/4/1N2 w"]), "queen");
    assert_eq!(variant(&["--fen", "r3/4/4/1N2 w", "--variant", "PION"]), "pawn");
    run(&["analyse", "--fen", "r3/4/4/1P2 w", "--variant", "king"], "")
        .fails(1, "the king variant has no pawn");
    run(&["analyse", "--moves", "Q@a1 K@d4"], "").fails(1, "move 2, \"K@d4\"");
}

#[test]
fn a_finished_game_has_a_result_and_no_moves() {
    let answer = &json_lines(
        &run(&["analyse", "--json", "--fen", "4/4/1q2/R3 b", "--moves", "Qxa1"], "").success(),
    )[0];
    assert_eq!((&answer["result"], &answer["reason"]), (&json!("0-1"), &json!("elimination")));
    assert_eq!((&answer["moves"], &answer["bestmove"]), (&json!([]), &json!(null)));
}

#[test]
fn a_batch_goes_on_past_a_bad_line() {
    let input = format!(
        "Q@a1\n\n# a comment\nQ@a1 Q@a1\n{}\nr3/4/4/1P2 w moves Pb2 # why not\n",
        "x".repeat(70_000)
    );
    let answers =
        json_lines(&run(&["analyse", "--batch", "-", "--brief"], input).fails(1, "2").stdout);
    assert_eq!(answers.len(), 4);
    assert!(answers[0]["bestmove"].is_string() && answers[0].get("moves").is_none());
    assert_eq!(answers[1], json!({"line": 4, "error": "move 2, \"Q@a1\": a1 is occupied"}));
    assert_has(answers[2]["error"].as_str().unwrap(), "longer than 64 KiB");
    assert_eq!(answers[3]["fen"], "r3/4/1P2/4[] b - - 1 5");
}

#[test]
fn a_batch_reads_the_same_however_it_was_saved() {
    let batch = |bytes: &[u8]| run(&["analyse", "--batch", "-"], bytes).success();
    let clean = batch(b"r3/4/4/1P2[] w - - 0 5\nK@a1 R@d4\n");
    assert_eq!(batch("\u{feff}\"r3/4/4/1P2[] w - - 0 5\";\r\n\r\n k@A1,\tr@D4 ".as_bytes()), clean);
    let utf16 = "\u{feff}r3/4/4/1P2 w\r\nK@a1 R@d4\r\n".encode_utf16().flat_map(u16::to_le_bytes);
    assert_eq!(batch(&utf16.collect::<Vec<_>>()), clean);
}

#[test]
fn a_batch_answers_each_line_before_the_next_is_sent() {
    let mut session =
        Session::start(Command::new(ENGINE).args(["analyse", "--batch", "-", "--threads", "4"]));
    for moves in ["Q@a1", "P@a1", "K@a1"] {
        assert_has(&session.ask(moves, "{")[0], &format!("4/4/4/{}3", &moves[..1]));
    }
    assert!(session.finish().1.success());
}

#[test]
fn a_brief_batch_keeps_its_order_and_agrees_with_the_full_one() {
    let positions = random_positions(rules("pawn 5 1 free"), 20, 12);
    let input: String = positions.iter().map(|position| format!("{position}\n")).collect();
    let batch = |flag| {
        json_lines(
            &run(&["analyse", "--batch", "-", "--variant", "2", "--threads", "3", flag], &input)
                .success(),
        )
    };
    let (brief, full) = (batch("--brief"), batch("--json"));
    assert_eq!(brief.len(), positions.len());
    for ((position, brief), full) in positions.iter().zip(brief).zip(full) {
        assert_eq!(brief["fen"], position.fen());
        brief.as_object().unwrap().iter().for_each(|(key, value)| assert_eq!(*value, full[key]));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn with_no_memory_for_its_usual_table_the_answer_is_the_same() {
    let flags = ["analyse", "--json", "--moves", "R@a1 Q@d4 N@c2 B@b2 Q@b3"];
    let cramped = run_command(limited("-d 12000", ENGINE).args(flags), "").success();
    assert_eq!(cramped, run(&flags, "").success());
}
