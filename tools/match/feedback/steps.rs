//! What an author should do next, the most pressing first.

use chessquito_core::text::counted;
use chessquito_host::engines::FaultKind;

use super::profile::Profile;
use super::remarks::is_perfect;
use crate::check::{Finding, PV_TEST};
use crate::exam::{LikelyBug, Marks};
use crate::report::claims::SHORT_MATE_ADVICE;

pub struct Step {
    /// The `id` of the section that shows it.
    pub section: &'static str,
    /// What was found, in a sentence.
    pub found: String,
    pub said: Option<Said>,
    pub advice: String,
}

/// What went wrong, with the entry's last lines on stderr.
pub struct Said {
    pub detail: String,
    pub stderr: Vec<String>,
}

impl Step {
    fn new(section: &'static str, found: impl Into<String>, advice: impl Into<String>) -> Self {
        Self { section, found: found.into(), said: None, advice: advice.into() }
    }

    fn quoting(self, detail: &str, stderr: &[String]) -> Self {
        Self { said: Some(Said { detail: detail.into(), stderr: stderr.into() }), ..self }
    }
}

pub fn steps(profile: &Profile) -> Vec<Step> {
    let kinds = [FaultKind::Crash, FaultKind::IllegalMove, FaultKind::TimeForfeit];
    let mut steps: Vec<Step> = cannot_play(profile).into_iter().collect();
    steps.extend(kinds.into_iter().filter_map(|kind| faults(profile, kind)));
    steps.extend(failed_test(profile, |title| title != PV_TEST));
    steps.extend(profile.exam.and_then(bug));
    let has_bug = !steps.is_empty();
    // These lose no game.
    steps.extend(claims(profile));
    steps.extend(failed_test(profile, |title| title == PV_TEST));
    steps.extend(overruns(profile));
    if let Some(marks) = profile.exam.filter(|marks| !has_bug || is_perfect(marks)) {
        steps.extend(strength(marks));
    }
    steps
}

fn cannot_play(profile: &Profile) -> Option<Step> {
    if let Some(error) = &profile.entry.start_error {
        let advice =
            "See that the command is right, and that you handed in every file that it needs.";
        return Some(
            Step::new("check", "Its program could not be started.", advice).quoting(error, &[]),
        );
    }
    let cause = profile.absence.filter(|_| profile.entry.can_start && profile.exam.is_none())?;
    let advice = "It must list the variant, each house rule and each option that it is given.";
    Some(Step::new("games", "It cannot play as this tournament asks.", advice).quoting(cause, &[]))
}

/// One step for a kind of fault, wherever it happened, with the first as its example.
fn faults(profile: &Profile, kind: FaultKind) -> Option<Step> {
    let (deed, advice) = match kind {
        FaultKind::Crash => ("crashed", "Mend this first."),
        FaultKind::IllegalMove => ("played an illegal move", "Mend its rules first."),
        FaultKind::TimeForfeit => (
            "gave no answer in time",
            "It must answer every \"go\" within its limit, and flush its output.",
        ),
    };
    let (mut places, mut examples) = (Vec::new(), Vec::new());
    let mut in_check = 0;
    for finding in &profile.entry.check {
        if let Finding::Failed { fault, why, causes, talk, .. } = finding
            && *fault == Some(kind)
        {
            let stderr = talk.iter().filter(|line| line.mark == '!').map(|line| line.text.clone());
            let advice = guess(profile).or(causes.first()).map_or(advice, String::as_str);
            examples.push(Step::new("check", "", advice).quoting(why, &stderr.collect::<Vec<_>>()));
            in_check += 1;
        }
    }
    places.extend((in_check > 0).then(|| format!("{} of the check", counted(in_check, "test"))));

    let in_exam = profile.exam.iter().flat_map(|marks| marks.faults());
    let in_exam: Vec<_> = in_exam.filter(|fault| fault.kind() == kind).collect();
    if let Some(fault) = in_exam.first() {
        places.push(format!("{} of the exam", counted(in_exam.len() as u64, "position")));
        examples.push(Step::new("exam", "", advice).quoting(fault.detail(), fault.stderr()));
    }
    if let Some((count, game)) =
        profile.games.and_then(|(standing, _)| standing.conduct.faults.get(&kind))
    {
        places.push(counted(*count, "game"));
        let detail = game.detail.as_deref().unwrap_or_default();
        examples.push(Step::new("games", "", advice).quoting(detail, &game.stderr));
    }

    let found = if profile.entry.can_start {
        format!("It {deed} in {}.", places.join(", and in "))
    } else {
        format!("It {deed}, before it could start a game.")
    };
    Some(Step { found, ..examples.into_iter().next()? })
}

/// The one cause that would explain the failures of the check.
fn guess<'a>(profile: &Profile<'a>) -> Option<&'a String> {
    profile.entry.check.iter().find_map(|finding| match finding {
        Finding::Guess(text) => Some(text),
        _ => None,
    })
}

/// The first test of the check that it failed by a wrong answer.
fn failed_test(profile: &Profile, is_wanted: impl Fn(&str) -> bool) -> Option<Step> {
    profile.entry.check.iter().find_map(|finding| match finding {
        Finding::Failed { title, fault: None, why, causes, .. } if is_wanted(title) => {
            let advice = guess(profile).filter(|_| title != PV_TEST).or(causes.first());
            let advice = advice
                .map_or("The check shows the lines that were sent and received.", String::as_str);
            Some(
                Step::new("check", format!("It failed this test: {title}."), advice)
                    .quoting(why, &[]),
            )
        }
        _ => None,
    })
}

fn bug(marks: &Marks) -> Option<Step> {
    if let Some(LikelyBug { bug, evidence }) = &marks.bug {
        return Some(Step::new(
            "exam",
            format!("It probably {}.", bug.text),
            format!("{evidence} {}", bug.advice),
        ));
    }
    let wrong = marks.endings_in_sight().wrong();
    (wrong > 0 && marks.faults().next().is_none()).then(|| {
        let advice = "Each is decided within three plies, and within its depth. Follow your search through one of them.";
        let shared = marks.in_common().map(|shared| shared + " ").unwrap_or_default();
        Step::new("exam", format!("It got {} wrong that a sound search gets.", counted(wrong as u64, "ending")), shared + advice)
    })
}

fn claims(profile: &Profile) -> Vec<Step> {
    let all = profile.claim_counts();
    let in_exam = profile.exam.map(|marks| marks.claims.counts).unwrap_or_default();
    let step = |count: u64, in_exam: u64, verb: &str, noun: &str, advice: &str| {
        let section = if in_exam > 0 { "exam" } else { "games" };
        let places = format!("{in_exam} in the exam, and {} in its games", count - in_exam);
        (count > 0).then(|| {
            Step::new(section, format!("It {verb} {}: {places}.", counted(count, noun)), advice)
        })
    };
    let steps = [
        step(
            all.false_mates,
            in_exam.false_mates,
            "announced",
            "false mate",
            "Say \"mate N\" only when the search has proved the result. N counts moves, and \"mate 1\" means that this very move wins. Give any other score as \"cp\".",
        ),
        step(
            all.illegal_lines,
            in_exam.illegal_lines,
            "printed",
            "illegal line",
            "A \"pv\" lists the moves of both sides in turn, from the position that was asked, and stops where the game ends.",
        ),
        step(all.short_mates, in_exam.short_mates, "was one short in", "mate", SHORT_MATE_ADVICE),
    ];
    steps.into_iter().flatten().collect()
}

fn overruns(profile: &Profile) -> Option<Step> {
    let count =
        profile.games.map(|(standing, _)| standing.conduct.overruns).filter(|&count| count > 0)?;
    let advice = "That cost it no game. Look at the time during the search, and stop a little before it is up.";
    Some(Step::new("games", format!("It took too long over {}.", counted(count, "move")), advice))
}

/// For an engine with no bug in its play.
fn strength(marks: &Marks) -> Vec<Step> {
    if is_perfect(marks) {
        let advice = "No search of a few plies can do that, so be ready to explain how yours does.";
        return vec![Step::new("exam", "It played perfectly in the exam.", advice)];
    }
    let (drops, moves) = (marks.placement(), marks.movement());
    let mut steps = Vec::new();
    if 2 * drops.kept * moves.positions < moves.kept * drops.positions {
        let advice = "Most games are decided by the drops. Search them too, and look on into the first moves.";
        steps.push(Step::new(
            "exam",
            "It places its pieces far less well than it moves them.",
            advice,
        ));
    }
    let advice = "To get stronger, search deeper, or judge positions better. Start with the easiest positions that it got wrong.";
    steps.push(Step::new("exam", "No bug was found in its play.", advice));
    steps
}
