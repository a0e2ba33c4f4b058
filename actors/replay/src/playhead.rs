//! A place in a replay. What it shows depends on its time alone, and never on how it got there.

use std::sync::Arc;

use bankshot_client::{BombView, DroneView, Event, View, counted_second};
use bankshot_rules::{
    Bomb, MAX_LIVE_BOMBS, MAX_LIVE_SHOTS, ModeObject, Phase, PlayerId, Room, World,
};

use crate::{Replay, shot::Shot, state::RecordedState};

/// The most that one step tells of each kind of thing. No screen could show more.
const MAX_EVENTS: usize = 2048;
/// Only this many of the latest shots are asked whether they still fly.
const RECENT_SHOTS: usize = 4 * MAX_LIVE_SHOTS;
/// Whose view it is when it is no player's.
const NOBODY: PlayerId = PlayerId(u32::MAX);

#[derive(Debug)]
pub struct Playhead {
    replay: Arc<Replay>,
    time: f64,
    /// The index of the chunk that `time` is in, and its states.
    chunk: (usize, Vec<RecordedState>),
}

impl Playhead {
    /// At the start.
    pub fn new(replay: Arc<Replay>) -> Self {
        let index = replay.chunk_at(replay.start());
        Self { time: replay.start(), chunk: (index, replay.states_of(index)), replay }
    }

    pub fn replay(&self) -> &Arc<Replay> {
        &self.replay
    }

    /// In ticks, from [`Replay::start`] to [`Replay::end`].
    pub fn time(&self) -> f64 {
        self.time
    }

    pub fn is_at_end(&self) -> bool {
        self.time >= self.replay.end()
    }

    pub fn seek(&mut self, time: f64) {
        self.time = time.max(self.replay.start()).min(self.replay.end());
        let index = self.replay.chunk_at(self.time);
        if index != self.chunk.0 {
            self.chunk = (index, self.replay.states_of(index));
        }
    }

    /// Moves on to `time`, and gives what happens on the way.
    pub fn play_to(&mut self, time: f64) -> Vec<Event> {
        let left = self.time;
        self.seek(time);
        let (replay, until) = (&*self.replay, self.time);
        if until <= left {
            return Vec::new();
        }
        // What happens in the very first tick comes with the first step.
        let after = if left == replay.start() { left - 1.0 } else { left };
        let content = &replay.stage.content;

        let [from, to] = [after, until]
            .map(|time| replay.moments.partition_point(|moment| moment.tick as f64 <= time));
        let bounces = self.recent_shots().iter().flat_map(|it| it.events((after, until), content));
        let mut events: Vec<_> = bounces.take(MAX_EVENTS).collect();
        let moments = replay.moments[from..to].iter().take(MAX_EVENTS);
        events.extend(moments.flat_map(|moment| replay.events_of(moment)).take(MAX_EVENTS));
        for bomb in self.recent_bombs() {
            let tick = bomb.blast_tick() as f64;
            if after < tick && tick <= until && is_in_play(bomb, replay.room_at(tick - 1.0)) {
                events.push(Event::explosion_of(bomb, content));
            }
        }
        let [said, left] = [after, until].map(|time| counted_second(replay.room_at(time), time));
        if left != said {
            events.extend(left.map(|left| Event::Second { left }));
        }
        events
    }

    fn recent_shots(&self) -> &[Shot] {
        let shots = &self.replay.shots;
        // A shot leaves during the tick that it is entered at the end of.
        let launched = shots.partition_point(|shot| shot.tick as f64 <= self.time + 1.0);
        &shots[launched.saturating_sub(RECENT_SHOTS)..launched]
    }

    fn recent_bombs(&self) -> &[Bomb] {
        let bombs = &self.replay.bombs;
        let thrown = bombs.partition_point(|bomb| bomb.launch.tick as f64 <= self.time);
        &bombs[thrown.saturating_sub(MAX_LIVE_BOMBS)..thrown]
    }

    fn state(&self) -> RecordedState {
        let states = &self.chunk.1;
        let passed = states.partition_point(|state| state.world.tick as f64 <= self.time);
        match (states.get(passed.saturating_sub(1)), states.get(passed)) {
            (Some(state), Some(next)) => state.toward(next, self.time),
            (last, _) => last.cloned().unwrap_or_else(|| RecordedState::empty(self.time as u64)),
        }
    }

    /// What `player` would see now; with none, the whole arena.
    pub fn view(&self, player: Option<PlayerId>) -> View {
        let (time, room) = (self.time, self.replay.room_at(self.time).clone());
        let RecordedState { world, scale, played } = self.state();
        let World { mut orbs, scoreboard, mut pickups, mut objects, bricks, swarm, .. } = world;
        let stage = self.replay.stage_at(time).with_bricks(&bricks).as_recorded(played, scale);
        pickups.resize(stage.map().pickups.len(), None);
        for orb in &mut orbs {
            orb.modifiers.cards = room.member(orb.player).map(|it| it.cards).unwrap_or_default();
        }
        if self.replay.version < 2 {
            // Its hill and its portals were not recorded, since they follow from the orbs.
            objects = stage.markers().map(ModeObject::at_home).collect();
            stage.rule().show(&mut objects, &orbs, &scoreboard, &stage);
        }
        let me = player.unwrap_or(NOBODY);
        let is_ticking = |bomb: &&Bomb| is_in_play(bomb, &room) && time < bomb.blast_tick() as f64;
        let bombs = self.recent_bombs().iter().filter(is_ticking);
        let shots = self.recent_shots().iter().filter_map(|shot| shot.view(time));
        let drones = swarm.drones.iter().map(|&drone| DroneView { drone, unconfirmed: false });
        let view = View {
            time,
            me,
            stage,
            shots: shots.take(MAX_LIVE_SHOTS).collect(),
            bombs: bombs.map(|&bomb| BombView { bomb, position: bomb.position(time) }).collect(),
            drones: drones.collect(),
            objects,
            scoreboard,
            pickups,
            preview: Vec::new(),
            watching: None,
            focus: orbs.iter().find(|it| it.player == me).map(|it| it.position).unwrap_or_default(),
            pings: Arc::default(),
            is_replay: true,
            orbs,
            room,
        };
        View { preview: view.preview_of(me), ..view }
    }
}

/// A bomb goes with the round that it was thrown in.
fn is_in_play(bomb: &Bomb, room: &Room) -> bool {
    room.phase == Phase::Play && bomb.launch.tick >= room.phase_started
}
