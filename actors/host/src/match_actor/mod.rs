//! One room: its members, phase, clock and scores. It runs the tick, and supervises the other actors.

mod admission;
mod bans;
mod broadcaster;
mod connections;
mod content;
mod dedicated;
mod messages;
mod missing;
mod moderation;
mod play;
mod players;
mod recovery;
mod requests;
mod roll_call;
mod state;
mod succession;
mod tick;

pub(crate) use self::{
    dedicated::{ListPlayers, Reconfigure, TakeReports},
    messages::{
        CloseRoom, ConnectClient, EditMap, GetSuccession, HandOverRoom, HasDelivered,
        ReloadContent, RunTick, SetAddress, SetCredentials, StepDown,
    },
    state::Match,
};
