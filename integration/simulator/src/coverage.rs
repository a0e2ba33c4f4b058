//! What really happened in a run, so that a test can tell whether the seeds reach all of the game.

use std::collections::BTreeMap;

use bankshot_client::{Event, PieceEvent};
use bankshot_content::{Content, Id, Material};
use bankshot_rules::{DroneContactResult, Frame, HostEvent, Launch, ModifierSource, Phase};

use super::{ClientMachine, Simulator};

/// For each thing that can happen, the number of runs in which it did.
pub type FeatureCoverage = BTreeMap<String, usize>;

impl Simulator {
    pub(super) fn coverage(&self) -> FeatureCoverage {
        let mut seen = Vec::new();
        for (index, host) in self.hosts.iter().enumerate() {
            let mut play = host.frames.iter().filter(|frame| frame.room.phase == Phase::Play);
            for frame in play.clone() {
                seen.extend(
                    frame.host_events.iter().flat_map(|host_event| features(host_event, frame)),
                );
            }
            let Some(last) = play.next_back() else { continue };
            let mode = last.stage.mode().id();
            seen.push(format!("{} {mode}", if index == 0 { "mode" } else { "takeover in" }));
            match last.room.settings.speed_percent {
                ..100 => seen.push("slow".to_owned()),
                100 => {}
                _ => seen.push("fast".to_owned()),
            }
            if last.room.settings.map.file().is_none() {
                seen.push("generated map".to_owned());
            }
            if index > 0 && !host.frames[0].bricks.records.is_empty() {
                seen.push("takeover with damaged bricks".to_owned());
            }
            if last.stage.arena.closed() > 0.0 {
                seen.push(format!("closing walls in {mode}"));
            }
        }
        let content = &self.frame().stage.content;
        let events = self.machines.iter().flat_map(ClientMachine::events);
        seen.extend(events.filter_map(|event| piece_feature(event, content)));
        seen.into_iter().map(|thing| (thing, 1)).collect()
    }
}

/// What a client saw a piece or a behavior do.
fn piece_feature(event: &Event, content: &Content) -> Option<String> {
    let material = |id: Id<Material>| content.materials[id].id();
    Some(match *event {
        Event::Bounced { material: Some(id), .. } | Event::Fizzled { material: Some(id), .. } => {
            format!("shot on {}", material(id))
        }
        Event::Stuck { weapon, .. } => format!("stuck {}", content.weapons[weapon].id()),
        Event::Exploded { weapon, .. } => format!("blast of {}", content.weapons[weapon].id()),
        Event::Piece { event, .. } => match event {
            PieceEvent::Teleported { player: Some(_), .. } => "teleported orb".to_owned(),
            PieceEvent::Teleported { player: None, .. } => "teleported shot".to_owned(),
            PieceEvent::Touched { material: None, .. } => "orb on moving wall".to_owned(),
            PieceEvent::Touched { material: Some(id), .. } => format!("orb on {}", material(id)),
            PieceEvent::Entered { floor, .. } => format!("orb on {}", content.floors[floor].id()),
            PieceEvent::Broke(id) => format!("broken {}", material(id)),
            PieceEvent::Returned(id) => format!("returned {}", material(id)),
        },
        _ => return None,
    })
}

fn features(host_event: &HostEvent, frame: &Frame) -> Vec<String> {
    let content = &frame.stage.content;
    let feature = match *host_event {
        HostEvent::Launched(Launch { weapon, modifiers, shooter, .. }) => {
            let is_guest = frame.room.owner_of(shooter) != shooter;
            let mut features = vec![format!("weapon {}", content.weapons[weapon].id())];
            for source in modifiers.iter() {
                if let ModifierSource::Kit(kit) = source {
                    features.push(format!("kit {}", content.kits[kit].id()));
                }
            }
            if is_guest {
                features.push("guest".to_owned());
            }
            return features;
        }
        HostEvent::Parried(_) => "parry",
        HostEvent::Cancelled(_) => "cancelled branch",
        HostEvent::Steered(_) => "steering",
        HostEvent::Object(event) => {
            return vec![format!("{} {}", content.objects[event.kind].id(), event.action.key())];
        }
        HostEvent::Drone(strike)
            if matches!(strike.struck, DroneContactResult::Destroyed { .. }) =>
        {
            "drone destroyed"
        }
        HostEvent::Drone(strike) if matches!(strike.struck, DroneContactResult::Rammed(_)) => {
            "rammed"
        }
        _ => return Vec::new(),
    };
    vec![feature.to_owned()]
}
