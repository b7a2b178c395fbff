//! Whole records in and out, so that nothing that a user brought is lost.

use chessquito_core::{Move, ReadError, Reading, Record, Rules};
use serde::Serialize;

use crate::{Error, Request, Sides};

/// The games of a text.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Listing {
    /// In order. There is at least one.
    pub games: Vec<Listed>,
}

/// One game of a text, or why it cannot be read.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(untagged)]
#[non_exhaustive]
pub enum Listed {
    /// It can be.
    #[non_exhaustive]
    Read {
        /// The players' names.
        names: Sides<Option<String>>,
        /// `1-0`, `0-1`, `1/2-1/2` or `*`.
        result: String,
        /// How many moves it has.
        plies: usize,
        /// All of it, with its rules, for the route `import`.
        pgn: String,
        /// What the reader had to assume, in English.
        warning: Option<String>,
    },
    /// It cannot.
    Refused(Error),
}

/// A game as PGN.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Export {
    /// With its side lines as variations.
    pub pgn: String,
}

pub(super) fn no_game() -> Error {
    Error::new("no-game", "the text holds no game")
}

impl Listing {
    /// The request's rules serve for a game that does not name its variant, if it fits them. One
    /// that does name it has said all: a house rule with no tag is the usual one.
    pub(super) fn new(request: &Request) -> Result<Self, Error> {
        let (text, mut asked) = (request.text()?, request.reading()?);
        asked.variant = None;
        let plain = Reading::new(None, Rules::default(), asked.language);
        let both = plain.games_in(text).zip(asked.games_in(text));
        let games: Vec<Listed> = both
            .map(|readings| match readings {
                (Ok(own), under) if own.tag("Variant").is_some() || under.is_err() => Ok(own),
                (_, under) => under,
            })
            .map(Listed::new)
            .collect();
        if games.is_empty() { Err(no_game()) } else { Ok(Self { games }) }
    }
}

impl Listed {
    fn new(record: Result<Record, ReadError>) -> Self {
        match record {
            Ok(record) => Self::Read {
                names: Sides::names(&record),
                result: record.result().into(),
                plies: record.game.moves().len(),
                pgn: record.to_string(),
                warning: record.warning.map(|warning| warning.to_string()),
            },
            Err(error) => Self::Refused(error.into()),
        }
    }
}

impl Export {
    /// A record that the game came from keeps all that it had. The game takes the place of its main
    /// line only by going on from where that was left unfinished, and is otherwise a side line.
    pub(super) fn new(request: &Request) -> Result<Self, Error> {
        let game = request.game()?;
        let mut record = match &request.text {
            Some(text) => Reading::under(game.start().rules()).read(text)?,
            None => Record::new(game.clone()),
        };
        if record.game.start() != game.start() {
            return Err(Error::new("bad-request", "the text starts from another position"));
        } else if record.result() == "*" && game.moves().starts_with(record.game.moves()) {
            record.game = game.clone();
        }
        let own_lines = record.side_lines();
        let others = request.lines.iter().map(|line| request.game_of(line));
        for other in [Ok(game)].into_iter().chain(others) {
            let other = other?;
            if !own_lines.iter().any(|own| own.starts_with(other.moves())) {
                add_side_line(&mut record, other.moves())?;
            }
        }
        Ok(Self { pgn: record.to_string() })
    }
}

fn add_side_line(record: &mut Record, line: &[Move]) -> Result<(), Error> {
    let main = record.game.moves();
    let shared = main.iter().zip(line).take_while(|(own, other)| own == other).count();
    if shared == line.len() {
        return Ok(());
    }
    // A variation replaces a move, so one that goes on from the end repeats the last.
    let kept = shared.min(main.len().saturating_sub(1));
    Ok(record.add_variation(kept + 1, &line[kept..])?)
}
