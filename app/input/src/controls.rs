//! The state that all devices share: what is held, and which device is in use.

use std::collections::BTreeMap;

use bankshot_content::InputTuning;
use bankshot_gfx::Rect;
use bankshot_ui::{FULL_PAGE, Nav, UiCommand, UiSignal, UiState};
use glam::Vec2;

use crate::{
    BindableInput, Control, ControlSettings, Device, DeviceEvent, PadButton, PadId,
    state::{KeyboardState, LastAim, MouseState, PadState, PressCapture, TouchState},
};

/// More than everyone at one screen presses between two frames.
const MAX_PRESSES: usize = 256;

/// What something that went down means. One button may mean several of these.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PressMeaning {
    /// Comes before what the button means.
    Button(PadButton),
    Nav(Nav),
    Control(Control),
    Other,
}

/// How things stand in the rest of the game, as of the last frame.
#[derive(Clone, Debug)]
pub(crate) struct InputContext {
    pub(crate) settings: ControlSettings,
    pub(crate) handling: InputTuning,
    /// In logical pixels.
    pub(crate) window: Rect,
    /// A match is in front, so presses are its own and not a page's.
    pub(crate) is_aiming: bool,
}

#[derive(Debug)]
pub struct Controls {
    pub(crate) context: InputContext,
    pub(crate) keyboard: KeyboardState,
    pub(crate) mouse: MouseState,
    pub(crate) touch: TouchState,
    pub(crate) pads: BTreeMap<PadId, PadState>,
    pub(crate) last_aims: BTreeMap<Device, LastAim>,
    pub(crate) held: Vec<(Device, BindableInput, Control)>,
    /// Bound to a control or not.
    down: Vec<BindableInput>,
    pub(crate) presses: Vec<(Device, PressMeaning)>,
    /// The pads that were plugged in (`true`) or pulled out since the last frame.
    pub(crate) connection_changes: Vec<(PadId, bool)>,
    pub(crate) last_used: Device,
    /// The last used, as of the prompts on the screen.
    prompted_for: Option<Device>,
    pub(crate) reserved: Vec<Device>,
    pub(crate) has_focus: bool,
    pub(crate) capture: Option<PressCapture>,
}

impl Controls {
    pub fn new(settings: ControlSettings, handling: InputTuning) -> Self {
        Self {
            keyboard: KeyboardState::default(),
            mouse: MouseState::default(),
            touch: TouchState::default(),
            pads: BTreeMap::new(),
            last_aims: BTreeMap::new(),
            held: Vec::new(),
            down: Vec::new(),
            presses: Vec::new(),
            connection_changes: Vec::new(),
            last_used: Device::Keyboard,
            prompted_for: None,
            reserved: Vec::new(),
            has_focus: true,
            capture: None,
            context: InputContext { settings, handling, window: FULL_PAGE, is_aiming: false },
        }
    }

    /// Call it at the end of a frame. While `is_aiming`, presses are the match's and not a page's.
    pub fn configure(&mut self, settings: ControlSettings, handling: InputTuning, is_aiming: bool) {
        self.context = InputContext { settings, handling, is_aiming, ..self.context };
    }

    pub fn handle(&mut self, event: DeviceEvent, interface: &mut UiState) {
        use DeviceEvent::*;
        if self.capture_event(&event) {
            return;
        }
        if !matches!(event, KeyDown { .. } | Text { .. } | UnnamedKeys(_)) {
            self.finish_keystroke(interface);
        }
        match event {
            KeyDown { key, mods, is_repeat } => self.key_down(key, mods, is_repeat, interface),
            KeyUp(key) => self.key_up(key),
            UnnamedKeys(down) => self.unnamed_keys(down, interface),
            Text { character, mods, is_repeat } => self.text(character, mods, is_repeat, interface),
            Accent(mark) => self.keyboard.accent = Some(mark),
            Layout(layout) => self.keyboard.layout = layout,
            MouseEntered(at) => {
                self.mouse = MouseState { pointer: at, left_at: at, flick_seconds_left: 0.0 }
            }
            MouseMoved(to) => self.mouse_moved(to, interface),
            MouseDown(button) => self.mouse_down(button, interface),
            MouseUp(button) => self.mouse_up(button, interface),
            Wheel(notches) => self.wheel(notches, interface),
            Touch { finger, phase, at } => self.touched(finger, phase, at, interface),
            Pad(id, event) => self.pad_event(id, event, interface),
            FocusLost => self.lose_focus(interface),
            FocusGained => self.has_focus = true,
        }
    }

    pub fn begin_frame(&mut self, seconds: f32, interface: &mut UiState) {
        self.finish_keystroke(interface);
        self.repeat_pad_steps(seconds, interface);
        self.mouse.flick_seconds_left = (self.mouse.flick_seconds_left - seconds).max(0.0);
        // In the arena, only a press or another device can change what anything is called.
        let is_same_device = self.prompted_for.replace(self.last_used) == Some(self.last_used);
        let is_quiet = self.presses.is_empty() && self.connection_changes.is_empty();
        if !(self.context.is_aiming && is_same_device && is_quiet) {
            interface.prompts = self.prompts();
        }
    }

    /// `size` is the window's, in logical pixels.
    pub fn end_frame(&mut self, size: Vec2) {
        self.context.window = Rect { min: Vec2::ZERO, max: size };
        self.presses.clear();
        self.connection_changes.clear();
        self.capture.take_if(|capture| !std::mem::take(&mut capture.is_wanted));
        self.touch.end_frame(self.context.is_aiming);
        if !self.context.is_aiming {
            // Otherwise a trigger that is held through a menu would fire as it closes.
            self.held.retain(|&(_, _, control)| control != Control::Fire);
        }
    }

    /// The device of a player who has the screen to themselves: the last one that was used.
    pub fn in_use(&self) -> Device {
        match self.last_used {
            Device::Keyboard if self.context.settings.touch_sticks => Device::Touch,
            device => device,
        }
    }

    pub fn devices(&self) -> impl Iterator<Item = Device> {
        let pads = self.pads.keys().map(|&id| Device::Pad(id));
        [Device::Keyboard, Device::Touch].into_iter().chain(pads)
    }

    pub fn is_connected(&self, device: Device) -> bool {
        !matches!(device, Device::Pad(id) if !self.pads.contains_key(&id))
    }

    /// The pads that were plugged in (`true`) or pulled out since the last frame.
    pub fn connection_changes(&self) -> &[(PadId, bool)] {
        &self.connection_changes
    }

    /// All that went down since the last frame, on any device.
    pub fn presses(&self) -> &[(Device, PressMeaning)] {
        &self.presses
    }

    /// Keeps these devices, and no others, from the pages and from becoming the one in use. They
    /// can still pause.
    pub fn reserve(&mut self, devices: &[Device]) {
        devices.clone_into(&mut self.reserved);
    }

    /// Whether anyone pressed it since the last frame.
    pub fn was_pressed(&self, control: Control) -> bool {
        self.presses().iter().any(|&(_, press)| press == PressMeaning::Control(control))
    }

    pub fn wants_scoreboard(&self) -> bool {
        self.held.iter().any(|&(_, _, control)| control == Control::Scores)
    }

    pub fn is_down(&self, input: BindableInput) -> bool {
        self.down.contains(&input)
    }

    pub(crate) fn is_held(&self, device: Device, control: Control) -> bool {
        self.held.iter().any(|&(holder, _, held)| (holder, held) == (device, control))
    }

    /// Returns the command that `trigger` is bound to, for the caller to [`send_either`](Self::send_either).
    pub(crate) fn press(&mut self, device: Device, input: BindableInput) -> Option<UiSignal> {
        self.activate(device);
        self.release(device, input);
        self.down.push(input);
        // A press is the match's or a page's, so the click that closes a menu never fires.
        let control = self.context.settings.bindings(input.family()).control_of(input);
        let control = control.filter(|it| self.context.is_aiming || !it.is_for_match());
        self.held.extend(control.map(|control| (device, input, control)));
        self.record_press(device, control.map_or(PressMeaning::Other, PressMeaning::Control));
        control.and_then(Control::command).map(UiSignal::Command)
    }

    pub(crate) fn release(&mut self, device: Device, input: BindableInput) {
        self.held.retain(|&(holder, held, _)| (holder, held) != (device, input));
        self.down.retain(|&down| down != input);
    }

    pub(crate) fn record_press(&mut self, device: Device, press: PressMeaning) {
        if self.presses.len() < MAX_PRESSES {
            self.presses.push((device, press));
        }
    }

    /// Sends the pages the meanings of one press. The second counts only if the first goes unheard.
    pub(crate) fn send_either(
        &mut self,
        device: Device,
        meanings: [Option<UiSignal>; 2],
        interface: &mut UiState,
    ) {
        if let Some(UiSignal::Nav(nav)) = meanings[0] {
            self.record_press(device, PressMeaning::Nav(nav));
        }
        let is_reserved = self.reserved.contains(&device);
        let may_send =
            |signal: &UiSignal| !is_reserved || *signal == UiSignal::Command(UiCommand::Pause);
        let mut meanings = meanings.into_iter().flatten().filter(may_send);
        if let Some(first) = meanings.next() {
            interface.send_either(first, meanings.next());
        }
    }

    pub(crate) fn send(&mut self, device: Device, signal: UiSignal, interface: &mut UiState) {
        self.send_either(device, [Some(signal), None], interface);
    }

    /// Makes `device` the one in use. The barrel stays where the last one left it.
    pub fn activate(&mut self, device: Device) {
        self.has_focus = true;
        if device != self.last_used && !self.reserved.contains(&device) {
            self.last_used = device;
            self.last_aims.remove(&self.in_use());
        }
    }

    /// As [`activate`](Self::activate), but a jolt of the table must not rob someone who is playing.
    pub(crate) fn activate_by_motion(&mut self, device: Device) {
        let is_busy = self.held.iter().any(|&(holder, ..)| holder == self.last_used)
            || self.touch.is_touched()
            || matches!(self.last_used, Device::Pad(id) if self.is_tilted(id));
        if self.has_focus && !is_busy {
            self.activate(device);
        }
    }

    /// A window without the focus hears of no release.
    pub(crate) fn lose_focus(&mut self, interface: &mut UiState) {
        self.has_focus = false;
        self.held.clear();
        self.down.clear();
        self.presses.clear();
        self.keyboard.unnamed.clear();
        self.touch.release_all();
        interface.release();
    }
}
