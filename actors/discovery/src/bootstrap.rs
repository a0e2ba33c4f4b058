//! A [rendezvous](super::rendezvous) with a well-known key, where a newcomer learns of public hosts.
//! Any public host answers there when it finds that nobody does.

use std::{collections::BTreeSet, pin::pin, sync::Arc, time::Duration};

use bankshot_link::{
    PeerKey,
    transport::{Task, spawn_task},
};
use futures_util::StreamExt;
use iroh::SecretKey;

use crate::{
    messages::MAX_ANSWER_BYTES, public_hosts::HostAnnouncement, rendezvous, state::DiscoveryState,
};

/// How long a host asks before it concludes that nobody answers. A mistake heals: whoever answered
/// before asks too, and so meets the newcomer.
const HOST_TIMEOUT: Duration = Duration::from_millis(1500);
const HOST_TIMEOUT_ON_LOOPBACK: Duration = Duration::from_millis(500);
/// A browser has nothing else to do, and asking on is cheaper than connecting again.
const BROWSER_TIMEOUT: Duration = Duration::from_secs(20);

pub(crate) struct BootstrapRendezvous {
    state: Arc<DiscoveryState>,
    /// While this host is one who answers.
    answering: Option<Task>,
}

impl BootstrapRendezvous {
    pub(crate) fn new(state: Arc<DiscoveryState>) -> Self {
        Self { state, answering: None }
    }

    /// Asks for hosts, and learns of them as they come. Gives those who answered.
    pub(crate) async fn query(&mut self) -> BTreeSet<PeerKey> {
        let state = &self.state;
        let is_host = state.public_room().is_some();
        let dialer = state.endpoint.for_strangers();
        let time_limit = match (is_host, dialer.options().has_relay()) {
            (false, _) => BROWSER_TIMEOUT,
            (true, true) => HOST_TIMEOUT,
            (true, false) => HOST_TIMEOUT_ON_LOOPBACK,
        };
        if is_host && dialer.options().has_relay() {
            dialer.home_relay.connected().await;
        }
        let mut answerers = BTreeSet::new();
        let mut answers = pin!(rendezvous::ask(dialer, secret().public(), time_limit));
        while let Some(answer) = answers.next().await {
            let hosts: Vec<HostAnnouncement> = postcard::from_bytes(&answer).unwrap_or_default();
            answerers.extend(hosts.first().and_then(HostAnnouncement::host));
            state.learn(hosts);
        }

        let us = PeerKey::from_bytes(*dialer.iroh.id().as_bytes());
        if !answerers.contains(&us) {
            self.answering = None;
            if is_host && answerers.is_empty() {
                self.answering = Some(answer(state.clone()));
            }
        }
        answerers
    }
}

fn answer(state: Arc<DiscoveryState>) -> Task {
    spawn_task(async move {
        let introductions = || encode(state.introductions());
        rendezvous::answer(state.endpoint.for_strangers(), &secret(), introductions, drop).await;
    })
}

/// As many as fit.
fn encode(mut hosts: Vec<HostAnnouncement>) -> Vec<u8> {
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
