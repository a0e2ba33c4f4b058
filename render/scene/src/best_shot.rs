//! A match's best shot, played again and again in a part of a page.

use std::sync::Arc;

use bankshot_client::View;
use bankshot_gfx::Rect;
use bankshot_rules::{FinalShot, Settings, Stage};
use bankshot_ui::Ui;

use crate::{
    arena::{closing, final_shot::FinalShotReplay},
    draw_map_thumbnail,
};

const LOOP_SECONDS: f32 = 3.5;

/// Keeps the shot's arena, which may be an earlier round's.
#[derive(Default)]
pub struct BestShotPicture {
    stage: Option<Arc<Stage>>,
}

impl BestShotPicture {
    pub fn draw(&mut self, ui: &mut Ui<'_>, view: &View, shot: &FinalShot, area: Rect) {
        let settings = Settings { map: shot.map, ..view.stage.settings };
        self.stage
            .take_if(|it| it.settings != settings || !it.content.is_same_load(view.content()));
        let stage = self
            .stage
            .get_or_insert_with(|| Arc::new(Stage::new(view.content().clone(), settings)));
        let stage = stage.with_arena(stage.arena.after(shot.played.into(), None));
        let view = &View { stage, ..view.clone() };

        let progress =
            if ui.reduces_motion() { 1.0 } else { (ui.page_seconds() / LOOP_SECONDS).fract() };
        let (map, area) = (closing::map_now(view), ui.to_pixels(area));
        ui.canvas().clipped(area, |canvas| {
            let camera = draw_map_thumbnail(canvas, view.content(), &map, area);
            FinalShotReplay::at(shot, progress).draw(canvas, view, camera);
        });
    }
}
