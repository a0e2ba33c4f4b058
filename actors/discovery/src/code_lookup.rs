//! Turns a code back into its ticket.

use std::{future::pending, pin::pin, sync::Arc};

use bankshot_link::{
    Ticket,
    transport::{Dialer, unblock},
};
use futures_util::{StreamExt, future};
use n0_future::time::{sleep, timeout};

use crate::{
    RoomCode, messages::ASK_INTERVAL, rendezvous, rendezvous_keys::RendezvousKeys,
    state::DiscoveryState,
};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CodeLookupError {
    #[error(
        "no room answers to the code {0}: it is mistyped or not a code, the room is closed, \
         it cannot be reached from here, or its host runs an older or newer Bankshot"
    )]
    NotFound(RoomCode),
    #[error("no relay answers, so you may be offline: {}", Self::NotFound(.0.clone()))]
    Offline(RoomCode),
    #[error("whoever answers to the code {0} is not its host; ask the host for the ticket")]
    Impostor(RoomCode),
}

/// Asks the relays and the local network at once.
pub(crate) async fn look_up_code(
    state: Arc<DiscoveryState>,
    code: RoomCode,
) -> Result<Ticket, CodeLookupError> {
    let dialer = state.endpoint.direct();
    // The joiner will need its own relay to find a direct path, and can look for it meanwhile.
    dialer.home_relay.want();
    let not_found = || match dialer.lacks_relay() {
        true => CodeLookupError::Offline(code.clone()),
        false => CodeLookupError::NotFound(code.clone()),
    };
    let hashed = code.clone();
    let keys = unblock(move || hashed.derive_keys()).await.ok_or_else(not_found)?;
    let asking = async {
        tokio::select! {
            ticket = ask_rendezvous(dialer, &keys) => ticket,
            ticket = ask_mdns(&state, &keys) => ticket,
        }
    };
    let ticket = timeout(dialer.timeout(), asking).await.map_err(|_| not_found())?;

    let hashed = code.clone();
    let genuine = unblock(move || hashed.matches(&ticket).then_some(ticket)).await;
    genuine.flatten().ok_or_else(|| CodeLookupError::Impostor(code.clone()))
}

async fn ask_rendezvous(dialer: &Dialer, keys: &RendezvousKeys) -> Ticket {
    loop {
        let answers = rendezvous::ask(dialer, keys.secret.public(), dialer.timeout());
        let mut tickets =
            pin!(answers.filter_map(|answer| future::ready(ticket_in(&answer, keys))));
        match tickets.next().await {
            Some(ticket) => return ticket,
            None => sleep(ASK_INTERVAL).await,
        }
    }
}

async fn ask_mdns(state: &DiscoveryState, keys: &RendezvousKeys) -> Ticket {
    if let Some(mdns) = state.mdns()
        && let Some(ticket) =
            mdns.find(keys.secret.public(), |answer| ticket_in(answer, keys)).await
    {
        return ticket;
    }
    pending().await
}

fn ticket_in(answer: &[u8], keys: &RendezvousKeys) -> Option<Ticket> {
    Ticket::from_bytes(&keys.decrypt(answer)?).ok()
}
