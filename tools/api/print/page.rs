//! A page that needs no other file, and can be printed.

use chessquito_core::{Language, Move, Position, Variant, svg};
use maud::{DOCTYPE, Markup, PreEscaped, html};

/// For what a club prints in black and white.
pub(super) const HANDOUT_STYLE: &str = include_str!("handout.css");
/// Even text that slipped past the escaping could neither run nor fetch anything.
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; img-src data:";

/// A whole page, whose diagrams are of `variant`. Its `own_style` comes after the shared one.
pub fn document(
    title: &str,
    language: Language,
    own_style: &str,
    variant: Variant,
    content: Markup,
) -> String {
    let code = match language {
        Language::English => "en",
        Language::French => "fr",
    };
    let page = html! {
        (DOCTYPE)
        html lang=(code) {
            meta charset="utf-8";
            meta name="viewport" content="width=device-width, initial-scale=1";
            meta http-equiv="Content-Security-Policy" content=(POLICY);
            link rel="icon" href="data:,";
            style { (PreEscaped(include_str!("page.css"))) (PreEscaped(own_style)) }
            title { (title) }
            (PreEscaped(svg::definitions(variant)))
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
    PreEscaped(svg::diagram(position, shown))
}
