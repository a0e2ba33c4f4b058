//! A room, from the outside.

use std::sync::Arc;

use bankshot_content::{Content, SourceFile};
use bankshot_rules::{Frame, Tick};
use bankshot_wire::{Checkpoint, EncodedContent, HostStatus, MachineAddress, Succession};
use kameo::prelude::*;

use crate::{
    AdminCommand, IncomingClient, KnownPlayer, Pacing, RoomConfig, RoomReport,
    match_actor::{
        CloseRoom, ConnectClient, EditMap, GetSuccession, HandOverRoom, HasDelivered, ListPlayers,
        Match, Reconfigure, ReloadContent, RunTick, SetAddress, SetCredentials, StepDown,
        TakeReports,
    },
    supervision::ask_with_retries,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the room has stopped")]
pub struct RoomStopped;

type MatchReply<M> = <Match as Message<M>>::Reply;

/// A room's actors stop when its last handle is dropped.
#[derive(Clone, Debug)]
pub struct RoomHandle(pub(crate) ActorRef<Match>);

impl RoomHandle {
    /// Spawns a room's actors on the current tokio runtime.
    pub fn open(config: RoomConfig) -> Self {
        let content = EncodedContent::new(config.content.clone());
        Self::open_sharing(config, content)
    }

    /// The same, for one of many rooms that have the same content.
    pub(crate) fn open_sharing(config: RoomConfig, content: EncodedContent) -> Self {
        Self(Match::spawn(Match::new(config, content)))
    }

    /// Spawns the actors of a room that another host ran until this checkpoint.
    pub fn resume(checkpoint: Checkpoint, seed: u64, pacing: Pacing) -> Self {
        Self(Match::spawn(Match::resume(checkpoint, seed, pacing)))
    }

    /// Runs one tick.
    pub async fn tick(&self) -> Result<Arc<Frame>, RoomStopped> {
        ask_with_retries(&self.0, RunTick).await.ok_or(RoomStopped)
    }

    pub async fn connect(&self, guest: IncomingClient) -> Result<(), RoomStopped> {
        self.ask(ConnectClient(guest)).await
    }

    /// Replaces the content, from the next tick. A match in progress starts again, unless only
    /// looks, sounds or bot skills have changed.
    pub async fn reload(&self, content: Arc<Content>) -> Result<(), RoomStopped> {
        self.ask(ReloadContent(content)).await
    }

    /// Gives one of the room's maps a new text, in the lobby or else as the next round begins.
    pub async fn edit_map(&self, map: SourceFile) -> Result<(), RoomStopped> {
        self.ask(EditMap(map)).await
    }

    /// Gives a dedicated room new defaults and content, as soon as it is in its lobby.
    pub(crate) async fn reconfigure(
        &self,
        config: RoomConfig,
        content: EncodedContent,
    ) -> Result<(), RoomStopped> {
        self.ask(Reconfigure { config, content }).await
    }

    pub async fn administer(&self, command: AdminCommand) -> Result<(), RoomStopped> {
        self.ask(command).await
    }

    pub async fn known_players(&self) -> Result<Vec<KnownPlayer>, RoomStopped> {
        self.ask(ListPlayers).await
    }

    /// Those since the last call. Only a dedicated room keeps any, and only so many.
    pub async fn take_reports(&self) -> Result<Vec<RoomReport>, RoomStopped> {
        self.ask(TakeReports).await
    }

    /// Says where a dedicated host can be dialed. A player's own client says that for them.
    pub async fn set_address(&self, address: MachineAddress) -> Result<(), RoomStopped> {
        self.ask(SetAddress(address)).await
    }

    /// Has every member told what a later host needs to keep the invites working.
    pub async fn set_credentials(&self, credentials: Vec<u8>) -> Result<(), RoomStopped> {
        self.ask(SetCredentials(credentials)).await
    }

    /// As the members were last told it.
    pub async fn succession(&self) -> Result<Arc<Succession>, RoomStopped> {
        self.ask(GetSuccession).await
    }

    /// Sends everyone on to another host. A dedicated room then opens afresh, and any other stops.
    pub async fn step_down(&self, winner: HostStatus) -> Result<(), RoomStopped> {
        self.ask(StepDown(winner)).await
    }

    /// Whether everyone connected has acknowledged `tick`.
    pub async fn has_delivered(&self, tick: Tick) -> Result<bool, RoomStopped> {
        self.ask(HasDelivered(tick)).await
    }

    /// Stops, and leaves the room to its first successor. Gives the last frame.
    pub async fn hand_on(&self) -> Result<Arc<Frame>, RoomStopped> {
        self.ask(HandOverRoom).await
    }

    /// Tells everyone, so that nobody tries to reconnect, and stops.
    pub async fn close(&self) {
        // A room that has stopped already is closed enough.
        self.ask(CloseRoom).await.ok();
    }

    async fn ask<M>(&self, message: M) -> Result<<MatchReply<M> as Reply>::Ok, RoomStopped>
    where
        Match: Message<M>,
        M: Send + 'static,
    {
        self.0.ask(message).await.map_err(|_| RoomStopped)
    }
}
