use crate::{
    ActionTimeline, Color, ContentKind, Definition, DeflectTuning, InputTuning, PartyTuning,
    RoundTuning, TableReader, toml_tables,
};

/// The numbers that every mode shares, unless it overrides them.
#[derive(Clone, Debug)]
pub struct Tuning {
    pub orb: OrbTuning,
    pub timing: MatchTiming,
    /// Changing to the next weapon of an inventory, which happens as the wind-up ends.
    pub swap: ActionTimeline,
    pub closing: ClosingTuning,
    pub deflect: DeflectTuning,
    pub rounds: RoundTuning,
    pub party: PartyTuning,
    pub pickup_radius: f32,
    pub preview_bounces: u8,
    pub teams: [TeamStyle; 2],
    pub bot_names: Vec<String>,
    pub handling: InputTuning,
}

toml_tables! {
    #[derive(Clone, Copy, Debug)]
    pub struct OrbTuning {
        pub radius: f32 = number("radius", 0.45..=2.0),
        pub health: u16 = whole("health", 1..=10_000),
        pub top_speed: f32 = number("top_speed", 0.5..=30.0),
        pub ticks_to_top_speed: u32 = ticks("acceleration_time", 0.02..=2.0),
    }

    /// Durations, in ticks.
    #[derive(Clone, Copy, Debug)]
    pub struct MatchTiming {
        pub respawn: u32 = ticks("respawn", 0.1..=60.0),
        pub protection: u32 = ticks("protection", 0.0..=60.0),
        /// How long a shot is harmless to its shooter, bounced or not.
        pub grace: u32 = ticks("grace", 0.0..=30.0),
        /// How long a press waits for its chance to act.
        pub input_buffer: u32 = ticks("input_buffer", 0.0..=1.0),
        pub pickup_return: u32 = ticks("pickup_return", 0.1..=600.0),
        pub countdown: u32 = ticks("countdown", 0.1..=60.0),
        pub final_shot: u32 = ticks("final_shot", 0.1..=60.0),
        pub results: u32 = ticks("results", 1.0..=600.0),
        /// In place of that, where there is only one map and so nothing to vote on.
        pub results_without_vote: u32 = ticks_or("results_without_vote", 1.0..=600.0, 8.0),
        /// How long the results stay up once everyone has voted.
        pub after_vote: u32 = ticks("after_vote", 0.1..=60.0),
        /// How long a seat waits for a player who lost their connection.
        pub seat_held: u32 = ticks("seat_held", 0.1..=3600.0),
        /// How long someone may keep a lobby waiting before their seat is freed.
        pub unready: u32 = ticks("unready", 1.0..=3600.0),
    }

    /// How the walls close in, in a match where they do.
    #[derive(Clone, Copy, Debug)]
    pub struct ClosingTuning {
        /// The share of its span that the arena ends at.
        pub span: f32 = number_or("span", 0.1..=0.95, 1.0 / 3.0),
        pub ticks: u32 = ticks_or("time", 10.0..=3600.0, 120.0),
        /// An obstacle sinks before a way past it gets narrower than this many orbs.
        pub narrowest_gap: f32 = number_or("narrowest_gap", 1.1..=4.0, 1.4),
    }

    #[derive(Clone, Debug)]
    pub struct TeamStyle {
        pub name: String = required("name", |name| name.line(20)).unwrap_or_default(),
        pub color: Color = color("color"),
    }
}

impl Definition for Tuning {
    const KIND: ContentKind = ContentKind::Tuning;

    fn read(fields: &mut TableReader<'_>) -> Self {
        // `TuningFile` reads these.
        fields.optional("defaults", Some);
        let names = fields.required("bot_names", |list| list.list(1..=256, |name| name.line(20)));
        Self {
            orb: fields.section("orb", OrbTuning::read),
            timing: fields.section("timing", MatchTiming::read),
            swap: fields.section("swap", |swap| ActionTimeline::read(swap, [0.05, 0.02, 0.1])),
            closing: fields.section("closing", ClosingTuning::read),
            deflect: fields.section("deflect", DeflectTuning::read),
            rounds: fields.section("rounds", RoundTuning::read),
            party: fields.section("party", PartyTuning::read),
            pickup_radius: fields.number("pickup_radius", 0.1..=3.0),
            preview_bounces: fields.whole("preview_bounces", 0..=8),
            teams: ["first_team", "second_team"].map(|key| fields.section(key, TeamStyle::read)),
            bot_names: names.unwrap_or_default(),
            handling: InputTuning::read(fields),
        }
    }
}
