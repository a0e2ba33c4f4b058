//! One of the host's rooms: its place on the network, and when it is done.

use std::{sync::Arc, time::Duration};

use anyhow::Result;
use bankshot_analysis::report::FrameReporter;
use bankshot_content::TICKS_PER_SECOND;
use bankshot_host::{AdminCommand, RoomHandle};
use bankshot_link::Ticket;
use bankshot_rules::{Frame, Phase, Room};
use bankshot_session::{DedicatedRole, IrohTransport, MatchLimit};
use futures_util::FutureExt;
use tokio::sync::watch;

use crate::control::RoomView;

pub(crate) struct HostedRoom {
    /// Counted from 1.
    pub(crate) number: u32,
    pub(crate) handle: RoomHandle,
    pub(crate) transport: IrohTransport,
    pub(crate) reporter: FrameReporter,
    role: DedicatedRole,
    /// The one that its players were last told.
    address: Option<Ticket>,
    limit: MatchLimit,
    last_frame: watch::Sender<Option<Arc<Frame>>>,
    drain: Option<Drain>,
}

struct Drain {
    /// It ends with the match in hand.
    limit: MatchLimit,
    /// The room, and its locked copy for the listing.
    listed: Option<(Arc<Room>, Arc<Room>)>,
}

impl Drain {
    /// Browsers and Quick Match pass over a locked room.
    fn as_listed(&mut self, frame: &Frame) -> Frame {
        self.listed.take_if(|(room, _)| !Arc::ptr_eq(room, &frame.room));
        let (_, locked) = self.listed.get_or_insert_with(|| {
            let mut locked = Room::clone(&frame.room);
            locked.is_locked = true;
            (frame.room.clone(), Arc::new(locked))
        });
        Frame { room: locked.clone(), ..frame.clone() }
    }
}

impl HostedRoom {
    pub(crate) fn new(
        number: u32,
        handle: RoomHandle,
        transport: IrohTransport,
        matches: Option<u32>,
    ) -> Self {
        Self {
            number,
            handle,
            transport,
            reporter: FrameReporter::default(),
            role: DedicatedRole::default(),
            address: None,
            limit: MatchLimit::new(matches),
            last_frame: watch::Sender::new(None),
            drain: None,
        }
    }

    pub(crate) fn view(&mut self) -> RoomView {
        RoomView {
            number: self.number,
            handle: self.handle.clone(),
            invite: self.transport.advertiser().expect("it was opened here").invite(),
            last_frame: self.last_frame.subscribe(),
        }
    }

    /// Shows the frame to the other threads.
    pub(crate) fn publish(&self, frame: &Arc<Frame>) {
        self.last_frame.send_replace(Some(frame.clone()));
    }

    /// Keeps the invites and the players up to date with where the room is. It gives way if they have
    /// gone on without this host, and says whether it did.
    pub(crate) async fn keep_reachable(&mut self, frame: &Frame, now: Duration) -> Result<bool> {
        let listed = self.drain.as_mut().map(|drain| drain.as_listed(frame));
        self.transport.on_frame(&self.handle, listed.as_ref().unwrap_or(frame)).await?;
        if self.address.is_none() || frame.tick.is_multiple_of(TICKS_PER_SECOND.into()) {
            let address = self.transport.own_ticket();
            if self.address.replace(address.clone()).as_ref() != Some(&address) {
                self.handle.set_address(address.to_bytes()).await?;
            }
        }
        while let Some(event) = self.transport.next_event().now_or_never() {
            self.role.handle_event(event, now);
        }
        Ok(self.role.update(&self.handle, frame, now, &mut self.transport).await?)
    }

    /// Lets nobody new in, and says whether there is a match to finish first.
    pub(crate) async fn start_draining(&mut self) -> bool {
        let Some(frame) = self.last_frame.borrow().clone() else { return false };
        let last_match = match frame.room.phase {
            Phase::Lobby => return false,
            Phase::Results => frame.room.matches_played,
            _ => frame.room.matches_played.saturating_add(1),
        };
        self.drain.get_or_insert(Drain { limit: MatchLimit::new(Some(last_match)), listed: None });
        self.handle.administer(AdminCommand::Drain).await.is_ok()
    }

    /// Whether it has played its last match, and everyone has the result.
    pub(crate) async fn is_done(&mut self, frame: &Frame) -> Result<bool> {
        // A match that is abandoned has no result to wait for.
        if let Some(drain) = &mut self.drain
            && (frame.room.phase == Phase::Lobby
                || drain.limit.is_reached(&self.handle, frame).await?)
        {
            return Ok(true);
        }
        Ok(self.limit.is_reached(&self.handle, frame).await?)
    }
}
