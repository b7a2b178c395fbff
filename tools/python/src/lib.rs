//! `chessquito._native`: the library as a Python module. `python/chessquito/_native.pyi` has its
//! types, and the comments on its classes and methods are what `help()` shows.

mod answers;
mod arguments;
mod batch;
mod board;
mod books;
mod engine;
mod environment;
mod game;
mod games;
mod headers;
mod imports;
mod key;
mod limits;
mod moves;
mod numpy;
mod options;
mod overlay;
mod parallel;
mod pickling;
mod piece;
mod positions;
mod prepare;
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
        batch::Batch,
        board::Board,
        engine::PyEngine,
        environment::{action_moves, observe},
        game::PyGame,
        games::Games,
        headers::{check_removal, check_tags},
        limits::PyLimits,
        moves::split_move,
        piece::PyPiece,
        positions::random_positions,
        prepare::prepare,
        serve::Server,
        table::Table,
        tablebases::set_table_memory,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
