//! What passes between a match and the devices in the players' hands.

use bankshot_client::{Event, View};

use bankshot_input::{Control, Controls, Device, DeviceFamily, PlayerView, PressMeaning};
use bankshot_rules::{GuestRefused, Input, PerSlot, Phase, RoomRequest};
use bankshot_ui::{Ui, tr};

use super::{RoomScreen, is_in_arena};
use crate::{
    GameState,
    local_players::Foreground,
    pages::{self, RoomMenu, RoomRole},
};

impl RoomScreen {
    pub(super) fn take_inputs(&self, controls: &mut Controls) -> PerSlot<Input> {
        let mut inputs = PerSlot::<Input>::default();
        let Some(view) = &self.view else { return inputs };
        for (slot, player, device) in self.local_players.players(view, controls) {
            let seen = PlayerView { view, scene: &self.scene, player };
            inputs[slot] = match self.is_aiming() {
                true => controls.take_input(device, seen),
                false => controls.idle_input(device),
            };
        }
        inputs
    }

    pub(super) fn foreground(&self, view: &View) -> Foreground {
        match self.menus.last() {
            _ if self.lesson.is_some() || self.connection.is_interrupted() => Foreground::Page,
            None if pages::is_warming_up(view) => Foreground::Phase(Phase::Play),
            None => Foreground::Phase(view.room.phase),
            Some(RoomMenu::Pause) => Foreground::Pause,
            Some(_) => Foreground::Page,
        }
    }

    /// Seats whoever joins at this screen, and lets each player feel what happens to them.
    pub(super) fn follow_devices(
        &mut self,
        ui: &mut Ui<'_>,
        view: &View,
        events: &[Event],
        controls: &mut Controls,
    ) {
        self.follow_pads(ui, view, controls);
        let foreground = self.foreground(view);
        if let Err(full) = self.local_players.handle_presses(ui, view, foreground, controls) {
            self.toasts.add_error(ui, &GuestRefused::from(full));
        }
        if self.session.is_running() {
            self.local_players.follow(view, events, controls, ui.seconds());
            self.local_players.send(&mut self.session, ui.seconds());
        }
        for (_, player, device) in self.local_players.players(view, controls) {
            controls.rumble_for(device, player, events);
        }
        let first = self.local_players.first_device(controls);
        let emote = |&(device, press): &(Device, PressMeaning)| match press {
            PressMeaning::Control(control) if device == first => control.emote(),
            _ => None,
        };
        self.requests.extend(controls.presses().iter().find_map(emote).map(RoomRequest::Emote));
    }

    pub(super) fn tell_of_moved_deflect(&mut self, ui: &Ui<'_>, state: &GameState) {
        for family in [DeviceFamily::Keys, DeviceFamily::Pad] {
            if let Some(spare) = state.settings.chosen().controls.bindings(family).spare_for_deflect
            {
                self.toasts.add(
                    tr!("controls-deflect-moved", button = state.controls.label(spare)),
                    ui.theme.gold,
                );
            }
        }
    }

    /// Tells of pads that come and go. An offline match waits for one that was playing.
    fn follow_pads(&mut self, ui: &Ui<'_>, view: &View, controls: &Controls) {
        for &(pad, is_plugged) in controls.connection_changes() {
            let device = Device::Pad(pad);
            let may_join =
                matches!(self.foreground(view), Foreground::Phase(_)) && is_in_arena(view);
            let mut words = vec![match is_plugged {
                true => (tr!("pad-plugged"), ui.theme.good),
                false => (tr!("pad-pulled"), ui.theme.danger),
            }];
            if may_join && let Some(how) = self.local_players.how_to_join(device, controls) {
                words.push((how, ui.theme.text));
            }
            self.toasts.add_phrases(words);
            let is_missed = !is_plugged && self.local_players.is_playing(device, controls);
            if is_missed && self.role == RoomRole::Alone && self.is_match_in_front() {
                self.menus.push(RoomMenu::Pause);
            }
        }
    }

    /// Draws the crosshair or the touch sticks.
    pub(super) fn draw_controls(&self, ui: &mut Ui<'_>, view: &View, controls: &mut Controls) {
        if !self.is_aiming() {
            return;
        }
        for (_, player, device) in self.local_players.players(view, controls) {
            if let Some(pixel) = controls.crosshair(device) {
                self.scene.draw_crosshair(ui.canvas(), &view.seen_by(player), pixel);
            } else if device == Device::Touch {
                let spare = view.orb(player).and_then(|orb| orb.next_weapon(view.content()));
                let mut buttons = vec![Control::Pause];
                buttons.extend(spare.map(|_| Control::Swap));
                buttons.extend(view.stage.settings.deflect.then_some(Control::Deflect));
                controls.draw_touch(ui, &buttons);
            }
        }
    }
}
