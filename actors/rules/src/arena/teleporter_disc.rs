//! One end of a teleporter.

use bankshot_content::Teleporter;
use glam::Vec2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TeleporterDisc {
    pub center: Vec2,
    pub radius: f32,
    /// The center of the disc that it leads to.
    pub exit: Vec2,
}

impl TeleporterDisc {
    pub(super) fn pair(teleporter: &Teleporter) -> [Self; 2] {
        let Teleporter { at: [first, second], radius, .. } = *teleporter;
        [Self { center: first, radius, exit: second }, Self { center: second, radius, exit: first }]
    }

    pub fn contains(&self, point: Vec2) -> bool {
        point.distance_squared(self.center) < self.radius * self.radius
    }

    pub(super) fn scaled(self, scale: f32) -> Self {
        Self { center: self.center * scale, radius: self.radius * scale, exit: self.exit * scale }
    }
}
