//! The `chessquito` program.

fn main() -> std::process::ExitCode {
    chessquito::internal::main()
}
