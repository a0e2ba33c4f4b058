//! Keeping, copying and offering what people make, from a room, a replay or a share code.

mod house_rules;
mod item;
mod listing;
mod page;
mod received;

pub(crate) use self::{
    item::{describe_kept, keep},
    page::{ShareChoice, SharePage, SharePlace},
    received::ReceivedScreen,
};
