//! Things drawn from content alone, which the match and the menus share.

mod arena;
mod item;
mod labels;
mod orb;
mod shot;

pub(crate) use self::{
    arena::{draw_floor, draw_map_thumbnail, draw_walls, wall_shape},
    item::{draw_boost, draw_item_icon, draw_power_ups, item_color, item_name, timed_power_ups},
    labels::object_color,
    orb::{OrbFigure, OrbPose, WeaponOffset},
    shot::{ShotHeadStyle, dots_along, draw_arrow, path_length, point_along},
};
pub use self::{
    labels::{object_caption, team_color, team_name},
    orb::{OrbColors, OrbLook, member_color},
};
