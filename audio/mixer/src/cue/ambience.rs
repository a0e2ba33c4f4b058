//! Which loops and mix states a frame of a room calls for.

use std::cmp::Reverse;
use std::sync::Arc;

use bankshot_client::View;
use bankshot_content::{Content, GraphSource, Id, MixEffect, Sound, WeaponKind};
use bankshot_rules::{Orb, Phase};

use super::live_mix::{HeldCue, LiveMix, StateLevel};
use super::{Cue, listener, threat::whine};
use crate::OwnSounds;
use crate::graph::{Graph, Level, Variable, Variables};

/// How many sounds with a `level` are looked at. The rest never play.
pub(crate) const MAX_LEVELED_SOUNDS: usize = 32;
/// The source of a loop that is about the listener. A player's is their id.
const LISTENER: u32 = u32::MAX;

/// Holds the compiled formulas of the room's content and of the player's own.
#[derive(Default)]
pub struct Ambience {
    compiled_from: Option<[Arc<Content>; 2]>,
    sounds: Vec<(Arc<Content>, Id<Sound>, Level)>,
    states: Vec<(MixEffect, Option<Level>)>,
}

impl Ambience {
    /// `variables` are the game's, as [`Soundtrack::variables`](super::Soundtrack::variables) gives them.
    pub fn for_room(&mut self, view: &View, variables: Variables, own: &OwnSounds) -> LiveMix {
        self.compile(view.content(), own);
        let of_the_room = |source, cue| {
            let (content, cue) = own.sound(view.content(), cue);
            HeldCue { source, content, cue }
        };
        let mut loops = Vec::new();
        if view.room.phase != Phase::Results {
            loops.extend(whine(view).map(|cue| of_the_room(LISTENER, Cue { variables, ..cue })));
            for orb in &view.orbs {
                let held = bow(view, orb, variables).map(|it| of_the_room(orb.player.0, it));
                loops.extend(held.filter(|held| held.content.sounds[held.cue.sound].is_loop));
            }
        }
        if matches!(view.room.phase, Phase::Lobby | Phase::Play) {
            loops.extend(self.leveled_sounds(variables));
        }
        loops.sort_by_key(|held| Reverse(held.content.sounds[held.cue.sound].priority));
        LiveMix { variables, loops, states: self.states(variables), ..LiveMix::default() }
    }

    fn leveled_sounds(&self, variables: Variables) -> impl Iterator<Item = HeldCue> {
        self.sounds.iter().filter_map(move |(content, sound, level)| {
            let cue = Cue { variables, gain: level.at(variables), ..Cue::new(*sound) };
            (cue.gain > 0.0).then(|| HeldCue {
                source: LISTENER,
                content: Arc::clone(content),
                cue,
            })
        })
    }

    fn states(&self, variables: Variables) -> Vec<StateLevel> {
        let level_of = |level: &Option<Level>| level.as_ref().map_or(0.0, |it| it.at(variables));
        let states = self.states.iter();
        states
            .map(|(effect, level)| StateLevel { effect: *effect, level: level_of(level) })
            .collect()
    }

    fn compile(&mut self, room: &Arc<Content>, own: &OwnSounds) {
        if let Some([known_room, known_own]) = &self.compiled_from
            && known_room.is_same_load(room)
            && known_own.is_same_load(own.content())
        {
            return;
        }
        self.compiled_from = Some([Arc::clone(room), Arc::clone(own.content())]);
        let with_level =
            own.all_sounds(room).filter(|(it, sound)| it.sounds[*sound].level.is_some());
        self.sounds = (with_level.take(MAX_LEVELED_SOUNDS))
            .filter_map(|(content, sound)| {
                Some((Arc::clone(content), sound, compile(&content.sounds[sound].level)?))
            })
            .collect();
        let states = own.mix(room).states.iter();
        self.states = states.map(|state| (state.effect, compile(&state.level))).collect();
    }
}

/// Whether `cue` is that of a bow whose sound is a loop, which lasts for as long as the draw does.
pub fn is_held_instead(room: &Arc<Content>, cue: Cue, own: &OwnSounds) -> bool {
    let draws_with_it =
        |kind| matches!(kind, WeaponKind::Charged(bow) if bow.draw_sound == Some(cue.sound));
    let (content, heard) = own.sound(room, cue);
    content.sounds[heard.sound].is_loop && room.weapons.iter().any(|(_, it)| draws_with_it(it.kind))
}

/// A broken formula has been reported by whoever loaded it.
fn compile(formula: &Option<GraphSource>) -> Option<Level> {
    Graph::parse(&formula.as_ref()?.text).and_then(|graph| graph.level()).ok()
}

/// The sound of `orb`'s bow while it is drawn, with that bow's `charge`.
fn bow(view: &View, orb: &Orb, variables: Variables) -> Option<Cue> {
    if !orb.is_alive() {
        return None;
    }
    let charge = orb.charge(view.content())?;
    let WeaponKind::Charged(bow) = view.content().weapons[orb.weapon].kind else { return None };
    let about = listener::about(view, orb.player);
    let variables = variables
        .with_those_of(about, &[Variable::Own, Variable::Ally])
        .with(Variable::Charge, charge);
    Some(listener::place(view, Cue { variables, ..Cue::new(bow.draw_sound?) }, orb.position))
}
