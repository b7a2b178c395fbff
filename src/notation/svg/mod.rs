//! A position as a picture, with the same pieces as the board in the browser.
//!
//! [`Position::svg`](crate::Position::svg) stands alone. The parts here are for a page with many diagrams.

mod overlay;
mod parts;
mod picture;

pub use overlay::{Arrow, Overlay};
pub use parts::{SIDE, arrow, centre, corner, definitions, diagram, diagram_with};
pub use picture::OPENING;
