//! A list of keys and what they do.

use bankshot_gfx::Rect;
use bankshot_ui::Ui;

/// Each line is a key and its meaning. The meanings line up.
pub fn key_legend(ui: &mut Ui<'_>, lines: &[(String, String)], mut next_row: impl FnMut() -> Rect) {
    let widest = lines.iter().map(|(key, _)| ui.keycap_width(key)).fold(0.0, f32::max);
    for (key, meaning) in lines {
        let mut row = next_row();
        ui.keycap(key, &mut row.cut_left(widest + 10.0), ui.theme.muted);
        ui.fitted(meaning, row, ui.theme.small);
    }
}
