use crate::{Color, ContentKind, FieldValue, Id, toml_tables};

toml_tables! {
    /// One kind of drone. With none of its optional parts, it flies straight at the nearest orb.
    #[derive(Clone, Debug)]
    pub struct DroneKind in ContentKind::Drone {
        pub name: String = name(),
        /// How to deal with it, shown when it first comes.
        pub hint: String = optional("hint", |hint| hint.line(60)).unwrap_or_default(),
        /// In meters.
        pub radius: f32 = number_or("radius", 0.1..=1.5, 0.4),
        /// The damage that destroys it.
        pub health: u16 = whole_or("health", 1..=10_000, 25),
        /// In meters a second.
        pub speed: f32 = number("speed", 0.1..=30.0),
        /// The degrees that it turns in a second.
        pub turn_degrees_per_second: f32 = number_or("turn_speed", 5.0..=3600.0, 240.0),
        /// How far to one side of its prey it heads, which makes it spiral in.
        pub veer_degrees: f32 = number_or("veer", 0.0..=85.0, 0.0),
        /// What it does to the orb that it rams, which is its own end.
        pub damage: u16 = whole("damage", 1..=10_000),
        /// The speed that ramming adds to the orb.
        pub knockback: f32 = number_or("knockback", 0.0..=40.0, 10.0),
        /// For destroying it.
        pub points: i32 = whole_or("points", 0..=10_000, 10),
        /// The degrees that the shield in front of it covers, which stops shots.
        pub shield_degrees: f32 = number_or("shield", 0.0..=300.0, 0.0),
        /// It stops, takes aim, and dashes in a straight line.
        pub lunge: Option<DroneLunge> = optional_section("lunge", DroneLunge::read),
        /// What it bursts into when it is destroyed.
        pub brood: Option<DroneOffspring> = optional("brood", DroneOffspring::read),
        /// How it comes in waves. With none, it comes only as another's brood.
        pub pack: Option<DronePack> = optional_section("pack", DronePack::read),
        /// Its body's color.
        pub color: Color = color_or("color", Color::WHITE),
        /// The corners of its body, one of which leads.
        pub sides: u8 = whole_or("sides", 3..=8, 3),
    }

    /// It stops, takes aim, and dashes in a straight line.
    #[derive(Clone, Copy, Debug)]
    pub struct DroneLunge {
        /// How near its prey must be.
        pub range: f32 = number("range", 0.5..=50.0),
        /// How long it takes aim.
        pub wind_up_ticks: u32 = ticks("wind_up", 0.05..=10.0),
        /// The dash's, in meters a second.
        pub speed: f32 = number("speed", 0.5..=30.0),
        /// How long it dashes.
        pub ticks: u32 = ticks("lasts", 0.05..=10.0),
        /// The time before it can lunge again.
        pub rest_ticks: u32 = ticks_or("rest", 0.0..=30.0, 1.0),
    }

    /// How it comes in waves: several from one spot.
    #[derive(Clone, Copy, Debug)]
    pub struct DronePack {
        /// The first wave that it can be in.
        pub from_wave: u32 = whole_or("from_wave", 1..=1000, 1),
        /// How many come from one spot.
        pub count: u8 = whole_or("count", 1..=250, 1),
        /// The time from one to the next, which strings them out in a line.
        pub gap_ticks: u32 = ticks_or("gap", 0.0..=5.0, 0.3),
        /// What the pack takes of a wave's budget.
        pub cost: f32 = number_or("cost", 0.1..=1000.0, 1.0),
    }
}

/// What it bursts into when it is destroyed.
#[derive(Clone, Copy, Debug)]
pub struct DroneOffspring {
    pub kind: Id<DroneKind>,
    pub count: u8,
    /// How long they are harmless, and cannot be hit.
    pub hatch_ticks: u32,
}

impl DroneOffspring {
    fn read(value: FieldValue<'_>) -> Option<Self> {
        value.table(|brood| {
            let kind =
                brood.about("The id of what it bursts into.").required("drone", FieldValue::id);
            let count = brood.about("How many.").whole("count", 1..=16);
            let hatch_ticks = brood
                .about("How long they are harmless, and cannot be hit.")
                .ticks_or("hatch", 0.05..=10.0, 0.3);
            Some(Self { kind: kind?, count, hatch_ticks })
        })
    }
}
