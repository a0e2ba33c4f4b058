use crate::{Color, ContentKind, Definition, Stat, TableReader};

#[derive(Clone, Debug)]
pub struct PowerUp {
    pub name: String,
    pub color: Color,
    pub boost: PowerUpEffect,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PowerUpEffect {
    Health { amount: u16 },
    Shield { hits: u8 },
    Timed { stat: Stat, amount: f32, ticks: u32 },
}

type ReadBoost = fn(&mut TableReader<'_>) -> PowerUpEffect;

const EFFECTS: &[(&str, ReadBoost)] = &[
    ("health", |fields| PowerUpEffect::Health { amount: fields.whole("amount", 1..=10_000) }),
    ("shield", |fields| PowerUpEffect::Shield { hits: fields.whole("amount", 1..=9) }),
    ("speed", |fields| timed(Stat::Speed, fields.number("amount", 0.1..=3.0), fields)),
    ("bounce", |fields| timed(Stat::Bounces, fields.whole("amount", 1..=32_u8).into(), fields)),
    ("damage", |fields| timed(Stat::Damage, fields.number("amount", 0.0..=5.0), fields)),
    ("knockback", |fields| timed(Stat::Knockback, fields.number("amount", 0.0..=5.0), fields)),
];

fn timed(stat: Stat, amount: f32, fields: &mut TableReader<'_>) -> PowerUpEffect {
    PowerUpEffect::Timed {
        stat,
        amount,
        ticks: fields.about("How long it holds.").ticks("lasts", 0.1..=600.0),
    }
}

/// Without a known effect, its other keys can be neither judged nor called unknown.
fn unknown_effect(fields: &mut TableReader<'_>) -> PowerUpEffect {
    fields.optional("amount", |_| Some(()));
    fields.optional("lasts", |_| Some(()));
    PowerUpEffect::Health { amount: 1 }
}

impl Definition for PowerUp {
    const KIND: ContentKind = ContentKind::PowerUp;

    fn read(fields: &mut TableReader<'_>) -> Self {
        let read_boost =
            fields.about("What it does.").required("effect", |effect| effect.choice(EFFECTS));
        let name = fields.name();
        let color = fields.about("Its pickup's color.").color_or("color", Color::WHITE);
        fields.about("The health, hits of shield or bounces that it adds. Otherwise a factor.");
        Self { name, color, boost: read_boost.unwrap_or(unknown_effect)(fields) }
    }
}
