//! The arguments of `Board.svg`, which are those of python-chess.

use chessquito::Square;
use chessquito::svg::{Arrow, Overlay};
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::arguments::{self, Argument, items, number, quoted_text, value_error, wrong_type};

const MAX_PIXELS: u32 = 100_000;
const USUAL_COLOR: &str = "green";

pub fn read(
    arrows: Option<Argument>,
    squares: Option<Argument>,
    size: Option<Argument>,
) -> PyResult<Overlay> {
    let mut overlay = Overlay::default();
    for given in arrows.map(|arrows| items("arrows", arrows)).transpose()?.into_iter().flatten() {
        overlay.arrows.push(arrow(&given?)?);
    }
    for given in squares.map(|squares| items("squares", squares)).transpose()?.into_iter().flatten()
    {
        overlay.crosses.push(square(&given?)?);
    }
    overlay.size = size.map(|size| number("size", size, 1..=MAX_PIXELS)).transpose()?;
    Ok(overlay)
}

/// A tuple of two squares and perhaps a colour, or an object with `tail`, `head` and perhaps `color`.
fn arrow(given: Argument) -> PyResult<Arrow> {
    let refusal = || wrong_type("an arrow", "a pair of squares, such as (\"a1\", \"b2\")", given);
    let parts: Vec<Bound<PyAny>> = if given.hasattr("tail")? {
        let color = given.getattr_opt("color")?;
        [given.getattr("tail")?, given.getattr("head")?].into_iter().chain(color).collect()
    } else {
        given.extract().map_err(|_| refusal())?
    };
    let (tail, head, color) = match &parts[..] {
        [tail, head] => (tail, head, USUAL_COLOR),
        [tail, head, color] => {
            (tail, head, color.extract().map_err(|_| wrong_type("a colour", "a string", color))?)
        }
        _ => return Err(refusal()),
    };
    Arrow::new(square(tail)?, square(head)?, color).ok_or_else(|| {
        value_error(format!("{} is not a colour, such as 'red' or '#c00'", quoted_text(color)))
    })
}

fn square(given: Argument) -> PyResult<Square> {
    let name = given
        .cast::<PyString>()
        .map_err(|_| wrong_type("a square", "a name such as \"a1\"", given))?;
    arguments::square(name.to_str()?)
}
