//! The aids that change while the map does not: its walls in motion, and the heat map.

use bankshot_content::{Id, MAX_CLOCK_SECONDS, Mode};

use super::heat_map::HeatMap;
use crate::model::MapEditor;

#[derive(Default)]
pub(super) struct LiveAids {
    /// While walls are shown moving: the seconds of play.
    pub(super) motion_seconds: Option<f32>,
    pub(super) heat_map: Option<HeatMap>,
}

impl LiveAids {
    /// `mode` is the one that the heat map's bots play.
    pub(super) fn advance(&mut self, seconds: f32, editor: &MapEditor, mode: Id<Mode>) {
        if let Some(played) = &mut self.motion_seconds {
            *played = (*played + seconds) % MAX_CLOCK_SECONDS as f32;
        }
        if let Some(heat_map) = &mut self.heat_map {
            heat_map.update(seconds, editor, mode);
        }
    }
}
