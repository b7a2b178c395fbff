//! A position as a picture, with the same pieces as the board in the browser.

#[cfg(feature = "match")]
pub(crate) mod movable;
pub(crate) mod parts;
mod picture;
