use crate::{Color, ContentKind, Definition, FieldValue, Id, Stat, Stats, TableReader, Weapon};

/// The most weapons that an orb carries.
pub const MAX_INVENTORY: usize = 3;

/// An inventory with stats of its own: what a player picks in the lobby, or a shade in Portals.
#[derive(Clone, Debug)]
pub struct Kit {
    pub name: String,
    pub color: Color,
    /// In the order that Swap goes through them.
    pub weapons: Vec<Id<Weapon>>,
    pub stats: Stats,
    /// Whether the lobby offers it.
    pub is_offered: bool,
}

impl Definition for Kit {
    const KIND: ContentKind = ContentKind::Kit;

    fn read(fields: &mut TableReader<'_>) -> Self {
        let weapons = fields
            .about("Their ids, in the order that Swap goes through them.")
            .required("weapons", |list| {
                let weapons = list.list(1..=MAX_INVENTORY, FieldValue::id)?;
                match (1..weapons.len()).any(|later| weapons[..later].contains(&weapons[later])) {
                    true => list.reject("`weapons` names a weapon twice", "remove one of the two"),
                    false => Some(weapons),
                }
            });
        Self {
            name: fields.name(),
            color: fields.about("The kit's color.").color_or("color", Color::WHITE),
            weapons: weapons.unwrap_or_default(),
            stats: Stats::NEUTRAL
                .with(
                    Stat::Damage,
                    fields.about("A factor on damage.").number_or("damage", 0.0..=5.0, 1.0),
                )
                .with(
                    Stat::Knockback,
                    fields.about("A factor on knockback.").number_or("knockback", 0.0..=5.0, 1.0),
                )
                .with(
                    Stat::Speed,
                    fields.about("A factor on top speed.").number_or("speed", 0.1..=2.0, 1.0),
                ),
            is_offered: fields.about("Whether the lobby offers it.").flag_or("in_lobby", true),
        }
    }
}
