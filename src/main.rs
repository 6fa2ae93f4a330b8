//! The `sixmile` program.

fn main() -> std::process::ExitCode {
    sixmile::cli::main()
}
