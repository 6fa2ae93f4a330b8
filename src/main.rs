//! The `sixmile` program.

#[cfg(not(target_family = "wasm"))]
fn main() -> std::process::ExitCode {
    sixmile::cli::main()
}

#[cfg(target_family = "wasm")]
fn main() -> Result<(), sixmile::view::NoWindow> {
    sixmile::view::open(sixmile::view::Launch::Title, Vec::new())
}
