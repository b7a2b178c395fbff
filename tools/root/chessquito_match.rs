//! The `chessquito-match` program.

fn main() -> std::process::ExitCode {
    chessquito_match::main()
}
