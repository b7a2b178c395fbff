//! The exam names planted bugs, and accuses no sound engine. Both it and `--accuracy` judge what an
//! engine says.

use std::collections::HashMap;

use chessquito::{Engine, Position, Rules};
use serde_json::{Value as Json, json};

use crate::arena::*;
use crate::common::*;

/// Each bug of the searching engine that must be named, with its name in this variant.
fn planted(variant: &str) -> [(&'static str, &'static str); 11] {
    let stalemate = match variant {
        "queen" => "elimination-as-draw",
        "pawn" => "no-move-as-draw",
        _ => "stalemate-as-draw",
    };
    [
        ("count-draw", "count-as-draw"),
        ("count-late", "count-off-by-one"),
        ("count-early", "count-off-by-one"),
        ("no-restart", "count-never-restarted"),
        ("no-restart-in-search", "count-never-restarted"),
        ("stalemate-draw", stalemate),
        ("sign-of-evaluation", "wrong-sign"),
        ("sign-of-count", "wrong-sign"),
        ("sign-for-black", "wrong-sign"),
        ("shallow", "shallow"),
        ("grabs", "shallow"),
    ]
}

/// These get their true name, or none. For some, no name is true.
const OTHER_BUGS: [(&str, Option<&str>); 10] = [
    ("sign-of-end", Some("wrong-sign")),
    ("no-negation", Some("wrong-sign")),
    ("minimum", Some("wrong-sign")),
    ("helpful-opponent", Some("wrong-sign")),
    ("sign-of-points", Some("wrong-sign")),
    ("sign-of-mate", Some("wrong-sign")),
    ("no-restart-in-moves", Some("count-never-restarted")),
    ("count-first", None),
    ("tie-wins", None),
    ("counts-drops", None),
];

fn examine(arguments: &[String], flags: &str) -> (Vec<Json>, String) {
    let commands: Vec<String> = arguments.iter().map(|arguments| searcher(arguments)).collect();
    let commands: Vec<&str> = commands.iter().map(String::as_str).collect();
    exam(&Arena::new(), &commands, &format!("--positions 1 --depth 3 {flags}"))
}

fn examine_one(arguments: &str, flags: &str) -> (Json, String) {
    let (mut engines, report) = examine(&[arguments.into()], flags);
    (engines.remove(0), report)
}

fn wrong_endings(engine: &Json) -> u64 {
    engine["endings"]["positions"].as_u64().unwrap() - engine["endings"]["kept"].as_u64().unwrap()
}

/// The planted bugs that got no name. No bug may get a wrong one.
fn unnamed_bugs(variant: &str, seed: u32) -> Vec<String> {
    let styles = ["plain", "mobile"];
    let in_each_style = |(bug, name)| styles.map(|style| (format!("{bug} {style}"), Some(name)));
    let mut cases: Vec<_> = planted(variant).into_iter().flat_map(in_each_style).collect();
    let must_be_named = cases.len();
    cases.extend(
        OTHER_BUGS.map(|(bug, name)| (format!("{bug} {}", styles[seed as usize % 2]), name)),
    );
    let (arguments, names): (Vec<_>, Vec<_>) = cases.into_iter().unzip();
    let (engines, _) = examine(&arguments, &format!("--variant {variant} --seed {seed}"));

    let mut unnamed = Vec::new();
    for (index, engine) in engines.iter().enumerate() {
        assert_eq!(engine["faults"], 0);
        match likely_bugs(engine)[..] {
            [] => unnamed.extend((index < must_be_named).then(|| arguments[index].clone())),
            ref named => assert_eq!(
                named,
                names[index].as_slice(),
                "{} in {variant}, seed {seed}",
                arguments[index]
            ),
        }
    }
    unnamed
}

#[test]
fn planted_bugs_are_named() {
    assert_eq!(unnamed_bugs("king", 0), [""; 0]);
}

fn in_each_variant(test: impl Fn(&str) + Sync) {
    std::thread::scope(|scope| {
        for variant in ["queen", "pawn", "king"] {
            let test = &test;
            scope.spawn(move || test(variant));
        }
    });
}

#[test]
#[ignore = "slow: cargo test -- --ignored"]
fn each_planted_bug_is_named_under_18_seeds_of_20() {
    in_each_variant(|variant| {
        let mut misses = HashMap::<String, u32>::new();
        for bug in (1..=20).flat_map(|seed| unnamed_bugs(variant, seed)) {
            *misses.entry(bug).or_default() += 1;
        }
        println!("{variant}, the seeds under which a bug got no name: {misses:?}");
        assert!(misses.values().all(|&count| count <= 2));
    });
}

/// The settings of each sound engine, and the plies that it is sure to see.
fn sound_engines() -> Vec<([String; 4], u8)> {
    let engine = |command: String, depth: u8| {
        [
            "--engine".into(),
            format!("cmd={command}"),
            format!("depth={depth}"),
            "movetime=60000".into(),
        ]
    };
    let mut engines = Vec::new();
    for depth in 1..=5 {
        engines.push((engine(ENGINE.into(), depth), depth));
        for captures in ["", "quiescent"] {
            for ties in ["", "mobile", "shuffled unhurried"] {
                let arguments = format!("none plies={depth} {captures} {ties}");
                engines.push((engine(searcher(&arguments), 5), depth));
            }
        }
    }
    // All but the last overlook moves.
    engines.extend((0..=20).map(|level| (at_level(level), if level == 20 { level } else { 0 })));
    engines
}

#[test]
#[ignore = "slow: cargo test -- --ignored"]
fn no_sound_engine_gets_a_bug_of_the_rules_in_300_exams() {
    let (settings, plies): (Vec<_>, Vec<_>) = sound_engines().into_iter().unzip();
    let seeds = 300_usize.div_ceil(settings.len());
    in_each_variant(|variant| {
        for seed in 1..=seeds {
            let flags = format!("--positions 1 --movetime 60000 --variant {variant} --seed {seed}");
            let (engines, _) = exam(&Arena::new(), &words(&settings), &flags);
            for ((engine, settings), &plies) in engines.iter().zip(&settings).zip(&plies) {
                let may_be: &[&str] = match plies {
                    0 => &["no-search", "ignores-material", "shallow"],
                    1 | 2 => &["shallow"],
                    _ => &[],
                };
                let named = likely_bugs(engine);
                assert!(
                    named.iter().all(|code| may_be.contains(code)),
                    "{named:?}: {settings:?} {flags}"
                );
                assert!(plies < 3 || wrong_endings(engine) == 0, "{settings:?} {flags}");
                assert_eq!([&engine["faults"], &engine["claims"]["false_mates"]], [0, 0]);
            }
        }
    });
}

#[test]
fn an_engine_that_stops_at_the_depth_that_it_is_given_has_no_bug() {
    let engines = [ENGINE, &searcher("none plies=1")];
    for engine in exam(&Arena::new(), &engines, "--depth 1 --positions 1 --seed 1").0 {
        assert!(wrong_endings(&engine) > 0 && likely_bugs(&engine).is_empty(), "{engine}");
    }
}

#[test]
fn endings_need_the_third_ply_and_no_more() {
    let (engines, report) = examine(&["none plies=2", "none"].map(String::from), "");
    assert!(wrong_endings(&engines[0]) >= 10);
    assert_has(&report, "the end is 3 plies away");
    let endings = &engines[1]["endings"];
    assert!(endings["positions"].as_u64() >= Some(100) && wrong_endings(&engines[1]) == 0);
    let parts = endings["by_reason"].as_object().unwrap().values();
    assert_eq!(parts.map(|part| part["kept"].as_u64().unwrap()).sum::<u64>(), endings["kept"]);
}

#[test]
fn what_the_wrong_endings_have_in_common_is_said_with_or_without_a_name() {
    let (engine, report) = examine_one("count-first", "--variant king");
    assert!(likely_bugs(&engine).is_empty());
    assert_has(&report, "checkmate comes before the points");
    assert_has(&report, "the quiet count is 4 of 5, and the ending is checkmate");

    let (engine, _) = examine_one("count-late plies=5", "--variant king");
    assert_eq!(likely_bugs(&engine), ["count-off-by-one"]);
    assert_has(engine["likely_bugs"][0]["evidence"].as_str().unwrap(), "a ply late");
    assert_has(engine["in_common"].as_str().unwrap(), "the ending is quiet-limit");
}

#[test]
#[ignore = "slow: cargo test -- --ignored"]
fn the_other_codes_are_named_too() {
    for (variant, bugs) in [
        ("pawn", &[("blocked-draw", "blocked-as-draw"), ("no-evaluation", "ignores-material")][..]),
        ("king", &[("checkmate-draw", "checkmate-as-draw"), ("first-move shuffled", "no-search")]),
        ("queen", &[("no-count", "count-as-draw"), ("count-late plies=5", "count-off-by-one")]),
    ] {
        let arguments: Vec<String> = bugs.iter().map(|&(bug, _)| bug.into()).collect();
        let (engines, _) = examine(&arguments, &format!("--variant {variant}"));
        for (engine, (bug, code)) in engines.iter().zip(bugs) {
            assert_eq!(likely_bugs(engine), [*code], "{bug}");
        }
    }
}

#[test]
fn mates_that_are_counted_as_in_chess_get_one_line() {
    let (engine, report) = examine_one("chess-mates", "--variant pawn");
    assert_eq!(engine["claims"]["false_mates"], 0);
    let count = engine["claims"]["short_mates"].as_u64().unwrap();
    assert!(count >= 16 && !report.contains("A false mate"), "{report}");
    assert_has(
        &report,
        &format!("one short: {count}. Unlike in chess, a win can come on the opponent's ply."),
    );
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
        json!({"scores": 0, "false_mates": 0, "short_mates": 0, "illegal_lines": 0, "pv_mismatches": 0})
    );
    assert_eq!(
        engines[2]["claims"],
        json!({"scores": 30, "false_mates": 0, "short_mates": 0, "illegal_lines": 0, "pv_mismatches": 0})
    );
    for part in ["A false mate: ", "It said \"score mate 1\"", "An illegal line: "] {
        assert_has(&report, part);
    }
    assert!(!report.contains("far from the truth"));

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
        json!({"scores": ours["moves"], "false_mates": 0, "short_mates": 0, "illegal_lines": 0, "pv_mismatches": 0})
    );
    let game = &boasts["wrong_claims"][0]["game"];
    for text in [report, arena.read("out.html")] {
        assert_has(&text, &format!("A false mate, in game {game}"));
    }
}
