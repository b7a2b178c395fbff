//! The fuzz targets that need this program's readers. None may panic.

use chessquito_core::Rules;
use chessquito_host::engines::Settings;
use chessquito_host::{Books, Files, Writing};
use clap::Parser;
use tempfile::NamedTempFile;

use crate::{args, engines, play, report};

fn file_of(bytes: &[u8]) -> NamedTempFile {
    let file = NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    file
}

/// Reads a file of openings.
pub fn openings(bytes: &[u8]) {
    let file = file_of(bytes);
    let args = args::Args::parse_from(["match".as_ref(), "--openings".as_ref(), file.path()]);
    if let Ok(openings) = play::openings::Openings::new(&args, &Books::default()) {
        assert_eq!(openings.take(9).filter(|game| game.position().ending().is_none()).count(), 9);
    }
}

/// Reads a list of engines.
pub fn roster(bytes: &[u8]) {
    for engine in
        engines::roster::parse(bytes, "".as_ref(), &Default::default()).unwrap_or_default()
    {
        assert!(!engine.whereabouts().contains(char::is_control));
    }
}

/// Opens the state of a match, which must leave it as it is.
pub fn state(bytes: &[u8]) {
    let file = file_of(bytes);
    let engines = ["engine", "engine 2"].map(|name| {
        let words = ["cmd=./engine", &format!("name={name}"), "depth=2", "tc=60+0.5"];
        Settings::default().with(&words.map(String::from)).unwrap().into_config().unwrap()
    });
    let plan = play::plan::Plan::new(
        &args::Args::parse_from(["match"]),
        engines.into(),
        Rules::default(),
        0,
    );
    let open = || {
        let output =
            Files::default().output(file.path(), "--state", &play::state::KIND, Writing::State)?;
        let mut state = play::state::StateFile::open(output, true)?;
        let openings = play::openings::Source::Random { plies: 4, drawn: false };
        state.load(&plan, openings, Default::default()).map(|()| state)
    };
    let state = open();
    assert_eq!(std::fs::read(&file).unwrap(), bytes);
    let Ok(state) = state else { return };
    let mut scoreboard = report::scoreboard::Scoreboard::new(&plan);
    for record in (1..).map_while(|number| state.games.game(number).unwrap()) {
        let game = record.game(plan.rules).unwrap();
        scoreboard.add(&plan, &record, &game);
        report::pgn::to_pgn(&record, game, &plan).to_string();
    }
}
