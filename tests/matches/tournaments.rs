//! A class in one command.

use serde_json::{Value as Json, json};

use crate::arena::*;
use crate::common::*;

/// Makes a folder with a copy of the mock, named `bot`.
fn hand_in(arena: &Arena, folder: &str) {
    std::fs::create_dir_all(arena.path(folder)).unwrap();
    let bot = arena.path(folder).join("bot");
    std::fs::hard_link(&*MOCK, &bot).or_else(|_| std::fs::copy(&*MOCK, &bot).map(drop)).unwrap();
}

fn column(json: &Json, list: &str, key: &str) -> Vec<String> {
    sorted(
        json[list]
            .as_array()
            .unwrap()
            .iter()
            .map(|entry| entry[key].as_str().unwrap_or("none").to_owned()),
    )
}

const ROSTER: &str = r#"
[[engine]]
dir = "Zoé Martin"
cmd = "bot tells pids"
args = ["a b", 3]
env = { MOOD = "glad" }
options = { Z = true, A = 1.5 }
tc = 90

[[engine]]
cmd = "leo/bot"  # No folder of its own to run in.
args = ["tells", "pids"]
"#;

#[cfg(unix)]
#[test]
fn a_roster_gives_each_engine_its_folder_arguments_and_variables() {
    let arena = Arena::new();
    ["class/Zoé Martin", "class/leo"].iter().for_each(|folder| hand_in(&arena, folder));
    let play = |roster: &[u8]| {
        arena.write("class/roster.toml", roster);
        arena.replay(
            &[],
            "--roster class/roster.toml --games 2 --log talk --each env.MOOD=calm depth=3",
        )
    };
    let (json, report) = play(ROSTER.as_bytes());
    assert_eq!(column(&json, "standings", "name"), ["Zoé Martin", "leo"]);
    assert_eq!(
        column(&json, "standings", "id_name"),
        ["Zoé Martin [\"a b\", \"3\"] glad", "class [] calm"]
    );
    assert_has(&report, "Zoé Martin: bot tells pids \"a b\" 3, in Zoé Martin (id name: ");
    let talk = arena.read("talk");
    assert!(talk.find("name Z value true").unwrap() < talk.find("name A value 1.5").unwrap());
    assert_has(&talk, "> go depth 3 wtime 90000");

    let notepad = format!(
        "\u{feff}{}",
        ROSTER.replace('\n', "\r\n").replace("engine", "Engine").replace("cmd", "CMD")
    );
    assert_eq!(play(notepad.as_bytes()).0, json);
    assert_eq!(
        play(&notepad.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()).0,
        json
    );
}

#[test]
fn a_bad_roster_is_refused_with_its_line() {
    let arena = Arena::new();
    let cases = [
        ("", "it has no [[engine]]"),
        ("[engine]\ncmd = 'x'", "each engine starts with [[engine]]"),
        ("[[engine]]\ncmd = “x”", "line 2, \"cmd = “x”\""),
        ("[[engine]]\ncmd = 'x'\n\ncolour = 'red'", "line 4, \"colour = 'red'\": the keys are"),
        ("[[engine]]\ncmd = 'x'\ndepth = -1", "line 3, \"depth = -1\": it needs a whole number"),
        ("[[engine]]\ncmd = 'x'\nargs = 'y'", "args is a list"),
        (
            "[[engine]]\ncmd = 'x'\n[[engine]]\nname = 'y'",
            "line 3, \"[[engine]]\": an engine needs cmd",
        ),
        ("[[engine]]\ncmd = 'x'\noptions.A = \"1\\nquit\"", "control character"),
    ];
    for (roster, cause) in cases {
        arena.write("roster", roster);
        arena.run(&[], "--roster roster").fails(1, cause);
    }
    arena.run(&[], "--roster missing").fails(1, "cannot use the roster \"missing\"");
}

#[cfg(unix)]
#[test]
fn broken_entries_are_all_named_or_are_left_out_until_they_are_mended() {
    let arena = Arena::new();
    ["a", "b"].iter().for_each(|folder| hand_in(&arena, folder));
    let engines = "--engine dir=a name=A --engine dir=b name=B --engine dir=c name=C --engine cmd=false name=D";
    let flags = format!("--each cmd=./bot {engines} --games 2 --state state --resume");
    let refusal = arena.run(&[], &flags).fails(1, "2 of 4 engines cannot play").stderr;
    for part in [
        "\"C\": cannot start the engine \"./bot\": there is no folder \"c\"",
        "\"D\": it does not answer \"uci\"",
        "--skip-broken",
    ] {
        assert_has(&refusal, part);
    }

    let play = || arena.play(&[], &format!("{flags} --skip-broken"));
    let (json, report) = play();
    assert_eq!((column(&json, "skipped", "name").concat(), games(&json).len()), ("CD".into(), 2));
    assert_has(&report, "Left out: C (./bot, in c): cannot start");

    // One is mended, and one that has played breaks.
    hand_in(&arena, "c");
    std::fs::remove_file(arena.path("a/bot")).unwrap();
    let (later, _) = play();
    assert_eq!(
        (column(&later, "skipped", "name").concat(), column(&later, "games", "white").concat()),
        ("AD".into(), "ABBC".into())
    );
    assert_eq!(games(&later)[..2], *games(&json));
}

#[test]
fn a_large_class_gets_a_short_report_from_a_bounded_number_of_processes() {
    let (arena, none) = (Arena::new(), mock("none"));
    let (json, report) = arena.play(&[none.as_str(); 12], "--games 2 --depth 1 --concurrency 32");
    assert_eq!((games(&json).len(), &json["standings"][11]["faults"]), (132, &json!(0)));
    assert!(
        report.lines().count() < 60 && report.contains("Neighbours in the ranking"),
        "{report}"
    );
}

#[test]
fn a_clock_has_its_usual_spellings() {
    let arena = Arena::new();
    let goes = |clock: &str| {
        let none = mock("none");
        arena
            .play(&[&none, &none], &format!("--games 2 --opening-plies 0 --log talk --tc {clock}"));
        arena
            .read("talk")
            .lines()
            .filter_map(|line| Some(line.split_once("> go ")?.1.to_owned()))
            .collect::<Vec<_>>()
    };
    assert_eq!(goes("1:30")[0], "wtime 90000 btime 90000 winc 0 binc 0");
    assert_eq!(goes("0+20")[0], "wtime 20000 btime 20000 winc 20000 binc 20000");
    let sessions = goes("2/100");
    let number = |go: &String, place| go.split(' ').nth(place).unwrap().parse::<u32>().unwrap();
    assert_eq!(Vec::from_iter(sessions[..6].iter().map(|go| number(go, 9))), [2, 2, 1, 1, 2, 2]);
    assert!(number(&sessions[2], 1) <= 100_000 && number(&sessions[4], 1) > 100_000);
    for bad in ["0", "0/60", "1:", "1+-1", "1e9", "nan"] {
        arena.run(&[ENGINE, ENGINE], &format!("--tc {bad}")).fails(2, "a clock is");
    }
    arena.run(&[ENGINE, ENGINE], "--tc 1000001").fails(2, "at most 1,000,000 seconds");
}
