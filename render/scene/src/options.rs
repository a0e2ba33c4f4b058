//! What a player may choose about how a match is shown.

/// Give it to [`Scene::set_options`](crate::Scene::set_options). None of it changes the play.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PictureOptions {
    /// Scales screen shake: 1 is as designed, and 0 switches it off.
    pub shake: f32,
    /// Stops shake, flashes, aberration, ripples, hit-stop and all motion that tells nothing.
    pub reduce_motion: bool,
    /// Scales the HUD, as far as the window has room.
    pub interface_scale: f32,
    /// The bounces that the aim preview shows. With none, as many as the content says.
    pub preview_bounces: Option<u8>,
}

impl PictureOptions {
    pub(crate) const DEFAULT: Self =
        Self { shake: 1.0, reduce_motion: false, interface_scale: 1.0, preview_bounces: None };

    /// With each number in its range, whatever a settings file said.
    pub(crate) fn within_range(self) -> Self {
        let fit = |value: f32, min, max| if value.is_nan() { 1.0 } else { value.clamp(min, max) };
        Self {
            shake: fit(self.shake, 0.0, 1.5),
            interface_scale: fit(self.interface_scale, 0.75, 1.5),
            ..self
        }
    }

    /// What motion that is only for show is multiplied by.
    pub(crate) fn motion(self) -> f32 {
        f32::from(!self.reduce_motion)
    }
}

impl Default for PictureOptions {
    fn default() -> Self {
        Self::DEFAULT
    }
}
