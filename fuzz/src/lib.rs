//! What each fuzz target does with its bytes. None may panic, and what is read must write back.
#![allow(dead_code)] // Only the readers of chessquito-match are used.

#[path = "../../tools/match/args.rs"]
mod args;
#[path = "../../tools/match/check.rs"]
mod check;
#[path = "../../tools/match/entrant.rs"]
mod entrant;
#[path = "../../tools/match/openings.rs"]
mod opening_files;
#[path = "../../tools/match/plan.rs"]
mod plan;
#[path = "../../tools/match/player.rs"]
mod player;
#[path = "../../tools/match/process.rs"]
mod process;
#[path = "../../tools/match/record.rs"]
mod record;
#[path = "../../tools/match/standings.rs"]
mod standings;
#[path = "../../tools/match/state.rs"]
mod state_files;
#[path = "../../tools/match/statistics.rs"]
mod statistics;
#[path = "../../tools/match/stop.rs"]
mod stop;

use std::io::{self, Cursor};
use std::sync::Arc;
use std::time::Duration;

use chessquito::internal::shared::Books;
use chessquito::internal::{Language, Reading, pgn, run_protocol};
use chessquito::{Book, Engine, KingPlacement, Position, Rules, Variant};
use clap::Parser;
use tempfile::NamedTempFile;

fn speak(before: &str, bytes: &[u8]) {
    // The fuzzer must not open files of its own choosing. Books have their own target.
    if !String::from_utf8_lossy(bytes).replace('\0', "").to_lowercase().contains("bookfile") {
        let input = [before.as_bytes(), bytes, b"\nstop\n"].concat();
        run_protocol(Engine::new(), Rules::default(), Cursor::new(input), io::sink()).unwrap();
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
        if let Some(Ok(game)) =
            (Reading { language, ..Reading::default() }).line(&String::from_utf8_lossy(bytes))
        {
            for (position, mv) in game.plies() {
                assert_eq!(position.parse_move(&position.san(mv).unwrap()), Ok(mv));
            }
        }
    }
}

pub fn pgn(bytes: &[u8]) {
    for record in pgn::Reader::new(bytes, Reading::default()).flatten() {
        let written = record.to_string();
        let again: Vec<_> = pgn::Reader::new(written.as_bytes(), Reading::default()).collect();
        assert!(
            matches!(&again[..], [Ok(again)] if again.game.moves() == record.game.moves()),
            "{written}{again:?}"
        );
    }
}

pub fn book(bytes: &[u8]) {
    let _ = Book::from_bytes(bytes.to_vec());
    // A sound header lets the fuzzer past the checksum, to the look-ups.
    let body = [&[0, 2, 1, 0], bytes, &[0; 2048]].concat();
    let fields = [1, 20 + body.len() as u32, crc32fast::hash(&body)].map(u32::to_le_bytes);
    let book = Book::from_bytes([b"CQBOOK\r\n", fields.as_flattened(), &body].concat()).unwrap();
    let (rules, mut engine) = (book.rules(), Engine::new());
    engine.set_book(Some(Arc::new(book)));
    for fen in ["3q/4/4/1Q2 w", "r2q/4/4/1QR1 w"] {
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
    if let Ok(openings) = opening_files::Openings::new(&args, &Books::default()) {
        assert_eq!(openings.take(9).filter(|game| game.position().ending().is_none()).count(), 9);
    }
}

pub fn state(bytes: &[u8]) {
    let file = file_of(bytes);
    let entrants = ["engine", "engine 2"].map(|name| {
        entrant::Entrant::from_settings(&["cmd=x".into(), format!("name={name}")]).unwrap()
    });
    let plan =
        plan::Plan::new(&args::Args::parse_from(["match"]), entrants.into(), Rules::default());
    let open =
        || state_files::StateFile::open(file.path(), &plan, &serde_json::json!({"seed": 0}), true);
    let Ok((_, mut stored)) = open() else {
        return assert_eq!(std::fs::read(&file).unwrap(), bytes);
    };
    let mut standings = standings::Standings::new(&plan);
    for record in (1..).map_while(|number| stored.take(number).unwrap()) {
        standings.add(&plan, &record);
        record.to_pgn(plan.rules).unwrap().to_string();
    }
}
