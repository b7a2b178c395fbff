//! The plan on one printed page.

use chessquito_core::{Move, svg};
use maud::{Markup, PreEscaped, html};

use super::guide::{Answer, Chart, Figure, Guide, Section};
use super::page::{HANDOUT_STYLE, document};

pub(crate) fn html(guide: &Guide) -> String {
    let content = html! { @for own in &guide.sections { (section(own)) } };
    document(&guide.title, guide.language, HANDOUT_STYLE, guide.variant, content)
}

fn section(Section { heading, text, figures, charts, rules }: &Section) -> Markup {
    html! {
        h2 { (heading) }
        // A picture that comes with rules stands beside them.
        div.beside[!figures.is_empty() && !rules.is_empty()] {
            div {
                p { (text) }
                @if !rules.is_empty() { ol { @for rule in rules { li { b { (rule.text) } } } } }
            }
            @if !figures.is_empty() {
                div.figures.charts[!charts.is_empty()] {
                    @for own in figures { figure { (PreEscaped(picture(own))) figcaption { (own.caption) } } }
                    @for own in charts { figure { (PreEscaped(chart(own))) figcaption { (own.caption) } } }
                }
            }
        }
    }
}

fn picture(Figure { before, moves, has_mirror, .. }: &Figure) -> String {
    let side = 4 * svg::SIDE;
    let mut more = String::new();
    if *has_mirror {
        more += &format!(r#"<path class="mirror" d="M0 {side}L{side} 0"/>"#);
    }
    if let Some(&Move::Step { from, to }) = moves.get(1) {
        more += &svg::arrow(svg::centre(from), svg::centre(to), "better");
    }
    svg::diagram_with(before, Some((moves[0], "better")), &more)
}

fn chart(Chart { position, answers, .. }: &Chart) -> String {
    let cell = |Answer { square, piece, to }: &Answer| {
        let [x, y] = svg::corner(*square);
        format!(
            r##"<use href="#{piece}" class="white" x="{}" y="{y}" width="12" height="12"/><text class="answer" x="{}" y="{}">{to}</text>"##,
            x + 4,
            x + svg::SIDE / 2,
            y + svg::SIDE - 2
        )
    };
    svg::diagram_with(position, None, &answers.iter().map(cell).collect::<String>())
}
