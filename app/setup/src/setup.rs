//! From flags to content and a room.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
    time::Duration,
};

use anyhow::{Context, Result};
use bankshot_console::{
    UsageError,
    output::{self, Printer},
};
use bankshot_content::{
    CatalogEntry, Content, ContentCheck, ContentKind, ContentLoader, LoadedContent, Map,
    pack_around, resolve_links,
};
use bankshot_discovery::{Invite, RoomBrowser};
use bankshot_host::{Pacing, RoomConfig};
use bankshot_link::{Identity, LinkFaults, transport::LINK_PREFIX};
use bankshot_replay::Replay;
use bankshot_rules::{
    MapChoice, PlayerId, Room, SettingChange, Settings, generate_map, seed_after,
};
use bankshot_session::SessionPlan;
use bankshot_sharing::{Bundle, CodeError};
use bankshot_storage::{
    PackError, UserFolders, files, known_hosts,
    packs::{Kept, PackLibrary},
    replays::ReplayStore,
};

use crate::{MatchArgs, NetArgs, WebBuildUrl, platform::Platform};

/// The pack that holds the maps that the player makes.
const OWN_MAPS_PACK: &str = "my-maps";

/// All that content must pass.
pub const CHECKS: &[ContentCheck] = &[bankshot_rules::check, bankshot_audio::check];

/// What a window does first.
#[derive(Debug, Default)]
pub struct LaunchOptions {
    /// With none, the window opens on the main menu.
    pub plan: Option<SessionPlan>,
    /// Be only a controller in the plan's room, for an orb that is watched on this player's screen.
    pub screen_of: Option<PlayerId>,
    /// Look for a public room, or else open one.
    pub is_quick_match: bool,
    /// In place of the saved name, for this run.
    pub name: Option<String>,
    /// The skill of a bot that plays in the player's place.
    pub autopilot: Option<String>,
    /// Quit after this many results.
    pub matches: Option<u32>,
    /// Open the editor, on this map or on its list of maps.
    pub edit: Option<Option<PathBuf>>,
    /// A link or a message with a share code, whose content is shown.
    pub shared: Option<String>,
    /// A recording to play, and its file.
    pub replay: Option<(PathBuf, Arc<Replay>)>,
}

/// What every command and every screen starts from.
#[derive(Clone, Debug)]
pub struct AppSetup {
    pub platform: Platform,
    pub folders: Option<UserFolders>,
    pub loader: ContentLoader,
    pub net: NetArgs,
    pub output: Printer,
    /// Where matches are recorded, if they are.
    pub replay_store: Option<ReplayStore>,
}

impl AppSetup {
    /// `packs` are those that `--content` names. `map` is what `--map` was given, if the command has that flag.
    pub fn new(
        platform: Platform,
        mut net: NetArgs,
        is_json: bool,
        packs: Vec<PathBuf>,
        map: Option<&str>,
    ) -> Self {
        let folders = UserFolders::find();
        let loader = ContentLoader {
            checks: CHECKS,
            packs: folders.as_ref().map(UserFolders::packs),
            stored: files::STORED_CONTENT,
            folders: packs,
            map_file: map.filter(|map| is_path(map)).map(PathBuf::from),
        };
        net.site = net.site.or_else(WebBuildUrl::built_in);
        net.peer.extend(folders.iter().flat_map(known_hosts::load));
        Self { platform, folders, loader, net, output: Printer { is_json }, replay_store: None }
    }

    /// Reads the content as it is on disk now, and says what had to be left out.
    pub fn load(&self) -> Result<LoadedContent> {
        let loaded = self.loader.load().inspect_err(|_| {
            let pack = self.loader.map_file.as_deref().and_then(pack_around);
            if let Some(pack) = pack.filter(|pack| !self.loader.folders.contains(pack)) {
                output::note(format_args!(
                    "If the map needs its pack's other files, add --content {}\n",
                    pack.display()
                ));
            }
        })?;
        if !loaded.problems.0.is_empty() {
            output::note(format_args!("{}; the files concerned are left out", loaded.problems));
        }
        Ok(loaded)
    }

    /// This copy's key. Where none can be stored the game still runs, as a new player each time.
    pub fn identity(&self) -> Identity {
        self.claim(UserFolders::keys, "a restart will not get your seat back")
    }

    /// A dedicated host's key. It is kept apart, so that playing on the same machine never takes it.
    pub fn host_identity(&self) -> Identity {
        self.claim(|folders| folders.keys().join("host"), "a restart will change the ticket")
    }

    fn claim(&self, folder: impl Fn(&UserFolders) -> PathBuf, otherwise: &str) -> Identity {
        let claimed = self.folders.as_ref().map(|folders| files::claim_identity(&folder(folders)));
        let warn = |error: &_| tracing::warn!("{otherwise}: {error}");
        claimed.and_then(|it| it.inspect_err(warn).ok()).unwrap_or_else(Identity::ephemeral)
    }

    /// A place among the player's own maps for one of this `name`. It takes no other map's file or id.
    pub fn free_map_path(&self, name: &str, content: &Content) -> Result<PathBuf> {
        let packs = self.folders.as_ref().context("there is no home folder to save it in")?.packs();
        let folder = resolve_links(&packs).join(OWN_MAPS_PACK).join(ContentKind::Map.folder());
        let is_taken = |id: &str| MapChoice::find(id, content).is_ok();
        let free = files::free_file(&folder, name, ContentKind::Map, is_taken);
        Ok(free.context("too many maps have this name")?.1)
    }

    /// Saves among the player's packs whatever of it they lack.
    pub fn keep(&self, bundle: &Bundle, pack: &str) -> Result<Kept, PackError> {
        PackLibrary::of(&self.loader)?.keep(bundle, pack)
    }

    /// The link that opens a share code: in any browser if there is a web build, or else in the game.
    pub fn share_link(&self, code: &str) -> String {
        let web_link = self.net.site.as_ref().map(|site| site.share_link(code));
        web_link.unwrap_or_else(|| format!("{LINK_PREFIX}{code}"))
    }

    /// What a Copy button gives. A web link serves a friend who has no game, and is taken as a code too.
    pub fn share_text(&self, bundle: &Bundle) -> Result<String, CodeError> {
        let code = bundle.to_code()?;
        Ok(if self.net.site.is_some() { self.share_link(&code) } else { code })
    }

    /// Starts looking for open rooms, and saves the public hosts that it meets for next time.
    pub fn browse(&self) -> Result<RoomBrowser> {
        let folders = self.folders.clone();
        let remember = move |met| {
            if let Some(folders) = folders {
                known_hosts::remember(&folders, met);
            }
        };
        RoomBrowser::start(self.net.options(None), remember).context("cannot start a thread")
    }

    /// A stay in the room that `invite` leads to.
    pub fn join(&self, invite: Invite) -> SessionPlan {
        SessionPlan::Join { invite, net: self.net.options(None) }
    }

    /// What `--lag` and `--loss` ask for, in each direction.
    pub fn faults(&self) -> LinkFaults {
        let delay = Duration::from_millis(self.net.lag.into()) / 2;
        LinkFaults { delay, loss: self.net.loss / 100.0, ..LinkFaults::default() }
    }
}

pub fn is_path(map: &str) -> bool {
    map.contains(std::path::is_separator) || map.to_lowercase().ends_with(".toml")
}

/// The map that `--map` names: by id, as `random`, or as the file that the library has laid over the rest.
pub fn find_map(content: &Content, map: &str) -> Result<MapChoice> {
    let stem = Path::new(map).file_stem().unwrap_or_default().to_string_lossy();
    MapChoice::find(if is_path(map) { &stem } else { map }, content).map_err(UsageError::from)
}

/// The map of a choice, outside any room. For `random` it is a new one each time.
pub fn open_map(content: &Content, map: MapChoice) -> CatalogEntry<Map> {
    match map {
        MapChoice::File(id) => content.maps[id].clone(),
        MapChoice::Generated(seed) => generate_map(seed, content),
        MapChoice::Random => generate_map(seed_after(fastrand::u64(..)), content),
    }
}

/// Who a room is for, which decides how many bots it has and whom it waits for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RoomPurpose {
    Practice,
    Hosting,
    Simulation,
}

impl MatchArgs {
    pub fn room(&self, content: &Arc<Content>, purpose: RoomPurpose) -> Result<RoomConfig> {
        let find_skill = |id: &String| content.skills.find(id).map_err(UsageError::from);
        let mut skills = self.skill.iter().map(find_skill).collect::<Result<Vec<_>>>()?;
        let mut settings = self.settings(content)?;
        match skills.first() {
            Some(&first) => settings.skill = first,
            None => skills.push(settings.skill),
        }

        let room = Room::new(settings, 0);
        if room.has_rounds() && room.is_cooperative(content) {
            let mode = content.modes[settings.mode].id();
            return Err(UsageError::from(format!(
                "{mode} has no winner, so --first-to can only be 1"
            )));
        }
        let seats = room.seats(content);
        let (usual, least, most) = match purpose {
            RoomPurpose::Practice if room.is_cooperative(content) => (0, 0, seats - 1),
            RoomPurpose::Simulation if room.is_cooperative(content) => (1, 1, seats),
            RoomPurpose::Practice => (3, 0, seats - 1),
            RoomPurpose::Hosting => (0, 0, seats),
            RoomPurpose::Simulation => (4, 2, seats),
        };
        let (mode, map) = (content.modes[settings.mode].id(), settings.map.id(content));
        let limit = format!("{mode} on {map} has {seats} seats");
        let usual = if usual > 0 { skills.len().max(usual).min(most) } else { 0 };
        let bots = self.bots.map_or(usual, usize::from);
        if !(least..=most).contains(&bots) {
            return Err(UsageError::from(format!(
                "there can be at least {least} and at most {most} bots here, not {bots}: {limit}"
            )));
        }
        let min_people = match purpose {
            RoomPurpose::Practice => 1,
            RoomPurpose::Hosting => self.min_players.unwrap_or(1),
            RoomPurpose::Simulation => 0,
        };
        if usize::from(min_people) > seats {
            let cause = format!("--min-players must be {seats} at most: {limit}");
            return Err(UsageError::from(cause));
        }
        let seed = self.seed.unwrap_or_else(|| fastrand::u32(..).into());
        Ok(RoomConfig {
            bots: skills.into_iter().cycle().take(bots).collect(),
            min_people,
            pacing: Pacing::RealTime,
            ..RoomConfig::new(content.clone(), settings, seed)
        })
    }

    fn settings(&self, content: &Content) -> Result<Settings> {
        let mode = self.mode.as_ref().map(|id| content.modes.find(id));
        let map = self.map.as_ref().map(|map| find_map(content, map)).transpose()?;
        let weapon = self.weapon.as_ref().map(|id| content.weapons.find(id));
        let changes = [
            mode.transpose().map_err(UsageError::from)?.map(SettingChange::Mode),
            map.map(SettingChange::Map),
            weapon.transpose().map_err(UsageError::from)?.map(SettingChange::Weapon),
            self.duration.map(SettingChange::DurationSeconds),
            self.target.map(SettingChange::Target),
            // A map that is named is played as written, in every round.
            map.map(|_| SettingChange::NewArenas(false)),
            self.first_to.map(SettingChange::FirstTo),
            self.sudden_death.then_some(SettingChange::SuddenDeath(true)),
            self.party.then_some(SettingChange::Party(true)),
            self.no_deflect.then_some(SettingChange::Deflect(false)),
            self.kits.then_some(SettingChange::Kits(true)),
            self.speed.map(SettingChange::SpeedPercent),
            self.friendly_fire.then_some(SettingChange::FriendlyFire(true)),
            self.shrinking.then_some(SettingChange::Shrinking(true)),
            self.no_blocking.then_some(SettingChange::OrbBlocking(false)),
            self.no_pickups.then_some(SettingChange::PowerUps(false)),
            self.no_pickups.then_some(SettingChange::WeaponPickups(false)),
        ];
        let mut settings = Settings::new(content);
        for change in changes.into_iter().flatten() {
            settings.set(change, content);
        }
        Ok(settings)
    }
}

/// One thread is enough for a room, and wakes far less often than a pool would.
pub fn runtime() -> Result<tokio::runtime::Runtime> {
    tokio::runtime::Builder::new_current_thread().enable_all().build().context("cannot start tokio")
}
