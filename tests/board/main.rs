//! The board's server, over real connections. `tests/browser` drives its page in a browser.

#[path = "../matches/arena.rs"]
#[allow(dead_code)] // Only its folder and its mocks are used here.
mod arena;
#[path = "../common/mod.rs"]
mod common;
mod engines;
mod file;
mod start;

use std::io::{Read, Write};
use std::net::TcpStream;
use std::process::Command;
use std::time::Duration;

use serde_json::{Value as Json, json};

use arena::Arena;
use common::*;

struct Server {
    address: String,
    /// It is empty unless engines or a file are named.
    token: String,
    session: Session,
}

impl Server {
    fn start() -> Self {
        Self::listening(Session::start(&mut board(&[])))
    }

    fn start_in(arena: &Arena, arguments: &[&str]) -> Self {
        Self::listening(Session::start(board(arguments).current_dir(arena.path(""))))
    }

    fn listening(mut session: Session) -> Self {
        let url = session.until("http://127.0.0.1:").remove(0);
        let (address, query) = url["http://".len()..].split_once('/').unwrap();
        Self { address: address.into(), token: query.trim_start_matches("?token=").into(), session }
    }

    /// The start of a request from the board's owner.
    fn head(&self, route: &str) -> String {
        let Self { address, token, .. } = self;
        format!("POST /api/{route} HTTP/1.1\r\nHost: {address}\r\nAuthorization: Bearer {token}")
    }
}

fn board(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_chessquito-board"));
    command.args(["--port", "0", "--no-open"]).args(arguments);
    command
}

/// The status and the body of the answer.
fn request(address: &str, head: &str, body: &str) -> (u16, String) {
    let mut stream = TcpStream::connect(address).unwrap();
    let length = body.len();
    // A server that refuses early may close before it has read all.
    let _ = stream.write_all(
        format!("{head}\r\nConnection: close\r\nContent-Length: {length}\r\n\r\n{body}").as_bytes(),
    );
    let mut answer = String::new();
    let _ = stream.read_to_string(&mut answer);
    (answer[9..12].parse().unwrap(), answer.split_once("\r\n\r\n").unwrap().1.into())
}

fn post(address: &str, route: &str, body: impl ToString) -> (u16, Json) {
    send(address, &format!("POST /api/{route} HTTP/1.1\r\nHost: {address}"), body)
}

fn send(address: &str, head: &str, body: impl ToString) -> (u16, Json) {
    let (status, body) = request(address, head, &body.to_string());
    (status, serde_json::from_str(&body).unwrap())
}

#[track_caller]
fn ask(server: &Server, route: &str, query: Json) -> Json {
    let (status, answer) = send(&server.address, &server.head(route), query);
    assert_eq!(status, 200, "{answer}");
    answer
}

/// The answer to a request that must fail with this status and code.
#[track_caller]
fn refused(server: &Server, route: &str, query: Json, status: u16, code: &str) -> Json {
    let (given, answer) = send(&server.address, &server.head(route), query);
    assert_eq!((given, &answer["code"]), (status, &json!(code)), "{answer}");
    answer
}

#[test]
fn an_import_takes_the_forms_that_the_shell_takes() {
    let server = Server::start();
    let import = |name: &str| {
        let text = std::fs::read_to_string(repository("tests/data/reading").join(name)).unwrap();
        post(&server.address, "import", json!({"text": text})).1
    };
    for name in ["stray-bracket.pgn", "glyphs.pgn", "figurines.pgn", "repeated-tag.pgn"] {
        assert_eq!(import(name)["positions"].as_array().unwrap().len(), 3, "{name}");
    }
    assert_eq!(import("fen-spellings.txt")["fen"], "2qr/b3/1Q2/R1BN[n] b - - 0 4");
    assert_eq!(import("null-move.pgn")["code"], "pass");
}

#[test]
fn reviews_have_reasons_and_puzzles_have_themes() {
    let server = Server::start();
    let review = ask(&server, "review", json!({"fen": "2bB/q1QN/4/1r2 b", "moves": ["Rb4"]}));
    assert_eq!(review["moves"][0]["why"]["line"], json!(["b1b4", "c3a3"]));
    let puzzle = ask(&server, "puzzle", json!({"theme": "drop", "difficulty": 3, "seed": 1}));
    assert!(puzzle["bestmove"].as_str().unwrap().contains('@') && puzzle["difficulty"] == 3);
    for bad in [json!({"theme": "pin"}), json!({"theme": "mate"}), json!({"difficulty": 0})] {
        assert_eq!(post(&server.address, "puzzle", bad).0, 400);
    }
}

#[test]
#[ignore = "slow: cargo test -- --ignored"]
fn twenty_clients_at_once_all_get_right_answers() {
    let (server, solved) = (Server::start(), vectors("solved.txt"));
    let address = &server.address;
    std::thread::scope(|scope| {
        for client in 0..20 {
            let share = solved.iter().skip(client).step_by(20);
            scope.spawn(move || {
                for vector in share {
                    let flags = vector.flags();
                    let [limit, pawn] = [flags[3], flags[5]].map(|number| number.parse::<u8>().unwrap());
                    let query = json!({"variant": flags[1], "quiet_limit": limit, "pawn_value": pawn, "king_placement": flags[7], "fen": vector.fields[0]});
                    let (_, analysis) = post(address, "analyse", &query);
                    let moves = analysis["moves"].as_array().unwrap().iter();
                    assert_eq!(sorted(moves.map(|mv| (mv["move"].as_str().unwrap().to_owned(), json_value(mv)))), solved_moves(vector));
                    let chosen = post(address, "move", &query).1["move"].as_str().unwrap().to_owned();
                    assert!(solved_moves(vector).contains(&(chosen, value(&vector.fields[1]))));
                }
            });
        }
    });
}

#[test]
fn a_game_comes_with_all_its_positions_and_goes_out_and_in_as_pgn() {
    let server = Server::start();
    let vector = &vectors("endings.txt")[0];
    let moves: Vec<&str> = vector.fields[2].split(' ').collect();
    let game = ask(&server, "game", json!({"moves": moves}));
    let end = &game["positions"][moves.len()];
    assert_eq!((&end["fen"], &end["countdown"]), (&json!(vector.fields[0]), &json!(0)));
    assert_eq!(end["ending"], json!({"result": "1-0", "winner": "white", "reason": "quiet-limit"}));
    assert_eq!(game["positions"][0]["legal"].as_array().unwrap().len(), 64);
    assert_eq!(ask(&server, "import", json!({"text": game["pgn"]})), game);
    assert_eq!(ask(&server, "import", json!({"text": end["fen"]}))["positions"], json!([end]));

    let mut reviewed =
        json_lines(&run(&["review", "--json", "-"], game["pgn"].as_str().unwrap()).success())
            .remove(0);
    reviewed.as_object_mut().unwrap().remove("game");
    assert_eq!(ask(&server, "review", json!({"moves": moves})), reviewed);
    let puzzle = ask(&server, "puzzle", json!({"variant": "king", "seed": 1, "plies": [3, 3]}));
    assert_eq!(ask(&server, "analyse", json!({"fen": puzzle["fen"]}))["pv"], puzzle["pv"]);
}

#[test]
fn bad_input_gets_a_400_that_names_the_cause() {
    let server = Server::start();
    let cases = [
        ("game", "{", "bad JSON"),
        ("game", r#"{"move": []}"#, "unknown field `move`"),
        ("game", r#"{"moves": ["Q@a1", "Q@a1"]}"#, "move 2, \"Q@a1\": a1 is occupied"),
        ("game", r#"{"quiet_limit": 300}"#, "QuietLimit must be a number from 1 to 20"),
        ("analyse", r#"{"fen": "4/4 w"}"#, "it has 2 ranks"),
        ("analyse", r#"{"variant": "duck"}"#, "\"duck\""),
        ("move", r#"{"level": 21}"#, "from 0 to 20"),
        ("move", r#"{"fen": "4/4/4/q3 w"}"#, "the game is over"),
        ("import", r#"{"text": " "}"#, "holds no game"),
        ("import", r#"{"text": "1. Q@a1\n<b>"}"#, "line 2: move 2, \"<b>\""),
    ];
    for (route, body, cause) in cases {
        let (status, answer) = post(&server.address, route, body);
        assert_eq!(status, 400, "{body}");
        assert_has(answer["error"].as_str().unwrap(), cause);
    }
    assert_eq!(post(&server.address, "game", " ".repeat(256 * 1024 + 1)).0, 413);
    assert_eq!(post(&server.address, "nothing", "{}").0, 404);
}

#[test]
fn a_foreign_host_or_origin_is_refused() {
    let server = Server::start();
    let own = &server.address;
    let local = own.replace("127.0.0.1", "localhost");
    let cases = [
        (format!("Host: {local}\r\nOrigin: http://{local}"), 200),
        (format!("Host: {}", own.replace("127.0.0.1", "other.example")), 403),
        ("Host: 127.0.0.1".into(), 403),
        (format!("Host: {own}\r\nOrigin: http://other.example"), 403),
        (format!("Host: {own}\r\nOrigin: http://127.0.0.1:1"), 403),
        (format!("Host: {own}\r\nOrigin: null"), 403),
    ];
    for (headers, expected) in cases {
        for line in ["GET / HTTP/1.1", "POST /api/game HTTP/1.1", "POST /api/local HTTP/1.1"] {
            assert_eq!(
                request(own, &format!("{line}\r\n{headers}"), "{}").0,
                expected,
                "{headers}"
            );
        }
    }
}

/// Sends a request, and leaves its answer unread.
fn leave_waiting(server: &Server, route: &str, query: Json) -> TcpStream {
    let (mut stream, body) = (TcpStream::connect(&server.address).unwrap(), query.to_string());
    let head = server.head(route);
    write!(stream, "{head}\r\nContent-Length: {}\r\n\r\n{body}", body.len()).unwrap();
    stream
}

#[test]
#[ignore = "slow: cargo test -- --ignored"]
fn a_solve_delays_only_those_who_need_it_and_ends_when_they_leave() {
    let server = Server::start();
    let share = || ask(&server, "progress", json!({}))["solved"].as_f64();
    let slow = |limit| json!({"variant": "pawn", "quiet_limit": 20, "pawn_value": limit % 6});
    let waiting: Vec<_> =
        (0..64).map(|limit| leave_waiting(&server, "analyse", slow(limit))).collect();
    while share().is_none() {
        std::thread::sleep(Duration::from_millis(10));
    }
    assert_eq!(ask(&server, "move", json!({}))["move"], "R@a1");
    ask(&server, "move", json!({"quiet_limit": 20, "level": 0}));
    for stream in &waiting {
        stream.set_nonblocking(true).unwrap();
        assert!(stream.peek(&mut [0]).is_err(), "an answer that needs a solve came first");
    }

    drop(waiting);
    let mut shares = Vec::new();
    while let Some(share) = share() {
        shares.push(share);
        std::thread::sleep(Duration::from_millis(50));
    }
    assert!(
        shares.windows(2).all(|pair| pair[1] > pair[0] - 0.1),
        "another solve began: {shares:?}"
    );
    let quick = ask(&server, "analyse", json!({"variant": "king", "quiet_limit": 1}));
    assert_eq!(json_value(&quick), value("win:11"));
}

#[test]
fn stalled_connections_are_closed_and_block_nobody() {
    let server = Server::start();
    let head = format!("POST /api/game HTTP/1.1\r\nHost: {}\r\n", server.address);
    let starts = [String::new(), head.clone(), format!("{head}Content-Length: 9\r\n\r\n{{")];
    let stall = |start: &String| {
        let mut stream = TcpStream::connect(&server.address).unwrap();
        stream.write_all(start.as_bytes()).map(|()| stream).unwrap()
    };
    let stalled: Vec<TcpStream> = starts.iter().cycle().take(150).map(stall).collect();
    ask(&server, "game", json!({}));
    for mut stream in stalled {
        stream.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
        assert_eq!(stream.read(&mut [0]).unwrap(), 0);
    }
}

#[test]
fn every_file_of_the_page_is_served() {
    let (server, page) = (Server::start(), repository("tools/board/page"));
    let mut paths = vec![page.clone()];
    while let Some(path) = paths.pop() {
        let name = path.strip_prefix(&page).unwrap().display().to_string().replace('\\', "/");
        if path.is_dir() {
            paths.extend(path.read_dir().unwrap().map(|entry| entry.unwrap().path()));
        } else if !name.ends_with(".d.ts") {
            let head = format!("GET /{name} HTTP/1.1\r\nHost: {}", server.address);
            let served = request(&server.address, &head, "");
            assert!(
                served == (200, std::fs::read_to_string(&path).unwrap()),
                "{name} is not served as it is written"
            );
        }
    }
}

#[test]
fn nothing_else_in_the_folder_of_the_page_is_served() {
    let server = Server::start();
    for name in ["types.d.ts", "styles", "styles//page.css", "styles/./page.css", "main.js/"] {
        let head = format!("GET /{name} HTTP/1.1\r\nHost: {}", server.address);
        assert_eq!(request(&server.address, &head, "").0, 404, "{name}");
    }
}

#[test]
fn no_error_quotes_more_than_80_characters() {
    let (server, long) = (Server::start(), "z".repeat(20_000));
    let address = &server.address;
    let get = |head: String| request(address, &head, "").1;
    let usage = |argument: String| {
        run_command(Command::new(env!("CARGO_BIN_EXE_chessquito-board")).arg(argument), "").stderr
    };
    let errors = [
        get(format!("GET /{long} HTTP/1.1\r\nHost: {address}")),
        get(format!("GET / HTTP/1.1\r\nHost: {long}")),
        get(format!("GET / HTTP/1.1\r\nHost: {address}\r\nOrigin: {long}")),
        post(address, &long, "{}").1.to_string(),
        post(address, "game", json!("z".repeat(200_000))).1.to_string(),
        usage(format!("--port={long}")),
        usage(format!("--{long}")),
    ];
    for error in errors {
        assert_has(&error, "z…");
        assert!(!error.contains(&long[..81]), "{error}");
    }
}

#[test]
fn one_other_origin_may_be_allowed() {
    let server = Server::listening(Session::start(&mut board(&[
        "--allow-origin",
        "HTTP://Localhost:5173/",
    ])));
    let status = |method: &str, host: &str, origin: &str| {
        let head = format!("{method} /api/game HTTP/1.1\r\nHost: {host}\r\nOrigin: {origin}");
        request(&server.address, &head, "{}").0
    };
    for method in ["POST", "OPTIONS"] {
        assert_eq!(status(method, &server.address, "http://localhost:5173"), 200);
        assert_eq!(status(method, "localhost:5173", "http://localhost:5173"), 403);
        for other in
            ["http://localhost:517", "https://localhost:5173", "http://localhost:51730", "null"]
        {
            assert_eq!(status(method, &server.address, other), 403, "{other}");
        }
    }
    let refused = [
        ("*", "an origin is"),
        ("null", "an origin is"),
        ("localhost:5173", "an origin is"),
        ("http://localhost/page", "has no path"),
        ("http://localhost:abc", "from 1 to 65535"),
        ("http://localhost:99999", "from 1 to 65535"),
        ("http://localhost:0", "from 1 to 65535"),
        ("http://localhost:", "from 1 to 65535"),
        ("http://:5173", "one host"),
    ];
    for (origin, cause) in refused {
        run_command(&mut board(&["--allow-origin", origin]), "").fails(2, cause);
    }
}

#[test]
fn a_busy_board_makes_tablebases() {
    let log = tempfile::NamedTempFile::new().unwrap();
    let mut command = board(&[]);
    log_tables(&mut command).stderr(log.reopen().unwrap());
    let server = Server::listening(Session::start(&mut command));
    let query = json!({"moves": ["R@a1", "Q@d4", "N@c2", "R@b3", "Q@d1"]});
    let first = ask(&server, "analyse", query.clone());
    eventually("it has tables of six pieces", || {
        assert_eq!(ask(&server, "analyse", query.clone()), first);
        std::fs::read_to_string(&log).unwrap().contains("made tables of 6")
    });
}
