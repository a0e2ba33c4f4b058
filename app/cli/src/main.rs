//! The `bankshot` binary.

fn main() -> std::process::ExitCode {
    bankshot::run(std::env::args_os().collect())
}
