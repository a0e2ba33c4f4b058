use crate::{
    Color, ContentKind, Id,
    fields::{Definition, FieldValue, TableReader},
    ticks,
};

/// One kind of drone. With none of its optional parts, it flies straight at the nearest orb.
#[derive(Clone, Debug)]
pub struct DroneKind {
    pub name: String,
    /// How to deal with it, shown when it first comes.
    pub hint: String,
    pub radius: f32,
    pub health: u16,
    pub speed: f32,
    pub turn_degrees_per_second: f32,
    /// How far to one side of its prey it heads, which makes it spiral in.
    pub veer_degrees: f32,
    /// What it does to the orb that it rams, which is its own end.
    pub damage: u16,
    pub knockback: f32,
    pub points: i32,
    /// The width of the shield in front of it, which stops shots.
    pub shield_degrees: f32,
    pub lunge: Option<DroneLunge>,
    pub brood: Option<DroneOffspring>,
    /// With none, it comes only as another's brood.
    pub pack: Option<DronePack>,
    pub color: Color,
    /// The corners of its body, one of which leads.
    pub sides: u8,
}

/// It stops, takes aim, and dashes in a straight line.
#[derive(Clone, Copy, Debug)]
pub struct DroneLunge {
    /// How near its prey must be.
    pub range: f32,
    pub wind_up_ticks: u32,
    pub speed: f32,
    pub ticks: u32,
    pub rest_ticks: u32,
}

/// What it bursts into when it is destroyed.
#[derive(Clone, Copy, Debug)]
pub struct DroneOffspring {
    pub kind: Id<DroneKind>,
    pub count: u8,
    /// How long they are harmless, and cannot be hit.
    pub hatch_ticks: u32,
}

/// How it comes in waves: several from one spot.
#[derive(Clone, Copy, Debug)]
pub struct DronePack {
    pub from_wave: u32,
    pub count: u8,
    /// The time from one to the next, which strings them out in a line.
    pub gap_ticks: u32,
    /// What the pack takes of a wave's budget.
    pub cost: f32,
}

impl Definition for DroneKind {
    const KIND: ContentKind = ContentKind::Drone;

    fn read(fields: &mut TableReader<'_>) -> Self {
        Self {
            name: fields.name(),
            hint: fields.optional("hint", |hint| hint.line(60)).unwrap_or_default(),
            radius: fields.number_or("radius", 0.1..=1.5, 0.4),
            health: fields.whole_or("health", 1..=10_000, 25),
            speed: fields.number("speed", 0.1..=30.0),
            turn_degrees_per_second: fields.number_or("turn_speed", 5.0..=3600.0, 240.0),
            veer_degrees: fields.number_or("veer", 0.0..=85.0, 0.0),
            damage: fields.whole("damage", 1..=10_000),
            knockback: fields.number_or("knockback", 0.0..=40.0, 10.0),
            points: fields.whole_or("points", 0..=10_000, 10),
            shield_degrees: fields.number_or("shield", 0.0..=300.0, 0.0),
            lunge: fields.optional("lunge", DroneLunge::read),
            brood: fields.optional("brood", DroneOffspring::read),
            pack: fields.optional("pack", DronePack::read),
            color: fields.color_or("color", Color::WHITE),
            sides: fields.whole_or("sides", 3..=8, 3),
        }
    }
}

impl DroneLunge {
    fn read(value: FieldValue<'_>) -> Option<Self> {
        value.table(|lunge| {
            Some(Self {
                range: lunge.number("range", 0.5..=50.0),
                wind_up_ticks: ticks(lunge.number("wind_up", 0.05..=10.0)),
                speed: lunge.number("speed", 0.5..=30.0),
                ticks: ticks(lunge.number("lasts", 0.05..=10.0)),
                rest_ticks: ticks(lunge.number_or("rest", 0.0..=30.0, 1.0)),
            })
        })
    }
}

impl DroneOffspring {
    fn read(value: FieldValue<'_>) -> Option<Self> {
        value.table(|brood| {
            let kind = brood.required("drone", FieldValue::id);
            let count = brood.whole("count", 1..=16);
            let hatch_ticks = ticks(brood.number_or("hatch", 0.05..=10.0, 0.3));
            Some(Self { kind: kind?, count, hatch_ticks })
        })
    }
}

impl DronePack {
    fn read(value: FieldValue<'_>) -> Option<Self> {
        value.table(|pack| {
            Some(Self {
                from_wave: pack.whole_or("from_wave", 1..=1000, 1),
                count: pack.whole_or("count", 1..=250, 1),
                gap_ticks: ticks(pack.number_or("gap", 0.0..=5.0, 0.3)),
                cost: pack.number_or("cost", 0.1..=1000.0, 1.0),
            })
        })
    }
}
