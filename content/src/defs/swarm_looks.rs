use crate::{BurstEffect, Color, TableReader};

/// How drones and closing walls are shown. Times are seconds.
#[derive(Clone, Copy, Debug)]
pub struct SwarmLooks {
    pub kill: BurstEffect,
    /// A hit that a drone survives, or that its shield stops.
    pub dent: BurstEffect,
    /// An obstacle that goes.
    pub sink: BurstEffect,
    /// How much larger each kill of a combo is shown than its first, and the most that comes to.
    pub combo_rise: f32,
    pub top_rise: f32,
    pub combo_seconds: f32,
    /// How long a wave's name and hint stay up.
    pub wave_seconds: f32,
    /// How long an obstacle flashes before it sinks.
    pub sink_warning: f32,
    /// The color that the walls have taken once they are closed.
    pub heat: Color,
}

impl SwarmLooks {
    /// A burst that the file lacks is the `plain` one.
    pub(super) fn read(fields: &mut TableReader<'_>, plain: BurstEffect) -> Self {
        let mut burst = |key| fields.optional_section(key, BurstEffect::read).unwrap_or(plain);
        Self {
            kill: burst("kill"),
            dent: burst("dent"),
            sink: burst("sink"),
            combo_rise: fields.number_or("combo_rise", 0.0..=2.0, 0.3),
            top_rise: fields.number_or("top_rise", 1.0..=4.0, 3.0),
            combo_seconds: fields.number_or("combo", 0.1..=30.0, 1.6),
            wave_seconds: fields.number_or("wave", 0.1..=30.0, 4.5),
            sink_warning: fields.number_or("sink_warning", 0.1..=30.0, 2.0),
            heat: fields.color_or("heat", Color::rgb(0xff_5a7a)),
        }
    }

    /// How many times as large this kill of a combo is shown as a single one.
    pub fn rise(&self, combo: u16) -> f32 {
        (1.0 + self.combo_rise * f32::from(combo.saturating_sub(1))).min(self.top_rise)
    }
}
