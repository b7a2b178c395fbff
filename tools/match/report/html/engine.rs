//! The section about one engine.

use chessquito_core::text::counted;
use chessquito_core::{Grade, Rules};
use chessquito_host::engines::FaultKind;
use maud::{Markup, html};

use super::cases::{self, hands_or_count};
use crate::page::{Privacy, outside_text, replay};
use crate::play::record::GameRecord;
use crate::report::accuracy::{Accuracy, BadMove, Moment};
use crate::report::claims::Claims;
use crate::report::findings::{Findings, Standing, percent, whole_elo};
use crate::report::warnings::overruns;

pub fn section(findings: &Findings, standing: &Standing, privacy: &Privacy) -> Markup {
    html! {
        section id={ "engine-" (standing.index) } {
            h2 { @if findings.only_pairing().is_none() { (standing.rank) ". " } (outside_text(&standing.engine.name)) }
            p.command {
                (outside_text(&privacy.home(standing.engine).description()))
                @if let Some(name) = standing.id_name { " (id name: " (privacy.quote(name)) ")" }
            }
            (Games { findings, privacy, names_players: true }.of(standing))
        }
    }
}

/// Shows how engines did in the games of a match.
pub struct Games<'a> {
    pub findings: &'a Findings<'a>,
    pub privacy: &'a Privacy,
    /// A page for one author names nobody else.
    pub names_players: bool,
}

impl Games<'_> {
    pub fn of(&self, standing: &Standing) -> Markup {
        let Standing { points, games, conduct, .. } = standing;
        let rating = standing.rating.zip(standing.rating_error);
        let rating = rating.filter(|_| self.findings.only_pairing().is_none());
        html! {
            p {
                @if let Some((elo, error)) = rating {
                    (format!("Rated {} ± {error:.0}, with ", whole_elo(elo)))
                }
                (points) " of " (counted(*games, "point")) "."
                @if let Some((mean, (longest, _))) = conduct.ms_per_move().zip(conduct.longest) {
                    (format!(" A move took {mean:.1} ms on average, and {longest:.1} ms at most."))
                }
            }
            @for (kind, (count, game)) in &conduct.faults { (self.fault(*kind, *count, game)) }
            @if let Some(overruns) = overruns(self.findings.plan, standing) {
                h3 { "Overruns: " (conduct.overruns) }
                p { (outside_text(&overruns)) }
            } @else if conduct.faults.is_empty() {
                p { "No faults, and no overruns." }
            }
            @if let Some(graded) = standing.accuracy {
                (self.accuracy(graded))
                (self.claims(&graded.claims))
            }
        }
    }

    fn fault(&self, kind: FaultKind, count: u64, record: &GameRecord) -> Markup {
        html! {
            div.case {
                h3 { (counted(count, "game")) " lost by " (fault_in_words(kind)) }
                p {
                    "Game " (record.number)
                    @if self.names_players { ": " (players(record)) }
                    "."
                }
                (cases::fault(record.detail.as_deref().unwrap_or_default(), &record.stderr, self.privacy))
                (whole_game(record, self.findings.plan.rules, None))
            }
        }
    }

    fn accuracy(&self, accuracy: &Accuracy) -> Markup {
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
                div.worst { @for bad_move in &accuracy.worst { (self.worst_move(bad_move)) } }
            }
        }
    }

    fn worst_move(&self, BadMove { moment, verdict }: &BadMove) -> Markup {
        html! {
            div.case {
                p {
                    "Game " (moment.record.number) ", a " (verdict.grade().name())
                    " as " (verdict.position.turn()) ". " (hands_or_count(&verdict.position))
                }
                (cases::mistake(verdict))
                (self.folded_game(moment))
            }
        }
    }

    fn claims(&self, claims: &Claims<Moment>) -> Markup {
        html! {
            @if let Some(summary) = claims.summary() {
                h3 { "What it said" }
                p { (summary) }
                div.worst { @for wrong in claims.examples() {
                    div.case {
                        p {
                            (wrong.kind.title()) ", in game " (wrong.source.record.number) ". "
                            (hands_or_count(&wrong.position))
                        }
                        (cases::claim(wrong, self.privacy))
                        (self.folded_game(&wrong.source))
                    }
                } }
            }
        }
    }

    fn folded_game(&self, Moment { record, ply }: &Moment) -> Markup {
        html! {
            details {
                summary { "Step through game " (record.number) }
                p.note {
                    @if self.names_players { (players(record)) ": " }
                    (record.result.name()) ", " (record.reason) "."
                }
                (whole_game(record, self.findings.plan.rules, Some(*ply)))
            }
        }
    }
}

/// What follows "lost by".
fn fault_in_words(kind: FaultKind) -> &'static str {
    match kind {
        FaultKind::Crash => "a crash",
        FaultKind::IllegalMove => "an illegal move",
        FaultKind::TimeForfeit => "running out of time",
    }
}

fn players(record: &GameRecord) -> Markup {
    html! { (outside_text(&record.white)) " against " (outside_text(&record.black)) }
}

pub fn whole_game(record: &GameRecord, rules: Rules, cited: Option<usize>) -> Markup {
    html! {
        @if let Some(fen) = &record.fen { p.moves { "From " (outside_text(fen)) ":" } }
        @if let Ok(game) = record.game(rules) { (replay(&game, cited)) }
    }
}
