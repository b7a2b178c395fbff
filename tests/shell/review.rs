use serde_json::{Value as Json, json};

use crate::common::*;

const CLEAN: &str = "[White \"Chloé\"]\n[Variant \"chessquito-pawn\"]\n\n\
    1. R@d3 B@c3 2. P@a2 N@b4 3. N@b1 R@c2 4. B@d4 P@c1 5. Nd2 Pxd2 6. Rxd2 Nd3 7. Rxd3 Rxa2\n\
    8. Rd1 Bb2 9. Rc1 Ra1 10. Rd1 1/2-1/2\n\n";

fn review(flags: &[&str], pgn: impl AsRef<[u8]>) -> Outcome {
    run(&[&["review", "-"], flags].concat(), pgn)
}

#[track_caller]
fn games(flags: &[&str], pgn: impl AsRef<[u8]>) -> Vec<Json> {
    json_lines(&review(&[&["--json"], flags].concat(), pgn).success())
}

#[test]
fn every_grade_follows_the_solved_values() {
    let vector = &vectors("solved.txt")[10];
    let cases = [("b2a3", "best"), ("d3b1", "slower"), ("d3c2", "mistake"), ("d3b3", "blunder")];
    let pgn = cases.map(|(mv, _)| format!("[FEN \"{}\"]\n5. {mv} *\n", vector.fields[0])).concat();
    let games = games(&[], pgn);
    assert_eq!(games.len(), cases.len());
    for (game, (mv, grade)) in games.iter().zip(cases) {
        let verdict = &game["moves"][0];
        assert_eq!(
            (&verdict["move"], &verdict["grade"], &verdict["best"]),
            (&json!(mv), &json!(grade), &json!("b2a3"))
        );
        assert!(solved_moves(vector).contains(&(mv.to_owned(), json_value(verdict))));
        assert_eq!(
            game["turning_point"],
            if matches!(grade, "mistake" | "blunder") { json!(1) } else { json!(null) }
        );
        assert_eq!(game["accuracy"], json!({"white": f64::from(grade == "best"), "black": null}));
    }
}

#[test]
fn a_game_reads_the_same_however_it_was_written() {
    let clean = games(&[], CLEAN);
    let spellings = [
        format!("\u{feff}{}", CLEAN.replace('\n', "\r\n")),
        CLEAN.replace("5. Nd2 Pxd2", "5.b1-d2 cxd2+").replace("P@a2", "@a2").replace("Rxd3", "Rd3"),
        CLEAN.replace(
            "Nd3",
            "Nd3!? $14 {a (long\n[comment]} (6... Rxa2 {or} (6... Rb2) 7. Rd1) ; more\n",
        ),
        CLEAN
            .replace("[Variant", "[variant")
            .replace("chessquito-pawn", "Pion")
            .replace("1/2-1/2", "½-½"),
        CLEAN.replace("[Variant \"chessquito-pawn\"]", "% no variant").replace("1/2-1/2", ""),
    ];
    for pgn in spellings {
        assert_eq!(games(&[], &pgn), clean, "{pgn}");
    }
    let bare = CLEAN.split_once("\n\n").unwrap().1.replace("1/2-1/2", "").repeat(2);
    let bare: Vec<Json> = games(&[], bare).iter().map(|game| game["moves"].clone()).collect();
    assert_eq!(bare, [clean[0]["moves"].clone(), clean[0]["moves"].clone()]);
}

#[test]
fn french_letters_are_read_only_when_asked_for() {
    let french = "1. R@a1 R@d4 2. T@b1 C@c1 3. F@d1 *";
    review(&[], french).fails(1, "--lang fr");
    review(&[], "1. D@a1 *").fails(1, "--lang fr");
    assert_eq!(games(&["--lang", "fr"], french), games(&[], "1. K@a1 K@d4 2. R@b1 N@c1 3. B@d1 *"));
}

#[test]
fn a_bad_game_is_reported_with_its_line_and_the_others_are_reviewed() {
    let cases = [
        ("1. Q@a1\nQ@a1 *".into(), "line 8: move 2, \"Q@a1\": a1 is occupied"),
        ("[Variant \"atomic\"]\n1. e4 *".into(), "line 7: the variant must be"),
        ("[QuietLimit \"99\"]\n*".into(), "line 7: QuietLimit must be"),
        ("[FEN \"4/4 w\"]\n*".into(), "line 7: bad FEN"),
        ("1. Q@a1 {oops\nR@b1 *".into(), "line 7: the comment that opens here is never closed"),
        (
            "1. Q@a1 (1. Q@b1\nR@b2 *".into(),
            "line 7: the variation that opens here is never closed",
        ),
        ("1. Q@a1 $x *".into(), "line 7: move 2, \"$x\""),
        ("1. Q@a1 ) *".into(), "line 7: \")\" closes nothing"),
        (
            format!("1. Q@a1 {} *", "(".repeat(65)),
            "line 7: variations are nested more than 64 deep",
        ),
        (format!("1. Q@a1 {} *", "$1 ".repeat(30_000)), "line 7: the line is longer than 64 KiB"),
        (format!("1. Q@a1 {{{}}} *", "chatter\n".repeat(200_000)), "the game is longer than 1 MiB"),
    ];
    for (bad, cause) in cases {
        let outcome = review(&["--json"], format!("{CLEAN}{bad}\n\n[Event \"next\"]\n{CLEAN}"))
            .fails(1, cause);
        let games = json_lines(&outcome.stdout);
        assert_eq!(games.len(), 3, "{cause}");
        assert_has(games[1]["error"].as_str().unwrap(), cause);
        assert_eq!(games[2]["moves"], games[0]["moves"]);
    }
    review(&[], "").fails(1, "holds no game");
    review(&[], b"\x7fELF\0\0\0").fails(1, "the file is binary");
    review(&["--variant", "king"], CLEAN).fails(1, "in the pawn variant, not in the king variant");
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "slow: cargo test -- --ignored"]
fn input_past_the_limits_is_refused_under_a_memory_cap() {
    let floods = [("(\n", "nested"), ("x", "line is longer"), ("Q@a1 {x}\n", "game is longer")];
    for (piece, cause) in floods {
        let input = piece.repeat((60 << 20) / piece.len());
        let mut command = limited(&format!("-d {}", 30_000 + 25_000 * cores()), ENGINE);
        run_command(command.args(["review", "-"]), input).fails(1, cause);
    }
}

#[cfg(target_os = "linux")]
fn cores() -> usize {
    std::thread::available_parallelism().unwrap().get()
}

#[test]
fn annotated_pgn_keeps_the_notes_and_reads_back() {
    let pgn = CLEAN.replace("Nd3", "Nd3! {my idea} (6... Rxa2)").replace("Chloé", r#"A \"B\" \\"#);
    let annotated = review(&["--pgn"], &pgn).success();
    for part in [r#"[White "A \"B\" \\"]"#, "Nd3 $1 {my idea}", "better was", "White's accuracy"] {
        assert_has(&annotated.replace('\n', " "), part);
    }
    assert_eq!(games(&[], annotated), games(&[], &pgn));
}

#[test]
fn the_text_tells_the_story_and_keeps_names_harmless() {
    let text = review(&[], CLEAN.replace("Chloé", "\x1b[2J")).success();
    for part in [
        "Game 1:  [2J - Black, pawn, 1/2-1/2",
        "5... Pxd2",
        "better was",
        "The game turned at",
        "Black's accuracy: ",
    ] {
        assert_has(&text, part);
    }
}

#[test]
#[ignore = "slow: cargo test -- --ignored"]
fn house_rules_in_tags_are_solved_first() {
    let outcome = review(&["--json"], "[QuietLimit \"1\"]\n[FEN \"r2k/4/4/1K2 w\"]\n1. Kc1");
    assert_has(&outcome.stderr, "No book for king with QuietLimit 1: solving in memory first");
    assert_eq!(json_lines(&outcome.success())[0]["result"], "0-1");
}

#[test]
fn a_mistake_has_its_reason_in_every_form() {
    let (pgn, text) =
        ("2bB/q1QN/4/1r2 b\n5... Rb4", "Your queen can be taken on a3, and nothing takes back.");
    let why = &games(&[], pgn)[0]["moves"][0]["why"];
    assert_eq!(
        [&why["kind"], &why["line"], &why["text"]],
        [&json!("loses-material"), &json!(["b1b4", "c3a3"]), &json!(text)]
    );
    assert_eq!(
        [&why["pattern"], &why["taken"], &why["square"]],
        [&json!("hanging"), &json!(["queen"]), &json!("a3")]
    );
    assert_has(&review(&[], pgn).success(), &format!("{text}\n      5... Rb4 6. Qxa3"));
    let annotated = review(&["--pgn"], pgn).success().replace('\n', " ");
    assert_has(&annotated, text);
    assert_has(&annotated, "(5... Rb4 6. Qxa3)");
    assert_eq!(games(&[], "1. R@a1")[0]["moves"][0].get("why"), Some(&Json::Null));
}

#[test]
fn one_player_can_be_picked_out_and_players_can_be_summed_up() {
    let other =
        "[White \"Léo\"]\n[Black \"CHLOÉ\"]\n1. Q@a1 R@d4 1-0\n\n[White \"Léo\"]\n1. Q@a1 *\n";
    let pgn = format!("{CLEAN}{other}");
    let own = games(&["--player", " chloé"], &pgn);
    assert_eq!(own.len(), 2);
    for (game, color) in own.iter().zip(["white", "black"]) {
        assert!(game["moves"].as_array().unwrap().iter().all(|mv| mv["color"] == color));
    }
    review(&["--player", "Zoé"], &pgn).fails(1, "is called \"Zoé\"");

    let players = games(&["--summary"], &pgn);
    assert_eq!(
        players.iter().map(|player| &player["player"]).collect::<Vec<_>>(),
        ["Black", "Chloé", "Léo"]
    );
    let moves: Vec<&Json> = own.iter().flat_map(|game| game["moves"].as_array().unwrap()).collect();
    let counted =
        ["games", "draws", "losses", "resignations", "moves"].map(|key| players[1][key].clone());
    assert_eq!(counted, [2, 1, 1, 1, moves.len()]);
    let reasons = players[1]["reasons"]
        .as_array()
        .unwrap()
        .iter()
        .map(|reasons| reasons["count"].as_u64().unwrap());
    assert_eq!(reasons.sum::<u64>(), moves.iter().filter(|mv| !mv["why"].is_null()).count() as u64);
    let text = review(&["--summary", "--player", "Chloé"], &pgn).success();
    assert!(
        text.starts_with(
            "Chloé: 2 games; won 0, drew 1, lost 1, 1 of them by resigning\n  Accuracy: "
        ),
        "{text}"
    );
}

#[test]
fn it_says_when_a_fault_or_a_resignation_ended_the_game() {
    let cases = [
        ("1. R@a1 0-1", "resignation", "White resigned. On the board: White wins in 19 plies."),
        ("1. R@a1 1/2-1/2", "agreement", "A draw was agreed."),
        ("[Termination \"Time forfeit\"] 1. R@a1 1-0", "time-forfeit", "Black ran out of time."),
        (
            "[Termination \"abandoned\"][Reason \"crash\"] 1. R@a1 1-0",
            "crash",
            "Black's program crashed.",
        ),
        (
            "[Termination \"illegal-move\"] 1. R@a1 1-0",
            "illegal-move",
            "Black played an illegal move.",
        ),
    ];
    for (pgn, termination, words) in cases {
        assert_eq!(games(&[], pgn)[0]["termination"], termination);
        assert_has(&review(&[], pgn).success(), words);
    }
    assert_eq!(games(&[], CLEAN)[0]["termination"], Json::Null);
}

#[test]
fn nobody_is_said_to_have_resigned_for_another_cause() {
    let pgn = |cause| format!("[White \"Crash Test\"][Termination \"{cause}\"] 1. R@a1 1-0");
    for (cause, termination) in [
        ("stalled connection", "time-forfeit"),
        ("timeout", "time-forfeit"),
        ("NeverResign7 won on time", "time-forfeit"),
        ("Resign Never won on time", "time-forfeit"),
        ("Crash Test won by resignation", "resignation"),
        ("Crash Test wins", "unknown"),
        ("emergency", "unknown"),
        ("agreement", "unknown"),
        ("Normal", "resignation"),
        ("?", "resignation"),
    ] {
        assert_eq!(games(&[], pgn(cause))[0]["termination"], termination, "{cause}");
    }
    assert_has(&review(&[], pgn("emergency")).success(), "for a cause that we do not know.");
    let summary = review(&["--summary", "--player", "Black"], pgn("emergency")).success();
    assert!(
        summary.contains("lost 1") && !summary.contains("resign") && !summary.contains("fault")
    );
}
