//! `--engine`: other people's engines as opponents.

use serde_json::{Value as Json, json};

use crate::arena::{Arena, mock};
use crate::common::*;
use crate::{Server, ask, board, refused, request};

fn with_mock(arena: &Arena, misdeed: &str, more: &[&str]) -> Server {
    Server::start_in(arena, &[&["--engine", &mock(misdeed), "name=bot"], more].concat())
}

fn bot_after(moves: &[&str]) -> Json {
    json!({"engine": "bot", "moves": moves})
}

fn processes(arena: &Arena) -> usize {
    arena.read("pids").lines().count()
}

/// Our own engine, behind a script that logs what it is sent.
#[cfg(unix)]
fn with_logged_engine(arena: &Arena, settings: &[&str]) -> Server {
    let script = r#"while read -r line; do echo "$line" >> log; echo "$line"; done | "$1""#;
    arena.write("logged.sh", script);
    let engine = ["--engine", "sh logged.sh", &format!("arg={ENGINE}"), "name=bot"];
    Server::start_in(arena, &[&engine, settings].concat())
}

/// An engine that runs `go.sh` to move, and objects to the variant `king`.
#[cfg(unix)]
fn with_scripted_engine(arena: &Arena) -> Server {
    with_scripted_engine_and(arena, &[])
}

#[cfg(unix)]
fn with_scripted_engine_and(arena: &Arena, flags: &[&str]) -> Server {
    let script = r#"while read -r line; do case $line in
        uci) echo uciok;;
        isready) echo readyok;;
        "newgame king") echo info string error: no kings;;
        go*) . ./go.sh;;
    esac; done"#;
    arena.write("bot.sh", script);
    Server::start_in(arena, &[&["--engine", "sh bot.sh", "name=bot"], flags].concat())
}

/// The lines that start so, of those in the log.
#[cfg(unix)]
fn logged(arena: &Arena, starts: &[&str]) -> Vec<String> {
    let log = arena.read("log");
    let is_wanted = |line: &&str| starts.iter().any(|start| line.starts_with(start));
    log.lines().filter(is_wanted).map(String::from).collect()
}

#[test]
fn engines_are_listed_by_distinct_names_and_nothing_else() {
    let (arena, declares, tells) = (Arena::new(), mock("declares"), mock("tells"));
    let silent = format!("cmd={}", mock("none"));
    let engines = [
        &["--engine", &declares][..],
        &["--engine", &declares, "env.TOKEN=secret"],
        &["--engine", &tells, "name=<b>Zoé"],
        &["--engine", "depth=1", &silent],
    ];
    let server = Server::start_in(&arena, &engines.concat());
    let silent_name = format!("mock-engine{}", std::env::consts::EXE_SUFFIX);
    let names = ["Spaced", "Spaced 2", "<b>Zoé", &silent_name].map(|name| json!({"name": name}));
    assert_eq!(ask(&server, "local", json!({})), json!({"engines": names, "file": null}));
    assert_eq!(ask(&Server::start(), "local", json!({})), json!({"engines": [], "file": null}));
}

#[test]
fn an_engine_plays_a_whole_game_against_another_and_against_itself() {
    let arena = Arena::new();
    let server = with_mock(&arena, "none", &["--engine", ENGINE, "name=ours", "depth=2"]);
    for players in [["ours", "bot"], ["bot", "bot"]] {
        let mut moves = Vec::new();
        loop {
            let game = ask(&server, "game", json!({"variant": "king", "moves": moves}));
            let turn =
                json!({"variant": "king", "moves": moves, "engine": players[moves.len() % 2]});
            if !game["positions"][moves.len()]["ending"].is_null() {
                refused(&server, "move", turn, 400, "game-over");
                break;
            }
            moves.push(ask(&server, "move", turn)["move"].take());
        }
    }
    assert_eq!(processes(&arena), 2, "one for the trial, and one for both games");
}

#[cfg(unix)]
#[test]
fn a_claim_comes_beside_the_truth() {
    let arena = Arena::new();
    let server = with_scripted_engine(&arena);
    let answer_after = |info: &str| {
        arena.write("go.sh", format!("echo {info}; echo bestmove R@a1"));
        ask(&server, "move", bot_after(&[]))
    };
    let mut boast = answer_after("info depth 3 score mate 1 pv R@a1 Q@a1");
    assert!(boast["ms"].take().is_f64());
    let claim = json!({"depth": 3, "cp": null, "mate": 1, "line": ["R@a1", "Q@a1"], "false_mate": true, "illegal_line": true});
    let value = json!({"outcome": "win", "plies": 20});
    assert_eq!(
        boast,
        json!({"move": "R@a1", "ms": null, "claim": claim, "value": value, "warnings": []})
    );
    assert_eq!(
        answer_after("info depth 9 score mate 11 pv R@a1 Q@b1")["claim"],
        json!({"depth": 9, "cp": null, "mate": 11, "line": ["R@a1", "Q@b1"], "false_mate": false, "illegal_line": false})
    );
    assert_eq!(
        answer_after("")["claim"],
        json!({"depth": null, "cp": null, "mate": null, "line": [], "false_mate": false, "illegal_line": false})
    );
}

#[test]
fn a_fault_comes_with_the_last_lines_and_the_next_request_starts_afresh() {
    for (misdeed, fault, mark, text) in [
        ("python-trace", "crash", "!", "IndexError: out of range"),
        ("java-trace", "time-forfeit", "!", "java.lang.NullPointerException"),
        ("illegal", "illegal-move", "<", "bestmove a1a1"),
        ("flood-forever", "time-forfeit", "<", "chatter"),
    ] {
        let arena = Arena::new();
        let timeout = if fault == "time-forfeit" { "1000" } else { "60000" };
        let server = with_mock(&arena, misdeed, &["depth=1", "--timeout", timeout]);
        let first = ask(&server, "move", bot_after(&[]))["move"].take();
        let second = bot_after(&[first.as_str().unwrap(), "R@d4"]);
        let refusal = refused(&server, "move", second.clone(), 502, "engine-fault");
        assert_eq!(refusal["details"]["fault"], fault);
        let lines = refusal["details"]["lines"].as_array().unwrap();
        assert!(lines.len() <= 19, "{refusal}");
        for line in
            [json!({"mark": ">", "text": "go depth 1"}), json!({"mark": mark, "text": text})]
        {
            assert!(lines.contains(&line), "{line} is not in {refusal}");
        }
        #[cfg(target_os = "linux")]
        arena.assert_no_mock_is_left();
        ask(&server, "move", second);
    }
}

#[cfg(unix)]
#[test]
fn a_panic_in_go_is_named_however_long_its_trace() {
    let arena = Arena::new();
    let server = with_scripted_engine(&arena);
    let trace = "main.search(0x3)\n\t/bot/main.go:7 +0x1d\n".repeat(30);
    arena.write("trace", format!("panic: index out of range\n\ngoroutine 1 [running]:\n{trace}"));
    arena.write("go.sh", "cat trace >&2; exit 2");
    let refusal = refused(&server, "move", bot_after(&[]), 502, "engine-fault");
    let lines = refusal["details"]["lines"].as_array().unwrap();
    let first_on_stderr = lines.iter().find(|line| line["mark"] == "!").unwrap();
    assert_eq!(first_on_stderr["text"], "panic: index out of range");
}

#[cfg(unix)]
#[test]
fn an_error_that_an_engine_reports_comes_with_its_moves_and_its_faults() {
    let arena = Arena::new();
    let query = json!({"engine": "bot", "variant": "king"});
    let refusal = refused(&with_scripted_engine(&arena), "move", query, 400, "engine-mismatch");
    assert_has(refusal["error"].as_str().unwrap(), "cannot play king: it reports an error");

    let server = with_scripted_engine_and(&arena, &["--allow-mismatch"]);
    let warning = "The engine reports an error: \"no kings\".";
    arena.write("go.sh", "echo bestmove R@a1");
    let answer = ask(&server, "move", json!({"engine": "bot", "variant": "king"}));
    assert_eq!(answer["warnings"], json!([warning]));
    arena.write("go.sh", "echo bestmove Q@c3");
    let refusal = refused(&server, "move", bot_after(&["R@a1", "K@d4"]), 502, "engine-fault");
    assert_has(refusal["error"].as_str().unwrap(), warning);
}

#[test]
fn an_engine_that_lists_one_variant_is_refused_only_the_others() {
    let arena = Arena::new();
    let server = with_mock(&arena, "only-kings", &[]);
    let refusal = refused(&server, "move", bot_after(&[]), 400, "engine-mismatch");
    assert_has(refusal["error"].as_str().unwrap(), "does not list the variant");
}

#[cfg(unix)]
#[test]
fn a_seed_fixes_the_seed_of_the_engine() {
    let arena = Arena::new();
    let server = with_logged_engine(&arena, &["depth=1"]);
    let [first, other, again] = [1, 2, 1].map(|seed| {
        arena.write("log", "");
        ask(&server, "move", json!({"engine": "bot", "seed": seed}));
        logged(&arena, &["setoption name Seed"])
    });
    assert!(first == again && first != other, "{first:?} {other:?} {again:?}");
}

#[test]
fn no_request_starts_a_command_that_the_command_line_did_not_name() {
    let arena = Arena::new();
    let (server, command) = (with_mock(&arena, "none", &[]), mock("none"));
    for name in [&command, &format!("cmd={command}"), "bot depth=1", "Bot", ""] {
        refused(&server, "move", json!({"engine": name}), 400, "unknown-engine");
    }
    for query in [
        json!({"engine": {"cmd": command}}),
        json!({"engine": [command]}),
        json!({"engine": "bot", "cmd": command}),
        json!({"engine": "bot", "option.Hash": 1}),
    ] {
        refused(&server, "move", query, 400, "bad-request");
    }
    refused(&server, "analyse", bot_after(&[]), 400, "bad-request");
    refused(&server, "move", bot_after(&["Q@a1\nquit"]), 400, "bad-move");
    let address = &server.address;
    let head =
        format!("POST /api/move HTTP/1.1\r\nHost: {address}\r\nOrigin: http://other.example");
    assert_eq!(request(address, &head, &bot_after(&[]).to_string()).0, 403);
    for query in [json!({}), json!({"engine": null})] {
        assert_eq!(ask(&server, "move", query), json!({"move": "R@a1"}));
    }
    assert_eq!(processes(&arena), 1, "only the trial");
}

#[test]
fn an_engine_that_cannot_play_is_an_error_before_there_is_an_address() {
    let (arena, long) = (Arena::new(), "z".repeat(20_000));
    for (words, status, cause) in [
        (&["./missing"][..], 1, "cannot start the engine \"./missing\""),
        (&[&format!("\"{ENGINE}\" --version")], 1, "it does not answer \"uci\""),
        (&[ENGINE, "option.SkillLevel=3"], 1, "did you mean \"Skill Level\"?"),
        (&[ENGINE, "games.pgn"], 2, "a PGN file before --engine"),
        (&[ENGINE, &long], 2, "z…\": it is not KEY=VALUE"),
        (&[ENGINE, "depth=deep"], 2, "bad engine setting \"depth=deep\""),
        (&[ENGINE, "option.QuietLimit=9"], 2, "choose the rules on the page"),
    ] {
        let mut command = board(&[&["--engine"], words].concat());
        let outcome = run_command(command.current_dir(arena.path("")), "").fails(status, cause);
        assert_eq!(outcome.stdout, "");
    }
}

#[cfg(unix)]
#[test]
fn an_engine_that_starts_no_game_is_refused_with_its_warnings_as_in_a_match() {
    let arena = Arena::new();
    arena.write("bot.sh", "read -r line; echo id name Other; echo uciok");
    let engine = ["--engine", "cmd=sh bot.sh", "option.Hash=8"];
    let of_board = run_command(board(&engine).current_dir(arena.path("")), "");
    for outcome in [of_board, arena.run(&[&["refute"], &engine[..]].concat(), "")] {
        let outcome = outcome.fails(1, "\"bot.sh\" cannot play: it does not answer \"isready\"");
        assert_has(&outcome.stderr, "warning: the engine \"bot.sh\" lists no option \"Hash\"");
    }
}

#[cfg(unix)]
#[test]
fn an_engine_whose_program_is_gone_has_crashed() {
    let arena = Arena::new();
    std::os::unix::fs::symlink(ENGINE, arena.path("bot")).unwrap();
    let server = Server::start_in(&arena, &["--engine", "./bot", "name=bot"]);
    std::fs::remove_file(arena.path("bot")).unwrap();
    let refusal = refused(&server, "move", bot_after(&[]), 502, "engine-fault");
    assert_eq!(refusal["details"], json!({"fault": "crash", "lines": []}));
    assert_has(refusal["error"].as_str().unwrap(), "cannot be started: No such file");
}

#[cfg(unix)]
#[test]
fn an_engine_that_is_edited_plays_its_next_game_with_its_new_code() {
    let arena = Arena::new();
    let script = r#". ./first.sh; while read -r line; do case $line in
        uci) echo uciok;;
        isready) echo readyok;;
        position*" "*@*) move=Q@c3;;
        position*) move=$first;;
        go*) echo bestmove $move;;
    esac; done"#;
    arena.write("bot.sh", script);
    arena.write("first.sh", "first=R@a1; echo $$ >> pids");
    let server = Server::start_in(&arena, &["--engine", "sh bot.sh", "name=bot"]);
    let reply = |moves| ask(&server, "move", bot_after(moves))["move"].take();
    assert_eq!([reply(&[]), reply(&[])], ["R@a1", "R@a1"]);
    arena.write("first.sh", "first=N@b2;  echo $$ >> pids");
    assert_eq!((reply(&["R@a1", "R@d4"]), processes(&arena)), (json!("Q@c3"), 2));
    assert_eq!(reply(&[]), "N@b2");
    arena.write("bot.sh", script.replace("$first;;", "B@d1;;"));
    assert_eq!(reply(&[]), "B@d1");
}

#[cfg(unix)]
#[test]
fn a_game_that_goes_on_keeps_its_clock_and_any_other_is_new() {
    let arena = Arena::new();
    let server = with_logged_engine(&arena, &["depth=1", "tc=40/600"]);
    let sent_for = |query: Json| {
        arena.write("log", "");
        let mv = ask(&server, "move", query)["move"].as_str().unwrap().to_owned();
        (mv, logged(&arena, &["ucinewgame", "go", "setoption name UCI_Variant"]).join("; "))
    };
    let fresh = "ucinewgame; go depth 1 wtime 600000 btime 600000 winc 0 binc 0 movestogo 40";
    let (first, sent) = sent_for(bot_after(&[]));
    assert!(sent.ends_with(fresh), "{sent}");
    let reply = if first.ends_with("d4") { "R@a1" } else { "R@d4" };
    let (_, sent) = sent_for(bot_after(&[&first, reply]));
    assert!(sent.starts_with("go depth 1 wtime 5") && sent.ends_with("movestogo 39"), "{sent}");
    // The last move is taken back.
    assert!(sent_for(bot_after(&[&first, reply])).1.ends_with(fresh));
    let (_, sent) = sent_for(json!({"engine": "bot", "variant": "king"}));
    assert!(sent.ends_with(&format!("king; {fresh}")), "{sent}");
}

#[cfg(unix)]
#[test]
#[ignore = "slow: cargo test -- --ignored"]
fn house_rules_come_with_their_book_or_with_a_warning() {
    let arena = Arena::new();
    let other = mock("none");
    let mut server = with_logged_engine(
        &arena,
        &["movetime=5000", "--engine", &other, "name=mock", "--allow-mismatch"],
    );
    let query = |engine| json!({"engine": engine, "variant": "king", "quiet_limit": 1});
    let answer = ask(&server, "move", query("bot"));
    assert_eq!(
        (json_value(&answer["value"]), &answer["claim"]["mate"]),
        (value("win:11"), &json!(6))
    );
    let sent = logged(&arena, &["setoption name QuietLimit value 1", "setoption name BookFile"]);
    let book = sent.last().unwrap().strip_prefix("setoption name BookFile value ").unwrap();
    assert!(sent.len() >= 2 && std::fs::exists(book).unwrap(), "{sent:?}");
    assert_eq!(
        ask(&server, "move", query("mock"))["warnings"],
        json!(["The engine lists no option QuietLimit, so it cannot know that this is 1."])
    );
    signal(&server.session.child, "TERM");
    server.session.finish();
    assert!(!std::fs::exists(book).unwrap(), "with no cache, the book is a temporary file");
}

#[test]
fn clients_at_once_each_get_a_move_for_their_own_game() {
    let arena = Arena::new();
    let server = with_mock(&arena, "steady", &[]);
    let (address, head) = (&server.address, &server.head("move"));
    std::thread::scope(|scope| {
        for fen in ["r3/4/4/Q3 w", "r3/4/4/1Q2 w", "r3/4/4/2Q1 w", "r3/4/4/3Q w"] {
            scope.spawn(move || {
                let (_, answer) = crate::send(address, head, json!({"engine": "bot", "fen": fen}));
                let position = chessquito::Position::from_fen(fen, Default::default()).unwrap();
                assert_eq!(answer["move"], position.legal_moves()[0].to_string());
            });
        }
    });
    assert_eq!(processes(&arena), 2);
}

/// A server whose engine has started a child and hangs, with the client that waits for it.
#[cfg(target_os = "linux")]
fn hanging(arena: &Arena) -> (Server, std::net::TcpStream) {
    let server = with_mock(arena, "hang-with-child", &["--timeout", "600000"]);
    ask(&server, "move", bot_after(&[]));
    let client = crate::leave_waiting(&server, "move", bot_after(&[]));
    eventually("the engine hangs", || processes(arena) > 2);
    (server, client)
}

#[cfg(target_os = "linux")]
#[test]
fn a_search_that_nobody_waits_for_is_ended_and_delays_no_other_route() {
    let arena = Arena::new();
    let (server, client) = hanging(&arena);
    ask(&server, "local", json!({}));
    ask(&server, "move", json!({}));
    drop(client);
    arena.assert_no_mock_is_left();
    ask(&server, "move", bot_after(&[]));
}

#[cfg(target_os = "linux")]
#[test]
fn a_signal_leaves_no_engine_behind() {
    for name in ["INT", "TERM", "HUP"] {
        let arena = Arena::new();
        let (mut server, _client) = hanging(&arena);
        let _next = crate::leave_waiting(&server, "move", bot_after(&[]));
        signal(&server.session.child, name);
        assert_eq!(server.session.finish().1.code(), Some(130));
        arena.assert_no_mock_is_left();
    }
}
