//! A recording that has been opened. Its events are all at hand, and its states stay compressed.

use std::{collections::HashMap, io::Read, sync::Arc};

use bankshot_client::Event;
use bankshot_rules::{Bomb, Phase, PlayerId, Room, Stage, Tick, notices};

use crate::{
    ReplayError,
    format::{
        self, Chunk, CompressedChunk,
        records::{self as file, Entry, RecordedItem, TitleRecord},
        tracks::PackedStates,
    },
    shot::Shot,
    state::RecordedState,
    translate::{
        MAX_TICK, events, flights, room, room_details, rows,
        stage::{self, RoundStages},
    },
};

/// A file is taken to end where its events weigh more than this. That bounds the time that opening
/// it takes, and the memory at about 160 MB.
pub(crate) const MAX_WEIGHT: usize = 4_000_000;

pub(crate) fn weight_of(chunk: &Chunk, entries: &[Entry]) -> usize {
    chunk.body.len() / 8 + entries.iter().map(|entry| entry.happening.weight()).sum::<usize>()
}

#[derive(Debug)]
pub(crate) struct TimedEntry {
    /// When it is shown, which is never before the moment that it follows.
    pub(crate) tick: Tick,
    pub(crate) news: EntryKind,
}

#[derive(Debug)]
pub(crate) enum EntryKind {
    /// The index of the room as it now is.
    Room(usize),
    /// With the tick that the host gave it, and the index of the shot that it ends.
    Event { event: file::Event, tick: Tick, shot: Option<u32> },
}

#[derive(Debug)]
struct RecordedRoom {
    since: Tick,
    room: Arc<Room>,
    stage: Arc<Stage>,
}

#[derive(Debug)]
pub struct Replay {
    /// Of the format that it was read from.
    pub(crate) version: u16,
    pub(crate) stage: Arc<Stage>,
    viewer: Option<PlayerId>,
    first_tick: Tick,
    last_tick: Tick,
    is_whole: bool,
    /// Each of these is in order of time, and there is at least one room.
    rooms: Vec<RecordedRoom>,
    pub(crate) moments: Vec<TimedEntry>,
    pub(crate) shots: Vec<Shot>,
    pub(crate) bombs: Vec<Bomb>,
    states: Vec<CompressedChunk>,
}

impl Replay {
    /// Reads as far as the file is sound.
    pub fn read(file: impl Read) -> Result<Self, ReplayError> {
        let mut file = file.take(format::MAX_FILE_BYTES);
        let version = format::read_preamble(&mut file)?;
        let title: TitleRecord = format::expect(&mut file, format::TITLE)?;
        let mut files: Vec<file::File> = format::expect(&mut file, format::CONTENT)?;
        let chunks = read_chunks(&mut file)?;
        let maps = chunks.iter().filter(|chunk| chunk.kind == format::MAP).take(format::MAX_MAPS);
        let mut bytes = 0;
        let maps = maps.map_while(|chunk| chunk.unpack()).take_while(|map| {
            bytes += map.body.len();
            bytes <= format::MAX_MAP_BYTES
        });
        files.extend(maps.filter_map(|map| map.decode()));
        let stage = stage::read(&title, files)?;
        let first_tick = title.first_tick.min(MAX_TICK);
        let mut replay = Self {
            version,
            stage: Arc::new(stage),
            viewer: title.viewer.map(PlayerId),
            first_tick,
            last_tick: first_tick,
            is_whole: false,
            rooms: Vec::new(),
            moments: Vec::new(),
            shots: Vec::new(),
            bombs: Vec::new(),
            states: Vec::new(),
        };
        let (mut flying, mut stages, mut weight) = (HashMap::new(), RoundStages::default(), 0);
        for packed in chunks {
            match packed.kind {
                format::STATES => replay.states.push(packed),
                format::EVENTS => {
                    let Some(chunk) = packed.unpack() else { break };
                    let Some(entries) = chunk.decode::<Vec<Entry>>() else { break };
                    weight += weight_of(&chunk, &entries);
                    if weight > MAX_WEIGHT {
                        break;
                    }
                    replay.last_tick = first_tick + Tick::from(packed.ticks);
                    for entry in entries {
                        replay.enter(entry, &mut flying, &mut stages);
                    }
                }
                format::OUTCOME => replay.is_whole = true,
                _ => {}
            }
        }
        if replay.rooms.is_empty() { Err(ReplayError::Empty) } else { Ok(replay) }
    }

    /// `flying` has the index of each shot that nothing has stopped.
    fn enter(
        &mut self,
        Entry { age, happening }: Entry,
        flying: &mut HashMap<file::ShotId, u32>,
        stages: &mut RoundStages,
    ) {
        let given = self.last_tick.saturating_sub(age.into());
        let earlier = [
            self.moments.last().map(|moment| moment.tick),
            self.shots.last().map(|shot| shot.tick),
            self.bombs.last().map(|bomb| bomb.launch.tick),
        ];
        let tick = earlier.into_iter().flatten().fold(given.max(self.first_tick), Tick::max);
        match happening {
            RecordedItem::Room(room) => {
                let room = Arc::new(room::read(&room, &self.stage));
                self.enter_room(
                    RecordedRoom { since: tick, room, stage: self.stage.clone() },
                    flying,
                );
            }
            RecordedItem::DetailedRoom(room, details) => {
                let stage = stages.of(&details, &self.stage);
                let mut room = room::read(&room, &stage);
                room_details::add_to(&mut room, &details);
                self.enter_room(RecordedRoom { since: tick, room: Arc::new(room), stage }, flying);
            }
            RecordedItem::Shot(stored) => {
                if let Some(flight) = flights::upgrade(&stored) {
                    self.launch(&flight, tick, flying);
                }
            }
            RecordedItem::Flight(flight) => self.launch(&flight, tick, flying),
            RecordedItem::Rerouted(flight) => {
                if let Some(&index) = flying.get(&flight.id) {
                    let shot = &mut self.shots[index as usize];
                    *shot = flights::read(&flight, shot.tick);
                }
            }
            RecordedItem::Bomb(bomb) => self.bombs.push(events::read_bomb(&bomb, tick)),
            RecordedItem::Event(event) => {
                let shot = self.end_shot(event, tick, flying);
                self.moments
                    .push(TimedEntry { tick, news: EntryKind::Event { event, tick: given, shot } });
            }
        }
    }

    fn enter_room(&mut self, new: RecordedRoom, flying: &mut HashMap<file::ShotId, u32>) {
        // Shots end with play, and in the game that wrote version 1 with a change of host too.
        let has_new_host = self.rooms.last().is_some_and(|old| old.room.epoch != new.room.epoch);
        if new.room.phase != Phase::Play || (has_new_host && self.version == 1) {
            for index in std::mem::take(flying).into_values() {
                self.shots[index as usize].stop(new.since, false);
            }
        }
        self.moments.push(TimedEntry { tick: new.since, news: EntryKind::Room(self.rooms.len()) });
        self.rooms.push(new);
    }

    fn launch(
        &mut self,
        flight: &file::Flight,
        tick: Tick,
        flying: &mut HashMap<file::ShotId, u32>,
    ) {
        flying.insert(flight.id, self.shots.len() as u32);
        self.shots.push(flights::read(flight, tick));
    }

    /// Gives the index of the shot that `event` is about, and stops that unless it pierces.
    fn end_shot(
        &mut self,
        event: file::Event,
        tick: Tick,
        flying: &mut HashMap<file::ShotId, u32>,
    ) -> Option<u32> {
        let id = event.ended_shot()?;
        let index = *flying.get(&id)?;
        let shot = &mut self.shots[index as usize];
        let is_hit = matches!(event, file::Event::Hit { .. });
        if !(is_hit && shot.pierces_in(tick, &self.stage.content)) {
            flying.remove(&id);
            shot.stop(tick, is_hit || matches!(event, file::Event::Blocked { .. }));
        }
        Some(index)
    }

    /// The content and the settings, with the walls where they start.
    pub fn stage(&self) -> &Arc<Stage> {
        &self.stage
    }

    /// Who was playing on the machine that recorded it.
    pub fn viewer(&self) -> Option<PlayerId> {
        self.viewer
    }

    /// Its first instant, in the room's own ticks.
    pub fn start(&self) -> f64 {
        self.first_tick as f64
    }

    pub fn end(&self) -> f64 {
        self.last_tick as f64
    }

    /// Otherwise it is cut off or damaged, and ends there.
    pub fn is_whole(&self) -> bool {
        self.is_whole
    }

    pub fn room_at(&self, time: f64) -> &Arc<Room> {
        &self.recorded_room_at(time).room
    }

    /// That of the round in hand.
    pub fn stage_at(&self, time: f64) -> &Arc<Stage> {
        &self.recorded_room_at(time).stage
    }

    fn recorded_room_at(&self, time: f64) -> &RecordedRoom {
        let passed = self.rooms.partition_point(|room| room.since as f64 <= time);
        &self.rooms[passed.saturating_sub(1)]
    }

    /// All that the host announced, each with the room of its time.
    pub fn story(&self) -> impl Iterator<Item = (Event, &Room)> {
        self.moments.iter().flat_map(|moment| {
            let room = &**self.room_at(moment.tick as f64);
            self.events_of(moment).into_iter().map(move |event| (event, room))
        })
    }

    pub(crate) fn events_of(&self, moment: &TimedEntry) -> Vec<Event> {
        match moment.news {
            EntryKind::Room(index) => {
                let old = index.checked_sub(1).map(|before| &*self.rooms[before].room);
                notices(old, &self.rooms[index].room).into_iter().map(Event::Room).collect()
            }
            EntryKind::Event { event, tick, shot } => {
                let shot = shot.map(|index| &self.shots[index as usize]);
                let path = shot.map(|shot| shot.track.path_until(shot.age(moment.tick as f64)));
                let room = self.room_at(moment.tick as f64);
                Vec::from_iter(events::read(
                    event,
                    tick,
                    path.unwrap_or_default(),
                    room,
                    &self.stage,
                ))
            }
        }
    }

    /// The index of the chunk whose states lie around `time`.
    pub(crate) fn chunk_at(&self, time: f64) -> usize {
        let passed = self.states.partition_point(|it| f64::from(it.ticks) <= time - self.start());
        passed.min(self.states.len().saturating_sub(1))
    }

    /// A chunk that makes no sense has none.
    pub(crate) fn states_of(&self, chunk: usize) -> Vec<RecordedState> {
        let Some(packed) = self.states.get(chunk) else { return Vec::new() };
        let states: PackedStates = packed.unpack().and_then(|it| it.decode()).unwrap_or_default();
        let tick =
            |age: u32| (self.first_tick + Tick::from(packed.ticks)).saturating_sub(age.into());
        states.unpack().map(|(age, rows)| rows::read(tick(age), &rows)).collect()
    }
}

/// Those up to the outcome, as far as they are sound and in order.
fn read_chunks(file: &mut impl Read) -> std::io::Result<Vec<CompressedChunk>> {
    let mut chunks = Vec::<CompressedChunk>::new();
    while chunks.len() < format::MAX_CHUNKS
        && chunks.last().is_none_or(|last| last.kind != format::OUTCOME)
        && let Some(chunk) = CompressedChunk::read(file)?
        && chunks.last().is_none_or(|last| last.ticks <= chunk.ticks)
    {
        chunks.push(chunk);
    }
    Ok(chunks)
}
