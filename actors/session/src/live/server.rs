//! A room in real time, open to the network or not.

use std::time::Duration;

use anyhow::Result;
use bankshot_discovery::RoomAdvertiser;
use bankshot_host::{Guest, Pacer, RoomHandle};
use bankshot_link::{Arrival, Ticket};
use bankshot_rules::{Frame, Tick};

use super::Recorder;

/// However many knock, a tick lets in no more than this.
pub const GUESTS_PER_TICK: usize = 4;
pub const CLOSED_BY_HOST: &str = "the host closed the room";
/// How long a room that is done waits for the slowest to acknowledge the last result.
const LINGER_TICKS: Tick = 5 * bankshot_content::TICKS_PER_SECOND as Tick;

/// What becomes of a room when its host stops.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Parting {
    /// The best-connected player takes it over.
    HandOn,
    CloseRoom,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Progress {
    Playing,
    /// Its host is alone after Quick Match, and this room has someone in it.
    FoundCompany(Box<Ticket>),
    /// Everyone has the result of the last match that was asked for.
    Done,
}

pub(super) struct Server {
    pub(super) room: RoomHandle,
    pacer: Pacer,
    arrivals: Option<flume::Receiver<Arrival>>,
    advert: Option<RoomAdvertiser>,
    limit: MatchLimit,
    pub(super) recorder: Option<Recorder>,
}

impl Server {
    /// With no `arrivals` the room is offline. It is done once everyone has the result of `matches`.
    pub(super) fn new(
        room: RoomHandle,
        arrivals: Option<flume::Receiver<Arrival>>,
        matches: Option<u32>,
    ) -> Self {
        Self {
            room,
            pacer: Pacer::start(),
            arrivals,
            advert: None,
            limit: MatchLimit::new(matches),
            recorder: None,
        }
    }

    /// Keeps `advert` true from now on.
    pub(super) fn advertise(&mut self, advert: RoomAdvertiser) {
        self.advert = Some(advert);
    }

    /// Waits for the next tick to be due. Unlike [`tick`](Self::tick), it may be cancelled.
    pub(super) async fn wait(&mut self) {
        self.pacer.wait().await;
    }

    pub(super) fn postpone(&mut self, pause: Duration) {
        self.pacer.postpone(pause);
    }

    pub(super) async fn tick(&mut self) -> Result<Progress> {
        let arrivals = self.arrivals.iter().flat_map(flume::Receiver::try_iter);
        for Arrival { key, link, .. } in arrivals.take(GUESTS_PER_TICK) {
            self.room.connect(Guest { key, link, is_host: false }).await?;
        }
        let frame = self.room.tick().await?;
        self.record(&frame);
        if let Some(other_room) = self.advert.as_mut().and_then(|advert| advert.update(&frame)) {
            return Ok(Progress::FoundCompany(other_room.into()));
        }
        Ok(if self.limit.is_reached(&self.room, &frame).await? {
            Progress::Done
        } else {
            Progress::Playing
        })
    }

    fn record(&mut self, frame: &Frame) {
        if let Some(record) = &mut self.recorder {
            record(frame.into());
        }
    }

    pub(super) async fn stop(mut self, parting: Parting) {
        match parting {
            Parting::CloseRoom => self.room.close(CLOSED_BY_HOST).await,
            // A room that has stopped already is found dead by its clients, who then move on.
            Parting::HandOn => self.room.hand_on().await.iter().for_each(|last| self.record(last)),
        }
    }
}

/// How many matches a room is to play, if there is an end to them.
pub struct MatchLimit {
    matches: Option<u32>,
    last_result: Option<Tick>,
}

impl MatchLimit {
    pub fn new(matches: Option<u32>) -> Self {
        Self { matches, last_result: None }
    }

    /// Whether the last match has been played, and everyone has its result.
    pub async fn is_reached(&mut self, room: &RoomHandle, frame: &Frame) -> Result<bool> {
        if self.matches.is_none_or(|matches| frame.room.matches_played < matches) {
            return Ok(false);
        }
        let result_tick = *self.last_result.get_or_insert(frame.tick);
        Ok(frame.tick >= result_tick + LINGER_TICKS || room.has_delivered(result_tick).await?)
    }
}
