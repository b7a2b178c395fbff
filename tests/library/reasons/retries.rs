//! The lessons of a beginner's games, as the board gets them.

use std::sync::Arc;

use chessquito_api::{Context, call};
use chessquito_core::*;
use serde_json::{Value as Json, from_value, json};

use super::Checker;

/// Levels 0 to 5 against level 10, as either colour.
fn game_of_beginner(engine: &mut Engine, rules: Rules, seed: u64) -> (Game, Color) {
    let beginner = Color::ALL[(seed / 6 % 2) as usize];
    let mut game = Game::new(Position::new(rules));
    loop {
        let level = if game.position().turn() == beginner { (seed % 6) as u8 } else { 10 };
        match engine.choose_move(game.position(), Level::new(level).unwrap(), seed) {
            Some(mv) => game.play(mv).unwrap(),
            None => return (game, beginner),
        };
    }
}

fn is_clear(retry: &Json) -> bool {
    retry["why"]["kind"] != "deep" || !retry["why"]["advice"].is_null()
}

fn check_retry(
    checker: &mut Checker,
    game: &Game,
    retry: &Json,
    language: Language,
    reader: Color,
) {
    let (&position, played) =
        game.plies().nth(retry["ply"].as_u64().unwrap() as usize - 1).unwrap();
    let (why, better): (_, Move) = (&retry["why"], from_value(retry["better"].clone()).unwrap());
    let text = why["text"].as_str().unwrap();
    let confirmed = if why["advice"].is_null() {
        let line: Vec<Move> = from_value(why["line"].clone()).unwrap();
        checker.confirm_line((position, played), &line, text, language, reader).map(drop)
    } else {
        checker.confirm_advice(&position, [played, better], text, reader)
    };
    assert_eq!(confirmed, Ok(()), "{position}: {retry}");

    let right: Option<Vec<Move>> = from_value(retry["right"].clone()).unwrap();
    assert_eq!(right.is_some(), checker.0.value(&position).outcome() == Outcome::Loss, "{retry}");
    let worst = checker.value_of(&position, played);
    assert!(checker.value_of(&position, better) > worst, "{retry}");
    if let Some(right) = right {
        assert!(right.contains(&better) && !right.contains(&played), "{retry}");
        assert!(right.iter().all(|&mv| checker.value_of(&position, mv) >= worst), "{retry}");
        let lasts_longer = |mv: &Move| checker.value_of(&position, *mv) > worst;
        let mut longer = position.legal_moves().into_iter().filter(lasts_longer);
        assert!(longer.all(|mv| right.contains(&mv)), "{retry}");
    }
}

/// Gives the share of the beginner's mistakes that have a short reason or advice, and the share of
/// their lost games that open with such a lesson.
fn check_games(rules: Rules, games: u64, table: Option<Arc<WholeTable>>) -> [f64; 2] {
    let (mut context, mut checker) = (Context::new(0), Checker(Engine::new()));
    context.engine.set_whole_table(table.clone());
    checker.0.set_whole_table(table);
    let (mut mistakes, mut lost_games) = (Vec::new(), Vec::new());
    for seed in 0..games {
        let (game, beginner) = game_of_beginner(&mut context.engine, rules, seed);
        let (code, language) =
            [("en", Language::English), ("fr", Language::French)][(seed / 12 % 2) as usize];
        let request = json!({"variant": rules.variant(), "moves": game.moves(), "language": code, "player": beginner});
        let answer: Json =
            serde_json::from_str(&call("retries", &request.to_string(), &mut context).unwrap())
                .unwrap();
        let all = answer["retries"].as_array().unwrap();
        all.iter().for_each(|retry| check_retry(&mut checker, &game, retry, language, beginner));

        let own: Vec<&Json> =
            all.iter().filter(|retry| retry["color"] == beginner.name()).collect();
        assert!(own.is_sorted_by_key(|retry| (!is_clear(retry), retry["why"]["kind"] == "deep")));
        mistakes.extend(
            own.iter().filter(|retry| retry["right"].is_null()).map(|retry| is_clear(retry)),
        );
        if game.position().ending().unwrap().winner == Some(!beginner) {
            lost_games.push(own.first().is_some_and(|retry| is_clear(retry)));
        }
    }
    [mistakes, lost_games]
        .map(|all| all.iter().filter(|&&is_clear| is_clear).count() as f64 / all.len() as f64)
}

#[test]
fn any_better_move_is_compared_truly_or_not_at_all() {
    let (mut context, mut checker, mut told) = (Context::new(0), Checker(Engine::new()), 0);
    let positions = chessquito_test_support::random_positions(Rules::default(), 12, 3);
    for (index, position) in positions.iter().filter(|own| own.move_number() > 3).enumerate() {
        let moves = checker.0.analyse(position).moves;
        let (Some(best), Some(played)) = (moves.first(), moves.last()) else { continue };
        let language = ["en", "fr"][index % 2];
        for better in moves.iter().filter(|own| own.value.outcome() == best.value.outcome()) {
            let request = json!({"fen": position.fen(), "pair": [played.mv, better.mv], "language": language});
            let answer: Json =
                serde_json::from_str(&call("compare", &request.to_string(), &mut context).unwrap())
                    .unwrap();
            if let Some(text) = answer["text"].as_str() {
                let confirmed =
                    checker.confirm_advice(position, [played.mv, better.mv], text, position.turn());
                assert_eq!(confirmed, Ok(()), "{position}: {text}");
                told += 1;
            }
        }
    }
    assert!(told > 50, "{told}");
}

#[test]
fn a_beginners_lost_game_opens_with_a_true_lesson() {
    for variant in Variant::ALL {
        let [mistakes, lost_games] = check_games(Rules::new(variant), 24, None);
        assert!(mistakes > 0.8 && lost_games > 0.8, "{variant}: {mistakes}, {lost_games}");
    }
}

#[test]
#[ignore = "slow: cargo test -- --ignored"]
fn in_a_thousand_games_nearly_every_mistake_and_lost_game_has_a_lesson() {
    let manual =
        std::fs::read_to_string(chessquito_test_support::repository("docs/coaching.md")).unwrap();
    let rows = Variant::ALL.map(Rules::new).map(|rules| {
        let table = Arc::new(Solver::new(rules).whole_table().unwrap());
        let [mistakes, lost_games] = check_games(rules, 1000, Some(table));
        assert!(mistakes >= 0.9 && lost_games >= 0.95, "{rules}: {mistakes}, {lost_games}");
        format!("| `{rules}` | {:.1}% | {:.1}% |\n", 100.0 * mistakes, 100.0 * lost_games)
    });
    assert!(manual.contains(&rows.concat()), "docs/coaching.md should have:\n{}", rows.concat());
}
