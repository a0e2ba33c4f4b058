//! From flags to content, a room and a session. Every command and every screen starts from an [`AppSetup`].

pub mod flags;
pub mod invite_printer;
mod platform;
mod room_config;
mod session;
mod setup;
mod site;

pub use flags::{MatchArgs, NetArgs};
pub use platform::{PageLocation, Platform, UploadKind, UploadedFile, WebPage};
pub use room_config::{RoomPurpose, find_map, is_path, open_map};
pub use session::PrintingSession;
pub use setup::*;
pub use site::WebBuildUrl;
