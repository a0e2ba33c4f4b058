//! Layouts and widgets that the game, the editor and the studio share. Lengths are in the stage's units.

mod choice;
mod hsv;
mod layout;
mod message;

pub use choice::*;
pub use hsv::*;
pub use layout::*;
pub use message::*;
