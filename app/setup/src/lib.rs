//! From flags to content, a room and a session. Every command and every screen starts from a [`AppSetup`].

pub mod flags;
pub mod invite_printer;
mod platform;
mod session;
mod setup;
mod site;

pub use flags::{MatchArgs, NetArgs};
pub use platform::{PageLocation, Platform, UploadKind, UploadedFile, WebPage};
pub use session::PrintingSession;
pub use setup::*;
pub use site::WebBuildUrl;
