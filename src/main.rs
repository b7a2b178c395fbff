//! The `chessquito` program.

fn main() -> std::process::ExitCode {
    chessquito::run_chessquito()
}
