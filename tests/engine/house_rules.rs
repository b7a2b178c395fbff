//! Every row of the table of house rules, through each front end. A rule that misses one fails here.
//! The page and the Python package each have such a test among their own.

use chessquito::api::{self, Context};
use chessquito::{Game, HouseRule, KingPlacement, Position, Reading, Record, Rules, Variant};
use serde_json::{Value as Json, json};

use crate::common::*;

/// Each rule at each value but its default, under each variant in which that changes the game.
fn cases() -> Vec<(&'static HouseRule, String, Rules)> {
    let mut cases = Vec::new();
    for rule in HouseRule::ALL {
        let before = cases.len();
        for value in rule.range().filter(|&value| value != rule.default) {
            let text = rule.spell(value);
            for variant in Variant::ALL {
                let rules = Rules::new(variant).with_house_rule(rule.name, &text).unwrap();
                if rules.essential() == rules {
                    cases.push((rule, text.clone(), rules));
                }
            }
        }
        assert!(cases.len() > before, "{} changes no game", rule.name);
    }
    cases
}

/// One case for each rule, for the tests that start a program. None has a built-in book.
fn first_cases() -> Vec<(&'static HouseRule, String, Rules)> {
    let mut cases = cases();
    cases.dedup_by_key(|(rule, ..)| rule.name);
    cases
}

fn json_of(rule: &HouseRule, text: &str) -> Json {
    if rule.choices().is_some() { json!(text) } else { json!(text.parse::<u8>().unwrap()) }
}

#[test]
fn each_row_sets_its_own_field() {
    for (rule, text, rules) in cases() {
        assert_eq!(Vec::from_iter(rules.changed_house_rules()), [(rule.name, text.clone())]);
        assert_has(&format!("{rules:?}").to_lowercase(), &format!(" {}: {text}", rule.key));
        assert_eq!(rule.flag.replace('-', "_"), rule.key);
        assert_eq!(rule.key.replace('_', ""), rule.name.to_lowercase());
    }
}

#[test]
fn the_first_three_keep_their_released_spellings() {
    let rules = rules("king 7 2 safe");
    assert_eq!((rules.quiet_limit(), rules.pawn_value()), (7, 2));
    assert_eq!(rules.king_placement(), KingPlacement::Safe);
    let released = [("QuietLimit", "7"), ("PawnValue", "2"), ("KingPlacement", "safe")];
    let spelled = rules.house_values().map(|(rule, value)| (rule.name, rule.spell(value)));
    assert_eq!(Vec::from_iter(spelled), released.map(|(name, value)| (name, value.to_owned())));
    // The static site stores a book under this key.
    let key = r#"{"variant":"king","quiet_limit":7,"pawn_value":1,"king_placement":"safe"}"#;
    assert_eq!(serde_json::to_string(&rules.essential()).unwrap(), key);
}

#[test]
fn json_and_tags_carry_each_rule() {
    for (rule, text, rules) in cases() {
        let json = serde_json::to_value(rules).unwrap();
        assert_eq!(json[rule.key], json_of(rule, &text));
        assert_eq!(serde_json::from_value::<Rules>(json).unwrap(), rules);

        let pgn = Record::new(Game::new(Position::new(rules))).to_string();
        assert_has(&pgn, &format!("[{} \"{text}\"]", rule.name));
        assert_eq!(Reading::default().read(&pgn).unwrap().game.start().rules(), rules);
    }
}

#[test]
fn serde_reads_rules_as_it_would_a_plain_struct() {
    let read = |json: &str| serde_json::from_str::<Rules>(json).map_err(|error| error.to_string());
    let two = r#""variant": "pawn", "quiet_limit": 3, "pawn_value": 5"#;
    let wanted = Ok(rules("pawn 3 5 safe"));
    assert_eq!(read(&format!(r#"{{"king_placement": "Safe", "other": [1], {two}}}"#)), wanted);
    assert_eq!(read(r#"["pawn", 3, 5, "safe"]"#), wanted);
    for (json, cause) in [
        ("{}".to_owned(), "missing field `variant`"),
        (format!("{{{two}}}"), "missing field `king_placement`"),
        (format!(r#"{{{two}, "pawn_value": 5}}"#), "duplicate field `pawn_value`"),
        (r#"["pawn", 3]"#.into(), "invalid length 2"),
        (
            r#"["pawn", 0, 5, "safe"]"#.into(),
            r#"QuietLimit must be a number from 1 to 20, not "0""#,
        ),
        (r#"["pawn", 3, 5, "x"]"#.into(), r#"KingPlacement must be free, safe or first, not "x""#),
    ] {
        assert_has(&read(&json).unwrap_err(), cause);
    }
}

#[test]
fn the_api_takes_each_rule_and_gives_its_range() {
    let mut context = Context::with_engine(chessquito::Engine::new(), 0);
    for (rule, text, rules) in cases() {
        let request = json!({"variant": rules.variant(), rule.key: json_of(rule, &text)});
        let answer = api::call("game", &request.to_string(), &mut context).unwrap();
        assert_eq!(serde_json::from_str::<Rules>(&answer).unwrap(), rules);
        if rule.choices().is_none() {
            let answer: Json = serde_json::from_str(&answer).unwrap();
            assert_eq!(
                answer["ranges"][rule.key],
                json!(rule.range().into_inner()),
                "{}",
                rule.key
            );
        }
    }
}

#[test]
fn flags_and_options_set_each_rule() {
    for (rule, text, rules) in first_cases() {
        let flags = format!("--variant {} --{} {text}", rules.variant(), rule.flag);
        let arguments: Vec<&str> = flags.split(' ').collect();
        // With no book, the engine says which rules it has, and which flags would solve them.
        let advice = format!("no book for {rules}: ");
        let search = "setoption name AutoBook value false\ngo movetime 50\n";
        let by_flag = run(&arguments, search).success();
        assert_has(&by_flag, &advice);
        assert_has(&by_flag, &format!("chessquito solve {flags} --out FILE"));

        let set = format!("setoption name {} value {text}", rule.name);
        assert_has(&script(format!("{set}\nnewgame {}\n{search}", rules.variant())), &advice);

        let features = run(&arguments, "xboard\nprotover 2\n").success();
        let feature = features.lines().find(|line| line.contains(rule.name)).unwrap();
        let mark = if rule.choices().is_some() { "*" } else { "-spin " };
        assert_has(feature, &format!("{mark}{text}"));
        let set = format!("option {}={text}", rule.name);
        let game = format!("new\nvariant {}\nforce\nusermove R@a1", rules.variant().long_name());
        assert_has(&script(format!("xboard\n{game}\n{set}\n")), "applies from the next game");
    }
}

#[cfg(feature = "match")]
#[test]
fn a_match_refuses_each_rule_as_an_option_and_names_its_flag() {
    for (rule, text, rules) in first_cases() {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_chessquito-match"));
        command.args([ENGINE, ENGINE, "--variant", rules.variant().name(), "--each"]);
        command.arg(format!("option.{}={text}", rule.name));
        run_command(&mut command, "").fails(1, &format!("use --{} {text}", rule.flag));
    }
}

#[cfg(unix)]
#[test]
fn the_example_engine_lists_each_rule_as_ours_does() {
    use std::process::Command;

    // `cargo test` must pass with nothing but Rust.
    if Command::new("python3").arg("--version").output().is_err() {
        eprintln!("skipped: there is no python3");
        return;
    }
    let path = repository("tools/match/example_engine.py");
    let example = run_command(Command::new("python3").arg(path), "uci\n").success();
    let ours = script("uci\n");
    for rule in HouseRule::ALL {
        let start = format!("option name {} ", rule.name);
        let option = ours.lines().find(|line| line.starts_with(&start)).unwrap();
        assert!(example.lines().any(|line| line == option), "example_engine.py lacks {option:?}");
    }
}

#[test]
fn the_docs_list_each_rule() {
    let mut missing = Vec::new();
    for rule in HouseRule::ALL {
        let HouseRule { name, flag, key, .. } = rule;
        let (least, most) = rule.range().into_inner();
        let default = rule.spell(rule.default);
        let values = match rule.choices() {
            Some(_) => format!("`{default}` |"),
            None => format!("{default} | {least} to {most} |"),
        };
        for (path, wanted) in [
            ("protocol.md", format!("| `{name}` | {values}")),
            ("docs/rules.md", format!("| `{name}` | `--{flag}` | {values}")),
            ("docs/analysis.md", format!("`--{flag}`")),
            ("docs/matches.md", format!("`--{flag}`")),
            ("docs/api.md", format!("`{key}`")),
            ("docs/python.md", format!("`{key}`")),
        ] {
            if !std::fs::read_to_string(repository(path)).unwrap().contains(&wanted) {
                missing.push(format!("{path} lacks {wanted:?}"));
            }
        }
    }
    assert!(missing.is_empty(), "{}", missing.join("\n"));
}
