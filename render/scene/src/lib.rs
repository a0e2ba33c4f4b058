//! Draws a view of a match: its arena, effects and HUD. The entry point is [`Scene`].

mod appearance_preview;
mod arena;
mod best_shot;
mod camera;
mod card_demo;
mod color_vision;
mod effects;
mod figures;
mod hud;
mod local_space;
mod map_plan;

mod options;
mod players;
mod scene;
mod ui_figures;

pub use appearance_preview::AppearancePreview;
pub use best_shot::BestShotPicture;
use camera::{Camera, flip};
pub use color_vision::{ColorVision, UnknownColorVision};
use figures::*;
pub use figures::{
    OrbColors, OrbLook, emote_text, map_name, member_color, object_caption, team_color, team_name,
};
pub use hud::{describe_stats, thumbs_top};
use local_space::LocalSpace;
pub use map_plan::draw_map_plan;

pub use options::PictureOptions;
pub use players::{seat_tag, side_label};
pub use scene::Scene;
pub use ui_figures::UiFigures;
