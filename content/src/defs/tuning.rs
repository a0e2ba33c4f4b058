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
        /// In meters.
        pub radius: f32 = number("radius", 0.45..=2.0),
        /// The damage that kills it.
        pub health: u16 = whole("health", 1..=10_000),
        /// In meters a second.
        pub top_speed: f32 = number("top_speed", 0.5..=30.0),
        /// From rest to top speed.
        pub ticks_to_top_speed: u32 = ticks("acceleration_time", 0.02..=2.0),
    }

    /// Durations, in ticks.
    #[derive(Clone, Copy, Debug)]
    pub struct MatchTiming {
        /// From a death until the orb is back.
        pub respawn: u32 = ticks("respawn", 0.1..=60.0),
        /// How long a new orb cannot be hit.
        pub protection: u32 = ticks("protection", 0.0..=60.0),
        /// How long a shot is harmless to its shooter, bounced or not.
        pub grace: u32 = ticks("grace", 0.0..=30.0),
        /// How long a press waits for its chance to act.
        pub input_buffer: u32 = ticks("input_buffer", 0.0..=1.0),
        /// How long a pickup spot stays empty.
        pub pickup_return: u32 = ticks("pickup_return", 0.1..=600.0),
        /// Before play begins.
        pub countdown: u32 = ticks("countdown", 0.1..=60.0),
        /// How long the best shot is shown after a match.
        pub final_shot: u32 = ticks("final_shot", 0.1..=60.0),
        /// How long the results and the vote stay up.
        pub results: u32 = ticks("results", 1.0..=600.0),
        /// How long they stay up where there is only one map, and so no vote.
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
        /// How long the walls take to close.
        pub ticks: u32 = ticks_or("time", 10.0..=3600.0, 120.0),
        /// An obstacle sinks before a way past it gets narrower than this many orbs.
        pub narrowest_gap: f32 = number_or("narrowest_gap", 1.1..=4.0, 1.4),
    }

    #[derive(Clone, Debug)]
    pub struct TeamStyle {
        /// What the team is called.
        pub name: String = required("name", |name| name.line(20)).unwrap_or_default(),
        /// The color of its orbs and shots.
        pub color: Color = color("color"),
    }
}

impl Definition for Tuning {
    const KIND: ContentKind = ContentKind::Tuning;

    fn read(fields: &mut TableReader<'_>) -> Self {
        // `TuningFile` reads these.
        fields.optional("defaults", Some);
        let names = fields
            .about("What bots are called.")
            .required("bot_names", |list| list.list(1..=256, |name| name.line(20)));
        Self {
            orb: fields.about("What every orb is like.").section("orb", OrbTuning::read),
            timing: fields
                .about("The timers of a match and a room.")
                .section("timing", MatchTiming::read),
            swap: fields
                .about("Changing to the next weapon.")
                .section("swap", |swap| ActionTimeline::read(swap, [0.05, 0.02, 0.1])),
            closing: fields
                .about("How the walls close in, in a match where they do.")
                .section("closing", ClosingTuning::read),
            deflect: fields
                .about("How an orb sends shots back.")
                .section("deflect", DeflectTuning::read),
            rounds: fields
                .about("The timers of a match of several rounds.")
                .section("rounds", RoundTuning::read),
            party: fields
                .about("Several short matches in a row.")
                .section("party", PartyTuning::read),
            pickup_radius: fields.about("In meters.").number("pickup_radius", 0.1..=3.0),
            preview_bounces: fields
                .about("The most bounces that an aim preview shows.")
                .whole("preview_bounces", 0..=8),
            teams: ["first_team", "second_team"]
                .map(|key| fields.about("How the team is shown.").section(key, TeamStyle::read)),
            bot_names: names.unwrap_or_default(),
            handling: InputTuning::read(fields),
        }
    }
}
