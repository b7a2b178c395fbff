//! One position, with what an engine did wrong in it. Every kind of page shows them alike.

use chessquito_core::{Color, Move, Position, Verdict, Why};
use chessquito_host::engines::without_stderr;
use maud::{Markup, html};

use crate::page::{Privacy, diagram};
use crate::report::claims::FalseClaim;

/// The move played beside a better one, and the reason.
pub fn mistake(verdict: &Verdict) -> Markup {
    let Verdict { position, played, best, why, .. } = verdict;
    let figure = |label: &str, class: &'static str, mv: Move, value: String| {
        html! {
            figure {
                (diagram(position, Some((mv, class))))
                figcaption { b class=(class) { (label) } " " (san(position, &[mv])) br; (value) }
            }
        }
    };
    // A reason may speak of another better move, whose distance is not known.
    let (better, better_value) = match why.as_ref().and_then(Why::better_move) {
        Some(better) if better != best.mv => (better, best.value.outcome().name().into()),
        _ => (best.mv, best.value.to_string()),
    };
    html! {
        div.beside {
            (figure("Played", "played", played.mv, played.value.to_string()))
            (figure("Better", "better", better, better_value))
        }
        @if let Some(why) = why {
            p { (why.text) }
            p.moves { (san(position, &why.line)) }
        }
        p.moves { (position) }
    }
}

pub fn claim<Source>(wrong: &FalseClaim<Source>, privacy: &Privacy) -> Markup {
    html! {
        (diagram(&wrong.position, None))
        p { (privacy.quote(&wrong.text())) }
        p.moves { (wrong.position) }
    }
}

/// What is known of a fault. A traceback keeps its lines.
pub fn fault(detail: &str, stderr: &[String], privacy: &Privacy) -> Markup {
    html! {
        p.said { (privacy.quote(without_stderr(detail, stderr))) }
        (privacy.quote_lines(stderr))
    }
}

/// What a diagram does not show.
pub fn hands_or_count(position: &Position) -> String {
    if !position.is_placing() {
        let (count, limit) = (position.quiet_count(), position.rules().quiet_limit());
        return format!("Quiet count: {count} of {limit}.").replace(' ', "\u{a0}");
    }
    let [white, black] = Color::ALL.map(|color| {
        position.hand(color).iter().map(|piece| piece.name()).collect::<Vec<_>>().join(", ")
    });
    if white.is_empty() {
        format!("Black holds: {black}.")
    } else {
        format!("White holds: {white}. Black holds: {black}.")
    }
}

fn san(start: &Position, line: &[Move]) -> String {
    start.san_line(line).unwrap_or_default()
}
