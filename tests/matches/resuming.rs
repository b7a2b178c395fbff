use crate::arena::*;
use crate::common::*;

const FILES: &str = "--pgn out.pgn --state state";

#[test]
fn a_match_that_is_killed_again_and_again_ends_like_an_unbroken_one() {
    let engines = [at_level(2), at_level(4), at_level(6)];
    let (engines, flags) =
        (words(&engines), format!("--games 300 --depth 2 --concurrency 3 {FILES}"));
    let (unbroken, broken) = (Arena::new(), Arena::new());
    let expected = unbroken.replay(&engines, &flags);

    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..6 {
        let goal = (broken.read("state").lines().count() + random.usize(..80)).min(901);
        let session = Session::start(&mut broken.command(&engines, &format!("{flags} --resume")));
        eventually("more games are saved", || broken.read("state").lines().count() >= goal);
        drop(session);
    }
    assert_eq!(broken.replay(&engines, &format!("{flags} --resume")), expected);
    assert_eq!(broken.timeless_pgn(), unbroken.timeless_pgn());
    assert_eq!(broken.read("state").lines().count(), 901);
}

#[test]
fn a_file_cut_at_any_byte_or_saved_by_an_editor_resumes() {
    let (arena, flags) = (Arena::new(), format!("--games 4 --depth 1 {FILES} --resume"));
    let expected = arena.replay(&[ENGINE, ENGINE], &flags);
    let state = arena.read("state");
    let ends = state.match_indices('\n').flat_map(|(at, _)| [at - 1, at, at + 1]);
    for cut in ends.chain([0, 1, 40]) {
        arena.write("state", &state[..cut]);
        assert_eq!(arena.replay(&[ENGINE, ENGINE], &flags), expected, "{cut}");
        assert_eq!(
            timeless(json_lines(&arena.read("state")).into()),
            timeless(json_lines(&state).into()),
            "{cut}"
        );
    }
    arena.write("state", format!("\u{feff}{}", state.replace('\n', "\r\n\r\n")));
    assert_eq!(arena.replay(&[ENGINE, ENGINE], &flags), expected);
}

#[test]
fn a_match_can_be_extended() {
    let (arena, flags) = (Arena::new(), "--depth 1 --state state --resume --games");
    arena.replay(&[ENGINE, ENGINE], &format!("{flags} 4"));
    let extended = arena.replay(&[ENGINE, ENGINE], &format!("{flags} 10"));
    assert_eq!(extended, Arena::new().replay(&[ENGINE, ENGINE], "--depth 1 --games 10"));
}

#[test]
fn a_file_that_does_not_fit_is_refused_and_left_alone() {
    let (arena, flags) = (Arena::new(), "--games 4 --depth 1 --state state");
    arena.play(&[ENGINE, ENGINE], flags);
    let state = arena.read("state");
    let cases = [
        (state.clone(), "", "add --resume"),
        (state.clone(), "--resume --seed 9", "it has seed 0, and this one has 9"),
        (state.clone(), "--resume --variant king", "it has variant \"queen\""),
        (
            state.clone(),
            "--resume --quiet-limit 4",
            "it has the rules queen, and this one has queen with QuietLimit 4",
        ),
        (
            state.clone(),
            "--resume --opening-plies 2",
            "it has openings of 4 random plies, and this one has openings of 2",
        ),
        (
            state.clone(),
            "--resume --each option.Hash=2",
            "its engine \"chessquito\" has option.Hash none, and this one's has \"2\"\n",
        ),
        (state.clone(), "--resume --each name=x", "it has the engine \"chessquito\" ("),
        (state.replace("[[0,1]]", "[[0,7]]"), "--resume", "its pairings are damaged"),
        (state.replace("\"version\":2", "\"version\":3"), "--resume", "format version 3"),
        (state.replacen("\"moves\":[\"", "\"moves\":[\"x", 1), "--resume", "line 2: move 1"),
        (state.replacen("\"result\"", "\"resu", 1), "--resume", "line 2: it is damaged"),
        ("my shopping list".into(), "--resume", "not the state of a match"),
    ];
    for (content, more_flags, cause) in cases {
        arena.write("state", &content);
        arena.run(&[ENGINE, ENGINE], &format!("{flags} {more_flags}")).fails(1, cause);
        assert_eq!(arena.read("state"), content);
    }
}

/// Users keep state files, so this one must open in every later release.
#[cfg(unix)]
#[test]
fn a_state_file_of_version_1_opens() {
    let arena = Arena::new();
    std::os::unix::fs::symlink(ENGINE, arena.path("engine")).unwrap();
    let stored = std::fs::read_to_string(repository("tests/data/match-state-v1.jsonl")).unwrap();
    arena.write("state", &stored);
    let (json, _) = arena
        .play(&["./engine", "./engine"], "--games 4 --depth 2 --tc 60+0.5 --state state --resume");
    assert_eq!(games(&json), &json_lines(&stored)[1..]);
    assert_eq!(arena.read("state"), stored);
}

/// The released program wrote this with four games at once, and was killed with SIGKILL.
#[cfg(unix)]
#[test]
fn a_state_that_the_first_release_was_killed_over_resumes() {
    let stored =
        std::fs::read_to_string(repository("tests/data/match-state-v1-killed.jsonl")).unwrap();
    let flags = "--engine cmd=./engine depth=1 --engine cmd=./engine depth=2 --engine cmd=./engine depth=5 --games 20 --variant pawn --quiet-limit 4";
    let [resumed, unbroken] = ["--state state --resume", ""].map(|more| {
        let arena = Arena::new();
        std::os::unix::fs::symlink(ENGINE, arena.path("engine")).unwrap();
        arena.write("state", &stored);
        arena.play(&[], &format!("{flags} {more}")).0
    });
    let kept = &json_lines(&stored)[1..];
    assert!(kept.len() < 60 && kept.iter().all(|game| games(&resumed).contains(game)));
    assert!(games(&resumed).iter().map(moves).eq(games(&unbroken).iter().map(moves)));
}

/// The state knows its openings by a checksum, which later releases must compute alike.
#[cfg(unix)]
#[test]
fn a_state_of_version_1_with_an_openings_file_resumes() {
    let arena = Arena::new();
    std::os::unix::fs::symlink(ENGINE, arena.path("engine")).unwrap();
    let stored =
        std::fs::read_to_string(repository("tests/data/match-state-v1-openings.jsonl")).unwrap();
    arena.write("state", &stored);
    let openings =
        "R@a1 Q@d4\nB@b2 N@d3 R@d4 B@c2 Q@c4 R@b1 N@a3 Q@d2 a3c2\nr2q/4/4/1QR1 w - - 0 9\n";
    let (engines, flags) =
        (["./engine", "./engine"], "--games 8 --depth 2 --openings list --state state --resume");

    arena.write("list", openings.replace("Q@d4", "Q@d3"));
    arena.run(&engines, flags).fails(1, "with checksum");
    arena.write("list", openings);
    let (json, _) = arena.play(&engines, flags);
    assert_eq!(games(&json).len(), 8);
    assert_eq!(games(&json)[..6], json_lines(&stored)[1..]);
}

#[test]
fn an_entry_that_comes_late_joins_and_only_its_games_are_played() {
    let (arena, flags) =
        (Arena::new(), "--games 6 --depth 2 --state state --resume --concurrency 2");
    let (before, _) = arena.play(&words(&[at_level(1), at_level(5), at_level(9)]), flags);
    // It comes in the middle, and two others have changed places.
    let engines = [at_level(5), at_level(3), at_level(1), at_level(9)];
    let (after, _) = arena.play(&words(&engines), flags);

    let unnumbered = |json: &serde_json::Value| {
        let old = games(json).iter().filter(|game| game["white"] != "L3" && game["black"] != "L3");
        sorted(old.cloned().map(|mut game| (game["number"].take(), game.to_string()).1))
    };
    assert_eq!(unnumbered(&after), unnumbered(&before), "even their times are the same");
    assert_eq!((games(&after).len(), arena.read("state").lines().count()), (36, 37));
    for round in games(&after).chunks(12) {
        assert!(round.iter().all(|game| moves(game)[..4] == moves(&round[0])[..4]));
    }
    assert_eq!(arena.play(&words(&engines), flags).0, after);
    arena
        .run(&words(&engines), &format!("{flags} --gauntlet"))
        .fails(1, "who do not meet in this gauntlet");
}

#[test]
fn a_state_with_a_very_long_header_resumes() {
    let (arena, option) = (Arena::new(), format!("option.Notes={}", "x".repeat(70_000)));
    let engines = [ENGINE, "--engine", &format!("cmd={}", mock("none")), &option];
    let flags = "--games 2 --depth 1 --state state --resume";
    assert_eq!(arena.play(&engines, flags), arena.play(&engines, flags));
}
