//! The parts of a page that needs no other file, and can be printed.

mod replay;

use maud::{DOCTYPE, Markup, PreEscaped, html};

use crate::notation::svg::{movable, parts};
use crate::text::printable;
use crate::{Move, Position, Variant};

pub use replay::replay;

const STYLE: &str = concat!(include_str!("page.css"), include_str!("replay.css"));
/// Even text that slipped past the escaping could neither run nor fetch anything.
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; img-src data:";

/// A whole page, whose diagrams are of `variant`. Its `own_style` comes after the shared one.
pub fn document(title: &str, own_style: &'static str, variant: Variant, content: Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            meta charset="utf-8";
            meta name="viewport" content="width=device-width, initial-scale=1";
            meta http-equiv="Content-Security-Policy" content=(POLICY);
            link rel="icon" href="data:,";
            style { (PreEscaped(STYLE)) (PreEscaped(movable::shared_style())) (PreEscaped(own_style)) }
            title { (title) }
            (PreEscaped(parts::definitions(variant)))
            main {
                h1 { (title) }
                (content)
            }
        }
        "\n"
    };
    page.into_string()
}

/// A position, and perhaps a move on it, whose colour is that of the class `played` or `better`.
pub fn diagram(position: &Position, shown: Option<(Move, &'static str)>) -> Markup {
    PreEscaped(parts::diagram(position, shown))
}

/// Text from outside. Its control characters are spelled out, and its direction does not leak into
/// the words around it.
pub fn outside_text(text: &str) -> Markup {
    html! { bdi { (printable(text)) } }
}

/// Such as "1 game" or "2 games".
pub fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
