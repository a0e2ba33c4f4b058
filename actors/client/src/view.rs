//! What a screen shows at one instant.

use std::{borrow::Cow, sync::Arc};

use bankshot_content::{Content, Id, Item, ShotCards, Weapon, WeaponStats};
use bankshot_rules::{
    AimedOrb, Bomb, Drone, Launch, Member, ModeObject, Orb, PerSlot, Phase, PlayerId, Room,
    Scoreboard, ShotId, ShotPath, Stage, TICK_SECONDS, Team, Tick,
};
use bankshot_wire::PlayerPing;
use glam::Vec2;

/// Everything needed to draw a frame. Lengths are meters, x points right and y up.
#[derive(Clone, Debug)]
pub struct View {
    /// The instant shown, in ticks. It runs smoothly between them, a little ahead of the host.
    pub time: f64,
    /// The owner of this screen. [`couch`](Self::couch) has their guests too.
    pub me: PlayerId,
    /// The phase, the members with their names and looks, the final shot and the result.
    pub room: Arc<Room>,
    /// The content, the map, the mode and the settings, with the walls where they are at `time`.
    pub stage: Arc<Stage>,
    /// One for each seated member, with its position predicted and smoothed. Draw the living ones.
    pub orbs: Vec<Orb>,
    pub shots: Vec<ShotView>,
    pub bombs: Vec<BombView>,
    pub drones: Vec<DroneView>,
    /// The mode's zones, flags and balls, predicted and smoothed.
    pub objects: Vec<ModeObject>,
    pub scoreboard: Scoreboard,
    /// The item on each of the map's pickup spots.
    pub pickups: Vec<Option<Item>>,
    /// The true path of your next shot and then of each branch, while you have ammo.
    pub preview: Vec<ShotPath>,
    /// Whom you are following while nobody on this screen is in the arena.
    pub watching: Option<PlayerId>,
    /// What the camera should frame on a map too large to show whole.
    pub focus: Vec2,
    /// The host's measure of each person's connection.
    pub pings: Arc<[PlayerPing]>,
    /// It is a recording, in which `me` is only whose view is shown.
    pub is_replay: bool,
}

#[derive(Clone, Debug)]
pub struct ShotView {
    pub id: ShotId,
    pub team: Option<Team>,
    pub weapon: Id<Weapon>,
    pub cards: ShotCards,
    pub position: Vec2,
    pub direction: Vec2,
    pub bounces: u8,
    /// It can hurt its own shooter.
    pub is_armed: bool,
    /// For a mine on a wall, how long it has been there.
    pub stuck_ticks: Option<f32>,
    /// It has been seen to touch an orb, and the host has yet to say whether that was a hit.
    pub unconfirmed: bool,
    /// Where it has just been: from `position` back through each bounce.
    pub trail: Vec<Vec2>,
    /// The way that it will go from a bounce that is about to come.
    pub rebound: Option<[Vec2; 2]>,
}

impl ShotView {
    /// How far back a trail reaches.
    pub const TRAIL_TICKS: f32 = 13.0;

    pub fn stats<'a>(&self, content: &'a Content) -> Cow<'a, WeaponStats> {
        content.weapon_with(self.weapon, self.cards)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct BombView {
    pub bomb: Bomb,
    /// The point on the floor beneath it, smoothed.
    pub position: Vec2,
}

#[derive(Clone, Copy, Debug)]
pub struct DroneView {
    /// With its position predicted and smoothed.
    pub drone: Drone,
    /// A shot has been seen to touch it, and the host has yet to say what came of that.
    pub unconfirmed: bool,
}

/// How far a player has come toward the other team's marker.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TeamAdvance {
    pub team: Team,
    /// From 0 at their own marker to 1 at the other.
    pub share: f32,
    /// Which of the mode's shades they are in, from 0 at their own marker, if it has any.
    pub band: Option<usize>,
    /// How much of a capture they have held an objective for, from 0 to 1.
    pub hold: f32,
}

impl View {
    pub fn content(&self) -> &Arc<Content> {
        &self.stage.content
    }

    pub fn orb(&self, player: PlayerId) -> Option<&Orb> {
        self.orbs.iter().find(|orb| orb.player == player)
    }

    /// A spectator has none.
    pub fn my_orb(&self) -> Option<&Orb> {
        self.orb(self.me)
    }

    pub fn my_member(&self) -> Option<&Member> {
        self.room.member(self.me)
    }

    /// Everyone who plays on this screen.
    pub fn couch(&self) -> PerSlot<Option<PlayerId>> {
        self.room.couch(self.room.owner_of(self.me))
    }

    /// Whether more than one person plays on this screen.
    pub fn is_shared(&self) -> bool {
        self.couch().filled().count() > 1
    }

    /// Whether this is you, or a guest of yours.
    pub fn is_local(&self, player: PlayerId) -> bool {
        self.room.owner_of(player) == self.room.owner_of(self.me)
    }

    /// The view of someone else on this screen, in which they are `me`.
    pub fn seen_by(&self, player: PlayerId) -> Cow<'_, Self> {
        if player == self.me {
            return Cow::Borrowed(self);
        }
        Cow::Owned(Self { me: player, preview: self.preview_of(player), ..self.clone() })
    }

    /// Whether this is the one person at the screen, who can be called "you".
    pub fn is_you(&self, player: PlayerId) -> bool {
        player == self.me && !self.is_shared() && !self.is_replay
    }

    /// The orbs of the people on this screen, living or not.
    pub fn local_orbs(&self) -> impl Iterator<Item = &Orb> + Clone {
        self.orbs.iter().filter(|orb| self.is_local(orb.player))
    }

    /// The orbs of those who watch this screen, and steer with a phone.
    pub fn phone_orbs(&self) -> impl Iterator<Item = &Orb> + Clone {
        let watches_here = |member: &Member| member.screen_of == Some(self.me);
        self.orbs.iter().filter(move |orb| self.room.member(orb.player).is_some_and(watches_here))
    }

    /// The orbs that this screen must keep in sight, and show the aim of.
    pub fn screen_orbs(&self) -> impl Iterator<Item = &Orb> + Clone {
        self.local_orbs().chain(self.phone_orbs().filter(|orb| !self.is_local(orb.player)))
    }

    /// The true path of a player's next shot, while they have ammo.
    pub fn preview_of(&self, player: PlayerId) -> Vec<ShotPath> {
        self.preview_through(player, self.content().tuning.preview_bounces)
    }

    /// The same, through as many `bounces` as the player has asked to see.
    pub fn preview_through(&self, player: PlayerId, bounces: u8) -> Vec<ShotPath> {
        let Stage { content, arena, .. } = &*self.stage;
        let launch = self.next_launch(player).filter(|it| content.weapons[it.weapon].kind.flies());
        launch.map_or_else(Vec::new, |launch| launch.preview(content, arena, bounces))
    }

    /// The enemy whom that preview meets.
    pub fn aimed_orb(&self, player: PlayerId, bounces: u8) -> Option<AimedOrb> {
        self.next_launch(player)?.aimed_orb(&self.orbs, bounces, &self.stage)
    }

    /// How the whole match stands, with all its rounds.
    pub fn totals(&self) -> Scoreboard {
        self.room.totals_with(&self.scoreboard)
    }

    /// The bomb that a player would throw now, while they have one.
    pub fn throw_of(&self, player: PlayerId) -> Option<Bomb> {
        Bomb::thrown(self.next_launch(player)?, &self.stage)
    }

    fn next_launch(&self, player: PlayerId) -> Option<Launch> {
        let is_on = matches!(self.room.phase, Phase::Lobby | Phase::Countdown | Phase::Play);
        let is_armed = |orb: &&Orb| is_on && orb.is_alive() && orb.magazine.rounds > 0;
        Some(self.orb(player).filter(is_armed)?.next_launch(&self.stage, self.time as Tick + 1))
    }

    /// The advance that the picture and the music follow: yours, or that of whom you are watching.
    pub fn advance(&self) -> Option<TeamAdvance> {
        let orb = self.my_orb().or_else(|| self.orb(self.watching?))?;
        let (axis, team) = self.stage.team_axis().zip(orb.team)?;
        let mode = self.stage.mode();
        let bands = mode.shades.len();
        let needed = self.stage.speed().stretch(mode.capture_ticks);
        Some(TeamAdvance {
            team,
            share: axis.advance(team, orb.position),
            band: (bands > 0).then(|| axis.band(team, orb.position, bands)),
            hold: (self.scoreboard.held_ticks(orb.player) as f32 / needed as f32).min(1.0),
        })
    }

    /// Whether you have the host's controls.
    pub fn is_leader(&self) -> bool {
        self.room.leader() == Some(self.me)
    }

    /// Seconds since the phase began.
    pub fn phase_age(&self) -> f32 {
        (self.time - self.room.phase_started as f64).max(0.0) as f32 * TICK_SECONDS
    }

    /// Seconds until the phase ends. The lobby has no end.
    pub fn seconds_left(&self) -> Option<f32> {
        self.room.seconds_left(self.time)
    }

    pub fn ping(&self, player: PlayerId) -> Option<&PlayerPing> {
        let owner = self.room.owner_of(player);
        self.pings.iter().find(|ping| ping.player == owner)
    }
}
