//! What only a dedicated room does: it goes back to its defaults, and has an operator.

use std::sync::Arc;

use bankshot_rules::{MAX_CHAT_CHARS, Phase, Stage, clean_text};
use bankshot_wire::{EncodedContent, ToClient};
use kameo::prelude::*;

use super::{Match, state::DedicatedState};
use crate::{
    AdminCommand, KnownPlayer, RoomConfig, RoomReport,
    peer::{MeasureRoute, RouteReport},
};

/// More than a full room can say and do between two ticks.
const MAX_REPORTS: usize = 256;

impl Match {
    pub(super) fn report(&mut self, report: RoomReport) {
        if let Some(dedicated) = &mut self.dedicated
            && dedicated.reports.len() < MAX_REPORTS
        {
            dedicated.reports.push(report);
        }
    }

    /// Opens the room afresh once its last visitor has gone, and in the lobby applies what waits for one.
    pub(super) fn keep_to_defaults(&mut self) {
        let Some(dedicated) = &mut self.dedicated else { return };
        let has_people = self.room.has_people();
        let had_people = std::mem::replace(&mut dedicated.has_people, has_people);
        dedicated.is_reset_due &= !has_people;
        if had_people && !has_people {
            self.reopen();
        }

        let Some(dedicated) = &mut self.dedicated else { return };
        if self.room.phase != Phase::Lobby {
            return;
        }
        let mut is_due = std::mem::take(&mut dedicated.is_reset_due);
        if let Some((defaults, content)) = dedicated.reconfigured.take() {
            self.room.carry_over(&self.stage.content, content.content());
            self.stage = Arc::new(Stage::new(content.content().clone(), self.room.settings));
            self.room.restart(self.tick, &self.stage.content);
            self.broadcaster.set_content(content);
            dedicated.defaults = defaults;
            is_due = true;
        }
        if is_due {
            self.room.apply_defaults(&dedicated.defaults, &self.stage.content);
        }
    }

    pub(super) fn reopen(&mut self) {
        let Some(dedicated) = &mut self.dedicated else { return };
        dedicated.has_people = false;
        dedicated.is_reset_due = true;
        self.room.reopen(self.tick, &self.stage.content);
        self.connections.bans.lift_temporary();
        self.connections.missing.0.clear();
        self.connections.has_changed = true;
    }
}

impl DedicatedState {
    pub(super) fn new(config: &RoomConfig) -> Option<Self> {
        config.dedicated.as_ref()?;
        Some(Self {
            defaults: config.defaults(),
            message_of_the_day: message_of_the_day(config),
            reconfigured: None,
            has_people: false,
            is_reset_due: false,
            reports: Vec::new(),
        })
    }
}

fn message_of_the_day(config: &RoomConfig) -> Option<String> {
    announcement(config.dedicated.as_ref()?.message_of_the_day.as_ref()?)
}

fn announcement(text: &str) -> Option<String> {
    Some(clean_text(text, MAX_CHAT_CHARS)).filter(|line| !line.is_empty())
}

pub(crate) struct Reconfigure {
    pub(crate) config: RoomConfig,
    pub(crate) content: EncodedContent,
}

impl Message<Reconfigure> for Match {
    type Reply = ();

    async fn handle(&mut self, change: Reconfigure, _: &mut Context<Self, ()>) {
        if let Some(dedicated) = &mut self.dedicated {
            dedicated.message_of_the_day = message_of_the_day(&change.config);
            dedicated.reconfigured = Some((change.config.defaults(), change.content));
        }
    }
}

impl Message<AdminCommand> for Match {
    type Reply = ();

    async fn handle(&mut self, command: AdminCommand, _: &mut Context<Self, ()>) {
        match command {
            AdminCommand::Say(text) => {
                if let Some(text) = announcement(&text) {
                    self.connections.broadcast(&ToClient::Announcement(text), |_| true);
                }
            }
            AdminCommand::Kick(player) => self.kick(player, None).await,
            AdminCommand::Ban(key) => {
                // It is the operator's from now on, and no longer the leader's to lift.
                self.unban(key);
                self.ban(key, None).await;
            }
            AdminCommand::Unban(key) => self.unban(key),
            AdminCommand::Drain => {
                self.connections.is_draining = true;
                self.connections.has_changed = true;
            }
        }
    }
}

pub(crate) struct TakeReports;

impl Message<TakeReports> for Match {
    type Reply = Vec<RoomReport>;

    async fn handle(&mut self, _: TakeReports, _: &mut Context<Self, Self::Reply>) -> Self::Reply {
        self.dedicated.as_mut().map(|it| std::mem::take(&mut it.reports)).unwrap_or_default()
    }
}

pub(crate) struct ListPlayers;

impl Message<ListPlayers> for Match {
    type Reply = Vec<KnownPlayer>;

    async fn handle(&mut self, _: ListPlayers, _: &mut Context<Self, Self::Reply>) -> Self::Reply {
        let mut players = Vec::new();
        for (&key, &player) in &self.connections.members {
            let mut route = None;
            if let Some(connection) = self.connections.of(player) {
                route = connection.peer.ask(MeasureRoute).await.ok().map(|RouteReport(it)| it);
            }
            players.push(KnownPlayer { player, key, route });
        }
        players
    }
}
