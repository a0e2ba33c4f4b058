//! The variables that say how the listener is doing.

use bankshot_client::View;
use bankshot_rules::{Orb, Phase};

use super::threat::whine;
use crate::graph::{Variable, Variables};

/// Sets [`Variable::OF_THE_LISTENER`]. Whoever has no orb in the arena is unhurt, and still.
pub(super) fn situation(view: &View) -> Variables {
    let content = view.content();
    let orb = view.my_orb().filter(|orb| orb.is_alive());
    let speed = |orb: &Orb| orb.velocity.length() / orb.top_speed(content);
    let health = |orb: &Orb| f32::from(orb.health) / f32::from(content.tuning.orb.health);
    let is_playing = view.room.phase == Phase::Play;
    // A screen that is shared stays clear while anyone on it is alive.
    let is_dead = view.my_orb().is_some() && !view.local_orbs().any(Orb::is_alive);
    (Variables::default().with(Variable::Speed, orb.map_or(0.0, speed)))
        .with(Variable::Charge, orb.and_then(|orb| orb.charge(content)).unwrap_or(0.0))
        .with(Variable::Health, orb.map_or(1.0, health))
        .with(Variable::Danger, whine(view).map_or(0.0, |cue| cue.gain))
        .with(Variable::Dead, (is_playing && is_dead).into())
        .with(Variable::MatchPoint, (is_playing && is_match_point(view)).into())
        .with(Variable::FinalShot, (view.room.phase == Phase::FinalShot).into())
}

fn is_match_point(view: &View) -> bool {
    let settings = &view.stage.settings;
    if settings.first_to > 1 {
        return !view.room.at_match_point().is_empty();
    }
    let points = view.orbs.iter().map(|orb| view.scoreboard.points_of(orb.side()));
    settings.target > 1 && points.max().is_some_and(|most| most + 1 >= settings.target as i32)
}
