//! Puzzles to print, with their answers on a page of their own.

use chessquito_core::{Color, Language, Piece, Puzzle, Theme};
use maud::{Markup, html};

use super::page::{HANDOUT_STYLE, diagram, document};
use super::sheet_words::Words;
use super::titles;

pub(crate) const PUZZLES_ON_A_PAGE: usize = 6;

/// A sheet of puzzles, which all have the same rules.
///
/// # Panics
///
/// If there is none.
pub fn html(puzzles: &[Puzzle], theme: Option<Theme>, seed: u64, language: Language) -> String {
    let (rules, words) = (puzzles[0].position.rules(), Words(language));
    let numbered: Vec<(usize, &Puzzle)> = (1..).zip(puzzles).collect();
    let content = html! {
        p { (words.task(rules, &titles::points(rules, language))) }
        @for page in numbered.chunks(PUZZLES_ON_A_PAGE) {
            div.puzzles { @for &(number, puzzle) in page { (question(number, puzzle, words)) } }
        }
        h2 { (words.answers()) }
        div.figures.answers { @for &(number, puzzle) in &numbered { (answer(number, puzzle, words)) } }
        p.note { (words.seed(seed)) }
    };
    let title = words.title(&titles::game(rules, language), theme);
    document(&title, language, HANDOUT_STYLE, rules.variant(), content)
}

fn question(
    number: usize,
    Puzzle { position, difficulty, plain_after, .. }: &Puzzle,
    words: Words,
) -> Markup {
    let (turn, rules) = (position.turn(), position.rules());
    html! {
        figure {
            figcaption {
                b { (number) ". " (figure(turn, rules.variant().leader())) " " (words.turn(turn)) }
                " " small { (words.level(*difficulty, *plain_after)) }
                br;
                @if position.is_placing() {
                    (words.to_place())
                    @for color in [turn, !turn] { @for piece in position.hand(color) { (figure(color, piece)) } }
                } @else {
                    (words.countdown(rules.quiet_limit() - position.quiet_count()))
                }
            }
            (diagram(position, None))
        }
    }
}

fn figure(color: Color, piece: Piece) -> Markup {
    let shape = html! { use href={ "#" (piece) } class=(color.name()) {} };
    html! { svg viewBox="0 0 24 24" role="img" aria-label=(piece.symbol(color)) { (shape) } }
}

fn answer(
    number: usize,
    Puzzle { position, solution, plain_after, .. }: &Puzzle,
    words: Words,
) -> Markup {
    let mut line = Vec::new();
    let mut reached = *position;
    for &mv in &solution[..*plain_after] {
        line.push(reached.san_in(words.0, mv).expect("the solution is legal"));
        reached = reached.play(mv).expect("the solution is legal");
    }
    html! {
        figure {
            (diagram(position, Some((solution[0], "better"))))
            figcaption { b { (number) ". " (line[0]) } " " (line[1..].join(" ")) }
        }
    }
}
