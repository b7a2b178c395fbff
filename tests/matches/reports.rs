//! What the reports say.

use serde_json::json;

use crate::arena::*;
use crate::common::*;

#[test]
fn a_verdict_needs_evidence() {
    let arena = Arena::new();
    let play = |levels: [u8; 2], flags| {
        let (json, report) = arena.play(&words(&levels.map(at_level)), flags);
        (json["pairings"][0].clone(), report)
    };
    for flags in ["--games 40 --depth 1", "--games 40 --depth 1 --seed 1 --variant pawn"] {
        let (pairing, report) = play([5, 10], flags);
        assert_has(&report, "L10 is stronger.");
        assert!(
            pairing["stronger"] == "L10"
                && pairing["elo"].as_f64().unwrap() < -pairing["elo_error"].as_f64().unwrap()
        );
    }
    let (pairing, report) = play([0, 15], "--games 10 --depth 1");
    assert_has(&report, "too few games to tell");
    assert_eq!(pairing["stronger"], json!(null));

    let (json, report) = arena.play(&[ENGINE, ENGINE], "--games 2 --depth 1");
    assert_has(&report, "too few games to tell");
    assert!(json["pairings"][0]["elo_error"].as_f64() > Some(100.0));

    // Neither engine varies its play, so these are the same two games over and over.
    let (json, report) =
        arena.play(&[ENGINE, &mock("none")], "--games 40 --depth 3 --opening-plies 0");
    assert_eq!(
        (&json["pairings"][0]["wins"], &json["pairings"][0]["stronger"]),
        (&json!(40), &json!(null))
    );
    assert_has(&report, "do not count for the verdict: 19");
}

#[test]
fn the_standings_come_first_and_follow_the_levels() {
    let (arena, engines) = (Arena::new(), [5, 0, 15, 10].map(at_level));
    let (json, report) =
        arena.play(&words(&engines), "--games 40 --depth 1 --concurrency 2 --csv out.csv");
    let standings = json["standings"].as_array().unwrap();
    assert_eq!(
        Vec::from_iter(standings.iter().map(|standing| &standing["name"])),
        ["L15", "L10", "L5", "L0"]
    );
    let total = |key| standings.iter().map(|standing| standing[key].as_f64().unwrap()).sum::<f64>();
    assert!(total("rating").abs() < 0.3 && total("points") == 240.0 && total("games") == 480.0);
    assert!(
        report.lines().nth(3).unwrap().starts_with("   1  L15 ") && report.lines().count() < 30,
        "{report}"
    );
    assert_has(&report, &format!("L0: {ENGINE} (id name: ChessQuito "));
    let first = &standings[0];
    let row = ["rating", "rating_error", "points"]
        .map(|key| first[key].as_f64().unwrap().to_string())
        .join(",");
    assert!(
        arena.read("out.csv").lines().nth(1).unwrap().starts_with(&format!("L15,{row},120,0,0,1,"))
    );

    let (anchored, _) = arena.play(&words(&engines), "--games 40 --depth 1 --anchor L0=1000");
    let rating = |json: &serde_json::Value, place: usize| {
        json["standings"][place]["rating"].as_f64().unwrap()
    };
    assert_eq!(rating(&anchored, 3), 1000.0);
    assert!((rating(&anchored, 0) - 1000.0 - (rating(&json, 0) - rating(&json, 3))).abs() < 0.2);
    arena.run(&words(&engines), "--anchor L7=0").fails(2, "the engines are L5, L0, L15, L10");
}

#[test]
fn the_pgn_has_the_usual_tags_and_review_leaves_its_opening_out() {
    let arena = Arena::new();
    let engines = [ENGINE, "--engine", &format!("cmd={}", mock("illegal")), "tc=40/1:30+0.5"];
    let (json, _) = arena.play(&engines, "--games 2 --movetime 60000 --pgn out.pgn");
    let (pgn, game) = (arena.read("out.pgn").replace('\n', " "), &games(&json)[0]);
    let date = format!("[Date \"{}\"]", game["date"].as_str().unwrap().replace('-', "."));
    for part in [
        &date,
        "[Termination \"rules infraction\"] [Reason \"illegal-move\"]",
        "[WhiteTimeControl \"60/move\"] [BlackTimeControl \"40/90+0.5\"]",
        &format!("1. {} {{book}} 1... {} {{book}}", moves(game)[0], moves(game)[1]),
    ] {
        assert_has(&pgn, part);
    }
    let searches = game["searches"].as_array().unwrap();
    assert!(
        searches.len() == moves(game).len()
            && searches[3].is_null()
            && searches[5]["ms"].is_number()
    );
    let (mate, depth) = (searches[6]["mate"].as_i64().unwrap(), &searches[6]["depth"]);
    assert_has(&pgn, &format!("{{+M{}/{depth} 0.", 2 * mate - 1));

    let review = &json_lines(&run(&["review", "--json", "-"], arena.read("out.pgn")).success())[0];
    assert_eq!(
        (&review["opening"], &review["moves"][0]["ply"]),
        (&json!(moves(game)[..4]), &json!(5))
    );
    assert_eq!(review["accuracy"]["white"], 1.0);
    let annotated = run(&["review", "--pgn", "-"], arena.read("out.pgn")).success();
    assert_eq!(&json_lines(&run(&["review", "--json", "-"], annotated).success())[0], review);
}

#[test]
fn names_and_output_stay_text_in_the_page_and_the_spreadsheet() {
    let (arena, crashes) = (Arena::new(), format!("cmd={}", mock("crash")));
    let engines = [
        "--engine",
        &format!("cmd={ENGINE}"),
        "name==1+2;=3",
        "option.Skill Level=0",
        "--engine",
        &crashes,
        "name=<img src=\"x\">&",
    ];
    arena.play(&engines, "--games 20 --depth 1 --accuracy --html out.html --csv out.csv");
    let (html, csv) = (arena.read("out.html"), arena.read("out.csv"));
    assert!(!html.contains("<img") && !html.contains("<script"));
    for part in [
        "&lt;img src=&quot;x&quot;&gt;&amp;",
        "20 games lost by",
        "&quot;out of cheese&quot;",
        "Its worst moves",
    ] {
        assert_has(&html, part);
    }
    assert_has(&csv, "\n\"'=1+2;'=3\",");
    assert_has(&csv, "\n\"<img src=\"\"x\"\">&\",");
}

#[test]
fn the_page_holds_each_cited_game_in_a_few_kilobytes() {
    let arena = Arena::new();
    let engines = [at_level(0), at_level(5)];
    arena.play(&words(&engines), "--games 20 --accuracy --html out.html");
    let html = arena.read("out.html");
    let replays: Vec<&str> =
        html.split("<form").skip(1).map(|rest| rest.split_once("</form>").unwrap().0).collect();
    // Each engine has its three worst moves, and its three furthest scores.
    assert_eq!(replays.len(), 12);
    for replay in replays {
        let plies = replay.matches("<input").count() - 1;
        assert!(plies > 8 && replay.len() < 2200 + 160 * plies, "{replay}");
    }
}

#[test]
#[ignore = "slow: cargo test -- --ignored"]
fn with_no_terminal_a_long_match_prints_a_line_now_and_then() {
    let (arena, steady) = (Arena::new(), mock("steady"));
    let mut command = arena.command(&[&steady, &steady], "--sprt 0,1 --concurrency 2");
    let mut session =
        Session::start(command.stderr(std::fs::File::create(arena.path("errors")).unwrap()));
    eventually("it tells of its progress", || arena.read("errors").ends_with('\n'));
    session.child.kill().unwrap();
    assert!(arena.read("errors").starts_with("Played "));
    assert_has(&arena.read("errors"), "(bounds -2.94, 2.94)");
}

#[test]
fn a_long_grading_makes_tablebases_unless_they_are_forbidden() {
    let arena = Arena::new();
    let grade = |memory: &str| {
        let flags = format!("--games 150 --depth 1 --seed 1 --accuracy --json out.json {memory}");
        let outcome = run_command(log_tables(&mut arena.command(&[ENGINE, ENGINE], &flags)), "");
        let made_tables = outcome.stderr.contains("made tables");
        outcome.success();
        (made_tables, timeless(arena.json()))
    };
    let (made_tables, expected) = grade("--table-memory 0");
    assert!(!made_tables && grade("") == (true, expected));
}

#[test]
fn the_report_of_two_engines_is_short_and_says_what_each_was_given() {
    let arena = Arena::new();
    let engines = [at_level(10), at_level(5)];
    let engines = [&words(&engines)[..], &["tc=100+0.1"]].concat();
    let flags = "--depth 2 --sprt 0,50 --sprt-beta 0.2 --html out.html --csv out.csv";
    let (json, report) = arena.play(&engines, flags);
    assert!(report.lines().count() <= 12 && !report.contains("rating"), "{report}");
    assert!(report.ends_with("\n  H1 accepted: L10 is stronger.\n"), "{report}");
    assert_eq!(report.matches("+/-").count(), 1);

    let (pairing, page) = (&json["pairings"][0], arena.read("out.html"));
    let won_by = |result| games(&json).iter().filter(|game| game["result"] == result).count();
    let (white, black) = (won_by("1-0"), won_by("0-1"));
    assert_eq!([&pairing["white_wins"], &pairing["black_wins"]], [white, black]);
    let figure = |key: &str| pairing[key].as_f64().unwrap();
    for part in [
        &format!("White won {white}, and Black {black}."),
        &format!("Elo of L10: {:+.1} +/- {:.1} ", figure("elo"), figure("elo_error")),
        "(bounds -1.56, 2.77)",
        "H1 accepted: L10 is stronger.",
        ", with depth=2 tc=100+0.1 ",
        "option.Skill Level=10",
    ] {
        assert_has(&report, part);
        assert_has(&page, part);
    }
    assert!(!page.contains('±') && pairing["stronger"] == "L10");
    assert_eq!(json["standings"][1]["limits"], "depth=2 tc=100+0.1");
    assert_has(&arena.read("out.csv"), ",depth=2 tc=100+0.1");
    let rating_error = json["standings"][0]["rating_error"].as_f64().unwrap();
    assert!((rating_error - figure("elo_error") / 2.0).abs() <= 0.05);
}

#[test]
fn an_sprt_names_a_stronger_engine_only_if_it_has_shown_one() {
    let arena = Arena::new();
    for (levels, bounds, verdict) in [
        ([10, 0], "-50,0", "H1 accepted: L10 does not trail by as much as 50 Elo."),
        ([0, 10], "0,50", "H0 accepted: L0 does not lead by as much as 50 Elo."),
        ([0, 10], "-90,-20", "H0 accepted: L0 trails by more than 20 Elo."),
        ([10, 0], "0,1 --games 40", "The SPRT is undecided: it needs more games."),
    ] {
        let (json, report) = arena.play(&words(&levels.map(at_level)), &format!("--sprt {bounds}"));
        assert_has(&report, verdict);
        assert!(json["pairings"][0]["stronger"].is_null() && !report.contains("stronger"));
    }
}

#[test]
fn columns_line_up_whatever_the_letters_of_a_name() {
    let names = ["name=Zoe\u{301}e\u{301}", "name=象棋", "name=Anna"];
    let engines = names
        .map(|name| ["--engine".into(), format!("cmd={ENGINE}"), name.into(), "depth=1".into()]);
    let (_, report) = Arena::new().play(&words(&engines), "--games 2");
    let plain = report.replace('\u{301}', "").replace("象棋", "XXXX");
    for table in plain.split("\n\n").skip(1).take(2) {
        let widths: Vec<usize> = table.lines().take(4).map(str::len).collect();
        assert_eq!(widths, [widths[0]; 4], "{report}");
    }
}
