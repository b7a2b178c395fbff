//! What an author should do next, the most pressing first.

use chessquito_core::text::counted;
use chessquito_host::engines::FaultKind;

use super::profile::Profile;
use super::remarks::is_perfect;
use crate::report::html::engine::fault_in_words;

pub struct Step {
    /// What was found, in a sentence.
    pub found: String,
    pub advice: &'static str,
    /// The `id` of the section that shows it.
    pub section: &'static str,
}

pub fn steps(profile: &Profile) -> Vec<Step> {
    let mut steps = Vec::new();
    let mut add = |section, found: String, advice| steps.push(Step { found, advice, section });
    let failed: Vec<&str> = profile.entry.failed_tests().collect();
    if profile.entry.start_error.is_some() {
        add(
            "check",
            "Its program could not be started.".into(),
            "See that the command is right, and that you handed in every file that it needs.",
        );
    } else if profile.entry.can_start && profile.exam.is_none() {
        add(
            "games",
            "It cannot play as this tournament asks.".into(),
            "It must list the variant, each house rule and each option that it is given. What it lacks is below.",
        );
    } else if profile.exam.is_none() {
        add(
            "check",
            "It could not start a game.".into(),
            "Until it does, it cannot play. The check shows what it was sent, and what it printed.",
        );
    } else if !failed.is_empty() {
        let found = format!("It failed {} of the check.", counted(failed.len() as u64, "test"));
        add("check", found, "Mend these first. Each shows the lines that were sent and received.");
    }

    if let Some((standing, _)) = profile.games {
        for (&kind, (count, _)) in &standing.conduct.faults {
            let found = format!("It lost {} by {}.", counted(*count, "game"), fault_in_words(kind));
            add("games", found, fault_advice(kind));
        }
        if standing.conduct.overruns > 0 {
            let found =
                format!("It took too long over {}.", counted(standing.conduct.overruns, "move"));
            add(
                "games",
                found,
                "Look at the time during the search, and stop a little before it is up.",
            );
        }
    }

    let Some(marks) = profile.exam else { return steps };
    let exam_faults = marks.answered().filter(|(_, answer)| answer.outcome.is_err()).count();
    if exam_faults > 0 {
        let found = format!(
            "In {} of the exam, it gave no legal move in time.",
            counted(exam_faults as u64, "position")
        );
        add("exam", found, "The exam has the command that makes it happen again.");
    }
    for bug in &marks.bugs {
        add("exam", format!("It probably {}.", bug.text), bug.advice);
    }
    let endings = marks.endings();
    if marks.bugs.is_empty() && exam_faults == 0 && !endings.is_full() {
        let found = format!(
            "It got {} wrong.",
            counted((endings.positions - endings.kept) as u64, "ending")
        );
        add(
            "exam",
            found,
            "A sound search of three plies gets them all, so follow your search through one of them.",
        );
    }
    let (claims, in_exam) = (profile.claim_counts(), marks.claims.counts);
    let section = |count_in_exam| if count_in_exam > 0 { "exam" } else { "games" };
    if claims.false_mates > 0 {
        let found = format!("It announced {}.", counted(claims.false_mates, "false mate"));
        add(
            section(in_exam.false_mates),
            found,
            "Say \"mate N\" only when the search has proved the result. N counts moves, and \"mate 1\" means that this very move wins. Give any other score as \"cp\".",
        );
    }
    if claims.illegal_lines > 0 {
        let found = format!("It printed {}.", counted(claims.illegal_lines, "illegal line"));
        add(
            section(in_exam.illegal_lines),
            found,
            "A \"pv\" lists the moves of both sides in turn, from the position that was asked, and stops where the game ends.",
        );
    }

    if is_perfect(marks) {
        add(
            "exam",
            "It played perfectly in the exam.".into(),
            "No search of a few plies can do that, so be ready to explain how yours does.",
        );
    } else if steps.is_empty() {
        let (drops, moves) = (marks.placement(), marks.movement());
        if 2 * drops.kept * moves.positions < moves.kept * drops.positions {
            steps.push(Step {
                found: "It places its pieces far less well than it moves them.".into(),
                advice: "Most games are decided by the drops. Search them too, and look on into the first moves.",
                section: "exam",
            });
        }
        steps.push(Step {
            found: "No bug was found.".into(),
            advice: "To get stronger, search deeper, or judge positions better. Start with the easiest positions that it got wrong.",
            section: "exam",
        });
    }
    steps
}

fn fault_advice(kind: FaultKind) -> &'static str {
    match kind {
        FaultKind::Crash => {
            "The first such game is below, with the last lines that it printed on stderr."
        }
        FaultKind::IllegalMove => {
            "The first such game is below, with the rule that its move broke."
        }
        FaultKind::TimeForfeit => {
            "It must answer every \"go\" within its limit, and flush its output."
        }
    }
}
