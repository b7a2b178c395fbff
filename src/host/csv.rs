//! Text for spreadsheets.

/// A CSV field that a spreadsheet shows as text, and never runs as a formula.
pub fn csv_text(text: &str) -> String {
    let guard = if text.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    let text = format!("{guard}{}", crate::text::printable(text));
    // In much of Europe, a spreadsheet splits at semicolons, and ignores quotes within a field.
    let text = ["=", "+", "-", "@"]
        .iter()
        .fold(text, |text, sign| text.replace(&format!(";{sign}"), &format!(";'{sign}")));
    // In quotes, `007` can be told from a number.
    if text.contains([',', ';', '"']) || text.trim() != text || text.starts_with(char::is_numeric) {
        format!("\"{}\"", text.replace('"', "\"\""))
    } else {
        text
    }
}
