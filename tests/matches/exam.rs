use chessquito::{Engine, Position, Rules};

use crate::arena::*;
use crate::common::*;

#[test]
fn level_20_gets_full_marks_and_the_others_come_in_order() {
    let levels = [0, 5, 10, 15, 20].map(at_level);
    let (engines, report) = exam(&Arena::new(), &words(&levels), "--variant king --movetime 60000");
    let kept: Vec<u64> = engines.iter().map(|engine| engine["kept"].as_u64().unwrap()).collect();
    assert!(kept.is_sorted_by(|weaker, stronger| weaker < stronger) && kept[4] == 300, "{report}");

    let weakest = &engines[0];
    let parts = [
        vec![&weakest["placement"], &weakest["movement"]],
        weakest["by_difficulty"].as_array().unwrap().iter().collect(),
    ];
    for (part, key) in parts.iter().flat_map(|part| ["positions", "kept"].map(|key| (part, key))) {
        assert_eq!(
            part.iter().map(|score| score[key].as_u64().unwrap()).sum::<u64>(),
            weakest[key]
        );
    }
    for wrong in &weakest["wrong"].as_array().unwrap()[..3] {
        assert_eq!(wrong["difficulty"], 1);
        assert_has(&report, wrong["why"]["text"].as_str().unwrap());
        let commands =
            wrong["commands"].as_array().unwrap().iter().map(|line| line.as_str().unwrap());
        let again = script(commands.collect::<Vec<_>>().join("\n"));
        assert!(
            again.ends_with(&format!("bestmove {}\n", wrong["move"].as_str().unwrap())),
            "{again}"
        );
    }
}

#[test]
fn a_fault_costs_its_position_only() {
    let arena = Arena::new();
    let (sound, _) = exam(&arena, &[&mock("none")], "--positions 6 --no-endings --depth 1");
    assert_eq!(sound[0]["faults"], 0);
    for (misdeed, cause) in
        [("crash", "crash: "), ("hang", "time-forfeit: "), ("illegal", "illegal-move: ")]
    {
        let flags = "--positions 6 --no-endings --depth 20 --timeout 1000";
        let (engines, report) = exam(&arena, &[&mock(misdeed), ENGINE], flags);
        let faults = engines[0]["faults"].as_u64().unwrap();
        assert!(faults > 0 && engines[0]["positions"] == 6 && engines[1]["kept"] == 6, "{report}");
        assert_has(&report, cause);
    }
    #[cfg(target_os = "linux")]
    arena.assert_no_mock_is_left();
}

#[test]
fn faults_in_every_part_have_one_count_and_their_own_name() {
    let arena = Arena::new();
    let flags =
        "--positions 1 --depth 3 --variant pawn --quiet-limit 9 --html exam.html --csv exam.csv";
    let (engines, report) = exam(&arena, &[&searcher("crashes-late")], flags);
    let count = engines[0]["faults"].as_u64().unwrap();
    assert!(count > 16 && engines[0]["faults_by_kind"]["crash"] == count, "{report}");
    for text in [&report, &arena.read("exam.html")] {
        assert_has(text, &format!("Faults: {count} (crash {count})."));
        assert!(!text.contains("in time"));
    }
    assert_has(&report, "\n! the count is 8\n");
    assert_eq!(
        arena.read("exam.csv").lines().nth(1).unwrap().split(',').nth(3).unwrap(),
        count.to_string()
    );
}

#[test]
#[ignore = "slow: it waits for ten hangs"]
fn three_hangs_end_the_endings_and_the_tactics_but_not_the_main_part() {
    let arena = Arena::new();
    let engines = [&mock("hang"), &mock("crash"), ENGINE];
    let (engines, report) = exam(&arena, &engines, "--positions 8 --depth 20 --timeout 1000");
    let asked = |engine: &serde_json::Value| {
        [engine, &engine["endings"], &engine["tactics"]]
            .map(|part| part["positions"].as_u64().unwrap())
    };
    // A mock fails at every second question.
    assert_eq!(asked(&engines[0]), [8, 6, 6], "{report}");
    assert_eq!(asked(&engines[1]), asked(&engines[2]));
    let left_out = asked(&engines[2]).iter().sum::<u64>() - 20;
    assert_has(&report, &format!("Positions not asked: {left_out}."));
    #[cfg(target_os = "linux")]
    arena.assert_no_mock_is_left();
}

#[test]
#[cfg(target_os = "linux")]
fn ctrl_c_shows_the_engines_that_had_finished_and_changes_no_file() {
    let (arena, hangs) = (Arena::new(), mock("hang-with-child"));
    arena.write("out.json", "old");
    let [sound, hangs] = [ENGINE, &hangs].map(|command| format!("cmd={command}"));
    let words = ["exam", "--engine", &sound, "name=Finished", "--engine", &hangs, "name=Stuck"];
    let flags = "--positions 6 --no-endings --depth 1 --timeout 300000 --json out.json --overwrite";
    let mut session = Session::start(&mut arena.command(&words, flags));
    // Its admission, the exam, and the child.
    eventually("the mock hangs", || arena.read("pids").lines().count() == 3);
    signal(&session.child, "INT");
    let (report, status) = session.finish();
    assert_eq!(status.code(), Some(130));
    assert_has(&report.join("\n"), "Finished");
    assert!(!report.join("\n").contains("Stuck"), "{report:?}");
    assert_eq!(arena.read("out.json"), "old");
    arena.assert_no_mock_is_left();
}

#[test]
fn a_refused_exam_changes_no_file() {
    let arena = Arena::new();
    arena.write("bot.py", "print('mine')");
    arena.write("out.json", "old");
    let before = arena.files();
    arena.run(&["exam", "python3 bot.py"], "--json bot.py").fails(1, "bot.py");
    arena
        .run(&["exam", ENGINE, "./missing"], "--json out.json --overwrite")
        .fails(1, "cannot start");
    arena.run(&["exam"], "").fails(2, "needs an engine");
    assert_eq!(arena.files(), before);
    assert_eq!(
        exam(&arena, &[ENGINE, "./missing"], "--skip-broken --positions 2 --overwrite").0.len(),
        1
    );
}

#[test]
fn the_seeded_positions_are_marked_by_the_book_and_are_the_same_with_or_without_endings() {
    let arena = Arena::new();
    let [with_endings, without] = ["", "--no-endings"].map(|flags| {
        let flags = format!("--positions 30 --seed 4 --depth 9 {flags}");
        exam(&arena, &words(&[at_level(3)]), &flags).0.remove(0)
    });
    assert!(with_endings["endings"]["positions"] != 0 && without["endings"]["positions"] == 0);
    assert_eq!(without["positions"], 30);
    for key in ["positions", "kept", "wrong"] {
        assert_eq!(with_endings[key], without[key]);
    }

    let (mut judge, wrong) = (Engine::new(), without["wrong"].as_array().unwrap());
    assert!(!wrong.is_empty());
    for answer in wrong {
        let position =
            Position::from_fen(answer["fen"].as_str().unwrap(), Rules::default()).unwrap();
        let outcome = judge.value(&position).outcome();
        let mut keeping = judge.analyse(&position).moves;
        keeping.retain(|valued| valued.value.outcome() == outcome);
        let right = answer["right"].as_array().unwrap();
        assert_eq!(
            sorted(right.iter().map(|mv| mv.as_str().unwrap().to_owned())),
            sorted(keeping.iter().map(|valued| valued.mv.to_string()))
        );
        assert!(!right.contains(&answer["move"]), "{answer}");
    }
}

#[test]
fn a_class_gets_a_line_each_and_a_page_and_a_sheet() {
    let arena = Arena::new();
    let names = ["<script>alert(1)</script>", "=1+1", "c", "d", "e", "f"];
    let bugs = ["count-draw", "boasts", "none", "none", "shallow", "none"];
    let entry = |(name, bug)| {
        [
            "--engine".into(),
            format!("cmd={}", searcher(bug)),
            format!("name={name}"),
            "depth=3".into(),
        ]
    };
    let entries: Vec<[String; 4]> = names.into_iter().zip(bugs).map(entry).collect();
    let (_, report) =
        exam(&arena, &words(&entries), "--positions 3 --html exam.html --csv exam.csv");
    assert!(report.lines().count() <= names.len() + 5, "{report}");
    let own_line = report.lines().find(|line| line.starts_with(names[0])).unwrap();
    assert!(own_line.ends_with("misses wins at the quiet limit"), "{report}");

    let page = arena.read("exam.html");
    assert!(!page.contains("<script") && page.contains("&lt;script&gt;alert(1)"));
    for part in [
        "It probably misses wins at the quiet limit.",
        "A false mate",
        "An illegal line",
        "--moves",
    ] {
        assert_has(&page, part);
    }
    let sheet = arena.read("exam.csv");
    assert_eq!(sheet.lines().count(), 1 + names.len());
    assert_has(&sheet, "\n'=1+1,3,");
}

#[test]
#[cfg(unix)]
fn one_command_shows_each_position_again() {
    let arena = Arena::new();
    std::fs::create_dir(arena.path("Zoé's $HOME")).unwrap();
    let engine = [
        "--engine",
        &format!("cmd={ENGINE}"),
        "dir=Zoé's $HOME",
        "option.Skill Level=0",
        "depth=2",
    ];
    let (_, report) =
        exam(&arena, &engine, "--positions 12 --variant king --king-placement first --no-endings");
    let shown: Vec<&str> =
        report.split("\n\n").filter(|part| part.contains("To see it again: ")).collect();
    assert!(shown.len() >= 3, "{report}");
    for paragraph in shown {
        let (case, command) = paragraph.split_once("\nTo see it again: ").unwrap();
        assert_eq!(command.trim().lines().count(), 1);
        let again = run_command(&mut arena.shell(command), "").success();
        assert_has(&again, "\n< bestmove ");
        assert_has(&again, case.split_once('\n').unwrap().1);
    }
}
