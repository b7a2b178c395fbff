//! Tables for spreadsheets.

use std::io::{self, Write};

use chessquito_core::text::printable;
use csv::{QuoteStyle, Writer, WriterBuilder};

/// A writer of rows, which refuses one of the wrong length. It quotes nothing by itself, so text
/// from outside must pass through [`csv_text`].
pub fn csv_writer<W: Write>(out: W) -> Writer<W> {
    WriterBuilder::new().quote_style(QuoteStyle::Never).from_writer(out)
}

/// A field that a spreadsheet shows as text, and never runs as a formula.
pub fn csv_text(text: &str) -> io::Result<Vec<u8>> {
    let text = without_formulas(text);
    // `csv` would leave out the quotes that tell `007` from a number, and that keep a semicolon or
    // an outer space in its field.
    let needs_quotes =
        text.contains([',', ';', '"']) || text.trim() != text || text.starts_with(char::is_numeric);
    if !needs_quotes {
        return Ok(text.into());
    }
    let mut field = Vec::new();
    WriterBuilder::new()
        .quote_style(QuoteStyle::Always)
        .from_writer(&mut field)
        .write_record([text])?;
    // A row of one field, without its line break.
    field.pop();
    Ok(field)
}

fn without_formulas(text: &str) -> String {
    const SIGNS: [char; 4] = ['=', '+', '-', '@'];
    let guard = if text.trim_start().starts_with(SIGNS) { "'" } else { "" };
    let mut text = format!("{guard}{}", printable(text));
    // In much of Europe, a spreadsheet splits at semicolons, and ignores quotes within a field.
    for sign in SIGNS {
        text = text.replace(&format!(";{sign}"), &format!(";'{sign}"));
    }
    text
}
