//! A thrown weapon: its lob over the walls, its fuse and its blast.

use bankshot_content::{Content, ThrowableWeapon, WeaponKind};
use glam::Vec2;

use crate::{Blast, Launch, Shot, Stage, Tick};

/// A bomb that would land on a wall falls short, in steps of this many meters.
const FALLING_SHORT: f32 = 0.125;

/// Like a shot, it follows from its launch alone.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bomb {
    pub launch: Launch,
    pub landing: Vec2,
    /// The ticks from the throw to the landing, and to the blast, at the game's speed.
    pub flight_ticks: u32,
    pub fuse_ticks: u32,
}

impl Bomb {
    /// `None` unless `launch` is a throw.
    pub fn thrown(launch: Launch, stage: &Stage) -> Option<Self> {
        let weapon = &stage.content.weapons[launch.weapon];
        let ThrowableWeapon { flight_ticks, fuse_ticks, .. } = *weapon.kind.throwable()?;
        let (direction, steps) = (launch.aim.direction(), launch.reach.meters() / FALLING_SHORT);
        // A client hears of a throw later, and must land it among the same walls.
        let then = stage.arena.in_tick(launch.tick);
        let arena = then.as_ref().unwrap_or(&stage.arena);
        let landing = ((0..=steps as u32).rev())
            .map(|step| launch.origin + direction * (step as f32 * FALLING_SHORT))
            .find(|&spot| arena.fits(spot, weapon.radius) && arena.fits_shot(spot, weapon.radius));
        Some(Self {
            launch,
            landing: landing.unwrap_or(launch.origin),
            flight_ticks: launch.time_scale.stretch(flight_ticks),
            fuse_ticks: launch.time_scale.stretch(fuse_ticks),
        })
    }

    /// The share of `ticks` that has passed since the throw at `time`.
    fn share(&self, time: f64, ticks: u32) -> f32 {
        ((time - self.launch.tick as f64) / f64::from(ticks.max(1))).clamp(0.0, 1.0) as f32
    }

    /// How much of its lob is behind it at `time`, from 0 to 1.
    pub fn flown(&self, time: f64) -> f32 {
        self.share(time, self.flight_ticks)
    }

    /// How much of its fuse has burnt, from 0 to 1.
    pub fn burnt(&self, time: f64) -> f32 {
        self.share(time, self.fuse_ticks)
    }

    /// The point on the floor beneath it.
    pub fn position(&self, time: f64) -> Vec2 {
        self.launch.origin.lerp(self.landing, self.flown(time))
    }

    pub fn blast_tick(&self) -> Tick {
        self.launch.tick + Tick::from(self.fuse_ticks)
    }

    pub fn blast(&self, content: &Content) -> Blast {
        let throwable = content.weapons[self.launch.weapon].kind.throwable();
        let radius = throwable.map_or(0.0, |throwable| throwable.blast_radius);
        Blast::thrown(self.launch, self.landing, radius)
    }

    /// How near `shot` may come before it drops, if it is an arrow and this bomb stops those.
    pub(crate) fn guard_against(&self, shot: &Shot, content: &Content) -> Option<f32> {
        let guard = content.weapons[self.launch.weapon].kind.throwable()?.stops_arrows;
        let is_arrow = matches!(content.weapons[shot.launch.weapon].kind, WeaponKind::Charged(_));
        (is_arrow && guard > 0.0).then_some(guard)
    }
}
