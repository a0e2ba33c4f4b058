//! The `bankshot` binary.

#[cfg(not(target_family = "wasm"))]
fn main() -> std::process::ExitCode {
    bankshot::run(std::env::args_os().collect())
}

/// The page calls the library's `start` instead.
#[cfg(target_family = "wasm")]
fn main() {
    use bankshot as _;
}
