use std::ops::Deref;

use crate::{
    BotSkill, ContentKind, Definition, Id, Kit, Map, Mode, TableReader, Tuning, Weapon, toml_tables,
};

/// All of `tuning/game.toml`.
#[derive(Clone, Debug)]
pub struct TuningFile {
    pub(crate) numbers: Tuning,
    pub defaults: RoomDefaults,
}

toml_tables! {
    /// What a new room starts with.
    #[derive(Clone, Copy, Debug)]
    pub struct RoomDefaults {
        /// The id of the mode.
        pub mode: Id<Mode> = id("mode"),
        /// The id of the map.
        pub map: Id<Map> = id("map"),
        /// The id of the starting weapon.
        pub weapon: Id<Weapon> = id("weapon"),
        /// The id of the bots' skill.
        pub skill: Id<BotSkill> = id("skill"),
        /// What a person has until they choose. With none, the first that is offered.
        pub kit: Option<Id<Kit>> = optional_id("kit"),
    }
}

impl Definition for TuningFile {
    const KIND: ContentKind = ContentKind::Tuning;

    fn read(fields: &mut TableReader<'_>) -> Self {
        Self {
            numbers: Tuning::read(fields),
            defaults: fields
                .about("What a new room starts with.")
                .section("defaults", RoomDefaults::read),
        }
    }
}

impl Deref for TuningFile {
    type Target = Tuning;

    fn deref(&self) -> &Tuning {
        &self.numbers
    }
}
