//! What the wrong endings have in common. This is certain, whatever the cause.

use chessquito_core::text::counted;

use super::kinds::Kind;
use super::paper::Task;

/// Fewer have much in common by chance.
const MIN_WRONG: usize = 3;

/// What is so of all the `wrong` endings, and not of all that were `asked`. Each follows "in each".
pub fn in_common(wrong: &[&Task], asked: &[&Task]) -> Vec<String> {
    if wrong.len() < MIN_WRONG {
        return Vec::new();
    }
    let all_have =
        |tasks: &[&Task], fact: &String| tasks.iter().all(|task| facts(task).contains(fact));
    let mut shared = facts(wrong[0]);
    shared.retain(|fact| all_have(wrong, fact) && !all_have(asked, fact));
    shared
}

fn facts(task: &Task) -> Vec<String> {
    let position = task.position();
    let (count, limit) = (position.quiet_count(), position.rules().quiet_limit());
    let mut facts = vec![format!("it plays {}", position.turn())];
    facts.push(format!("the quiet count is {count} of {limit}"));
    facts.extend(task.kind.and_then(Kind::reason).map(|reason| format!("the ending is {reason}")));
    if let Some(plies) = task.kind.and_then(Kind::plies) {
        facts.push(format!("the end is {} away", counted(plies.into(), "ply")));
    }
    facts
}
