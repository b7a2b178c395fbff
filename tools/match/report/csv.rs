//! The standings, for a spreadsheet.

use std::io::{self, Write};

use chessquito_host::{OutputKind, Signature, csv_text, csv_writer};

use super::findings::Findings;

const HEADER: &str = "name,rating,rating_error,points,games,faults,overruns,rank,accuracy,command,dir,id_name,limits";
/// That of version 0.2.
const EARLIER_HEADER: &str =
    "name,rating,rating_error,points,games,faults,overruns,rank,accuracy,command,dir,id_name";
pub const KIND: OutputKind = OutputKind {
    name: "the standings of a match",
    signature: Signature::Csv(&[HEADER, EARLIER_HEADER]),
};

pub fn write(out: &mut dyn Write, findings: &Findings) -> io::Result<()> {
    let mut rows = csv_writer(out);
    rows.write_record(HEADER.split(','))?;
    for standing in &findings.standings {
        let accuracy = standing.accuracy.and_then(|accuracy| accuracy.total().accuracy());
        let numbers = [
            standing.rating,
            standing.rating_error,
            Some(standing.points),
            Some(standing.games as f64),
            Some(standing.conduct.fault_count() as f64),
            Some(standing.conduct.overruns as f64),
            Some(standing.rank as f64),
            accuracy.map(|share| (share * 1e4).round() / 1e4),
        ];
        rows.write_field(csv_text(&standing.engine.name)?)?;
        for number in numbers {
            rows.write_field(number.map(|number| number.to_string()).unwrap_or_default())?;
        }
        rows.write_record([
            csv_text(&standing.engine.command_line())?,
            csv_text(standing.engine.dir.as_deref().unwrap_or_default())?,
            csv_text(standing.id_name.unwrap_or_default())?,
            csv_text(&standing.engine.limits.to_string())?,
        ])?;
    }
    rows.flush()
}
