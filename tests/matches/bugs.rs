//! The exam names planted bugs, and both it and `--accuracy` judge what an engine says.

use chessquito::{Engine, Position, Rules};
use serde_json::json;

use crate::arena::*;
use crate::common::*;

/// Each bug of the searching engine, with what the exam should call it in this variant.
fn planted(variant: &str) -> [(&'static str, &'static [&'static str]); 10] {
    let stalemate: &[&str] = match variant {
        "queen" => &["elimination-as-draw"],
        "pawn" => &["no-move-as-draw"],
        _ => &["stalemate-as-draw"],
    };
    [
        ("none", &[]),
        ("count-draw", &["count-as-draw"]),
        ("no-restart", &["count-never-restarted"]),
        ("no-restart-in-search", &["count-never-restarted"]),
        ("stalemate-draw", stalemate),
        ("sign-of-evaluation", &["wrong-sign"]),
        ("sign-of-count", &["wrong-sign"]),
        ("sign-for-black", &["wrong-sign"]),
        ("shallow", &["shallow"]),
        ("grabs", &["shallow"]),
    ]
}

/// Each bug is planted in an engine that counts material, and in one that is not like the models.
fn assert_bugs_are_named(variant: &str, seed: u32) {
    let cases = planted(variant).into_iter().flat_map(|case| [(case, "plain"), (case, "mobile")]);
    let commands: Vec<String> =
        cases.clone().map(|((bug, _), style)| searcher(&format!("{bug} {style}"))).collect();
    let mut commands: Vec<&str> = commands.iter().map(String::as_str).collect();
    commands.push(ENGINE);
    let flags = format!("--positions 1 --depth 3 --variant {variant} --seed {seed}");
    let (engines, _) = exam(&Arena::new(), &commands, &flags);

    let ours = (("ours", &[][..]), "");
    for (engine, ((bug, expected), style)) in engines.iter().zip(cases.chain([ours])) {
        assert_eq!(likely_bugs(engine), expected, "{bug} {style} in {variant}, seed {seed}");
        if expected.is_empty() {
            let (endings, claims) = (&engine["endings"], &engine["claims"]);
            assert!(endings["positions"].as_u64() >= Some(100), "{endings}");
            assert_eq!(endings["kept"], endings["positions"]);
            let parts = endings["by_reason"].as_object().unwrap().values();
            assert_eq!(
                parts.map(|part| part["kept"].as_u64().unwrap()).sum::<u64>(),
                endings["kept"]
            );
            assert_eq!((&claims["false_mates"], &claims["illegal_lines"]), (&json!(0), &json!(0)));
        }
    }
}

#[test]
fn planted_bugs_are_named() {
    assert_bugs_are_named("king", 0);
}

#[test]
#[ignore = "slow: cargo test -- --ignored"]
fn planted_bugs_are_named_under_20_seeds_in_each_variant() {
    std::thread::scope(|scope| {
        for variant in ["queen", "pawn", "king"] {
            scope.spawn(move || (1..=20).for_each(|seed| assert_bugs_are_named(variant, seed)));
        }
    });
}

#[test]
#[ignore = "slow: cargo test -- --ignored"]
fn bugs_are_named_under_another_quiet_limit() {
    let engines = ["none", "count-draw", "no-restart"].map(searcher);
    let engines: Vec<&str> = engines.iter().map(String::as_str).collect();
    let (engines, _) =
        exam(&Arena::new(), &engines, "--positions 1 --variant king --quiet-limit 3");
    assert_eq!(engines[0]["endings"]["kept"], engines[0]["endings"]["positions"]);
    let named: Vec<_> = engines.iter().map(likely_bugs).collect();
    assert_eq!(named, [vec![], vec!["count-as-draw"], vec!["count-never-restarted"]]);
}

#[test]
fn the_exam_counts_false_mates_and_illegal_lines() {
    let engines = [&searcher("boasts"), &mock("none"), &searcher("none")];
    let (engines, report) =
        exam(&Arena::new(), &engines.map(String::as_str), "--positions 30 --no-endings");
    let boasts = &engines[0]["claims"];
    assert_eq!((&boasts["scores"], &boasts["illegal_lines"]), (&json!(30), &json!(30)));
    assert!(boasts["false_mates"].as_u64() >= Some(25), "{boasts}");
    assert_eq!(
        engines[1]["claims"],
        json!({"scores": 0, "false_mates": 0, "illegal_lines": 0, "pv_mismatches": 0})
    );
    assert_eq!(
        engines[2]["claims"],
        json!({"scores": 30, "false_mates": 0, "illegal_lines": 0, "pv_mismatches": 0})
    );
    for part in [
        "A false mate: ",
        "It said \"score mate 1\"",
        "An illegal line: ",
        "A score far from the truth: ",
    ] {
        assert_has(&report, part);
    }

    let furthest = engines[2]["wrong_claims"].as_array().unwrap();
    assert_eq!(furthest.len(), 3);
    for claim in furthest {
        let position =
            Position::from_fen(claim["fen"].as_str().unwrap(), Rules::default()).unwrap();
        let value = Engine::new().value(&position);
        assert_eq!(json_value(&claim["value"]), value);
        // No position of an exam is lost.
        let cp = claim["cp"].as_i64().unwrap();
        assert!(if value.plies().is_some() { cp <= 0 } else { cp.abs() >= 200 }, "{claim}");
    }
}

#[test]
fn accuracy_counts_them_too_even_when_it_is_asked_for_later() {
    let arena = Arena::new();
    let (boaster, flags) = (searcher("boasts"), "--games 4 --depth 20 --state s");
    let (json, _) = arena.play(&[&boaster, ENGINE], flags);
    assert_eq!(json["games"][0]["searches"][4]["illegal_line"].as_array().unwrap().len(), 2);
    assert_eq!(json["games"][0]["searches"][5].get("illegal_line"), None);

    let (json, report) =
        arena.play(&[&boaster, ENGINE], &format!("{flags} --resume --accuracy --html out.html"));
    let [boasts, ours] = &json["accuracy"].as_array().unwrap()[..] else { panic!("{json}") };
    assert_eq!(boasts["claims"]["scores"], boasts["moves"]);
    assert_eq!(boasts["claims"]["illegal_lines"], boasts["moves"]);
    assert!(boasts["claims"]["false_mates"].as_u64() > Some(0));
    assert_eq!(
        ours["claims"],
        json!({"scores": ours["moves"], "false_mates": 0, "illegal_lines": 0, "pv_mismatches": 0})
    );
    let game = &boasts["wrong_claims"][0]["game"];
    for text in [report, arena.read("out.html")] {
        assert_has(&text, &format!("A false mate, in game {game}"));
    }
}
