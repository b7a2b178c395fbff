//! The scores of an exam, for a spreadsheet.

use std::io::{self, Write};

use chessquito_host::{OutputKind, Signature, csv_text, csv_writer};

use super::marks::Marks;

const HEADER: &str = "name,positions,kept,faults,ms_per_move,endings,endings_kept,tactics,tactics_kept,\
                      scores,false_mates,illegal_lines,likely_bugs,command,dir";
pub const KIND: OutputKind =
    OutputKind { name: "the scores of an exam", signature: Signature::Csv(&[HEADER]) };

pub fn write(out: &mut dyn Write, ranked: &[&Marks]) -> io::Result<()> {
    let mut rows = csv_writer(out);
    rows.write_record(HEADER.split(','))?;
    for marks in ranked {
        let (engine, claims) = (&marks.sheet.engine, marks.claims.counts);
        let (main, endings, tactics) = (marks.main(), marks.endings(), marks.tactics());
        rows.write_field(csv_text(&engine.name)?)?;
        for count in [main.positions, main.kept, marks.faults().count()] {
            rows.write_field(count.to_string())?;
        }
        rows.write_field(marks.ms_per_move().map(|ms| format!("{ms:.1}")).unwrap_or_default())?;
        for count in [endings.positions, endings.kept, tactics.positions, tactics.kept] {
            rows.write_field(count.to_string())?;
        }
        for count in [claims.scores, claims.false_mates, claims.illegal_lines] {
            rows.write_field(count.to_string())?;
        }
        rows.write_record([
            csv_text(marks.bug_name())?,
            csv_text(&engine.command_line())?,
            csv_text(engine.dir.as_deref().unwrap_or_default())?,
        ])?;
    }
    rows.flush()
}
