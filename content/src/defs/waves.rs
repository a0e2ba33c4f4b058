use crate::toml_tables;

toml_tables! {
    /// How a mode's drones come, and what they are worth.
    #[derive(Clone, Copy, Debug)]
    pub struct WaveSettings {
        /// The longest time from one wave to the next.
        pub period_ticks: u32 = ticks("every", 1.0..=600.0),
        /// The wait for the next wave once the arena is clear.
        pub breather_ticks: u32 = ticks_or("breather", 0.0..=600.0, 0.5),
        /// The time over which a wave's packs arrive.
        pub spread_ticks: u32 = ticks_or("spread", 0.0..=60.0, 4.0),
        /// How long a drone is announced before it can act or be hit.
        pub warning_ticks: u32 = ticks_or("warning", 0.05..=10.0, 1.0),
        /// How far from every orb a pack arrives, where there is room.
        pub clearance: f32 = number_or("clearance", 0.0..=100.0, 7.0),
        /// What the first wave spends on packs.
        pub budget: f32 = number("budget", 0.1..=1000.0),
        /// How much more each later wave spends.
        pub growth: f32 = number("growth", 0.0..=1000.0),
        /// The share of the budget that each player after the first adds.
        pub per_player: f32 = number_or("per_player", 0.0..=10.0, 0.6),
        /// The share of their speed that drones gain with each wave.
        pub haste: f32 = number_or("haste", 0.0..=1.0, 0.03),
        /// For how long after its launch a shot's kills are a combo.
        pub combo_ticks: u32 = ticks_or("combo", 0.0..=60.0, 1.5),
        /// A combo's Nth kill is worth N times its points, up to this.
        pub top_multiplier: u16 = whole_or("top_multiplier", 1..=100, 10),
        /// The countdown before another try.
        pub retry_ticks: u32 = ticks_or("retry", 0.1..=60.0, 0.6),
    }
}
