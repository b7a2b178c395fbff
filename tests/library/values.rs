use std::sync::Arc;

use chessquito_core::{Book, Engine, Game, Move, Position, Rules, Square, Value, Variant};

use chessquito_test_support::*;

#[test]
fn solved_positions_match() {
    let mut engine = Engine::new();
    for vector in vectors("solved.txt") {
        let position = vector.position();
        let analysis = engine.analyse(&position);
        assert_eq!(analysis.value, value(&vector.fields[1]), "{position:?}");
        let moves = analysis.moves.iter().map(|valued| (valued.mv.to_string(), valued.value));
        assert_eq!(sorted(moves), solved_moves(&vector), "{position:?}");
    }
}

fn minimax(position: &Position) -> Value {
    let after = |mv| earlier(minimax(&position.play(mv).unwrap()));
    let best = position.legal_moves().into_iter().map(after).max();
    best.unwrap_or_else(|| value_of_line::<Move>(position, &[]))
}

/// Short quiet limits keep the whole tree small. No book is built in for them.
#[test]
fn the_search_equals_a_plain_minimax() {
    let mut engine = Engine::new();
    let cases = [
        ("queen 1 1 free", 8),
        ("pawn 2 0 free", 6),
        ("pawn 3 5 free", 3),
        ("queen 3 1 free", 3),
        ("king 2 1 free", 7),
        ("king 3 1 safe", 4),
    ];
    for (house, most_pieces) in cases {
        let positions = random_positions(rules(house), 300, 2);
        let small =
            |position: &&Position| !position.is_placing() && pieces(position) <= most_pieces;
        let checked = positions.iter().filter(small).take(150).map(|position| {
            assert_eq!(engine.value(position), minimax(position), "{position:?}");
        });
        assert!(checked.count() > 5, "{house}");
    }
}

#[test]
fn mirrored_positions_have_equal_values() {
    let mut engine = Engine::new();
    let mut random = fastrand::Rng::with_seed(3);
    for variant in Variant::ALL {
        for _ in 0..20 {
            let game = random_game(Rules::new(variant), &mut random);
            let (files, ranks) = (3 * random.u8(..2), 3 * random.u8(..2));
            let swaps = variant != Variant::Pawn && random.bool();
            let image = |square: Square| {
                let (file, rank) = (square.file() ^ files, square.rank() ^ ranks);
                if swaps { Square::new(rank, file) } else { Square::new(file, rank) }.unwrap()
            };
            let mut mirror = Game::new(*game.start());
            for (position, mv) in game.plies() {
                assert_eq!(engine.value(mirror.position()), engine.value(position), "{position:?}");
                mirror
                    .play(match mv {
                        Move::Drop { piece, to } => Move::Drop { piece, to: image(to) },
                        Move::Step { from, to } => Move::Step { from: image(from), to: image(to) },
                    })
                    .unwrap();
            }
        }
    }
}

#[test]
fn an_analysis_agrees_with_itself() {
    let mut engine = Engine::new();
    for house in ["queen 5 1 free", "pawn 5 1 free", "king 5 1 free", "king 5 1 first"] {
        for position in random_positions(rules(house), 8, 4) {
            let analysis = engine.analyse(&position);
            assert_eq!(engine.value(&position), analysis.value, "{position:?}");
            assert_eq!(value_of_line(&position, &analysis.pv), analysis.value, "{position:?}");
            assert_eq!(engine.best_move(&position), Some(analysis.moves[0]));
            assert_eq!(analysis.pv[0], analysis.moves[0].mv);
            assert!(analysis.moves.is_sorted_by(|a, b| a.value >= b.value));
            assert_eq!(analysis.moves.len(), position.legal_moves().len());
        }
    }
}

/// The search's shortcuts depend on the house rules, so they are checked under odd ones too.
#[test]
#[ignore = "slow: cargo test -- --ignored"]
fn the_solver_agrees_with_the_search_under_house_rules() {
    for house in ["queen 2 1 free", "pawn 4 0 free", "pawn 6 3 free", "king 1 1 safe"] {
        let (mut searching, mut reading) = (Engine::new(), Engine::new());
        assert!(!searching.has_book(rules(house)));
        reading.set_book(Some(Arc::new(Book::solve(rules(house)).unwrap())));
        let positions = random_positions(rules(house), 2000, 5);
        let fifth_ply =
            positions.iter().filter(|now| now.is_placing() && pieces(now) == 5).take(10);
        let endgames = positions.iter().filter(|now| !now.is_placing() && pieces(now) <= 5);
        for position in fifth_ply.chain(endgames) {
            assert_eq!(searching.value(position), reading.value(position), "{position:?}");
        }
    }
}

#[test]
fn a_book_is_read_only_if_it_is_whole() {
    let bytes = Book::embedded(rules("king 5 1 first")).unwrap().as_bytes().to_vec();
    let book = Book::from_bytes(bytes.clone()).unwrap();
    assert!(book.check_rules(rules("king 5 4 first")).is_ok(), "a rule that is not used");
    let error = book.check_rules(rules("king 6 1 first")).unwrap_err().to_string();
    assert_has(&error, "the rules are king with QuietLimit 6, KingPlacement first");

    let changed = |at: usize| {
        let mut bytes = bytes.clone();
        bytes[at] ^= 2;
        bytes
    };
    let cases = [
        (Vec::new(), "not a ChessQuito book"),
        (changed(0), "not a ChessQuito book"),
        (changed(8), "format version 3"),
        (changed(21), "checksum"),
        (changed(bytes.len() - 1), "checksum"),
        (bytes[..10].to_vec(), "cut short, after 10 bytes"),
        (bytes[..bytes.len() - 1].to_vec(), "cut short"),
        ([&bytes[..], b"\n"].concat(), "longer than its header says"),
    ];
    for (bytes, cause) in cases {
        assert_has(&Book::from_bytes(bytes).unwrap_err().to_string(), cause);
    }
}

#[test]
fn the_embedded_books_fit_8_megabytes() {
    let houses = ["queen 5 1 free", "pawn 5 1 free", "king 5 1 free", "king 5 1 first"];
    let sizes = houses.map(|house| Book::embedded(rules(house)).unwrap().as_bytes().len());
    assert!(sizes.iter().sum::<usize>() <= 8_000_000, "{sizes:?}");
}
