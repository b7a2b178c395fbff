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
    /// The game names a cause that is none of these.
    Unknown,
}

/// The phrases by which match runners, XBoard and web sites tell each, in the order to look for
/// them. Each starts a word, and may be only the start of its last one.
const SIGNS: [(&[&str], Termination); 7] = [
    (&["resign"], Termination::Resignation),
    (
        &["time forfeit", "on time", "out of time", "timeout", "timed out", "stall"],
        Termination::TimeForfeit,
    ),
    (&["illegal", "invalid move", "infraction"], Termination::IllegalMove),
    (&["crash", "disconnect", "exited unexpectedly"], Termination::Crash),
    (&["abandoned"], Termination::Abandoned),
    (&["adjudicat"], Termination::Adjudication),
    (&["agree"], Termination::Agreement),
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
            Self::Unknown => "unknown",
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
    /// nor the last comment name a cause, a win is a resignation and a draw an agreement.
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
        let causes = [self.tag("Reason"), self.tag("Termination")].into_iter().flatten();
        let is_draw = self.result() == "1/2-1/2";
        let fits = |termination: &Termination| match termination {
            Termination::Resignation => !is_draw,
            Termination::Agreement => is_draw,
            _ => true,
        };
        let told = causes.clone().chain(last_note).find_map(|text| {
            let words = self.words_after_name(text);
            let has = |sign: &&str| words.contains(&format!(" {sign}"));
            let named = SIGNS.into_iter().filter(|(signs, _)| signs.iter().any(has));
            named.map(|(_, termination)| termination).find(fits)
        });
        let names_cause = causes
            .into_iter()
            .any(|text| !["normal", "-"].contains(&text.trim().to_lowercase().as_str()));
        Some(told.unwrap_or(match (names_cause, is_draw) {
            (true, _) => Termination::Unknown,
            (false, true) => Termination::Agreement,
            (false, false) => Termination::Resignation,
        }))
    }

    /// The words of `text` in lower case, with a space before each. A player's name that opens it is
    /// left out, as in `Crash Test won on time`.
    fn words_after_name(&self, text: &str) -> String {
        let words = |text: &str| -> String {
            let words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
            words.map(|word| format!(" {}", word.to_lowercase())).collect()
        };
        let all = words(text);
        let names = ["White", "Black"].into_iter().filter_map(|tag| self.tag(tag));
        let rests = names.filter_map(|name| all.strip_prefix(&words(name)));
        let rest = rests.filter(|rest| rest.starts_with(' ')).min_by_key(|rest| rest.len());
        let rest = rest.unwrap_or(&all);
        // Sites write "NAME won on time", where the tags may not have that name.
        let won = [" won on ", " won by "].into_iter().find_map(|phrase| rest.find(phrase));
        rest[won.unwrap_or(0)..].into()
    }
}
