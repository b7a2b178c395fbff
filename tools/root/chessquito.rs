//! The `chessquito` program.

fn main() -> std::process::ExitCode {
    chessquito_cli::main()
}
