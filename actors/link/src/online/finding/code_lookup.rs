//! Turns a code back into its ticket.

use std::future::pending;
use std::pin::pin;
use std::sync::Arc;

use futures_util::{StreamExt, future};
use n0_future::time::{sleep, timeout};

use super::board::Board;
use super::rendezvous::{self, ASK_INTERVAL};
use crate::online::code::CodeKeys;
use crate::online::task::unblock;
use crate::{ConnectError, RoomCode, Ticket};

/// Asks near and far at once.
pub(in crate::online) async fn look_up_code(
    board: Arc<Board>,
    code: RoomCode,
) -> Result<Ticket, ConnectError> {
    // The joiner will need its own relay to find a direct path, and can look for it meanwhile.
    board.direct.home_relay.want();
    let not_found = || board.direct.explain_silence(ConnectError::NoSuchCode(code.clone()));
    let hashed = code.clone();
    let keys = unblock(move || hashed.stretch()).await.ok_or_else(not_found)?;
    let asking = async {
        tokio::select! {
            ticket = ask_afar(&board, &keys) => ticket,
            ticket = ask_nearby(&board, &keys) => ticket,
        }
    };
    let ticket = timeout(board.direct.patience(), asking).await.map_err(|_| not_found())?;

    let hashed = code.clone();
    let genuine = unblock(move || hashed.vouches_for(&ticket).then_some(ticket)).await;
    genuine.flatten().ok_or_else(|| ConnectError::Impostor(code.clone()))
}

async fn ask_afar(board: &Board, keys: &CodeKeys) -> Ticket {
    loop {
        let answers = rendezvous::ask(&board.direct, keys.secret.public(), board.direct.patience());
        let mut tickets = pin!(answers.filter_map(|answer| future::ready(keys.decrypt(&answer))));
        match tickets.next().await {
            Some(ticket) => return ticket,
            None => sleep(ASK_INTERVAL).await,
        }
    }
}

async fn ask_nearby(board: &Board, keys: &CodeKeys) -> Ticket {
    if let Some(mdns) = board.mdns()
        && let Some(ticket) = mdns.find(keys.secret.public(), |answer| keys.decrypt(answer)).await
    {
        return ticket;
    }
    pending().await
}
