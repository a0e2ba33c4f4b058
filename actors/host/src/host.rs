//! Many rooms in one process: who goes to which, and which are worth a tick.

use std::{collections::BTreeMap, ops::ControlFlow, sync::Arc};

use bankshot_content::{Content, TICKS_PER_SECOND};
use bankshot_link::{IncomingLink, RoomId};
use bankshot_rules::{Frame, Phase};
use bankshot_wire::{CloseReason, EncodedContent};
use kameo::{error::Infallible, prelude::*};

use crate::{
    IncomingClient, RoomConfig, RoomHandle,
    supervision::{ask_with_retries, carry_on},
    trace::trace_message,
};

/// An arrival keeps a room awake for longer than it is given to say hello.
const TICKS_AWAKE_AFTER_ARRIVAL: u32 = 12 * TICKS_PER_SECOND;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the host has stopped")]
pub struct HostStopped;

/// What one tick of all the rooms gave.
#[derive(Debug, Default, Reply)]
pub struct HostTickReport {
    /// One for each room that was awake.
    pub frames: Vec<(RoomId, Arc<Frame>)>,
    /// The rooms that have crashed, and are gone.
    pub stopped: Vec<RoomId>,
    /// Nothing can happen until someone arrives, so there is no need to tick before then.
    pub is_idle: bool,
}

/// A host's rooms stop when its last handle is dropped.
#[derive(Clone, Debug)]
pub struct HostHandle(ActorRef<Host>);

impl HostHandle {
    /// Spawns a host with no rooms on the current tokio runtime.
    pub fn start() -> Self {
        Self(Host::spawn_default())
    }

    pub async fn open(&self, id: RoomId, config: RoomConfig) -> Result<RoomHandle, HostStopped> {
        self.0.ask(OpenRoom { id, config }).await.map_err(|_| HostStopped)
    }

    /// Gives a room new defaults and content, as soon as it is in its lobby.
    pub async fn reconfigure(&self, id: RoomId, config: RoomConfig) -> Result<(), HostStopped> {
        self.0.ask(ReconfigureRoom { id, config }).await.map_err(|_| HostStopped)
    }

    /// Passes someone to the room that they named, and wakes it.
    pub async fn admit(&self, arrival: IncomingLink) -> Result<(), HostStopped> {
        self.0.ask(AdmitClient(arrival)).await.map_err(|_| HostStopped)
    }

    /// Runs one tick of each room that is awake.
    pub async fn tick(&self) -> Result<HostTickReport, HostStopped> {
        ask_with_retries(&self.0, RunTick).await.ok_or(HostStopped)
    }

    /// As [`RoomHandle::close`]. Whoever comes for the room later is turned away.
    pub async fn close(&self, id: RoomId) -> Result<(), HostStopped> {
        self.0.ask(CloseRoom(id)).await.map_err(|_| HostStopped)
    }
}

#[derive(Default)]
struct Host {
    rooms: BTreeMap<RoomId, HostedRoom>,
    /// The newest content that a room was given.
    content: Option<EncodedContent>,
}

impl Host {
    /// One encoded copy serves every room.
    fn share(&mut self, content: &Arc<Content>) -> EncodedContent {
        self.content.take_if(|shared| !Arc::ptr_eq(shared.content(), content));
        self.content.get_or_insert_with(|| EncodedContent::new(content.clone())).clone()
    }
}

impl Actor for Host {
    type Args = Self;
    type Error = Infallible;

    async fn on_start(host: Self, _: ActorRef<Self>) -> Result<Self, Infallible> {
        Ok(host)
    }

    /// Each room keeps its own state, so there is nothing to put back.
    async fn on_panic(
        &mut self,
        _: WeakActorRef<Self>,
        error: PanicError,
    ) -> Result<ControlFlow<ActorStopReason>, Infallible> {
        Ok(carry_on::<Self>(&error))
    }
}

struct HostedRoom {
    room: RoomHandle,
    /// It sleeps at zero.
    ticks_awake: u32,
}

/// Only a lobby with no people in it, not even ones who are away, is sure to stay as it is.
fn is_at_rest(frame: &Frame) -> bool {
    let room = &frame.room;
    room.phase == Phase::Lobby && room.min_people > 0 && !room.has_people()
}

struct OpenRoom {
    id: RoomId,
    config: RoomConfig,
}

impl Message<OpenRoom> for Host {
    type Reply = Result<RoomHandle, HostStopped>;

    async fn handle(&mut self, open: OpenRoom, _: &mut Context<Self, Self::Reply>) -> Self::Reply {
        let content = self.share(&open.config.content);
        let room = RoomHandle::open_sharing(open.config, content);
        // Its first frame tells everyone what it is.
        self.rooms.insert(open.id, HostedRoom { room: room.clone(), ticks_awake: 1 });
        Ok(room)
    }
}

struct ReconfigureRoom {
    id: RoomId,
    config: RoomConfig,
}

impl Message<ReconfigureRoom> for Host {
    type Reply = ();

    async fn handle(&mut self, change: ReconfigureRoom, _: &mut Context<Self, ()>) {
        let content = self.share(&change.config.content);
        if let Some(hosted) = self.rooms.get_mut(&change.id) {
            hosted.ticks_awake = hosted.ticks_awake.max(1);
            // The next tick finds a room that has stopped.
            hosted.room.reconfigure(change.config, content).await.ok();
        }
    }
}

struct AdmitClient(IncomingLink);

impl Message<AdmitClient> for Host {
    type Reply = ();

    async fn handle(&mut self, AdmitClient(arrival): AdmitClient, _: &mut Context<Self, ()>) {
        let IncomingLink { key, room, link } = arrival;
        let Some(hosted) = self.rooms.get_mut(&room) else {
            return link.close(CloseReason::NoSuchRoom.encode());
        };
        hosted.ticks_awake = TICKS_AWAKE_AFTER_ARRIVAL;
        // The next tick finds a room that has stopped.
        hosted.room.connect(IncomingClient::remote(key, link)).await.ok();
    }
}

#[derive(Clone, Copy)]
struct RunTick;

impl Message<RunTick> for Host {
    type Reply = HostTickReport;

    async fn handle(&mut self, _: RunTick, _: &mut Context<Self, Self::Reply>) -> Self::Reply {
        trace_message!(Handle -> Host, "RunTick: {} rooms", self.rooms.len());
        let mut ticked = HostTickReport::default();
        for (&id, hosted) in self.rooms.iter_mut().filter(|(_, hosted)| hosted.ticks_awake > 0) {
            match hosted.room.tick().await {
                Ok(frame) => {
                    hosted.ticks_awake = (hosted.ticks_awake - 1).max((!is_at_rest(&frame)).into());
                    ticked.frames.push((id, frame));
                }
                Err(_) => ticked.stopped.push(id),
            }
        }
        self.rooms.retain(|id, _| !ticked.stopped.contains(id));
        ticked.is_idle = self.rooms.values().all(|hosted| hosted.ticks_awake == 0);
        ticked
    }
}

struct CloseRoom(RoomId);

impl Message<CloseRoom> for Host {
    type Reply = ();

    async fn handle(&mut self, CloseRoom(id): CloseRoom, _: &mut Context<Self, ()>) {
        if let Some(hosted) = self.rooms.remove(&id) {
            hosted.room.close().await;
        }
    }
}

#[cfg(test)]
mod tests {
    use bankshot_content::Content;
    use bankshot_link::{Link, LinkClosed, PeerKey};
    use bankshot_rules::Settings;

    use super::*;

    const ROOMS: [RoomId; 2] = [RoomId::from_bytes([1; 16]), RoomId::from_bytes([2; 16])];

    async fn host() -> HostHandle {
        let (host, content) = (HostHandle::start(), Arc::new(Content::shipped()));
        for id in ROOMS {
            let config = RoomConfig::new(content.clone(), Settings::new(&content), 1);
            host.open(id, config).await.unwrap();
        }
        host
    }

    async fn knock(host: &HostHandle, room: RoomId) -> Link {
        let (link, ours) = Link::pair();
        host.admit(IncomingLink { key: PeerKey::from_bytes([0; 32]), room, link }).await.unwrap();
        ours
    }

    #[tokio::test]
    async fn only_a_room_that_someone_came_to_is_ticked_and_only_until_they_are_gone() {
        let host = host().await;
        let first = host.tick().await.unwrap();
        assert!(first.frames.len() == 2 && first.is_idle);

        let mut silent = knock(&host, ROOMS[1]).await;
        for remaining in (0..TICKS_AWAKE_AFTER_ARRIVAL).rev() {
            let HostTickReport { frames, is_idle, .. } = host.tick().await.unwrap();
            assert_eq!((frames.len(), frames[0].0, is_idle), (1, ROOMS[1], remaining == 0));
        }
        silent.poll().expect("the host speaks first");
        assert!(silent.poll().is_err(), "a stranger was left waiting in a sleeping room");
    }

    #[tokio::test]
    async fn someone_who_comes_to_a_closed_room_is_told() {
        let host = host().await;
        host.close(ROOMS[0]).await.unwrap();
        let refusal = knock(&host, ROOMS[0]).await.poll();
        assert_eq!(refusal, Err(LinkClosed::Deliberately(CloseReason::NoSuchRoom.encode().into())));
    }
}
