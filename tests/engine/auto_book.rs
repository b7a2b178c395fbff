//! `AutoBook` and the cache.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::common::*;

/// These solve quickly, and a search of the empty board outlasts any test.
const SHORT_RULES: &str = "setoption name QuietLimit value 2\n";
/// These take many seconds to solve.
#[cfg(target_os = "linux")]
const LONG_RULES: &str = "newgame pawn\nsetoption name QuietLimit value 20\n";

fn engine(cache: &Path) -> Command {
    let mut command = Command::new(ENGINE);
    command.env("CHESSQUITO_CACHE", cache).env("RUST_LOG", "info");
    command
}

fn books_in(cache: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(cache).unwrap().map(|entry| entry.unwrap().path());
    sorted(paths.filter(|path| path.extension().is_some_and(|kind| kind == "book")))
}

/// Asks for the perfect first move, and tells whether this process had to solve for it.
#[track_caller]
fn solves(command: &mut Command) -> bool {
    let outcome = run_command(command, format!("{SHORT_RULES}go\n"));
    let last_info = outcome.stdout.lines().rev().nth(1).unwrap();
    assert_has(last_info, " wdl ");
    outcome.stderr.contains("solving queen")
}

#[test]
#[ignore = "slow: cargo test -- --ignored"]
fn five_moves_each_is_solved_once_and_then_known_to_every_program() {
    let cache = tempfile::tempdir().unwrap();
    let commands = "setoption name QuietLimit value 10\ngo\n";
    let first = run_command(&mut engine(cache.path()), commands).success();
    assert_has(&first, "info string solving queen with QuietLimit 10");
    assert_has(&first, "info depth 26 multipv 1 score mate 14 wdl 1000 0 0");

    let second = run_command(&mut engine(cache.path()), commands).success();
    assert!(second.starts_with("info depth 26 ") && second.lines().last() == first.lines().last());
    let shell =
        run_command(engine(cache.path()).args(["analyse", "--brief", "--quiet-limit", "10"]), "");
    assert_eq!(shell.stderr, "");
    assert_has(&shell.success(), "White wins in 26");

    let off =
        format!("setoption name AutoBook value false\n{}", commands.replace("go", "go movetime 1"));
    assert_has(&run_command(&mut engine(cache.path()), off).success(), "no book for queen");
}

#[test]
#[ignore = "slow: cargo test -- --ignored"]
fn of_many_processes_one_solves_and_a_damaged_entry_is_solved_again() {
    let cache = tempfile::tempdir().unwrap();
    let solvers = std::thread::scope(|scope| {
        let asks = [(); 5].map(|()| scope.spawn(|| solves(&mut engine(cache.path()))));
        asks.into_iter().map(|ask| usize::from(ask.join().unwrap())).sum::<usize>()
    });
    assert_eq!(solvers, 1);

    let [entry] = &books_in(cache.path())[..] else { panic!("there must be one entry") };
    let sound = fs::read(entry).unwrap();
    fs::write(entry, &sound[..sound.len() / 2]).unwrap();
    fs::write(entry.with_extension("draft"), "left by a kill").unwrap();
    assert!(solves(&mut engine(cache.path())));
    assert!(fs::read(entry).unwrap() == sound && !entry.with_extension("draft").exists());
}

#[test]
#[ignore = "slow: cargo test -- --ignored"]
fn a_cache_that_cannot_be_written_costs_only_time() {
    let file = tempfile::NamedTempFile::new().unwrap();
    assert!(solves(&mut engine(&file.path().join("cache"))));
}

#[test]
#[ignore = "slow: cargo test -- --ignored"]
fn the_oldest_entries_make_room_and_other_files_stay() {
    let cache = tempfile::tempdir().unwrap();
    let names = ["chessquito-cache-1-a.book", "chessquito-cache-1-b.book", "mine.book"];
    for (name, age) in names.into_iter().zip([2000, 1000, 3000]) {
        let file = fs::File::create(cache.path().join(name)).unwrap();
        file.set_len(120_000_000).unwrap();
        file.set_modified(std::time::SystemTime::now() - std::time::Duration::from_secs(age))
            .unwrap();
    }
    assert!(solves(&mut engine(cache.path())));
    assert_eq!(names.map(|name| cache.path().join(name).exists()), [false, true, true]);
    assert_eq!(books_in(cache.path()).len(), 3);
}

#[cfg(target_os = "linux")]
#[test]
fn by_default_the_cache_is_in_the_usual_folder() {
    let home = tempfile::tempdir().unwrap();
    let mut command = Command::new(ENGINE);
    command.env_remove("CHESSQUITO_CACHE").env_remove("XDG_CACHE_HOME").env("HOME", home.path());
    run_command(command.args(["solve", "--quiet-limit", "1"]), "").success();
    assert_eq!(books_in(&home.path().join(".cache/chessquito")).len(), 1);
}

#[cfg(target_os = "linux")]
#[test]
fn a_relative_folder_in_the_environment_is_not_used() {
    let folder = tempfile::tempdir().unwrap();
    let mut command = Command::new(ENGINE);
    command.env_remove("CHESSQUITO_CACHE").env("XDG_CACHE_HOME", "cache").env("HOME", "home");
    command.current_dir(folder.path()).args(["solve", "--quiet-limit", "1"]);
    run_command(&mut command, "").success();
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[cfg(target_os = "linux")]
#[test]
fn only_an_exact_answer_that_a_short_search_misses_starts_a_solve() {
    let mut session = start_engine();
    let commands = [
        "go depth 5",
        "go nodes 400000",
        "position fen 4/4/1n2/R3 w - - 18 30\ngo",
        "position fen 4/4/1n2/R3 w - - 18 30\ngo depth 6",
        "position startpos\nsetoption name Skill Level value 19\ngo",
        "setoption name Skill Level value 20\nsetoption name OwnBook value false\ngo movetime 200",
    ];
    session.send(LONG_RULES);
    for command in commands {
        session.ask(command, "bestmove");
        assert_eq!(children(&session.child).len(), 0, "{command}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_timed_go_answers_while_the_solve_goes_on_and_no_exit_leaves_it_behind() {
    for ending in ["quit", "TERM", "KILL"] {
        let mut session = start_engine();
        let answer = session.ask(&format!("{LONG_RULES}go movetime 20"), "bestmove").join("\n");
        assert_has(&answer, "the solve goes on");
        let [child] = &children(&session.child)[..] else { panic!("there must be one solve") };
        session.ask("go", "info string solving");
        session.ask("stop", "bestmove");
        assert_eq!(children(&session.child), std::slice::from_ref(child));

        if ending != "quit" {
            signal(&session.child, ending);
        }
        session.finish();
        let status = || fs::read_to_string(child.join("status"));
        eventually("the solve ends", || status().map_or(true, |status| status.contains("zombie")));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_solve_that_fails_is_told_and_the_search_goes_on_without_it() {
    let commands =
        format!("{LONG_RULES}position placement B@b2 P@c3 P@d4 B@c2 N@a3\ngo depth 12\n");
    let output = run_command(&mut limited("-v 300000", ENGINE), commands).success();
    assert_has(&output, "and the solve failed (solving needs up to 1 GB");
    assert_has(&output, "info depth 12 ");
}

#[test]
fn a_generous_limit_waits_for_the_solve() {
    let output = script(format!("{SHORT_RULES}go depth 6\ngo nodes 500000\ngo\n"));
    assert_eq!(output.matches("info string solving").count(), 1);
    let lines: Vec<&str> = output.lines().collect();
    let answers = lines.windows(2).filter(|pair| pair[1].starts_with("bestmove"));
    let pvs: Vec<_> = answers.map(|pair| pair[0].split_once(" pv ").unwrap().1).collect();
    assert_eq!(pvs, [pvs[2]; 3]);
}

#[test]
#[ignore = "slow: cargo test -- --ignored"]
fn xboard_gets_the_book_too() {
    let mut session = start_engine();
    let lines = session.ask("xboard\noption QuietLimit=2\nnew\npost\ngo", "move ");
    assert_has(&lines.join("\n"), "# solving queen with QuietLimit 2");
    let pv = lines[lines.len() - 2].split(' ').skip(4).collect::<Vec<_>>();
    let start = chessquito::Position::new(rules("queen 2 1 free"));
    assert_eq!(value_of_line(&start, &pv).outcome(), chessquito::Outcome::Win);
}

#[test]
fn a_wait_for_the_lock_is_told_once_and_is_not_called_a_solve() {
    let cache = tempfile::tempdir().unwrap();
    let lock = fs::File::create(cache.path().join("chessquito-cache-1-lock")).unwrap();
    lock.lock().unwrap();

    let mut xboard = Session::start(&mut engine(cache.path()));
    let lines = xboard.ask("xboard\noption QuietLimit=2\nnew\ngo", "# ");
    assert_has(&lines[0], "# waiting for another solve");
    drop(xboard);

    // Analysis wants the book at any level.
    let mut session = Session::start(engine(cache.path()).env_remove("RUST_LOG"));
    session.send(&format!("{SHORT_RULES}setoption name Skill Level value 5"));
    let mut remark = |commands| session.ask(commands, "info string").pop().unwrap();
    let waiting = remark("go infinite");
    assert_has(&waiting, "info string waiting for another solve");
    assert_has(&waiting, "chessquito-cache-1-lock");
    assert_eq!(remark("stop\nsetoption name Skill Level value 20\ngo movetime 1"), waiting);
    assert_eq!(remark("go"), waiting);
    lock.unlock().unwrap();
    assert_has(&remark(""), "solving queen with QuietLimit 2: this takes a few seconds");
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "slow: cargo test -- --ignored"]
fn an_engine_whose_file_was_replaced_still_solves() {
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let [installed, upgrade] = ["chessquito", "upgrade"].map(|name| folder.path().join(name));
    // A copy that this process wrote could still be open in a child of another test, and not run.
    run_command(Command::new("cp").arg(ENGINE).arg(&installed), "").success();
    let mut session = Session::start(&mut Command::new(&installed));
    session.ask("isready", "readyok");

    fs::write(&upgrade, "another version").unwrap();
    fs::rename(&upgrade, &installed).unwrap();
    let answer = session.ask(&format!("{SHORT_RULES}go"), "bestmove");
    assert_has(&answer.join("\n"), "info string solving queen");
    assert_has(&answer[answer.len() - 2], " wdl ");
}
