//! A [rendezvous](super::rendezvous) with a well-known key, where a newcomer learns of public hosts.
//! Any public host answers there when it finds that nobody does.

use std::collections::BTreeSet;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use futures_util::StreamExt;
use iroh::SecretKey;

use super::board::Board;
use super::hosts::Announcement;
use super::rendezvous::{self, MAX_ANSWER_BYTES};
use crate::Key;
use crate::online::task::Task;

/// How long a host asks before it takes the place to be empty. A mistake heals: whoever answered
/// before asks too, and so meets the newcomer.
const HOST_PATIENCE: Duration = Duration::from_millis(1500);
const HOST_PATIENCE_ON_LOOPBACK: Duration = Duration::from_millis(500);
/// A browser has nothing else to do, and asking on is cheaper than connecting again.
const BROWSER_PATIENCE: Duration = Duration::from_secs(20);

pub(super) struct MeetingPlace {
    board: Arc<Board>,
    /// While this host is one who answers.
    answering: Option<Task>,
}

impl MeetingPlace {
    pub(super) fn new(board: Arc<Board>) -> Self {
        Self { board, answering: None }
    }

    /// Asks for hosts, which the board learns of as they come. Gives those who answered.
    pub(super) async fn visit(&mut self) -> BTreeSet<Key> {
        let (board, is_host) = (&self.board, self.board.has_public_room());
        let dialer = board.for_strangers();
        let patience = match (is_host, dialer.options().has_relay()) {
            (false, _) => BROWSER_PATIENCE,
            (true, true) => HOST_PATIENCE,
            (true, false) => HOST_PATIENCE_ON_LOOPBACK,
        };
        if is_host && dialer.options().has_relay() {
            dialer.home_relay.connected().await;
        }
        let mut answerers = BTreeSet::new();
        let mut answers = pin!(rendezvous::ask(dialer, secret().public(), patience));
        while let Some(answer) = answers.next().await {
            let hosts: Vec<Announcement> = postcard::from_bytes(&answer).unwrap_or_default();
            answerers.extend(hosts.first().and_then(Announcement::host));
            board.learn(hosts);
        }

        let us = Key::from_bytes(*dialer.iroh.id().as_bytes());
        if !answerers.contains(&us) {
            self.answering = (is_host && answerers.is_empty()).then(|| answer(Arc::clone(board)));
        }
        answerers
    }
}

fn answer(board: Arc<Board>) -> Task {
    Task::spawn(async move {
        let introductions = || encode(board.introductions());
        rendezvous::answer(board.for_strangers(), &secret(), introductions, drop).await;
    })
}

/// As many as fit.
fn encode(mut hosts: Vec<Announcement>) -> Vec<u8> {
    loop {
        match postcard::to_stdvec(&hosts) {
            Ok(bytes) if bytes.len() <= MAX_ANSWER_BYTES => return bytes,
            _ => hosts.truncate(hosts.len() * 3 / 4),
        }
    }
}

fn secret() -> SecretKey {
    SecretKey::from_bytes(&blake3::derive_key("bankshot meeting place", &[]))
}
