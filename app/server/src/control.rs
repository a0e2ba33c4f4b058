//! The tick loop, as the other threads see it.

use std::{sync::Arc, time::Duration};

use anyhow::{Context, Result};
use bankshot_discovery::InviteState;
use bankshot_host::RoomHandle;
use bankshot_rules::Frame;
use tokio::{
    sync::{oneshot, watch},
    time::timeout,
};

use crate::options::RoomOptions;

const MAX_WAITING_ORDERS: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum HostState {
    /// Its invites are not ready yet.
    Opening,
    Open,
    Draining,
}

/// What only the tick loop can do. It does so between two ticks.
pub(crate) enum Order {
    /// Nothing but answer.
    Ping,
    Reconfigure(Box<RoomOptions>),
    Drain,
}

pub(crate) type Orders = flume::Receiver<(Order, oneshot::Sender<HostState>)>;

#[derive(Clone)]
pub(crate) struct RoomView {
    /// Counted from 1.
    pub(crate) number: u32,
    pub(crate) handle: RoomHandle,
    pub(crate) invite: watch::Receiver<InviteState>,
    /// Its sender goes when the room closes.
    pub(crate) last_frame: watch::Receiver<Option<Arc<Frame>>>,
}

impl RoomView {
    pub(crate) fn is_open(&self) -> bool {
        self.last_frame.has_changed().is_ok()
    }

    /// There is none before the first tick.
    pub(crate) fn frame(&self) -> Option<Arc<Frame>> {
        self.last_frame.borrow().clone()
    }
}

#[derive(Clone)]
pub(crate) struct HostControl {
    /// In the order of their numbers, closed ones included.
    pub(crate) rooms: Arc<[RoomView]>,
    orders: flume::Sender<(Order, oneshot::Sender<HostState>)>,
}

impl HostControl {
    pub(crate) fn new(rooms: Vec<RoomView>) -> (Self, Orders) {
        let (orders, received) = flume::bounded(MAX_WAITING_ORDERS);
        (Self { rooms: rooms.into(), orders }, received)
    }

    pub(crate) fn room(&self, number: u32) -> Option<&RoomView> {
        self.rooms.get((number as usize).checked_sub(1)?)
    }

    pub(crate) fn open_rooms(&self) -> impl Iterator<Item = &RoomView> {
        self.rooms.iter().filter(|room| room.is_open())
    }

    /// Gives the host's state once the order has been carried out.
    pub(crate) async fn order(&self, order: Order, patience: Duration) -> Result<HostState> {
        let (answer, answered) = oneshot::channel();
        let asking = async {
            self.orders.send_async((order, answer)).await.ok()?;
            answered.await.ok()
        };
        let state =
            timeout(patience, asking).await.ok().context("the tick loop does not answer")?;
        state.context("the host is stopping")
    }
}
