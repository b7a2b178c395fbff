//! The only way for outside text to get into the page.

use chessquito::internal::printable;

/// Text that stays text, and whose direction does not leak into the words around it.
pub fn text(text: &str) -> String {
    let escapes = [('&', "&amp;"), ('<', "&lt;"), ('>', "&gt;"), ('"', "&quot;")];
    let escaped =
        escapes.iter().fold(printable(text), |text, (sign, code)| text.replace(*sign, code));
    format!("<bdi>{escaped}</bdi>")
}

/// Such as "1 game" or "2 games".
pub fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
