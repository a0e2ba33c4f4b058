use crate::{
    ContentKind,
    fields::{Definition, TableReader},
    ticks,
};

/// How well a bot plays.
#[derive(Clone, Debug)]
pub struct BotSkill {
    pub name: String,
    /// A target for practice, which neither moves nor fires.
    pub is_dummy: bool,
    /// Trial shots traced in one search.
    pub directions: u16,
    /// The most that a shot strays from where it was meant to go.
    pub aim_error_degrees: f32,
    pub turn_degrees_per_second: f32,
    /// How long the bot takes to notice a new shot, or a change of course.
    pub reaction_ticks: u32,
    /// The time between one plan and the next.
    pub think_ticks: u32,
    /// The least time between its shots.
    pub pause_ticks: u32,
    /// The share of a target's motion that it allows for.
    pub lead: f32,
    /// The share of other players' shots that it notices.
    pub alertness: f32,
    /// The share of those whose next bounce it sees coming.
    pub foresight: f32,
    /// The share of its searches in which it holds out for a bank shot.
    pub bank_liking: f32,
    /// The distance that it likes to fight at.
    pub range: f32,
    /// How far it goes for a pickup.
    pub detour: f32,
}

impl Definition for BotSkill {
    const KIND: ContentKind = ContentKind::Skill;

    fn read(fields: &mut TableReader<'_>) -> Self {
        Self {
            name: fields.name(),
            is_dummy: fields.flag_or("dummy", false),
            directions: fields.whole("directions", 1..=360),
            aim_error_degrees: fields.number("aim_error", 0.0..=90.0),
            turn_degrees_per_second: fields.number("turn_speed", 30.0..=3600.0),
            reaction_ticks: ticks(fields.number("reaction", 0.0..=2.0)),
            think_ticks: ticks(fields.number("think", 0.05..=5.0)),
            pause_ticks: ticks(fields.number("pause", 0.0..=10.0)),
            lead: fields.number("lead", 0.0..=1.0),
            alertness: fields.number("alertness", 0.0..=1.0),
            foresight: fields.number("foresight", 0.0..=1.0),
            bank_liking: fields.number("bank_liking", 0.0..=1.0),
            range: fields.number("range", 2.0..=50.0),
            detour: fields.number("detour", 0.0..=100.0),
        }
    }
}
