//! Whole records in and out, so that nothing that a user brought is lost.

use chessquito_core::text::quote;
use chessquito_core::{Position, ReadError, Reading, Record, Rules};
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
    /// Its last position. The rules follow as operations of EPD, unless the FEN tells them.
    pub fen: String,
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
            },
            Err(error) => Self::Refused(error.into()),
        }
    }
}

impl Export {
    /// The game is the main line. A record that it came from keeps all that it had.
    pub(super) fn new(request: &Request) -> Result<Self, Error> {
        let game = request.game()?;
        let mut record = match &request.text {
            Some(text) => Reading::under(game.start().rules()).read(text)?,
            None => Record::new(game.clone()),
        };
        if record.game.start() != game.start() {
            return Err(Error::new("bad-request", "the text starts from another position"));
        }
        record.set_main_line(game);
        let own_lines = record.side_lines();
        for line in &request.lines {
            let line = request.game_of(line)?;
            if !own_lines.iter().any(|own| own.starts_with(line.moves())) {
                record.add_side_line(line.moves())?;
            }
        }
        for (name, value) in &request.tags {
            if name.is_empty() || !name.bytes().all(|c| c.is_ascii_alphanumeric() || c == b'_') {
                return Err(Error::new(
                    "bad-request",
                    format!("{} is no name for a tag", quote(name)),
                ));
            }
            record.tags.retain(|(own, _)| !own.eq_ignore_ascii_case(name));
            record.tags.push((name.clone(), value.clone()));
        }
        Ok(Self { pgn: record.to_string(), fen: fen_with_rules(record.game.position()) })
    }
}

fn fen_with_rules(position: &Position) -> String {
    let (fen, rules) = (position.fen(), position.rules().essential());
    let read_alone = Reading::default().game(Some(&fen), &[]);
    if read_alone.is_ok_and(|game| game.start().rules().essential() == rules) {
        return fen;
    }
    format!("{fen} {}", rules.epd_operations())
}
