//! What the host announces, and what can be seen from one state to the next.

use bankshot_client::{ConfirmedTick, Event, PieceEvent};
use bankshot_content::{Id, ObjectAction};
use bankshot_rules::{
    Angle, Bomb, DroneContact, DroneContactResult, DroneId, Emote, Hit, HitOutcome, HostEvent,
    Kill, KillFeats, Launch, ObjectEvent, Parry, PlayerId, RamResult, Room, ShotPath, Stage, Tick,
};

use super::{
    flights, read_item, read_point, read_shot_id, read_side, read_team, write_item, write_point,
    write_shot_id, write_team,
};
use crate::format::records::{self as file, DroneContactRecord, HitRecord, RecordedItem};

/// In the game's order.
const OBJECT_ACTIONS: [(ObjectAction, file::ObjectAction); ObjectAction::ALL.len()] = [
    (ObjectAction::Taken, file::ObjectAction::Taken),
    (ObjectAction::Dropped, file::ObjectAction::Dropped),
    (ObjectAction::Returned, file::ObjectAction::Returned),
    (ObjectAction::Scored, file::ObjectAction::Scored),
    (ObjectAction::Captured, file::ObjectAction::Captured),
    (ObjectAction::Bumped, file::ObjectAction::Bumped),
];

/// `before` is the state that came before `now`, and still has the drones that have ended since.
pub(crate) fn write_host_event(
    host_event: HostEvent,
    before: &ConfirmedTick,
    now: &ConfirmedTick,
    stage: &Stage,
) -> Vec<RecordedItem> {
    let place = |player| {
        let orb = now.world.orbs.iter().chain(&before.world.orbs).find(|orb| orb.player == player);
        write_point(orb.map(|orb| orb.position).unwrap_or_default())
    };
    let mut launched = None;
    let event = match host_event {
        HostEvent::Launched(launch) => {
            launched = Some(launch);
            let (shot, at) = (write_shot_id(launch.id(0)), write_point(launch.origin));
            file::Event::Fired { shot, weapon: launch.weapon.index(), at, aim: launch.aim.0 }
        }
        HostEvent::Parried(Parry { shot, launch }) => {
            launched = Some(launch);
            let [shot, sent_back] = [shot, launch.id(launch.parry)].map(write_shot_id);
            let at = write_point(launch.origin);
            match (launch.aim.0, launch.rally) {
                (aim, 0) => file::Event::Parried { shot, sent_back, at, aim },
                (aim, rally) => file::Event::Deflected { shot, sent_back, at, aim, rally },
            }
        }
        HostEvent::Hit(Hit { shot, victim, outcome }) => {
            let (shot, harm) = (write_shot_id(shot), write_harm(outcome));
            file::Event::Hit { shot, victim: victim.0, at: place(victim), harm }
        }
        HostEvent::Blocked(shot) => file::Event::Blocked { shot: write_shot_id(shot) },
        HostEvent::Cancelled(shot) => file::Event::Cancelled { shot: write_shot_id(shot) },
        // It is stored as the flight that comes of it.
        HostEvent::Steered(_) => return Vec::new(),
        HostEvent::Drone(DroneContact { drone, kind, player, struck }) => {
            let mut drones = now.world.swarm.drones.iter().chain(&before.world.swarm.drones);
            let seen = drones.find(|it| it.id == drone);
            file::Event::Drone {
                drone: drone.0,
                kind: kind.index(),
                player: player.0,
                at: seen.map_or_else(|| place(player), |drone| write_point(drone.position)),
                blow: write_blow(struck),
            }
        }
        HostEvent::Spawned { player } => {
            file::Event::Spawned { player: player.0, at: place(player) }
        }
        HostEvent::PickedUp { player, item } => {
            let item = write_item(Some(item));
            file::Event::PickedUp { player: player.0, item, at: place(player) }
        }
        HostEvent::Emoted { player, emote } => {
            file::Event::Emoted { player: player.0, emote: emote as u8 }
        }
        HostEvent::Object(event) => write_object_event(event),
    };
    let mut happenings = vec![RecordedItem::Event(event)];
    if let Some(launch) = launched {
        let shots = launch.shots(&stage.content).map(|it| Box::new(flights::write(&it, stage)));
        happenings.extend(shots.map(RecordedItem::Flight));
        happenings.extend(Bomb::thrown(launch, stage).map(write_bomb).map(RecordedItem::Bomb));
    }
    happenings
}

/// Only those that [`ConfirmedTick::changes_since`] gives are stored this way.
pub(crate) fn write_change(change: &Event) -> Option<file::Event> {
    Some(match *change {
        Event::Drawing { player, weapon, at } => {
            file::Event::Drawing { player: player.0, weapon: weapon.index(), at: write_point(at) }
        }
        Event::Swapped { player, weapon, at } => {
            file::Event::Swapped { player: player.0, weapon: weapon.index(), at: write_point(at) }
        }
        Event::ShadeChanged { player, kit, at } => {
            file::Event::ShadeChanged { player: player.0, kit: kit.index(), at: write_point(at) }
        }
        Event::Deflecting { player, at } => {
            file::Event::Deflecting { player: player.0, at: write_point(at) }
        }
        Event::WallsClosing => file::Event::WallsClosing,
        Event::Object { event, .. } => write_object_event(event),
        Event::DroneArrived { at } => file::Event::DroneArrived { at: write_point(at) },
        Event::Wave { number } => file::Event::Wave { number },
        Event::WallSank { at } => file::Event::WallSank { at: write_point(at) },
        Event::Piece { event, at } => {
            file::Event::Piece { event: write_piece_event(event)?, at: write_point(at) }
        }
        _ => return None,
    })
}

fn write_piece_event(event: PieceEvent) -> Option<file::PieceEvent> {
    Some(match event {
        PieceEvent::Teleported { player, from } => {
            file::PieceEvent::Teleported { player: player?.0, from: write_point(from) }
        }
        PieceEvent::Touched { player, material } => {
            file::PieceEvent::Touched { player: player.0, material: material.map(Id::index) }
        }
        PieceEvent::Entered { player, floor } => {
            file::PieceEvent::Entered { player: player.0, floor: floor.index() }
        }
        PieceEvent::Broke(material) => file::PieceEvent::Broke { material: material.index() },
        PieceEvent::Returned(material) => file::PieceEvent::Returned { material: material.index() },
    })
}

fn read_piece_event(event: file::PieceEvent) -> PieceEvent {
    match event {
        file::PieceEvent::Teleported { player, from } => {
            PieceEvent::Teleported { player: Some(PlayerId(player)), from: read_point(from) }
        }
        file::PieceEvent::Touched { player, material } => {
            PieceEvent::Touched { player: PlayerId(player), material: material.map(Id::new) }
        }
        file::PieceEvent::Entered { player, floor } => {
            PieceEvent::Entered { player: PlayerId(player), floor: Id::new(floor) }
        }
        file::PieceEvent::Broke { material } => PieceEvent::Broke(Id::new(material)),
        file::PieceEvent::Returned { material } => PieceEvent::Returned(Id::new(material)),
    }
}

/// `path` is the way of the shot that the event is about.
pub(crate) fn read(
    event: file::Event,
    tick: Tick,
    path: ShotPath,
    room: &Room,
    stage: &Stage,
) -> Option<Event> {
    let object_event = |action, kind, player, at| Event::Object {
        tick,
        event: ObjectEvent { action, kind, player, at },
    };
    let parried = |original, sent_back, at, aim, rally| Event::Parried {
        original: read_shot_id(original),
        shot: read_shot_id(sent_back),
        at: read_point(at),
        direction: Angle(aim).direction(),
        rally,
    };
    Some(match event {
        file::Event::Fired { shot, weapon, at, aim } => Event::Fired {
            shooter: PlayerId(shot.shooter),
            number: shot.number,
            weapon: Id::new(weapon),
            at: read_point(at),
            direction: Angle(aim).direction(),
        },
        file::Event::Hit { shot, victim, at, harm } => {
            let (shot, victim, at) = (read_shot_id(shot), PlayerId(victim), read_point(at));
            let killed = |weapon, bounces, points, feats| {
                let (killer, weapon) = (shot.shooter, Id::new(weapon));
                let kill = Kill { tick, killer, victim, weapon, bounces, points, feats };
                Event::Killed { shot, kill, at, path }
            };
            match harm {
                HitRecord::None => return None,
                HitRecord::Shielded => Event::Shielded { shot, victim, at },
                HitRecord::Hurt { damage } => Event::Hurt { shot, victim, at, damage },
                HitRecord::Killed { weapon, bounces, points } => {
                    killed(weapon, bounces, points, KillFeats::default())
                }
                HitRecord::KilledWithFeats { weapon, bounces, points, flags, streak } => {
                    killed(weapon, bounces, points, KillFeats::from_flags(flags, streak))
                }
            }
        }
        file::Event::Parried { shot, sent_back, at, aim } => parried(shot, sent_back, at, aim, 0),
        file::Event::Deflected { shot, sent_back, at, aim, rally } => {
            parried(shot, sent_back, at, aim, rally)
        }
        file::Event::Deflecting { player, at } => {
            Event::Deflecting { player: PlayerId(player), at: read_point(at) }
        }
        file::Event::WallsClosing => Event::WallsClosing,
        file::Event::Emoted { player, emote } => {
            Event::Emoted { player: PlayerId(player), emote: *Emote::ALL.get(usize::from(emote))? }
        }
        file::Event::Blocked { shot } => {
            Event::Blocked { shot: read_shot_id(shot), at: *path.points.last()? }
        }
        file::Event::Cancelled { .. } => return None,
        file::Event::Piece { event, at } => {
            Event::Piece { event: read_piece_event(event), at: read_point(at) }
        }
        file::Event::Drone { drone, kind, player, at, blow } => {
            let (drone, kind, player) = (DroneId(drone), Id::new(kind), PlayerId(player));
            let strike = DroneContact { drone, kind, player, struck: read_blow(blow) };
            Event::Drone { strike, at: read_point(at) }
        }
        file::Event::Spawned { player, at } => {
            Event::Spawned { player: PlayerId(player), at: read_point(at) }
        }
        file::Event::PickedUp { player, item, at } => {
            Event::PickedUp { player: PlayerId(player), item: read_item(item)?, at: read_point(at) }
        }
        file::Event::Captured { player, at } => {
            let portal = stage.markers().next()?;
            let player = Some(PlayerId(player));
            object_event(ObjectAction::Captured, portal.kind, player, read_point(at))
        }
        file::Event::Drawing { player, weapon, at } => {
            Event::Drawing { player: PlayerId(player), weapon: Id::new(weapon), at: read_point(at) }
        }
        file::Event::Swapped { player, weapon, at } => {
            Event::Swapped { player: PlayerId(player), weapon: Id::new(weapon), at: read_point(at) }
        }
        file::Event::ShadeChanged { player, kit, at } => {
            Event::ShadeChanged { player: PlayerId(player), kit: Id::new(kit), at: read_point(at) }
        }
        file::Event::HillPoint { side } => {
            let hill = stage.markers().next()?;
            let player = room.seated().find(|member| member.side() == read_side(side));
            object_event(ObjectAction::Scored, hill.kind, player.map(|it| it.id), hill.zone.center)
        }
        file::Event::Object { action, kind, player, at } => {
            let &(action, _) = OBJECT_ACTIONS.iter().find(|(_, stored)| *stored == action)?;
            object_event(action, Id::new(kind), player.map(PlayerId), read_point(at))
        }
        file::Event::DroneArrived { at } => Event::DroneArrived { at: read_point(at) },
        file::Event::Wave { number } => Event::Wave { number },
        file::Event::WallSank { at } => Event::WallSank { at: read_point(at) },
    })
}

fn write_object_event(ObjectEvent { action, kind, player, at }: ObjectEvent) -> file::Event {
    let (_, action) = OBJECT_ACTIONS[action as usize];
    let player = player.map(|player| player.0);
    file::Event::Object { action, kind: kind.index(), player, at: write_point(at) }
}

fn write_bomb(bomb: Bomb) -> Box<file::Bomb> {
    Box::new(file::Bomb {
        id: write_shot_id(bomb.launch.id(0)),
        team: write_team(bomb.launch.team),
        weapon: bomb.launch.weapon.index(),
        origin: write_point(bomb.launch.origin),
        landing: write_point(bomb.landing),
        flight_ticks: bomb.flight_ticks,
        fuse_ticks: bomb.fuse_ticks,
    })
}

pub(crate) fn read_bomb(bomb: &file::Bomb, tick: Tick) -> Bomb {
    let file::Bomb { id, flight_ticks, fuse_ticks, .. } = *bomb;
    let launch = Launch {
        tick,
        shooter: PlayerId(id.shooter),
        number: id.number,
        team: read_team(bomb.team),
        origin: read_point(bomb.origin),
        weapon: Id::new(bomb.weapon),
        ..Launch::default()
    };
    Bomb { launch, landing: read_point(bomb.landing), flight_ticks, fuse_ticks }
}

fn write_harm(outcome: HitOutcome) -> HitRecord {
    match outcome {
        HitOutcome::Wasted => HitRecord::None,
        HitOutcome::Shielded => HitRecord::Shielded,
        HitOutcome::Hurt { damage } => HitRecord::Hurt { damage },
        HitOutcome::Killed { weapon, bounces, points, feats } => {
            let (weapon, flags, streak) = (weapon.index(), feats.flags(), feats.streak);
            HitRecord::KilledWithFeats { weapon, bounces, points, flags, streak }
        }
    }
}

fn write_blow(struck: DroneContactResult) -> DroneContactRecord {
    match struck {
        DroneContactResult::Destroyed { combo, points, is_bank } => {
            DroneContactRecord::Destroyed { combo, points, is_bank }
        }
        DroneContactResult::Dented => DroneContactRecord::Dented,
        DroneContactResult::Blocked { number, pellet } => {
            DroneContactRecord::Blocked { number, pellet }
        }
        DroneContactResult::Rammed(RamResult::Harmless) => DroneContactRecord::RammedHarmlessly,
        DroneContactResult::Rammed(RamResult::Hurt) => DroneContactRecord::RammedAndHurt,
        DroneContactResult::Rammed(RamResult::Fatal) => DroneContactRecord::RammedFatally,
    }
}

fn read_blow(blow: DroneContactRecord) -> DroneContactResult {
    match blow {
        DroneContactRecord::Destroyed { combo, points, is_bank } => {
            DroneContactResult::Destroyed { combo, points, is_bank }
        }
        DroneContactRecord::Dented => DroneContactResult::Dented,
        DroneContactRecord::Blocked { number, pellet } => {
            DroneContactResult::Blocked { number, pellet }
        }
        DroneContactRecord::RammedHarmlessly => DroneContactResult::Rammed(RamResult::Harmless),
        DroneContactRecord::RammedAndHurt => DroneContactResult::Rammed(RamResult::Hurt),
        DroneContactRecord::RammedFatally => DroneContactResult::Rammed(RamResult::Fatal),
    }
}
