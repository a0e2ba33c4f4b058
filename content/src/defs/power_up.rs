use crate::{
    Color, Kind,
    fields::{Definition, Fields},
    ticks,
};

#[derive(Clone, Debug)]
pub struct PowerUp {
    pub name: String,
    pub color: Color,
    pub boost: Boost,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Boost {
    Health { amount: u16 },
    Shield { hits: u8 },
    Speed { factor: f32, ticks: u32 },
    Bounce { extra: u8, ticks: u32 },
}

type ReadBoost = fn(&mut Fields<'_>) -> Boost;

const EFFECTS: &[(&str, ReadBoost)] = &[
    ("health", |fields| Boost::Health { amount: fields.whole("amount", 1..=10_000) }),
    ("shield", |fields| Boost::Shield { hits: fields.whole("amount", 1..=9) }),
    ("speed", |fields| Boost::Speed {
        factor: fields.number("amount", 0.1..=3.0),
        ticks: lasts(fields),
    }),
    ("bounce", |fields| Boost::Bounce {
        extra: fields.whole("amount", 1..=32),
        ticks: lasts(fields),
    }),
];

fn lasts(fields: &mut Fields<'_>) -> u32 {
    ticks(fields.number("lasts", 0.1..=600.0))
}

/// Without a known effect, its other keys can be neither judged nor called unknown.
fn unknown_effect(fields: &mut Fields<'_>) -> Boost {
    fields.optional("amount", |_| Some(()));
    fields.optional("lasts", |_| Some(()));
    Boost::Health { amount: 1 }
}

impl Definition for PowerUp {
    const KIND: Kind = Kind::PowerUp;

    fn read(fields: &mut Fields<'_>) -> Self {
        let read_boost = fields.required("effect", |effect| effect.choice(EFFECTS));
        Self {
            name: fields.name(),
            color: fields.color_or("color", Color::WHITE),
            boost: read_boost.unwrap_or(unknown_effect)(fields),
        }
    }
}
