//! Leaves a short answer under a key that others can work out.
//!
//! A relay forwards datagrams to whoever connected last with a key, and to the one before once that
//! has gone. So the answerer connects to its relay with the key, and the asker sends a datagram for
//! it to every relay. Nothing is published, so it works the moment the relay has the connection.
//! On `loopback` with no relay, a [port](super::loopback) does the same.

use std::{convert::Infallible, time::Duration};

use bankshot_link::{
    Network,
    transport::{Dialer, RELAY_TIMEOUT, connect_to_relay, quota, root_cause},
};
use futures_util::{
    SinkExt, Stream, StreamExt,
    future::{self, Either},
    stream::{self, FuturesUnordered},
};
use governor::{Quota, RateLimiter};
use iroh::{PublicKey, RelayUrl, SecretKey};
use iroh_relay::{
    client::Client,
    protos::relay::{ClientToRelayMsg, RelayToClientMsg},
};
use n0_future::time::{sleep, timeout};
use web_time::Instant;

use crate::{
    loopback,
    messages::{ASK_INTERVAL, MAX_ANSWER_BYTES},
};

/// A question is far smaller than its answer, so a flood of them must not fill the host's line.
const ANSWER_QUOTA: Quota = quota(8, 32);
/// A relay pings about this often. One that is silent for longer is pinged in turn.
const SILENCE: Duration = Duration::from_secs(20);
const FIRST_RETRY: Duration = Duration::from_secs(1);
const LAST_RETRY: Duration = Duration::from_secs(30);

/// Answers under `secret` until it is cancelled. `report` hears each time whether that works.
pub(crate) async fn answer(
    dialer: &Dialer,
    secret: &SecretKey,
    answer: impl Fn() -> Vec<u8>,
    report: impl Fn(bool),
) -> Infallible {
    let mut retry = FIRST_RETRY;
    loop {
        let began = Instant::now();
        if dialer.options().has_relay() {
            answer_at_relay(dialer, secret, &answer, || report(true)).await;
        } else if dialer.options().network == Network::Loopback {
            loopback::answer(secret.public(), &answer, || report(true)).await;
        } else {
            return future::pending().await;
        }
        report(false);
        if began.elapsed() > LAST_RETRY {
            retry = FIRST_RETRY;
        }
        sleep(retry).await;
        retry = LAST_RETRY.min(2 * retry);
    }
}

/// The answers for `key`, at most one from each relay. Each is asked for `time_limit` once reached.
pub(crate) fn ask(
    dialer: &Dialer,
    key: PublicKey,
    time_limit: Duration,
) -> impl Stream<Item = Vec<u8>> {
    let options = dialer.options();
    let answers = if options.network == Network::Loopback && !options.has_relay() {
        let asking = async move { timeout(time_limit, loopback::ask(key)).await.ok()? };
        Either::Left(stream::once(asking))
    } else {
        let relays = options.known_relays().into_iter();
        let asking = relays.map(|relay| ask_at_relay(dialer, relay, key, time_limit));
        Either::Right(asking.collect::<FuturesUnordered<_>>())
    };
    answers.filter_map(future::ready)
}

/// It ends when the connection does.
async fn answer_at_relay(
    dialer: &Dialer,
    secret: &SecretKey,
    answer: impl Fn() -> Vec<u8>,
    report_open: impl Fn(),
) -> Option<Infallible> {
    let mut client = connect(dialer, dialer.home_relay.connected().await, secret.clone()).await?;
    // The relay reads from a connection only once it forwards to it, so a pong is the proof.
    send(&mut client, ClientToRelayMsg::Ping([0; 8])).await?;
    let mut is_pong_due = true;
    let limit = RateLimiter::direct_with_clock(ANSWER_QUOTA, governor::clock::MonotonicClock);
    loop {
        let time_limit = if is_pong_due { RELAY_TIMEOUT } else { SILENCE };
        let Ok(message) = timeout(time_limit, client.next()).await else {
            if std::mem::replace(&mut is_pong_due, true) {
                return None;
            }
            send(&mut client, ClientToRelayMsg::Ping([0; 8])).await?;
            continue;
        };
        is_pong_due = false;
        match message?.ok()? {
            RelayToClientMsg::Pong(_) => report_open(),
            RelayToClientMsg::Ping(data) => send(&mut client, ClientToRelayMsg::Pong(data)).await?,
            RelayToClientMsg::Datagrams { remote_endpoint_id, .. } if limit.check().is_ok() => {
                send(&mut client, datagram(remote_endpoint_id, &answer())).await?;
            }
            _ => {}
        }
        tokio::task::consume_budget().await;
    }
}

async fn ask_at_relay(
    dialer: &Dialer,
    relay: RelayUrl,
    key: PublicKey,
    time_limit: Duration,
) -> Option<Vec<u8>> {
    let mut client = connect(dialer, relay, SecretKey::generate()).await?;
    let asking = async {
        loop {
            send(&mut client, datagram(key, b"?")).await?;
            if let Ok(answer) = timeout(ASK_INTERVAL, receive_from(&mut client, key)).await {
                return answer;
            }
        }
    };
    timeout(time_limit, asking).await.ok()?.filter(|answer| answer.len() <= MAX_ANSWER_BYTES)
}

async fn receive_from(client: &mut Client, key: PublicKey) -> Option<Vec<u8>> {
    loop {
        match client.next().await?.ok()? {
            RelayToClientMsg::Datagrams { remote_endpoint_id, datagrams }
                if remote_endpoint_id == key =>
            {
                return Some(datagrams.contents.into());
            }
            RelayToClientMsg::Ping(data) => send(client, ClientToRelayMsg::Pong(data)).await?,
            _ => tokio::task::consume_budget().await,
        }
    }
}

async fn connect(dialer: &Dialer, relay: RelayUrl, secret: SecretKey) -> Option<Client> {
    let outcome = connect_to_relay(&dialer.iroh, dialer.options(), relay.clone(), secret).await;
    outcome.inspect_err(|error| tracing::debug!("cannot reach {relay}: {}", root_cause(error))).ok()
}

async fn send(client: &mut Client, message: ClientToRelayMsg) -> Option<()> {
    timeout(RELAY_TIMEOUT, client.send(message)).await.ok()?.ok()
}

fn datagram(to: PublicKey, bytes: &[u8]) -> ClientToRelayMsg {
    ClientToRelayMsg::Datagrams { dst_endpoint_id: to, datagrams: bytes.into() }
}
