//! `chessquito plan`.

use crate::common::*;

fn plan(args: &[&str]) -> Outcome {
    run(&[&["plan"], args].concat(), "")
}

#[test]
fn following_the_json_places_four_pieces_and_then_names_no_drop() {
    for variant in ["queen", "pawn", "king"] {
        let mut moves: Vec<String> = Vec::new();
        let mut rules = Vec::new();
        for _ in 0..9 {
            let answer = &json_lines(
                &plan(&["--variant", variant, "--moves", &moves.join(" "), "--json"]).success(),
            )[0];
            rules.push(answer["rule"].as_str().map(String::from));
            assert_eq!(answer["proved"], variant == "king");
            moves.extend(answer["drops"][0].as_str().map(String::from));
        }
        // With kings, the seventh drop may win.
        assert!(moves.len() >= 7 && rules[0].as_deref() == Some("first-drop"));
        assert_eq!(rules[8].is_none(), moves.len() < 8);
    }
}

#[test]
fn it_speaks_french_and_writes_a_page() {
    assert_has(&plan(&["--lang", "fr"]).success(), "[F] .  .");
    assert_has(
        &plan(&["--lang", "fr", "--moves", "F@b2 D@c4"]).success(),
        "D’après le tableau, pose ta reine en d4.\n    D@d4",
    );
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("le plan.html");
    plan(&["--lang", "fr", "--html", file.to_str().unwrap()]).success();
    assert_has(
        &std::fs::read_to_string(&file).unwrap(),
        "<h1>Comment les Blancs gagnent, avec la reine</h1>",
    );
    plan(&["--html", folder.path().to_str().unwrap()]).fails(1, "it is a folder");
}

#[test]
fn house_rules_have_no_plan_and_nothing_is_solved() {
    for flags in [&["--quiet-limit", "20"][..], &["--quiet-limit", "20", "--json"]] {
        let refused = plan(flags).fails(1, "there is no plan for queen with QuietLimit 20");
        assert_eq!(refused.stderr.lines().count(), 1);
    }
    plan(&["--moves", "B@b2 B@b2"]).fails(1, "b2 is occupied");
}
