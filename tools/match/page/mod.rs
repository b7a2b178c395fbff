//! The parts of a report: a printable page, whose games can be stepped through.

mod home;
mod movable;
mod privacy;
mod replay;
mod secrets;

use chessquito_api::print::page;
use chessquito_core::text::printable;
use chessquito_core::{Language, Variant};
use maud::{Markup, html};

pub use home::Home;
pub use page::diagram;
pub use privacy::Privacy;
pub use replay::replay;

/// A whole page, whose diagrams are of `variant`. Its `own_style` comes after the shared one.
pub fn document(title: &str, own_style: &'static str, variant: Variant, content: Markup) -> String {
    let style = [include_str!("replay.css"), &movable::shared_style(), own_style].concat();
    page::document(title, Language::English, &style, variant, content)
}

/// Text from outside. Its control characters are spelled out, and its direction does not leak into
/// the words around it.
pub fn outside_text(text: &str) -> Markup {
    html! { bdi { (printable(text)) } }
}
