//! Layouts and widgets that the game, the editor and the studio share. Lengths are in the page's units.

mod choice;
mod copy_button;
mod dialog;
mod hsv;
mod layout;
mod legend;
mod message;
mod paste_button;
mod status_message;

pub use self::{
    choice::*, copy_button::*, dialog::*, hsv::*, layout::*, legend::*, message::*,
    paste_button::*, status_message::*,
};
