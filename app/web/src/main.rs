//! The game in a browser. The page calls `start`, and never `main`.

#[cfg(target_family = "wasm")]
mod page;
#[cfg(target_family = "wasm")]
mod start;

fn main() {}
