//! The events that nobody announces, since they can be seen on the orbs.

use bankshot_content::Content;
use bankshot_rules::{Deed, Orb, Tick};

use crate::Event;

/// The same change within this many ticks is a replay of it, or an orb that dithers on a line.
const REPLAY_TICKS: Tick = 12;

#[derive(Debug, Default)]
pub(crate) struct Changes {
    /// The orbs as they were last predicted.
    seen: Vec<Orb>,
    /// The changes of the last few ticks, with no place.
    recent: Vec<(Tick, Event)>,
}

impl Changes {
    pub(crate) fn watch(
        &mut self,
        tick: Tick,
        orbs: &[Orb],
        content: &Content,
        events: &mut Vec<Event>,
    ) {
        self.recent.retain(|&(when, _)| when.abs_diff(tick) <= REPLAY_TICKS);
        for orb in orbs.iter().filter(|orb| orb.is_alive()) {
            let is_same = |old: &&Orb| old.player == orb.player && old.is_alive();
            let Some(old) = self.seen.iter().find(is_same) else { continue };
            let nowhere = Orb { position: Default::default(), ..*orb };
            for (key, event) in between(old, &nowhere, content).zip(between(old, orb, content)) {
                if self.recent.iter().all(|(_, recent)| *recent != key) {
                    self.recent.push((tick, key));
                    events.push(event);
                }
            }
        }
        orbs.clone_into(&mut self.seen);
    }
}

pub(crate) fn between(old: &Orb, new: &Orb, content: &Content) -> impl Iterator<Item = Event> {
    let Orb { player, weapon, position: at, .. } = *new;
    let is_swapping = |orb: &Orb| orb.action.is_some_and(|playing| playing.deed == Deed::Swap);
    let began_drawing = new.charge(content).is_some() && old.charge(content).is_none();
    let has_swapped = weapon != old.weapon && (is_swapping(old) || is_swapping(new));
    // A capture sends an orb home across every band, and has an event of its own.
    let has_crossed = new.kit != old.kit && new.protection <= old.protection;
    [
        began_drawing.then_some(Event::Drawing { player, weapon, at }),
        has_swapped.then_some(Event::Swapped { player, weapon, at }),
        new.kit.filter(|_| has_crossed).map(|kit| Event::ShadeChanged { player, kit, at }),
    ]
    .into_iter()
    .flatten()
}
