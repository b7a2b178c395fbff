//! `chessquito._native`: the library as a Python module. `python/chessquito/_native.pyi` has its
//! types, and the comments on its classes and methods are what `help()` shows.

mod answers;
mod arguments;
mod batch;
mod board;
mod books;
mod cores;
mod engine;
mod game;
mod games;
mod imports;
mod key;
mod limits;
mod moves;
mod numpy;
mod options;
mod pickling;
mod piece;
mod positions;
mod progress;
mod rows;
mod serve;
mod state;
mod table;
mod tablebases;
mod tags;
mod waiting;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use super::{
        arguments::quoted,
        batch::{Batch, action_moves, observe},
        board::Board,
        engine::Engine,
        game::Game,
        games::Games,
        imports::prepare,
        limits::Limits,
        moves::split_move,
        piece::Piece,
        positions::random_positions,
        serve::Server,
        table::Table,
        tablebases::set_table_memory,
        tags::{check_removal, check_tags},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
