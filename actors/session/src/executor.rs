//! Carries out a driver's commands. The game and the fault simulator both run this code.

use std::sync::Arc;

use bankshot_host::{IncomingClient, Pacing, RoomHandle, RoomStopped};
use bankshot_link::{Link, PeerKey};
use bankshot_rules::Frame;
use bankshot_wire::Checkpoint;

use crate::command::{DialId, DialTarget, LinkEvent, SessionCommand};

/// The network, as far as an executor needs it. No method may wait.
pub trait Transport {
    /// Starts to dial. The driver is to be given the outcome, as [`LinkEvent::Dialed`].
    fn dial(&mut self, id: DialId, target: DialTarget);

    /// This machine takes the room over, so its invites should lead here.
    fn on_take_over(&mut self, _checkpoint: &Checkpoint) {}

    /// The room is no longer on this machine.
    fn on_step_down(&mut self) {}
}

/// What becomes of a room when its host stops.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LeaveAction {
    /// Its first successor takes it over.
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
            SessionCommand::Dial(id, target) => transport.dial(id, target),
            SessionCommand::DialOwnRoom(id) => {
                let (link, ours) = Link::pair();
                let room = self.room().ok_or(RoomStopped)?;
                room.connect(IncomingClient {
                    is_host: true,
                    ..IncomingClient::remote(self.key, link)
                })
                .await?;
                return Ok(Some(LinkEvent::Dialed(id, Ok(ours))));
            }
            SessionCommand::TakeOver(checkpoint) => {
                debug_assert!(self.room.is_none(), "a machine runs one room at most");
                transport.on_take_over(&checkpoint);
                self.room = Some(RoomHandle::resume(*checkpoint, self.rng.u64(..), self.pacing));
            }
            SessionCommand::StepDown(winner) => {
                transport.on_step_down();
                self.room.take().ok_or(RoomStopped)?.step_down(winner).await?;
            }
            SessionCommand::Admit(key, link) => return self.accept(key, link).await,
        }
        Ok(None)
    }

    /// Lets someone who has dialed this machine into its room. With no room, they are for the driver.
    pub async fn accept(&self, key: PeerKey, link: Link) -> Result<Option<LinkEvent>, RoomStopped> {
        let Some(room) = self.room() else { return Ok(Some(LinkEvent::Accepted(key, link))) };
        room.connect(IncomingClient::remote(key, link)).await?;
        Ok(None)
    }

    /// Stops the room without a word, as a crash would.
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
