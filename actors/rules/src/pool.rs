//! Every live shot and bomb of a match.

use crate::{
    Blade, Blast, Bomb, Launch, Leg, Met, Orb, PlayerId, Shot, ShotId, Stage, Targets, Tick,
};

/// Past this many, the oldest shot gives way.
pub const MAX_LIVE_SHOTS: usize = 4096;
/// Likewise the oldest bomb.
pub const MAX_LIVE_BOMBS: usize = 256;

/// A shot, a blade or a blast that has touched an orb.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Impact {
    pub launch: Launch,
    pub pellet: u8,
    pub victim: PlayerId,
    /// The last piece of its way, up to the touch.
    pub leg: Leg,
    /// The share of the weapon's damage and knockback that it has.
    pub strength: f32,
}

/// A shot that a blade has ended, and the launch that sends it back.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Parry {
    pub shot: ShotId,
    pub launch: Launch,
}

/// All that met in one tick.
#[derive(Clone, Debug, Default)]
pub struct Clashes {
    pub impacts: Vec<Impact>,
    pub parries: Vec<Parry>,
    /// The arrows that bombs stopped.
    pub blocked: Vec<ShotId>,
    pub blades: Vec<Blade>,
    pub blasts: Vec<Blast>,
}

/// Shots and bombs in launch order, in storage that is reused from tick to tick and match to match.
#[derive(Clone, Debug, Default)]
pub struct Pool {
    shots: Vec<Shot>,
    bombs: Vec<Bomb>,
}

impl Pool {
    pub fn holding(shots: Vec<Shot>, bombs: Vec<Bomb>) -> Self {
        Self { shots, bombs }
    }

    pub fn shots(&self) -> &[Shot] {
        &self.shots
    }

    pub fn bombs(&self) -> &[Bomb] {
        &self.bombs
    }

    pub fn clear(&mut self) {
        self.shots.clear();
        self.bombs.clear();
    }

    pub fn end(&mut self, id: ShotId) {
        self.shots.retain(|shot| shot.id() != id);
    }

    /// Takes on what `other` holds, in its own storage.
    pub fn refill(&mut self, other: &Self) {
        self.shots.clone_from(&other.shots);
        self.bombs.clone_from(&other.bombs);
    }

    pub fn add(&mut self, launch: Launch, stage: &Stage) {
        self.shots.extend(launch.shots(&stage.content));
        self.shots.drain(..self.shots.len().saturating_sub(MAX_LIVE_SHOTS));
        self.bombs.extend(Bomb::thrown(launch, stage));
        self.bombs.drain(..self.bombs.len().saturating_sub(MAX_LIVE_BOMBS));
    }

    /// The sweep phase of a tick: adds its launches, flies every shot one step, and lets blades cut
    /// and bombs go off.
    pub fn sweep(
        &mut self,
        tick: Tick,
        launches: &[Launch],
        orbs: &[Orb],
        stage: &Stage,
    ) -> Clashes {
        launches.iter().for_each(|&launch| self.add(launch, stage));
        let mut clashes = Clashes { blades: Blade::all(orbs, stage, tick), ..Clashes::default() };
        self.fly(tick, orbs, stage, &mut clashes);
        for blade in &clashes.blades {
            clashes.impacts.extend(orbs.iter().filter_map(|orb| blade.cuts(orb, stage)));
        }
        self.detonate(tick, orbs, stage, &mut clashes);
        clashes
    }

    fn fly(&mut self, tick: Tick, orbs: &[Orb], stage: &Stage, clashes: &mut Clashes) {
        let targets = Targets::new(orbs, &clashes.blades, &self.bombs, stage);
        let mut met_blades = Vec::new();
        self.shots.retain_mut(|shot| {
            let Shot { launch, pellet, .. } = *shot;
            match shot.fly(tick, targets, stage) {
                None => return shot.flight.end().is_none(),
                Some((Met::Orb(victim), leg)) => {
                    let strength = launch.strength(&stage.content);
                    clashes.impacts.push(Impact { launch, pellet, victim, leg, strength });
                }
                Some((Met::Blade(blade), leg)) => met_blades.push((blade, *shot, leg)),
                Some((Met::Bomb, _)) => clashes.blocked.push(shot.id()),
            }
            false
        });
        for &(blade, shot, leg) in &met_blades {
            // The news of a shot that has ended in this tick must not be taken for this one's.
            let ended = (clashes.impacts.iter().map(|it| it.launch.id(it.pellet)))
                .chain(clashes.blocked.iter().copied())
                .chain(met_blades.iter().map(|(_, shot, _)| shot.id()));
            let taken = self.shots.iter().map(Shot::id).chain(ended);
            let of_swing = |id: &ShotId| blade.launch.id(id.pellet) == *id;
            let earlier = taken.filter(of_swing).map(|id| id.pellet).max();
            // A swing that has run out of numbers still stops the shot.
            match earlier.unwrap_or(0).checked_add(1) {
                Some(parry) => {
                    let launch = blade.send_back(&shot, &leg, parry, stage);
                    self.add(launch, stage);
                    clashes.parries.push(Parry { shot: shot.id(), launch });
                }
                None => clashes.blocked.push(shot.id()),
            }
        }
    }

    fn detonate(&mut self, tick: Tick, orbs: &[Orb], stage: &Stage, clashes: &mut Clashes) {
        for bomb in self.bombs.extract_if(.., |bomb| bomb.blast_tick() <= tick) {
            let blast = bomb.blast(&stage.content);
            clashes.impacts.extend(orbs.iter().filter_map(|orb| blast.hits(orb, stage)));
            let is_blown_away = |shot: &mut Shot| {
                bomb.guard_against(shot, &stage.content).is_some()
                    && blast.reaches(&stage.arena, shot.flight.position(), 0.0).is_some()
            };
            clashes.blocked.extend(self.shots.extract_if(.., is_blown_away).map(|shot| shot.id()));
            clashes.blasts.push(blast);
        }
    }
}
