//! All that is known of one entry.

use super::games::OwnGames;
use super::gather::Entry;
use crate::exam::Marks;
use crate::report::claims::ClaimCounts;
use crate::report::findings::Standing;

pub struct Profile<'a> {
    pub entry: &'a Entry,
    /// The name of its page's file.
    pub page: String,
    pub exam: Option<&'a Marks<'a>>,
    /// There are none if it played no game.
    pub games: Option<(&'a Standing<'a>, &'a OwnGames)>,
    /// Why it was left out of the tournament, or of the rest of it.
    pub absence: Option<&'a str>,
    /// For the teacher.
    pub remarks: Vec<String>,
}

impl Profile<'_> {
    /// Those of the exam and of the games together.
    pub fn claim_counts(&self) -> ClaimCounts {
        let in_exam = self.exam.map(|marks| marks.claims.counts).unwrap_or_default();
        let accuracy = self.games.and_then(|(standing, _)| standing.accuracy);
        let in_games = accuracy.map(|accuracy| accuracy.claims.counts).unwrap_or_default();
        ClaimCounts {
            scores: in_exam.scores + in_games.scores,
            false_mates: in_exam.false_mates + in_games.false_mates,
            short_mates: in_exam.short_mates + in_games.short_mates,
            illegal_lines: in_exam.illegal_lines + in_games.illegal_lines,
            pv_mismatches: in_exam.pv_mismatches + in_games.pv_mismatches,
        }
    }
}
