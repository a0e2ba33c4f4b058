//! Every definition that a room can use.

use crate::{
    Appearance, AudioMix, BotSkill, Catalog, CatalogEntry, ContentKind, Definition, DroneKind,
    Effects, Id, Kit, MAX_OBJECT_KINDS, Map, Mode, MusicPiece, ObjectKind, OrbBody, Palette,
    PowerUp, Problem, Sound, SourceFile, Sources, Tuning, Weapon, fields::read,
};

const MAX_PROBLEMS: usize = 2000;

#[derive(Debug)]
pub struct Content {
    pub weapons: Catalog<Weapon>,
    pub kits: Catalog<Kit>,
    pub maps: Catalog<Map>,
    pub modes: Catalog<Mode>,
    pub objects: Catalog<ObjectKind>,
    pub power_ups: Catalog<PowerUp>,
    pub drones: Catalog<DroneKind>,
    pub skills: Catalog<BotSkill>,
    pub appearances: Catalog<Appearance>,
    pub bodies: Catalog<OrbBody>,
    pub palettes: Catalog<Palette>,
    pub sounds: Catalog<Sound>,
    pub music: Catalog<MusicPiece>,
    pub mix: CatalogEntry<AudioMix>,
    pub tuning: CatalogEntry<Tuning>,
    pub effects: CatalogEntry<Effects>,
    pub theme: CatalogEntry<crate::Theme>,
    pub sources: Sources,
}

impl Content {
    /// Parses every file. A value that has a problem is replaced by a harmless one, so that later
    /// checks can still run; play the content only if the list is empty.
    pub fn parse(sources: Sources) -> (Self, Vec<Problem>) {
        let mut parser = ContentParser { sources: &sources, problems: Vec::new() };
        let content = Self {
            weapons: parser.catalog(),
            kits: parser.catalog(),
            maps: parser.catalog(),
            modes: parser.catalog(),
            objects: parser.catalog(),
            power_ups: parser.catalog(),
            drones: parser.catalog(),
            skills: parser.catalog(),
            appearances: parser.catalog(),
            bodies: parser.catalog(),
            palettes: parser.catalog(),
            sounds: parser.catalog(),
            music: parser.catalog(),
            mix: parser.only("game"),
            tuning: parser.only("game"),
            effects: parser.only("game"),
            theme: parser.only("game"),
            sources: sources.clone(),
        };
        if let Some(extra) = sources.of_kind(ContentKind::Object).nth(MAX_OBJECT_KINDS) {
            let message = format!("the content is over the limit of {MAX_OBJECT_KINDS} objects");
            parser.problems.push(Problem::about(extra.label(), message, "remove some"));
        }
        (content, parser.problems)
    }

    /// Whether a match could go on across a change from `other`: the ids are the same, and so is
    /// every definition that the rules read.
    pub fn plays_like(&self, other: &Self) -> bool {
        fn rule_relevant(file: &SourceFile) -> (ContentKind, &str, Option<&str>) {
            use ContentKind::{Drone, Kit, Map, Mode, Object, PowerUp, Tuning, Weapon};
            let is_rule =
                [Weapon, Drone, Kit, Map, Mode, Object, PowerUp, Tuning].contains(&file.kind);
            (file.kind, &file.id, is_rule.then_some(&file.text))
        }
        self.sources.files().map(rule_relevant).eq(other.sources.files().map(rule_relevant))
    }

    /// The kits that the lobby offers.
    pub fn offered_kits(&self) -> impl Iterator<Item = Id<Kit>> + Clone {
        self.kits.ids().filter(|&kit| self.kits[kit].is_offered)
    }

    /// The content that is built into the game.
    pub fn shipped() -> Self {
        let (content, problems) = Self::parse(Sources::shipped());
        assert!(problems.is_empty(), "{}", crate::Problems(problems));
        content
    }
}

struct ContentParser<'a> {
    sources: &'a Sources,
    problems: Vec<Problem>,
}

impl ContentParser<'_> {
    fn catalog<T: Definition>(&mut self) -> Catalog<T> {
        let mut entries: Vec<_> = self.sources.of_kind(T::KIND).map(|f| self.entry(f)).collect();
        if entries.is_empty() {
            entries.push(self.missing("any"));
        }
        Catalog { kind: T::KIND, entries }
    }

    /// The definition of a kind that has just one file.
    fn only<T: Definition>(&mut self, id: &str) -> CatalogEntry<T> {
        for stray in self.sources.of_kind(T::KIND).filter(|file| file.id != id) {
            let fix = format!("name it {id}.toml");
            self.problems.push(Problem::about(stray.label(), "this file is never read", fix));
        }
        match self.sources.get(T::KIND, id) {
            Some(file) => self.entry(file),
            None => self.missing(id),
        }
    }

    fn entry<T: Definition>(&mut self, file: &SourceFile) -> CatalogEntry<T> {
        let (def, problems) = read(file, self.sources);
        // Each broken file is still named, so that it can be left out.
        let room = MAX_PROBLEMS.saturating_sub(self.problems.len()).max(1);
        self.problems.extend(problems.into_iter().take(room));
        CatalogEntry { file: file.clone(), def }
    }

    fn missing<T: Definition>(&mut self, id: &str) -> CatalogEntry<T> {
        let file = SourceFile::new(T::KIND, id, "");
        let message = format!("the content has no {}", T::KIND.noun());
        self.problems.push(Problem::about(file.label(), message, "add one"));
        CatalogEntry { def: read(&file, self.sources).0, file }
    }
}
