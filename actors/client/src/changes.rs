//! The events that nobody announces, since they can be seen.

use bankshot_content::{Content, ObjectAction};
use bankshot_rules::{ActionKind, ModeObject, ObjectEvent, Orb, Room, Stage, Tick, World};
use glam::Vec2;

use crate::{Event, PieceEvent, piece_events};

/// A change of velocity by this many meters a second is a bump, and not drag.
const BUMP_SPEED: f32 = 2.0;
/// The same change within this many ticks is a replay of it, or an orb that dithers on a line.
const REPLAY_TICKS: Tick = 12;

#[derive(Debug, Default)]
pub(crate) struct ChangeDetector {
    /// As it was last predicted.
    seen: World,
    /// The changes of the last few ticks, with no place and no time.
    recent: Vec<(Tick, Event)>,
}

impl ChangeDetector {
    pub(crate) fn watch(&mut self, world: &World, stage: &Stage, events: &mut Vec<Event>) {
        self.recent.retain(|&(when, _)| when.abs_diff(world.tick) <= REPLAY_TICKS);
        if self.seen.tick == 0 {
            // What was broken before joining makes no sound.
            self.seen.clone_from(world);
        }
        for event in between(&self.seen, world, stage) {
            let mut key = event.clone();
            match &mut key {
                Event::Drawing { at, .. }
                | Event::Deflecting { at, .. }
                | Event::Swapped { at, .. }
                | Event::ShadeChanged { at, .. } => *at = Vec2::ZERO,
                Event::Piece { event: PieceEvent::Teleported { from, .. }, at } => {
                    *from = Vec2::ZERO;
                    *at = Vec2::ZERO;
                }
                Event::Piece {
                    event: PieceEvent::Touched { .. } | PieceEvent::Entered { .. },
                    at,
                } => {
                    *at = Vec2::ZERO;
                }
                Event::Object { tick, event } => {
                    *tick = 0;
                    event.at = Vec2::ZERO;
                }
                _ => {}
            }
            if self.recent.iter().all(|(_, recent)| *recent != key) {
                self.recent.push((world.tick, key));
                events.push(event);
            }
        }
        self.seen.clone_from(world);
    }
}

/// What can be seen to have happened to the orbs, the objects and the bricks. `stage` is that of `new`.
pub(crate) fn between(old: &World, new: &World, stage: &Stage) -> Vec<Event> {
    let mut events = piece_events::of_bricks(old, new, stage);
    for orb in new.orbs.iter().filter(|orb| orb.is_alive()) {
        if let Some(was) = old.orb(orb.player).filter(|was| was.is_alive()) {
            events.extend(orb_events(was, orb, &stage.content));
            events.extend(piece_events::of_orb(was, orb, stage));
        }
    }
    for &ModeObject { id, kind, position, velocity, is_home, .. } in &new.objects {
        let Some(was) = old.objects.iter().find(|was| was.id == id) else { continue };
        if !is_home && was.velocity.distance(velocity) > BUMP_SPEED {
            let event =
                ObjectEvent { action: ObjectAction::Bumped, kind, player: None, at: position };
            events.push(Event::Object { tick: new.tick, event });
        }
    }
    events
}

/// The wave that has come, and what the closing walls have done, from one snapshot to the next.
pub(crate) fn run_events(old: &World, new: &World, room: &Room, stage: &Stage) -> Vec<Event> {
    let [before, now] = [old.tick, new.tick].map(|tick| room.ticks_played(tick as f64));
    let sunk = stage.arena.obstacles().filter(|it| (before..now).contains(&it.sinks_after));
    let number = new.scoreboard.run.wave;
    let wave = (number > old.scoreboard.run.wave).then_some(Event::Wave { number });
    let has_begun = |after: f32| after > 0.0 && (before..now).contains(&after);
    let closing = stage.arena.closes_after().is_some_and(has_begun).then_some(Event::WallsClosing);
    let sunk = sunk.map(|obstacle| Event::WallSank { at: obstacle.outline.center });
    sunk.chain(wave).chain(closing).collect()
}

fn orb_events(old: &Orb, new: &Orb, content: &Content) -> impl Iterator<Item = Event> {
    let Orb { player, weapon, position: at, .. } = *new;
    let is_swapping =
        |orb: &Orb| orb.action.is_some_and(|playing| playing.action_kind == ActionKind::Swap);
    let began_drawing = new.charge(content).is_some() && old.charge(content).is_none();
    let has_swapped = weapon != old.weapon && (is_swapping(old) || is_swapping(new));
    // A capture sends an orb home across every band, and has an event of its own.
    let has_crossed = new.kit() != old.kit() && new.protection <= old.protection;
    let drawing = began_drawing.then_some(Event::Drawing { player, weapon, at });
    let swapped = has_swapped.then_some(Event::Swapped { player, weapon, at });
    let shade = if has_crossed { new.kit() } else { None };
    let shade = shade.map(|kit| Event::ShadeChanged { player, kit, at });
    let has_deflected = new.deflect.is_open() && !old.deflect.is_open();
    let deflecting = has_deflected.then_some(Event::Deflecting { player, at });
    [drawing, swapped, shade, deflecting].into_iter().flatten()
}
