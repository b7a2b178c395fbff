//! The standings, for a spreadsheet.

use std::io::{self, Write};

use chessquito::internal::csv_text;

use super::findings::Findings;

pub fn write(out: &mut dyn Write, findings: &Findings) -> io::Result<()> {
    writeln!(
        out,
        "name,rating,rating_error,points,games,faults,overruns,rank,accuracy,command,dir,id_name"
    )?;
    let number = |number: Option<f64>| number.map(|number| number.to_string()).unwrap_or_default();
    findings.standings.iter().try_for_each(|standing| {
        let accuracy = standing.accuracy.and_then(|accuracy| accuracy.total().accuracy());
        let fields = [
            csv_text(&standing.entrant.name),
            number(standing.rating.map(|rating| rating.elo)),
            number(standing.rating.map(|rating| rating.error)),
            standing.points.to_string(),
            standing.games.to_string(),
            standing.conduct.fault_count().to_string(),
            standing.conduct.overruns.to_string(),
            standing.rank.to_string(),
            number(accuracy.map(|share| (share * 1e4).round() / 1e4)),
            csv_text(&standing.entrant.command_line()),
            csv_text(standing.entrant.dir.as_deref().unwrap_or_default()),
            csv_text(standing.id_name.unwrap_or_default()),
        ];
        writeln!(out, "{}", fields.join(","))
    })
}
