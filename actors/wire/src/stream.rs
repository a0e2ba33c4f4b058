//! The two ends of a stream of snapshots over a line that loses, doubles and reorders them.
//!
//! A snapshot is coded against the newest one that the client has acknowledged, and carries every
//! [`HostEvent`] since that one. So whichever snapshot arrives, nothing before it is missing.

use std::{collections::VecDeque, sync::Arc};

use bankshot_content::Content;
use bankshot_rules::{Drone, HostEvent, PlayerId, Room, Tick, World};

use crate::{
    DecodeError, Keyframe, Result, ToClient,
    bits::{BitReader, BitWriter},
    drones::{self, DroneScheduler},
    encode, host_events,
    outgoing_frame::{OutgoingFrame, SentSnapshot},
    require,
    snapshot::{SnapshotCodec, blank_world},
};

/// With no acknowledgment for this long, the stream starts again from a keyframe.
const MAX_BASELINE_AGE: Tick = 120;
const TICK_BITS: u32 = 12;
const SEQUENCE_BITS: u32 = 4;

/// When one of the client's inputs reached the host. The client steers its clock by this.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct InputEcho {
    /// The tick that the input was for.
    pub input: Tick,
    /// The first tick that could have used it.
    pub arrived: Tick,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum OutgoingPacket {
    Reliable(Vec<u8>),
    Datagram(Vec<u8>),
}

/// The host's end, for one client.
#[derive(Debug, Default)]
pub struct SnapshotEncoder {
    viewer: PlayerId,
    max_datagram_bytes: usize,
    /// The room and the content of the last keyframe.
    known: Option<(Arc<Room>, Arc<Content>)>,
    is_exact: bool,
    /// The baseline, and then the snapshots sent since.
    sent: VecDeque<SentSnapshot>,
    /// All that has happened since the baseline.
    host_events: VecDeque<(Tick, HostEvent)>,
    echo: Option<InputEcho>,
    datagrams_sent: u64,
    drones: DroneScheduler,
}

impl SnapshotEncoder {
    pub fn new(viewer: PlayerId, max_datagram_bytes: usize) -> Self {
        Self { viewer, max_datagram_bytes, ..Self::default() }
    }

    pub fn viewer(&self) -> PlayerId {
        self.viewer
    }

    /// Makes the next snapshot a keyframe in which every orb is exact. It must be the last.
    pub fn finish_exactly(&mut self) {
        self.is_exact = true;
    }

    /// Puts events into the first snapshot, which has none otherwise.
    pub fn add_missed(&mut self, missed: Vec<(Tick, HostEvent)>) {
        self.host_events.extend(missed);
    }

    /// Makes a snapshot the baseline. A tick that was never sent is ignored.
    pub fn acknowledge(&mut self, tick: Tick) {
        if let Some(index) = self.sent.iter().position(|snapshot| snapshot.shared.tick == tick) {
            self.sent.drain(..index);
            self.host_events.retain(|&(when, _)| when > tick);
        }
    }

    /// Notes an input's arrival. The next snapshot reports the tardiest.
    pub fn note_arrival(&mut self, echo: InputEcho) {
        let lateness = |echo: &InputEcho| i128::from(echo.arrived) - i128::from(echo.input);
        self.echo = self.echo.into_iter().chain([echo]).max_by_key(lateness);
    }

    /// Call it for every such frame, in order, and send the client that frame's content first.
    pub fn encode(&mut self, outgoing: &OutgoingFrame) -> OutgoingPacket {
        let frame = &*outgoing.frame;
        if self.known.is_some() {
            self.host_events.extend(&outgoing.host_events);
        }
        let is_known = |(room, content): &(Arc<Room>, Arc<Content>)| {
            Arc::ptr_eq(room, &frame.room) && content.is_same_load(&frame.stage.content)
        };
        if !self.is_exact
            && self.known.as_ref().is_some_and(is_known)
            && let Some(delta) = self.delta(outgoing)
        {
            return OutgoingPacket::Datagram(delta);
        }
        OutgoingPacket::Reliable(self.keyframe(outgoing))
    }

    /// A datagram, unless the baseline is too old or too much has happened since.
    fn delta(&mut self, outgoing: &OutgoingFrame) -> Option<Vec<u8>> {
        let (frame, baseline) = (&*outgoing.frame, self.sent.front()?);
        let age = Some(frame.tick - baseline.shared.tick).filter(|&age| age <= MAX_BASELINE_AGE)?;
        let mut writer = BitWriter::default();
        writer.fixed(frame.tick, TICK_BITS);
        writer.fixed(self.datagrams_sent, SEQUENCE_BITS);
        writer.unsigned(age, 3);
        let snapshot = self.write_body(&mut writer, baseline, outgoing);
        self.drones.write(&mut writer, frame, self.viewer, Some(self.max_datagram_bytes));
        let bytes = Some(writer.finish()).filter(|bytes| bytes.len() <= self.max_datagram_bytes)?;
        self.sent.push_back(snapshot);
        self.echo = None;
        self.datagrams_sent += 1;
        Some(bytes)
    }

    /// The stream is reliable, so a keyframe is the baseline as soon as it is sent.
    fn keyframe(&mut self, outgoing: &OutgoingFrame) -> Vec<u8> {
        let (frame, mut writer) = (&*outgoing.frame, BitWriter::default());
        let mut codec = SnapshotCodec::new(self.viewer, &frame.room, frame.stage.content.clone());
        codec.is_exact = self.is_exact;
        let snapshot = self.write_body(&mut writer, &SentSnapshot::blank(frame, &codec), outgoing);
        self.drones.write(&mut writer, frame, self.viewer, None);
        let was_known =
            self.known.replace((frame.room.clone(), frame.stage.content.clone())).is_some();
        let shots = frame.projectiles.shots.iter().map(|shot| (shot.launch, shot.pellet));
        let bombs = frame.projectiles.bombs.iter().map(|bomb| (bomb.launch, 0));
        let live_shots = if was_known { Vec::new() } else { shots.chain(bombs).collect() };
        self.sent = [snapshot].into();
        self.echo = None;
        self.host_events.clear();
        encode(&ToClient::Keyframe(Box::new(Keyframe {
            tick: frame.tick,
            you: self.viewer,
            room: Room::clone(&frame.room),
            live_shots,
            snapshot: writer.finish(),
            is_exact: self.is_exact,
        })))
    }

    fn write_body(
        &self,
        writer: &mut BitWriter,
        baseline: &SentSnapshot,
        outgoing: &OutgoingFrame,
    ) -> SentSnapshot {
        let frame = &*outgoing.frame;
        writer.flag(self.echo.is_some());
        if let Some(InputEcho { input, arrived }) = self.echo {
            writer.unsigned(frame.tick.saturating_sub(arrived), 0);
            writer.signed(input as i64 - arrived as i64, 2);
        }
        host_events::write(writer, &self.host_events, frame.tick);
        outgoing.write_world(writer, baseline)
    }
}

/// One snapshot, as the client gets it.
#[derive(Clone, Debug, PartialEq)]
pub struct SnapshotUpdate {
    pub snapshot: World,
    /// The facts since the last update, each with its tick. None is given twice.
    pub host_events: Vec<(Tick, HostEvent)>,
    /// Some of the drones, or in a keyframe all of them.
    pub drones: Vec<Drone>,
    pub echo: Option<InputEcho>,
    /// How many datagrams went missing before this one, up to 15.
    pub skipped: u8,
}

/// The client's end.
#[derive(Debug, Default)]
pub struct SnapshotDecoder {
    codec: Option<SnapshotCodec>,
    /// The snapshots that the host may still code against, oldest first.
    received: VecDeque<World>,
    next_sequence: u8,
}

impl SnapshotDecoder {
    /// The tick to acknowledge.
    pub fn newest_tick(&self) -> Tick {
        self.received.back().map_or(0, |snapshot| snapshot.tick)
    }

    pub fn keyframe(
        &mut self,
        keyframe: &Keyframe,
        content: &Arc<Content>,
    ) -> Result<SnapshotUpdate> {
        let content = content.for_mode(keyframe.room.settings.mode);
        let codec = SnapshotCodec::new(keyframe.you, &keyframe.room, content);
        self.codec.insert(codec).is_exact = keyframe.is_exact;
        let blank = blank_world(keyframe.tick, &keyframe.room);
        let update = self.read_body(BitReader::new(&keyframe.snapshot), &blank, keyframe.tick)?;
        self.received.clear();
        // Nothing follows an exact one, and a datagram that was overtaken is not coded that way.
        if !keyframe.is_exact {
            self.received.push_back(update.snapshot.clone());
        }
        Ok(update)
    }

    /// Gives `None` for a datagram that is stale, or has overtaken its keyframe.
    pub fn delta(&mut self, bytes: &[u8]) -> Result<Option<SnapshotUpdate>> {
        let mut reader = BitReader::new(bytes);
        let tick = reader.tick(TICK_BITS, self.newest_tick())?;
        let sequence = reader.fixed(SEQUENCE_BITS)? as u8;
        let age = reader.unsigned(3)? as Tick;
        require(age <= MAX_BASELINE_AGE, "baseline")?;
        let baseline = self.received.iter().position(|snapshot| snapshot.tick + age == tick);
        let Some(baseline) = baseline else { return Ok(None) };
        if tick <= self.newest_tick() {
            return Ok(None);
        }

        let update = self.read_body(reader, &self.received[baseline], tick)?;
        self.received.drain(..baseline);
        self.received.push_back(update.snapshot.clone());
        let skipped = sequence.wrapping_sub(self.next_sequence) % (1 << SEQUENCE_BITS);
        self.next_sequence = sequence + 1;
        Ok(Some(SnapshotUpdate { skipped, ..update }))
    }

    fn read_body(
        &self,
        mut reader: BitReader<'_>,
        baseline: &World,
        tick: Tick,
    ) -> Result<SnapshotUpdate> {
        let codec = self.codec.as_ref().ok_or(DecodeError::OutOfRange("baseline"))?;
        let mut echo = None;
        if reader.flag()? {
            let arrived = tick.saturating_sub(reader.unsigned(0)? as Tick);
            let input = arrived.saturating_add_signed(reader.signed(2)?);
            echo = Some(InputEcho { input, arrived });
        }
        let mut host_events = host_events::read(&mut reader, tick, codec.speed)?;
        host_events.retain(|&(when, _)| when > self.newest_tick());
        let snapshot = codec.read(&mut reader, tick, baseline)?;
        let drones = drones::read(&mut reader)?;
        reader.finish()?;
        Ok(SnapshotUpdate { snapshot, host_events, drones, echo, skipped: 0 })
    }
}
