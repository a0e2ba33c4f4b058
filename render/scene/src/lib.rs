//! Draws a view of a match: its arena, effects and HUD. The entry point is [`Scene`].

mod appearance_preview;
mod arena;
mod camera;
mod color_vision;
mod effects;
mod figures;
mod hud;
mod local_space;
mod map_plan;
mod object_captions;
mod options;
mod players;
mod scene;
mod ui_figures;

pub use appearance_preview::AppearancePreview;
pub use color_vision::{ColorVision, UnknownColorVision};
pub use figures::{OrbColors, OrbLook, member_color, team_color, team_name};
pub use hud::describe_stats;
pub use map_plan::draw_map_plan;
pub use object_captions::object_caption;
pub use options::PictureOptions;
pub use players::seat_tag;
pub use scene::Scene;
pub use ui_figures::UiFigures;
