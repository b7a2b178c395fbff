use crate::arena::*;
use crate::common::*;

const FILES: &str = "--pgn out.pgn --state state";

#[test]
fn a_match_that_is_killed_again_and_again_ends_like_an_unbroken_one() {
    let engines = [at_level(2), at_level(4), at_level(6)];
    let (engines, flags) =
        (words(&engines), format!("--games 300 --depth 2 --concurrency 3 {FILES}"));
    let (unbroken, broken) = (Arena::new(), Arena::new());
    let expected = unbroken.play(&engines, &flags);

    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..6 {
        let goal = (broken.read("state").lines().count() + random.usize(..80)).min(901);
        let session = Session::start(&mut broken.command(&engines, &format!("{flags} --resume")));
        eventually("more games are saved", || broken.read("state").lines().count() >= goal);
        drop(session);
    }
    assert_eq!(broken.play(&engines, &format!("{flags} --resume")), expected);
    assert_eq!(broken.read("out.pgn"), unbroken.read("out.pgn"));
    assert_eq!(broken.read("state").lines().count(), 901);
}

#[test]
fn a_file_cut_at_any_byte_or_saved_by_an_editor_resumes() {
    let (arena, flags) = (Arena::new(), format!("--games 4 --depth 1 {FILES} --resume"));
    let expected = arena.play(&[ENGINE, ENGINE], &flags);
    let state = arena.read("state");
    let ends = state.match_indices('\n').flat_map(|(at, _)| [at - 1, at, at + 1]);
    for cut in ends.chain([0, 1, 40]) {
        arena.write("state", &state[..cut]);
        assert_eq!(arena.play(&[ENGINE, ENGINE], &flags), expected, "{cut}");
        assert_eq!(arena.read("state"), state, "{cut}");
    }
    arena.write("state", format!("\u{feff}{}", state.replace('\n', "\r\n\r\n")));
    assert_eq!(arena.play(&[ENGINE, ENGINE], &flags), expected);
}

#[test]
fn a_match_can_be_extended() {
    let (arena, flags) = (Arena::new(), "--depth 1 --state state --resume --games");
    arena.play(&[ENGINE, ENGINE], &format!("{flags} 4"));
    let extended = arena.play(&[ENGINE, ENGINE], &format!("{flags} 10"));
    assert_eq!(extended, Arena::new().play(&[ENGINE, ENGINE], "--depth 1 --games 10"));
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
        (state.replace("\"version\":1", "\"version\":2"), "--resume", "format version 2"),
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
