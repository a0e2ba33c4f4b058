//! The solid drones from west to east, so that a query meets only those near it.

use bankshot_content::Content;
use glam::Vec2;

use super::Drone;

/// No map reaches this many meters west. Numbers above zero sort as their bits do.
const WEST: f32 = 256.0;

#[derive(Clone, Copy)]
struct IndexedDrone {
    position: Vec2,
    radius: f32,
    index: usize,
}

pub(super) struct DroneIndex {
    entries: Vec<IndexedDrone>,
    largest_radius: f32,
}

impl DroneIndex {
    pub(super) fn new(drones: &[Drone], content: &Content) -> Self {
        let entry = |(index, drone): (usize, &Drone)| {
            let radius = content.drones[drone.kind].radius;
            drone.is_solid().then_some(IndexedDrone { position: drone.position, radius, index })
        };
        // Plain numbers sort several times faster than entries do: the place, and then the index.
        let key = |(index, drone): (usize, &Drone)| {
            u64::from((drone.position.x + WEST).max(0.0).to_bits()) << 32 | index as u64
        };
        let mut order: Vec<_> = drones.iter().enumerate().map(key).collect();
        order.sort_unstable();
        let mut entries = Vec::with_capacity(drones.len());
        let indices = order.into_iter().map(|key| key as u32 as usize);
        entries.extend(indices.filter_map(|index| entry((index, &drones[index]))));
        let largest_radius = entries.iter().map(|entry| entry.radius).fold(0.0, f32::max);
        Self { entries, largest_radius }
    }

    /// The index of each drone that comes within `reach` of `point`.
    pub(super) fn near(&self, point: Vec2, reach: f32) -> impl Iterator<Item = usize> {
        let span = reach + self.largest_radius;
        let first = self.entries.partition_point(|entry| entry.position.x < point.x - span);
        (self.entries[first..].iter())
            .take_while(move |entry| entry.position.x <= point.x + span)
            .filter(move |it| it.position.distance_squared(point) <= (reach + it.radius).powi(2))
            .map(|entry| entry.index)
    }

    /// Visits each two drones that overlap, with the move that would take the second clear.
    pub(super) fn each_overlap(&self, mut visit: impl FnMut(usize, usize, Vec2)) {
        for (rank, one) in self.entries.iter().enumerate() {
            let last_x = one.position.x + one.radius + self.largest_radius;
            for other in self.entries[rank + 1..].iter().take_while(|it| it.position.x < last_x) {
                let (between, touching) =
                    (other.position - one.position, one.radius + other.radius);
                if between.length_squared() < touching * touching {
                    let distance = between.length();
                    let any_way = || Vec2::from_angle(other.index as f32);
                    let way = if distance > 0.0 { between / distance } else { any_way() };
                    visit(one.index, other.index, way * (touching - distance));
                }
            }
        }
    }
}
