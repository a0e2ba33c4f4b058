//! What passes between a match and the device in the player's hands.

use bankshot_client::View;
use bankshot_render::{tr, ui::Ui};
use bankshot_rules::Input;

use super::Visit;
use crate::window::{
    controls::{Control, Controls, Device, Sight},
    screens::{Menu, Role},
};

impl Visit {
    pub(super) fn take_input(&self, controls: &mut Controls) -> Input {
        let device = controls.in_use();
        match self.view.as_ref().filter(|_| self.is_aiming()) {
            Some(view) => {
                controls.take_input(device, Sight { view, scene: &self.scene, player: view.me })
            }
            None => controls.idle_input(device),
        }
    }

    /// Tells of pads that come and go. An offline match waits for one that was playing.
    pub(super) fn follow_pads(&mut self, ui: &Ui<'_>, controls: &Controls) {
        for &(pad, is_plugged) in controls.plugs() {
            self.toasts.add(vec![match is_plugged {
                true => (tr!("pad-plugged"), ui.theme.good),
                false => (tr!("pad-pulled"), ui.theme.danger),
            }]);
            let is_missed = !is_plugged && controls.in_use() == Device::Pad(pad);
            if is_missed && self.role == Role::Alone && self.is_match_in_front() {
                self.menus.push(Menu::Pause);
            }
        }
    }

    /// Draws the crosshair or the touch sticks.
    pub(super) fn draw_controls(&self, ui: &mut Ui<'_>, view: &View, controls: &mut Controls) {
        if !self.is_aiming() {
            return;
        }
        if let Some(pixel) = controls.crosshair(controls.in_use()) {
            self.scene.draw_crosshair(ui.canvas(), view, pixel);
        } else if controls.in_use() == Device::Touch {
            let can_swap = false;
            controls.draw_touch(ui, &[Control::Pause, Control::Swap][..1 + usize::from(can_swap)]);
        }
    }
}
