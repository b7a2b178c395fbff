use std::collections::HashSet;

use chessquito::{Color, Position, Setup, Square};

use crate::common::*;

fn positions(flags: &str) -> Outcome {
    run(&[&["positions"], &flags.split(' ').collect::<Vec<_>>()[..]].concat(), "")
}

/// The same for all mirror images, and worked out apart from the library's keys.
pub fn least_image(position: &Position) -> Vec<String> {
    let images = if position.rules().variant().name() == "pawn" { 4 } else { 8 };
    let image = |turn: u8| {
        let cell = |square: Square| {
            let (file, rank) =
                (square.file() ^ (3 * (turn & 1)), square.rank() ^ (3 * (turn >> 1 & 1)));
            let from = if turn < 4 { Square::new(file, rank) } else { Square::new(rank, file) };
            format!("{:?}", position.piece_at(from.unwrap()))
        };
        Square::all().map(cell).chain([position.quiet_count().to_string()]).collect::<Vec<_>>()
    };
    (0..images).map(image).min().unwrap()
}

#[test]
fn all_gives_one_of_each_set_of_mirror_images_that_play_can_reach() {
    assert_eq!(
        [1, 2].map(|ply| positions(&format!("--ply {ply} --all")).success().lines().count()),
        [12, 528]
    );
    for (house, plies) in [("pawn 5 1 free", 2), ("king 5 1 safe", 3), ("king 5 1 first", 4)] {
        let (rules, words) = (rules(house), house.split(' ').collect::<Vec<_>>());
        let mut reached = vec![Position::new(rules)];
        for ply in 0..=plies {
            let mut images = HashSet::new();
            reached.retain(|position| images.insert(least_image(position)));
            let flags =
                format!("--all --ply {ply} --variant {} --king-placement {}", words[0], words[3]);
            let text = positions(&flags).success();
            let listed =
                text.lines().map(|fen| least_image(&Position::from_fen(fen, rules).unwrap()));
            assert!(sorted(listed) == sorted(images), "{flags}");
            let children = |position: Position| {
                position.legal_moves().into_iter().map(move |mv| position.play(mv).unwrap())
            };
            reached = reached.into_iter().filter(|_| ply < plies).flat_map(children).collect();
        }
    }
}

#[test]
fn random_positions_are_different_unfinished_and_repeatable() {
    for (ply, count) in [(2, 528), (8, 500), (13, 500)] {
        let flags = format!("--variant king --ply {ply} --count {count} --seed 3");
        let text = positions(&flags).success();
        assert_eq!(text, positions(&flags).success());
        let read = |fen| Position::from_fen(fen, rules("king 5 1 free")).unwrap();
        let listed: Vec<Position> = text.lines().map(read).collect();
        assert!(listed.iter().all(|position| position.ending().is_none()));
        assert!(listed.iter().all(|position| position.move_number() == ply / 2 + 1));
        assert_eq!(listed.iter().map(least_image).collect::<HashSet<_>>().len(), count);
    }
}

#[test]
fn a_material_gives_one_of_each_set_of_mirror_images_that_can_be_set_up() {
    for (house, letters) in [
        ("queen 5 1 free", "QBr"),
        ("pawn 3 2 free", "Pnb"),
        ("pawn 5 1 free", "Rr"),
        ("king 5 1 first", "KNkr"),
    ] {
        let rules = rules(house);
        let mut setups = vec![Setup::new()];
        for letter in letters.chars() {
            let color = if letter.is_uppercase() { Color::White } else { Color::Black };
            let piece = rules
                .variant()
                .pieces()
                .into_iter()
                .find(|piece| piece.symbol(color) == letter)
                .unwrap();
            let add = |setup: Setup| {
                Square::all().filter_map(move |square| {
                    let mut next = setup.clone();
                    let is_free = next.take(square).is_none();
                    next.put(square, color, piece);
                    is_free.then_some(next)
                })
            };
            setups = setups.into_iter().flat_map(add).collect();
        }
        let legal: Vec<Position> = setups.iter().flat_map(|setup| setup.position(rules)).collect();
        let listed = |amount: &str| {
            let text = positions(&format!(
                "--material {letters} {amount} {}",
                rule_flags(rules).join(" ")
            ))
            .success();
            assert!(text.lines().all(|fen| fen.ends_with("[] w - - 0 5")));
            sorted(text.lines().map(|fen| least_image(&Position::from_fen(fen, rules).unwrap())))
        };
        let images: HashSet<_> = legal.iter().map(least_image).collect();
        assert!(listed("--all") == sorted(images), "{letters}");
        let unfinished = legal.iter().filter(|position| position.ending().is_none());
        let images: HashSet<_> = unfinished.map(least_image).collect();
        assert!(listed(&format!("--count {}", images.len())) == sorted(images), "{letters}");
    }
}

#[test]
fn a_material_tells_its_variant_and_a_bad_one_is_named() {
    let flags = "--material KRNBkrnb --count 50 --seed 2";
    assert_eq!(positions(flags).success(), positions(&format!("{flags} --variant king")).success());
    positions("--material Qr --count 34").fails(1, "only 33 of 34");
    for (flags, cause) in [
        ("QQr", "White has two queens"),
        ("Kr", "Black's king is missing"),
        ("QPr", "the queen variant has no pawn"),
        ("Qr --variant king", "the king variant has no queen"),
        ("QR", "Black has no piece"),
        ("Dt", "'D' is not a piece"),
        (&"Qr".repeat(40), "White has two queens"),
    ] {
        positions(&format!("--all --material {flags}")).fails(1, cause);
    }
    positions("--all --material Qr --ply 3").fails(2, "cannot be used with");
}

#[test]
fn more_than_there_are_is_an_error_after_those_found() {
    assert_eq!(
        positions("--ply 1 --count 13").fails(1, "only 12 of 13").stdout.lines().count(),
        12
    );
    positions("--ply 44 --count 1").fails(1, "only 0 of 1");
    positions("--ply 9 --all").fails(1, "up to ply 8, not 9");
    positions("--ply 3").fails(2, "--count");
    positions("--ply 3 --all --count 1").fails(2, "cannot be used with");
}

#[cfg(target_os = "linux")]
#[test]
fn all_is_streamed_and_ends_quietly_with_its_reader() {
    let pipeline = format!("'{ENGINE}' positions --ply 8 --all | head -n 1000000 | wc -l");
    let outcome = run_command(limited("-d 30000", "sh").args(["-c", &pipeline]), "");
    assert_eq!((outcome.stderr.as_str(), outcome.stdout.trim()), ("", "1000000"));
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "slow: cargo test -- --ignored"]
fn too_little_memory_is_an_error_after_the_positions_found() {
    let flags = ["positions", "--ply", "9", "--count", "5000000"];
    let outcome = run_command(limited("-v 40000", ENGINE).args(flags), "");
    let found = outcome.stdout.lines().count();
    outcome.fails(1, &format!("too little memory to tell more than {found} positions apart"));
}
