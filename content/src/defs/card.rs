//! What a loser takes between the rounds of a draft.

use crate::{Color, ContentKind, Id, ShotBehaviors, Sound, Stat, Stats, TableReader, toml_tables};

/// The most that one player holds.
pub const MAX_CARDS: usize = 16;

const FACTOR: std::ops::RangeInclusive<f32> = 0.05..=10.0;

toml_tables! {
    #[derive(Clone, Debug)]
    pub struct Card in ContentKind::Card {
        pub name: String = name(),
        /// What it gives, in one line.
        pub summary: String = required("summary", |text| text.line(80)).unwrap_or_default(),
        /// What it costs, in one line.
        pub price: String = optional("price", |text| text.line(50)).unwrap_or_default(),
        /// The card's color.
        pub color: Color = color_or("color", Color::WHITE),
        /// What taking it sounds like, in place of `card`.
        pub sound: Option<Id<Sound>> = optional_id("sound"),
        /// How many of it one player can hold.
        pub stacks: u8 = whole_or("stacks", 1..=MAX_CARDS as u8, 2),
        pub stats: Stats = flattened(read_stats),
        /// Hits that its holder shrugs off in each round.
        pub shield: u8 = whole_or("shield", 0..=9, 0),
        /// What it changes about its holder's gun.
        pub gun: GunChanges = section("gun", GunChanges::read),
        /// What it changes about its holder's shots.
        pub shot: Option<ShotChanges> = optional_section("shot", ShotChanges::read),
        /// What it changes about its holder's deflect.
        pub deflect: Option<DeflectChanges> = optional_section("deflect", DeflectChanges::read),
    }

    /// `reload` is a factor, and the rest are added.
    #[derive(Clone, Copy, Debug)]
    pub struct GunChanges {
        /// Rounds added to the magazine.
        pub ammo: i8 = whole_or("ammo", -20..=20, 0),
        /// A factor on the time that a round takes to come back.
        pub reload: f32 = number_or("reload", FACTOR, 1.0),
        /// Shots added to each pull.
        pub pellets: u8 = whole_or("pellets", 0..=8, 0),
        /// Degrees added from the first pellet to the last.
        pub spread_degrees: f32 = number_or("spread", 0.0..=180.0, 0.0),
        /// Barrels added, which point evenly all round.
        pub barrels: u8 = whole_or("barrels", 0..=7, 0),
        /// Added to the speed at which a pull pushes the shooter back.
        pub recoil: f32 = number_or("recoil", 0.0..=40.0, 0.0),
    }

    /// `bounces` and the behaviors are added, and the rest are factors.
    #[derive(Clone, Copy, Debug)]
    pub struct ShotChanges {
        /// A factor on its speed.
        pub speed: f32 = number_or("speed", FACTOR, 1.0),
        /// A factor on how long it flies.
        pub life: f32 = number_or("life", FACTOR, 1.0),
        /// A factor on its radius.
        pub radius: f32 = number_or("radius", FACTOR, 1.0),
        /// Bounces added.
        pub bounces: i8 = whole_or("bounces", -32..=32, 0),
        pub behaviors: ShotBehaviors = flattened(ShotBehaviors::read),
    }

    /// `window` and `recharge` are factors, and the rest are added.
    #[derive(Clone, Copy, Debug)]
    pub struct DeflectChanges {
        /// A factor on how long it is open.
        pub window: f32 = number_or("window", FACTOR, 1.0),
        /// A factor on the time until the next.
        pub recharge: f32 = number_or("recharge", FACTOR, 1.0),
        /// Meters added to its reach.
        pub reach: f32 = number_or("reach", 0.0..=3.0, 0.0),
        /// Shots added to each that it sends back.
        pub fan: u8 = whole_or("fan", 0..=4, 0),
        /// Added to the speed at which the orb moves while it is open.
        pub dash: f32 = number_or("dash", 0.0..=40.0, 0.0),
        /// The rounds that meeting a shot gives.
        pub ammo: u8 = whole_or("ammo", 0..=60, 0),
        /// The hits of shield that meeting a shot gives.
        pub shield: u8 = whole_or("shield", 0..=9, 0),
        /// What becomes of the shots that are sent back.
        pub shot: Option<ShotChanges> = optional_section("shot", ShotChanges::read),
    }
}

fn check_layout(fields: &mut TableReader<'_>) {
    const EFFECTS: [&str; 6] = ["damage", "speed", "shield", "gun", "shot", "deflect"];
    const SECTIONS: [(&str, &[&str]); 3] = [
        ("gun", &["ammo", "reload", "pellets", "spread", "barrels", "recoil"]),
        ("shot", &["life", "radius", "bounces", "split", "pierces", "curve", "homing", "burst"]),
        ("deflect", &["window", "recharge", "reach", "fan", "dash"]),
    ];
    let mut has_effect = EFFECTS.iter().any(|key| fields.has(key));
    for (section, keys) in SECTIONS {
        for key in keys {
            if fields.has(key) {
                has_effect = true;
                let fix = format!("put it under [{section}]");
                fields.forbid(key, &format!("`{key}` belongs in a section"), &fix);
            }
        }
    }
    if !has_effect {
        let fix = format!("give it one of: {}", EFFECTS.join(", "));
        fields.report(0..0, "this card does nothing", &fix);
    }
}

fn read_stats(fields: &mut TableReader<'_>) -> Stats {
    check_layout(fields);
    Stats::NEUTRAL
        .with(
            Stat::Damage,
            fields.about("A factor on its holder's damage.").number_or("damage", 0.1..=5.0, 1.0),
        )
        .with(
            Stat::Speed,
            fields.about("A factor on its holder's top speed.").number_or("speed", 0.5..=2.0, 1.0),
        )
}

impl Card {
    /// Whether it would do nothing good in a match with no deflecting.
    pub fn needs_deflect(&self) -> bool {
        self.deflect.is_some_and(|it| it.recharge <= 1.0 || it.window > 1.0)
    }
}
