//! How a game ended, where the rules did not end it.

use super::Record;

/// What ended a game before the rules did.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Deserialize, serde::Serialize),
    serde(rename_all = "kebab-case")
)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub enum Termination {
    /// The loser gave up.
    Resignation,
    /// The players agreed a draw.
    Agreement,
    /// A clock ran out.
    TimeForfeit,
    /// The loser's move was illegal.
    IllegalMove,
    /// The loser's program ended.
    Crash,
    /// The loser left.
    Abandoned,
    /// An arbiter gave the result.
    Adjudication,
}

/// The words by which match runners, XBoard and web sites tell each, in the order to look for them.
const SIGNS: [(&[&str], Termination); 6] = [
    (&["resign"], Termination::Resignation),
    (&["time forfeit", "time-forfeit", "on time"], Termination::TimeForfeit),
    (&["illegal", "invalid move", "infraction"], Termination::IllegalMove),
    (&["crash", "disconnects", "exited unexpectedly"], Termination::Crash),
    (&["abandoned"], Termination::Abandoned),
    (&["adjudicat"], Termination::Adjudication),
];

impl Termination {
    /// The value of the `Termination` tag, in the PGN standard's word if it has one. A crash is
    /// `abandoned`, as match runners write it, so [`Record::with_termination`] adds a second tag.
    pub fn tag_value(self) -> &'static str {
        match self {
            Self::Resignation => "resignation",
            Self::Agreement => "agreement",
            Self::TimeForfeit => "time forfeit",
            Self::IllegalMove => "rules infraction",
            Self::Crash | Self::Abandoned => "abandoned",
            Self::Adjudication => "adjudication",
        }
    }
}

impl Record {
    /// Adds the tags that [`termination`](Self::termination) reads back as this: `Termination`, and
    /// for a crash also `Reason`.
    pub fn with_termination(self, termination: Termination) -> Self {
        let record = self.with_tag("Termination", termination.tag_value());
        if termination == Termination::Crash { record.with_tag("Reason", "crash") } else { record }
    }

    /// How the game ended, if it has a result that the rules did not give. Where neither the tags
    /// nor the last comment say, a win is a resignation and a draw an agreement.
    ///
    /// ```
    /// # use chessquito_core as chessquito;
    /// use chessquito::{Reading, Termination};
    ///
    /// let ended = |text| Reading::default().read(text).map(|record| record.termination());
    /// assert_eq!(ended("1. Q@a1 1-0")?, Some(Termination::Resignation));
    /// assert_eq!(ended("1. Q@a1 {White wins on time} 1-0")?, Some(Termination::TimeForfeit));
    /// assert_eq!(ended("1. Q@a1 *")?, None);
    /// # Ok::<(), chessquito::ReadError>(())
    /// ```
    pub fn termination(&self) -> Option<Termination> {
        if self.game.position().ending().is_some() || self.result() == "*" {
            return None;
        }
        let last_note = self.notes.get(self.game.moves().len()).map(String::as_str);
        let mut texts =
            [self.tag("Reason"), self.tag("Termination"), last_note].into_iter().flatten();
        let told = texts.find_map(|text| {
            let text = text.to_lowercase();
            SIGNS.into_iter().find(|(words, _)| words.iter().any(|word| text.contains(word)))
        });
        let usual = if self.result() == "1/2-1/2" {
            Termination::Agreement
        } else {
            Termination::Resignation
        };
        Some(told.map_or(usual, |(_, termination)| termination))
    }
}
