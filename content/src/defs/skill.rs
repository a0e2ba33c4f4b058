use crate::{ContentKind, toml_tables};

toml_tables! {
    /// How well a bot plays.
    #[derive(Clone, Debug)]
    pub struct BotSkill in ContentKind::Skill {
        pub name: String = name(),
        /// A target for practice, which neither moves nor fires.
        pub is_dummy: bool = flag_or("dummy", false),
        /// Trial shots traced in one search.
        pub directions: u16 = whole("directions", 1..=360),
        /// The most that a shot strays from where it was meant to go.
        pub aim_error_degrees: f32 = number("aim_error", 0.0..=90.0),
        pub turn_degrees_per_second: f32 = number("turn_speed", 30.0..=3600.0),
        /// How long the bot takes to notice a new shot, or a change of course.
        pub reaction_ticks: u32 = ticks("reaction", 0.0..=2.0),
        /// The time between one plan and the next.
        pub think_ticks: u32 = ticks("think", 0.05..=5.0),
        /// The least time between its shots.
        pub pause_ticks: u32 = ticks("pause", 0.0..=10.0),
        /// The share of a target's motion that it allows for.
        pub lead: f32 = number("lead", 0.0..=1.0),
        /// The share of other players' shots that it notices.
        pub alertness: f32 = number("alertness", 0.0..=1.0),
        /// The share of those whose next bounce it sees coming.
        pub foresight: f32 = number("foresight", 0.0..=1.0),
        /// The share of its searches in which it holds out for a bank shot.
        pub bank_liking: f32 = number("bank_liking", 0.0..=1.0),
        /// The distance that it likes to fight at.
        pub range: f32 = number("range", 2.0..=50.0),
        /// How far it goes for a pickup.
        pub detour: f32 = number("detour", 0.0..=100.0),
    }
}
