//! `chessquito-board FILE`: the games of a PGN file.

use serde_json::{Value as Json, json};

use crate::arena::Arena;
use crate::common::*;
use crate::{Server, ask, board, refused};

fn game(white: &str, black: &str, moves: &str) -> String {
    format!("[Event \"Club\"]\n[White \"{white}\"]\n[Black \"{black}\"]\n\n{moves}\n\n")
}

fn club() -> String {
    [
        game("Zoé", "bot", "1. Q@a1 {A corner} R@d4 (1... N@b3) 1-0"),
        game("bot 2", "Zoé", "1. Q@a1 R@a1 0-1"),
        game("bot 2", "?", "1. R@b2 *"),
        game("bot", "bot 2", "1. N@c3 B@a1 2. Q@d4 0-1"),
    ]
    .concat()
}

/// What the server says of its file, once it has read all of it.
fn whole_file(server: &Server) -> Json {
    let file = || ask(server, "local", json!({}))["file"].take();
    eventually("the file is read", || file()["complete"] == true);
    file()
}

fn serve(arena: &Arena, content: impl AsRef<[u8]>) -> Server {
    arena.write("games.pgn", content);
    let server = Server::start_in(arena, &["games.pgn"]);
    whole_file(&server);
    server
}

/// The total, and the numbers on the page.
fn numbers(server: &Server, query: Json) -> (u64, Vec<u64>) {
    let page = ask(server, "file", query);
    let games = page["games"].as_array().unwrap().iter();
    (page["total"].as_u64().unwrap(), games.map(|game| game["number"].as_u64().unwrap()).collect())
}

fn pgn(server: &Server, number: usize) -> String {
    ask(server, "file", json!({"number": number}))["pgn"].as_str().unwrap().into()
}

#[test]
fn every_game_is_listed_and_a_bad_one_costs_only_itself() {
    let server = serve(&Arena::new(), club());
    assert_eq!(
        whole_file(&server),
        json!({"name": "games.pgn", "games": 4, "players": ["Zoé", "bot", "bot 2"], "complete": true, "error": null})
    );
    let games = ask(&server, "file", json!({}))["games"].take();
    assert_eq!(
        games[2],
        json!({"number": 3, "names": {"white": "bot 2", "black": null}, "result": "*", "plies": 1, "termination": null})
    );
    let mut bad = refused(&server, "file", json!({"number": 2}), 400, "occupied");
    assert_eq!(bad["error"], "line 11: move 2, \"R@a1\": a1 is occupied");
    bad["number"] = json!(2);
    assert_eq!(games[1], bad);
    let imported = ask(&server, "import", json!({"text": pgn(&server, 1)}));
    assert_eq!(imported, ask(&server, "import", json!({"text": club()})));
    assert_has(imported["pgn"].as_str().unwrap(), "{A corner} 1... R@d4 ( 1... N@b3) 1-0");
}

#[test]
fn games_are_filtered_by_player_and_result() {
    let server = serve(&Arena::new(), club());
    for (query, total, shown) in [
        (json!({"player": null, "result": null}), 4, &[1, 2, 3, 4][..]),
        (json!({"player": "bot"}), 2, &[1, 4]),
        (json!({"player": "BO"}), 3, &[1, 3, 4]),
        (json!({"player": "ZOÉ"}), 1, &[1]),
        (json!({"player": "zoe"}), 1, &[1]),
        (json!({"player": "Zoe\u{301}", "result": "won"}), 1, &[1]),
        (json!({"player": "bot", "result": "lost"}), 2, &[1, 4]),
        (json!({"player": "bot", "result": "won"}), 0, &[]),
        (json!({"player": "bot 2", "result": "won"}), 1, &[4]),
        (json!({"player": "nobody"}), 0, &[]),
        (json!({"result": "0-1"}), 1, &[4]),
        (json!({"player": "bot", "result": "*"}), 0, &[]),
        (json!({"player": "bot 2", "result": "*"}), 1, &[3]),
        (json!({"player": "bo", "offset": 1, "count": 1}), 3, &[3]),
        (json!({"offset": u64::MAX}), 4, &[]),
    ] {
        assert_eq!(numbers(&server, query.clone()), (total, shown.into()), "{query}");
    }
}

#[test]
fn a_long_file_is_served_after_it_is_gone() {
    let arena = Arena::new();
    let games = (1..=5000).map(|number| game(&format!("player {number}"), "bot", "1. Q@a1 *"));
    let server = serve(&arena, games.collect::<String>());
    arena.write("games.pgn", "");
    std::fs::remove_file(arena.path("games.pgn")).unwrap();
    let file = whole_file(&server);
    assert_eq!((&file["games"], file["players"].as_array().unwrap().len()), (&json!(5000), 1000));
    assert_eq!(numbers(&server, json!({"offset": 4000})), (5000, (4001..=4050).collect()));
    assert_eq!(numbers(&server, json!({"player": "player 4321"})), (1, vec![4321]));
    for number in (1..=5000).step_by(357).chain([5000]) {
        assert_has(&pgn(&server, number), &format!("[White \"player {number}\"]"));
    }
}

#[test]
fn a_file_from_windows_reads_the_same() {
    let all = |server: Server| (ask(&server, "file", json!({})), pgn(&server, 1));
    let text = format!("\u{feff}{}", club().replace('\n', "\r\n"));
    let wide: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let arena = Arena::new();
    assert_eq!(all(serve(&arena, wide)), all(serve(&arena, club())));
}

#[test]
fn the_games_of_a_pipe_are_served_as_they_come() {
    let mut session = Session::start(&mut board(&["-", "--lang", "fr"]));
    session.send("1. D@a1 T@d4 *");
    let mut server = Server::listening(session);
    let file = |server: &Server| ask(server, "local", json!({}))["file"].take();
    eventually("the first game is there", || file(&server)["games"] == 1);
    server.session.send("1. C@b2 *");
    eventually("the second game is there", || file(&server)["games"] == 2);
    assert_eq!(file(&server)["complete"], false);
    assert_has(&pgn(&server, 2), "1. N@b2 *");
}

#[test]
fn a_file_that_turns_binary_says_where() {
    let server = serve(&Arena::new(), club() + "\0\0\0\n");
    let file = whole_file(&server);
    assert_eq!(file["games"], 4);
    assert_has(file["error"].as_str().unwrap(), "left out: line 25: the file is binary");
}

#[cfg(unix)]
#[test]
fn a_full_disk_keeps_the_games_so_far() {
    let arena = Arena::new();
    arena.write("games.pgn", game("Zoé", "bot", "1. Q@a1 *").repeat(3000));
    let mut command = limited("-f 200", env!("CARGO_BIN_EXE_chessquito-board"));
    command.args(["--port", "0", "--no-open"]).arg(arena.path("games.pgn"));
    let server = Server::listening(Session::start(command.stderr(std::process::Stdio::null())));
    let file = whole_file(&server);
    assert_has(file["error"].as_str().unwrap(), "cannot write to a temporary file");
    assert_has(&pgn(&server, file["games"].as_u64().unwrap() as usize), "1. Q@a1 *");
}

#[test]
fn a_wrong_file_is_an_error_before_there_is_an_address() {
    let arena = Arena::new();
    arena.write("empty.pgn", "\n");
    for (path, cause) in [
        ("missing.pgn", "cannot read \"missing.pgn\""),
        (".", "it is a folder"),
        ("empty.pgn", "\"empty.pgn\" holds no game"),
        (ENGINE, "the file is binary"),
    ] {
        let outcome = run_command(board(&[path]).current_dir(arena.path("")), "").fails(1, cause);
        assert_eq!(outcome.stdout, "");
    }
    run_command(&mut board(&["--lang", "fr"]), "").fails(2, "<FILE>");
}

#[test]
fn a_bad_request_for_games_names_the_cause() {
    let (server, long) = (serve(&Arena::new(), club()), "z".repeat(20_000));
    for (query, code, cause) in [
        (json!({"number": 0}), "no-game", "no game 0: the games are 1 to 4"),
        (json!({"number": 5}), "no-game", "no game 5"),
        (json!({"result": long}), "bad-request", "z…"),
        (json!({"result": "won"}), "bad-request", "need a player"),
        (json!({"count": 501}), "bad-request", "at most 500"),
        (json!({"offset": -1}), "bad-request", "`-1`"),
        (json!({"path": "other.pgn"}), "bad-request", "unknown field `path`"),
        (json!({&long: 1}), "bad-request", "z…"),
    ] {
        assert_has(refused(&server, "file", query, 400, code)["error"].as_str().unwrap(), cause);
    }
    refused(&Server::start(), "file", json!({}), 400, "no-file");
}
