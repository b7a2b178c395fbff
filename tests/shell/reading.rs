//! What people really bring. The files are in `tests/data/reading`.

use serde_json::{Value as Json, json};

use crate::common::*;

fn case(name: &str) -> String {
    std::fs::read_to_string(repository("tests/data/reading").join(name)).unwrap()
}

fn review(text: impl AsRef<[u8]>) -> Outcome {
    run(&["review", "-", "--json"], text)
}

fn batch(flags: &[&str], text: impl AsRef<[u8]>) -> Outcome {
    run(&[&["analyse", "--batch", "-", "--brief"], flags].concat(), text)
}

/// A key of each answer.
#[track_caller]
fn column(outcome: Outcome, key: &str) -> Vec<Json> {
    json_lines(&outcome.success()).iter().map(|answer| answer[key].clone()).collect()
}

/// The moves of each game.
#[track_caller]
fn moves(text: impl AsRef<[u8]>) -> Vec<String> {
    let joined = |moves: &Json| {
        let moves = moves.as_array().unwrap().iter();
        moves.map(|mv| mv["move"].as_str().unwrap()).collect::<Vec<_>>().join(" ")
    };
    column(review(text), "moves").iter().map(joined).collect()
}

#[test]
fn each_file_reads_as_its_plain_form_in_a_review_and_in_a_batch() {
    let placed = |rest| format!("B@c4 R@b3 R@c1 N@a4 N@a2 Q@d4 Q@a3 B@b1 {rest}");
    let two = "Q@a1 R@b2";
    let cases: [(&str, &[&str]); 9] = [
        ("repeated-tag.pgn", &[two]),
        ("result-lost.pgn", &[two; 3]),
        ("stray-bracket.pgn", &[two]),
        ("glyphs.pgn", &[two; 7]),
        ("figurines.pgn", &[two, &placed("a2b4 d4d1")]),
        ("typography.pgn", &[&placed("a2b4"), &placed("c4b3"), two]),
        ("zero-width-space.pgn", &[two]),
        ("odd-tags.pgn", &["Q@a1"; 4]),
        ("one-ply-lines.txt", &["Q@a1", "R@b2", "B@b3", "N@c3"]),
    ];
    for (name, plain) in cases {
        assert_eq!(moves(case(name)), plain, "{name}");
        assert_eq!(batch(&[], case(name)).success(), batch(&[], plain.join("\n")).success());
    }
}

#[test]
fn names_results_and_variants_are_kept() {
    assert_eq!(column(review(case("repeated-tag.pgn")), "white"), ["A"]);
    assert_eq!(column(review(case("result-lost.pgn")), "result"), ["1-0"; 3]);
    assert_eq!(column(review(case("typography.pgn")), "result")[2], "1/2-1/2");
    let variants = column(review(case("variant-names.pgn")), "variant");
    assert_eq!(variants, ["queen", "queen", "queen", "king"]);
    assert_eq!(column(review("[White Bob]\n[Black “Léa”]\n1. Q@a1 *"), "white"), ["Bob"]);
}

#[test]
fn a_pass_or_a_missing_move_never_changes_the_colours() {
    let outcome = review(case("null-move.pgn")).fails(1, "4 of 4 games");
    let errors = json_lines(&outcome.stdout);
    for (error, line) in errors.iter().zip([3, 7, 11]) {
        assert_has(error["error"].as_str().unwrap(), "nobody may pass");
        assert_eq!(error["line"], line);
    }
    assert_eq!(errors[3]["error"], "line 15: a move is missing before \"2.\"");
}

#[test]
fn what_has_two_readings_or_none_gets_its_cause_and_its_line() {
    let cases = [
        ("1. Q@a1 R@b2 N@c3\n2. N@d4 *", "line 2: \"2.\" does not fit: it is Black's move 2"),
        ("[Result \"0-1\"]\n1. Q@a1 1-0", "line 2: the result is given twice"),
        ("[Variant \"king\"]\n[Variant \"pawn\"]\n*", "line 2: Variant is given twice"),
        ("1. Q@a1 1-0 R@b2", "\"R@b2\" has two readings"),
        ("1. Q@\u{430}1 *", "U+0430"),
        ("1. Q@\u{200b}e1 \u{3164} *", "\"Q@e1\""),
        ("1. Q@a1 \u{3164} *", "\\u{3164}"),
    ];
    for (text, cause) in cases {
        review(text).fails(1, cause);
    }
}

#[test]
fn epd_is_read_with_its_counts() {
    let fens = ["0 5", "3 6", "0 5", "0 5"].map(|end| format!("2R1/1N2/1nBr/Qqb1[] w - - {end}"));
    assert_eq!(column(batch(&[], case("suite.epd")), "fen"), fens);
}

#[test]
fn every_spelling_of_a_fen_opens_every_door() {
    let cases = [("fen-spellings.txt", 5, "win:17"), ("drops-counted.txt", 1, "loss:16")];
    for (name, count, expected) in cases {
        let answers = json_lines(&batch(&[], case(name)).success());
        assert_eq!(
            answers.iter().map(json_value).collect::<Vec<_>>(),
            vec![value(expected); count]
        );
        let fen = answers[0]["fen"].as_str().unwrap();
        assert_eq!(column(review(case(name)), "fen"), vec![json!(fen); count]);
        for line in case(name).lines() {
            assert_has(&run(&["analyse", "--fen", line], "").success(), fen);
            assert_has(&script(format!("position fen {line}\nd\n")), fen);
            assert_eq!(script(format!("xboard\nsetboard {line}\nping 1\n")), "pong 1\n");
            assert_eq!(column(review(format!("[FEN \"{line}\"]\n*")), "fen"), [fen]);
        }
    }
    assert_has(&batch(&[], "4/4/4/4/4 w").stdout, "it has 5 ranks");
    assert_has(&batch(&[], "2qr/b3/1Qn1/R1BN[] w - - 8 6").stdout, "past the limit");
}

#[test]
fn joined_files_read_as_clean_ones() {
    let game = "[Event \"a\"]\r\n[White \"Zoé\"]\r\n\r\n1. Q@a1 R@b2 1-0";
    let wide = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    let marked = format!("\u{feff}{game}");
    let files =
        [game.repeat(2).into_bytes(), marked.repeat(2).into_bytes(), wide(&marked.repeat(2))];
    let clean = review(format!("{game}\n\n{game}\n")).success();
    assert_eq!(clean.lines().count(), 2);
    for file in files {
        assert_eq!(review(file).success(), clean);
    }
}

#[test]
fn another_code_page_is_an_error_that_names_its_line() {
    // "Иван" in Windows-1251.
    let file = b"[White \"Ann\"]\n1. Q@a1 *\n\n[White \"\xc8\xe2\xe0\xed\"]\n1. Q@a1 *\n";
    let outcome =
        review(file).fails(1, "game 2: line 4: the text is not UTF-8, so save it as UTF-8");
    assert_eq!(json_lines(&outcome.stdout)[0]["white"], "Ann");

    let answers =
        batch(&[], b"r3/4/4/Q3 w - - id \"\xe9\";\nQ@a1\n").fails(1, "analysed: 1").stdout;
    let answers = json_lines(&answers);
    assert_has(answers[0]["error"].as_str().unwrap(), "not UTF-8");
    assert_eq!(answers[1]["fen"], "4/4/4/Q3[RNBqrnb] b - - 0 1");
}

#[test]
fn a_french_fen_is_read_where_it_can_only_be_french() {
    let french = ["--lang", "fr"];
    let answer = batch(&french, "2dt/f3/1D2/T1FC[c] b");
    assert_eq!(answer.stderr, "");
    assert_eq!(column(answer, "fen"), ["2qr/b3/1Q2/R1BN[n] b - - 0 4"]);
    assert_has(&batch(&[], "2dt/f3/1D2/T1FC[c] b").stdout, "--lang fr");

    let both = "3r/4/4/R3 w";
    assert_has(
        &batch(&french, both).fails(1, "analysed: 1").stdout,
        "R is a king in French and a rook in English",
    );
    run(&["analyse", "--lang", "fr", "--fen", both], "").fails(1, "give --variant");
    for (variant, fen) in [("king", "3k/4/4/K3[] w - - 0 5"), ("pawn", "3r/4/4/R3[] w - - 0 5")] {
        assert_eq!(column(batch(&["--lang", "fr", "--variant", variant], both), "fen"), [fen]);
    }
}

#[test]
fn an_operation_that_lacks_its_semicolon_swallows_no_other_that_matters() {
    let epd = |operations: &str| batch(&[], format!("3Q/1q2/b1R1/n3 w - - {operations}"));
    for operations in [
        "bm Qxa1 hmvc 4;",
        "id \"a\" fmvn 9;",
        "hmvc 4; c0 x quietlimit 3;",
        "bm Qxa1, Variant pawn;",
        "hmvc 4 fmvn 9;",
    ] {
        assert_has(
            &epd(operations).fails(1, "analysed: 1").stdout,
            "a semicolon is missing before",
        );
    }
    for operations in
        ["bm Qxa1; hmvc 4;", "c0 \"see hmvc 3\"; hmvc 4", "hmvc 4; bm Qxa1 # not hmvc 3"]
    {
        assert_eq!(column(epd(operations), "fen"), ["3Q/1q2/b1R1/n3[] w - - 4 5"]);
    }
}

#[test]
fn a_result_that_the_rules_contradict_is_an_error() {
    let start = "[FEN \"r3/4/4/1Q2 w - - 4 9\"]";
    for (tag, end) in [("1/2-1/2", ""), ("1/2-1/2", "1-0"), ("1-0", "1/2-1/2"), ("?", "½-½")] {
        let pgn = format!("[Result \"{tag}\"] {start} 9. Qc1 {end}");
        run(&["review", "-"], pgn)
            .fails(1, "the result is given as 1/2-1/2, but by the rules it is 1-0")
            .fails(1, "--quiet-limit");
    }
    for (tag, end) in [("*", "*"), ("1-0", ""), ("?", "1-0")] {
        let pgn = format!("[Result \"{tag}\"] {start} 9. Qc1 {end}");
        assert_eq!(column(run(&["review", "-", "--json"], pgn), "result"), ["1-0"]);
    }
}

#[test]
fn a_nul_in_a_batch_is_named_and_costs_only_its_line() {
    let answers = batch(&[], "\0\nQ@a1\nR\0@a1\nr3/4/4/Q3 w\n").fails(1, "analysed: 2").stdout;
    let answers = json_lines(&answers);
    assert_eq!(answers[2]["error"], r#"the line has a NUL character: "R\u{0}@a1""#);
    assert_eq!(answers[1]["fen"], "4/4/4/Q3[RNBqrnb] b - - 0 1");
    assert_eq!(answers[3]["fen"], "r3/4/4/Q3[] w - - 0 5");
}
