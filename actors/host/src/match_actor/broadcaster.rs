//! What the `Match` sends its `Peer`s after each tick: the frame, pings, and what a successor needs.

use std::sync::Arc;

use bankshot_content::TICKS_PER_SECOND;
use bankshot_link::PathKind;
use bankshot_rules::{Frame, HiddenState, Tick};
use bankshot_wire::{
    Ban, EncodedContent, PlayerPing, ProbeAnswer, SnapshotSchedule, Succession, Successor, ToClient,
};

use super::{
    connections::{Connection, Connections},
    succession,
};
use crate::peer::{MeasureRoute, RouteReport, SendDatagram, SendFrame};

const TICKS_PER_PING: Tick = 2 * TICKS_PER_SECOND as Tick;
const TICKS_PER_HIDDEN_STATE: Tick = TICKS_PER_SECOND as Tick;

pub(super) struct Broadcaster {
    content: EncodedContent,
    has_new_content: bool,
    schedule: SnapshotSchedule,
    /// What the members are to be told next. The `Match` sets the parts that come from outside.
    pub(super) next_succession: Succession,
    /// This and the next two are what the members were last told.
    pub(super) succession: Arc<Succession>,
    bans: Vec<Ban>,
    hidden_state: HiddenState,
    /// The next frame is the last, and the successors are to take over from it.
    pub(super) is_leaving: bool,
}

impl Broadcaster {
    pub(super) fn new(content: EncodedContent) -> Self {
        Self {
            content,
            has_new_content: false,
            schedule: SnapshotSchedule::default(),
            next_succession: Succession::default(),
            succession: Arc::default(),
            bans: Vec::new(),
            hidden_state: HiddenState::default(),
            is_leaving: false,
        }
    }

    /// It must be that of the next frame.
    pub(super) fn set_content(&mut self, content: EncodedContent) {
        self.content = content;
        self.has_new_content = true;
    }

    pub(super) async fn publish(&mut self, frame: &Arc<Frame>, connections: &mut Connections) {
        let has_changed = std::mem::take(&mut connections.has_changed) || self.is_leaving;
        if has_changed || frame.tick.is_multiple_of(TICKS_PER_PING) {
            self.queue_succession(frame, connections).await;
        }
        let has_successors = !self.succession.successors.is_empty();
        if has_successors && (has_changed || frame.tick.is_multiple_of(TICKS_PER_HIDDEN_STATE)) {
            let hidden_state = frame.hidden_state();
            let is_news = self.is_leaving || hidden_state != self.hidden_state;
            connections.queue_before_frame(is_news, || {
                ToClient::HiddenState(frame.tick, hidden_state.clone().into())
            });
            self.hidden_state = hidden_state;
        }
        if self.is_leaving && has_successors {
            connections.broadcast(&ToClient::Farewell, |_| true);
        }

        for connection in &mut connections.open {
            if let (Some(probe), false) = (connection.probe.take(), self.is_leaving) {
                let answer = ProbeAnswer::Hosting(self.succession.host.clone());
                connection.peer.tell(SendDatagram(answer.encode(probe.sequence))).await.ok();
            }
        }
        if let Some(roll_call) = &mut connections.roll_call {
            roll_call.note_kills(frame);
        }
        let has_new_content = std::mem::take(&mut self.has_new_content);
        let is_urgent =
            has_new_content || self.is_leaving || connections.open.iter().any(Connection::has_news);
        let Some(outgoing) = self.schedule.next(frame, is_urgent).map(Arc::new) else { return };
        let mut replies = Vec::with_capacity(connections.open.len());
        for connection in connections.open.iter_mut().filter(|c| c.member.is_some()) {
            let needs_content = std::mem::take(&mut connection.is_new) || has_new_content;
            let roll_call = connections.roll_call.as_mut().zip(connection.member);
            let message = SendFrame {
                missed: roll_call.map(|(it, member)| it.arrive(member)).unwrap_or_default(),
                frame: outgoing.clone(),
                content: needs_content.then(|| self.content.clone()),
                is_last: self.is_leaving,
                before_frame: std::mem::take(&mut connection.before_frame),
                after_frame: std::mem::take(&mut connection.after_frame),
            };
            replies.extend(connection.peer.ask(message).enqueue().await);
        }
        for reply in replies {
            reply.await.ok();
        }
    }

    /// Queues the pings for everyone, and the succession and the bans for whoever lacks them.
    async fn queue_succession(&mut self, frame: &Frame, connections: &mut Connections) {
        let (pings, successors) = self.measure(connections).await;
        connections.broadcast(&ToClient::Pings(pings), |_| true);
        self.next_succession.successors = successors;
        connections.describe(&frame.room, frame.tick, &mut self.next_succession);

        let is_news = *self.succession != self.next_succession;
        connections.queue_before_frame(is_news, || {
            ToClient::Succession(self.next_succession.clone().into())
        });
        if is_news {
            self.succession = Arc::new(self.next_succession.clone());
        }
        let is_news = self.bans != connections.bans.0;
        self.bans.clone_from(&connections.bans.0);
        connections.queue_before_frame(is_news, || ToClient::Bans(self.bans.clone()));
    }

    async fn measure(&self, connections: &Connections) -> (Vec<PlayerPing>, Vec<Successor>) {
        let (mut pings, mut candidates) = (Vec::new(), Vec::new());
        for Connection { peer, member, is_host, address, .. } in &connections.open {
            let Some(player) = *member else { continue };
            let Ok(RouteReport(route)) = peer.ask(MeasureRoute).await else { continue };
            let round_trip_ms = route.round_trip.as_millis().try_into().unwrap_or(u16::MAX);
            let is_relayed = route.path == PathKind::Relayed;
            pings.push(PlayerPing { player, round_trip_ms, is_relayed, is_host: *is_host });
            if let Some(address) = address.clone()
                && !is_host
            {
                candidates.push((Successor { player, address }, route.round_trip));
            }
        }
        (pings, succession::order(candidates, &self.succession.successors))
    }
}
