//! Makes rooms findable, and finds them.

mod browser;
mod listing;
mod matchmaker;

pub use browser::{Browser, OpenRoom, quick_match};
pub use listing::{Advert, Listing, MAX_ROOM_NAME_CHARS, Summary};
