//! One room: its members, phase, clock and scores. It runs the tick, and supervises the other actors.

mod broadcaster;
mod connections;
mod messages;
mod play;
mod players;
mod recovery;
mod state;
mod successors;
mod tick;

pub(crate) use self::{
    messages::{CloseRoom, ConnectClient, HandOverRoom, HasDelivered, ReloadContent, RunTick},
    state::Match,
};
