use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::sync::Mutex;

use serde_json::json;

use crate::common::*;

/// A solve takes every core and most of a gigabyte.
static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
const QUICK: [&str; 5] = ["solve", "--variant", "king", "--quiet-limit", "1"];

#[test]
#[ignore = "slow: cargo test -- --ignored"]
fn solving_gives_the_known_values_and_the_embedded_books() {
    let _turn = ONE_AT_A_TIME.lock();
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("out.book");
    let mut compared = 0;
    for vector in vectors("game-values.txt") {
        let args =
            [&["solve", "--json", "--out", out.to_str().unwrap()], &vector.flags()[..]].concat();
        let answer = &json_lines(&run(&args, "").success())[0];
        let census: Vec<u64> =
            vector.fields[1].split(' ').map(|count| count.parse().unwrap()).collect();
        assert_eq!(json_value(answer), value(&vector.fields[0]));
        let fen = answer["census"]["longest_fen"].as_str().unwrap();
        assert_eq!(
            answer["census"],
            json!({"white": census[0], "draw": census[1], "black": census[2], "longest": census[3], "longest_fen": fen})
        );
        // By a search, with no book.
        let setup = chessquito::Position::from_fen(fen, vector.rules).unwrap();
        let mut searcher = chessquito::Engine::new();
        searcher.set_uses_books(false);
        assert!(pieces(&setup) == 8 && fen.ends_with("[] w - - 0 5"), "{fen}");
        assert_eq!(searcher.value(&setup).plies(), Some(census[3] as u8), "{fen}");
        if let Some(embedded) = chessquito::Book::embedded(vector.rules) {
            assert!(
                fs::read(&out).unwrap() == embedded.as_bytes(),
                "the book of {} is stale",
                vector.rules
            );
            compared += 1;
        }
    }
    assert_eq!(compared, 4);
}

#[test]
#[ignore = "slow: cargo test -- --ignored"]
fn every_instruction_set_writes_the_same_book_and_the_programs_use_it() {
    let _turn = ONE_AT_A_TIME.lock();
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).to_str().unwrap().to_owned();
    let (book, other) = (path("house rules.book"), path("other.book"));
    let text = run(
        &[&QUICK[..], &["--out", &book, "--vectors", "portable", "--threads", "3"]].concat(),
        "",
    )
    .success();
    assert_has(&text, "White's first drops");
    let longest = text.lines().find(|line| line.contains("plies, as from ")).unwrap();
    for set in ["avx2", "avx512"] {
        let outcome = run(&[&QUICK[..], &["--out", &other, "--vectors", set]].concat(), "");
        if outcome.code == Some(2) {
            assert_has(&outcome.stderr, "this processor has portable");
        } else {
            assert_has(&outcome.success(), longest);
            assert!(fs::read(&other).unwrap() == fs::read(&book).unwrap(), "{set}");
        }
    }

    let with_book =
        run(&[&["analyse", "--book", &book, "--pawn-value", "3"], &QUICK[1..]].concat(), "");
    assert_eq!(with_book.stderr, "");
    assert_has(
        &text,
        with_book
            .success()
            .lines()
            .find(|line| line.contains(" wins in ") || line.starts_with("Draw"))
            .unwrap(),
    );
    run(&["analyse", "--book", &book], "")
        .fails(1, "it was made for king with QuietLimit 1, and the rules are queen");

    let said = script(format!(
        "setoption name BookFile value {book}\nnewgame king\nsetoption name QuietLimit value 1\ngo\n"
    ));
    let lines: Vec<&str> = said.lines().collect();
    assert_has(lines[0], "until the rules match");
    assert!(lines.len() == 3 && lines[1].contains("wdl"), "{said}");

    fs::write(&other, &fs::read(&book).unwrap()[..5000]).unwrap();
    run(&["analyse", "--book", &other], "").fails(1, "cut short");
}

#[cfg(unix)]
#[test]
fn a_full_disk_or_an_interrupt_leaves_the_old_file_alone() {
    let _turn = ONE_AT_A_TIME.lock();
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("old.book");
    fs::write(&out, "old").unwrap();

    run_command(limited("-f 100", ENGINE).args(QUICK).args(["--overwrite", "--out"]).arg(&out), "")
        .fails(1, "File too large");
    let mut command = std::process::Command::new(ENGINE);
    let mut session = Session::start(
        command
            .args(["solve", "--quiet-limit", "20", "--threads", "1", "--overwrite", "--out"])
            .arg(&out),
    );
    std::thread::sleep(std::time::Duration::from_millis(300));
    signal(&session.child, "INT");
    assert_eq!(session.finish().1.code(), Some(130));

    assert_eq!(fs::read_to_string(&out).unwrap(), "old");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn a_path_that_cannot_be_written_is_refused() {
    run(&["solve", "--out", "no/such/folder/x.book"], "")
        .fails(1, "cannot write \"no/such/folder/x.book\"");
}

#[cfg(target_os = "linux")]
#[test]
fn a_lack_of_memory_is_an_error() {
    run_command(limited("-d 200000", ENGINE).args(["solve", "--threads", "2"]), "")
        .fails(1, "needs up to 1 GB");
}

#[test]
fn a_wait_for_the_lock_of_the_cache_is_told_once() {
    let cache = tempfile::tempdir().unwrap();
    let path = cache.path().join("chessquito-cache-1-lock");
    let lock = fs::File::create(&path).unwrap();
    lock.lock().unwrap();
    let mut command = Command::new(ENGINE);
    command.args(["analyse", "--quiet-limit", "1"]).env("CHESSQUITO_CACHE", cache.path());
    let mut session = Session::start(command.stderr(Stdio::piped()));
    let mut stderr = BufReader::new(session.child.stderr.take().unwrap()).lines();

    assert_eq!(
        stderr.next().unwrap().unwrap(),
        format!("waiting for another solve, for two minutes at most: it has locked {path:?}")
    );
    lock.unlock().unwrap();
    assert_has(&stderr.next().unwrap().unwrap(), "solving in memory first");
}
