//! Layouts and widgets that the game, the editor and the studio share. Lengths are in the stage's units.

mod choice;
mod dialog;
mod hsv;
mod layout;
mod legend;
mod message;

pub use self::{choice::*, dialog::*, hsv::*, layout::*, legend::*, message::*};
