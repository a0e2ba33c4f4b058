use crate::{
    ActionTimeline, BotSkill, Color, ContentKind, Id, InputTuning, Kit, Map, Mode, Weapon,
    fields::{Definition, FieldValue, TableReader},
    ticks,
};

/// The numbers that every mode shares.
#[derive(Clone, Debug)]
pub struct Tuning {
    pub orb: OrbTuning,
    pub timing: MatchTiming,
    /// Changing to the next weapon of an inventory, which happens as the wind-up ends.
    pub swap: ActionTimeline,
    pub closing: ClosingTuning,
    pub defaults: RoomDefaults,
    pub pickup_radius: f32,
    pub preview_bounces: u8,
    pub teams: [TeamStyle; 2],
    pub bot_names: Vec<String>,
    pub handling: InputTuning,
}

#[derive(Clone, Copy, Debug)]
pub struct OrbTuning {
    pub radius: f32,
    pub health: u16,
    pub top_speed: f32,
    pub ticks_to_top_speed: u32,
}

/// Durations, in ticks.
#[derive(Clone, Copy, Debug)]
pub struct MatchTiming {
    pub respawn: u32,
    pub protection: u32,
    /// How long a shot is harmless to its shooter, bounced or not.
    pub grace: u32,
    /// How long a press waits for its chance to act.
    pub input_buffer: u32,
    pub pickup_return: u32,
    pub countdown: u32,
    pub final_shot: u32,
    pub results: u32,
    /// How long the results stay up once everyone has voted.
    pub after_vote: u32,
    /// How long a seat waits for a player who lost their connection.
    pub seat_held: u32,
    /// How long someone may keep a lobby waiting before their seat is freed.
    pub unready: u32,
}

/// How the walls close in, in a match where they do.
#[derive(Clone, Copy, Debug)]
pub struct ClosingTuning {
    /// The share of its span that the arena ends at.
    pub span: f32,
    pub ticks: u32,
    /// An obstacle sinks before a way past it gets narrower than this many orbs.
    pub narrowest_gap: f32,
}

/// What a new room starts with.
#[derive(Clone, Copy, Debug)]
pub struct RoomDefaults {
    pub mode: Id<Mode>,
    pub map: Id<Map>,
    pub weapon: Id<Weapon>,
    pub skill: Id<BotSkill>,
    /// What a person has until they choose. With none, the first that is offered.
    pub kit: Option<Id<Kit>>,
}

#[derive(Clone, Debug)]
pub struct TeamStyle {
    pub name: String,
    pub color: Color,
}

impl Definition for Tuning {
    const KIND: ContentKind = ContentKind::Tuning;

    fn read(fields: &mut TableReader<'_>) -> Self {
        let names = fields.required("bot_names", |list| list.list(1..=256, |name| name.line(20)));
        Self {
            orb: fields.section("orb", |orb| OrbTuning {
                radius: orb.number("radius", 0.45..=2.0),
                health: orb.whole("health", 1..=10_000),
                top_speed: orb.number("top_speed", 0.5..=30.0),
                ticks_to_top_speed: ticks(orb.number("acceleration_time", 0.02..=2.0)),
            }),
            timing: fields.section("timing", |timing| {
                let mut duration = |key, least, most| ticks(timing.number(key, least..=most));
                MatchTiming {
                    respawn: duration("respawn", 0.1, 60.0),
                    protection: duration("protection", 0.0, 60.0),
                    grace: duration("grace", 0.0, 30.0),
                    input_buffer: duration("input_buffer", 0.0, 1.0),
                    pickup_return: duration("pickup_return", 0.1, 600.0),
                    countdown: duration("countdown", 0.1, 60.0),
                    final_shot: duration("final_shot", 0.1, 60.0),
                    results: duration("results", 1.0, 600.0),
                    after_vote: duration("after_vote", 0.1, 60.0),
                    seat_held: duration("seat_held", 0.1, 3600.0),
                    unready: duration("unready", 1.0, 3600.0),
                }
            }),
            swap: fields.section("swap", |swap| ActionTimeline::read(swap, [0.05, 0.02, 0.1])),
            closing: fields.section("closing", |closing| ClosingTuning {
                span: closing.number_or("span", 0.1..=0.95, 1.0 / 3.0),
                ticks: ticks(closing.number_or("time", 10.0..=3600.0, 120.0)),
                narrowest_gap: closing.number_or("narrowest_gap", 1.1..=4.0, 1.4),
            }),
            defaults: fields.section("defaults", |defaults| RoomDefaults {
                mode: defaults.required("mode", FieldValue::id).unwrap_or_default(),
                map: defaults.required("map", FieldValue::id).unwrap_or_default(),
                weapon: defaults.required("weapon", FieldValue::id).unwrap_or_default(),
                skill: defaults.required("skill", FieldValue::id).unwrap_or_default(),
                kit: defaults.optional("kit", FieldValue::id),
            }),
            pickup_radius: fields.number("pickup_radius", 0.1..=3.0),
            preview_bounces: fields.whole("preview_bounces", 0..=8),
            teams: ["first_team", "second_team"].map(|key| {
                fields.section(key, |team| TeamStyle {
                    name: team.required("name", |name| name.line(20)).unwrap_or_default(),
                    color: team.required("color", FieldValue::color).unwrap_or_default(),
                })
            }),
            bot_names: names.unwrap_or_default(),
            handling: InputTuning::read(fields),
        }
    }
}
