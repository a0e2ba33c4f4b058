//! Choosing one of several values.

use std::hash::Hash;

use bankshot_gfx::Rect;
use bankshot_ui::{Interaction, Ui};

/// The choice that is `step` places after `current`, going round at either end.
pub fn stepped<T: Copy + PartialEq>(choices: &[T], current: T, step: i32) -> T {
    let Some(index) = choices.iter().position(|&choice| choice == current) else { return current };
    choices[(index as i32 + step).rem_euclid(choices.len() as i32) as usize]
}

/// A stepper that goes through `choices`. `shown` is what the present `value` is called.
pub fn chooser<T: Copy + PartialEq>(
    ui: &mut Ui<'_>,
    area: Rect,
    name: &str,
    shown: &str,
    choices: &[T],
    value: &mut T,
) {
    if let Some(step) = ui.stepper(area, name, shown, true) {
        *value = stepped(choices, *value, step);
    }
}

pub fn toggle(ui: &mut Ui<'_>, area: Rect, name: &str, is_on: &mut bool) {
    *is_on = ui.toggle(area, name, *is_on, true).unwrap_or(*is_on);
}

/// The plate of one of several tiles, which stays lit while it is the chosen one. Returns whether it
/// was pressed.
pub fn selectable_tile(ui: &mut Ui<'_>, key: impl Hash, area: Rect, is_chosen: bool) -> bool {
    let response = ui.interact(key, area);
    ui.widget_plate(area, Interaction { is_held: response.is_held || is_chosen, ..response });
    response.is_activated
}
