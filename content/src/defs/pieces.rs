//! What an arena is built from: walls, teleporters and zones of the floor.

use std::{
    f64::consts::TAU,
    ops::{Range, RangeInclusive},
};

use glam::Vec2;

use crate::{FieldValue, FloorKind, Id, Material, TableReader};

pub(super) const MAX_SIDE: f32 = 500.0;
const PLACES: RangeInclusive<f32> = -MAX_SIDE..=MAX_SIDE;
/// The most walls of one map that spin or slide.
pub const MAX_MOVERS: usize = 32;

/// A turned box, or a disc.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Outline {
    pub center: Vec2,
    /// Full width and height, before turning. A disc has its diameter in both.
    pub size: Vec2,
    pub yaw_degrees: f32,
    pub is_round: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Wall {
    /// Where it is as play begins.
    pub outline: Outline,
    /// With none, it is solid.
    pub material: Option<Id<Material>>,
    pub motion: Option<Motion>,
    pub span: Range<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Motion {
    /// Counterclockwise about `pivot`, or with none about its own center.
    Spin { degrees_per_second: f32, pivot: Option<Vec2> },
    /// Out by `offset` and back again in `seconds`, slowing at either end.
    Slide { offset: Vec2, seconds: f32 },
}

/// Two discs, of which each leads to the other.
#[derive(Clone, Debug, PartialEq)]
pub struct Teleporter {
    pub at: [Vec2; 2],
    pub radius: f32,
    pub span: Range<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FloorZone {
    pub outline: Outline,
    pub floor: Id<FloorKind>,
}

impl Outline {
    pub fn turned_box(center: Vec2, size: Vec2, yaw_degrees: f32) -> Self {
        Self { center, size, yaw_degrees, is_round: false }
    }

    pub fn disc(center: Vec2, radius: f32) -> Self {
        Self { center, size: Vec2::splat(2.0 * radius), yaw_degrees: 0.0, is_round: true }
    }

    /// Its own x axis.
    pub fn axis(&self) -> Vec2 {
        let axis = Vec2::from_angle(self.yaw_degrees.to_radians());
        // Quarter turns come out exact, so that such walls line up with their neighbors.
        if self.yaw_degrees % 90.0 == 0.0 { axis.round() } else { axis }
    }

    /// The same outline on a map that is scaled about its center.
    pub fn scaled(self, scale: f32) -> Self {
        Self { center: self.center * scale, size: self.size * scale, ..self }
    }

    fn read(fields: &mut TableReader<'_>) -> Option<Self> {
        let center = fields
            .about("Its place, in meters from the center of the arena.")
            .required("center", |center| center.pair(PLACES));
        let yaw_degrees = fields
            .about("The degrees that it is turned, counterclockwise.")
            .optional("yaw", FieldValue::degrees)
            .unwrap_or(0.0);
        let radius = fields
            .about("Makes it round, in place of `size`.")
            .optional_number("radius", 0.05..=MAX_SIDE);
        if fields.has("radius") {
            fields.forbid("size", "a round piece has no `size`", "keep `radius` or `size`");
            return Some(Self { yaw_degrees, ..Self::disc(center?, radius?) });
        }
        let size = fields
            .about("Its width and height, before it is turned.")
            .required("size", |size| size.pair(0.01..=2.0 * MAX_SIDE));
        Some(Self::turned_box(center?, size?, yaw_degrees))
    }
}

impl Wall {
    /// What a file may call the lack of a material.
    pub const SOLID: &str = "solid";

    /// A solid wall that stands still.
    pub fn solid(outline: Outline) -> Self {
        Self { outline, material: None, motion: None, span: 0..0 }
    }

    /// Where it is after this many seconds of play.
    pub fn outline_after(&self, seconds: f64) -> Outline {
        let outline = self.outline;
        match self.motion {
            None => outline,
            Some(Motion::Spin { degrees_per_second, pivot }) => {
                let degrees = (f64::from(degrees_per_second) * seconds % 360.0) as f32;
                let around = |pivot: Vec2| {
                    pivot + (outline.center - pivot).rotate_angle(degrees.to_radians())
                };
                let center = pivot.map_or(outline.center, around);
                Outline { center, yaw_degrees: outline.yaw_degrees + degrees, ..outline }
            }
            Some(Motion::Slide { offset, seconds: period }) => {
                let phase = ((seconds / f64::from(period)).fract() * TAU) as f32;
                // glam's cosine is the same on every platform, and the standard one is not.
                let share = (1.0 - Vec2::from_angle(phase).x) / 2.0;
                Outline { center: outline.center + offset * share, ..outline }
            }
        }
    }

    pub(super) fn read(value: FieldValue<'_>) -> Option<Self> {
        value.table(|wall| {
            let outline = Outline::read(wall);
            let material = wall
                .about("The id of what it is made of. With none, it is solid.")
                .optional("material", |word| {
                    let is_plain = word.text()?.trim().eq_ignore_ascii_case(Self::SOLID);
                    if word.look_up::<FloorKind>(word.text()?).is_some()
                        && word.look_up::<Material>(word.text()?).is_none()
                    {
                        return word.reject(
                            "this is a floor, and not a material",
                            "give it as the `floor` of one of the `[[zones]]`",
                        );
                    }
                    if is_plain { word.look_up(Self::SOLID) } else { word.id() }
                });
            let motion = Motion::read(wall);
            Some(Self { outline: outline?, material, motion, span: value.span() })
        })
    }
}

impl Motion {
    pub const SPINS: RangeInclusive<f32> = -720.0..=720.0;
    pub const PERIODS: RangeInclusive<f32> = 0.5..=600.0;
    pub const USUAL_PERIOD: f32 = 6.0;

    fn read(wall: &mut TableReader<'_>) -> Option<Self> {
        let spin = wall
            .about("The degrees that it turns in a second, counterclockwise.")
            .optional_number("spin", Self::SPINS);
        if wall.has("spin") {
            let pivot = wall
                .about("The point that it spins about. With none, its own center.")
                .optional("pivot", |pivot| pivot.pair(PLACES));
            for key in ["slide", "period"] {
                wall.forbid(key, "a wall that spins cannot also slide", "keep `spin` or `slide`");
            }
            return Some(Self::Spin { degrees_per_second: spin?, pivot });
        }
        wall.forbid("pivot", "only a wall that spins has a `pivot`", "add `spin = 30`");
        let offset = wall
            .about("How far it goes out, before it comes back.")
            .optional("slide", |offset| offset.pair(PLACES));
        if !wall.has("slide") {
            wall.forbid("period", "only a wall that slides has a `period`", "add `slide = [4, 0]`");
            return None;
        }
        let seconds = wall.about("The seconds that it takes to slide out and back.").number_or(
            "period",
            Self::PERIODS,
            Self::USUAL_PERIOD,
        );
        Some(Self::Slide { offset: offset?, seconds })
    }
}

impl Teleporter {
    pub const RADII: RangeInclusive<f32> = 0.3..=20.0;

    pub(super) fn read(value: FieldValue<'_>) -> Option<Self> {
        value.table(|pair| {
            let discs = pair.about("The places of its two discs.").required("at", |at| {
                match at.is_list_of_numbers() {
                    true => at.reject(
                        "`at` must be two places, one for each disc",
                        "write it like [[-8, 0], [8, 3]]",
                    ),
                    false => at.list(2..=2, |disc| disc.pair(PLACES)),
                }
            });
            let radius =
                pair.about("Each disc's, in meters.").number_or("radius", Self::RADII, 1.0);
            Some(Self { at: discs?.try_into().ok()?, radius, span: value.span() })
        })
    }
}

impl FloorZone {
    pub(super) fn read(value: FieldValue<'_>) -> Option<Self> {
        value.table(|zone| {
            let outline = Outline::read(zone);
            let floor = zone
                .about("The id of what it does to orbs, in `floors/`.")
                .required("floor", FieldValue::id);
            Some(Self { outline: outline?, floor: floor? })
        })
    }
}
