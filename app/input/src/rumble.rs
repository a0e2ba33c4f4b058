//! What a player feels of the match through their pad.

use bankshot_client::Event;
use bankshot_content::Rumble;
use bankshot_rules::{DroneContactResult, PlayerId, RamResult};

use crate::{Controls, Device, PadId};

impl Controls {
    /// Shakes `device`, if it is a pad, with the strongest of the events that concern `player`.
    pub fn rumble_for(&mut self, device: Device, player: PlayerId, events: &[Event]) {
        let Device::Pad(id) = device else { return };
        let rumbles = self.context.handling.rumbles;
        let felt = events.iter().filter_map(|event| match *event {
            Event::Fired { shooter, .. } if shooter == player => Some(rumbles.fire),
            Event::Parried { shot, .. } if shot.shooter == player => Some(rumbles.kill),
            Event::Hurt { victim, .. } | Event::Shielded { victim, .. } if victim == player => {
                Some(rumbles.hurt)
            }
            Event::Drone { strike, .. } if strike.player == player => match strike.struck {
                DroneContactResult::Rammed(RamResult::Fatal) => Some(rumbles.death),
                DroneContactResult::Rammed(_) => Some(rumbles.hurt),
                DroneContactResult::Destroyed { combo: 2.., .. } => Some(rumbles.kill),
                _ => None,
            },
            Event::Killed { kill, .. } if kill.victim == player => Some(rumbles.death),
            Event::Killed { kill, .. } if kill.killer == player => Some(rumbles.kill),
            _ => None,
        });
        if let Some(strongest) = felt.max_by(|a, b| (a.low + a.high).total_cmp(&(b.low + b.high)))
            && let Some(pad) = self.pads.get_mut(&id)
            && self.context.settings.rumble
            && self.has_focus
        {
            pad.rumble = Some(strongest);
        }
    }

    pub fn take_rumbles(&mut self) -> impl Iterator<Item = (PadId, Rumble)> {
        self.pads.iter_mut().filter_map(|(&id, pad)| Some((id, pad.rumble.take()?)))
    }
}
