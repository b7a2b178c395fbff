//! What a user draws over a picture: arrows, rings and crosses.

use super::parts::{arrow, centre};
use crate::rules::Square;

/// An arrow between two squares. If they are the same, it is a ring.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Arrow {
    tail: Square,
    head: Square,
    color: String,
}

impl Arrow {
    /// `None` unless `color` has the form of a colour of CSS, such as `red` or `#c00`.
    pub fn new(tail: Square, head: Square, color: &str) -> Option<Self> {
        let is_color = match color.strip_prefix('#') {
            Some(digits) => {
                [3, 4, 6, 8].contains(&digits.len())
                    && digits.bytes().all(|c| c.is_ascii_hexdigit())
            }
            None => {
                (3..=20).contains(&color.len()) && color.bytes().all(|c| c.is_ascii_alphabetic())
            }
        };
        is_color.then(|| Self { tail, head, color: color.into() })
    }

    fn draw(&self) -> String {
        let [x, y] = centre(self.head);
        let shape = if self.tail == self.head {
            format!(r#"<circle class="ring own" cx="{x}" cy="{y}" r="9"/>"#)
        } else {
            arrow(centre(self.tail), [x, y], "own")
        };
        format!(r#"<g color="{}">{shape}</g>"#, self.color)
    }
}

/// What [`Game::svg_with`](crate::Game::svg_with) adds to a picture.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Overlay {
    /// They are drawn in this order.
    pub arrows: Vec<Arrow>,
    /// The squares that get a cross.
    pub crosses: Vec<Square>,
    /// The picture's width and height, in pixels.
    pub size: Option<u32>,
}

impl Overlay {
    pub(super) fn draw(&self) -> String {
        let cross = |&square: &Square| {
            let [x, y] = centre(square);
            format!(r#"<path class="cross" d="M{x} {y}m-6 -6l12 12m0 -12l-12 12"/>"#)
        };
        self.crosses.iter().map(cross).chain(self.arrows.iter().map(Arrow::draw)).collect()
    }
}
