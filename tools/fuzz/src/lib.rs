//! What each fuzz target does with its bytes. None may panic, and what is read must write back.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use chessquito_core::protocol::{Host, Session, State};
use chessquito_core::{Book, Engine, KingPlacement, Language, Position, Reading, Rules, Variant};
pub use chessquito_match::fuzz::{openings, roster, state};
use chessquito_test_support::fuzzed_book;

/// It opens no file, and solves nothing.
struct Silent;

impl Host for Silent {
    fn say(&self, _: &str) -> io::Result<()> {
        Ok(())
    }

    fn random_seed(&self) -> u64 {
        0
    }
}

fn speak(before: &str, bytes: &[u8]) {
    let input = [before.as_bytes(), bytes, b"\nstop\n"].concat();
    let mut session = Session::new(Engine::new(), Rules::default(), Silent);
    let inbox = session.inbox().clone();
    std::thread::spawn(move || inbox.read_from(&input[..]));
    while session.run().unwrap() == State::Waiting {
        session.inbox().wait_for_line();
    }
}

pub fn uci(bytes: &[u8]) {
    speak("\n", bytes);
}

pub fn xboard(bytes: &[u8]) {
    speak("xboard\n", bytes);
}

pub fn fen(bytes: &[u8]) {
    for (variant, placement) in Variant::ALL
        .into_iter()
        .flat_map(|variant| KingPlacement::ALL.map(|placement| (variant, placement)))
    {
        let rules = Rules::new(variant).with_king_placement(placement);
        if let Ok(position) = Position::from_fen(&String::from_utf8_lossy(bytes), rules) {
            assert_eq!(Position::from_fen(&position.fen(), rules), Ok(position));
            assert_eq!(position.legal_moves().is_empty(), position.ending().is_some());
            for mv in position.legal_moves() {
                let next = position.play(mv).unwrap();
                assert_eq!(Position::from_fen(&next.fen(), rules), Ok(next));
            }
        }
    }
}

pub fn moves(bytes: &[u8]) {
    for language in [Language::English, Language::French] {
        let mut reading = Reading::default();
        reading.language = language;
        for record in reading.lines(bytes).flatten() {
            for (position, mv) in record.game.plies() {
                let san = position.san_in(language, mv).unwrap();
                assert_eq!(position.parse_move_in(language, &san), Ok(mv));
            }
        }
    }
}

pub fn pgn(bytes: &[u8]) {
    for record in Reading::default().games(bytes).flatten() {
        let written = record.to_string();
        let again: Vec<_> = Reading::default().games(written.as_bytes()).collect();
        assert!(
            matches!(&again[..], [Ok(again)] if again.game.moves() == record.game.moves()),
            "{written}{again:?}"
        );
    }
}

pub fn book(bytes: &[u8]) {
    let _ = Book::from_bytes(bytes.to_vec());
    let book = Book::from_bytes(fuzzed_book::book_around(bytes)).unwrap();
    let (rules, mut engine) = (book.rules(), Engine::new());
    engine.set_book(Some(Arc::new(book)));
    for fen in fuzzed_book::BOOK_POSITIONS {
        engine.analyse_within(&Position::from_fen(fen, rules).unwrap(), Duration::from_millis(5));
    }
}
