use std::ops::Range;

use crate::{
    ContentKind, Id, Kit, MAX_SEATS, Map, MusicPiece, WaveSettings, Weapon,
    fields::{Definition, FieldValue, TableReader},
    ticks,
};

/// The longest match: a day.
pub const MAX_CLOCK_SECONDS: u32 = 86_400;

#[derive(Clone, Debug)]
pub struct Mode {
    pub name: String,
    /// One line for the lobby.
    pub summary: String,
    /// Which of the rules' registered implementations runs this mode.
    pub rule: String,
    pub rule_span: Range<usize>,
    /// The map that was made for it. Choosing the mode chooses the map.
    pub map: Option<Id<Map>>,
    pub teams: bool,
    pub seats: usize,
    /// Whether bots take every seat that is free when a match with teams begins.
    pub fills_seats: bool,
    pub clock_seconds: u32,
    /// The score that ends the match early, or 0 for none.
    pub target: u32,
    pub points: PointValues,
    pub weapon_pickups: bool,
    /// Plays in place of the player's choice of track.
    pub music: Option<Id<MusicPiece>>,
    /// The weapons that the `ladder` rule leads through.
    pub ladder: Vec<Id<Weapon>>,
    /// The kits of equal bands of the arena, from a team's own end to the other's.
    pub shades: Vec<Id<Kit>>,
    /// How long their portal must be held.
    pub capture_ticks: u32,
    /// Whether the walls close in, unless the host says otherwise.
    pub shrinking: bool,
    /// The age at which a shot turns on its shooter, bounced or not. With none, it takes a bounce.
    pub arming_ticks: Option<u32>,
    /// The share of its damage that a weapon does to its own user, or to a friend.
    pub self_damage: f32,
    /// A factor on the damage of every weapon. With 0, nobody is killed.
    pub damage: f32,
    /// The speed that every hit adds to its victim, on top of its weapon's knockback.
    pub shove: f32,
    pub waves: Option<WaveSettings>,
    /// The `[parameters]` table. Only the rule knows which keys belong there.
    pub parameters: Vec<ModeParameter>,
}

#[derive(Clone, Debug)]
pub struct ModeParameter {
    pub key: String,
    pub value: f32,
    pub span: Range<usize>,
}

#[derive(Clone, Copy, Debug)]
pub struct PointValues {
    pub straight: i32,
    pub bank: i32,
    pub own_shot: i32,
    pub teammate: i32,
    /// For each second alone on the hill.
    pub hill: i32,
    pub capture: i32,
}

impl Mode {
    /// Whether the mode, and not the host, says what an orb holds.
    pub fn hands_out_weapons(&self) -> bool {
        !self.ladder.is_empty() || !self.shades.is_empty()
    }
}

impl Definition for Mode {
    const KIND: ContentKind = ContentKind::Mode;

    fn read(fields: &mut TableReader<'_>) -> Self {
        let name = fields.name();
        let summary = fields.optional("summary", |summary| summary.line(100)).unwrap_or_default();
        let rule =
            fields.optional("rule", |rule| Some((rule.line(40)?.to_lowercase(), rule.span())));
        let (rule, rule_span) = rule.unwrap_or(("kills".to_owned(), 0..0));
        Self {
            name,
            summary,
            rule,
            rule_span,
            map: fields.optional("map", FieldValue::id),
            teams: fields.flag_or("teams", false),
            seats: fields.whole_or("seats", 2..=MAX_SEATS as u8, MAX_SEATS as u8).into(),
            fills_seats: fields.flag_or("fill_seats", false),
            clock_seconds: fields.whole("clock", 1..=MAX_CLOCK_SECONDS),
            target: fields.whole_or("target", 0..=100_000, 0),
            points: fields.section("points", |points| PointValues {
                straight: points.whole_or("straight", -100..=100, 1),
                bank: points.whole_or("bank", -100..=100, 2),
                own_shot: points.whole_or("own_shot", -100..=100, -1),
                teammate: points.whole_or("teammate", -100..=100, -1),
                hill: points.whole_or("hill", 0..=100, 1),
                capture: points.whole_or("capture", 0..=100, 1),
            }),
            weapon_pickups: fields.flag_or("weapon_pickups", true),
            music: fields.optional("music", FieldValue::id),
            shades: fields
                .optional("shades", |list| list.list(1..=8, FieldValue::id))
                .unwrap_or_default(),
            capture_ticks: ticks(fields.number_or("capture_time", 0.1..=60.0, 1.5)),
            ladder: fields
                .optional("ladder", |list| list.list(1..=64, FieldValue::id))
                .unwrap_or_default(),
            shrinking: fields.flag_or("shrinking", false),
            arming_ticks: fields.optional("arm_after", |age| age.number(0.1..=60.0)).map(ticks),
            self_damage: fields.number_or("self_damage", 0.0..=1.0, 1.0),
            damage: fields.number_or("damage", 0.0..=5.0, 1.0),
            shove: fields.number_or("shove", 0.0..=60.0, 0.0),
            waves: fields.optional("waves", WaveSettings::read),
            parameters: fields.section("parameters", |table| {
                table.each(|key, value| {
                    let (key, span) = (key.to_owned(), value.span());
                    Some(ModeParameter { key, value: value.number(-1e6..=1e6)?, span })
                })
            }),
        }
    }
}
