//! Draws a view of a match: its arena, effects and HUD. The entry point is [`Scene`].

mod arena;
mod camera;
mod cast;
mod color_vision;
mod effects;
mod figures;
mod hud;
mod options;
mod ui_figures;

pub use arena::{Scene, Showcase, draw_blueprint};
pub use cast::seat_tag;
pub use color_vision::{ColorVision, UnknownColorVision};
pub use figures::{OrbLook, Paint, member_color, team_color};
pub use hud::describe_stats;
pub use options::PictureOptions;
pub use ui_figures::UiFigures;
