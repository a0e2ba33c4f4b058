//! Where an orb enters the arena.

use bankshot_content::Spawn;
use glam::Vec2;

use super::starts;
use crate::{
    FlightLeg, HostEvent, ModeContext, Orb, OrbEffect, POSITION_STEP, PlayerId, Referee, Shot,
    Side, Stage, Team, snap,
};

/// An enemy who can see a spawn counts as at this share of their distance.
const IN_SIGHT_SHARE: f32 = 0.8;

impl Referee<'_> {
    /// Spawns each group of players in turn.
    pub(super) fn spawn<const N: usize>(&mut self, groups: [Vec<PlayerId>; N]) {
        if groups.iter().all(Vec::is_empty) {
            return;
        }
        let ModeContext { orbs, .. } = self.context;
        let living = orbs.iter().filter(|orb| orb.is_alive());
        let mut occupants: Vec<_> = living.map(|orb| Occupant::of(orb, orb.position)).collect();
        for mut players in groups {
            // Who chooses first is drawn, so that no seat has the better of it.
            self.context.rng.shuffle(&mut players);
            for player in players {
                let Some(orb) = self.context.orb(player) else { continue };
                let at = self.safest_spawn(orb, &occupants);
                occupants.retain(|occupant| occupant.player != player);
                occupants.push(Occupant::of(orb, at));
                self.spawn_at(orb, at);
            }
        }
    }

    /// Spawns everyone into an empty arena, with no teams.
    pub(super) fn spawn_all_alike(&mut self, players: Vec<PlayerId>) {
        let stage = self.context.stage;
        let apart = 2.02 * stage.content.tuning.orb.radius;
        let mut points = Vec::<Vec2>::new();
        for at in spawn_points(None, stage) {
            if points.iter().all(|other| other.distance(at) >= apart) {
                points.push(at);
            }
        }
        let Some(starts) = starts::choose(points, players.len(), self.context.rng) else {
            return self.spawn([players]);
        };
        for (orb, at) in self.context.orbs.iter().zip(starts) {
            self.spawn_at(orb, at);
        }
    }

    fn spawn_at(&mut self, orb: &Orb, at: Vec2) {
        let (ModeContext { stage, room, .. }, player) = (&self.context, orb.player);
        let points = self.context.scoreboard.points_of(Side::Player(player));
        let weapon = stage.rule().weapon_for(stage.mode(), points).unwrap_or(stage.settings.weapon);
        let member = room.member(player);
        let kit = stage.shade_at(orb.team, at).or_else(|| room.kit_of(member?, &stage.content));
        let cards = member.map(|member| member.cards).unwrap_or_default();
        self.context.apply(player, OrbEffect::Spawn { at, weapon, kit, cards });
        self.context.decisions.host_events.push(HostEvent::Spawned { player });
    }

    /// The free spawn point that is out of the path of live shots and farthest from enemies, where one
    /// who has it in sight counts as nearer.
    fn safest_spawn(&mut self, newcomer: &Orb, occupants: &[Occupant]) -> Vec2 {
        let stage = self.context.stage;
        let radius = stage.content.tuning.orb.radius;
        let is_free =
            |at: Vec2| occupants.iter().all(|it| it.position.distance(at) >= 2.02 * radius);
        let paths = paths_ahead(self.shots, stage);
        let is_calm = |at: Vec2| paths.iter().all(|leg| leg.distance_to(at) > 2.0 * radius);
        let to_nearest_enemy = |at: Vec2| {
            let enemies = occupants.iter().filter(|occupant| occupant.side != newcomer.side());
            let distance = |&Occupant { position, .. }: &Occupant| {
                let share = if stage.arena.sees(position, at) { IN_SIGHT_SHARE } else { 1.0 };
                share * position.distance(at)
            };
            enemies.map(distance).fold(f32::MAX, f32::min)
        };

        let mut points = spawn_points(newcomer.team, stage);
        self.context.rng.shuffle(&mut points);
        // Distances are never negative, so their bits sort as they do.
        points.sort_by_cached_key(|&at| (is_free(at), is_calm(at), to_nearest_enemy(at).to_bits()));

        // With more seats than spawn points, the orb steps aside from the best one.
        let beside = |&point: &Vec2| {
            let mut spots = stage.arena.open_spots_near(point, radius);
            spots.find(|&spot| is_free(spot) && stage.arena.is_clear(point, spot, radius * 0.99))
        };
        points.iter().rev().find_map(beside).or(points.last().copied()).unwrap_or_default()
    }
}

/// Those that are open to a member of `team`: the team's own, and those that are no team's. Where each
/// team has a home, the latter must be at its own end.
fn spawn_points(team: Option<Team>, stage: &Stage) -> Vec<Vec2> {
    let points = |is_wanted: &dyn Fn(&Spawn, Vec2) -> bool| -> Vec<Vec2> {
        let spawns = stage.map().spawns.iter().map(|spawn| (spawn, stage.spot(spawn.spot.at)));
        spawns.filter(|&(spawn, at)| is_wanted(spawn, at)).map(|(_, at)| at).collect()
    };
    let Some(team) = team else { return points(&|_, _| true) };
    let axis = stage.team_axis();
    let best = points(&|spawn, at| match spawn.team {
        Some(owner) => owner == team.index(),
        None => axis.is_none_or(|axis| axis.is_own_end(team, at)),
    });
    // `check` sees to it that each team has somewhere to enter.
    if best.is_empty() { points(&|spawn, _| spawn.team.is_none()) } else { best }
}

/// Someone who is in the arena, or is about to be.
struct Occupant {
    player: PlayerId,
    side: Side,
    position: Vec2,
}

impl Occupant {
    fn of(orb: &Orb, position: Vec2) -> Self {
        Self { player: orb.player, side: orb.side(), position: snap(position, POSITION_STEP) }
    }
}

/// Where the shots will fly until a second after the newcomer's protection runs out.
fn paths_ahead(shots: &[Shot], stage: &Stage) -> Vec<FlightLeg> {
    let ticks = stage.content.tuning.timing.protection + bankshot_content::TICKS_PER_SECOND;
    let mut legs = Vec::new();
    for Shot { mut flight, .. } in shots.iter().copied() {
        legs.extend(flight.sweep(&stage.arena, flight.age() + ticks as f32));
    }
    legs
}
