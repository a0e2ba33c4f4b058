//! Keeps a hosted room findable, and its listing up to date.

use std::{path::PathBuf, sync::Arc};

use bankshot_link::{NetOptions, RoomId, Ticket, Visibility, transport::encode};
use bankshot_rules::{Frame, Room};
use tokio::sync::watch;

use crate::{
    Discovery, InviteState, RoomCode, RoomSummary,
    credentials::RoomCredentials,
    matchmaker::Matchmaker,
    publisher::{Publication, RoomPublisher},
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

/// While it lives, a room is found by its ticket and code, and by browsers as far as its options allow.
pub struct RoomAdvertiser {
    discovery: Discovery,
    publication: Publication,
    publisher: RoomPublisher,
    invite: watch::Receiver<InviteState>,
    credentials: watch::Receiver<RoomCredentials>,
    /// How many the room had sent away when the members' secret was made.
    expulsions: Option<u32>,
    matchmaker: Option<Matchmaker>,
    /// The room as it was last described, and whether it was seeking.
    described: Option<(Arc<Room>, bool)>,
}

impl RoomAdvertiser {
    /// For a room that opens on this machine.
    pub fn start(discovery: &Discovery, room: RoomId, options: &HostingOptions) -> Self {
        let publication = Publication {
            chosen_code: options.code.clone(),
            ..Publication::new(discovery, room, options.visibility, options.name.clone())
        };
        if options.visibility == Visibility::Private {
            let text = options.code.as_ref().map(RoomCode::to_string);
            publication.credentials.send_modify(|credentials| credentials.chosen_code = text);
        }
        let matchmaker = options.is_quick_match.then(|| Matchmaker::new(discovery, room));
        Self { matchmaker, ..Self::publish(discovery, publication) }
    }

    /// For a `room` that this machine takes over, by the `id` that every member knows. If the last host
    /// gave no sound `credentials`, the room gets new invites.
    pub fn take_over(
        discovery: &Discovery,
        id: RoomId,
        visibility: Visibility,
        credentials: &[u8],
        room: &Room,
    ) -> Self {
        let mut publication = Publication {
            invite_password: room.invite_password,
            generation: room.epoch.generation.saturating_add(1),
            ..Publication::new(discovery, id, visibility, None)
        };
        if let Some(mut credentials) = RoomCredentials::from_bytes(credentials, id) {
            if visibility > Visibility::Private {
                credentials.endorse(discovery.endpoint(), id);
            }
            publication.chosen_code =
                credentials.chosen_code.as_ref().and_then(|text| text.parse().ok());
            publication.inherited = Ticket::from_bytes(&credentials.first_ticket).ok();
            publication.credentials.send_replace(credentials);
        }
        Self::publish(discovery, publication)
    }

    fn publish(discovery: &Discovery, publication: Publication) -> Self {
        let (invite, mut credentials) =
            (publication.invite.subscribe(), publication.credentials.subscribe());
        credentials.mark_changed();
        Self {
            discovery: discovery.clone(),
            publisher: RoomPublisher::start(discovery, &publication),
            publication,
            invite,
            credentials,
            expulsions: None,
            matchmaker: None,
            described: None,
        }
    }

    /// Goes on with other sockets that have the same key.
    pub fn move_to(&mut self, discovery: &Discovery) {
        self.discovery = discovery.clone();
        if let Some(matchmaker) = &mut self.matchmaker {
            matchmaker.move_to(discovery);
        }
        self.publish_again();
    }

    fn publish_again(&mut self) {
        let summary = self.publisher.summary();
        self.publisher = RoomPublisher::start(&self.discovery, &self.publication);
        if let Some(summary) = summary {
            self.publisher.describe(summary);
        }
    }

    pub fn invite(&self) -> watch::Receiver<InviteState> {
        self.invite.clone()
    }

    /// The invite, if it has changed since the last call, or this is the first.
    pub fn take_changed_invite(&mut self) -> Option<InviteState> {
        let invite = self.invite.borrow_and_update();
        if invite.has_changed() { Some(invite.clone()) } else { None }
    }

    /// Likewise what every member must be told, so that a later host can keep the invites working.
    pub fn take_changed_credentials(&mut self) -> Option<Vec<u8>> {
        let credentials = self.credentials.borrow_and_update();
        if credentials.has_changed() { Some(encode(&*credentials)) } else { None }
    }

    /// Keeps the listing and the invite up to date. Call it with every frame: it does little until the room
    /// changes. After Quick Match it may give another room, which the host should move to.
    pub fn update(&mut self, frame: &Frame) -> Option<Ticket> {
        let room = &frame.room;
        if self.expulsions.replace(room.expulsions).is_some_and(|known| known != room.expulsions) {
            self.publication.credentials.send_modify(RoomCredentials::renew_members_secret);
        }
        if self.publication.invite_password != room.invite_password {
            self.publication.invite_password = room.invite_password;
            self.publish_again();
        }

        let other_room = self.matchmaker.as_mut().and_then(|matchmaker| matchmaker.update(frame));
        let is_seeking = self.matchmaker.as_ref().is_some_and(Matchmaker::is_seeking);
        let is_described = self.described.as_ref().is_some_and(|(described, was_seeking)| {
            Arc::ptr_eq(described, room) && *was_seeking == is_seeking
        });
        if !is_described {
            self.described = Some((room.clone(), is_seeking));
            let summary =
                RoomSummary::of(frame, self.credentials.borrow().room_name.as_deref(), is_seeking);
            self.publisher.describe(serde_json::to_vec(&summary).expect("a summary is plain data"));
        }
        other_room
    }
}
