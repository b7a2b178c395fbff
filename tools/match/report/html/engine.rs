//! The section about one engine.

use chessquito::internal::page::{counted, diagram, outside_text, replay};
use chessquito::{Color, Grade, Move, Position, Rules, Verdict};
use maud::{Markup, html};

use crate::play::record::GameRecord;
use crate::report::accuracy::{Accuracy, BadMove};
use crate::report::findings::{Findings, Standing, percent, whole_elo};

pub fn section(findings: &Findings, standing: &Standing) -> Markup {
    let Standing { index, rank, entrant, points, games, conduct, .. } = standing;
    html! {
        section id={ "engine-" (index) } {
            h2 { (rank) ". " (outside_text(&entrant.name)) }
            p.command { (outside_text(&standing.identity())) }
            p {
                @if let Some(rating) = standing.rating {
                    (format!("Rated {} ± {:.0}, with ", whole_elo(rating.elo), rating.error))
                }
                (points) " of " (counted(*games, "point")) "."
                @if let Some((mean, (longest, _))) = conduct.ms_per_move().zip(conduct.longest) {
                    (format!(" A move took {mean:.1} ms on average, and {longest:.1} ms at most."))
                }
            }
            @for (reason, (count, game)) in &conduct.faults {
                (fault(reason, *count, game, findings.plan.rules))
            }
            @if let Some(overruns) = findings.overruns(standing) {
                h3 { "Overruns: " (conduct.overruns) }
                p { (outside_text(&overruns)) }
            } @else if conduct.faults.is_empty() {
                p { "No faults, and no overruns." }
            }
            @if let Some(graded) = standing.accuracy { (accuracy(graded)) }
        }
    }
}

fn fault(reason: &str, count: u64, record: &GameRecord, rules: Rules) -> Markup {
    let title = match reason {
        "crash" => "a crash",
        "illegal-move" => "an illegal move",
        "time-forfeit" => "running out of time",
        other => other,
    };
    html! {
        div.case {
            h3 { (counted(count, "game")) " lost by " (outside_text(title)) }
            p { "Game " (record.number) ": " (players(record)) "." }
            p.said { (outside_text(record.detail.as_deref().unwrap_or_default())) }
            (whole_game(record, rules, None))
        }
    }
}

fn players(record: &GameRecord) -> Markup {
    html! { (outside_text(&record.white)) " against " (outside_text(&record.black)) }
}

fn whole_game(record: &GameRecord, rules: Rules, cited: Option<usize>) -> Markup {
    html! {
        @if let Some(fen) = &record.fen { p.moves { "From " (outside_text(fen)) ":" } }
        @if let Ok(game) = record.game(rules) { (replay(&game, cited)) }
    }
}

fn accuracy(accuracy: &Accuracy) -> Markup {
    const HEADINGS: [&str; 6] = ["Phase", "Share", "Best", "Slower", "Mistakes", "Blunders"];
    html! {
        div.case {
            h3 { "Accuracy" }
            table.grades {
                thead { tr { @for heading in HEADINGS { th { (heading) } } } }
                tbody { @for (phase, tally) in accuracy.phases() { tr {
                    th scope="row" { (phase) }
                    td { (percent(tally.accuracy())) }
                    @for grade in Grade::ALL { td { (tally.count(grade)) } }
                } } }
            }
        }
        @if accuracy.worst.is_empty() {
            p { "None of its moves changed the outcome." }
        } @else {
            h3 { "Its worst moves" }
            div.worst { @for bad_move in &accuracy.worst { (worst_move(bad_move)) } }
        }
    }
}

fn worst_move(BadMove { record, ply, verdict }: &BadMove) -> Markup {
    let Verdict { position, played, best, why, .. } = verdict;
    let figure = |label: &str, class: &'static str, mv: Move, value: String| {
        html! {
            figure {
                (diagram(position, Some((mv, class))))
                figcaption { b class=(class) { (label) } " " (san(position, &[mv])) br; (value) }
            }
        }
    };
    // A reason that starts with a better move is about that one, whose distance is not known.
    let (better, better_value) = match why {
        Some(why) if why.kind.is_miss() && why.line[0] != best.mv => {
            (why.line[0], best.value.outcome().name().into())
        }
        _ => (best.mv, best.value.to_string()),
    };
    html! {
        div.case {
            p {
                "Game " (record.number) ", a " (verdict.grade().name()) " as " (position.turn()) ". "
                (hands_or_count(position))
            }
            div.beside {
                (figure("Played", "played", played.mv, played.value.to_string()))
                (figure("Better", "better", better, better_value))
            }
            @if let Some(why) = why {
                p { (why.text) }
                p.moves { (san(position, &why.line)) }
            }
            p.moves { (position) }
            details {
                summary { "Step through game " (record.number) }
                p.note { (players(record)) ": " (record.result.name()) ", " (record.reason) "." }
                (whole_game(record, position.rules(), Some(*ply)))
            }
        }
    }
}

/// What a diagram does not show.
fn hands_or_count(position: &Position) -> String {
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
