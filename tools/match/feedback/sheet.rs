//! `marks.csv`: a row for each entry, in the order in which they were entered.

use std::io::{self, Write};

use chessquito_host::{OutputKind, Signature, csv_text, csv_writer};

use super::profile::Profile;

const HEADER: &str = "name,failed_tests,positions,kept,endings,endings_kept,false_mates,illegal_lines,\
                      rank,rating,rating_error,points,games,faults,overruns,accuracy,\
                      likely_bugs,left_out,remarks,page";
pub const KIND: OutputKind =
    OutputKind { name: "a sheet of marks with our columns", signature: Signature::Csv(&[HEADER]) };

pub fn write(out: &mut dyn Write, profiles: &[Profile]) -> io::Result<()> {
    let mut rows = csv_writer(out);
    rows.write_record(HEADER.split(','))?;
    for profile in profiles {
        let Profile { entry, exam, .. } = profile;
        let standing = profile.games.map(|(standing, _)| standing);
        let claims = profile.claim_counts();
        let accuracy = standing.and_then(|standing| standing.accuracy?.total().accuracy());
        let numbers = [
            entry.start_error.is_none().then(|| entry.failed_tests().count() as f64),
            exam.map(|marks| marks.main().positions as f64),
            exam.map(|marks| marks.main().kept as f64),
            exam.map(|marks| marks.endings().positions as f64),
            exam.map(|marks| marks.endings().kept as f64),
            exam.map(|_| claims.false_mates as f64),
            exam.map(|_| claims.illegal_lines as f64),
            standing.map(|standing| standing.rank as f64),
            standing.and_then(|standing| standing.rating),
            standing.and_then(|standing| standing.rating_error),
            standing.map(|standing| standing.points),
            standing.map(|standing| standing.games as f64),
            standing.map(|standing| standing.conduct.fault_count() as f64),
            standing.map(|standing| standing.conduct.overruns as f64),
            accuracy.map(|share| (share * 1e4).round() / 1e4),
        ];
        rows.write_field(csv_text(&entry.engine.name)?)?;
        for number in numbers {
            rows.write_field(number.map(|number| number.to_string()).unwrap_or_default())?;
        }
        rows.write_record([
            csv_text(exam.map(|marks| marks.bug_name()).unwrap_or_default())?,
            csv_text(profile.absence.unwrap_or_default())?,
            csv_text(&profile.remarks.join(" "))?,
            csv_text(&profile.page)?,
        ])?;
    }
    rows.flush()
}
