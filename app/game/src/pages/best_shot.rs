//! The match's best shot: small among the results, and as a page of its own.

use bankshot_client::View;
use bankshot_gfx::{Color, Rect};
use bankshot_rules::FinalShot;
use bankshot_scene::BestShotPicture;
use bankshot_ui::{Ui, tr};
use bankshot_widgets::{CutWithGap, sheet};

use crate::{NAME_SLOTS, player_color, with_names};

/// Returns whether it was pressed.
pub(super) fn tile(
    ui: &mut Ui<'_>,
    view: &View,
    picture: &mut BestShotPicture,
    shot: &FinalShot,
    area: Rect,
) -> bool {
    let response = ui.interact("best shot", area);
    ui.widget_plate(area, response);
    let mut inside = area.inset(6.0, 4.0);
    let name =
        (view.room.name_of(shot.killer).to_owned(), player_color(view, shot.killer, ui.theme.text));
    let words = [(tr!("results-best-shot"), ui.theme.gold), name];
    ui.phrases(&words, inside.take_top(20.0, 2.0), ui.theme.caption.centered());
    picture.draw(ui, view, shot, inside);
    response.is_activated
}

/// Returns whether the player is done with it.
pub(crate) fn best_shot(ui: &mut Ui<'_>, view: &View, picture: &mut BestShotPicture) -> bool {
    let Some(shot) = &view.room.best_shot else { return true };
    ui.page("best shot", |ui| {
        let (mut area, is_done) = sheet(ui, &tr!("results-best-shot"), 1040.0);
        ui.phrases(&story(ui, view, shot), area.take_bottom(26.0, 6.0), ui.theme.body.centered());
        picture.draw(ui, view, shot, area);
        is_done
    })
}

fn story(ui: &Ui<'_>, view: &View, shot: &FinalShot) -> Vec<(String, Color)> {
    let named = |id| (view.room.name_of(id), player_color(view, id, ui.theme.text));
    let ([killer, victim], meters) = (NAME_SLOTS, shot.path.length.round());
    let message = tr!(
        "results-best-shot-story",
        killer = killer,
        victim = victim,
        bounces = shot.path.bounces,
        meters = meters
    );
    with_names(&message, ui.theme.text, &[named(shot.killer), named(shot.victim)])
}
