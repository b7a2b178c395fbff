//! The rows of `analyse --batch --csv`.

use std::io::{self, Write};

use crate::api::{Analysis, Status};
use crate::host::csv_text;

pub(super) fn header(brief: bool) -> String {
    let lines = if brief { "" } else { "pv,moves," };
    format!("id,variant,fen,status,reason,check,outcome,plies,bestmove,{lines}error")
}

/// Only the id is a user's text. No other field has a comma, or starts as a formula does.
pub(super) fn write_row(out: &mut Vec<u8>, id: Option<&str>, answer: &Analysis) -> io::Result<()> {
    let Analysis { variant, fen, status, check, value, bestmove, pv, moves } = answer;
    let (status, reason) = match status {
        Status::Ongoing => ("ongoing", ""),
        Status::Finished { reason, .. } => ("finished", reason.name()),
    };
    let id = id.map(csv_text).unwrap_or_default();
    let check = if *check { "true" } else { "false" };
    for field in [&id, variant.name(), fen, status, reason, check, value.outcome().name()] {
        out.extend(field.as_bytes());
        out.push(b',');
    }
    write_list(out, value.plies(), |out, plies| write!(out, "{plies}"))?;
    write_list(out, bestmove, |out, mv| write!(out, "{mv}"))?;
    if let Some((pv, moves)) = pv.as_ref().zip(moves.as_ref()) {
        write_list(out, pv, |out, mv| write!(out, "{mv}"))?;
        write_list(out, moves, |out, valued| {
            write!(out, "{}={}", valued.mv, valued.value.outcome().name())?;
            valued.value.plies().map_or(Ok(()), |plies| write!(out, ":{plies}"))
        })?;
    }
    Ok(())
}

/// A field, with a space between each two of its items.
fn write_list<T>(
    out: &mut Vec<u8>,
    items: impl IntoIterator<Item = T>,
    write: impl Fn(&mut Vec<u8>, T) -> io::Result<()>,
) -> io::Result<()> {
    for (index, item) in items.into_iter().enumerate() {
        out.extend((index > 0).then_some(b' '));
        write(out, item)?;
    }
    out.write_all(b",")
}

/// A row that is empty but for its last field.
pub(super) fn write_error(out: &mut Vec<u8>, brief: bool, error: &str) -> io::Result<()> {
    write!(out, "{}{}", header(brief).replace(|c| c != ',', ""), csv_text(error))
}
