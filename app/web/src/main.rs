//! The game in a browser. The page calls `start`, and never `main`.

#[cfg(target_family = "wasm")]
mod page;

fn main() {}
