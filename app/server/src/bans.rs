//! Keeps the rooms' bans and the stored ones in step.

use std::{collections::BTreeSet, path::PathBuf, sync::Arc};

use anyhow::Result;
use bankshot_console::output;
use bankshot_host::{AdminCommand, RoomReport};
use bankshot_link::PeerKey;
use bankshot_storage::{
    StoreError,
    bans::{BanAuthor, BanStore, MAX_BY_OPERATOR, MAX_BY_PLAYERS, StoredBan},
};

use crate::{control::HostControl, metrics::Metrics};

const MAX_WAITING_REPORTS: usize = 1024;
// A room that held fewer would let its oldest go.
const _: () = assert!(MAX_BY_OPERATOR + MAX_BY_PLAYERS <= bankshot_wire::MAX_BANS);

/// Each with the number of its room.
pub(crate) type ReportedBans = flume::Receiver<(u32, RoomReport)>;

/// How the tick loop tells of the bans that players make and lift.
pub(crate) struct BanReports(flume::Sender<(u32, RoomReport)>);

impl BanReports {
    pub(crate) fn channel() -> (Self, ReportedBans) {
        let (sender, receiver) = flume::bounded(MAX_WAITING_REPORTS);
        (Self(sender), receiver)
    }

    pub(crate) fn send(&self, room: u32, report: RoomReport) {
        if self.0.try_send((room, report)).is_err() {
            tracing::warn!(room, "a change of the bans is not saved, since the disk is too slow");
        }
    }
}

/// It waits for the disk, so once ticks have begun it must stay off their thread.
pub(crate) struct BanKeeper {
    store: BanStore,
    /// What the rooms have been told.
    enforced: BTreeSet<(u32, PeerKey)>,
    control: HostControl,
    metrics: Arc<Metrics>,
}

impl BanKeeper {
    pub(crate) async fn open(
        file: Option<PathBuf>,
        control: HostControl,
        metrics: Arc<Metrics>,
    ) -> Self {
        let store = BanStore::new(file);
        let mut keeper = Self { store, enforced: BTreeSet::new(), control, metrics };
        if let Err(error) = keeper.sync().await {
            output::warn(format_args!(
                "{error}\nIts bans are not in force: mend it, and run `bankshot admin reload`"
            ));
        }
        keeper
    }

    pub(crate) fn bans(&self) -> &[StoredBan] {
        self.store.bans()
    }

    /// It is in force at once, and is saved by the next [`sync`](Self::sync).
    pub(crate) async fn add(&mut self, ban: StoredBan) -> Result<()> {
        let id = ban.id();
        self.store.add(ban)?;
        // Telling the room again takes a player's ban out of the players' hands.
        self.enforced.remove(&id);
        self.enforce().await;
        Ok(())
    }

    pub(crate) fn lift(&mut self, ban: &StoredBan) {
        self.store.remove(ban.room, ban.key);
    }

    /// Notes what a room has done already.
    pub(crate) fn note(&mut self, room: u32, report: RoomReport) {
        let is_operators = |key| {
            self.bans().iter().any(|ban| ban.id() == (room, key) && ban.by == BanAuthor::Operator)
        };
        match report {
            RoomReport::Banned { key, name } if !is_operators(key) => {
                tracing::info!(room, %key, "banned by a player");
                // A player's ban always finds room.
                self.store.add(StoredBan::new(room, key, name, BanAuthor::Player)).ok();
                self.enforced.insert((room, key));
            }
            RoomReport::Unbanned(key) if !is_operators(key) => {
                self.store.remove(room, key);
                self.enforced.remove(&(room, key));
            }
            _ => {}
        }
    }

    /// Brings the file and the rooms up to date. The rooms are, even if it fails.
    pub(crate) async fn sync(&mut self) -> Result<(), StoreError> {
        let outcome = self.store.sync();
        self.metrics.ban_file_ok.set(outcome.is_ok().into());
        self.enforce().await;
        outcome
    }

    async fn enforce(&mut self) {
        let wanted: BTreeSet<_> = self.store.bans().iter().map(StoredBan::id).collect();
        for &(room, key) in self.enforced.difference(&wanted) {
            self.tell(room, AdminCommand::Unban(key)).await;
        }
        for &(room, key) in wanted.difference(&self.enforced) {
            self.tell(room, AdminCommand::Ban(key)).await;
        }
        self.metrics.bans.set(wanted.len() as i64);
        self.enforced = wanted;
    }

    /// The bans of a room that is not open now are kept for when it is.
    async fn tell(&self, room: u32, command: AdminCommand) {
        if let Some(room) = self.control.room(room) {
            room.handle.administer(command).await.ok();
        }
    }
}
