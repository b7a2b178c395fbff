//! Why a game ended: by the rules, or by an engine's fault.

use std::fmt;

use chessquito_core::{Reason, Record};
use chessquito_host::engines::FaultKind;
use serde::{Deserialize, Serialize};

/// The JSON and state files hold it as its [`name`](Self::name).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum EndReason {
    Rules(Reason),
    Fault(FaultKind),
}

impl EndReason {
    /// Such as `quiet-limit` or `time-forfeit`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Rules(reason) => reason.name(),
            Self::Fault(kind) => kind.name(),
        }
    }

    /// Adds the tags `Termination` and `Reason`.
    pub fn add_tags(self, record: Record) -> Record {
        let termination = match self {
            Self::Rules(_) => "normal",
            Self::Fault(kind) => kind.termination().tag_value(),
        };
        record.with_tag("Termination", termination).with_tag("Reason", self)
    }
}

impl fmt::Display for EndReason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

#[cfg(test)]
mod tests {
    use chessquito_core::{Reading, Termination};

    use super::*;

    #[test]
    fn every_stored_name_is_read_and_written_again() {
        let names =
            "checkmate stalemate elimination quiet-limit blocked crash illegal-move time-forfeit";
        for name in names.split(' ') {
            let reason: EndReason = serde_json::from_value(name.into()).unwrap();
            assert_eq!(reason.name(), name);
            assert_eq!(serde_json::to_value(reason).unwrap(), name);
        }
    }

    #[test]
    fn a_fault_is_tagged_as_the_library_tags_it_and_every_spelling_is_read_back() {
        let read = |pgn: &str| Reading::default().read(pgn).unwrap();
        let game = "1. R@a1 1-0";
        for (kind, value, termination) in [
            (FaultKind::Crash, "abandoned", Termination::Crash),
            (FaultKind::IllegalMove, "rules infraction", Termination::IllegalMove),
            (FaultKind::TimeForfeit, "time forfeit", Termination::TimeForfeit),
        ] {
            let of_match = EndReason::Fault(kind).add_tags(read(game));
            for record in [of_match, read(game).with_termination(termination)] {
                assert_eq!(record.tag("Termination"), Some(value));
                assert_eq!(read(&record.to_string()).termination(), Some(termination));
            }
            // Files from earlier releases have the fault's name in this tag, and no `Reason`.
            for name in [kind.name(), &kind.name().replace('-', " ")] {
                let record = read(&format!("[Termination \"{name}\"] {game}"));
                assert_eq!(record.termination(), Some(termination));
            }
        }
    }
}
