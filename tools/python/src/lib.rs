//! `chessquito._native`: the library as a Python module. `python/chessquito/_native.pyi` has its
//! types, and the comments on its classes and methods are what `help()` shows.

mod answers;
mod arguments;
mod board;
mod books;
#[path = "../../match/report/html/diagram.rs"]
mod diagram;
mod engine;
mod games;
mod moves;
mod picture;
mod piece;
mod positions;
mod serve;
mod table;
mod waiting;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use super::{
        board::Board,
        engine::Engine,
        games::{Game, Games},
        moves::split_move,
        piece::Piece,
        positions::random_positions,
        serve::{Limits, Server},
        table::Table,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
