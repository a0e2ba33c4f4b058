//! Every definition that a room can use.

use std::sync::Arc;

use crate::{
    Appearance, AudioMix, BotSkill, Card, Catalog, CatalogEntry, ContentKind, Definition,
    DroneKind, Effects, FloorKind, Id, Kit, MAX_CARD_KINDS, MAX_OBJECT_KINDS, MAX_TOTAL_BYTES, Map,
    Material, Mode, MusicPiece, ObjectKind, OrbBody, Palette, PowerUp, Problem, Sound, SourceFile,
    Sources, Tuning, Weapon, fields::read_entry, problem::drop_inherited,
};

const MAX_PROBLEMS: usize = 2000;

#[derive(Clone, Debug)]
pub struct Content {
    pub weapons: Catalog<Weapon>,
    pub kits: Catalog<Kit>,
    pub cards: Catalog<Card>,
    pub maps: Catalog<Map>,
    pub materials: Catalog<Material>,
    pub floors: Catalog<FloorKind>,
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
    /// The game's, or in the content that [`for_mode`](Self::for_mode) gives, the mode's.
    pub tuning: CatalogEntry<crate::TuningFile>,
    pub effects: CatalogEntry<Effects>,
    pub theme: CatalogEntry<crate::Theme>,
    pub sources: Sources,
    /// The mode whose tuning stands in for the game's, and the game's.
    tuned_for: Option<(Id<Mode>, Tuning)>,
}

impl Content {
    /// Parses every file. A value that has a problem is replaced by a harmless one, so that later
    /// checks can still run; play the content only if the list is empty.
    pub fn parse(sources: Sources) -> (Self, Vec<Problem>) {
        let mut parser =
            ContentParser { sources: &sources, problems: Vec::new(), inherited_bytes: 0 };
        let content = Self {
            weapons: parser.catalog(),
            kits: parser.catalog(),
            cards: parser.catalog(),
            maps: parser.catalog(),
            materials: parser.catalog(),
            floors: parser.catalog(),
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
            tuned_for: None,
        };
        let limits = [(ContentKind::Object, MAX_OBJECT_KINDS), (ContentKind::Card, MAX_CARD_KINDS)];
        for (kind, limit) in limits {
            if let Some(extra) = sources.of_kind(kind).nth(limit) {
                let message = format!("the content is over the limit of {limit} {}", kind.folder());
                parser.problems.push(Problem::about(extra.label(), message, "remove some"));
            }
        }
        drop_inherited(&mut parser.problems);
        (content, parser.problems)
    }

    /// The same content with the tuning that holds in `mode`.
    pub fn for_mode(self: &Arc<Self>, mode: Id<Mode>) -> Arc<Self> {
        let own = self.modes[mode].tuning.as_ref();
        if self.tuned_for.as_ref().map(|(tuned, _)| *tuned) == own.map(|_| mode) {
            return self.clone();
        }
        let mut content = Self::clone(self);
        let usual =
            content.tuned_for.take().map_or(self.tuning.numbers.clone(), |(_, usual)| usual);
        content.tuning.def.numbers = own.unwrap_or(&usual).clone();
        content.tuned_for = own.map(|_| (mode, usual));
        Arc::new(content)
    }

    /// Whether both come from one parse, whatever mode each is tuned for.
    pub fn is_same_load(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.weapons.entries, &other.weapons.entries)
    }

    /// Whether a match on the map with this id could go on across a change from `other`. Other maps
    /// may differ. All other ids are the same, and so is every definition that the rules read.
    pub fn plays_like(&self, other: &Self, map: &str) -> bool {
        fn rule_relevant(file: &SourceFile) -> (ContentKind, &str, Option<&str>) {
            use ContentKind::{
                Card, Drone, Floor, Kit, Map, Material, Mode, Object, PowerUp, Tuning, Weapon,
            };
            let rules =
                [Weapon, Card, Drone, Kit, Map, Material, Floor, Mode, Object, PowerUp, Tuning];
            (file.kind, &file.id, rules.contains(&file.kind).then_some(&file.text))
        }
        let [ours, theirs] = [self, other].map(|content| {
            let others = content.sources.layers().filter(|file| file.kind != ContentKind::Map);
            let map = content.maps.find(map).map(|id| &content.maps[id].file);
            let with_bases = map.into_iter().flat_map(|file| [file].into_iter().chain(&file.bases));
            others.chain(with_bases).map(rule_relevant)
        });
        ours.eq(theirs)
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
    /// A base is parsed again for each file that starts from it.
    inherited_bytes: usize,
}

impl ContentParser<'_> {
    fn catalog<T: Definition>(&mut self) -> Catalog<T> {
        self.check_covered::<T>();
        let mut entries: Vec<_> = self.sources.of_kind(T::KIND).map(|f| self.entry(f)).collect();
        if entries.is_empty() {
            entries.push(self.missing("any"));
        }
        Catalog { kind: T::KIND, entries: entries.into() }
    }

    /// The definition of a kind that has just one file.
    fn only<T: Definition>(&mut self, id: &str) -> CatalogEntry<T> {
        self.check_covered::<T>();
        for stray in self.sources.of_kind(T::KIND).filter(|file| file.id != id) {
            let fix = format!("name it {id}.toml");
            self.problems.push(Problem::about(stray.label(), "this file is never read", fix));
        }
        match self.sources.get(T::KIND, id) {
            Some(file) => self.entry(file),
            None => self.missing(id),
        }
    }

    /// A file answers for its own mistakes, even where another covers it.
    fn check_covered<T: Definition>(&mut self) {
        for file in self.sources.covered(T::KIND) {
            self.entry::<T>(file);
        }
    }

    fn entry<T: Definition>(&mut self, file: &SourceFile) -> CatalogEntry<T> {
        let bases = self.sources.bases_of(file).unwrap_or_default();
        let bytes: usize = bases.iter().map(|base| base.text.len()).sum();
        if self.inherited_bytes + bytes > MAX_TOTAL_BYTES {
            let message = "what all files take from their bases is over the limit of 8 MiB";
            self.problems.push(Problem::about(file.label(), message, "extend smaller files"));
            return read_entry(
                &SourceFile { text: "".into(), ..file.clone() },
                &Sources::default(),
            )
            .0;
        }
        self.inherited_bytes += bytes;
        let (entry, problems) = read_entry(file, self.sources);
        // Each broken file is still named, so that it can be left out.
        let room = MAX_PROBLEMS.saturating_sub(self.problems.len()).max(1);
        self.problems.extend(problems.into_iter().take(room));
        entry
    }

    fn missing<T: Definition>(&mut self, id: &str) -> CatalogEntry<T> {
        let file = SourceFile::new(T::KIND, id, "");
        let message = format!("the content has no {}", T::KIND.noun());
        self.problems.push(Problem::about(file.label(), message, "add one"));
        read_entry(&file, self.sources).0
    }
}
