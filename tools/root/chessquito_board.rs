//! The `chessquito-board` program.

fn main() -> std::process::ExitCode {
    chessquito_board::main()
}
