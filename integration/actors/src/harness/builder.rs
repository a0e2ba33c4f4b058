//! Choosing a test room's content, settings and bots.

use bankshot_analysis::simulate::Simulation;
use bankshot_content::{ContentKind, SourceFile, Sources};
use bankshot_host::RoomConfig;
use bankshot_rules::{MapChoice, Phase, RoomRequest, SettingChange, Settings};

use super::{Name, Room};

/// The text of a 24 by 16 m map with 16 spawns along its east and west walls, and `more`.
pub(crate) fn arena_with(more: &str) -> String {
    let spawn = |index: i32| format!("{{ at = [{}, {}] }}", index % 2 * 22 - 11, index / 2 * 2 - 7);
    format!(
        "size = [24, 16]\nspawns = [{}]\n{more}",
        (0..16).map(spawn).collect::<Vec<_>>().join(", ")
    )
}

#[derive(Clone, Debug)]
pub struct RoomBuilder {
    people: Vec<Name>,
    sources: Sources,
    mode: String,
    map: String,
    /// With none, the mode's own.
    weapon: Option<String>,
    settings: Vec<SettingChange>,
    bots: Vec<String>,
    seed: u64,
}

impl Room {
    pub fn with(names: impl IntoIterator<Item = Name>) -> RoomBuilder {
        RoomBuilder::new(names.into_iter().collect())
    }

    /// A deathmatch that has just begun, on 24 by 16 m of bare floor.
    pub async fn empty_arena(names: impl IntoIterator<Item = Name>) -> Self {
        Self::with(names).play().await
    }
}

impl RoomBuilder {
    fn new(people: Vec<Name>) -> Self {
        let [mode, map] = ["deathmatch", "test"].map(str::to_owned);
        let (settings, bots) = (Vec::new(), Vec::new());
        Self {
            people,
            sources: Sources::shipped(),
            mode,
            map,
            weapon: None,
            settings,
            bots,
            seed: 1,
        }
        .arena("")
    }

    /// Adds walls, pickups and the like to the bare arena.
    pub fn arena(self, more: &str) -> Self {
        self.file(ContentKind::Map, "test", &arena_with(more))
    }

    /// Takes these files in place of the shipped ones.
    pub fn sources(self, sources: Sources) -> Self {
        Self { sources, ..self }.arena("")
    }

    /// Adds a content file, or replaces a shipped one.
    pub fn file(mut self, kind: ContentKind, id: &str, text: &str) -> Self {
        self.sources.lay(SourceFile::new(kind, id, text)).unwrap();
        self
    }

    /// Changes one passage of a content file.
    pub fn edit(self, kind: ContentKind, id: &str, from: &str, to: &str) -> Self {
        let text = self.sources.get(kind, id).unwrap().text.clone();
        assert!(text.contains(from), "{id} has no {from:?}");
        self.file(kind, id, &text.replacen(from, to, 1))
    }

    /// Leaves out every map but the chosen one and the default, and has no mode name one. Checking
    /// them all takes a good part of a short match's time.
    pub fn without_other_maps(self) -> Self {
        let mut sources = Sources::default();
        for file in self.sources.files() {
            let lines = file.text.lines().filter(|line| !line.starts_with("map = "));
            let file = match file.kind {
                ContentKind::Map if file.id != self.map && file.id != "crossfire" => continue,
                ContentKind::Mode => {
                    SourceFile::new(file.kind, &file.id, &Vec::from_iter(lines).join("\n"))
                }
                _ => file.clone(),
            };
            sources.lay(file).unwrap();
        }
        Self { sources, ..self }
    }

    pub fn mode(self, id: &str) -> Self {
        Self { mode: id.to_owned(), ..self }
    }

    pub fn map(self, id: &str) -> Self {
        Self { map: id.to_owned(), ..self }
    }

    pub fn weapon(self, id: &str) -> Self {
        Self { weapon: Some(id.to_owned()), ..self }
    }

    pub fn set(mut self, setting: SettingChange) -> Self {
        self.settings.push(setting);
        self
    }

    /// One bot for each skill.
    pub fn bots(self, skills: &[&str]) -> Self {
        Self { bots: skills.iter().map(|&skill| skill.to_owned()).collect(), ..self }
    }

    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    pub fn config(&self) -> RoomConfig {
        let content = bankshot_rules::load(self.sources.clone())
            .unwrap_or_else(|problems| panic!("{problems}"));
        let mut settings = Settings::new(&content);
        let chosen = [
            SettingChange::Mode(content.modes.find(&self.mode).unwrap()),
            SettingChange::Map(MapChoice::find(&self.map, &content).unwrap()),
        ];
        let weapon = self.weapon.as_ref().map(|id| content.weapons.find(id).unwrap());
        let chosen = chosen.into_iter().chain(weapon.map(SettingChange::Weapon));
        for setting in chosen.chain(self.settings.iter().copied()) {
            settings.set(setting, &content);
        }
        let bots = self.bots.iter().map(|skill| content.skills.find(skill).unwrap()).collect();
        RoomConfig {
            bots,
            min_people: (!self.people.is_empty()).into(),
            ..RoomConfig::new(content, settings, self.seed)
        }
    }

    /// For a room of bots alone.
    pub fn simulation(&self) -> Simulation {
        let RoomConfig { content, settings, bots, .. } = self.config();
        Simulation { content, settings, bots }
    }

    /// The room once everyone has joined.
    pub async fn lobby(self) -> Room {
        self.lobby_with(|_| ()).await
    }

    /// The same, with a last change to what only a host's flags can set.
    pub async fn lobby_with(self, change: impl FnOnce(&mut RoomConfig)) -> Room {
        let mut config = self.config();
        change(&mut config);
        let mut room = Room::open(config).await;
        for name in self.people {
            room.join(name).await;
        }
        room
    }

    /// The room as play begins.
    pub async fn play(self) -> Room {
        let leader = self.people.first().copied();
        let mut room = self.lobby().await;
        if let Some(leader) = leader {
            room.request(leader, RoomRequest::Start).await;
        }
        room.until_phase(Phase::Play).await;
        room
    }
}
