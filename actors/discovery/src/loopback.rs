//! A [rendezvous](super::rendezvous) on this machine: the key fixes a UDP port, and is the question.

use std::{
    net::{Ipv4Addr, SocketAddr},
    ops::Range,
};

use iroh::PublicKey;
use tokio::{
    net::UdpSocket,
    time::{sleep, timeout},
};

use crate::messages::{ASK_INTERVAL, MAX_ANSWER_BYTES};

/// Below the ports that systems hand out, and apart from those that hosts prefer.
const PORTS: Range<u16> = 10_000..20_000;

/// It ends only if it cannot have either of the key's ports.
pub(crate) async fn answer(
    key: PublicKey,
    answer: impl Fn() -> Vec<u8>,
    report_open: impl FnOnce(),
) {
    let Ok(socket) = UdpSocket::bind(&addresses(key)[..]).await else { return };
    report_open();
    let mut question = [0; PublicKey::LENGTH];
    loop {
        match socket.recv_from(&mut question).await {
            Ok((_, asker)) if &question == key.as_bytes() => {
                socket.send_to(&answer(), asker).await.ok();
            }
            Ok(_) => {}
            // Windows reports here that an earlier answer found nobody.
            Err(_) => sleep(ASK_INTERVAL / 10).await,
        }
    }
}

/// Asks until there is an answer.
pub(crate) async fn ask(key: PublicKey) -> Option<Vec<u8>> {
    let socket = UdpSocket::bind((Ipv4Addr::LOCALHOST, 0)).await.ok()?;
    let mut answer = vec![0; MAX_ANSWER_BYTES];
    // One port at a time, so that where two answer under one key, everyone hears the same one.
    for address in addresses(key).into_iter().cycle() {
        socket.send_to(key.as_bytes(), address).await.ok()?;
        match timeout(ASK_INTERVAL / 4, socket.recv(&mut answer)).await {
            Ok(Ok(length)) => return Some(answer[..length].to_vec()),
            Ok(Err(_)) => sleep(ASK_INTERVAL / 4).await,
            Err(_) => {}
        }
    }
    None
}

/// There are two, since another program may have the first.
fn addresses(key: PublicKey) -> [SocketAddr; 2] {
    let [a, b, c, d, ..] = *key.as_bytes();
    let port = |bytes| PORTS.start + u16::from_le_bytes(bytes) % PORTS.len() as u16;
    [[a, b], [c, d]].map(|bytes| (Ipv4Addr::LOCALHOST, port(bytes)).into())
}
