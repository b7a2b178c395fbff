use serde_json::Value as Json;

use crate::arena::*;
use crate::common::*;

#[track_caller]
fn exam(arena: &Arena, engines: &[&str], flags: &str) -> (Vec<Json>, String) {
    let (json, report) = arena.play(&[&["exam"], engines].concat(), flags);
    (json["engines"].as_array().unwrap().clone(), report)
}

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
    let (sound, _) = exam(&arena, &[&mock("none")], "--positions 6 --depth 1");
    assert_eq!(sound[0]["faults"], 0);
    for (misdeed, cause) in
        [("crash", "crash: "), ("hang", "time-forfeit: "), ("illegal", "illegal-move: ")]
    {
        let (engines, report) =
            exam(&arena, &[&mock(misdeed), ENGINE], "--positions 6 --depth 20 --timeout 1000");
        let faults = engines[0]["faults"].as_u64().unwrap();
        assert!(faults > 0 && engines[0]["positions"] == 6 && engines[1]["kept"] == 6, "{report}");
        assert_has(&report, cause);
    }
    #[cfg(target_os = "linux")]
    arena.assert_no_mock_is_left();
}

#[test]
fn a_refused_exam_changes_no_file() {
    let arena = Arena::new();
    arena.write("bot.py", "print('mine')");
    arena.write("out.json", "old");
    let before = arena.files();
    arena.run(&["exam", "python3 bot.py"], "--json bot.py").fails(1, "bot.py");
    arena.run(&["exam", ENGINE, "./missing"], "--json out.json").fails(1, "cannot start");
    arena.run(&["exam"], "").fails(2, "needs an engine");
    assert_eq!(arena.files(), before);
    assert_eq!(exam(&arena, &[ENGINE, "./missing"], "--skip-broken --positions 2").0.len(), 1);
}
