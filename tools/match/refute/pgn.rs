//! The game that was found, as PGN with the engine's mistakes marked.

use std::time::SystemTime;

use chessquito_core::{Color, Grade, Record};
use chessquito_host::{OutputKind, Signature};

use super::report::Report;

const EVENT: &str = "chessquito-match refute";
pub const KIND: OutputKind =
    OutputKind { name: "a game that refute wrote", signature: Signature::Pgn(EVENT, |_| true) };
const DEFENDER: &str = "Defender";
/// PGN's glyphs for `?` and `??`.
const MISTAKE: u8 = 2;
const BLUNDER: u8 = 4;

pub fn to_pgn(report: &Report) -> Option<Record> {
    let refutation = report.findings.refutation.as_ref()?;
    let plies = refutation.game.moves().len();
    let (white, black) = match report.side {
        Color::White => (report.name, DEFENDER),
        Color::Black => (DEFENDER, report.name),
    };
    let now = humantime::format_rfc3339_seconds(SystemTime::now()).to_string();
    let record = Record::new(refutation.game.clone())
        .with_tag("Event", EVENT)
        .with_tag("Date", now.split('T').next()?.replace('-', "."))
        .with_tag("White", white)
        .with_tag("Black", black)
        .with_tag("Result", report.result?.name())
        .with_tag("PlyCount", plies);
    let mut record =
        refutation.reason().add_tags(record).with_tag("TimeControl", report.engine.limits.as_tag());

    for ply in 1..=report.opening_plies {
        record.add_comment(ply, "book");
    }
    for mistake in &report.mistakes {
        let is_blunder = Grade::of(mistake.before, mistake.after) == Grade::Blunder;
        record.add_glyph(mistake.ply, if is_blunder { BLUNDER } else { MISTAKE });
        record.add_comment(mistake.ply, &mistake.why.text);
        record.add_variation(mistake.ply, &mistake.right[..1]).expect("the move is legal");
    }
    if refutation.assumed_plies > 0 {
        let note = "The search stopped here. The rest is best play for both sides.";
        record.add_comment(plies - refutation.assumed_plies, note);
    }
    if let Some(fault) = &refutation.fault {
        record.add_comment(plies, &format!("{}: {}", report.side, fault.detail()));
    }
    Some(record)
}
