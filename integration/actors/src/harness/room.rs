//! A room that a test ticks by hand.

use std::sync::Arc;

use bankshot_content::{Content, Item, ObjectAction};
use bankshot_host::{RoomConfig, RoomHandle};
use bankshot_rules::{
    Angle, Frame, HostEvent, Launch, Member, ModeObject, MoveStick, ObjectEvent, Orb, OrbEffect,
    Phase, PlayerId, RoomRequest, Score, SettingChange, ThrowDistance, Tick, Timer, World,
};
use bankshot_wire::Hello;
use glam::Vec2;

use super::{Name, Person, diagnostics::Diagnostics, person::hello_of, trace};
use Wall::{East, North, South, West};

/// How long [`Room::until`] waits: longer than any match in a test.
const MAX_WAIT_TICKS: u32 = 20_000;

#[derive(Clone, Copy, Debug)]
pub enum Wall {
    North,
    South,
    East,
    West,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Kill {
    pub tick: Tick,
    pub killer: Name,
    pub victim: Name,
    pub weapon: String,
    pub bounces: u8,
    pub points: i32,
}

pub struct Room {
    pub handle: RoomHandle,
    /// The newest frame, with any edits since.
    pub frame: Frame,
    /// Every fact so far.
    pub host_events: Vec<(Tick, HostEvent)>,
    people: Vec<Person>,
    is_edited: bool,
    diagnostics: Diagnostics,
    kills_taken: usize,
}

impl Room {
    pub(super) async fn open(config: RoomConfig) -> Self {
        let diagnostics = Diagnostics::start();
        let handle = RoomHandle::open(config);
        let frame = Frame::clone(&handle.tick().await.unwrap());
        let (host_events, people) = Default::default();
        Self { handle, frame, host_events, people, is_edited: false, diagnostics, kills_taken: 0 }
    }

    // Time.

    pub async fn tick(&mut self) {
        if std::mem::take(&mut self.is_edited) {
            let edited = self.frame.world.clone();
            self.handle.edit_world(|world| *world = edited).await.unwrap();
        }
        for person in &mut self.people {
            person.send_input(self.frame.tick);
        }
        let frame = self.handle.tick().await.unwrap();
        self.diagnostics.record(&frame);
        trace::note_changes(&self.frame, &frame);
        self.frame = Frame::clone(&frame);
        self.people.iter_mut().for_each(Person::listen);
        self.host_events
            .extend(self.frame.host_events.iter().map(|&host_event| (self.frame.tick, host_event)));
    }

    pub async fn ticks(&mut self, count: u32) {
        for _ in 0..count {
            self.tick().await;
        }
    }

    /// Ticks until `holds`, and gives the number of ticks that took.
    pub async fn until(&mut self, holds: impl Fn(&Self) -> bool) -> u32 {
        for waited in 0..MAX_WAIT_TICKS {
            if holds(self) {
                return waited;
            }
            self.tick().await;
        }
        panic!("it never came about; the room is {:#?}", self.frame.room);
    }

    pub async fn until_phase(&mut self, phase: Phase) -> u32 {
        self.until(|room| room.phase() == phase).await
    }

    /// The first kill that this has not given yet.
    pub async fn until_kill(&mut self) -> Kill {
        self.until(|room| room.kills().len() > room.kills_taken).await;
        self.kills_taken += 1;
        self.kills().swap_remove(self.kills_taken - 1)
    }

    pub async fn until_shots_end(&mut self) {
        self.until(|room| room.frame.projectiles.shots.is_empty()).await;
    }

    // What people do.

    /// Connects someone. The same name is the same key.
    pub async fn join(&mut self, name: Name) {
        self.join_as(name, name).await;
    }

    /// Connects the holder of the key `who`, who asks to be called `name`.
    pub async fn join_as(&mut self, who: Name, name: &str) {
        self.add(Person::connect(&self.handle, who, name).await).await;
    }

    /// Connects someone whose invite has this password.
    pub async fn join_with_password(&mut self, who: Name, password: u64) {
        let hello = Hello { password, ..hello_of(who) };
        self.add(Person::greeting(&self.handle, who, &hello, false).await).await;
    }

    /// Connects the player on whose machine the room runs.
    pub async fn join_as_host(&mut self, who: Name) {
        self.add(Person::greeting(&self.handle, who, &hello_of(who), true).await).await;
    }

    async fn add(&mut self, person: Person) {
        self.people.retain(|other| other.who != person.who);
        self.people.push(person);
        self.tick().await;
    }

    pub async fn leave(&mut self, name: Name) {
        self.person(name).leave();
        self.tick().await;
    }

    pub async fn request(&mut self, name: Name, request: RoomRequest) {
        self.person(name).request(&request);
        self.tick().await;
    }

    /// A change of settings by the first person.
    pub async fn set(&mut self, setting: SettingChange) {
        self.request(self.people[0].who, RoomRequest::Set(setting)).await;
    }

    /// Holds the stick this way from now on.
    pub fn walk(&mut self, name: Name, direction: (f32, f32)) -> &mut Self {
        self.person(name).input.movement = MoveStick::new(direction.into());
        self
    }

    /// Aims at a point, and presses Fire in the next tick.
    pub fn pull_trigger(&mut self, name: Name, at: (f32, f32)) -> &mut Self {
        let aim = Angle::toward(Vec2::from(at) - self.orb(name).position);
        let input = &mut self.person(name).input;
        input.aim = aim;
        input.fire_pressed = true;
        self
    }

    pub async fn fire_at(&mut self, name: Name, at: (f32, f32)) {
        self.pull_trigger(name, at).tick().await;
    }

    pub async fn shoot(&mut self, shooter: Name, target: Name) {
        self.fire_at(shooter, self.orb(target).position.into()).await;
    }

    /// Holds Fire for this many ticks, and lets go in the next.
    pub async fn draw_at(&mut self, name: Name, at: (f32, f32), ticks: u32) {
        self.pull_trigger(name, at).person(name).input.fire_held = true;
        self.ticks(ticks).await;
        self.person(name).input.fire_held = false;
        self.tick().await;
    }

    pub async fn throw_at(&mut self, name: Name, at: (f32, f32)) {
        let meters = self.orb(name).position.distance(at.into());
        self.person(name).input.reach = ThrowDistance::from_meters(meters);
        self.fire_at(name, at).await;
    }

    /// Presses Swap, and waits until the next weapon is ready.
    pub async fn swap(&mut self, name: Name) {
        self.person(name).input.swap_pressed = true;
        self.tick().await;
        self.until(|room| room.orb(name).action.is_none()).await;
    }

    /// Fires at the target's mirror image in one of the outer walls.
    pub async fn bank_off(&mut self, wall: Wall, shooter: Name, target: Name) {
        let radius = self.content().weapons[self.orb(shooter).weapon].radius;
        let (edge, at) = (self.frame.stage.map().size / 2.0 - radius, self.orb(target).position);
        let image = match wall {
            North => (at.x, 2.0 * edge.y - at.y),
            South => (at.x, -2.0 * edge.y - at.y),
            East => (2.0 * edge.x - at.x, at.y),
            West => (-2.0 * edge.x - at.x, at.y),
        };
        self.fire_at(shooter, image).await;
    }

    /// One point-blank kill in the middle of the arena, once both are alive and it can be fired.
    pub async fn kill(&mut self, killer: Name, victim: Name) -> Kill {
        self.until(|room| {
            room.orb(victim).is_alive() && room.orb(killer).can_fire(&room.content())
        })
        .await;
        self.place(killer, (-1.0, 0.0))
            .place(victim, (1.0, 0.0))
            .edit(victim, |orb| orb.health = 1);
        self.shoot(killer, victim).await;
        self.until_kill().await
    }

    // Setting a scene, as no player could.

    pub fn edit(&mut self, name: Name, change: impl FnOnce(&mut Orb)) -> &mut Self {
        let player = self.member(name).id;
        change(self.edit_world().orbs.iter_mut().find(|orb| orb.player == player).unwrap());
        self
    }

    /// The world that the next tick starts from.
    pub fn edit_world(&mut self) -> &mut World {
        self.is_edited = true;
        &mut self.frame.world
    }

    /// Puts an orb down at rest, and unprotected.
    pub fn place(&mut self, name: Name, at: (f32, f32)) -> &mut Self {
        self.edit(name, |orb| {
            orb.position = at.into();
            orb.velocity = Vec2::ZERO;
            orb.protection = Timer::STOPPED;
        })
    }

    /// Hands over a weapon or a power-up.
    pub fn give(&mut self, name: Name, id: &str) -> &mut Self {
        let (item, content) = (self.item(id), self.content());
        self.edit(name, |orb| {
            orb.apply(OrbEffect::Give(item), &content);
        })
    }

    // Looking.

    pub fn person(&mut self, name: Name) -> &mut Person {
        self.people.iter_mut().find(|person| person.who == name).expect("a person's name")
    }

    pub fn content(&self) -> Arc<Content> {
        self.frame.stage.content.clone()
    }

    pub fn item(&self, id: &str) -> Item {
        let content = self.content();
        content
            .weapons
            .find(id)
            .map_or_else(|_| Item::PowerUp(content.power_ups.find(id).unwrap()), Item::Weapon)
    }

    pub fn phase(&self) -> Phase {
        self.frame.room.phase
    }

    /// A person by their key, or a bot by its name.
    #[track_caller]
    pub fn member(&self, name: Name) -> &Member {
        let (room, person) =
            (&self.frame.room, self.people.iter().find(|person| person.who == name));
        let found = match person {
            Some(person) => person.id.and_then(|id| room.anyone(id)),
            None => room.members.iter().find(|member| member.name == name),
        };
        found.unwrap_or_else(|| panic!("{name} is not in the room"))
    }

    pub fn names(&self) -> Vec<&str> {
        self.frame.room.members.iter().map(|member| member.name.as_str()).collect()
    }

    #[track_caller]
    pub fn orb(&self, name: Name) -> &Orb {
        self.frame.orb(self.member(name).id).expect("a seat")
    }

    #[track_caller]
    pub fn score(&self, name: Name) -> &Score {
        self.frame.scoreboard.score(self.member(name).id).expect("a seat")
    }

    pub fn weapon(&self, name: Name) -> &str {
        self.frame.stage.content.weapons[self.orb(name).weapon].id()
    }

    /// The name of whoever has the host's controls.
    pub fn leader(&self) -> Option<&str> {
        Some(self.frame.room.name_of(self.frame.room.leader()?))
    }

    /// The winner's name in the last result.
    pub fn winner(&self) -> Option<&str> {
        self.frame.room.result.as_ref().expect("a result").winner_name.as_deref()
    }

    /// The mode's objects of the kind with this id. Of a pair, the first team's comes first.
    pub fn objects(&self, id: &str) -> Vec<ModeObject> {
        let kind = self.content().objects.find(id).unwrap();
        self.frame.objects.iter().copied().filter(|object| object.kind == kind).collect()
    }

    /// All that has happened to the mode's objects, and who did it.
    pub fn object_events(&self) -> Vec<(ObjectAction, Option<Name>)> {
        let event = |(_, host_event): &(Tick, HostEvent)| match *host_event {
            HostEvent::Object(ObjectEvent { action, player, .. }) => {
                Some((action, player.map(|id| self.name_of(id))))
            }
            _ => None,
        };
        self.host_events.iter().filter_map(event).collect()
    }

    fn name_of(&self, id: PlayerId) -> Name {
        self.people.iter().find(|person| person.id == Some(id)).map_or("a bot", |person| person.who)
    }

    pub fn launches(&self) -> Vec<Launch> {
        let launch = |(_, host_event): &(Tick, HostEvent)| {
            if let HostEvent::Launched(launch) = host_event { Some(*launch) } else { None }
        };
        self.host_events.iter().filter_map(launch).collect()
    }

    pub fn kills(&self) -> Vec<Kill> {
        let kills = self.host_events.iter().filter_map(|(tick, host_event)| host_event.kill(*tick));
        kills
            .map(|kill| Kill {
                tick: kill.tick,
                killer: self.name_of(kill.killer),
                victim: self.name_of(kill.victim),
                weapon: self.frame.stage.content.weapons[kill.weapon].id().to_owned(),
                bounces: kill.bounces,
                points: kill.points,
            })
            .collect()
    }
}
