//! `--feedback`.

use std::collections::HashMap;

use crate::arena::*;
use crate::common::*;

fn entry(name: &str, command: &str) -> String {
    format!("[[engine]]\nname = {name:?}\ncmd = {command:?}\nenv = {{ TOKEN = \"secret\" }}\n")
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
        ("Anouk", searcher("none"), "No bug was found."),
        ("Basile", searcher("boasts"), "false mates."),
        ("../Chloé <b>", searcher("count-draw mobile"), "It probably misses wins by the count."),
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
            !page.contains("secret") && !page.contains("<script") && !page.contains("Chloé <b>")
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

#[test]
#[cfg(unix)]
#[ignore = "slow: cargo test -- --ignored"]
fn the_commands_on_a_page_work() {
    let arena = Arena::new();
    arena.write("class.toml", entry("a", &searcher("stalemate-draw")) + &entry("b", &mock("none")));
    arena.play(&[], "--roster class.toml --games 2 --depth 3 --variant king --feedback out/pages");
    assert_eq!(marks(&arena)[0]["likely_bugs"], "misses wins by stalemate");

    let page = arena.read("out/pages/a.html");
    let commands = page
        .split("<code class=\"again\">")
        .skip(1)
        .map(|rest| rest.split_once("</code>").unwrap().0);
    let commands: Vec<String> = commands
        .map(|command| command.replace("&quot;", "\"").replacen("chessquito-match", MATCH, 1))
        .collect();
    let output = |command: &str| run_command(&mut arena.shell(command), "").success();
    assert_has(&output(&commands[0]), "ready for matches");
    assert_has(&output(&commands[1]), "The outcome is kept by");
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
