//! What a caller may ask.

use chessquito_core::text::quote;
use chessquito_core::{
    Color, Difficulty, Game, HouseRule, Language, Puzzles, Reading, Record, Rules, Termination,
    Theme, Variant,
};
use serde::Deserialize;

use crate::{Error, Setup, Sides};

/// The body of any request. Each route reads the fields that it needs.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Request {
    /// Any name of a variant. With none, the pieces decide.
    pub variant: Option<String>,
    /// A house rule.
    pub quiet_limit: Option<i64>,
    /// A house rule.
    pub pawn_value: Option<i64>,
    /// A house rule.
    pub king_placement: Option<String>,
    /// The start, if it is not the empty board.
    pub fen: Option<String>,
    /// The start, in place of `fen`. It needs a `variant`, unless that is `queen`.
    pub setup: Option<Setup>,
    /// In coordinates or SAN.
    #[cfg_attr(test, ts(as = "Option<Vec<String>>", optional))]
    pub moves: Vec<String>,
    /// For `move`: from 0 to 20, which is the default.
    pub level: Option<u8>,
    /// For `move` and `puzzle`.
    pub seed: Option<u64>,
    /// For `puzzle`: the least and the most plies of the win.
    pub plies: Option<[u8; 2]>,
    /// For `puzzle`: the name of a theme.
    pub theme: Option<String>,
    /// For `puzzle`: from 1 to 5.
    pub difficulty: Option<u8>,
    /// For `puzzle`: whether a single move must make the win plain. The difficulty is then 1.
    #[cfg_attr(test, ts(as = "Option<bool>", optional))]
    pub one_move: bool,
    /// For `sheet`, which also takes what `puzzle` does: from 1 to 24 puzzles. The default is 6.
    pub count: Option<usize>,
    /// For `lesson`: its name, such as `rook-star`.
    pub lesson: Option<String>,
    /// For `lesson`: from 1, which is the default, to 3.
    pub exercise: Option<usize>,
    /// For `import` and `list`: a FEN or PGN. For `export`: the PGN that the game came from.
    pub text: Option<String>,
    /// For `export`: side lines, each with all its moves from the start.
    #[cfg_attr(test, ts(as = "Option<Vec<Vec<String>>>", optional))]
    pub lines: Vec<Vec<String>>,
    /// For `export`: tags, each as a name and a value. They replace any of those names.
    #[cfg_attr(test, ts(as = "Option<Vec<(String, String)>>", optional))]
    pub tags: Vec<(String, String)>,
    /// For `review` and `retries`: how many of the first moves were given to the players, and so
    /// are not graded.
    pub opening_plies: Option<usize>,
    /// For `compare`: a move that was played, and a better one.
    pub pair: Option<[String; 2]>,
    /// For `game`: the players' names.
    pub names: Option<Sides<Option<String>>>,
    /// For `game`: the result, where no rule gave one.
    pub result: Option<String>,
    /// For `game`: what ended the game with that result.
    pub termination: Option<Termination>,
    /// Whether moves have French piece letters.
    #[cfg_attr(test, ts(as = "Option<bool>", optional))]
    pub french: bool,
    /// The language of each `text` in the answer: `en`, which is the default, or `fr`.
    pub language: Option<String>,
    /// For `review` and `retries`: whom the reasons speak to. The other side's mistakes are told about that side,
    /// by its colour. With none, each reason speaks to the player who made the move.
    pub player: Option<Color>,
}

impl Request {
    /// Reads a request as [`call`](crate::call) does.
    ///
    /// # Errors
    /// `bad-request`, for bad JSON, an unknown field or an unknown language.
    pub fn from_json(json: &str) -> Result<Self, Error> {
        let request: Self = serde_json::from_str(json).map_err(|error| Error::bad_json(&error))?;
        // Every route refuses an unknown language, even one that has no text to give.
        request.language()?;
        Ok(request)
    }

    /// The text of each house rule that is given.
    fn house_texts(&self) -> [Option<String>; HouseRule::ALL.len()] {
        let text = |number: Option<i64>| number.map(|number| number.to_string());
        [text(self.quiet_limit), text(self.pawn_value), self.king_placement.clone()]
    }

    pub(super) fn reading(&self) -> Result<Reading, Error> {
        let variant: Option<Variant> = self.variant.as_deref().map(str::parse).transpose()?;
        let mut rules = Rules::new(variant.unwrap_or_default());
        for (rule, value) in HouseRule::ALL.iter().zip(self.house_texts()) {
            if let Some(value) = value {
                rules = rules.with_house_rule(rule.name, &value)?;
            }
        }
        let language = if self.french { Language::French } else { Language::English };
        Ok(Reading::new(variant, rules, language))
    }

    /// The language of the answer. That of the piece letters is in [`Self::reading`].
    pub(super) fn language(&self) -> Result<Language, Error> {
        match self.language.as_deref() {
            None | Some("en") => Ok(Language::English),
            Some("fr") => Ok(Language::French),
            Some(other) => Err(Error::new(
                "bad-request",
                format!("the language must be en or fr, not {}", quote(other)),
            )),
        }
    }

    /// The puzzles that are asked for.
    pub(super) fn puzzles(&self, rules: Rules, seed: u64) -> Result<Puzzles, Error> {
        let bad = |message| Error::new("bad-request", message);
        let theme = self.theme.as_deref().map(|name| {
            Theme::named(name).ok_or_else(|| bad(format!("there is no theme {}", quote(name))))
        });
        let difficulty = self.difficulty.map(|number| {
            let unknown = || bad(format!("the difficulty must be from 1 to 5, not {number}"));
            Difficulty::new(number).ok_or_else(unknown)
        });
        let (theme, mut difficulty) = (theme.transpose()?, difficulty.transpose()?);
        if self.one_move {
            difficulty = Some(Difficulty::ALL[0]);
        }
        let plies = match self.plies {
            Some([least, most]) if least > most || most == 0 => {
                return Err(Error::new(
                    "no-puzzle",
                    format!("there is no puzzle of {least} to {most} plies"),
                ));
            }
            plies => plies.map(|[least, most]| least..=most),
        };
        let mut puzzles =
            Puzzles::asked(rules, plies, (theme, difficulty), self.seed.unwrap_or(seed));
        if self.one_move {
            puzzles = puzzles.and_then(Puzzles::of_one_move);
        }
        puzzles.map_err(|error| Error::new("no-puzzle", error.to_string()))
    }

    pub(super) fn text(&self) -> Result<&str, Error> {
        self.text
            .as_deref()
            .ok_or_else(|| Error::new("bad-request", "the field \"text\" is missing"))
    }

    pub(super) fn game(&self) -> Result<Game, Error> {
        self.game_of(&self.moves)
    }

    /// The game, with its names and its result.
    ///
    /// # Errors
    /// Those of the route `game`, such as for an illegal move.
    pub fn record(&self) -> Result<Record, Error> {
        let mut record = Record::new(self.game()?);
        let names = self.names.clone().unwrap_or(Sides { white: None, black: None });
        let tags =
            [("White", names.white), ("Black", names.black), ("Result", self.result.clone())];
        for (name, value) in tags {
            if let Some(value) = value {
                record = record.with_tag(name, value);
            }
        }
        if let Some(termination) = self.termination {
            record = record.with_termination(termination);
        }
        match self.result.as_deref() {
            None | Some("1-0" | "0-1" | "1/2-1/2" | "*") => Ok(record),
            Some(other) => Err(Error::new(
                "bad-request",
                format!("the result must be 1-0, 0-1, 1/2-1/2 or *, not {}", quote(other)),
            )),
        }
    }

    /// These moves, from the request's start.
    pub(super) fn game_of(&self, moves: &[String]) -> Result<Game, Error> {
        let (reading, moves) = (self.reading()?, Vec::from_iter(moves.iter().map(String::as_str)));
        match (&self.setup, &self.fen) {
            (None, fen) => Ok(reading.game(fen.as_deref(), &moves)?),
            (Some(setup), None) => {
                Ok(reading.game_from(Some(setup.position(reading.rules)?), &moves)?)
            }
            _ => Err(Error::new("bad-request", "there is both a \"fen\" and a \"setup\"")),
        }
    }
}
