//! Keeps a hosted room findable, and its listing up to date.

use std::{path::PathBuf, sync::Arc};

use bankshot_link::{NetOptions, RoomId, Ticket, Visibility};
use bankshot_rules::{Frame, Room};
use tokio::sync::watch;

use crate::{
    Discovery, InviteState, RoomCode, RoomSummary, matchmaker::Matchmaker, publisher::RoomPublisher,
};

/// How a room is opened to others.
#[derive(Clone, Debug, Default)]
pub struct HostingOptions {
    pub net: NetOptions,
    pub visibility: Visibility,
    /// What browsers show. Without one, the room is named after whoever has been in it longest.
    pub name: Option<String>,
    /// In place of the code that the room would be given.
    pub code: Option<RoomCode>,
    pub ticket_file: Option<PathBuf>,
    /// The room is done once everyone has this many results.
    pub matches: Option<u32>,
    /// Its host wants company rather than this room, and moves to another that has some.
    pub is_quick_match: bool,
}

impl HostingOptions {
    /// For the room that Quick Match opens when it finds none.
    pub fn quick_match(net: NetOptions) -> Self {
        Self { net, visibility: Visibility::Public, is_quick_match: true, ..Self::default() }
    }
}

/// While it lives, a room is found by its code, and by browsers as far as its options allow.
pub struct RoomAdvertiser {
    publisher: RoomPublisher,
    name: Option<String>,
    matchmaker: Option<Matchmaker>,
    /// The room as it was last described, and whether it was seeking.
    described: Option<(Arc<Room>, bool)>,
}

impl RoomAdvertiser {
    pub fn start(discovery: &Discovery, room: RoomId, options: &HostingOptions) -> Self {
        let code = options.code.clone();
        Self {
            publisher: RoomPublisher::start(discovery, room, options.visibility, code),
            name: options.name.clone(),
            matchmaker: options.is_quick_match.then(|| Matchmaker::new(discovery, room)),
            described: None,
        }
    }

    pub fn invite(&self) -> watch::Receiver<InviteState> {
        self.publisher.invite.clone()
    }

    /// The invite, if it has changed since the last call, or this is the first.
    pub fn take_changed_invite(&mut self) -> Option<InviteState> {
        let invite = self.publisher.invite.borrow_and_update();
        if invite.has_changed() { Some(invite.clone()) } else { None }
    }

    /// Keeps the listing up to date. Call it with every frame: it does little until the room changes. After
    /// Quick Match it may give another room, which the host should move to.
    pub fn update(&mut self, frame: &Frame) -> Option<Ticket> {
        let other_room = self.matchmaker.as_mut().and_then(|matchmaker| matchmaker.update(frame));
        let is_seeking = self.matchmaker.as_ref().is_some_and(Matchmaker::is_seeking);
        let is_described = self.described.as_ref().is_some_and(|(room, was_seeking)| {
            Arc::ptr_eq(room, &frame.room) && *was_seeking == is_seeking
        });
        if !is_described {
            self.described = Some((frame.room.clone(), is_seeking));
            let summary = RoomSummary::of(frame, self.name.as_deref(), is_seeking);
            self.publisher.describe(serde_json::to_vec(&summary).expect("a summary is plain data"));
        }
        other_room
    }
}
