//! The reader of each kind, for learning its keys.

use crate::{
    Appearance, AudioMix, BotSkill, Card, ContentKind, Definition, DroneKind, Effects, FloorKind,
    Kit, Map, Material, Mode, MusicPiece, ObjectKind, OrbBody, Palette, PowerUp, Sound,
    TableReader, Theme, TuningFile, Weapon,
};

pub(crate) fn reader_of(kind: ContentKind) -> fn(&mut TableReader<'_>) {
    match kind {
        ContentKind::Weapon => read::<Weapon>,
        ContentKind::Kit => read::<Kit>,
        ContentKind::Map => read::<Map>,
        ContentKind::Mode => read::<Mode>,
        ContentKind::PowerUp => read::<PowerUp>,
        ContentKind::Drone => read::<DroneKind>,
        ContentKind::Skill => read::<BotSkill>,
        ContentKind::Appearance => read::<Appearance>,
        ContentKind::Body => read::<OrbBody>,
        ContentKind::Palette => read::<Palette>,
        ContentKind::Sound => read::<Sound>,
        ContentKind::Tuning => read::<TuningFile>,
        ContentKind::Effects => read::<Effects>,
        ContentKind::Theme => read::<Theme>,
        ContentKind::Music => read::<MusicPiece>,
        ContentKind::Mix => read::<AudioMix>,
        ContentKind::Object => read::<ObjectKind>,
        ContentKind::Material => read::<Material>,
        ContentKind::Floor => read::<FloorKind>,
        ContentKind::Card => read::<Card>,
    }
}

fn read<T: Definition>(fields: &mut TableReader<'_>) {
    T::read(fields);
}
