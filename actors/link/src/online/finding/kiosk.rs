//! A small endpoint whose key others can work out, and which only answers questions.
//!
//! It is found like any other: by iroh's address lookup, at the player's own relay, or by mDNS.
//! `loopback` has none of those, so there its key also fixes its port.

use std::net::{Ipv4Addr, SocketAddr};
use std::ops::Range;
use std::sync::Arc;

use iroh::{EndpointAddr, PublicKey, SecretKey, TransportAddr};

use crate::online::dialer::Dialer;
use crate::online::gate::{Caller, Gate};
use crate::online::question::{Answer, Question};
use crate::online::reach::Reach;
use crate::online::task::Executor;
use crate::online::transport::{self, Role};
use crate::{BindError, NetOptions, Network};

/// Below the ports that systems hand out, and apart from those that hosts prefer.
const LOOPBACK_PORTS: Range<u16> = 10_000..20_000;

pub(super) struct Kiosk {
    dialer: Dialer,
    runtime: Executor,
}

impl Kiosk {
    pub(super) async fn open(
        secret: &SecretKey,
        options: &NetOptions,
        role: Role,
    ) -> Result<Self, BindError> {
        let bind = async |port| {
            let reach = Arc::new(Reach::of(&NetOptions { port, ..options.clone() }));
            let iroh = transport::bind(secret, &reach, role).await?;
            Ok(Self { dialer: Dialer { iroh, reach }, runtime: Executor::current() })
        };
        let Some([first, second]) = fixed_ports(secret.public(), options) else {
            return bind(None).await;
        };
        match bind(Some(first)).await {
            // A meeting place whose port is taken is most likely open already.
            Err(_) if role == Role::CodeKiosk => bind(Some(second)).await,
            outcome => outcome,
        }
    }

    pub(super) fn endpoint(&self) -> &iroh::Endpoint {
        &self.dialer.iroh
    }

    pub(super) async fn serve(&self, answer: impl Fn(Question) -> Answer) {
        let mut gate = Gate::new(self.dialer.clone());
        while let Some(caller) = gate.next().await {
            if let Caller::Asking(question, reply) = caller {
                gate.reply(reply, answer(question));
            }
        }
    }
}

impl Drop for Kiosk {
    fn drop(&mut self) {
        let iroh = self.dialer.iroh.clone();
        self.runtime.spawn(async move { iroh.close().await });
    }
}

/// All that its key tells of where a kiosk is.
pub(super) fn address(key: PublicKey, options: &NetOptions) -> EndpointAddr {
    let ports = fixed_ports(key, options).into_iter().flatten();
    let sockets = ports.map(|port| SocketAddr::from((Ipv4Addr::LOCALHOST, port)));
    EndpointAddr::from_parts(key, sockets.map(TransportAddr::Ip))
}

fn fixed_ports(key: PublicKey, options: &NetOptions) -> Option<[u16; 2]> {
    let [a, b, c, d, ..] = *key.as_bytes();
    let port =
        |bytes| LOOPBACK_PORTS.start + u16::from_le_bytes(bytes) % LOOPBACK_PORTS.len() as u16;
    (options.network == Network::Loopback).then(|| [[a, b], [c, d]].map(port))
}
