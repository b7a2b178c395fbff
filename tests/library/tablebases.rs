//! The tablebases that engines make by themselves: when they come, and that they change no answer.

use std::sync::Arc;
use std::time::Duration;

use chessquito_core::{
    Book, Difficulty, Engine, Limits, Position, Puzzles, Rules, Solver, StopHandle, Tablebases,
    Variant,
};

use chessquito_test_support::*;

fn engine_with(tablebases: &Arc<Tablebases>) -> Engine {
    let mut engine = Engine::new();
    engine.set_tablebases(Some(Arc::clone(tablebases)));
    engine
}

/// Every kind of exact answer about some seeded games, as text.
fn answers(engine: &mut Engine, rules: Rules, games: usize) -> Vec<String> {
    let mut answers = Vec::new();
    for position in random_positions(rules, games, 6) {
        let mut limits = Limits::default();
        for lines in [1, 3] {
            limits.lines = lines;
            let report = engine.search(&position, &limits, &StopHandle::new(), |_| ()).unwrap();
            answers.push(format!("{position}: {:?}", report.lines));
        }
        answers.push(format!("{:?} {:?}", engine.analyse(&position), engine.best_move(&position)));
    }
    for seed in 0..games as u64 {
        let game = beginners_game(engine, rules, seed);
        answers.push(format!("{:?}", engine.review(&game)));
        let difficulty = Difficulty::new(seed as u8 % 4);
        let mut puzzles = Puzzles::asked(rules, None, (None, difficulty), seed).unwrap();
        answers.push(format!("{:?}", puzzles.find(engine)));
    }
    answers
}

/// The sizes give a part of the endings with six pieces, all of them, and then some or all with seven.
fn no_answer_depends_on_the_tables(house: &str, games: usize, sizes: &[usize]) {
    let rules = rules(house);
    let book = Book::embedded(rules).is_none().then(|| Arc::new(Book::solve(rules).unwrap()));
    let tablebases = Tablebases::new(0);
    let mut engine = engine_with(&tablebases);
    engine.set_book(book);
    let expected = answers(&mut engine, rules, games);
    for &megabytes in sizes {
        let before = tablebases.megabytes();
        tablebases.set_memory(megabytes);
        tablebases.make(rules);
        assert!((before + 1..=megabytes).contains(&tablebases.megabytes()), "{house}");
        for (found, expected) in answers(&mut engine, rules, games).iter().zip(&expected) {
            assert_eq!(found, expected, "{house}, in {megabytes} MB");
        }
    }
}

#[test]
fn no_answer_depends_on_them() {
    no_answer_depends_on_the_tables("queen 5 1 free", 3, &[30, 70]);
    no_answer_depends_on_the_tables("king 5 1 first", 3, &[25, 45, 100]);
}

#[test]
#[ignore = "slow: cargo test -- --ignored"]
fn no_answer_depends_on_them_under_any_rules() {
    no_answer_depends_on_the_tables("queen 5 1 free", 12, &[200]);
    no_answer_depends_on_the_tables("pawn 5 1 free", 12, &[50, 110, 200, 400]);
    no_answer_depends_on_the_tables("king 5 1 free", 12, &[45, 200]);
    no_answer_depends_on_the_tables("queen 8 1 free", 3, &[70, 200]);
    no_answer_depends_on_the_tables("pawn 3 5 free", 8, &[110, 200]);
    no_answer_depends_on_the_tables("pawn 1 0 free", 8, &[110, 200]);
    no_answer_depends_on_the_tables("king 2 1 safe", 8, &[45, 200]);
}

#[test]
#[ignore = "slow: cargo test -- --ignored"]
fn a_whole_table_changes_no_choice_among_equal_moves() {
    let rules = Rules::default();
    let mut engine = engine_with(&Tablebases::new(0));
    let expected = answers(&mut engine, rules, 8);
    engine.set_whole_table(Some(Arc::new(Solver::new(rules).whole_table().unwrap())));
    assert_eq!(answers(&mut engine, rules, 8), expected);
}

/// Positions whose values take long to find.
fn work(variant: Variant) -> impl Iterator<Item = Position> {
    chessquito_core::random_positions(Rules::new(variant), 7, 1)
}

#[test]
fn a_busy_engine_makes_them_within_its_memory_and_one_game_does_not() {
    let tablebases = Tablebases::new(45);
    let mut engine = engine_with(&tablebases);
    let game = beginners_game(&mut engine, Rules::new(Variant::King), 1);
    engine.review(&game);
    assert_eq!(tablebases.megabytes(), 0);

    for position in work(Variant::King).take(5000) {
        engine.analyse(&position);
    }
    assert!((20..=45).contains(&tablebases.megabytes()), "{}", tablebases.megabytes());
    tablebases.set_memory(0);
    assert_eq!(tablebases.megabytes(), 0);
}

#[test]
fn no_search_with_a_time_limit_or_without_books_makes_them() {
    let tablebases = Tablebases::new(200);
    let (mut engine, mut limits) = (engine_with(&tablebases), Limits::default());
    let (mut positions, mut nodes) = (work(Variant::Queen), 0);
    limits.time = Some(PATIENCE);
    while nodes < 6_000_000 {
        let position = positions.next().unwrap();
        nodes += engine.search(&position, &limits, &StopHandle::new(), |_| ()).unwrap().nodes;
    }
    let position = positions.next().unwrap();
    engine.analyse_within(&position, Duration::from_secs(100)).unwrap();
    engine.search(&position, &Limits::default(), &StopHandle::pondering(), |_| ());
    engine.set_uses_books(false);
    engine.value(&position);
    assert_eq!(tablebases.megabytes(), 0);

    engine.set_uses_books(true);
    engine.value(&position);
    assert!(tablebases.megabytes() > 0, "the searches before it count");
}

#[test]
fn a_background_thread_makes_them_for_searches_on_a_clock() {
    let tablebases = Tablebases::new(45);
    tablebases.make_in_background(|| ());
    let (mut engine, mut positions) = (engine_with(&tablebases), work(Variant::King));
    eventually("they are made", || {
        for position in positions.by_ref().take(50) {
            engine.analyse_within(&position, PATIENCE).unwrap();
        }
        tablebases.megabytes() >= 20
    });
}

#[test]
fn threads_make_them_together_and_all_get_the_right_values() {
    let positions: Vec<Position> = work(Variant::King).take(3000).collect();
    let values = |mut engine: Engine| Vec::from_iter(positions.iter().map(|own| engine.value(own)));
    let expected = values(engine_with(&Tablebases::new(0)));
    let tablebases = Tablebases::new(60);
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| assert_eq!(values(engine_with(&tablebases)), expected));
        }
    });
    assert!((1..=60).contains(&tablebases.megabytes()));
}

#[test]
#[ignore = "slow: cargo test -- --ignored"]
fn the_tables_of_rules_that_are_no_longer_asked_about_give_way() {
    let tablebases = Tablebases::new(70);
    tablebases.make(Rules::new(Variant::Queen));
    assert_eq!(tablebases.megabytes(), 45);
    let mut engine = engine_with(&tablebases);
    for position in work(Variant::King).take(50_000) {
        engine.analyse(&position);
        assert!(tablebases.megabytes() <= 70);
    }
    assert_eq!(tablebases.megabytes(), 22, "those of king alone");
}
