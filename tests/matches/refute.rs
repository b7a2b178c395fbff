//! `refute`, against our own levels and against engines that misbehave.

use std::collections::HashSet;

use chessquito::{Engine, Game, Level, Position, Reading, Rules, Variant};
use serde_json::{Value as Json, json};

use crate::arena::*;
use crate::common::*;

/// The first eight plies of perfect play in `king`. White is to move, and wins.
const WON_SETUP: &str = "B@b2 B@c3 R@d4 R@c1 N@b1 N@d2 K@c2 K@a2";
/// Time enough that a busy machine changes no move.
const UNHURRIED: &str = "--movetime 60000";

#[track_caller]
fn refute(arena: &Arena, words: &[&str], flags: &str) -> (Json, String) {
    arena.play(&[&["refute"], words].concat(), flags)
}

fn skill(level: u8) -> String {
    format!("option.Skill Level={level}")
}

#[track_caller]
fn game_of(found: &Json, rules: Rules) -> Game {
    Reading::under(rules).game(found["fen"].as_str(), &moves(found)).unwrap()
}

/// Checks that the level is beaten, and that a match between it and the same defence has that game.
#[cfg(target_os = "linux")]
fn beat_and_replay(variant: Variant, level: u8) {
    let (arena, skill) = (Arena::new(), skill(level));
    let flags = format!("--variant {variant} {UNHURRIED}");
    let (found, report) = refute(&arena, &[ENGINE, &skill], &flags);
    assert!(found["refuted"] == true && found["result"] == "0-1", "{report}");

    // The second engine has Black in the first game.
    let (engine, defender) = (format!("cmd={ENGINE}"), replayer(&moves(&found)));
    let players = ["--engine", &engine, &skill, "option.Seed=0", "--engine", &defender];
    let (played, _) =
        arena.play(&players, &format!("{flags} --games 2 --opening-plies 0 --overwrite"));
    for key in ["moves", "result", "reason"] {
        assert_eq!(games(&played)[0][key], found[key], "{report}");
    }
}

/// An engine that plays the next move of a game, whatever came before it.
#[cfg(target_os = "linux")]
fn replayer(moves: &[&str]) -> String {
    let script = format!(
        "while read -r command rest; do case $command in \
         uci) echo uciok;; \
         isready) echo readyok;; \
         position) plies=$(echo $rest | grep -o \"[a-d][1-4]\\( \\|$\\)\" | wc -l);; \
         go) echo bestmove $(echo {} | cut -d\" \" -f$((plies + 1)));; \
         esac; done",
        moves.join(" ")
    );
    format!("cmd=sh -c '{script}'")
}

#[test]
#[cfg(target_os = "linux")]
fn a_strong_level_is_beaten_in_a_game_that_replays() {
    beat_and_replay(Variant::King, 19);
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "slow: sixty searches, and a match for each"]
fn every_level_below_20_is_beaten_in_every_variant() {
    for variant in Variant::ALL {
        for level in 0..20 {
            beat_and_replay(variant, level);
        }
    }
}

#[test]
fn each_mistake_is_shown_with_its_reason_and_can_be_seen_again() {
    let (arena, rules) = (Arena::new(), Rules::default());
    let flags = format!("{UNHURRIED} --seed 3 --moves R@a1 --pgn out.pgn --log log");
    let (found, report) = refute(&arena, &[ENGINE, &skill(4)], &flags);
    assert_eq!([&found["format"], &found["version"]], [&json!("chessquito-refute"), &json!(1)]);
    // Black is to move, and has nothing to throw away.
    assert_eq!([&found["side"], &found["worth"]], ["white", "win"]);
    assert!(found["complete"] == false && found["fen"].is_null() && found["opening_plies"] == 1);
    assert_eq!(found["questions"], arena.read("log").matches("> go ").count());

    let game = game_of(&found, rules);
    assert_has(&report, &game.start().san_line(game.moves()).unwrap());
    let mistakes = found["mistakes"].as_array().unwrap();
    assert_eq!(mistakes[0]["before"]["outcome"], "win");
    for mistake in mistakes {
        let ply = mistake["ply"].as_u64().unwrap() as usize;
        let (position, mv) = game.plies().nth(ply - 1).unwrap();
        assert!(mistake["fen"] == position.fen() && mistake["move"] == mv.to_string());
        assert_eq!(json_value(&mistake["before"]), Engine::new().value(position));
        assert_has(&report, &position.diagram());
        assert_has(&report, mistake["why"]["text"].as_str().unwrap());
        let commands: Vec<String> = serde_json::from_value(mistake["commands"].clone()).unwrap();
        assert!(script(commands.join("\n")).ends_with(&format!("bestmove {mv}\n")));
    }

    let pgn = arena.read("out.pgn");
    let record = Reading::default().read(&pgn).unwrap();
    assert_eq!((&record.game, record.opening_plies()), (&game, 1));
    assert_eq!((record.tag("Black"), record.result()), (Some("Defender"), "0-1"));
    assert_eq!(pgn.matches('$').count(), mistakes.len());
}

/// Every position in which level 20 must move, whatever its opponent plays.
fn positions_to_answer(position: Position, engine: &mut Engine, all: &mut HashSet<Position>) {
    if position.ending().is_some() || !all.insert(position) {
        return;
    }
    let next = position.play(engine.choose_move(&position, Level::PERFECT, 0).unwrap()).unwrap();
    for defence in next.legal_moves() {
        positions_to_answer(next.play(defence).unwrap(), engine, all);
    }
}

#[test]
fn level_20_is_asked_once_about_each_position_that_a_defence_can_reach() {
    let arena = Arena::new();
    // It is drawn, so bad defences count too. It is its own mirror image, at the last move number.
    let drawn = "3r/4/4/R3[] w - - 0 4294967295";
    for (start, worth) in [(WON_SETUP, "win"), (drawn, "draw")] {
        let game = Reading::default().read(start).unwrap().game;
        let mut all = HashSet::new();
        positions_to_answer(*game.position(), &mut Engine::new(), &mut all);
        let words = [ENGINE, if start.contains('/') { "--fen" } else { "--moves" }, start];

        let enough = format!("{UNHURRIED} --questions {}", all.len());
        let (found, report) = refute(&arena, &words, &enough);
        assert!(found["complete"] == true && found["refuted"] == false, "{report}");
        assert!(found["questions"] == all.len() && found["worth"] == worth, "{report}");
        assert!(found["moves"] == json!([]) && found["result"].is_null());
        assert_has(&report, "every defence was tried");
        assert_has(&report, "only for an engine that always answers a position alike");

        let too_few = format!("{UNHURRIED} --questions {}", all.len() - 1);
        let (found, report) = refute(&arena, &words, &too_few);
        assert!(found["complete"] == false && found["questions"] == all.len() - 1);
        assert_has(&report, "proves nothing");
    }
}

#[test]
fn only_an_engine_with_no_time_limit_and_no_seed_gets_a_proof() {
    // The only legal move wins.
    let (arena, minimal, fen) = (Arena::new(), mock("none"), "4/4/1r2/B3[] w - - 0 9");
    for (engine, limit, is_proof) in [
        (minimal.as_str(), "--depth 1", true),
        (&minimal, "", false),
        (&minimal, "--depth 1 --tc 100", false),
        (ENGINE, "--depth 1", false),
    ] {
        let (found, _) = refute(&arena, &[engine, "--fen", fen], limit);
        assert!(found["complete"] == true && found["proof"] == is_proof, "{engine} {limit}");
    }
}

#[test]
fn in_a_drawn_start_either_side_can_be_beaten() {
    let (arena, weak) = (Arena::new(), mock("none"));
    let fen = "3r/4/4/R3[] b - - 0 5";
    for (flags, side, result) in [("", "black", "1-0"), ("--side white", "white", "0-1")] {
        let (found, report) = refute(&arena, &[&weak, "--fen", fen], flags);
        assert_eq!([&found["side"], &found["result"], &found["fen"]], [side, result, fen]);
        let ending = game_of(&found, Rules::default()).position().ending().unwrap();
        assert_eq!(ending.result(), result, "{report}");
    }
}

#[test]
fn a_draw_refutes_an_engine_that_should_win_and_cannot_be_beaten() {
    let words = [&mock("none"), "--fen", "r3/4/4/R3[] w - - 4 9"];
    let (found, report) = refute(&Arena::new(), &words, "");
    assert!(found["refuted"] == true && found["complete"] == false, "{report}");
    assert_eq!([&found["result"], &found["reason"]], ["1/2-1/2", "quiet-limit"]);
    assert_eq!(found["mistakes"][0]["right"], json!(["a1a4"]));
    assert_has(&report, "9. Rb1 turns a win in 1 into a draw");
    assert_has(&report, "none beat it");
}

#[test]
fn a_game_is_whole_even_if_the_questions_run_out_after_the_mistake() {
    let (arena, weak) = (Arena::new(), mock("none"));
    let (whole, _) = refute(&arena, &[&weak], "");
    let mistake = whole["mistakes"][0]["ply"].as_u64().unwrap();
    let flags = format!("--questions {}", mistake.div_ceil(2));
    let (found, report) = refute(&arena, &[&weak], &flags);
    let game = game_of(&found, Rules::default());
    assert_eq!(found["result"], game.position().ending().unwrap().result(), "{report}");
    assert_eq!(found["assumed_plies"], game.moves().len() as u64 - mistake - 1);
    assert_eq!(found["mistakes"], json!([whole["mistakes"][0]]));
    assert_has(&report, "The rest is best play for both sides.");
}

#[test]
fn a_fault_loses_the_game_and_is_named() {
    let arena = Arena::new();
    for (misdeed, reason, detail, termination) in [
        ("crash", "crash", "out of cheese", "abandoned"),
        ("hang-with-child", "time-forfeit", "within 1000 ms", "time forfeit"),
        ("illegal", "illegal-move", "a1a1", "rules infraction"),
    ] {
        let flags = "--depth 1 --timeout 1000 --pgn out.pgn";
        let (found, report) = refute(&arena, &[&mock(misdeed)], flags);
        assert!(found["refuted"] == true && found["questions"] == 2, "{report}");
        assert_eq!([&found["result"], &found["reason"]], ["0-1", reason]);
        assert_eq!(found["fault"]["fen"], game_of(&found, Rules::default()).position().fen());
        assert_has(&report, &format!("\n{reason}: "));
        assert_has(&report, detail);
        assert_has(&arena.read("out.pgn"), &format!("[Termination \"{termination}\"]"));
    }
    #[cfg(target_os = "linux")]
    arena.assert_no_mock_is_left();
}

#[test]
#[cfg(target_os = "linux")]
fn ctrl_c_reports_what_is_known_and_blames_no_engine() {
    let (arena, hangs) = (Arena::new(), mock("hang-with-child"));
    arena.write("out.pgn", "old");
    // The mock's first drop keeps the win, and it hangs at the second question.
    let flags = "--timeout 300000 --json out.json --pgn out.pgn --overwrite";
    let mut session = Session::start(&mut arena.command(&["refute", &hangs], flags));
    eventually("the mock hangs", || arena.read("pids").lines().count() == 3);
    signal(&session.child, "INT");
    let (report, status) = session.finish();
    assert_eq!(status.code(), Some(130));
    assert_has(&report.join("\n"), "interrupted after 2 questions");
    let found = arena.json();
    assert!(
        found["interrupted"] == true && found["refuted"] == false && found["complete"] == false
    );
    assert_eq!(arena.read("out.pgn"), "old");
    arena.assert_no_mock_is_left();
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "slow: the first line of progress comes after 5 seconds"]
fn progress_is_shown_without_a_terminal() {
    let arena = Arena::new();
    let line = format!("exec {MATCH} refute {ENGINE} {UNHURRIED} 2>&1");
    let mut session = Session::start(&mut arena.shell(&line));
    assert_has(&session.until("Asked ")[0], "No game yet");
    signal(&session.child, "INT");
    assert_has(&session.finish().0.join("\n"), "Not refuted so far");
}

#[test]
#[ignore = "slow: it solves the house rules"]
fn house_rules_hold_for_the_search_and_for_the_engine() {
    let (arena, flags) = (Arena::new(), format!("--variant king --quiet-limit 2 {UNHURRIED}"));
    let rules = Rules::new(Variant::King).with_quiet_limit(2).unwrap();
    let (found, _) = refute(&arena, &[ENGINE, &skill(10)], &flags);
    assert_eq!(found["result"], game_of(&found, rules).position().ending().unwrap().result());
    let (found, report) = refute(&arena, &[ENGINE, "--moves", WON_SETUP], &flags);
    assert_eq!(found["complete"], true, "{report}");
}

#[test]
fn a_refused_search_changes_no_file() {
    let arena = Arena::new();
    arena.write("bot.py", "print('mine')");
    arena.write("out.json", "old");
    let before = arena.files();
    let refused = |words: &[&str], code, cause| {
        arena
            .run(&[&["refute"], words].concat(), "--json out.json --log log --overwrite")
            .fails(code, cause);
    };
    refused(&["python3 bot.py", "--pgn", "bot.py"], 1, "two purposes");
    refused(&[ENGINE, "--pgn", "./out.json"], 1, "two purposes");
    refused(&["./missing"], 1, "cannot start");
    refused(&[ENGINE, "--side", "black"], 1, "use --side white");
    refused(&[ENGINE, "--fen", "4/4/4/q3 w"], 1, "already over");
    refused(&[ENGINE, "--moves", "Q@a1 Q@a1"], 1, "Q@a1");
    refused(&[ENGINE, "option.QuietLimit=9"], 1, "--quiet-limit 9");
    refused(&[ENGINE, "--questions", "0"], 2, "--questions");
    refused(&["--engine", "cmd=a", "--engine", "cmd=b"], 2, "multiple times");
    refused(&[], 2, "ENGINE");
    assert_eq!(arena.files(), before);
}
