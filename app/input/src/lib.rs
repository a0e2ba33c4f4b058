//! The one path from devices to the game.
//!
//! [`DeviceEvent`]s go in. Out come [`Signal`]s for the pages, an `Input` for each device, and
//! prompts that name what is in the player's hands. Nothing here knows of a window or a driver.

mod assist;
mod bindings;
mod controls;
mod event;
mod gamepads;
mod keyboard;
pub mod layout;
mod listen;
mod mouse;
mod pad;
mod prompts;
mod rumble;
mod settings;
mod steering;
mod touch;
mod trigger;

pub use self::{
    bindings::{Bindings, Control, Rebound, SLOTS},
    controls::{Controls, Press, Situation},
    event::{Brand, Device, DeviceEvent, PadButton, PadEvent, PadId, Side},
    gamepads::Gamepads,
    layout::Layout,
    listen::Heard,
    settings::ControlSettings,
    steering::Sight,
    trigger::{Family, Trigger},
};
