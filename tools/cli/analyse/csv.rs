//! The rows of `analyse --batch --csv`.

use std::fmt::{self, Display, Write};
use std::io;

use chessquito_api::{Analysis, Status, ValuedMove};
use chessquito_host::{csv_text, csv_writer};

pub(super) fn header(brief: bool) -> String {
    let lines = if brief { "" } else { "pv,moves," };
    format!("id,variant,fen,status,reason,check,outcome,plies,bestmove,{lines}error")
}

/// Some rows, in memory.
pub(super) struct Rows {
    writer: csv::Writer<Vec<u8>>,
    brief: bool,
    /// The field that is being written. It is kept, since a batch has millions.
    field: String,
}

impl Rows {
    pub fn new(brief: bool) -> Self {
        Self { writer: csv_writer(Vec::new()), brief, field: String::new() }
    }

    /// Only the id is a user's text. No other field has a comma, or starts as a formula does.
    pub fn add(&mut self, id: Option<&str>, answer: &Analysis) -> io::Result<()> {
        let Analysis { variant, fen, status, check, value, bestmove, pv, moves, .. } = answer;
        let (status, reason) = match status {
            Status::Ongoing => ("ongoing", ""),
            Status::Finished { reason, .. } => ("finished", reason.name()),
        };
        self.writer.write_field(id.map(csv_text).transpose()?.unwrap_or_default())?;
        let check = if *check { "true" } else { "false" };
        for field in [variant.name(), fen, status, reason, check, value.outcome().name()] {
            self.writer.write_field(field)?;
        }
        self.write_list(value.plies())?;
        self.write_list(bestmove)?;
        if let Some((pv, moves)) = pv.as_ref().zip(moves.as_ref()) {
            self.write_list(pv)?;
            self.write_list(moves.iter().map(MoveAndValue))?;
        }
        Ok(self.writer.write_record([""])?)
    }

    /// A row that is empty but for its last field.
    pub fn add_error(&mut self, error: &str) -> io::Result<()> {
        for _ in header(self.brief).matches(',') {
            self.writer.write_field("")?;
        }
        Ok(self.writer.write_record([csv_text(error)?])?)
    }

    pub fn into_bytes(self) -> Vec<u8> {
        self.writer.into_inner().expect("memory takes any text")
    }

    /// A field, with a space between each two of its items.
    fn write_list(&mut self, items: impl IntoIterator<Item: Display>) -> csv::Result<()> {
        self.field.clear();
        for item in items {
            write!(self.field, "{item} ").expect("memory takes any text");
        }
        self.writer.write_field(self.field.trim_end())
    }
}

/// Such as `a1a4=win:1`.
struct MoveAndValue<'a>(&'a ValuedMove);

impl Display for MoveAndValue<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ValuedMove { mv, value, .. } = self.0;
        write!(f, "{mv}={}", value.outcome().name())?;
        value.plies().map_or(Ok(()), |plies| write!(f, ":{plies}"))
    }
}
