use crate::toml_tables;

toml_tables! {
    /// How an orb sends shots back. Cards change these for their holder.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct DeflectTuning {
        /// How long it is open.
        pub window_ticks: u32 = ticks_or("window", 0.02..=2.0, 0.2),
        /// How far beyond the orb's rim it meets a shot.
        pub reach: f32 = number_or("reach", 0.05..=3.0, 0.45),
        /// From the press until the next.
        pub recharge_ticks: u32 = ticks_or("recharge", 0.1..=60.0, 2.5),
        /// From meeting a shot until the next. It is short, or there could be no rally.
        pub rally_recharge_ticks: u32 = ticks_or("rally_recharge", 0.1..=60.0, 0.45),
        /// The share of a shot's first speed that each deflect of a rally adds.
        pub speed_gain: f32 = number_or("speeds_up", 0.0..=2.0, 0.15),
        /// How long a deflect that meets nothing slows the orb.
        pub stagger_ticks: u32 = ticks_or("stagger", 0.0..=5.0, 0.4),
        /// The share of its speed that it keeps meanwhile.
        pub stagger_speed: f32 = number_or("stagger_speed", 0.0..=1.0, 0.45),
        /// How many shots each one is sent back as.
        pub fan: u8 = whole_or("fan", 1..=Self::MAX_FAN, 1),
        /// The speed at which the orb moves with its stick meanwhile. At zero it walks as usual.
        pub dash: f32 = number_or("dash", 0.0..=40.0, 0.0),
        /// The rounds that meeting a shot gives.
        pub ammo: u8 = whole_or("ammo", 0..=60, 0),
        /// The hits of shield that meeting a shot gives.
        pub shield: u8 = whole_or("shield", 0..=9, 0),
    }
}

impl DeflectTuning {
    pub const MAX_FAN: u8 = 5;
}
