//! An analysis, for people.

use std::cmp::Ordering;

use chessquito_api as api;
use chessquito_core::text::spaced;
use chessquito_core::{MoveValue, Position};

use super::figures::{Figures, MoveFigures};
use crate::words;

/// The width of the longest value, such as `loss in 100`.
const VALUE_WIDTH: usize = 11;

pub(super) fn brief(position: &Position, analysis: &api::Analysis) -> String {
    with_heading(position, || {
        let best = words::line(position, analysis.bestmove.as_slice());
        vec![format!("{}.\nBest move: {best}", words::verdict(position, analysis.value))]
    })
}

pub(super) fn full(position: &Position, Figures { analysis, moves }: &Figures) -> String {
    with_heading(position, || {
        let line = words::line(position, analysis.pv.as_deref().unwrap_or_default());
        let mut parts =
            vec![format!("{}.\nBest line: {line}", words::verdict(position, analysis.value))];
        if position.is_placing() {
            let value =
                |own: &MoveFigures| MoveValue { mv: own.valued.mv, value: own.valued.value };
            parts.push(words::drop_maps(position, &Vec::from_iter(moves.iter().map(value))));
        }
        parts.push(format!(
            "{}'s moves, with the plies to the end:\n{}",
            position.turn(),
            table(moves)
        ));
        parts
    })
}

/// The diagram, and then `parts` unless the game is over.
fn with_heading(position: &Position, parts: impl FnOnce() -> Vec<String>) -> String {
    let parts =
        position.ending().map_or_else(parts, |ending| vec![words::ending(position, ending)]);
    let (diagram, rules) = (position.diagram(), position.rules());
    format!("{diagram}\nRules: {rules}\nFen: {position}\n\n{}", parts.join("\n\n"))
}

/// There is at least one move.
fn table(moves: &[MoveFigures]) -> String {
    let (has_replies, has_games) = (moves[0].replies.is_some(), moves[0].results.is_some());
    let mut sets: Vec<Vec<&MoveFigures>> = Vec::new();
    for own in moves {
        match sets.iter_mut().find(|set| has_games && set[0].mirror_key == own.mirror_key) {
            Some(set) => set.push(own),
            None => sets.push(vec![own]),
        }
    }
    sets.sort_by(|one, other| best_first(one[0], other[0]));

    let mut heading = format!("  {:<13}{:<VALUE_WIDTH$}", "Move", "Value");
    if has_replies {
        heading += "  Right replies";
    }
    if has_games {
        heading += "    Games    Wins   Draws  Losses  Score  Mirror images";
    }
    let heading = (has_replies || has_games).then_some(heading);
    Vec::from_iter(heading.into_iter().chain(sets.iter().map(|set| row(set)))).join("\n")
}

fn best_first(one: &MoveFigures, other: &MoveFigures) -> Ordering {
    let by_score = one.results.zip(other.results).map(|(own, others)| own.cmp_best_first(others));
    let by_share = one.replies.zip(other.replies).map(|(own, others)| own.cmp_share(others));
    let by_value = other.valued.value.cmp(&one.valued.value);
    by_score.unwrap_or(Ordering::Equal).then(by_value).then(by_share.unwrap_or(Ordering::Equal))
}

/// The first move of `set` stands for the others.
fn row(set: &[&MoveFigures]) -> String {
    let MoveFigures { valued, replies, results, .. } = set[0];
    let value = valued.value.to_string();
    let padding = " ".repeat(VALUE_WIDTH - value.len());
    let value = words::tinted(&value, valued.value.outcome());
    let mut row = format!("  {:<6} {}  {value}{padding}", valued.san, valued.mv);
    if let Some(replies) = replies {
        row += &format!("{:>15}", format!("{} of {}", replies.right, replies.count));
    }
    if let Some(results) = results {
        let score = results.score().map_or("-".into(), |score| format!("{:.0}%", 100.0 * score));
        row += " ";
        for count in [results.games, results.wins, results.draws, results.losses] {
            row += &format!(" {count:>7}");
        }
        row += &format!("{score:>7}  {}", spaced(set[1..].iter().map(|own| &own.valued.san)));
    }
    row.trim_end().into()
}
