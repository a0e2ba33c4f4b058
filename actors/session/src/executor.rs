//! Carries out a driver's commands. The game and the fault simulator both run this code.

use std::sync::Arc;

use bankshot_host::{IncomingClient, Pacing, RoomHandle, RoomStopped};
use bankshot_link::{Link, PeerKey};
use bankshot_rules::Frame;

use crate::command::{DialId, LinkEvent, SessionCommand, SuccessorAddress};

/// The network, as far as an executor needs it. No method may wait.
pub trait Transport {
    /// Starts to dial a successor, or with no address the room's first host. The driver is to be given
    /// the outcome, as [`LinkEvent::Dialed`].
    fn dial(&mut self, id: DialId, address: Option<SuccessorAddress>);

    /// This machine has taken the room over, so newcomers should be able to find it here.
    fn on_take_over(&mut self) {}

    /// The room is now at `address`, and not on this machine.
    fn on_moved(&mut self, _address: &SuccessorAddress) {}
}

/// What becomes of a room when its host stops.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LeaveAction {
    /// The best-connected player takes it over.
    HandOn,
    CloseRoom,
}

/// Owns the room for as long as it runs on this machine. Whoever owns the executor ticks that room.
#[derive(Debug)]
pub struct CommandExecutor {
    room: Option<RoomHandle>,
    /// The key of this machine's own player.
    key: PeerKey,
    /// For a room that is taken over, as is the seed that `rng` gives it.
    pacing: Pacing,
    rng: fastrand::Rng,
}

impl CommandExecutor {
    /// It has a `room` if its driver starts as the host.
    pub fn new(room: Option<RoomHandle>, key: PeerKey, pacing: Pacing, seed: u64) -> Self {
        Self { room, key, pacing, rng: fastrand::Rng::with_seed(seed) }
    }

    pub fn room(&self) -> Option<&RoomHandle> {
        self.room.as_ref()
    }

    /// The event, if there is one, is for the driver.
    pub async fn run(
        &mut self,
        command: SessionCommand,
        transport: &mut impl Transport,
    ) -> Result<Option<LinkEvent>, RoomStopped> {
        match command {
            SessionCommand::Dial(id, address) => transport.dial(id, address),
            SessionCommand::DialOwnRoom(id) => {
                let (link, ours) = Link::pair();
                let room = self.room().ok_or(RoomStopped)?;
                room.connect(IncomingClient { key: self.key, link, is_host: true }).await?;
                return Ok(Some(LinkEvent::Dialed(id, Ok(ours))));
            }
            SessionCommand::TakeOver(checkpoint) => {
                debug_assert!(self.room.is_none(), "a machine runs one room at most");
                self.room = Some(RoomHandle::resume(*checkpoint, self.rng.u64(..), self.pacing));
                transport.on_take_over();
            }
            SessionCommand::StepDown => self.drop_room(),
            SessionCommand::Admit(key, link) => return self.accept(key, link).await,
            SessionCommand::Moved(address) => transport.on_moved(&address),
        }
        Ok(None)
    }

    /// Lets someone who has dialed this machine into its room. With no room, they are for the driver.
    pub async fn accept(&self, key: PeerKey, link: Link) -> Result<Option<LinkEvent>, RoomStopped> {
        let Some(room) = self.room() else { return Ok(Some(LinkEvent::Accepted(key, link))) };
        room.connect(IncomingClient { key, link, is_host: false }).await?;
        Ok(None)
    }

    /// Stops the room without a word, so that its clients lose their links.
    pub fn drop_room(&mut self) {
        self.room = None;
    }

    /// Stops the room, if there is one. Gives its last frame if it was handed on.
    pub async fn stop(&mut self, leave_action: LeaveAction) -> Option<Arc<Frame>> {
        let room = self.room.take()?;
        if leave_action == LeaveAction::CloseRoom {
            room.close().await;
            return None;
        }
        // A room that has stopped already is found dead by its clients, who then move on.
        room.hand_on().await.ok()
    }
}
