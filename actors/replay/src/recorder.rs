//! Turns the ticks of a room into one recording for each match.

use std::sync::Arc;

use bankshot_client::ConfirmedTick;
use bankshot_content::TICKS_PER_SECOND;
use bankshot_rules::{HostEvent, Phase, Settings, Tick};

use crate::{
    format::{
        self, Chunk,
        records::{self as file, Entry, RecordedItem},
        tracks::{PackedStates, Row},
    },
    live_flights::LiveFlights,
    replay::{MAX_WEIGHT, weight_of},
    translate::{events, room, room_details, rows, stage},
};

const TICKS_PER_STATE: Tick = 2;
/// A crash loses no more than this of a match.
const TICKS_PER_CHUNK: Tick = TICKS_PER_SECOND as Tick;
/// A match that is given up sooner leaves no file.
const LEAST_TICKS_PLAYED: f32 = 2.0 * TICKS_PER_SECOND as f32;
/// Past any of these, a match goes on in a new file, so that a reader's limits are never met.
const PART_TICKS: Tick = 4 * 3600 * TICKS_PER_SECOND as Tick;
const PART_BYTES: u64 = format::MAX_FILE_BYTES * 2 / 3;
const PART_WEIGHT: usize = MAX_WEIGHT * 3 / 4;
/// The most that a new host goes over again.
const MAX_UNDONE_TICKS: Tick = 2 * TICKS_PER_SECOND as Tick;
/// However thick the shots fly, a chunk stays within its limit.
const CHUNK_WEIGHT: usize = 50_000;

/// What to do with a file next.
#[derive(Clone, Debug)]
pub enum FileWrite {
    /// Begin a new one with [`format::PREAMBLE`]. The ids of its mode and map may be a stranger's.
    Begin { unix_seconds: u64, mode: String, map: String },
    /// Append this.
    Chunk(Chunk),
    /// Close it.
    End,
}

#[derive(Debug, Default)]
pub struct Recorder {
    recording: Option<Recording>,
    keeps_short_matches: bool,
}

impl Recorder {
    /// One that gives a file even for a match that was given up at once.
    pub fn keeping_short_matches() -> Self {
        Self { recording: None, keeps_short_matches: true }
    }

    /// Call it for each tick, or each one that the host has told of. `unix_seconds` is asked for
    /// when a match begins.
    pub fn record(
        &mut self,
        now: ConfirmedTick,
        unix_seconds: impl FnOnce() -> u64,
    ) -> Vec<FileWrite> {
        let is_broken_off =
            self.recording.as_ref().is_some_and(|recording| !recording.goes_on_with(&now));
        let mut pieces = if is_broken_off { self.finish() } else { Vec::new() };
        let phase = now.room.phase;
        if self.recording.is_none()
            && matches!(phase, Phase::Countdown | Phase::Play | Phase::Intermission)
        {
            self.recording = Some(Recording::begin(&now, unix_seconds()));
        }
        if let Some(recording) = &mut self.recording {
            recording.add(now);
            recording.is_worth_keeping |= self.keeps_short_matches;
            pieces.extend(recording.drain());
        }
        if phase == Phase::Results {
            pieces.extend(self.finish());
        }
        pieces
    }

    /// Ends the recording in hand, as when the player leaves.
    pub fn finish(&mut self) -> Vec<FileWrite> {
        self.recording.take().map(Recording::finish).unwrap_or_default()
    }
}

/// One file's worth.
#[derive(Debug)]
struct Recording {
    first_tick: Tick,
    /// The latest so far. A new host may go over a few ticks again.
    tick: Tick,
    last: ConfirmedTick,
    room: Option<(file::Room, file::RoomDetails)>,
    /// The ids of the arenas that the file has.
    maps: Vec<String>,
    flights: LiveFlights,
    /// The last of the chunk before, and those since.
    states: Vec<(Tick, Vec<Row>)>,
    happenings: Vec<(Tick, RecordedItem)>,
    /// Of those happenings.
    chunk_weight: usize,
    weight: usize,
    bytes: u64,
    waiting: Vec<FileWrite>,
    is_worth_keeping: bool,
}

impl Recording {
    fn begin(first: &ConfirmedTick, unix_seconds: u64) -> Self {
        let title = stage::write_title(first, unix_seconds);
        let waiting = vec![
            FileWrite::Begin { unix_seconds, mode: title.mode.clone(), map: title.map.clone() },
            FileWrite::Chunk(Chunk::new(format::TITLE, 0, &title)),
            FileWrite::Chunk(Chunk::new(format::CONTENT, 0, &stage::write_content(&first.stage))),
        ];
        Self {
            first_tick: first.world.tick,
            tick: first.world.tick,
            last: first.clone(),
            room: None,
            maps: vec![title.map],
            flights: LiveFlights::default(),
            states: vec![(first.world.tick, rows::write(first))],
            happenings: Vec::new(),
            chunk_weight: 0,
            weight: 0,
            bytes: 0,
            waiting,
            is_worth_keeping: false,
        }
    }

    fn goes_on_with(&self, now: &ConfirmedTick) -> bool {
        let (old, new) = (&self.last.stage.content, &now.stage.content);
        let map = self.last.stage.map().id();
        // A round may be on another map, and a map's number changes when the content gains one.
        let Settings { map: map_choice, random_seed, .. } = now.stage.settings;
        let is_full = now.world.tick.saturating_sub(self.first_tick) > PART_TICKS
            || self.bytes > PART_BYTES
            || self.weight > PART_WEIGHT
            || self.maps.len() > format::MAX_MAPS;
        let (before, epoch) = (self.last.room.epoch, now.room.epoch);
        let has_taken_over = epoch.generation > before.generation
            && epoch.inherited_tick + MAX_UNDONE_TICKS >= self.last.world.tick;
        // Any other host was on the other side of a split, and has played another match since.
        (epoch == before || has_taken_over)
            && now.room.opening_id == self.last.room.opening_id
            && now.room.match_started == self.last.room.match_started
            && now.room.phase != Phase::Lobby
            && now.stage.settings
                == Settings { map: map_choice, random_seed, ..self.last.stage.settings }
            && (new.is_same_load(old) || new.plays_like(old, map))
            && !is_full
    }

    fn add(&mut self, now: ConfirmedTick) {
        self.tick = self.tick.max(now.world.tick);
        if now.room.resets != self.last.room.resets {
            self.begin_round(&now);
        }
        // The room may have moved on from play, and the walls have stopped with it.
        let stage =
            if now.room.play_began().is_some() { &now.stage } else { &self.last.stage }.clone();
        for rerouted in self.flights.after_bricks(&self.last.stage, &stage) {
            self.note(self.last.world.tick, rerouted);
        }
        for &(tick, host_event) in &now.host_events {
            if now.room.was_warm_up(tick) && !matches!(host_event, HostEvent::Spawned { .. }) {
                continue;
            }
            let rerouted = self.flights.follow(tick, host_event, &stage);
            let happenings = events::write_host_event(host_event, &self.last, &now, &stage);
            for happening in happenings.into_iter().chain(rerouted) {
                self.note(tick, happening);
            }
        }
        self.flights.catch_up(&now);
        for change in now.changes_since(&self.last).iter().filter_map(events::write_change) {
            self.note(now.world.tick, RecordedItem::Event(change));
        }
        let mut is_due = now.room.phase != self.last.room.phase;
        if self.room.is_none() || !Arc::ptr_eq(&now.room, &self.last.room) {
            self.note_room(&now);
        }
        let [oldest, newest] = [0, self.states.len() - 1].map(|index| self.states[index].0);
        is_due |= now.world.tick / TICKS_PER_STATE > newest / TICKS_PER_STATE;
        if is_due && now.world.tick > newest {
            self.states.push((now.world.tick, rows::write(&now)));
            if now.world.tick >= oldest + TICKS_PER_CHUNK {
                self.close_chunk();
            }
        }
        self.is_worth_keeping |= now.room.ticks_played(now.world.tick as f64) >= LEAST_TICKS_PLAYED
            || matches!(now.room.phase, Phase::FinalShot | Phase::Results);
        self.last = now;
    }

    fn begin_round(&mut self, now: &ConfirmedTick) {
        self.flights = LiveFlights::default();
        let map = now.stage.map();
        if !self.maps.iter().any(|known| known == map.id()) {
            self.maps.push(map.id().to_owned());
            let ticks = (self.tick - self.first_tick) as u32;
            let chunk = Chunk::new(format::MAP, ticks, &stage::write_file(&map.file));
            self.waiting.push(FileWrite::Chunk(chunk));
        }
    }

    fn note_room(&mut self, now: &ConfirmedTick) {
        let Some(room) = room::write(&now.room) else { return };
        let record = (room, room_details::write(&now.room, &now.stage));
        if self.room.as_ref() != Some(&record) {
            self.room = Some(record.clone());
            self.note(
                now.world.tick,
                RecordedItem::DetailedRoom(Box::new(record.0), Box::new(record.1)),
            );
        }
    }

    fn note(&mut self, tick: Tick, happening: RecordedItem) {
        self.chunk_weight += happening.weight();
        self.happenings.push((tick, happening));
        if self.chunk_weight > CHUNK_WEIGHT {
            self.close_chunk();
        }
    }

    fn close_chunk(&mut self) {
        let (now, ticks) = (self.tick, (self.tick - self.first_tick) as u32);
        let age = |tick: Tick| now.saturating_sub(tick).try_into().unwrap_or(u32::MAX);
        let states =
            PackedStates::pack(self.states.iter().map(|(tick, rows)| (age(*tick), &rows[..])));
        self.states.drain(..self.states.len() - 1);
        let entry = |(tick, happening)| Entry { age: age(tick), happening };
        let entries: Vec<_> = self.happenings.drain(..).map(entry).collect();
        let states = Chunk::new(format::STATES, ticks, &states);
        let events = Chunk::new(format::EVENTS, ticks, &entries);
        self.weight += weight_of(&events, &entries);
        self.chunk_weight = 0;
        self.bytes += (states.body.len() + events.body.len()) as u64;
        self.waiting.extend([states, events].map(FileWrite::Chunk));
    }

    fn drain(&mut self) -> Vec<FileWrite> {
        if self.is_worth_keeping { std::mem::take(&mut self.waiting) } else { Vec::new() }
    }

    fn finish(mut self) -> Vec<FileWrite> {
        self.close_chunk();
        let result = self.room.as_ref().and_then(|(room, _)| room.result.as_ref());
        let outcome = file::Outcome {
            has_result: result.is_some(),
            winner: result.and_then(|result| result.winner_name.clone()),
            run_score: result.and_then(|result| Some(result.run?.score)),
            players: self.last.room.seated().count() as u8,
        };
        let outcome = Chunk::new(format::OUTCOME, (self.tick - self.first_tick) as u32, &outcome);
        self.waiting.extend([FileWrite::Chunk(outcome), FileWrite::End]);
        self.drain()
    }
}
