//! Things drawn from content alone, which the match and the menus share.

mod arena;
mod item;
mod orb;
mod shot;
mod team;

pub(crate) use self::{
    arena::{draw_floor, draw_map_thumbnail, draw_walls, wall_shape},
    item::{draw_boost, draw_item_icon, draw_power_ups, item_color, item_name, timed_power_ups},
    orb::{OrbFigure, OrbPose, WeaponOffset},
    shot::{
        ShotLook, dots_along, draw_arrow, draw_shot_head, draw_trail, path_length, point_along,
    },
};
pub use self::{
    orb::{OrbColors, OrbLook, member_color},
    team::{team_color, team_name},
};
