use chessquito::{Engine, Position, Rules, Value};

use crate::arena::*;
use crate::common::*;

const FEN: &str = "Bp1R/1b2/nr2/N1P1[] w - - 0 5";

fn play_from(arena: &Arena, file: impl AsRef<[u8]>, flags: &str) -> serde_json::Value {
    arena.write("openings", file);
    arena
        .replay(
            &[ENGINE, &mock("none")],
            &format!("--openings openings --games 6 --depth 1 {flags}"),
        )
        .0
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let arena = Arena::new();
    let clean = play_from(&arena, format!("{FEN}\nR@a1 P@d4\n"), "--pgn out.pgn");
    assert_eq!(
        (&clean["variant"], &games(&clean)[0]["fen"], &games(&clean)[5]["fen"]),
        (&"pawn".into(), &FEN.into(), &FEN.into())
    );
    assert_eq!(moves(&games(&clean)[2])[..2], ["R@a1", "P@d4"]);
    assert_has(&arena.read("out.pgn"), &format!("[FEN \"{FEN}\"]"));

    assert_eq!(
        play_from(
            &arena,
            format!("\u{feff}# mine\r\n\r\n{FEN}  # sharp\r\n; more\r\nr@A1 p@D4"),
            ""
        ),
        clean
    );
    let pgn = format!("[FEN \"{FEN}\"]\n*\n\n[Event \"?\"]\n1. R@a1 {{best}} P@d4 2. N@b1 *");
    assert_eq!(play_from(&arena, pgn, "--opening-plies 2"), clean);
}

#[test]
fn numbers_show_where_each_opening_starts() {
    let file = std::fs::read(repository("tests/data/reading/one-ply-lines.txt")).unwrap();
    let played = play_from(&Arena::new(), file, "");
    let first_moves: Vec<_> = games(&played).iter().map(|game| moves(game).remove(0)).collect();
    assert_eq!(first_moves, ["Q@a1", "Q@a1", "R@b2", "R@b2", "B@b3", "B@b3"]);
}

#[test]
fn a_bad_file_is_an_error_with_its_line_before_any_game() {
    let arena = Arena::new();
    let cases: [(&[u8], &str); 7] = [
        (b"", "holds no opening"),
        (b"# only this\n", "holds no opening"),
        (b"\x7fELF\0\0\x01", "line 1: the file is binary"),
        (b"Q@a1\n\nQ@a1 Q@a1\n", "line 3: move 2, \"Q@a1\": a1 is occupied"),
        (b"Q@a1\nK@a1\n", "line 2: move 1, \"K@a1\": the queen variant has no king"),
        (b"4/4/1q2/R3 b moves b2a1\n", "line 1: the game is already over"),
        (b"1. Q@a1 *\n\n1. K@a1 *\n", "line 3: this opening is for king"),
    ];
    for (file, cause) in cases {
        arena.write("openings", file);
        arena.run(&[&mock("none"), ENGINE], "--openings openings").fails(1, cause);
    }
    assert_eq!(arena.read("pids"), "");
}

#[test]
fn drawn_openings_are_drawn() {
    let (arena, mut engine) = (Arena::new(), Engine::new());
    let (json, _) =
        arena.play(&[ENGINE, ENGINE], "--drawn-openings --opening-plies 5 --games 20 --depth 1");
    for game in games(&json) {
        let start = Position::new(Rules::default());
        let end =
            moves(game)[..5].iter().fold(start, |now, mv| now.play(mv.parse().unwrap()).unwrap());
        assert_eq!(engine.value(&end), Value::Draw);
    }
    arena
        .run(&[ENGINE, ENGINE], "--drawn-openings --opening-plies 0")
        .fails(1, "found no drawn opening of 0 plies");
}

#[cfg(target_os = "linux")]
#[test]
fn a_large_bad_file_is_refused_at_its_first_line_in_little_memory() {
    let arena = Arena::new();
    arena.write("openings", "x\n".repeat(8 << 20));
    let mut command = limited("-d 80000", MATCH);
    run_command(command.args([ENGINE, ENGINE, "--openings"]).arg(arena.path("openings")), "")
        .fails(1, "line 1: move 1");
}
