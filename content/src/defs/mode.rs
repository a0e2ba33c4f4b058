use std::ops::Range;

use crate::{
    ContentKind, FieldValue, Id, Kit, LobbyRules, MAX_CLOCK_SECONDS, MAX_FIRST_TO, MAX_SEATS, Map,
    MusicPiece, PartyMatch, Problem, SourceFile, Sources, Tuning, WaveSettings, Weapon,
    fields::read, ticks, toml_tables,
};

toml_tables! {
    #[derive(Clone, Debug)]
    pub struct Mode in ContentKind::Mode {
        pub name: String = name(),
        /// One line for the lobby.
        pub summary: String = optional("summary", |text| text.line(100)).unwrap_or_default(),
        /// The rule that runs this mode. With none, `kills`.
        pub rule: String =
            optional("rule", |rule| rule.line(40)).unwrap_or("kills".to_owned()).to_lowercase(),
        pub rule_span: Range<usize> = span_of("rule"),
        /// The map that was made for it. Choosing the mode chooses the map.
        pub map: Option<Id<Map>> = optional_id("map"),
        /// Whether there are two teams.
        pub teams: bool = flag_or("teams", false),
        /// The most players. A room has the fewer of these and its map's.
        pub seats: usize = whole_or("seats", 2..=MAX_SEATS as u8, MAX_SEATS as u8).into(),
        /// Whether bots take every seat that is free when a match with teams begins.
        pub fills_seats: bool = flag_or("fill_seats", false),
        /// The seconds that a match lasts, or each of its rounds.
        pub clock_seconds: u32 = whole("clock", 1..=MAX_CLOCK_SECONDS),
        /// The score that ends the match early, or 0 for none.
        pub target: u32 = whole_or("target", 0..=100_000, 0),
        /// The rounds that win a match. With 1 it has no rounds.
        pub first_to: u8 = whole_or("first_to", 1..=MAX_FIRST_TO, 1),
        /// Whether each round is on another map, unless the host says otherwise.
        pub new_arenas: bool = flag_or("new_arenas", false),
        /// Whether the losers of a round each take a card.
        pub deals_cards: bool = flag_or("cards", false),
        /// Its short form. A party plays only the modes that have this.
        pub party: Option<PartyMatch> = optional_section("party", PartyMatch::read),
        /// House rules: the lobby's other settings, which choosing the mode sets too.
        pub lobby: Option<LobbyRules> = optional_section("lobby", LobbyRules::read),
        /// What each deed is worth.
        pub points: PointValues = section("points", PointValues::read),
        /// What every orb spawns with, unless the host chooses another.
        pub weapon: Option<Id<Weapon>> = optional_id("weapon"),
        /// Whether there are power-ups, unless the host says otherwise.
        pub power_ups: bool = flag_or("power_ups", true),
        /// Whether there are weapon pickups, unless the host says otherwise.
        pub weapon_pickups: bool = flag_or("weapon_pickups", true),
        /// Plays in place of the player's choice of track.
        pub music: Option<Id<MusicPiece>> = optional_id("music"),
        /// The kits of equal bands of the arena, from a team's own end to the other's.
        pub shades: Vec<Id<Kit>> = optional_list("shades", 1..=8, FieldValue::id),
        /// How long their portal must be held.
        pub capture_ticks: u32 = ticks_or("capture_time", 0.1..=60.0, 1.5),
        /// The weapons that the `ladder` rule leads through.
        pub ladder: Vec<Id<Weapon>> = optional_list("ladder", 1..=64, FieldValue::id),
        /// Whether the walls close in, unless the host says otherwise.
        pub shrinking: bool = flag_or("shrinking", false),
        /// The seconds after which a shot turns on its shooter, bounced or not. With none, it takes a
        /// bounce.
        pub arming_ticks: Option<u32> =
            optional("arm_after", |age| age.number(0.1..=60.0)).map(ticks),
        /// The share of its damage that a weapon does to its own user, or to a friend.
        pub self_damage: f32 = number_or("self_damage", 0.0..=1.0, 1.0),
        /// A factor on the damage of every weapon. With 0, nobody is killed.
        pub damage: f32 = number_or("damage", 0.0..=5.0, 1.0),
        /// The speed that every hit adds to its victim, on top of its weapon's knockback.
        pub shove: f32 = number_or("shove", 0.0..=60.0, 0.0),
        /// How its drones come, and what they are worth.
        pub waves: Option<WaveSettings> = optional_section("waves", WaveSettings::read),
        /// The keys of the game's tuning that differ in this mode.
        pub tuning: Option<Tuning> = optional("tuning", read_tuning),
        /// The rule's own numbers.
        pub parameters: Vec<ModeParameter> =
            section("parameters", |table| table.each(ModeParameter::read)),
    }

    #[derive(Clone, Copy, Debug)]
    pub struct PointValues {
        /// For a kill with no bounce.
        pub straight: i32 = whole_or("straight", -100..=100, 1),
        /// For a kill off a wall.
        pub bank: i32 = whole_or("bank", -100..=100, 2),
        /// For killing yourself.
        pub own_shot: i32 = whole_or("own_shot", -100..=100, -1),
        /// For killing a friend.
        pub teammate: i32 = whole_or("teammate", -100..=100, -1),
        /// For each second alone on the hill.
        pub hill: i32 = whole_or("hill", 0..=100, 1),
        /// For a capture or a goal.
        pub capture: i32 = whole_or("capture", 0..=100, 1),
    }
}

#[derive(Clone, Debug)]
pub struct ModeParameter {
    pub key: String,
    pub value: f32,
    pub span: Range<usize>,
}

impl Mode {
    /// Reads one file, which may name the definitions in `sources`.
    pub fn parse(file: &SourceFile, sources: &Sources) -> (Self, Vec<Problem>) {
        read(file, sources)
    }

    /// Whether the mode, and not the host, says what an orb holds.
    pub fn hands_out_weapons(&self) -> bool {
        !self.ladder.is_empty() || !self.shades.is_empty()
    }
}

fn read_tuning(table: FieldValue<'_>) -> Option<Tuning> {
    if table.has_key("defaults") {
        return table.reject(
            "a mode cannot change a room's defaults",
            "give the mode a `map` or a `weapon`",
        );
    }
    let (usual, own): (Tuning, Tuning) = table.laid_over("game")?;
    if own.orb.radius != usual.orb.radius {
        let fix = "change it in tuning/game.toml, against which the maps are checked";
        return table.reject("a mode cannot change the radius of an orb", fix);
    }
    Some(own)
}

impl ModeParameter {
    fn read(key: &str, value: FieldValue<'_>) -> Option<Self> {
        Some(Self { key: key.to_owned(), value: value.number(-1e6..=1e6)?, span: value.span() })
    }
}
