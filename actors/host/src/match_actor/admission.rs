//! Who gets in, and who gets their old place back.

use bankshot_link::PeerKey;
use bankshot_rules::PlayerId;
use bankshot_wire::{CloseReason, Hello, ToClient, encode};

use super::Match;

impl Match {
    pub(super) async fn admit(&mut self, index: usize, hello: Hello) {
        let (key, is_host) =
            (self.connections.open[index].key, self.connections.open[index].is_host);
        let known = self.connections.members.get(&key).copied();
        let held = known.filter(|&id| self.room.member(id).is_some());
        let admitted = match held {
            Some(id) => Ok(id),
            None => self.admit_newcomer(key, known, &hello),
        };
        let id = match admitted {
            Ok(id) => id,
            Err(refusal) => return self.connections.open[index].dismiss(refusal).await,
        };
        // A greeting can be so late that its client has given that link up, and is in by a newer one.
        if self.connections.open[index..].iter().any(|newer| newer.member == Some(id)) {
            return self.connections.open[index].dismiss(CloseReason::JoinedAgain).await;
        }
        // They may be back before their old link was missed.
        self.connections.dismiss_where(|c| c.member == Some(id), CloseReason::JoinedAgain).await;
        self.room.mark_back(id, &self.stage.content);
        if is_host {
            self.room.host = Some(id);
        }
        self.connections.members.insert(key, id);
        self.connections.missing.remove(key);
        self.connections.has_changed = true;

        let connection = &mut self.connections.open[index];
        connection.member = Some(id);
        connection.address = hello.address;
        connection.next_player = self.room.next_player();
        let welcome = self.dedicated.as_ref().and_then(|it| it.message_of_the_day.clone());
        if let (Some(text), None) = (welcome, held) {
            connection.after_frame.push(encode(&ToClient::Announcement(text)).into());
        }
    }

    fn admit_newcomer(
        &mut self,
        key: PeerKey,
        earlier: Option<PlayerId>,
        hello: &Hello,
    ) -> Result<PlayerId, CloseReason> {
        if let Some(refusal) = self.connections.bans.refusal(key, self.tick) {
            return Err(refusal);
        }
        if self.connections.is_draining {
            return Err(CloseReason::Draining);
        }
        // Someone who was cut off for longer than their seat was held is no stranger.
        if !self.connections.missing.contains(key) {
            if ![0, hello.password].contains(&self.room.invite_password) {
                return Err(CloseReason::InviteReplaced);
            }
            if self.room.is_locked {
                return Err(CloseReason::Locked);
            }
        }
        let content = &self.stage.content;
        self.room
            .admit(&hello.profile, key.as_bytes(), earlier, content)
            .map_err(CloseReason::RoomFull)
    }
}
