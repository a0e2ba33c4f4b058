//! On `lan` each socket is bound to one of the machine's addresses, so other addresses need new sockets.

use std::{
    future::pending,
    net::{Ipv4Addr, UdpSocket},
    time::Duration,
};

use n0_future::time::sleep;

use super::{Endpoint, Identity, NetOptions, address_policy::AddressPolicy, task::unblock};
use crate::Network;

const CHECK_INTERVAL: Duration = Duration::from_secs(1);

impl Endpoint {
    /// Waits until this endpoint's sockets no longer suit the machine's addresses, and gives one with
    /// the same key that does. Drop this one then: its links go on for as long as they can.
    ///
    /// Those links keep the port that is `wanted`. The new endpoint has another until they have ended,
    /// and is then replaced in its turn.
    pub async fn replacement(&self, wanted: &NetOptions) -> Self {
        if wanted.network != Network::Lan || cfg!(target_family = "wasm") {
            return pending().await;
        }
        let identity = Identity::from_secret(&self.direct().iroh.secret_key().to_bytes());
        loop {
            sleep(CHECK_INTERVAL).await;
            let options = wanted.clone();
            let Some(current) = unblock(move || AddressPolicy::of(&options)).await else {
                continue;
            };
            let is_free = |&port: &u16| UdpSocket::bind((Ipv4Addr::LOCALHOST, port)).is_ok();
            let port = wanted.port.filter(is_free);
            if current.subnets == self.direct().policy.subnets && port.is_none() {
                continue;
            }
            match Self::bind(&identity, &NetOptions { port, ..wanted.clone() }).await {
                Ok(endpoint) => {
                    tracing::info!("this machine's addresses have changed, and it has new sockets");
                    return endpoint;
                }
                // An address that is still being set up cannot be bound yet.
                Err(error) => tracing::debug!(%error, "cannot follow a change of address"),
            }
        }
    }
}
