//! The plan does what its words say, and its figures are true.

use std::sync::Arc;

use chessquito_api::{Guide, Share};
use chessquito_core::*;

use crate::reasons::claims::{attacks, captures};
use chessquito_test_support::random_positions;

fn games() -> [Rules; 4] {
    let [queen, pawn, king] = Variant::ALL.map(Rules::new);
    [queen, pawn, king, king.with_king_placement(KingPlacement::First)]
}

fn after(position: &Position, mv: Move) -> Position {
    position.play(mv).unwrap()
}

fn replies(position: &Position) -> Vec<Position> {
    position.legal_moves().into_iter().map(|mv| after(position, mv)).collect()
}

/// The moves that are left after this many of the plan's rules.
fn allowed(plan: &Plan, position: &Position, rules: usize) -> Vec<Move> {
    let is_by_heart =
        position.is_placing() && position.turn() == Color::White && position.move_number() <= 2;
    match (is_by_heart, rules) {
        (true, _) => plan.steps(position, Language::English).remove(0).moves,
        (false, 0) => position.legal_moves(),
        (false, _) => plan.steps(position, Language::English).remove(rules - 1).moves,
    }
}

/// How much a rule likes a move, as a person would read its English words.
fn liking(text: &str, before: &Position, mv: Move) -> i32 {
    let (board, player, to) = (after(before, mv), before.turn(), mv.to());
    let of = |color| {
        Square::all()
            .filter(move |&square| board.piece_at(square).is_some_and(|(own, _)| own == color))
    };
    let not_own = || Square::all().filter(|square| of(player).all(|own| own != *square));
    let dearness = |piece| {
        if piece == Piece::King { 100 } else { 1 + i32::from(board.rules().piece_value(piece)) }
    };
    let piece_on = |square| board.piece_at(square).unwrap().1;
    let targets = || of(!player).filter(|&square| attacks(&board, to, square));
    let is_safe = of(!player).all(|from| !attacks(&board, from, to));
    let is_protected = piece_on(to) != Piece::King
        && of(player).any(|from| from != to && attacks(&board, from, to));
    match text {
        "Attack the dearest piece that you can." => {
            targets().map(piece_on).map(dearness).max().unwrap_or(0)
        }
        "Attack as many pieces as you can." => targets().count() as i32,
        "Attack as many squares as you can." => {
            not_own().filter(|&square| attacks(&board, to, square)).count() as i32
        }
        "Attack as many squares as you can, with all your pieces together." => {
            not_own().filter(|&square| of(player).any(|from| attacks(&board, from, square))).count()
                as i32
        }
        "Stand where nothing attacks you." => is_safe.into(),
        "Stand where you are protected, or where nothing attacks you." => {
            (is_safe || is_protected).into()
        }
        "Stand on one of the four middle squares." => {
            [to.file(), to.rank()].iter().all(|line| (1..=2).contains(line)).into()
        }
        "If a move wins the game at once, play it." => {
            board.ending().is_some_and(|end| end.winner == Some(player)).into()
        }
        "Take the dearest piece that you can." => {
            before.piece_at(to).map_or(0, |(_, piece)| dearness(piece))
        }
        "Leave nothing to be taken, or else only your cheapest piece." => -captures(&board)
            .iter()
            .map(|capture| dearness(piece_on(capture.to())))
            .max()
            .unwrap_or(0),
        _ if text.starts_with("Keep your") => {
            (text != format!("Keep your {} for last.", piece_on(to))).into()
        }
        _ => panic!("no reading of {text:?}"),
    }
}

#[test]
fn each_rule_keeps_the_moves_that_its_words_prefer() {
    for rules in games() {
        let plan = Plan::of(rules).unwrap();
        for position in random_positions(rules, 100, 1) {
            let steps = plan.steps(&position, Language::English);
            let mut left = position.legal_moves();
            for step in steps.iter().filter(|_| steps.len() > 1) {
                let best = left.iter().map(|&mv| liking(&step.text, &position, mv)).max();
                left.retain(|&mv| Some(liking(&step.text, &position, mv)) == best);
                assert_eq!(step.moves, left, "{} in {position}", step.text);
            }
        }
    }
}

#[test]
fn the_first_two_drops_keep_the_win_against_every_reply_and_in_every_mirror() {
    let mut engine = Engine::new();
    for rules in games() {
        let (plan, start) = (Plan::of(rules).unwrap(), Position::new(rules));
        let [first] = allowed(&plan, &start, 0)[..] else { panic!("one first drop") };
        let mut mirrors = replies(&start);
        mirrors.retain(|position| position.mirror_key() == after(&start, first).mirror_key());
        assert_eq!(mirrors.len(), 4);
        for position in mirrors.iter().flat_map(replies) {
            let [step] = &plan.steps(&position, Language::English)[..] else {
                panic!("{position}")
            };
            assert_eq!(
                engine.value(&after(&position, step.moves[0])).outcome(),
                Outcome::Loss,
                "{position}"
            );
        }
    }
}

#[test]
fn only_the_built_in_games_have_a_plan() {
    let king = Rules::new(Variant::King);
    assert!(Plan::of(king.with_pawn_value(3).unwrap()).is_some(), "that game has no pawn");
    for rules in [king.with_king_placement(KingPlacement::Safe), king.with_quiet_limit(6).unwrap()]
    {
        assert_eq!(Guide::new(rules, Language::French).unwrap_err().code, "no-plan");
    }
}

fn mean(shares: impl Iterator<Item = f64>) -> f64 {
    let all: Vec<f64> = shares.collect();
    if all.is_empty() { 1.0 } else { all.iter().sum::<f64>() / all.len() as f64 }
}

/// The share of games from here in which every drop of White's keeps the win.
fn placement_share(engine: &mut Engine, plan: &Plan, position: &Position, rules: usize) -> f64 {
    mean(allowed(plan, position, rules).into_iter().map(|drop| {
        let next = after(position, drop);
        if engine.value(&next).outcome() != Outcome::Loss {
            0.0
        } else if next.hand(Color::White).is_empty() {
            1.0
        } else {
            mean(replies(&next).iter().map(|reply| placement_share(engine, plan, reply, rules)))
        }
    }))
}

/// With no rule, one, two and three: the share of decisions that keep the outcome, where it matters.
fn decision_shares(engine: &mut Engine, plan: &Plan, positions: &[Position]) -> [f64; 4] {
    let mut shares: [Vec<f64>; 4] = Default::default();
    for position in positions {
        let (outcome, mut good) = (engine.value(position).outcome(), position.legal_moves());
        good.retain(|&mv| (-engine.value(&after(position, mv))).outcome() == outcome);
        if good.len() < position.legal_moves().len() {
            for (rules, shares) in shares.iter_mut().enumerate() {
                shares.push(mean(
                    allowed(plan, position, rules).iter().map(|mv| f64::from(good.contains(mv))),
                ));
            }
        }
    }
    shares.map(|shares| mean(shares.into_iter()))
}

#[test]
#[ignore = "slow: cargo test -- --ignored"]
fn played_against_every_defence_the_plan_has_the_figures_that_it_gives() {
    let percent = |share: f64| format!("{:.1}%", (1000.0 * share).floor() / 10.0);
    for rules in games() {
        let (plan, guide) =
            (Plan::of(rules).unwrap(), Guide::new(rules, Language::English).unwrap());
        let mut engine = Engine::new();
        engine.set_whole_table(Some(Arc::new(Solver::new(rules).whole_table().unwrap())));
        let white = [0, 1, 2, 3]
            .map(|count| placement_share(&mut engine, &plan, &Position::new(rules), count));
        assert!(white[3] >= 0.95);

        let played: Vec<Game> = RandomGames::new(rules, 2).take(3000).collect();
        let positions = played.iter().flat_map(Game::plies).map(|(position, _)| *position);
        let (mut drops, moves): (Vec<Position>, Vec<Position>) =
            positions.partition(Position::is_placing);
        drops.retain(|position| position.turn() == Color::Black);
        let [black, moving] =
            [drops, moves].map(|positions| decision_shares(&mut engine, &plan, &positions));

        let [_, exceptions, last_drops, proof, for_black, for_moves] = &guide.sections[..] else {
            panic!("{guide:?}")
        };
        assert!(exceptions.figures.len() <= 6);
        assert!(
            proof.text.contains(&format!(" {} of games", percent(white[3]))),
            "{rules}: {white:?}"
        );
        for (section, shares) in [(last_drops, white), (for_black, black), (for_moves, moving)] {
            let given: Vec<&str> =
                section.rules.iter().map(|Share { share, .. }| share.as_str()).collect();
            assert_eq!(given, shares.map(percent)[1..], "{rules}: {}", section.heading);
            assert!(
                section.note.as_ref().unwrap().ends_with(&format!("it is {}.", percent(shares[0])))
            );
        }
    }
}
