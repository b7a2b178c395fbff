//! `chessquito puzzle --html`, and the puzzles of one move.

use crate::common::*;

#[test]
fn a_sheet_has_the_puzzles_of_its_seed_and_then_their_answers() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("fiche.html");
    let flags = ["puzzle", "--theme", "fork", "--seed", "3", "--html", file.to_str().unwrap()];
    let puzzles = json_lines(&run(&[&flags[..], &["--json"]].concat(), "").success());
    let page = std::fs::read_to_string(&file).unwrap();
    let (questions, answers) = page.split_once("<h2>Answers</h2>").unwrap();
    assert_eq!(puzzles.len(), 6);
    for (number, puzzle) in (1..).zip(&puzzles) {
        assert_has(questions, puzzle["fen"].as_str().unwrap());
        assert_has(answers, &format!("<b>{number}. {}</b>", puzzle["san"].as_str().unwrap()));
    }
    assert!(!questions.contains("class=\"arrow"));

    assert_eq!(run(&[&flags[..], &["--lang", "fr", "--count", "7"]].concat(), "").success(), "");
    let page = std::fs::read_to_string(&file).unwrap();
    assert_has(&page, "<h1>Défis avec la reine\u{a0}: les fourchettes</h1>");
    assert_eq!(page.matches("<div class=\"puzzles\">").count(), 2);
}

#[test]
fn a_sheet_that_cannot_be_made_leaves_the_old_file() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("sheet.html");
    std::fs::write(&file, "old").unwrap();
    run(&["puzzle", "--theme", "mate", "--overwrite", "--html", file.to_str().unwrap()], "")
        .fails(1, "no mate puzzles");
    assert_eq!(std::fs::read_to_string(&file).unwrap(), "old");
    run(&["puzzle", "--html", file.join("below").to_str().unwrap()], "").fails(1, "cannot write");
    run(&["puzzle", "--lang", "fr"], "").fails(2, "--html");
}

#[test]
fn the_first_step_takes_a_single_move() {
    for variant in ["queen", "pawn", "king"] {
        let flags = [
            "puzzle",
            "--one-move",
            "--theme",
            "capture",
            "--count",
            "30",
            "--seed",
            "1",
            "--json",
        ];
        for puzzle in
            json_lines(&run(&[&flags[..], &["--variant", variant]].concat(), "").success())
        {
            assert!(
                puzzle["solution"].as_array().unwrap().len() == 1 && puzzle["difficulty"] == 1,
                "{puzzle}"
            );
        }
    }
    run(&["puzzle", "--one-move", "--theme", "fork"], "")
        .fails(1, "fork puzzles take more than one move");
}

#[test]
fn a_sheet_of_single_moves_names_that_step_and_no_level() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("sheet.html");
    run(&["puzzle", "--one-move", "--seed", "1", "--html", file.to_str().unwrap()], "").success();
    let page = std::fs::read_to_string(&file).unwrap();
    assert!(page.contains("one move") && !page.contains("level 1"), "{page}");
}
