use std::collections::HashSet;

use chessquito_core::{Color, Engine, Level, Move, Outcome, Position, Rules, Variant};
use rayon::prelude::*;

use chessquito_test_support::*;

/// Plays a game between two levels, where `None` plays at random. `watch` sees each move.
fn play(
    variant: Variant,
    levels: [Option<u8>; 2],
    seed: u64,
    mut watch: impl FnMut(&Position, Move),
) -> Option<Color> {
    let (mut engine, mut random) = (Engine::new(), fastrand::Rng::with_seed(seed));
    let mut position = Position::new(Rules::new(variant));
    while position.ending().is_none() {
        let mv = match levels[position.turn() as usize] {
            Some(level) => engine.choose_move(&position, Level::new(level).unwrap(), seed),
            None => random.choice(position.legal_moves()),
        };
        watch(&position, mv.unwrap());
        position = position.play(mv.unwrap()).unwrap();
    }
    position.ending().unwrap().winner
}

fn seated(first: Option<u8>, second: Option<u8>, color: Color) -> [Option<u8>; 2] {
    if color == Color::White { [first, second] } else { [second, first] }
}

fn never_slips(games: u64) {
    for variant in Variant::ALL {
        (0..games).into_par_iter().for_each_init(Engine::new, |judge, seed| {
            let color = Color::ALL[seed as usize % 2];
            let opponent = [None, Some(0), Some(5), Some(10), Some(15)][seed as usize / 2 % 5];
            play(variant, seated(Some(20), opponent, color), seed, |position, mv| {
                if position.turn() == color {
                    let kept = earlier(judge.value(&position.play(mv).unwrap()));
                    assert_eq!(kept, judge.value(position), "{mv} in {position:?}");
                }
            });
        });
    }
}

#[test]
fn level_20_never_lets_a_value_slip() {
    never_slips(30);
}

#[test]
#[ignore = "slow: cargo test -- --ignored"]
fn level_20_never_lets_a_value_slip_in_1000_games_a_variant() {
    never_slips(1000);
}

/// The share of the points that `first` scores, with each colour in turn.
fn score(variant: Variant, first: u8, second: Option<u8>) -> f64 {
    const GAMES: u64 = 200;
    let points = (0..GAMES).into_par_iter().map(|seed| {
        let color = Color::ALL[seed as usize % 2];
        let winner = play(variant, seated(Some(first), second, color), seed, |_, _| ());
        winner.map_or(0.5, |winner| f64::from(winner == color))
    });
    points.sum::<f64>() / GAMES as f64
}

#[test]
#[ignore = "slow: cargo test -- --ignored"]
fn each_level_clearly_beats_the_one_before() {
    for variant in Variant::ALL {
        let ladder = [5, 10, 15, 20].map(|level| score(variant, level, Some(level - 5)));
        println!("{variant}: {ladder:?}");
        assert!(ladder.iter().all(|&share| share > 0.62), "{variant}: {ladder:?}");
    }
}

#[test]
fn level_0_is_little_better_than_random() {
    let shares = Variant::ALL.map(|variant| score(variant, 0, None));
    println!("{shares:?}");
    assert!(shares.iter().all(|share| (0.5..0.75).contains(share)), "{shares:?}");
}

#[test]
fn a_seed_fixes_a_game_and_other_seeds_vary_it() {
    let moves = |level, seed| {
        let mut moves = Vec::new();
        play(Variant::Queen, [Some(level); 2], seed, |_, mv| moves.push(mv));
        moves
    };
    for level in [0, 10, 19] {
        assert_eq!(moves(level, 7), moves(level, 7));
        assert!((0..10).map(|seed| moves(level, seed)).collect::<HashSet<_>>().len() >= 8);
    }
}

#[test]
#[ignore = "slow: cargo test -- --ignored"]
fn of_equal_moves_the_one_with_the_fewest_right_replies_is_played() {
    let mut engine = Engine::new();
    let mut departures = 0;
    for variant in Variant::ALL {
        // Here the cap on nodes is never reached.
        let positions = random_positions(Rules::new(variant), 60, 6);
        for position in
            positions.iter().filter(|now| pieces(now) <= if now.is_placing() { 3 } else { 6 })
        {
            let analysis = engine.analyse(position);
            if analysis.value.outcome() == Outcome::Win {
                continue;
            }
            let played = engine.choose_move(position, Level::PERFECT, 0).unwrap();
            let mut share = |mv| {
                let replies = engine.analyse(&position.play(mv).unwrap());
                let right = replies
                    .moves
                    .iter()
                    .filter(|reply| reply.value.outcome() == replies.value.outcome());
                (1000 * right.count()).checked_div(replies.moves.len()).unwrap_or(1000)
            };
            let equals = analysis.moves.iter().take_while(|valued| valued.value == analysis.value);
            let hardest = equals.map(|valued| valued.mv).min_by_key(|&mv| share(mv));
            assert_eq!(Some(played), hardest, "{position:?}");
            departures += usize::from(played != analysis.pv[0]);
        }
    }
    assert!(departures > 20, "{departures}");
}
