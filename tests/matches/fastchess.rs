//! The command line of fastchess.

use serde_json::{Value as Json, json};

use crate::arena::*;
use crate::common::*;

const OPENINGS: [&str; 6] = ["R@a1", "R@b2", "N@b2", "B@b2", "Q@b2", "Q@a1"];

fn arena_with_book() -> Arena {
    let arena = Arena::new();
    arena.write("book.epd", OPENINGS.map(|first| format!("{first} Q@d4 ")).join("\n"));
    arena
}

/// In `line`, each `E` is the command of our engine.
fn run_line(arena: &Arena, line: &str) -> Outcome {
    let words = line.split_whitespace().map(|word| word.replace("cmd=E", &format!("cmd={ENGINE}")));
    run_command(arena.command(&[], "").args(words).args(["--json", "out.json"]), "")
}

#[track_caller]
fn play(arena: &Arena, line: &str) -> Json {
    run_line(arena, line).success();
    timeless(arena.json())
}

const TWO: &str = "-engine cmd=E name=A -engine cmd=E name=B";

#[test]
fn a_line_plays_the_match_of_our_own_flags() {
    let (arena, ours) = (arena_with_book(), "--engine cmd=E name=A --engine cmd=E name=B");
    for (theirs, own) in [
        ("-each plies=2", "--depth 2 --games 4"),
        ("-each depth=2 proto=uci tc=inf -rounds 5 -repeat -recover", "--depth 2 --games 10"),
        ("-each nodes=50 depth=0 -rounds 3 -games 2 -concurrency -1", "--nodes 50 --games 6"),
        ("-each depth=1 -repeat -games 7 -variant standard", "--depth 1 --games 14"),
        (
            "-each depth=1 -games 6 -rounds 1 -variant king -srand 9",
            "--depth 1 --games 6 --variant king --seed 9",
        ),
        (
            "-each depth=1 st=30.5 -concurrency 2 -concurrency 0",
            "--depth 1 --movetime 30500 --games 4",
        ),
        ("-each depth=1 tc=inf/1:40+0.5 --games 2", "--depth 1 --tc 100+0.5 --games 2"),
        (
            "-each depth=1 -openings file=book.epd format=epd order=random plies=1 start=2 -srand 3",
            "--depth 1 --games 4 --openings book.epd --shuffle-openings --opening-plies 1 --first-opening 2 --seed 3",
        ),
        (
            "-each depth=1 -rounds 9 -sprt elo0=-5 elo1=0 alpha=0.01 beta=0.2",
            "--depth 1 --games 18 --sprt -5,0 --sprt-model normalized --sprt-alpha 0.01 --sprt-beta 0.2",
        ),
        ("-each depth=1 -sprt elo0=0 elo1=200 model=logistic", "--depth 1 --sprt 0,200"),
    ] {
        let expected = play(&arena, &format!("{ours} {own}"));
        assert_eq!(play(&arena, &format!("{TWO} {theirs}")), expected, "{theirs}");
    }
}

#[test]
fn each_overrides_an_engines_own_settings_wherever_it_stands() {
    let line =
        "-each depth=2 -engine cmd=E depth=1 nodes=99 -engine cmd=E tc=50 timemargin=20 --tc 9";
    let json = play(&Arena::new(), line);
    let limits =
        json["standings"].as_array().unwrap().iter().map(|entry| entry["limits"].to_string());
    assert_eq!(sorted(limits), ["\"depth=2 nodes=99 tc=9\"", "\"depth=2 tc=50 timemargin=20\""]);
}

#[test]
fn the_settings_of_an_engine_have_their_meaning() {
    let (arena, program) = (Arena::new(), format!("cmd=\"{}\"", MOCK.display()));
    let first = ["-engine", &program, "name=A", "args=tells pids \"two words\" x", "restart=on"];
    let second = ["-engine", &program, "name=B", "args=slow", "st=0.05", "timemargin=200"];
    let (json, report) = arena.play(&[&first[..], &second[..]].concat(), "-rounds 1");
    assert_has(&report, "[\"two words\", \"x\"]");
    assert_eq!(arena.read("pids").lines().count(), 1 + 2, "its admission, and each game");
    assert!(games(&json).iter().all(|game| game["reason"] == "time-forfeit"));
    assert_has(&report, "within 250 ms");
}

#[test]
fn a_gauntlet_has_its_seeds() {
    let arena = Arena::new();
    for (flags, pairings) in [
        ("-tournament round-robin -seeds 2", 6),
        ("-tournament gauntlet", 3),
        ("-seeds 2 -tournament gauntlet", 5),
    ] {
        let json = play(&arena, &format!("{TWO} {TWO} -each depth=1 -rounds 1 {flags}"));
        assert_eq!(games(&json).len(), 2 * pairings, "{flags}");
    }
}

#[test]
fn openings_come_in_order_from_their_start_or_are_shuffled() {
    let arena = arena_with_book();
    let order = |settings: &str| {
        let line = format!("{TWO} -each depth=1 -rounds 6 -openings file=book.epd {settings}");
        let json = play(&arena, &line);
        let firsts = games(&json).iter().step_by(2).map(|game| moves(game)[0].to_owned());
        (firsts.collect::<Vec<_>>(), json["seed"].clone())
    };
    assert_eq!(order("start=3").0, [&OPENINGS[2..], &OPENINGS[..2]].concat());
    let (shuffled, _) = order("order=random -srand 1");
    assert!(shuffled != OPENINGS && shuffled != order("order=random -srand 2").0);
    assert_eq!(sorted(shuffled), sorted(OPENINGS));
    let (unseeded, seed) = order("order=random");
    assert_ne!(seed, order("order=random").1);
    assert_eq!(unseeded, order(&format!("order=random -srand {seed}")).0);
}

#[test]
fn the_pgn_and_the_log_are_added_to() {
    let arena = Arena::new();
    let club = "\u{feff}[Event \"Club\"]\r\n\r\n1. R@a1 *";
    arena.write("club.pgn", club);
    let line = format!("{TWO} -each depth=1 -rounds 1 -log file=talk engine=true -pgnout");
    for pgn in ["file=club.pgn", "club.pgn"] {
        play(&arena, &format!("{line} {pgn}"));
    }
    assert!(arena.read("club.pgn").starts_with(club));
    assert_eq!(
        run(&["review", "--json", "-"], arena.read("club.pgn")).success().lines().count(),
        5
    );
    assert_eq!(arena.read("talk").matches(" A#3 > uci\n").count(), 2);

    run_line(&arena, &format!("{line} file=club.pgn append=false")).fails(1, "--overwrite");
    arena.write("notes.txt", "Buy milk");
    run_line(&arena, &format!("{line} file=notes.txt")).fails(1, "it is not PGN");
    for rounds in [1, 2, 2] {
        play(&arena, &format!("{line} file=new.pgn -rounds {rounds} --state state --resume"));
        assert_eq!(arena.read("new.pgn").matches("[Event").count(), 2 * rounds);
    }
    play(&arena, &line);
    let is_default = |name: &str| name.starts_with("fastchess_2") && name.len() == 29;
    assert!(
        arena
            .files()
            .iter()
            .any(|(path, _)| is_default(path.file_name().unwrap().to_str().unwrap()))
    );
}

#[test]
fn what_means_nothing_here_is_named_in_one_line() {
    let arena = Arena::new();
    let line = "-each depth=1 -draw movenumber=30 score=8 -resign movecount=3 -ratinginterval 10 \
                -event Big test -pgnout file=g.pgn nodes=true notation=san -use-affinity";
    let outcome = run_line(&arena, &format!("{TWO} {line}"));
    let skipped = "-draw, -resign, -ratinginterval, -event, -pgnout nodes, -use-affinity";
    assert_eq!(outcome.stderr, format!("These mean nothing here, and are skipped: {skipped}\n"));
    outcome.success();
    assert_eq!(arena.json()["warnings"], json!([]));
}

#[test]
fn what_cannot_be_done_is_refused_with_the_reason() {
    let arena = arena_with_book();
    for (flags, cause) in [
        ("-games 1", "each opening must be played twice"),
        ("-repeat 1", "each opening must be played twice"),
        ("-noswap", "each opening must be played twice"),
        ("-games 4 -rounds 10", "write -games 2"),
        ("-rounds 0", "asks for no game"),
        ("-each", "-each: it needs settings"),
        ("-roundz 5", "did you mean -rounds?"),
        ("-rounds many", "-rounds: it needs a whole number, not \"many\""),
        ("-rounds", "-rounds: it needs a value"),
        ("-rounds 2 ./third", "\"./third\" is a second"),
        ("-rounds 2 --games 4", "cannot be used multiple times"),
        ("-variant fischerandom", "fischerandom"),
        ("-tournament knockout", "roundrobin or gauntlet"),
        ("-each proto=xboard", "the only protocol is uci"),
        ("-each st=fast", "a number of seconds"),
        ("-each conf=Mine", "--roster"),
        ("-openings format=epd", "it needs file=FILE"),
        ("-openings file=book.epd order=backwards", "\"order=backwards\""),
        ("-pgnout fiel=g.pgn", "it has no setting \"fiel\""),
        ("-sprt elo0=0", "it needs elo0=ELO and elo1=ELO"),
        ("-sprt elo0=0 elo1=5 model=bayesian", "model=normalized"),
        ("-sprt elo0=0 elo1=5 alpha=0", "between 0 and 1"),
        ("-sprt elo0=0 elo1=5 alpha=0.6 beta=0.4", "less than 1"),
        ("-config file=config.json", "--state FILE --resume"),
    ] {
        run_line(&arena, &format!("{TWO} {flags}")).fails(2, cause);
    }
}

#[test]
fn any_mixture_of_its_words_ends_in_an_error_and_never_a_panic() {
    let words: Vec<&str> = "-engine -each -rounds -games -repeat -concurrency -openings -sprt -quick \
        -seeds -tournament -srand -log -é - -- = cmd= cmd=./none tc=0 st=1e99 args=\" 0 -1 3 4294967295 \
        -9223372036854775808 elo0=NaN elo1=1 plies=999 start=0 gauntlet"
        .split_whitespace()
        .collect();
    let (arena, mut random) = (Arena::new(), fastrand::Rng::with_seed(1));
    for _ in 0..150 {
        let line: Vec<&str> =
            (0..random.usize(1..7)).map(|_| words[random.usize(..words.len())]).collect();
        let outcome = arena.run(&line, "");
        assert!(matches!(outcome.code, Some(1 | 2)), "{line:?}: {}", outcome.stderr);
    }
}
