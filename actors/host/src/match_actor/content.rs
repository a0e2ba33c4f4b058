//! Changes to a room's content: a reload, what its leader adds, and an editor's new map.

use std::sync::Arc;

use bankshot_content::{Content, ContentKind, Problems};
use bankshot_rules::{Phase, PlayerId, RoomRequest, SettingChange, Stage, load};
use bankshot_sharing::Bundle;
use bankshot_wire::{EncodedContent, Refusal, ToClient};

use super::Match;

impl Match {
    pub(super) fn take_reloaded_content(&mut self) {
        let Some(content) = self.reloaded.take() else { return };
        let plays_alike = content.plays_like(&self.stage.content, self.stage.map().id());
        self.replace_content(content);
        if !plays_alike {
            self.room.restart(self.tick, &self.stage.content);
        }
    }

    /// It waits for the lobby or for the start of a round, when nothing in the arena is lost.
    pub(super) fn take_edited_map(&mut self) {
        let is_in_lobby = self.room.phase == Phase::Lobby;
        if !is_in_lobby && self.room.resets == self.applied_room.resets {
            return;
        }
        let Some(map) = self.edited_map.take() else { return };
        let mut sources = self.stage.content.sources.clone();
        match sources.lay(map).map_err(|it| Problems(vec![it])).and_then(|()| load(sources)) {
            Ok(content) => self.replace_content(content),
            Err(problems) => return tracing::warn!("the room keeps its map: {problems}"),
        }
        if is_in_lobby {
            self.room.restart(self.tick, &self.stage.content);
        }
    }

    /// Checking a stranger's map takes time that a dedicated host's other rooms would lose.
    fn check_takes_offers(&self) -> Result<(), Refusal> {
        if self.room.is_dedicated { Err(Refusal::OnlyOwnContent) } else { Ok(()) }
    }

    /// The host keeps nothing of an offer, so one outlasts a host migration.
    pub(super) fn pass_offer_on(&mut self, from: PlayerId, bundle: Vec<u8>) -> Result<(), Refusal> {
        self.check_takes_offers()?;
        self.room.note_activity(from);
        self.connections.broadcast(&ToClient::Offer { from, bundle }, |_| true);
        Ok(())
    }

    /// Adds a bundle to the room's content, and chooses it if the lobby has a setting for its kind.
    pub(super) fn add_content(&mut self, from: PlayerId, bundle: &[u8]) -> Result<(), Refusal> {
        self.check_takes_offers()?;
        if self.room.leader() != Some(from) || self.room.phase != Phase::Lobby {
            return Err(Refusal::NotLeaderInLobby);
        }
        let bundle = Bundle::from_bytes(bundle).map_err(Refusal::bad_content)?;
        let sources = &self.stage.content.sources;
        let merged = bundle.merge(sources, |_, _| false);
        if !merged.new_files.is_empty() {
            let content = load(merged.laid_over(sources).map_err(Refusal::bad_content)?);
            self.replace_content(content.map_err(|all| Refusal::bad_content(&all.0[0]))?);
            self.room.restart(self.tick, &self.stage.content);
        }
        let (content, id) = (&self.stage.content, &merged.main.id);
        let change = match merged.main.kind {
            ContentKind::Map => content.maps.find(id).ok().map(|it| SettingChange::Map(it.into())),
            ContentKind::Mode => content.modes.find(id).ok().map(SettingChange::Mode),
            ContentKind::Weapon => content.weapons.find(id).ok().map(SettingChange::Weapon),
            _ => None,
        };
        if let Some(change) = change {
            self.room.handle(from, RoomRequest::Set(change), self.tick, content);
        }
        Ok(())
    }

    fn replace_content(&mut self, content: Arc<Content>) {
        self.room.carry_over(&self.stage.content, &content);
        self.broadcaster.set_content(EncodedContent::new(content.clone()));
        self.stage = Arc::new(Stage::new(content, self.room.settings));
    }
}
