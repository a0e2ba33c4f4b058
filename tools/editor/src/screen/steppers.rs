//! Numbers between two arrows.

use bankshot_ui::{ListRows, Ui, tr};

use super::labels;

/// A length. Returns the step asked for.
pub(super) fn meters(ui: &mut Ui<'_>, rows: &mut ListRows, name: &str, value: f32) -> Option<f32> {
    stepper(ui, rows, name, &tr!("editor-meters", value = labels::number_text(value)))
}

/// Returns the step asked for, by the arrows or by the wheel.
pub(super) fn stepper(
    ui: &mut Ui<'_>,
    rows: &mut ListRows,
    name: &str,
    shown: &str,
) -> Option<f32> {
    let area = rows.row();
    let step = ui.stepper(area, name, shown, true).map(|step| step as f32);
    step.or_else(|| ui.take_scroll(area).map(|rows| -rows.signum()))
}
