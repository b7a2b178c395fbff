//! The section about one engine.

use chessquito::{Color, Grade, Rules, Verdict};

use super::diagram::diagram;
use super::markup::{counted, text};
use crate::play::record::GameRecord;
use crate::report::accuracy::Accuracy;
use crate::report::findings::{Findings, Standing, percent};

pub fn section(findings: &Findings, standing: &Standing) -> String {
    let Standing { index, rank, entrant, points, games, conduct, .. } = standing;
    let rating = standing.rating.map(|rating| {
        format!("Rated {:.0} ± {:.0}, with ", rating.elo.round() + 0.0, rating.error)
    });
    let pace = conduct.ms_per_move().zip(conduct.longest).map(|(mean, (longest, _))| {
        format!(" A move took {mean:.1} ms on average, and {longest:.1} ms at most.")
    });
    let mut html = format!(
        "<section id=\"engine-{index}\"><h2>{rank}. {}</h2>\n<p class=\"command\">{}</p>\n<p>{}{points} of {}.{}</p>\n",
        text(&entrant.name),
        text(&standing.identity()),
        rating.unwrap_or_default(),
        counted(*games, "point"),
        pace.unwrap_or_default(),
    );
    for (reason, (count, game)) in &conduct.faults {
        html += &fault(reason, *count, game, findings.plan.rules);
    }
    match findings.overruns(standing) {
        Some(overruns) => {
            html +=
                &format!("<h3>Overruns: {}</h3>\n<p>{}</p>\n", conduct.overruns, text(&overruns))
        }
        None if conduct.faults.is_empty() => html += "<p>No faults, and no overruns.</p>\n",
        None => {}
    }
    html.extend(standing.accuracy.map(accuracy));
    html + "</section>\n"
}

fn fault(reason: &str, count: u64, record: &GameRecord, rules: Rules) -> String {
    let title = match reason {
        "crash" => "a crash",
        "illegal-move" => "an illegal move",
        "time-forfeit" => "running out of time",
        other => other,
    };
    let (picture, moves) = record.game(rules).map_or_else(
        |_| Default::default(),
        |game| {
            (
                diagram(game.position(), None),
                game.start().san_line(game.moves()).unwrap_or_default(),
            )
        },
    );
    let start = record.fen.as_ref().map(|fen| format!("From {fen}: ")).unwrap_or_default();
    format!(
        "<div class=\"case\"><h3>{} lost by {}</h3>\n<div class=\"fault\">{picture}<div><p>Game {}: {} against {}.</p><p class=\"said\">{}</p><p class=\"moves\">{}</p></div></div></div>\n",
        counted(count, "game"),
        text(title),
        record.number,
        text(&record.white),
        text(&record.black),
        text(record.detail.as_deref().unwrap_or_default()),
        text(&(start + &moves)),
    )
}

fn accuracy(accuracy: &Accuracy) -> String {
    let rows = accuracy.phases().map(|(phase, tally)| {
        let counts = Grade::ALL.map(|grade| format!("<td>{}", tally.count(grade))).concat();
        format!("<tr><th scope=\"row\">{phase}<td>{}{counts}\n", percent(tally.accuracy()))
    });
    let worst: String =
        accuracy.worst.iter().map(|(game, verdict)| worst_move(*game, verdict)).collect();
    format!(
        "<div class=\"case\"><h3>Accuracy</h3>\n<table class=\"grades\"><thead><tr><th>Phase<th>Share<th>Best<th>Slower<th>Mistakes<th>Blunders<tbody>\n{}</table></div>\n{}",
        rows.concat(),
        if worst.is_empty() {
            "<p>None of its moves changed the outcome.</p>\n".into()
        } else {
            format!("<h3>Its worst moves</h3>\n<div class=\"worst\">{worst}</div>\n")
        },
    )
}

fn worst_move(game: usize, verdict: &Verdict) -> String {
    let position = &verdict.position;
    let figure = |label: &str, class, mv, value: String| {
        let (picture, san) =
            (diagram(position, Some((mv, class))), position.san_line(&[mv]).unwrap_or_default());
        format!(
            "<figure>{picture}<figcaption><b class=\"{class}\">{label}</b> {san}<br>{value}</figcaption></figure>"
        )
    };
    let hand = |color: Color| {
        position.hand(color).iter().map(|piece| piece.name()).collect::<Vec<_>>().join(", ")
    };
    let state = match Color::ALL.map(hand) {
        _ if !position.is_placing() => {
            format!(
                "Quiet&nbsp;count:&nbsp;{}&nbsp;of&nbsp;{}.",
                position.quiet_count(),
                position.rules().quiet_limit()
            )
        }
        [white, black] if white.is_empty() => format!("Black holds: {black}."),
        [white, black] => format!("White holds: {white}. Black holds: {black}."),
    };
    let reason = verdict.why.as_ref().map(|why| {
        let line = position.san_line(&why.line).unwrap_or_default();
        format!("<p>{}</p><p class=\"moves\">{line}</p>", text(&why.text))
    });
    // A reason that starts with a better move is about that one.
    let better = verdict.why.as_ref().filter(|why| why.kind.is_miss()).map(|why| why.line[0]);
    let better = better.filter(|&mv| mv != verdict.best.mv);
    format!(
        "<div class=\"case\"><p>Game {game}, a {} as {}. {state}</p><div class=\"beside\">{}{}</div>{}<p class=\"moves\">{position}</p></div>\n",
        verdict.grade().name(),
        position.turn(),
        figure("Played", "played", verdict.played.mv, verdict.played.value.to_string()),
        match better {
            Some(mv) => figure("Better", "better", mv, verdict.best.value.outcome().name().into()),
            None => figure("Better", "better", verdict.best.mv, verdict.best.value.to_string()),
        },
        reason.unwrap_or_default(),
    )
}
