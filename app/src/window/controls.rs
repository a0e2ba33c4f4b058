//! What the keyboard and the mouse ask of the player's orb.

use bankshot_rules::{Angle, Input, Stick};
use glam::Vec2;
use miniquad::KeyCode;

/// The keys for up, left, down and right.
pub(super) type Cross = [KeyCode; 4];

pub(super) const WASD: Cross = [KeyCode::W, KeyCode::A, KeyCode::S, KeyCode::D];
const ARROWS: Cross = [KeyCode::Up, KeyCode::Left, KeyCode::Down, KeyCode::Right];
const DIRECTIONS: [Vec2; 4] = [Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y, Vec2::X];

#[derive(Debug, Default)]
pub(super) struct Controls {
    /// In logical pixels.
    pub(super) pointer: Vec2,
    held: Vec<KeyCode>,
    fire_held: bool,
    /// Kept until it is taken, so that a click within one frame still fires.
    fire_pressed: bool,
    aim: Angle,
}

impl Controls {
    pub(super) fn set_key(&mut self, key: KeyCode, is_down: bool) {
        self.held.retain(|&held| held != key);
        self.held.extend(is_down.then_some(key));
    }

    pub(super) fn is_held(&self, key: KeyCode) -> bool {
        self.held.contains(&key)
    }

    pub(super) fn set_fire(&mut self, is_down: bool) {
        self.fire_held = is_down;
        self.fire_pressed |= is_down;
    }

    /// A window without the focus hears of no release.
    pub(super) fn release_all(&mut self) {
        *self = Self { pointer: self.pointer, aim: self.aim, ..Self::default() };
    }

    /// Turns the barrel along `direction`, unless that has none.
    pub(super) fn aim_along(&mut self, direction: Vec2) {
        self.aim = direction.try_normalize().map_or(self.aim, Angle::toward);
    }

    /// This frame's input, with `letters` moving the orb as the arrows do.
    pub(super) fn take_input(&mut self, letters: Cross) -> Input {
        let is_pushed = |&way: &usize| self.is_held(letters[way]) || self.is_held(ARROWS[way]);
        let direction: Vec2 = (0..4).filter(is_pushed).map(|way| DIRECTIONS[way]).sum();
        Input {
            movement: Stick::new(direction),
            aim: self.aim,
            fire_pressed: std::mem::take(&mut self.fire_pressed),
            fire_held: self.fire_held,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_click_within_one_frame_fires_once() {
        let mut controls = Controls::default();
        controls.set_fire(true);
        controls.set_fire(false);
        let presses = [(); 2].map(|()| controls.take_input(WASD).fire_pressed);
        assert_eq!(presses, [true, false]);
    }

    #[test]
    fn a_letter_and_its_arrow_count_as_one_key() {
        let mut controls = Controls::default();
        for key in [KeyCode::W, KeyCode::Up, KeyCode::D] {
            controls.set_key(key, true);
        }
        assert_eq!(controls.take_input(WASD).movement, Stick::new(Vec2::ONE));
    }

    #[test]
    fn losing_the_focus_stops_the_orb_and_keeps_its_aim() {
        let mut controls = Controls::default();
        controls.set_key(KeyCode::A, true);
        controls.set_fire(true);
        controls.aim_along(Vec2::Y);
        controls.release_all();
        let still = Input { aim: Angle::toward(Vec2::Y), ..Input::default() };
        assert_eq!(controls.take_input(WASD), still);
    }
}
