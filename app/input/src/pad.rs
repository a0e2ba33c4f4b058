//! Gamepads: their sticks' dead zones, and what their buttons mean to a page.

use bankshot_ui::{Nav, TextEdit, UiCommand, UiSignal, UiState};
use glam::Vec2;

use crate::{
    BindableInput, Controls, Device, PadButton, PadEvent, PadId, PressMeaning, StickSide,
    state::PadState,
};

const MAX_PADS: usize = 32;
/// The tilt, past the dead zone, that steps through a page, and the tilt that ends the step.
const STEP_TILT: f32 = 0.5;
const REST_TILT: f32 = 0.25;
/// A held direction steps again after the first of these, and then at the second.
const REPEAT_SECONDS: (f32, f32) = (0.4, 0.11);
/// Few sticks reach 1 on their diagonals.
const FULL_TILT: f32 = 0.95;
const STEPS: [(Nav, Vec2); 4] =
    [(Nav::Up, Vec2::Y), (Nav::Left, Vec2::NEG_X), (Nav::Down, Vec2::NEG_Y), (Nav::Right, Vec2::X)];

impl Controls {
    pub(super) fn pad_event(&mut self, id: PadId, event: PadEvent, interface: &mut UiState) {
        let device = Device::Pad(id);
        match event {
            PadEvent::Connected(brand) if self.is_connected(device) => {
                self.pads.entry(id).and_modify(|pad| pad.brand = brand);
            }
            PadEvent::Connected(brand) if self.pads.len() < MAX_PADS => {
                self.pads.insert(id, PadState { brand, ..PadState::default() });
                self.connection_changes.push((id, true));
            }
            PadEvent::Connected(_) => {}
            _ if !self.is_connected(device) => {}
            PadEvent::Disconnected => {
                self.pads.remove(&id);
                self.held.retain(|&(holder, ..)| holder != device);
                self.connection_changes.push((id, false));
            }
            // Unlike keys, a pad is heard by every program that is running.
            PadEvent::Down(_) if !self.has_focus => {}
            PadEvent::Down(button) => self.button_down(id, button, interface),
            PadEvent::Up(button) => {
                self.release(device, BindableInput::Pad(button));
                if let Some(UiSignal::Nav(nav)) = meaning(button, false) {
                    self.stop_repeating(id, nav);
                }
            }
            PadEvent::Stick(side, tilt) => self.stick_moved(id, side, tilt, interface),
        }
    }

    /// A stick's tilt, which rises from nothing at the edge of its round dead zone.
    pub(super) fn tilt(&self, id: PadId, side: StickSide) -> Vec2 {
        let raw = self.pads.get(&id).map_or(Vec2::ZERO, |pad| pad.sticks[side as usize]);
        let dead_zone = f32::from(self.context.settings.dead_zone) / 100.0;
        let length = (raw.length() - dead_zone) / (FULL_TILT - dead_zone);
        raw.try_normalize().map_or(Vec2::ZERO, |direction| direction * length.clamp(0.0, 1.0))
    }

    pub(super) fn is_tilted(&self, id: PadId) -> bool {
        let is_tilted = |side| self.tilt(id, side).length() > REST_TILT;
        is_tilted(StickSide::Left) || is_tilted(StickSide::Right)
    }

    fn button_down(&mut self, id: PadId, button: PadButton, interface: &mut UiState) {
        let device = Device::Pad(id);
        self.record_press(device, PressMeaning::Button(button));
        let command = self.press(device, BindableInput::Pad(button));
        let is_typing = interface.shows_keyboard();
        let meaning = if self.context.is_aiming { None } else { meaning(button, is_typing) };
        if let Some(UiSignal::Nav(nav)) = meaning {
            self.start_repeating(id, nav);
        }
        // Where there is nothing to be ready for, everyone expects Start to pause.
        let may_pause = self.context.is_aiming || !self.reserved.contains(&device);
        let meanings = match (button, meaning, command) {
            (PadButton::Start, None, Some(UiSignal::Command(UiCommand::Ready))) if may_pause => {
                [command, Some(UiSignal::Command(UiCommand::Pause))]
            }
            _ => [meaning, command],
        };
        self.send_either(device, meanings, interface);
    }

    fn stick_moved(&mut self, id: PadId, side: StickSide, raw: Vec2, interface: &mut UiState) {
        self.pads.entry(id).and_modify(|pad| pad.sticks[side as usize] = raw);
        let tilt = self.tilt(id, side);
        if tilt.length() > REST_TILT {
            self.activate_by_motion(Device::Pad(id));
        }
        let (StickSide::Left, Some(pad)) = (side, self.pads.get_mut(&id)) else { return };
        let pushed = |least: f32| STEPS.into_iter().filter(move |(_, way)| way.dot(tilt) > least);
        if pushed(REST_TILT).any(|(nav, _)| pad.stick_step == Some(nav)) {
            return;
        }
        let step = pushed(STEP_TILT).max_by(|a, b| a.1.dot(tilt).total_cmp(&b.1.dot(tilt)));
        let step = step.map(|(nav, _)| nav);
        if let Some(ended) = std::mem::replace(&mut pad.stick_step, step) {
            self.stop_repeating(id, ended);
        }
        if self.is_on_a_page()
            && let Some(nav) = step
        {
            self.start_repeating(id, nav);
            self.send(Device::Pad(id), UiSignal::Nav(nav), interface);
        }
    }

    fn is_on_a_page(&self) -> bool {
        self.has_focus && !self.context.is_aiming && self.capture.is_none()
    }

    fn start_repeating(&mut self, id: PadId, nav: Nav) {
        let repeating = STEPS.iter().any(|step| step.0 == nav).then_some((nav, REPEAT_SECONDS.0));
        self.pads.entry(id).and_modify(|pad| pad.repeating = repeating);
    }

    fn stop_repeating(&mut self, id: PadId, nav: Nav) {
        self.pads.get_mut(&id).and_then(|pad| pad.repeating.take_if(|(held, _)| *held == nav));
    }

    pub(super) fn repeat_pad_steps(&mut self, seconds: f32, interface: &mut UiState) {
        let is_on_a_page = self.is_on_a_page();
        let mut due = Vec::new();
        for (&id, pad) in &mut self.pads {
            if !is_on_a_page {
                pad.repeating = None;
            }
            let Some((nav, wait)) = &mut pad.repeating else { continue };
            if *wait <= 0.0 && interface.is_idle() {
                *wait = REPEAT_SECONDS.1;
                due.push((id, *nav));
            }
            *wait -= seconds;
        }
        for (id, nav) in due {
            self.send(Device::Pad(id), UiSignal::Nav(nav), interface);
        }
    }
}

/// What a button means to a page, whatever it is bound to.
fn meaning(button: PadButton, is_typing: bool) -> Option<UiSignal> {
    Some(match button {
        PadButton::Up => UiSignal::Nav(Nav::Up),
        PadButton::Left => UiSignal::Nav(Nav::Left),
        PadButton::Down => UiSignal::Nav(Nav::Down),
        PadButton::Right => UiSignal::Nav(Nav::Right),
        PadButton::South => UiSignal::Nav(Nav::Accept),
        PadButton::East => UiSignal::Nav(Nav::Back),
        PadButton::West if is_typing => UiSignal::Edit(TextEdit::Backspace),
        PadButton::North if is_typing => UiSignal::Type(' '),
        PadButton::Start if is_typing => UiSignal::Command(UiCommand::Ready),
        PadButton::LeftBumper => UiSignal::Tab(-1),
        PadButton::RightBumper => UiSignal::Tab(1),
        _ => return None,
    })
}
