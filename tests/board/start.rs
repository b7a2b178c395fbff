//! How the board starts: its port, its token, and the browser.

use std::net::TcpListener;
use std::process::Command;

use serde_json::json;

use crate::arena::{Arena, mock};
use crate::common::*;
use crate::{Server, ask, post, send};

/// The board, with `usual_port` in place of 4416, and a browser that writes its arguments to `opened`.
fn board_at(usual_port: u16, arena: &Arena) -> Command {
    arena.write("browser.sh", "echo \"$@\" > opened");
    let mut command = Command::new(env!("CARGO_BIN_EXE_chessquito-board"));
    command.env("CHESSQUITO_TEST_PORT", usual_port.to_string()).env("BROWSER", "sh browser.sh");
    command.current_dir(arena.path(""));
    command
}

/// A port that is held, and the one above it, which was free just now.
fn held_port_below_a_free_one() -> (TcpListener, u16) {
    let bind = |port| TcpListener::bind(("127.0.0.1", port));
    // These are below the ports that the system hands out, so no other test takes them meanwhile.
    loop {
        let port = 2 * fastrand::u16(10_000..15_000);
        if let (Ok(held), Ok(_)) = (bind(port), bind(port + 1)) {
            return (held, port);
        }
    }
}

#[cfg(target_os = "linux")]
#[test]
fn the_first_command_in_browser_that_exists_is_given_the_address() {
    for (arguments, before) in [("", ""), (" --url=%s", "--url=")] {
        let arena = Arena::new();
        arena.write("browser.sh", "echo \"$@\" > opened");
        let mut command = Command::new(env!("CARGO_BIN_EXE_chessquito-board"));
        command.args(["--port", "0"]).current_dir(arena.path(""));
        command.env("BROWSER", format!("./missing::sh browser.sh{arguments}"));
        let server = Server::listening(Session::start(&mut command));
        eventually("the browser opens", || arena.read("opened").ends_with('\n'));
        assert_eq!(arena.read("opened"), format!("{before}http://{}/\n", server.address));
    }
}

#[test]
fn a_port_that_is_taken_is_an_error() {
    let server = Server::start();
    let mut command = Command::new(env!("CARGO_BIN_EXE_chessquito-board"));
    let port = server.address.split_once(':').unwrap().1;
    run_command(command.args(["--no-open", "--port", port]), "").fails(1, "cannot listen on port");
}

#[test]
fn with_the_usual_port_taken_it_is_the_next_one_each_time() {
    let ((_held, port), arena) = (held_port_below_a_free_one(), Arena::new());
    for _ in 0..2 {
        let log = std::fs::File::create(arena.path("log")).unwrap();
        let mut command = board_at(port, &arena);
        let mut server = Server::listening(Session::start(command.arg("--no-open").stderr(log)));
        assert_eq!(server.address, format!("127.0.0.1:{}", port + 1));
        assert_has(&arena.read("log"), "keeps games for each port");
        server.session.child.kill().unwrap();
        server.session.child.wait().unwrap();
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_second_board_with_no_flags_opens_the_first_and_not_another_program() {
    let ((_held, port), arena) = (held_port_below_a_free_one(), Arena::new());
    let first = Server::listening(Session::start(board_at(port, &arena).arg("--no-open")));
    let url = format!("http://{}/\n", first.address);
    for usual_port in [port + 1, port] {
        arena.write("opened", "");
        let second = run_command(&mut board_at(usual_port, &arena), "");
        assert_has(&second.stderr, "already running");
        assert_eq!(second.success(), url);
        eventually("the browser opens", || arena.read("opened") == url);
    }
}

#[test]
fn the_engines_and_the_file_need_the_token_and_nothing_else_does() {
    let arena = Arena::new();
    arena.write("games.pgn", "1. Q@a1 *");
    let arguments = ["games.pgn", "--engine", &mock("none"), "name=bot"];
    let [server, other] = [(); 2].map(|()| Server::start_in(&arena, &arguments));
    let (address, token) = (&server.address, &server.token);
    assert!(token.len() == 32 && *token != other.token);
    for (route, query) in
        [("local", json!({})), ("file", json!({})), ("move", json!({"engine": "bot"}))]
    {
        let (status, refusal) = post(address, route, &query);
        assert_eq!((status, &refusal["code"]), (401, &json!("no-token")), "{route}");
        for wrong in [&other.token, &token[..31], &format!("{token}0"), ""] {
            assert_eq!(send(address, &server.head(route).replace(token, wrong), &query).0, 401);
        }
        ask(&server, route, query);
    }
    assert_eq!(post(address, "move", json!({"engine": "nobody"})).0, 401);
    assert_eq!(post(address, "move", "{}"), (200, json!({"move": "R@a1"})));
    assert_eq!(Server::start().token, "");
}

#[cfg(target_os = "linux")]
#[test]
fn the_browser_gets_the_token_through_a_private_file_that_does_not_last() {
    use std::os::unix::fs::PermissionsExt;

    let arena = Arena::new();
    arena.write("games.pgn", "1. Q@a1 *");
    let mut server =
        Server::listening(Session::start(board_at(0, &arena).args(["--port", "0", "games.pgn"])));
    eventually("the browser opens", || arena.read("opened").ends_with('\n'));
    let opened = arena.read("opened");
    let path = opened.trim().strip_prefix("file://").unwrap();
    assert!(!opened.contains(&server.token));
    assert_eq!(std::fs::metadata(path).unwrap().permissions().mode() & 0o777, 0o600);
    let url = format!("url=http://{}/?token={}", server.address, server.token);
    assert_has(&std::fs::read_to_string(path).unwrap(), &url);
    signal(&server.session.child, "INT");
    server.session.finish();
    assert!(!std::fs::exists(path).unwrap());
}
