//! `--feedback`.

use std::collections::HashMap;

use crate::arena::*;
use crate::common::*;

fn entry(name: &str, command: &str) -> String {
    format!("[[engine]]\nname = {name:?}\ncmd = {command:?}\nenv = {{ TOKEN = \"a-secret\" }}\n")
}

/// The rows of `marks.csv`, each by the names of its columns.
fn marks(arena: &Arena) -> Vec<HashMap<String, String>> {
    csv::Reader::from_path(arena.path("out/pages/marks.csv"))
        .unwrap()
        .deserialize()
        .map(Result::unwrap)
        .collect()
}

#[test]
#[ignore = "slow: cargo test -- --ignored"]
fn each_entry_gets_a_page_of_its_own_and_the_teacher_a_sheet() {
    let arena = Arena::new();
    let class = [
        ("Anouk", searcher("none"), "No bug was found in its play."),
        ("Basile", searcher("boasts"), " false mates: "),
        (
            "../Chloé <b>",
            searcher("count-draw mobile"),
            "It probably misses wins at the quiet limit.",
        ),
        ("=Dimitri()", mock("python-trace"), "IndexError: out of range"),
        ("Elise", mock("never-flushes"), "does not flush its output"),
        ("Farid", "./missing".into(), "Its program could not be started."),
        ("Gaston", ENGINE.into(), "It played perfectly"),
        ("Hugo", mock("hang"), "A part of the exam stops after 3 hangs."),
    ];
    arena.write(
        "class.toml",
        class.iter().map(|(name, command, _)| entry(name, command)).collect::<String>(),
    );
    let flags = "--roster class.toml --games 2 --depth 40 --timeout 1000 --concurrency 4 --feedback out/pages";
    let (_, report) = arena.play(&[], flags);
    assert_has(&report, "Wrote 8 pages and marks.csv");
    assert_has(&report, "Anouk: It chose the same move as Basile in 300 of 300 positions.");

    let rows = marks(&arena);
    assert_eq!(std::fs::read_dir(arena.path("out/pages")).unwrap().count(), class.len() + 1);
    assert_eq!(rows.len(), class.len());
    let names = ["Anouk", "Basile", "Chloé", "Dimitri", "Elise", "Farid", "Gaston", "Hugo"];
    for ((row, (_, _, finding)), own) in rows.iter().zip(&class).zip(names) {
        let page = arena.read(&format!("out/pages/{}", row["page"]));
        assert_has(&page, finding);
        assert_eq!(names.into_iter().filter(|name| page.contains(name)).collect::<Vec<_>>(), [own]);
        assert!(
            !page.contains("a-secret") && !page.contains("<script") && !page.contains("Chloé <b>")
        );
    }
    let column = |name: &str| rows.iter().map(|row| row[name].as_str()).collect::<Vec<_>>();
    assert_eq!(column("games"), ["10", "10", "10", "10", "", "", "10", "10"]);
    assert_eq!(column("page")[2..4], ["Chloé-b.html", "Dimitri.html"]);
    assert_eq!(column("name")[3], "'=Dimitri()");
    assert_eq!(column("kept")[6], "300");
    let has_remark: Vec<bool> = column("remarks").iter().map(|remark| !remark.is_empty()).collect();
    assert_eq!(has_remark, [true, true, false, false, false, false, true, false]);
    #[cfg(target_os = "linux")]
    arena.assert_no_mock_is_left();
}

/// A tournament of engines that cost no time. Each is given by its settings.
fn quick_class(arena: &Arena, entries: &[&[&str]]) -> Outcome {
    let words = entries.iter().flat_map(|settings| ["--engine"].iter().chain(*settings));
    let flags = "--games 2 --depth 1 --variant king --feedback out/pages";
    arena.run(&words.copied().collect::<Vec<_>>(), flags)
}

#[test]
#[ignore = "slow: cargo test -- --ignored"]
fn a_page_never_changes_owner_and_a_stale_one_is_named() {
    let arena = Arena::new();
    let [first, second, third] =
        ["none", "bound", "colours"].map(|own| format!("cmd={}", mock(own)));
    let owners = || {
        marks(&arena)
            .iter()
            .map(|row| [row["name"].clone(), row["page"].clone()])
            .collect::<Vec<_>>()
    };
    quick_class(&arena, &[&[&first, "name=Ann B"], &[&first, "name=Leo"], &[&second]]).success();
    let leos_page = arena.read("out/pages/Leo.html");
    arena.write("out/pages/Ann-B-sent.html", arena.read("out/pages/Ann-B.html"));

    // Ann B mends her command, and the name that the third entry had goes to a new one.
    let class: [&[&str]; 4] =
        [&[&first, "name=Ann-B"], &[&third, "name=Ann B"], &[&third], &[&second]];
    let report = quick_class(&arena, &class).success();
    let expected = [
        ["Ann-B", "Ann-B-2.html"],
        ["Ann B", "Ann-B.html"],
        ["mock-engine", "mock-engine-2.html"],
        ["mock-engine 2", "mock-engine.html"],
    ];
    assert_eq!(owners(), expected);
    assert_has(
        &report,
        "from an earlier run, and were left as they are: Ann-B-sent.html, Leo.html.",
    );
    assert_eq!(arena.read("out/pages/Leo.html"), leos_page);

    let sheet = arena.read("out/pages/marks.csv").replace('\n', ",grade\n");
    arena.write("out/pages/marks.csv", &sheet);
    quick_class(&arena, &class).fails(1, "not a sheet of marks with our columns");
    assert_eq!(arena.read("out/pages/marks.csv"), sheet);
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "slow: cargo test -- --ignored"]
fn a_part_of_a_tournament_replaces_no_feedback() {
    let arena = Arena::new();
    let (engines, flags) = ([ENGINE, ENGINE], "--depth 1 --variant king --feedback out/pages");
    arena.run(&engines, &format!("{flags} --games 2")).success();
    let files =
        || ["marks.csv", "chessquito.html"].map(|name| arena.read(&format!("out/pages/{name}")));
    let whole = files();
    assert!(whole.iter().all(|file| !file.is_empty()));

    let mut session = Session::start(
        &mut arena.command(&engines, &format!("{flags} --games 1000000 --pgn g.pgn")),
    );
    eventually("games have been played", || arena.read("g.pgn").len() > 10_000);
    signal(&session.child, "INT");
    assert_has(&session.finish().0.join("\n"), "stays as it was");
    assert_eq!(files(), whole);
}

#[test]
fn a_refused_tournament_leaves_no_folder() {
    let arena = Arena::new();
    arena.write("file", "mine");
    arena.run(&[ENGINE, ENGINE], "--feedback file").fails(1, "not a folder");
    arena.run(&[ENGINE, ENGINE], "--feedback . --csv marks.csv").fails(1, "two purposes");
    arena.run(&[ENGINE, "./missing"], "--feedback new/pages").fails(1, "cannot play");
    assert!(!arena.path("new").exists());
    assert_eq!(arena.files().len(), 1);
}
