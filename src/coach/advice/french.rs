//! Advice in French.

use super::fact::{Comparison, Fact, Seen};
use crate::coach::grammar::{Article, counted, is_feminine, side};
use crate::coach::message::Voice;
use crate::rules::{Color, Outcome};

pub(in crate::coach) fn text(
    comparison: &Comparison,
    Voice { mover, is_to_mover }: Voice,
) -> String {
    let your = if is_to_mover { Article::Your } else { Article::Colored(mover) };
    let pieces =
        if is_to_mover { "tes pièces".into() } else { format!("les pièces {}", colored(mover)) };
    let takers = if is_to_mover {
        ["tu prends".into(), "l’autre prend".into()]
    } else {
        [mover, !mover].map(|color| format!("les {} prennent", side(color)))
    };
    match comparison {
        Comparison::ByHeart { piece, to, is_first } => {
            let (drop, piece) =
                (if *is_first { "première" } else { "deuxième" }, your.with(*piece));
            format!("Ici, la {drop} pose du plan est {piece} en {to}, et cela gagne.")
        }
        Comparison::Facts { played, better, outcome } => {
            let result = match outcome {
                Outcome::Win => "gagne",
                Outcome::Draw => "donne l’égalité",
                Outcome::Loss => "résiste plus longtemps",
            };
            let first = clause(played, false, your, &pieces, &takers);
            let second = clause(better, better.piece == played.piece, your, &pieces, &takers);
            format!("{first}. {second}, et cela {result}.")
        }
    }
}

fn colored(color: Color) -> &'static str {
    match color {
        Color::White => "blanches",
        Color::Black => "noires",
    }
}

/// A piece that `was_named` becomes a pronoun.
fn clause(
    Seen { piece, to, fact, is_lesser, .. }: &Seen,
    was_named: bool,
    your: Article,
    pieces: &str,
    [you_take, they_take]: &[String; 2],
) -> String {
    let (pronoun, e) = if is_feminine(*piece) { ("elle", "e") } else { ("il", "") };
    let [attacks, attack, takes] = if *is_lesser {
        ["n’attaque que", "n’attaquent que", "ne prend que"]
    } else {
        ["attaque", "attaquent", "prend"]
    };
    let predicate = match fact {
        Fact::Attacks(targets) if targets.is_empty() => "n’attaque rien".into(),
        Fact::Attacks(targets) => format!("{attacks} {}", Article::The.list(targets)),
        Fact::AttackedBy(attackers) if attackers.is_empty() => format!("n’est pas attaqué{e}"),
        Fact::AttackedBy(attackers) => {
            format!("est attaqué{e} par {}", Article::The.list(attackers))
        }
        Fact::ProtectedBy(protectors) if protectors.is_empty() => format!("n’est pas protégé{e}"),
        Fact::ProtectedBy(protectors) => format!("est protégé{e} par {}", your.list(protectors)),
        Fact::Squares(count) => format!("{attacks} {}", squares(*count)),
        Fact::TeamSquares(count) => {
            return format!(
                "Avec {} en {to}, {pieces} {attack} {}",
                your.with(*piece),
                squares(*count)
            );
        }
        Fact::IsCentral(true) => "est au centre".into(),
        Fact::IsCentral(false) => "est au bord".into(),
        Fact::Takes(None) => "ne prend rien".into(),
        Fact::Takes(Some(victim)) => format!("{takes} {}", Article::The.with(*victim)),
        Fact::Leaves { attacker, victim } if victim == piece => {
            format!("peut être pris{e} par {}", Article::The.with(*attacker))
        }
        Fact::Leaves { attacker, victim } => {
            format!("laisse {} prendre {}", Article::The.with(*attacker), your.with(*victim))
        }
        Fact::LeavesNothing => "ne laisse rien à prendre".into(),
        Fact::Saves(saved) if saved == piece => format!("ne peut pas être pris{e}"),
        Fact::Saves(saved) => format!("sauve {}", your.with(*saved)),
        Fact::Count { taken, given, gain } => {
            let better = |gain| format!(", soit {} de mieux", counted(gain as u64, "point"));
            let (piece, gain) = (your.with(*piece), gain.map_or(String::new(), better));
            return format!(
                "Avec {piece} en {to}, {you_take} {taken} et {they_take} {given}{gain}"
            );
        }
    };
    let subject = if was_named { pronoun.into() } else { your.with(*piece) };
    format!("En {to}, {subject} {predicate}")
}

fn squares(count: usize) -> String {
    counted(count as u64, "case")
}
