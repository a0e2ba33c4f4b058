//! The page of the settings on which controls are rebound.

use bankshot_gfx::Rect;
use bankshot_input::{
    BindableInput, Bindings, CapturedPress, Control, ControlSettings, Controls, DeviceFamily,
    RebindOutcome, SLOTS,
};
use bankshot_rules::Emote;
use bankshot_scene::emote_text;
use bankshot_ui::{Button, InputDevice, ListRows, Ui, UiSound, tr};
use bankshot_widgets::{CutWithGap, columns, stepped, toggle};
use miniquad::{KeyCode, MouseButton};

/// A pad has no button to spare for giving up, so the wait ends by itself.
const LISTEN_SECONDS: f32 = 5.0;
const NAME_SHARE: f32 = 0.38;
const MESSAGE_HEIGHT: f32 = 24.0;
const DEVICES: [InputDevice; 3] = [InputDevice::Keyboard, InputDevice::Pad, InputDevice::Touch];

#[derive(Default)]
pub(crate) struct ControlsPage {
    /// At first, the device in use.
    shown: Option<InputDevice>,
    /// With the seconds that are left.
    listening: Option<(BindingSlot, f32)>,
    /// Where the slot that listens was last drawn.
    listening_at: Rect,
    /// What came of the last change.
    message: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Hash)]
struct BindingSlot {
    family: DeviceFamily,
    control: Control,
    index: usize,
}

impl ControlsPage {
    pub(crate) fn frame(
        &mut self,
        ui: &mut Ui<'_>,
        mut area: Rect,
        controls: &mut Controls,
        settings: &mut ControlSettings,
    ) {
        let shown = *self.shown.get_or_insert(ui.input_device());
        let message = area.take_bottom(ui.line_height(MESSAGE_HEIGHT), ListRows::GAP);
        ui.list("controls", area, |ui, rows| {
            let name = match shown {
                InputDevice::Keyboard => tr!("controls-keyboard"),
                InputDevice::Pad => tr!("controls-pad"),
                InputDevice::Touch => tr!("controls-touch"),
            };
            if let Some(step) = ui.stepper(rows.row(), &tr!("controls-device"), &name, true) {
                *self = Self { shown: Some(stepped(&DEVICES, shown, step)), ..Self::default() };
            }
            options(ui, rows, shown, settings);
            if let Some(family) = family(shown) {
                // A pad moves with its stick, so its four directions come last.
                let mut listed = Control::ALL;
                listed.rotate_left(if family == DeviceFamily::Pad { 4 } else { 0 });
                for control in listed {
                    let bindings = settings.bindings(family);
                    self.binding(ui, rows.row(), controls, bindings, family, control);
                }
            }
            if ui.button(rows.row(), Button::new(&tr!("controls-reset"))) {
                reset(settings, shown);
                self.message = Some(tr!("controls-were-reset"));
            }
        });
        self.listen(ui, controls, settings);
        self.draw_message(ui, message, shown);
    }

    fn binding(
        &mut self,
        ui: &mut Ui<'_>,
        mut row: Rect,
        controls: &Controls,
        bindings: &Bindings,
        family: DeviceFamily,
        control: Control,
    ) {
        let theme = ui.theme;
        let bound = bindings.of(control);
        let is_missed = bound.is_empty() && !Bindings::usual(family).of(control).is_empty();
        let style = theme.small.color(if is_missed { theme.danger } else { theme.text });
        let name = row.cut_left(row.width() * NAME_SHARE).inset(theme.gap, 0.0);
        ui.fitted(&control_name(control), name, style);
        for (index, area) in columns(row, SLOTS, ListRows::GAP).enumerate() {
            let slot = BindingSlot { family, control, index };
            let response = ui.interact(slot, area);
            let (text, color) = if self.listening.is_some_and(|(awaited, _)| awaited == slot) {
                self.listening_at = area;
                ui.plate(area, theme.control.mix(theme.gold, 0.12), theme.gold, 0.8);
                match family {
                    DeviceFamily::Pad => (tr!("controls-press-button"), theme.gold),
                    DeviceFamily::Keys => (tr!("controls-press-key"), theme.gold),
                }
            } else {
                ui.widget_plate(area, response);
                let label = |&input| (controls.label(input), theme.text);
                bound.get(index).map_or(("–".to_owned(), theme.muted), label)
            };
            ui.fitted(&text, area.inset(6.0, 0.0), theme.strong.centered().color(color));
            if response.is_activated {
                self.listening = Some((slot, LISTEN_SECONDS));
                self.message = None;
            }
        }
    }

    fn listen(&mut self, ui: &mut Ui<'_>, controls: &mut Controls, settings: &mut ControlSettings) {
        let Some((slot, seconds_left)) = self.listening.take() else { return };
        let is_escape = |input| input == BindableInput::Key(KeyCode::Escape);
        // A click anywhere else is meant for what it is on, and must not take the mouse from Fire.
        let is_elsewhere = ui.pointer().is_some_and(|at| !self.listening_at.contains(at));
        let input = match controls.capture_press() {
            Some(CapturedPress::Trigger(BindableInput::Mouse(MouseButton::Left)))
                if is_elsewhere =>
            {
                return ui.play(UiSound::Back);
            }
            None if seconds_left > 0.0 => {
                self.listening = Some((slot, seconds_left - ui.seconds()));
                return;
            }
            Some(CapturedPress::Trigger(input))
                if input.family() == slot.family
                    && (slot.control == Control::Pause || !is_escape(input)) =>
            {
                input
            }
            _ => return ui.play(UiSound::Back),
        };
        let outcome = settings.bindings_mut(slot.family).rebind(slot.control, slot.index, input);
        let is_refused = outcome == RebindOutcome::PauseNeedsIt;
        ui.play(if is_refused { UiSound::Error } else { UiSound::Press });
        let key = controls.label(input);
        self.message = match outcome {
            RebindOutcome::Bound | RebindOutcome::Removed => None,
            RebindOutcome::Traded(other, given) => {
                let given = controls.label(given);
                Some(tr!("controls-traded", key = key, other = control_name(other), given = given))
            }
            RebindOutcome::TakenFrom(other) => {
                Some(tr!("controls-taken", key = key, other = control_name(other)))
            }
            RebindOutcome::PauseNeedsIt => Some(tr!("controls-pause-needs-it", key = key)),
        };
    }

    fn draw_message(&self, ui: &mut Ui<'_>, area: Rect, shown: InputDevice) {
        let is_touch = shown == InputDevice::Touch;
        let (text, color) = match (self.listening, &self.message) {
            (Some((_, left)), _) => {
                (tr!("controls-listening", seconds = left.ceil().max(1.0) as u32), ui.theme.text)
            }
            (None, Some(message)) => (message.clone(), ui.theme.gold),
            (None, None) if is_touch => (tr!("controls-touch-help"), ui.theme.muted),
            (None, None) => (tr!("controls-help"), ui.theme.muted),
        };
        ui.fitted(&text, area, ui.theme.small.centered().color(color));
    }
}

fn family(device: InputDevice) -> Option<DeviceFamily> {
    match device {
        InputDevice::Keyboard => Some(DeviceFamily::Keys),
        InputDevice::Pad => Some(DeviceFamily::Pad),
        InputDevice::Touch => None,
    }
}

fn options(
    ui: &mut Ui<'_>,
    rows: &mut ListRows,
    shown: InputDevice,
    settings: &mut ControlSettings,
) {
    let ControlSettings { aim_assist, swap_sticks, rumble, touch_sticks, .. } = settings;
    let own = match shown {
        InputDevice::Keyboard => return,
        InputDevice::Pad => (tr!("controls-rumble"), rumble),
        InputDevice::Touch => (tr!("controls-touch-sticks"), touch_sticks),
    };
    let shared =
        [(tr!("controls-aim-assist"), aim_assist), (tr!("controls-swap-sticks"), swap_sticks)];
    for (name, is_on) in shared.into_iter().chain([own]) {
        toggle(ui, rows.row(), &name, is_on);
    }
    let mut slider =
        |name: String, value: u16, range: std::ops::RangeInclusive<u16>, unit: &str| {
            let range = f32::from(*range.start())..=f32::from(*range.end());
            let shown = format!("{value}{unit}");
            ui.slider(rows.row(), &name, value.into(), range, 5.0, &shown)
                .map(|it| it.round() as u16)
        };
    if shown == InputDevice::Pad {
        let name = tr!("controls-dead-zone");
        let moved = slider(name, settings.dead_zone, ControlSettings::DEAD_ZONE, "%");
        settings.dead_zone = moved.unwrap_or(settings.dead_zone);
    } else {
        let [left, _, right, _] = &mut settings.safe_area;
        let name = tr!("controls-safe-area");
        if let Some(inset) = slider(name, *left.max(right), ControlSettings::INSET, " px") {
            *left = inset;
            *right = inset;
        }
    }
}

/// Puts back all that the page shows for one device.
fn reset(settings: &mut ControlSettings, shown: InputDevice) {
    let usual = ControlSettings::default();
    if let Some(family) = family(shown) {
        *settings.bindings_mut(family) = Bindings::usual(family);
    }
    match shown {
        InputDevice::Keyboard => return,
        InputDevice::Pad => {
            settings.rumble = usual.rumble;
            settings.dead_zone = usual.dead_zone;
        }
        InputDevice::Touch => {
            settings.touch_sticks = usual.touch_sticks;
            settings.safe_area = usual.safe_area;
        }
    }
    settings.aim_assist = usual.aim_assist;
    settings.swap_sticks = usual.swap_sticks;
}

fn control_name(control: Control) -> String {
    match control {
        Control::Up => tr!("control-up"),
        Control::Left => tr!("control-left"),
        Control::Down => tr!("control-down"),
        Control::Right => tr!("control-right"),
        Control::Fire => tr!("control-fire"),
        Control::Deflect => tr!("control-deflect"),
        Control::Swap => tr!("control-swap"),
        Control::Ready => tr!("control-ready"),
        Control::Pause => tr!("control-pause"),
        Control::Scores => tr!("control-scores"),
        Control::Chat => tr!("control-chat"),
        Control::TeamChat => tr!("chat-team"),
        Control::Network => tr!("control-network"),
        Control::Fullscreen => tr!("control-fullscreen"),
        Control::NiceShot => tr!("control-emote", words = emote_text(Emote::NiceShot)),
        Control::Oops => tr!("control-emote", words = emote_text(Emote::Oops)),
        Control::Laugh => tr!("control-emote", words = emote_text(Emote::Laugh)),
        Control::GoodGame => tr!("control-emote", words = emote_text(Emote::GoodGame)),
    }
}
