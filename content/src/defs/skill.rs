use crate::{ContentKind, toml_tables};

toml_tables! {
    /// How well a bot plays.
    #[derive(Clone, Debug)]
    pub struct BotSkill in ContentKind::Skill {
        pub name: String = name(),
        /// A target for practice, which neither moves nor fires.
        pub is_dummy: bool = flag_or("dummy", false),
        /// It moves and aims at random, and fires all the time: the yardstick for luck.
        pub is_blind: bool = flag_or("blind", false),
        /// Trial shots traced in one search.
        pub directions: u16 = whole_or("directions", 1..=360, 20),
        /// The most degrees that a shot strays from where it was meant to go.
        pub aim_error_degrees: f32 = number_or("aim_error", 0.0..=90.0, 6.0),
        /// The degrees that its barrel turns in a second.
        pub turn_degrees_per_second: f32 = number_or("turn_speed", 30.0..=3600.0, 380.0),
        /// How long the bot takes to notice a new shot, or a change of course.
        pub reaction_ticks: u32 = ticks_or("reaction", 0.0..=2.0, 0.33),
        /// The time between one plan and the next.
        pub think_ticks: u32 = ticks_or("think", 0.05..=5.0, 0.35),
        /// The least time between its shots.
        pub pause_ticks: u32 = ticks_or("pause", 0.0..=10.0, 0.7),
        /// The share of a target's motion that it allows for.
        pub lead: f32 = number_or("lead", 0.0..=1.0, 0.6),
        /// The share of other players' shots that it notices.
        pub alertness: f32 = number_or("alertness", 0.0..=1.0, 0.7),
        /// The share of those whose next bounce it sees coming.
        pub foresight: f32 = number_or("foresight", 0.0..=1.0, 0.2),
        /// It keeps to cover as it comes in, and while it has one life among several enemies.
        pub is_cautious: bool = flag_or("cautious", false),
        /// The share of the shots that it cannot dodge which it tries to deflect.
        pub deflects: f32 = number_or("deflects", 0.0..=1.0, 0.5),
        /// The most seconds by which such a try is early or late.
        pub deflect_error: f32 = number_or("deflect_error", 0.0..=1.0, 0.12),
        /// The share of its searches in which it holds out for a bank shot.
        pub bank_liking: f32 = number_or("bank_liking", 0.0..=1.0, 0.4),
        /// The distance that it likes to fight at.
        pub range: f32 = number_or("range", 2.0..=50.0, 8.0),
        /// How far it goes for a pickup.
        pub detour: f32 = number_or("detour", 0.0..=100.0, 6.0),
    }
}
