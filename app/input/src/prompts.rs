//! What keys and buttons are called on the screen.

use bankshot_ui::{InputDevice, Prompt, Prompts, tr};
use miniquad::{KeyCode, MouseButton};

use crate::{BindableInput, Control, Controls, Device, DeviceFamily, PadBrand, PadButton};

const MOVES: [Control; 4] = [Control::Up, Control::Left, Control::Down, Control::Right];
const BOUND: [(Prompt, Control); 10] = [
    (Prompt::Fire, Control::Fire),
    (Prompt::Deflect, Control::Deflect),
    (Prompt::Swap, Control::Swap),
    (Prompt::Ready, Control::Ready),
    (Prompt::Pause, Control::Pause),
    (Prompt::Scores, Control::Scores),
    (Prompt::Chat, Control::Chat),
    (Prompt::TeamChat, Control::TeamChat),
    (Prompt::Network, Control::Network),
    (Prompt::Fullscreen, Control::Fullscreen),
];

impl Controls {
    /// The name of what works `control` on `device`, if anything with a name does.
    pub fn prompt(&self, device: Device, control: Control) -> Option<String> {
        let family = match device {
            Device::Keyboard => DeviceFamily::Keys,
            Device::Pad(_) => DeviceFamily::Pad,
            Device::Touch => return (control == Control::Fire).then(|| tr!("prompt-lift")),
        };
        let &input = self.context.settings.bindings(family).of(control).first()?;
        Some(self.label_on(device, input))
    }

    /// What is printed on `trigger`.
    pub fn label(&self, input: BindableInput) -> String {
        self.label_on(self.last_used, input)
    }

    /// A button is named as on `device`, or else as on the first pad.
    pub fn label_on(&self, device: Device, input: BindableInput) -> String {
        let own = self.pads.iter().find(|&(&id, _)| Device::Pad(id) == device);
        let brand = own.or(self.pads.first_key_value()).map(|(_, pad)| pad.brand);
        match input {
            BindableInput::Key(position) => match self.keyboard.layout.symbol(position) {
                Some(symbol) => capital(symbol).to_string(),
                None => key_label(position),
            },
            BindableInput::Mouse(MouseButton::Right) => tr!("prompt-right-click"),
            BindableInput::Mouse(MouseButton::Middle) => tr!("prompt-middle-click"),
            BindableInput::Mouse(_) => tr!("prompt-click"),
            BindableInput::Wheel => tr!("prompt-wheel"),
            BindableInput::Pad(button) => button_label(brand.unwrap_or_default(), button),
        }
    }

    pub(super) fn prompts(&self) -> Prompts {
        let device = self.in_use();
        let key = |key| self.label(BindableInput::Key(key));
        let button = |button| self.label(BindableInput::Pad(button));
        let in_use = match self.last_used {
            Device::Keyboard => InputDevice::Keyboard,
            Device::Pad(_) => InputDevice::Pad,
            Device::Touch => InputDevice::Touch,
        };
        let mut names = match in_use {
            InputDevice::Keyboard => vec![
                (Prompt::Choose, tr!("prompt-arrows")),
                (Prompt::Accept, key(KeyCode::Enter)),
                (Prompt::Back, key(KeyCode::Escape)),
                (Prompt::SwitchAudience, key(KeyCode::Tab)),
            ],
            InputDevice::Pad => vec![
                (Prompt::Choose, tr!("prompt-dpad")),
                (Prompt::Accept, button(PadButton::South)),
                (Prompt::Back, button(PadButton::East)),
                (Prompt::SwitchAudience, tr!("prompt-right")),
                (Prompt::Erase, button(PadButton::West)),
                (Prompt::Space, button(PadButton::North)),
                (Prompt::Done, button(PadButton::Start)),
            ],
            InputDevice::Touch => Vec::new(),
        };
        let mut sticks = match device {
            Device::Keyboard => [self.movement_label(), tr!("prompt-mouse")],
            Device::Pad(_) => [tr!("prompt-left-stick"), tr!("prompt-right-stick")],
            Device::Touch => [tr!("prompt-left-thumb"), tr!("prompt-right-thumb")],
        };
        if self.context.settings.swap_sticks && device != Device::Keyboard {
            sticks.reverse();
        }
        names.extend([Prompt::Move, Prompt::Aim].into_iter().zip(sticks));
        let named = |(prompt, control)| Some((prompt, self.prompt(device, control)?));
        names.extend(BOUND.into_iter().filter_map(named));
        Prompts { device: in_use, names }
    }

    /// "WASD", or whatever stands for it.
    fn movement_label(&self) -> String {
        let keys = self.context.settings.bindings(DeviceFamily::Keys);
        let arrows = [KeyCode::Up, KeyCode::Left, KeyCode::Down, KeyCode::Right];
        let arrows = arrows.map(|key| Some(BindableInput::Key(key)));
        if MOVES.map(|way| keys.of(way).first().copied()) == arrows {
            return tr!("prompt-arrows");
        }
        let labels =
            Vec::from_iter(MOVES.iter().filter_map(|&way| self.prompt(Device::Keyboard, way)));
        labels.join(if labels.iter().all(|label| label.chars().count() == 1) { "" } else { " " })
    }
}

/// The capital of ß is two letters, and would not be found on a keyboard.
fn capital(symbol: char) -> char {
    let mut capitals = symbol.to_uppercase();
    if capitals.len() == 1 { capitals.next().unwrap_or(symbol) } else { symbol }
}

fn key_label(key: KeyCode) -> String {
    match key {
        KeyCode::Space => tr!("prompt-space"),
        KeyCode::Enter => tr!("prompt-enter"),
        KeyCode::Backspace => tr!("prompt-backspace"),
        KeyCode::Up => tr!("prompt-up"),
        KeyCode::Left => tr!("prompt-left"),
        KeyCode::Down => tr!("prompt-down"),
        KeyCode::Right => tr!("prompt-right"),
        KeyCode::LeftShift => tr!("prompt-shift"),
        KeyCode::RightShift => tr!("prompt-right-key", key = tr!("prompt-shift")),
        KeyCode::LeftControl => "Ctrl".to_owned(),
        KeyCode::RightControl => tr!("prompt-right-key", key = "Ctrl"),
        KeyCode::LeftAlt => "Alt".to_owned(),
        KeyCode::RightAlt => tr!("prompt-right-key", key = "Alt"),
        KeyCode::Insert => tr!("prompt-insert"),
        KeyCode::Delete => tr!("prompt-delete"),
        KeyCode::Home => tr!("prompt-home"),
        KeyCode::End => tr!("prompt-end"),
        KeyCode::PageUp => tr!("prompt-page-up"),
        KeyCode::PageDown => tr!("prompt-page-down"),
        KeyCode::CapsLock => tr!("prompt-caps-lock"),
        // The rest, such as F3 and Num 5, read the same everywhere.
        _ => {
            let name = BindableInput::Key(key).to_string().replace('-', " ").replace("minus", "-");
            let mut letters = name.chars();
            letters.next().map(capital).into_iter().chain(letters).collect()
        }
    }
}

fn button_label(brand: PadBrand, button: PadButton) -> String {
    let by_brand = |names: [&str; 3]| names[brand as usize].to_owned();

    match button {
        PadButton::South => by_brand(["A", &tr!("prompt-cross"), "B"]),
        PadButton::East => by_brand(["B", &tr!("prompt-circle"), "A"]),
        PadButton::West => by_brand(["X", &tr!("prompt-square"), "Y"]),
        PadButton::North => by_brand(["Y", &tr!("prompt-triangle"), "X"]),
        PadButton::LeftBumper => by_brand(["LB", "L1", "L"]),
        PadButton::RightBumper => by_brand(["RB", "R1", "R"]),
        PadButton::LeftTrigger => by_brand(["LT", "L2", "ZL"]),
        PadButton::RightTrigger => by_brand(["RT", "R2", "ZR"]),
        PadButton::LeftStick => by_brand(["LS", "L3", "LS"]),
        PadButton::RightStick => by_brand(["RS", "R3", "RS"]),
        PadButton::View => by_brand(["View", "Share", "−"]),
        PadButton::Start => by_brand(["Start", "Options", "+"]),
        PadButton::Up => tr!("prompt-up"),
        PadButton::Left => tr!("prompt-left"),
        PadButton::Down => tr!("prompt-down"),
        PadButton::Right => tr!("prompt-right"),
    }
}
