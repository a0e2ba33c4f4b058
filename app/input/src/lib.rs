//! The one path from devices to the game.
//!
//! [`DeviceEvent`]s go in. Out come `UiSignal`s for the pages, an `Input` for each device, and
//! prompts that name what is in the player's hands. Nothing here knows of a window or a driver.

mod assist;
mod bindable;
mod bindings;
mod capture;
mod controls;
mod event;
mod gamepads;
mod keyboard;
pub mod layout;
mod mouse;
mod pad;
mod prompts;
mod rumble;
mod settings;
mod state;
mod steering;
mod touch;

pub use self::{
    bindable::{BindableInput, DeviceFamily},
    bindings::{Bindings, Control, RebindOutcome, SLOTS},
    controls::{Controls, PressMeaning},
    event::{Device, DeviceEvent, PadBrand, PadButton, PadEvent, PadId, StickSide},
    gamepads::Gamepads,
    layout::KeyboardLayout,
    settings::ControlSettings,
    state::CapturedPress,
    steering::PlayerView,
};
