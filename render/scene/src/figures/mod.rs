//! Things drawn from content alone, which the match and the menus share.

mod arena;
mod badges;
mod floor_pieces;
mod item;
mod labels;
mod materials;
mod orb;
mod outline;
mod shot;

pub(crate) use self::{
    arena::{draw_floor, draw_map_thumbnail, draw_walls, material_color},
    badges::{draw_card_fan, draw_card_row, draw_card_sparks, draw_crown, draw_round_bars},
    floor_pieces::{draw_floor_pieces, draw_tracks, teleporter_color},
    item::{draw_boost, draw_item_icon, draw_power_ups, item_color, item_name, timed_power_ups},
    labels::object_color,
    orb::{OrbFigure, OrbPose, WeaponOffset},
    outline::outline_shape,
    shot::{ShotHeadStyle, dots_along, draw_arrow, path_length},
};
pub use self::{
    labels::{emote_text, map_name, object_caption, team_color, team_name},
    orb::{OrbColors, OrbLook, member_color},
};
