//! The player's volume settings.

use bankshot_content::MixerGroup;
use fundsp::prelude32::Shared;

/// The volume of each group. Clones share them, so they outlast any one device.
#[derive(Clone)]
pub struct Volumes([Shared; MixerGroup::ALL.len()]);

impl Default for Volumes {
    fn default() -> Self {
        Self(std::array::from_fn(|_| Shared::new(1.0)))
    }
}

impl Volumes {
    /// `volume` runs from 0 to 1.
    pub fn set(&self, group: MixerGroup, volume: f32) {
        let volume = if volume.is_nan() { 0.0 } else { volume.clamp(0.0, 1.0) };
        self.0[group as usize].set_value(volume);
    }

    pub fn get(&self, group: MixerGroup) -> f32 {
        self.0[group as usize].value()
    }
}
