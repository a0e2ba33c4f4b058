//! What the keyboard and the mouse ask of the player's orb.

use bankshot_rules::{Angle, Input, Stick};
use glam::Vec2;
use miniquad::KeyCode;

const ARROWS: [KeyCode; 4] = [KeyCode::Up, KeyCode::Left, KeyCode::Down, KeyCode::Right];
const DIRECTIONS: [Vec2; 4] = [Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y, Vec2::X];

/// The keys for up, left, down and right, each with the letter that is printed on it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct MovementKeys(pub(crate) [(KeyCode, char); 4]);

impl MovementKeys {
    pub(crate) const WASD: Self =
        Self([(KeyCode::W, 'W'), (KeyCode::A, 'A'), (KeyCode::S, 'S'), (KeyCode::D, 'D')]);

    pub(super) fn prompt(self) -> String {
        self.0.iter().map(|&(_, letter)| letter).collect()
    }
}

#[derive(Debug)]
pub(super) struct Controls {
    pub(super) letters: MovementKeys,
    /// In logical pixels.
    pub(super) pointer: Vec2,
    held: Vec<KeyCode>,
    fire_held: bool,
    /// Kept until it is taken, so that a click within one frame still fires.
    fire_pressed: bool,
    aim: Angle,
}

impl Controls {
    pub(super) fn new(letters: MovementKeys, pointer: Vec2) -> Self {
        let (held, fire_held, fire_pressed, aim) = Default::default();
        Self { letters, pointer, held, fire_held, fire_pressed, aim }
    }

    pub(super) fn set_key(&mut self, key: KeyCode, is_down: bool) {
        self.held.retain(|&held| held != key);
        self.held.extend(is_down.then_some(key));
    }

    pub(super) fn wants_scoreboard(&self) -> bool {
        self.is_held(KeyCode::Tab)
    }

    fn is_held(&self, key: KeyCode) -> bool {
        self.held.contains(&key)
    }

    pub(super) fn set_fire(&mut self, is_down: bool) {
        self.fire_held = is_down;
        self.fire_pressed |= is_down;
    }

    /// A window without the focus hears of no release.
    pub(super) fn release_all(&mut self) {
        *self = Self { aim: self.aim, ..Self::new(self.letters, self.pointer) };
    }

    /// Turns the barrel along `direction`, unless that has none.
    pub(super) fn aim_along(&mut self, direction: Vec2) {
        self.aim = direction.try_normalize().map_or(self.aim, Angle::toward);
    }

    pub(super) fn take_input(&mut self) -> Input {
        let is_pushed =
            |&way: &usize| self.is_held(self.letters.0[way].0) || self.is_held(ARROWS[way]);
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
        let mut controls = Controls::new(MovementKeys::WASD, Vec2::ZERO);
        controls.set_fire(true);
        controls.set_fire(false);
        let presses = [(); 2].map(|()| controls.take_input().fire_pressed);
        assert_eq!(presses, [true, false]);
    }

    #[test]
    fn a_letter_and_its_arrow_count_as_one_key() {
        let mut controls = Controls::new(MovementKeys::WASD, Vec2::ZERO);
        for key in [KeyCode::W, KeyCode::Up, KeyCode::D] {
            controls.set_key(key, true);
        }
        assert_eq!(controls.take_input().movement, Stick::new(Vec2::ONE));
    }

    #[test]
    fn losing_the_focus_stops_the_orb_and_keeps_its_aim() {
        let mut controls = Controls::new(MovementKeys::WASD, Vec2::ZERO);
        controls.set_key(KeyCode::A, true);
        controls.set_fire(true);
        controls.aim_along(Vec2::Y);
        controls.release_all();
        let still = Input { aim: Angle::toward(Vec2::Y), ..Input::default() };
        assert_eq!(controls.take_input(), still);
    }
}
