//! The plan does what its words say, and its figures are true.

use std::sync::Arc;

use chessquito_api::Guide;
use chessquito_core::plan::Part;
use chessquito_core::*;

use crate::reasons::advice::exchange;
use crate::reasons::claims::attacks;
use chessquito_test_support::{random_positions, repository};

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

fn allowed(plan: &Plan, position: &Position) -> Vec<Move> {
    plan.steps(position, Language::English).pop().unwrap().moves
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
    let is_close = |square: Square| {
        let distance = square.file().abs_diff(to.file()).max(square.rank().abs_diff(to.rank()));
        distance == 1 || piece_on(to) == Piece::Knight
    };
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
        "Attack the most points. If your piece is attacked, take its own points off." => {
            let points = |square| dearness(piece_on(square)) - 1;
            targets().map(points).sum::<i32>() - if is_safe { 0 } else { points(to) }
        }
        "Use your cheapest piece." => -dearness(piece_on(to)),
        _ if text.starts_with("Attack a piece that is next to yours") => {
            targets().any(is_close).into()
        }
        _ if text.starts_with("Attack the dearest piece that you can from next to it") => targets()
            .filter(|&square| is_close(square))
            .map(piece_on)
            .map(dearness)
            .max()
            .unwrap_or(0),
        _ if text.starts_with("Count the exchange") => exchange(before, mv).0,
        _ if text.starts_with("Count again after each reply") => {
            let counts = board.legal_moves().into_iter().map(|reply| -exchange(&board, reply).0);
            counts.min().unwrap_or(exchange(before, mv).0)
        }
        "Take the dearest piece that you can." => {
            before.piece_at(to).map_or(0, |(_, piece)| dearness(piece))
        }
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
        let [first] = allowed(&plan, &start)[..] else { panic!("one first drop") };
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
fn an_exchange_is_counted_before_a_piece_is_taken() {
    let moves: Vec<&str> = "B@b2 N@d3 R@d4 B@c2 Q@c4 R@b1 N@a3 Q@d2".split(' ').collect();
    let position = *Reading::default().game(None, &moves).unwrap().position();
    let capture = position.parse_move("Qxc2").unwrap();
    assert!(!allowed(&Plan::of(position.rules()).unwrap(), &position).contains(&capture));
    for position in games().into_iter().flat_map(|rules| random_positions(rules, 100, 2)) {
        let player = position.turn();
        let lead = i32::from(position.material(player)) - i32::from(position.material(!player));
        for count in Plan::counts(&position, Language::English) {
            let score = match count.end {
                Some(Outcome::Win) => 100,
                Some(Outcome::Loss) => -100,
                _ => lead + i32::from(count.taken) - i32::from(count.given),
            };
            assert_eq!(score, exchange(&position, count.mv).0, "{position}: {count:?}");
            assert!(
                count
                    .text
                    .starts_with(&format!("You take {}, they take {}", count.taken, count.given))
            );
        }
    }
}

#[test]
fn the_charts_and_the_drills_are_the_plans_own() {
    for rules in games() {
        let (plan, guide) =
            (Plan::of(rules).unwrap(), Guide::new(rules, Language::English).unwrap());
        let placed = after(&Position::new(rules), plan.by_heart()[0].drop);
        let mut cells = 0;
        for chart in &guide.sections[0].charts {
            for answer in &chart.answers {
                let turn = after(&placed, Move::Drop { piece: chart.piece, to: answer.square });
                assert_eq!(
                    allowed(&plan, &turn),
                    [Move::Drop { piece: answer.piece, to: answer.to }]
                );
                cells += 1;
            }
        }
        assert_eq!(cells, placed.legal_moves().len());
        for exception in plan.by_heart().iter().filter(|own| own.part() == Part::Exception) {
            let mut own_drops = exception.game.plies().step_by(2);
            assert!(
                own_drops.all(|(position, mv)| allowed(&plan, position).contains(&mv)),
                "{exception:?}"
            );
            assert!(guide.drills.contains(&exception.game.moves().to_vec()));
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

/// Black's drops, each with how often the strong defence plays it, and whether it is one of the best.
fn defences(engine: &mut Engine, position: &Position) -> Vec<(Position, f64, bool)> {
    let turns = replies(position);
    let values: Vec<Value> = turns.iter().map(|turn| engine.value(turn)).collect();
    let mut ranked = values.clone();
    ranked.sort();
    let quarter = &ranked[..ranked.len().div_ceil(4)];
    let share_in = |all: &[Value], value| all.iter().filter(|&&own| own == value).count() as f64;
    let chance = |value| share_in(quarter, value) / share_in(&ranked, value) / quarter.len() as f64;
    turns
        .into_iter()
        .zip(values)
        .map(|(turn, value)| (turn, chance(value), value == ranked[0]))
        .collect()
}

/// What the placement does from one of White's turns, against every defence and with every tie.
#[derive(Default)]
struct Holes {
    any: bool,
    against_best_play: bool,
    /// The share of games against the strong defence.
    share: f64,
}

fn holes(engine: &mut Engine, plan: &Plan, position: &Position) -> Holes {
    let (drops, mut all) = (allowed(plan, position), Holes::default());
    for &drop in &drops {
        let next = after(position, drop);
        let mut later = Vec::new();
        if engine.value(&next).outcome() != Outcome::Loss {
            later.push((Holes { any: true, against_best_play: true, share: 1.0 }, 1.0, true));
        } else if !next.hand(Color::White).is_empty() {
            for (turn, chance, is_best) in defences(engine, &next) {
                later.push((holes(engine, plan, &turn), chance, is_best));
            }
        }
        for (own, chance, is_best) in later {
            all.any |= own.any;
            all.against_best_play |= own.against_best_play && is_best;
            all.share += own.share * chance / drops.len() as f64;
        }
    }
    all
}

/// With no `level`, Black is the strong defence.
fn is_won(
    engine: &mut Engine,
    plan: &Plan,
    mut position: Position,
    level: Option<u8>,
    seed: u64,
) -> bool {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut limits = Limits::default();
    (limits.level, limits.seed) = (Level::new(level.unwrap_or(20)).unwrap(), seed);
    while position.ending().is_none() {
        position = if position.turn() == Color::White {
            after(&position, random.choice(allowed(plan, &position)).unwrap())
        } else if level.is_none() && position.move_number() <= 3 {
            let mut turns = replies(&position);
            random.shuffle(&mut turns);
            turns.sort_by_cached_key(|turn| engine.value(turn));
            turns[random.usize(..turns.len().div_ceil(4))]
        } else {
            after(
                &position,
                engine.search(&position, &limits, &StopHandle::new(), |_| ()).unwrap().best_move(),
            )
        };
    }
    position.ending().unwrap().winner == Some(Color::White)
}

#[test]
#[ignore = "slow: cargo test -- --ignored"]
fn played_against_every_defence_the_plan_has_the_figures_that_it_gives() {
    const GAMES: u64 = 500;
    let manual = std::fs::read_to_string(repository("docs/strategy.md")).unwrap();
    let least = [(97, 80), (93, 65), (100, 90), (100, 80)];
    for (rules, (least_kept, least_won)) in games().into_iter().zip(least) {
        let (plan, start) = (Plan::of(rules).unwrap(), Position::new(rules));
        let figures = plan.figures();
        let mut engine = Engine::new();
        engine.set_whole_table(Some(Arc::new(Solver::new(rules).whole_table().unwrap())));

        let holes = holes(&mut engine, &plan, &start);
        assert_eq!([!holes.any, figures.is_proved], [rules.variant() == Variant::King; 2]);
        assert!(!holes.against_best_play, "{rules}");
        assert_eq!(figures.kept, (100.0 * (1.0 - holes.share)) as u8, "{rules}");
        assert!(
            figures.kept >= least_kept
                && figures.wins_against_strong >= least_won
                && figures.wins[4] > 0
        );

        // These are other games than the search's, so they agree only within their error.
        let given = [&figures.wins[..], &[figures.wins_against_strong]].concat();
        for (level, &percent) in [0, 5, 10, 15, 20].map(Some).into_iter().chain([None]).zip(&given)
        {
            let wins =
                (0..GAMES).filter(|seed| is_won(&mut engine, &plan, start, level, 5000 + seed));
            let (share, claimed) = (wins.count() as f64 / GAMES as f64, f64::from(percent) / 100.0);
            let error = 0.012 + 4.0 * (claimed * (1.0 - claimed) / GAMES as f64).sqrt();
            assert!((share - claimed).abs() < error, "{rules}, level {level:?}: {share}");
        }

        let exceptions = plan.by_heart().iter().filter(|own| own.part() == Part::Exception).count();
        let kept = if figures.is_proved { "proved".into() } else { format!("{}%", figures.kept) };
        let shares: Vec<String> = given.iter().map(|percent| format!("{percent}%")).collect();
        let row = format!("| {exceptions} | {kept} | {} |", shares.join(" | "));
        assert!(manual.contains(&row), "docs/strategy.md should have, for {rules}: {row}");
        let text = Guide::new(rules, Language::English).unwrap().sections.remove(4).text;
        let printed: Vec<&str> = text.split(' ').filter(|word| word.ends_with('%')).collect();
        assert_eq!(printed, [&[kept], &shares[..]].concat()[usize::from(figures.is_proved)..]);
    }
}
