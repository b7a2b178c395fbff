//! Shows outside text without letting it hide anything, or steer a terminal.

use std::fmt::{Display, Write};

/// Whether a character takes no room: a joiner, a soft hyphen, a mark of direction or of byte order.
pub fn is_invisible(c: char) -> bool {
    matches!(c, '\u{ad}' | '\u{34f}' | '\u{61c}' | '\u{180e}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{206f}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}')
}

/// `text`, cut to a length that suits an error message.
pub fn excerpt(text: &str) -> String {
    const MAX_QUOTED: usize = 80;
    let shown: String = text.chars().take(MAX_QUOTED).collect();
    if shown.len() < text.len() { shown + "…" } else { shown }
}

/// An excerpt in quotes, on one line. A character that cannot be seen, or that looks like a space
/// and is none, is shown by its code.
pub fn quote(text: &str) -> String {
    quote_whole(&excerpt(text))
}

/// The same, with nothing cut.
pub fn quote_whole(text: &str) -> String {
    let is_hidden = |c: char| {
        let is_blank = matches!(c, '\u{115f}' | '\u{1160}' | '\u{2800}' | '\u{3164}' | '\u{ffa0}' | '\u{fff9}'..='\u{fffc}' | '\u{e0000}'..='\u{e0fff}');
        c != ' ' && (c.is_control() || c.is_whitespace() || is_invisible(c) || is_blank)
    };
    format!("\"{}\"", escape(text, is_hidden))
}

/// `text` with its control characters spelled out.
pub fn printable(text: &str) -> String {
    escape(text, char::is_control)
}

fn escape(text: &str, is_escaped: impl Fn(char) -> bool) -> String {
    let mut shown = String::new();
    for c in text.chars() {
        if is_escaped(c) { shown.extend(c.escape_default()) } else { shown.push(c) }
    }
    shown
}

/// The items, with a space between each two.
pub fn spaced(items: impl IntoIterator<Item: Display>) -> String {
    let (mut text, mut space) = (String::new(), "");
    for item in items {
        write!(text, "{space}{item}").expect("a string takes any text");
        space = " ";
    }
    text
}
