//! Tells where a room has moved to, and finds that out.
//!
//! Each host after the first leaves a [`RoomAnnouncement`] at a rendezvous and by mDNS, under keys that come from the room's
//! id and its invite's password.

use std::{pin::pin, sync::Arc, time::Duration};

use bankshot_link::{
    ConnectError, Identity, RoomConnection, RoomId, Ticket, Visibility, transport::encode,
};
use futures_util::{StreamExt, future::join, stream::FuturesUnordered};
use iroh::{PublicKey, Watcher};
use n0_future::time::{sleep, timeout};
use tokio::sync::watch;

use crate::{
    credentials::{RoomAnnouncement, RoomCredentials},
    rendezvous,
    rendezvous_keys::RendezvousKeys,
    shortcut,
    state::DiscoveryState,
};

const MAX_HOSTS_TRIED: usize = 16;
/// A host with more takeovers behind it is likelier to be the one that is left.
const OLDER_HOST_DELAY: Duration = Duration::from_millis(250);

/// Holders of any of the room's ids ask at the same place, but only those who know `room` can read it.
fn keys_of(room: RoomId, invite_password: u64) -> RendezvousKeys {
    let derive = |purpose, id: RoomId| blake3::derive_key(purpose, &encode(&(id, invite_password)));
    let secret = derive("bankshot announcement secret", room.widened(Visibility::Public));
    RendezvousKeys::new(&secret, &derive("bankshot announcement cipher", room))
}

/// Announces that `room` is on this machine, until it is cancelled.
pub(crate) async fn announce(
    state: &DiscoveryState,
    room: RoomId,
    invite_password: u64,
    generation: u32,
    credentials: &watch::Sender<RoomCredentials>,
) {
    let (keys, dialer) = (keys_of(room, invite_password), state.endpoint.dialer_for(room));
    let answer = || {
        let announcement = credentials.borrow().announce(generation, &state.endpoint.ticket(room));
        keys.encrypt(encode(&announcement))
    };
    let by_mdns = async {
        let record = state.mdns()?.record(keys.secret.public());
        let (mut addresses, mut changes) = (dialer.iroh.watch_addr(), credentials.subscribe());
        loop {
            record.set(&answer());
            tokio::select! {
                Ok(_) = addresses.updated() => {}
                Ok(()) = changes.changed() => {}
                else => return Some(()),
            }
        }
    };
    join(rendezvous::answer(dialer, &keys.secret, &answer, |_| ()), by_mdns).await;
}

/// Dials the host in `invite`. If that one is gone, it dials whoever hosts the room now. Gives the ticket
/// that led there too.
pub(crate) async fn join_room(
    state: &Arc<DiscoveryState>,
    invite: &Ticket,
    player: &Identity,
) -> Result<(RoomConnection, Ticket), ConnectError> {
    let time_limit = state.endpoint.direct().timeout();
    let mut announced = pin!(timeout(time_limit, async {
        // The invite's own host has the last word on where its room is.
        sleep(time_limit / 4).await;
        let check = |it: &RoomAnnouncement| it.check_as_newcomer(invite);
        connect_to_announced(state, invite.room(), invite.password(), check, player).await
    }));
    let mut direct = pin!(shortcut::connect(state, invite, player));
    let error = tokio::select! {
        outcome = &mut direct => match outcome {
            Ok(connection) => return Ok((connection, invite.clone())),
            Err(error) => error,
        },
        outcome = &mut announced => return match outcome {
            Ok(found) => Ok(found),
            Err(_) => Ok((direct.await?, invite.clone())),
        },
    };
    match error {
        ConnectError::Unreachable | ConnectError::Failed(_) => announced.await.map_err(|_| error),
        error => Err(error),
    }
}

/// Dials another member's machine that announces `room`.
pub(crate) async fn connect_to_member(
    state: &Arc<DiscoveryState>,
    room: RoomId,
    invite_password: u64,
    credentials: &RoomCredentials,
    player: &Identity,
) -> Result<RoomConnection, ConnectError> {
    let check =
        |it: &RoomAnnouncement| it.check_as_member(credentials).filter(|at| at.room() == room);
    let connecting = connect_to_announced(state, room, invite_password, check, player);
    let outcome = timeout(state.endpoint.direct().timeout(), connecting).await;
    outcome.map(|(connection, _)| connection).map_err(|_| ConnectError::Unreachable)
}

/// Dials each announcer that passes `check`, until one answers. The announcements of dead hosts linger.
async fn connect_to_announced(
    state: &Arc<DiscoveryState>,
    room: RoomId,
    invite_password: u64,
    check: impl Fn(&RoomAnnouncement) -> Option<Ticket>,
    player: &Identity,
) -> (RoomConnection, Ticket) {
    let keys = Visibility::ALL.map(|audience| keys_of(room.widened(audience), invite_password));
    let (heard, answers) = flume::bounded(MAX_HOSTS_TRIED);
    let mut listening = pin!(listen(state, keys[0].secret.public(), heard));
    let mut dials = FuturesUnordered::new();
    let (mut tried, mut newest) = (Vec::new(), 0);
    loop {
        let answer = tokio::select! {
            never = &mut listening => match never {},
            Some(outcome) = dials.next() => match outcome {
                Some(found) => return found,
                None => continue,
            },
            Ok(answer) = answers.recv_async() => answer,
        };
        let decrypted = keys.iter().find_map(|keys| keys.decrypt(&answer));
        if let Some(announcement) = decrypted.and_then(|bytes| postcard::from_bytes(&bytes).ok())
            && let Some(ticket) = check(&announcement)
            && !tried.contains(&ticket)
            && tried.len() < MAX_HOSTS_TRIED
        {
            tried.push(ticket.clone());
            newest = announcement.generation.max(newest);
            let is_older = announcement.generation < newest;
            dials.push(async move {
                sleep(OLDER_HOST_DELAY * u32::from(is_older)).await;
                Some((shortcut::connect(state, &ticket, player).await.ok()?, ticket))
            });
        }
    }
}

/// Passes on whatever is left under `key`, at the relays and on the local network.
async fn listen(
    state: &DiscoveryState,
    key: PublicKey,
    heard: flume::Sender<Vec<u8>>,
) -> std::convert::Infallible {
    let dialer = state.endpoint.direct();
    let at_rendezvous = async {
        loop {
            let mut answers = pin!(rendezvous::ask(dialer, key, dialer.timeout()));
            while let Some(answer) = answers.next().await {
                heard.try_send(answer).ok();
            }
            sleep(dialer.timeout() / 6).await;
        }
    };
    let by_mdns = async {
        // It accepts none of them, and so goes on hearing more.
        let pass_on = |answer: &[u8]| {
            heard.try_send(answer.to_vec()).ok();
            None::<()>
        };
        state.mdns()?.find(key, pass_on).await
    };
    join(at_rendezvous, by_mdns).await.0
}
