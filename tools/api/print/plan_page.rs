//! The plan on one printed page.

use maud::html;

use super::guide::Guide;
use super::page::{HANDOUT_STYLE, diagram, document};

pub(crate) fn html(guide: &Guide) -> String {
    let content = html! {
        @for section in &guide.sections {
            h2 { (section.heading) }
            p { (section.text) }
            @if !section.figures.is_empty() {
                div.figures {
                    @for figure in &section.figures {
                        figure {
                            (diagram(&figure.before, Some((figure.drop, "better"))))
                            figcaption { (figure.caption) }
                        }
                    }
                }
            }
            @if let Some(note) = &section.note {
                ol { @for rule in &section.rules { li { b { (rule.text) } " " small { (rule.share) } } } }
                p.note { (note) }
            }
        }
    };
    document(&guide.title, guide.language, HANDOUT_STYLE, guide.variant, content)
}
