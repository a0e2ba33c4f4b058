//! An arena under construction. Lengths are tenths of a meter, and whatever is added to it is added
//! again half a turn round the center, so neither end has the edge.

use std::fmt::Write;

use bankshot_content::{MAX_SEATS, Outline};
use fastrand::Rng;
use glam::IVec2;

use super::theme::random_theme;
use crate::arena::WallShape;

/// How far a spawn or a pickup keeps from every piece.
const SPOT_CLEARANCE: i32 = 11;
const SPOT_CANDIDATES: u32 = 60;

#[derive(Clone, Copy, Debug)]
pub(super) enum Figure {
    /// With its size and its yaw in degrees.
    Box(IVec2, i32),
    Disc(i32),
}

impl Figure {
    fn shape_at(self, at: IVec2) -> WallShape {
        WallShape::new(&match self {
            Self::Box(size, yaw) => Outline::turned_box(at.as_vec2(), size.as_vec2(), yaw as f32),
            Self::Disc(radius) => Outline::disc(at.as_vec2(), radius as f32),
        })
    }

    fn keys_at(self, at: IVec2) -> String {
        let keys = match self {
            Self::Box(size, 0) => format!("size = {}", pair(size)),
            Self::Box(size, yaw) => format!("size = {}, yaw = {yaw}", pair(size)),
            Self::Disc(radius) => format!("radius = {}", meters(radius)),
        };
        format!("center = {}, {keys}", pair(at))
    }
}

pub(super) struct ArenaPlan {
    rng: Rng,
    pub(super) half: IVec2,
    /// The floor that each piece takes up.
    taken: Vec<WallShape>,
    /// Each list of the file, with the keys of its entries.
    lists: [(&'static str, Vec<String>); 5],
    hill: Option<IVec2>,
}

const WALLS: usize = 0;
const TELEPORTERS: usize = 1;
const ZONES: usize = 2;
const SPAWNS: usize = 3;
const PICKUPS: usize = 4;

impl ArenaPlan {
    pub(super) fn new(mut rng: Rng, half_size: IVec2) -> Self {
        let stretch = 5 * rng.i32(-3..=3);
        let half = half_size + IVec2::new(stretch, -stretch / 10 * 5);
        let lists =
            ["walls", "teleporters", "zones", "spawns", "pickups"].map(|key| (key, Vec::new()));
        Self { rng, half, taken: Vec::new(), lists, hill: None }
    }

    pub(super) fn between(&mut self, least: i32, most: i32) -> i32 {
        self.rng.i32(least..=most.max(least))
    }

    pub(super) fn one_in(&mut self, count: u32) -> bool {
        self.rng.u32(..count) == 0
    }

    pub(super) fn one_of<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.rng.u32(..choices.len() as u32) as usize]
    }

    /// A point of the east half, at least `margin` from the outer walls.
    pub(super) fn point(&mut self, margin: i32) -> IVec2 {
        let reach = self.half - margin;
        IVec2::new(self.between(0, reach.x), self.between(-reach.y, reach.y))
    }

    /// The floor, in square meters.
    pub(super) fn area(&self) -> i32 {
        4 * self.half.element_product() / 100
    }

    /// Whether `figure` would be at least `gap` from every piece, and from its own twin.
    pub(super) fn is_free(&self, at: IVec2, figure: Figure, gap: i32) -> bool {
        let shape = figure.shape_at(at);
        let twin = (at != IVec2::ZERO).then(|| figure.shape_at(-at));
        self.taken.iter().chain(&twin).all(|other| shape.gap_to(other) >= gap as f32)
    }

    /// A place for `figure` with `gap` all round it, if one is found soon. It fits within `reach` of its center.
    pub(super) fn free_place(&mut self, figure: Figure, reach: i32, gap: i32) -> Option<IVec2> {
        (0..SPOT_CANDIDATES).find_map(|_| {
            let at = self.point(reach + gap);
            self.is_free(at, figure, gap).then_some(at)
        })
    }

    /// With an empty `material`, it is solid.
    pub(super) fn wall(&mut self, at: IVec2, figure: Figure, material: &str) {
        let keys = if material.is_empty() {
            String::new()
        } else {
            format!(", material = \"{material}\"")
        };
        for at in twins(at) {
            self.taken.push(figure.shape_at(at));
            self.lists[WALLS].1.push(figure.keys_at(at) + &keys);
        }
    }

    /// A bar that spins about its middle.
    pub(super) fn spinner(&mut self, at: IVec2, length: i32, degrees_per_second: i32) {
        for at in twins(at) {
            self.taken.push(Figure::Disc(length / 2 + 1).shape_at(at));
            let bar = Figure::Box(IVec2::new(length, 5), 0).keys_at(at);
            self.lists[WALLS].1.push(format!("{bar}, spin = {degrees_per_second}"));
        }
    }

    pub(super) fn teleporter(&mut self, discs: [IVec2; 2], radius: i32) {
        let twin = (discs[0] != -discs[1]).then(|| discs.map(|disc| -disc));
        for [one, other] in [discs].into_iter().chain(twin) {
            self.taken.extend([one, other].map(|at| Figure::Disc(radius).shape_at(at)));
            let keys =
                format!("at = [{}, {}], radius = {}", pair(one), pair(other), meters(radius));
            self.lists[TELEPORTERS].1.push(keys);
        }
    }

    pub(super) fn zone(&mut self, at: IVec2, figure: Figure, floor: &str) {
        for twin in twins(at) {
            let figure = match figure {
                Figure::Box(size, yaw) if twin != at => Figure::Box(size, yaw + 180),
                _ => figure,
            };
            self.lists[ZONES].1.push(format!("{}, floor = \"{floor}\"", figure.keys_at(twin)));
        }
    }

    /// Cuts the corners off, by this much along each wall.
    pub(super) fn cut_corners(&mut self, cut: i32) {
        let side = IVec2::splat(cut * 141 / 100);
        for y in [self.half.y, -self.half.y] {
            self.wall(IVec2::new(self.half.x, y), Figure::Box(side, 45), "");
        }
    }

    /// Adds spawns for `players`, pickups and a hill, each as far as can be from the others.
    pub(super) fn furnish(&mut self, players: usize) {
        let mut spots = Vec::new();
        for _ in 0..(players / 2 + 2).min(MAX_SEATS / 2) {
            for at in self.open_spot(&mut spots).into_iter().flat_map(twins) {
                self.lists[SPAWNS].1.push(format!("at = {}", pair(at)));
            }
        }
        for gives in ["weapons", "powerups", "powerups"].into_iter().take(2 + players / 10) {
            for at in self.open_spot(&mut spots).into_iter().flat_map(twins) {
                self.lists[PICKUPS].1.push(format!("at = {}, gives = [\"{gives}\"]", pair(at)));
            }
        }
        // The point that is as near to one end as to the other, as close to the center as is open.
        let across = (0..self.half.y - SPOT_CLEARANCE).step_by(5).map(|y| IVec2::new(0, y));
        let is_open = |at: &IVec2| self.is_open(*at);
        self.hill = across.into_iter().find(is_open).or(spots.first().copied());
    }

    fn is_open(&self, at: IVec2) -> bool {
        let spot = Figure::Disc(SPOT_CLEARANCE).shape_at(at);
        self.taken.iter().all(|piece| spot.gap_to(piece) > 0.0)
    }

    fn open_spot(&mut self, others: &mut Vec<IVec2>) -> Option<IVec2> {
        let mut candidates: Vec<_> =
            (0..SPOT_CANDIDATES).map(|_| self.point(SPOT_CLEARANCE + 3)).collect();
        candidates.retain(|&at| self.is_open(at));
        let room = |at: &IVec2| {
            let all = others.iter().flat_map(|&other| [other, -other]).chain([-*at]);
            all.map(|other| other.distance_squared(*at)).min()
        };
        let best = candidates.into_iter().max_by_key(room)?;
        others.push(best);
        Some(best)
    }

    pub(super) fn text(mut self, name: &str, [fewest, most]: [usize; 2]) -> String {
        let size = pair(2 * self.half);
        let mut text = format!(
            "name = \"{name}\"\nsize = {size}\nseats = {MAX_SEATS}\nplayers = [{fewest}, {most}]\n"
        );
        for (key, entries) in self.lists.iter().filter(|(_, entries)| !entries.is_empty()) {
            let lines: String = entries.iter().map(|keys| format!("  {{ {keys} }},\n")).collect();
            _ = write!(text, "\n{key} = [\n{lines}]\n");
        }
        if let Some(hill) = self.hill {
            _ = write!(text, "\n[hill]\nat = {}\n", pair(hill));
        }
        text + "\n" + &random_theme(&mut self.rng)
    }
}

fn twins(at: IVec2) -> impl Iterator<Item = IVec2> {
    [at].into_iter().chain((at != IVec2::ZERO).then_some(-at))
}

fn meters(tenths: i32) -> String {
    (f64::from(tenths) / 10.0).to_string()
}

fn pair(tenths: IVec2) -> String {
    format!("[{}, {}]", meters(tenths.x), meters(tenths.y))
}
