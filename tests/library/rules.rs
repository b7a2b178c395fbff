use chessquito_core::{Game, Position, Rules, Variant};

use chessquito_test_support::*;

#[test]
fn move_counts_match() {
    for vector in vectors("perft.txt") {
        for (depth, count) in (1..).zip(vector.fields[1].split(' ')) {
            let position = vector.position();
            assert_eq!(position.perft(depth).to_string(), count, "{position:?} at depth {depth}");
        }
    }
}

#[test]
fn endings_match() {
    for vector in vectors("endings.txt") {
        let mut game = Game::new(Position::new(vector.rules));
        vector.fields[2].split(' ').for_each(|mv| game.play(mv.parse().unwrap()).unwrap());
        assert_eq!(game.position().fen(), vector.fields[0]);
        assert_eq!(*game.position(), vector.position());
        assert_eq!(game.position().ending().unwrap().to_string(), vector.fields[1]);
        assert_eq!(game.position().legal_moves(), []);
    }
}

#[test]
fn an_illegal_move_is_explained() {
    let empty = "4/4/4/4[KRNBkrnb] w";
    let cases = [
        ("king 5 1 free", empty, "Q@a1", "the king variant has no queen"),
        ("king 5 1 free", empty, "a1a2", "no piece moves until all eight are placed"),
        ("king 5 1 first", empty, "R@a1", "the king must be placed first"),
        ("king 5 1 first", "3k/4/4/K3[RNBrnb] w", "R@a4", "no drop may give check"),
        ("king 5 1 first", "4/4/4/K3[RNBkrnb] b", "K@b2", "Black's king would be attacked"),
        ("king 5 1 safe", "r3/4/4/K3[RNBknb] w", "R@d1", "White's king would be attacked"),
        ("king 5 1 free", "r3/4/4/K3[RNBknb] w", "K@d1", "White's king is already placed"),
        ("king 5 1 free", "r3/4/4/K3[RNBknb] w", "R@a4", "a4 is occupied"),
        ("king 5 1 free", "r2k/4/N3/K3 w", "a2c1", "White's king would be attacked"),
        ("queen 5 1 free", "r3/4/N3/Q3 w", "B@d1", "all the pieces are placed"),
        ("queen 5 1 free", "r3/4/N3/Q3 w", "b1b2", "there is no piece on b1"),
        ("queen 5 1 free", "r3/4/N3/Q3 w", "a4b4", "the piece on a4 is Black's"),
        ("queen 5 1 free", "r3/4/N3/Q3 w", "a1a2", "a2 holds White's own piece"),
        ("queen 5 1 free", "r3/4/N3/Q3 w", "a1a4", "the piece on a2 is in the way"),
        ("queen 5 1 free", "r3/4/N3/Q3 w", "a2b2", "a knight cannot go from a2 to b2"),
        ("queen 5 1 free", "r3/4/N3/Q3 w - - 5 9", "a1b1", "the game is over (1-0 quiet-limit)"),
        ("pawn 5 1 free", "4/4/r3/P2R w", "a1a2", "captures only diagonally"),
    ];
    for (house, fen, mv, cause) in cases {
        let position = Position::from_fen(fen, rules(house)).unwrap();
        assert_has(&position.play(mv.parse().unwrap()).unwrap_err().to_string(), cause);
    }
}

#[test]
fn variants_have_all_their_names() {
    let names =
        ["queen 1 Reine CHESSQUITO", "PAWN 2 pion chessquito-pawn", "King 3 ROI ChessQuito-King"];
    for (variant, names) in Variant::ALL.into_iter().zip(names) {
        names.split(' ').for_each(|name| assert_eq!(name.parse(), Ok(variant)));
    }
    assert_has(&"duck".parse::<Variant>().unwrap_err().to_string(), "\"duck\"");
    assert_has(&Rules::default().with_quiet_limit(0).unwrap_err().to_string(), "from 1 to 20");
    assert_has(&Rules::default().with_pawn_value(6).unwrap_err().to_string(), "from 0 to 5");
}
