use chessquito_core::{Position, Rules, Variant};

use chessquito_test_support::*;

#[test]
fn fen_san_and_coordinates_round_trip() {
    for house in
        ["queen 5 1 free", "pawn 3 5 free", "king 5 1 free", "king 20 1 safe", "king 1 1 first"]
    {
        for position in random_positions(rules(house), 200, 1) {
            assert_eq!(Position::from_fen(&position.fen(), position.rules()), Ok(position));
            for mv in position.legal_moves() {
                let (san, plain) = (position.san(mv).unwrap(), mv.to_string());
                assert_eq!(position.parse_move(&san), Ok(mv), "{san} in {position:?}");
                assert_eq!(position.parse_move(&plain), Ok(mv), "{plain} in {position:?}");
                assert_eq!(plain.to_uppercase().parse(), Ok(mv));
                assert_eq!(san.ends_with(['+', '#']), position.play(mv).unwrap().in_check());
            }
        }
    }
}

#[test]
fn a_fen_is_read_as_others_write_it() {
    let read = |fen| Position::from_fen(fen, Rules::default()).unwrap().fen();
    assert_eq!(read("4/4/4/Q3[bnrqBNR] b"), "4/4/4/Q3[RNBqrnb] b - - 0 1");
    assert_eq!(read(" 4/4/4/Q3[RNBqrnb]\tb KQkq - 9 1 "), "4/4/4/Q3[RNBqrnb] b - - 0 1");
    assert_eq!(read("r3/4/4/Q3[-] w - - 2 9"), "r3/4/4/Q3[] w - - 2 9");
    assert_eq!(read("r3/4/4/Q3 w"), "r3/4/4/Q3[] w - - 0 5");
}

#[test]
fn a_bad_fen_is_quoted_with_its_cause() {
    let cases = [
        ("queen", "4/4/4/4/4[QRNBqrnb] w", "it has 5 ranks"),
        ("queen", "4[QRNBqrnb] w", "it has 1 rank,"),
        ("queen", "1/4/4/4[QRNBqrnb] w", "rank 4 has 1 square,"),
        ("queen", "4/5/4/4[QRNBqrnb] w", "rank 3 has 5 squares"),
        ("queen", "x3/4/4/4 w", "'x' is not a piece"),
        ("queen", "4/4/4/4[QRNBqrnb w", "closing bracket"),
        ("queen", "4/4/4/4[QRNBqrnb]", "the player to move (w or b) is missing"),
        ("queen", "r3/4/4/Q3 w 3 7", "the castling field cannot be \"3\""),
        ("queen", "r3/4/4/Q3 w - - -1", "the quiet count cannot be \"-1\""),
        ("queen", "r3/4/4/Q3 w - - 0 1 a1a2", "\"a1a2\" follows the last field"),
        ("queen", "r3/4/4/RR2 w", "White has two rooks"),
        ("queen", "k3/4/4/R3 w", "the queen variant has no king"),
        ("queen", "4/4/4/4[QRNBqrnb] b", "it cannot be Black's turn"),
        ("queen", "4/4/4/QRN1[Bqrnb] w", "Black has placed too few"),
        ("queen", "4/4/4/QRN1[Bqrnb] b", "Black has placed too few"),
        ("queen", "q3/4/4/4[QRNBrnb] w", "White has placed too few"),
        ("queen", "4/4/4/4[QRNBqrn] w", "Black's bishop is missing"),
        ("queen", "r3/4/4/Q3 w - - 6 9", "the quiet count 6 is past the limit of 5"),
        ("queen", "4/4/4/Q3 w", "Black has no piece"),
        ("king", "r3/4/4/1K2 w", "Black's king is missing"),
        ("king", "k3/4/4/RK2 w", "Black's king can be captured"),
    ];
    for (variant, fen, cause) in cases {
        let error =
            Position::from_fen(fen, Rules::new(variant.parse().unwrap())).unwrap_err().to_string();
        assert_has(&error, fen);
        assert_has(&error, cause);
    }
    let error = Position::from_fen("4/4/4/R3[KNBkrnb] b", rules("king 5 1 first")).unwrap_err();
    assert_has(&error.to_string(), "White's king is still in hand");
}

#[test]
fn letter_case_tells_a_pawn_from_a_bishop() {
    let position = Position::from_fen("4/2r1/1P1B/4 w", Rules::new(Variant::Pawn)).unwrap();
    let spellings = [
        ("bxc3", "b2c3"),
        ("Bxc3", "d2c3"),
        ("Pxc3+", "b2c3"),
        ("b3", "b2b3"),
        ("Bd2-c1!?", "d2c1"),
    ];
    for (text, mv) in spellings {
        assert_eq!(position.parse_move(text).unwrap().to_string(), mv);
    }
    assert_eq!(position.san("b2b1".parse().unwrap()).unwrap(), "Pb1");
}

#[test]
fn coordinates_from_the_b_file_are_no_bishops_move() {
    let position = Position::from_fen("Nr2/4/2bq/BR2 w", Rules::default()).unwrap();
    for text in ["b1b2!", "b1–b2", "b1xb2+"] {
        assert_eq!(position.parse_move(text).unwrap().to_string(), "b1b2");
    }
}
