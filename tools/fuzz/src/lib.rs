//! What each fuzz target does with its bytes. None may panic, and what is read must write back.
#![allow(dead_code, unused_imports)] // Only the readers of chessquito-match are used.

#[path = "../../match/args.rs"]
mod args;
#[path = "../../match/check/mod.rs"]
mod check;
#[path = "../../match/engines/mod.rs"]
mod engines;
#[path = "../../match/exam/mod.rs"]
mod exam;
#[path = "../../../tests/common/fuzzed_book.rs"]
mod fuzzed_book;
#[path = "../../match/play/mod.rs"]
mod play;
#[path = "../../match/refute/mod.rs"]
mod refute;
#[path = "../../match/report/mod.rs"]
mod report;
#[path = "../../match/statistics/mod.rs"]
mod statistics;

use std::io;
use std::sync::Arc;
use std::time::Duration;

use chessquito::internal::{self, Books};
use chessquito::protocol::{Host, Session, State};
use chessquito::{Book, Engine, KingPlacement, Language, Position, Reading, Rules, Variant};
use clap::Parser;
use tempfile::NamedTempFile;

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

fn file_of(bytes: &[u8]) -> NamedTempFile {
    let file = NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    file
}

pub fn openings(bytes: &[u8]) {
    let file = file_of(bytes);
    let args = args::Args::parse_from(["match".as_ref(), "--openings".as_ref(), file.path()]);
    if let Ok(openings) = play::openings::Openings::new(&args, &Books::default()) {
        assert_eq!(openings.take(9).filter(|game| game.position().ending().is_none()).count(), 9);
    }
}

pub fn roster(bytes: &[u8]) {
    for entrant in
        engines::roster::parse(bytes, "".as_ref(), &Default::default()).unwrap_or_default()
    {
        assert!(!entrant.whereabouts().contains(char::is_control));
    }
}

pub fn state(bytes: &[u8]) {
    let file = file_of(bytes);
    let entrants = ["engine", "engine 2"].map(|name| {
        let words = ["cmd=./engine", &format!("name={name}"), "depth=2", "tc=60+0.5"];
        internal::engines::Settings::default()
            .with(&words.map(String::from))
            .unwrap()
            .entrant()
            .unwrap()
    });
    let plan = play::plan::Plan::new(
        &args::Args::parse_from(["match"]),
        entrants.into(),
        Rules::default(),
        0,
    );
    let open = || {
        let output =
            internal::Files::default().output(file.path(), "--state", internal::Writing::State)?;
        let mut state = play::state::StateFile::open(output, true)?;
        state.load(&plan, play::openings::Source::Random { plies: 4, drawn: false }).map(|()| state)
    };
    let state = open();
    assert_eq!(std::fs::read(&file).unwrap(), bytes);
    let Ok(mut state) = state else { return };
    let mut scoreboard = report::scoreboard::Scoreboard::new(&plan);
    for record in (1..).map_while(|number| state.stored_game(number).unwrap()) {
        let game = record.game(plan.rules).unwrap();
        scoreboard.add(&plan, &record, &game);
        report::pgn::to_pgn(&record, game, &plan).to_string();
    }
}
