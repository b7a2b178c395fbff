//! A position as a picture, with the same pieces as the board in the browser.

pub(crate) mod parts;
mod picture;
