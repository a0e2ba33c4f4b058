//! What every command and screen starts from: the user's folders, content and network.

use std::{path::PathBuf, sync::Arc, time::Duration};

use anyhow::{Context, Result};
use bankshot_console::output::{self, Printer};
use bankshot_content::{
    Content, ContentCheck, ContentKind, ContentLoader, LoadedContent, pack_around, resolve_links,
};
use bankshot_discovery::{Invite, RoomBrowser};
use bankshot_link::{Identity, LinkFaults, transport::LINK_PREFIX};
use bankshot_replay::Replay;
use bankshot_rules::{MapChoice, PlayerId};
use bankshot_session::SessionPlan;
use bankshot_sharing::{Bundle, CodeError};
use bankshot_storage::{
    PackError, UserFolders, files, known_hosts,
    packs::{Kept, PackLibrary, STORED_CONTENT},
    replays::ReplayStore,
};

use crate::{NetArgs, WebBuildUrl, is_path, platform::Platform};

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
            stored: STORED_CONTENT,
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

/// One thread is enough for a room, and wakes far less often than a pool would.
pub fn runtime() -> Result<tokio::runtime::Runtime> {
    tokio::runtime::Builder::new_current_thread().enable_all().build().context("cannot start tokio")
}
