//! What each device asks of its orb.

use bankshot_client::View;
use bankshot_content::WeaponKind;
use bankshot_rules::{Angle, Input, MoveStick, Orb, PlayerId, ThrowDistance};
use bankshot_scene::Scene;
use glam::Vec2;

use crate::{
    Control, Controls, Device, PressMeaning, StickSide,
    assist::assisted,
    state::{FingerRole, ThumbRelease},
};

const WAYS: [(Control, Vec2); 4] = [
    (Control::Up, Vec2::Y),
    (Control::Left, Vec2::NEG_X),
    (Control::Down, Vec2::NEG_Y),
    (Control::Right, Vec2::X),
];
/// A stick that is let go springs a little past its center, which must not turn the barrel round.
const LEAST_AIMING_TILT: f32 = 0.2;

/// The match as one player saw it in the last frame.
#[derive(Clone, Copy)]
pub struct PlayerView<'a> {
    pub view: &'a View,
    pub scene: &'a Scene,
    pub player: PlayerId,
}

#[derive(Default)]
struct DeviceIntent {
    movement: Vec2,
    /// The aiming stick's tilt, or for a mouse the meters from the orb to the crosshair.
    pointing: Option<Vec2>,
    fire_pressed: bool,
    fire_held: bool,
    cancel: bool,
}

impl Controls {
    /// Call it once a frame for each seat whose match is in front.
    pub fn take_input(&mut self, device: Device, seen: PlayerView<'_>) -> Input {
        if !self.has_focus || !self.is_connected(device) {
            return self.idle_input(device);
        }
        let orb = seen.view.orb(seen.player);
        let kind = orb.map(|orb| seen.view.content().weapons[orb.weapon].kind);
        let intent = match device {
            Device::Keyboard => DeviceIntent {
                pointing: orb
                    .map(|it| seen.scene.screen_to_world(self.mouse.pointer) - it.position),
                ..self.button_intent(device)
            },
            Device::Pad(id) => {
                let mut tilts = [StickSide::Left, StickSide::Right].map(|side| self.tilt(id, side));
                tilts.rotate_left(self.context.settings.swap_sticks.into());
                let buttons = self.button_intent(device);
                let pointing = Some(tilts[1]).filter(|tilt| tilt.length() > LEAST_AIMING_TILT);
                DeviceIntent { movement: buttons.movement + tilts[0], pointing, ..buttons }
            }
            Device::Touch => self.touch_intent(matches!(kind, Some(WeaponKind::Charged(_)))),
        };
        let range = kind.as_ref().and_then(WeaponKind::throwable).map_or(0.0, |it| it.range);
        let (aim, share) = self.aim(device, intent.pointing, orb, seen.view);
        let meters = match device {
            Device::Keyboard => intent.pointing.map_or(0.0, Vec2::length).min(range),
            Device::Pad(_) | Device::Touch => share * range,
        };
        Input {
            movement: MoveStick::new(intent.movement),
            aim,
            reach: ThrowDistance::from_meters(meters),
            fire_pressed: intent.fire_pressed,
            fire_held: intent.fire_held,
            swap_pressed: self.owners(device).any(|it| self.has_pressed(it, Control::Swap)),
            deflect_pressed: self.owners(device).any(|it| self.has_pressed(it, Control::Deflect)),
            cancel: intent.cancel,
            ..Input::default()
        }
    }

    /// Hands off, as under a menu.
    pub fn idle_input(&self, device: Device) -> Input {
        Input::neutral(self.last_aims.get(&device).and_then(|it| it.aim).unwrap_or_default())
    }

    /// Returns the aim, and the share of a throw's range.
    fn aim(
        &mut self,
        device: Device,
        pointing: Option<Vec2>,
        orb: Option<&Orb>,
        view: &View,
    ) -> (Angle, f32) {
        let last = self.last_aims.entry(device).or_default();
        let pointing = pointing.filter(|&pointing| pointing != Vec2::ZERO);
        if let Some(pointing) = pointing {
            let is_assisted = self.context.settings.aim_assist && device != Device::Keyboard;
            let aim = Angle::toward(pointing);
            last.aim = Some(match orb {
                Some(orb) if is_assisted => assisted(aim, orb, view, self.context.handling.assist),
                _ => aim,
            });
        }
        // A pad's stick passes through every tilt on its way back, so at rest it throws full range.
        if pointing.is_some() || device != Device::Touch {
            last.tilt = pointing.map(Vec2::length);
        }
        let aim = last.aim.or(orb.map(|orb| orb.aim));
        (aim.unwrap_or_default(), last.tilt.unwrap_or(1.0))
    }

    /// `device`, and the keyboard too where its mouse stands in for a finger.
    fn owners(&self, device: Device) -> impl Iterator<Item = Device> + use<> {
        let is_borrowed = device == Device::Touch && self.context.settings.touch_sticks;
        [device].into_iter().chain(is_borrowed.then_some(Device::Keyboard))
    }

    fn has_pressed(&self, device: Device, control: Control) -> bool {
        self.presses.contains(&(device, PressMeaning::Control(control)))
    }

    fn button_intent(&self, device: Device) -> DeviceIntent {
        let is_held = |control| self.owners(device).any(|owner| self.is_held(owner, control));
        DeviceIntent {
            movement: WAYS.iter().filter(|way| is_held(way.0)).map(|way| way.1).sum(),
            fire_pressed: self.owners(device).any(|owner| self.has_pressed(owner, Control::Fire)),
            fire_held: is_held(Control::Fire),
            ..DeviceIntent::default()
        }
    }

    /// Lifting the aiming thumb fires. Before that it holds Fire only to draw a charged weapon.
    fn touch_intent(&self, is_charged: bool) -> DeviceIntent {
        let keys = self.button_intent(Device::Touch);
        let thumb = self.thumb(FingerRole::Aim);
        let lifted = match self.touch.thumb_release {
            Some(ThumbRelease::Fire { tilt, was_seen }) => Some((tilt, was_seen)),
            Some(ThumbRelease::Abort) | None => None,
        };
        // A bow that was drawn shoots on its release, and a press as well would shoot it again.
        let is_tapped = lifted.is_some_and(|(_, was_seen)| !(is_charged && was_seen));
        DeviceIntent {
            movement: keys.movement + self.thumb(FingerRole::Move).unwrap_or_default(),
            pointing: lifted.map(|(tilt, _)| tilt).or(thumb),
            fire_pressed: keys.fire_pressed || is_tapped,
            fire_held: keys.fire_held || (is_charged && thumb.is_some() && lifted.is_none()),
            cancel: self.touch.thumb_release == Some(ThumbRelease::Abort),
        }
    }
}
