use crate::common::*;

fn play(flags: &[&str], input: &str) -> String {
    run(&[&["play", "--seed", "1"], flags].concat(), input).success()
}

#[test]
fn it_explains_hints_and_takes_back() {
    let text = play(&["--level", "20"], "undo\na1a2\nhint\nr@A1\nR@b1\nundo\npgn\nquit\n");
    let parts = [
        "You have no move to take back",
        "\"a1a2\" is illegal: no piece moves until all eight are placed",
        "Hint: R@a1. White wins in 20 plies.",
        "Black plays ",
        "White: material 4, in hand Q N B",
        "White's rook is already placed",
        "Quiet count: 0 of 5",
        "[Variant \"chessquito\"]\n\n*",
    ];
    parts.iter().for_each(|part| assert_has(&text, part));
}

#[test]
fn it_announces_check_and_says_why_the_game_ended() {
    let text = play(&["--fen", "r2k/4/4/K2N w - - 4 9"], "Nc3\nKb1\n");
    assert_has(&text, "Check! Your king is attacked.");
    assert_has(&text, "White's king would be attacked");
    assert_has(
        &text,
        "Black wins (0-1 quiet-limit): 5 plies passed without a capture. White has 3 points, and Black has 4.",
    );
}

#[test]
fn the_engine_opens_when_the_player_is_black() {
    let text = play(&["--side", "black", "--variant", "pawn"], "");
    assert_has(&text, "White plays ");
    assert_eq!(text, play(&["--side", "black", "--variant", "pawn"], ""));
}

#[test]
fn in_french_it_writes_the_letters_that_it_reads() {
    let text = play(&["--lang", "fr", "--level", "20"], "hint\nT@a1\nmoves\n");
    for part in ["such as T@b2", "Hint: T@a1.", "1 | T . . . |", "in hand D C F", "D@b1 "] {
        assert_has(&text, part);
    }
}

#[test]
fn why_judges_the_players_last_move() {
    let text = play(&["--fen", "2bB/q1QN/4/1r2 b", "--side", "black"], "why\nRb4\nwhy\n");
    for part in
        ["You have not moved yet.", "Rb4 was a blunder", "taken on a3", "The line: Rb4 Qxa3"]
    {
        assert_has(&text, part);
    }
    assert_has(&play(&[], "R@a1\nwhy\n"), "R@a1 was a best move.");
}
