use std::ops::BitOr;

use crate::TableReader;

/// The timeline of a swing, a draw, a throw or a swap, in ticks. The rules and the animation both
/// follow it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ActionTimeline {
    pub wind_up: u32,
    pub active: u32,
    pub recovery: u32,
    /// What it locks when it is begun with the stick at rest, and when on the move.
    pub standing: ControlLocks,
    pub moving: ControlLocks,
    /// The orb's speed along its aim while the action is active. At zero it walks as usual.
    pub dash: f32,
}

/// A set of controls that do nothing for now.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ControlLocks(u8);

impl ControlLocks {
    pub const NONE: Self = Self(0);
    pub const MOVE: Self = Self(1);
    pub const AIM: Self = Self(1 << 1);
    pub const FIRE: Self = Self(1 << 2);
    pub const SWAP: Self = Self(1 << 3);

    pub fn holds(self, control: Self) -> bool {
        self.0 & control.0 != 0
    }
}

impl BitOr for ControlLocks {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl ActionTimeline {
    pub fn total(&self) -> u32 {
        self.wind_up + self.active + self.recovery
    }

    /// Reads a timeline, whose three parts last `usual` seconds unless the file says otherwise.
    pub(crate) fn read(fields: &mut TableReader<'_>, usual: [f32; 3]) -> Self {
        fields.about("The controls that do nothing meanwhile. With none, `fire` and `swap`.");
        let standing =
            read_locks(fields, "locks").unwrap_or(ControlLocks::FIRE | ControlLocks::SWAP);
        Self {
            wind_up: fields.about("The time before it acts.").ticks_or(
                "wind_up",
                0.0..=10.0,
                usual[0],
            ),
            active: fields.about("How long it acts.").ticks_or("active", 0.01..=10.0, usual[1]),
            recovery: fields.about("The time after it has acted.").ticks_or(
                "recovery",
                0.0..=10.0,
                usual[2],
            ),
            standing,
            moving: read_locks(
                fields.about("The same, when it is begun on the move."),
                "locks_moving",
            )
            .unwrap_or(standing),
            dash: fields.about("The orb's speed along its aim while it acts.").number_or(
                "dash",
                -40.0..=40.0,
                0.0,
            ),
        }
    }
}

fn read_locks(fields: &mut TableReader<'_>, key: &'static str) -> Option<ControlLocks> {
    const CONTROLS: &[(&str, ControlLocks)] = &[
        ("move", ControlLocks::MOVE),
        ("aim", ControlLocks::AIM),
        ("fire", ControlLocks::FIRE),
        ("swap", ControlLocks::SWAP),
    ];
    let locks =
        fields.optional(key, |list| list.list(0..=4, |control| control.choice(CONTROLS)))?;
    Some(locks.into_iter().fold(ControlLocks::NONE, ControlLocks::bitor))
}
