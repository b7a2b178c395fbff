//! Advice in English.

use super::fact::{Comparison, Fact, Seen};
use crate::coach::message::{Voice, english_list as list};
use crate::rules::Outcome;
use crate::text::counted;

pub(in crate::coach) fn text(
    comparison: &Comparison,
    Voice { mover, is_to_mover }: Voice,
) -> String {
    let (your, your_own) =
        if is_to_mover { ("your".into(), "your") } else { (format!("{mover}'s"), "their") };
    let takers = if is_to_mover {
        ["you take".into(), "they take".into()]
    } else {
        [mover, !mover].map(|side| format!("{side} takes"))
    };
    match comparison {
        Comparison::ByHeart { piece, to, is_first } => {
            let drop = if *is_first { "first" } else { "second" };
            format!("The plan's {drop} drop here is {your} {piece} on {to}, and that wins.")
        }
        Comparison::Facts { played, better, outcome } => {
            let first = clause(played, &format!("{your} {}", played.piece), your_own, &takers);
            let piece = if better.piece == played.piece {
                "it".into()
            } else {
                format!("{your_own} {}", better.piece)
            };
            let result = match outcome {
                Outcome::Win => "wins",
                Outcome::Draw => "draws",
                Outcome::Loss => "holds out longer",
            };
            format!("{first}. {}, and that {result}.", clause(better, &piece, your_own, &takers))
        }
    }
}

/// `subject` names the piece.
fn clause(
    Seen { piece, to, fact, is_lesser, .. }: &Seen,
    subject: &str,
    your: &str,
    [you_take, they_take]: &[String; 2],
) -> String {
    let only = if *is_lesser { "only " } else { "" };
    let predicate = match fact {
        Fact::Attacks(targets) if targets.is_empty() => "attacks nothing".into(),
        Fact::Attacks(targets) => format!("attacks {only}{}", list("the", targets)),
        Fact::AttackedBy(attackers) if attackers.is_empty() => "is not attacked".into(),
        Fact::AttackedBy(attackers) => format!("is attacked by {}", list("the", attackers)),
        Fact::ProtectedBy(protectors) if protectors.is_empty() => "is not protected".into(),
        Fact::ProtectedBy(protectors) => format!("is protected by {}", list(your, protectors)),
        Fact::Squares(count) => format!("attacks {only}{}", squares(*count)),
        Fact::TeamSquares(count) => {
            return format!(
                "With {subject} on {to}, {your} pieces attack {only}{}",
                squares(*count)
            );
        }
        Fact::IsCentral(true) => "is in the middle".into(),
        Fact::IsCentral(false) => "is on the edge".into(),
        Fact::Takes(None) => "takes nothing".into(),
        Fact::Takes(Some(victim)) => format!("takes {only}the {victim}"),
        Fact::Leaves { attacker, victim } if victim == piece => {
            format!("can be taken by the {attacker}")
        }
        Fact::Leaves { attacker, victim } => format!("lets the {attacker} take {your} {victim}"),
        Fact::LeavesNothing => "leaves nothing to be taken".into(),
        Fact::Saves(saved) if saved == piece => "cannot be taken".into(),
        Fact::Saves(saved) => format!("saves {your} {saved}"),
        Fact::Count { taken, given, gain } => {
            let better = |gain| format!(", which is {} better", counted(gain as u64, "point"));
            let gain = gain.map_or(String::new(), better);
            return format!(
                "With {subject} on {to}, {you_take} {taken} and {they_take} {given}{gain}"
            );
        }
    };
    format!("On {to}, {subject} {predicate}")
}

fn squares(count: usize) -> String {
    counted(count as u64, "square")
}
