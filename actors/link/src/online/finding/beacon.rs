//! Makes a room findable, and turns a code back into its ticket.

use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use futures_util::future::{Either, select_ok};
use iroh::EndpointAddr;
use n0_future::time::{sleep, timeout};

use super::board::{Board, MAX_SUMMARY_BYTES, Posting, Visibility};
use super::kiosk::{self, Kiosk};
use super::mdns::{Change, Service};
use crate::online::code::CodeKeys;
use crate::online::question::{self, Answer, Question};
use crate::online::random_bytes;
use crate::online::task::{Task, unblock};
use crate::online::transport::Role;
use crate::{BindError, ConnectError, Endpoint, RoomCode, RoomId, Ticket};

/// A code may be typed before the name servers have heard of it.
const LOOKUP_INTERVAL: Duration = Duration::from_millis(500);

/// While it lives, a room's code works, and the room is listed as widely as was asked.
#[derive(Debug)]
pub struct Beacon {
    board: Arc<Board>,
    room: RoomId,
    serial: u64,
    code: RoomCode,
    _kiosk: Task,
}

impl Beacon {
    /// Without a `chosen` code, the room gets one that depends only on its id and its host's key.
    /// It waits for no server, and hashes on a thread of its own.
    pub async fn start(
        endpoint: &Endpoint,
        room: RoomId,
        visibility: Visibility,
        chosen: Option<RoomCode>,
    ) -> Result<Self, BindError> {
        let board = Arc::clone(&endpoint.board);
        let opening = Task::spawn_on(&endpoint.runtime, open_kiosk(board.clone(), room, chosen));
        let (code, kiosk) = opening.outcome().await.ok_or_else(stopped)??;
        let serial = u64::from_le_bytes(random_bytes());
        board.postings.send_modify(|postings| {
            postings.rooms.insert(room, Posting { visibility, summary: None, serial });
        });
        Ok(Self { board, room, serial, code, _kiosk: kiosk })
    }

    pub fn code(&self) -> &RoomCode {
        &self.code
    }

    /// Sets what browsers are told. A room is listed from the first call on, unless its summary is
    /// over [`MAX_SUMMARY_BYTES`].
    pub fn describe(&self, summary: Vec<u8>) {
        // Browsers ask, so nothing has to wake up for this.
        self.board.postings.send_if_modified(|postings| {
            if let Some(posting) = postings.rooms.get_mut(&self.room) {
                posting.summary = Some(summary).filter(|bytes| bytes.len() <= MAX_SUMMARY_BYTES);
            }
            false
        });
    }
}

impl Drop for Beacon {
    fn drop(&mut self) {
        self.board.postings.send_modify(|postings| {
            postings.rooms.retain(|_, posting| posting.serial != self.serial);
        });
    }
}

fn stopped() -> BindError {
    BindError::Socket("the network thread has stopped".to_owned())
}

async fn open_kiosk(
    board: Arc<Board>,
    room: RoomId,
    chosen: Option<RoomCode>,
) -> Result<(RoomCode, Task), BindError> {
    let ticket = board.dialer.ticket(room);
    let hashing = unblock(move || {
        let code = chosen.unwrap_or_else(|| RoomCode::generate(&ticket));
        (code.stretch(), code)
    });
    let (CodeKeys { secret, pass }, code) = hashing.await.ok_or_else(stopped)?;
    let kiosk = Kiosk::open(&secret, board.dialer.options(), Role::CodeKiosk).await?;
    let serving = async move {
        let answer = |question| match question {
            Question::Ticket(given) if question::is_same(&given, &pass) => {
                Answer::Ticket(board.dialer.ticket(room).to_bytes())
            }
            _ => Answer::Refused,
        };
        let advertising = async {
            if let Some(mdns) = board.mdns() {
                mdns.advertise(Service::Code, kiosk.endpoint(), None).await;
            }
        };
        tokio::join!(kiosk.serve(answer), advertising);
    };
    Ok((code, Task::spawn(serving)))
}

/// Asks a code's kiosk for the ticket, looking for it near and far at once.
pub(in crate::online) async fn redeem(
    board: Arc<Board>,
    code: RoomCode,
) -> Result<Ticket, ConnectError> {
    let not_found = || ConnectError::NoSuchCode(code.clone());
    let hashed = code.clone();
    let keys = unblock(move || hashed.stretch()).await.ok_or_else(not_found)?;
    let (dialer, key) = (&board.dialer, keys.secret.public());
    let ask = async |address: EndpointAddr| match dialer
        .ask(address, Question::Ticket(keys.pass))
        .await
    {
        Ok(call) => match call.answer {
            Answer::Ticket(bytes) => Ticket::from_bytes(&bytes).ok(),
            _ => None,
        },
        Err(_) => None,
    };
    let afar = async {
        loop {
            match ask(kiosk::address(key, dialer.options())).await {
                Some(ticket) => return Ok(ticket),
                None => sleep(LOOKUP_INTERVAL).await,
            }
        }
    };
    let nearby = async {
        let mut search = board.mdns().and_then(|mdns| mdns.search(Service::Code)).ok_or(())?;
        while let Some(change) = search.next().await {
            if let Change::Found(address, _) = change
                && address.id == key
                && let Some(ticket) = ask(address).await
            {
                return Ok(ticket);
            }
        }
        Err(())
    };
    let (afar, nearby) = (pin!(afar), pin!(nearby));
    let either = select_ok([Either::Left(afar), Either::Right(nearby)]);
    let Ok(Ok((ticket, _))) = timeout(dialer.patience(), either).await else {
        return Err(not_found());
    };

    let hashed = code.clone();
    let genuine = unblock(move || hashed.vouches_for(&ticket).then_some(ticket)).await;
    genuine.flatten().ok_or_else(|| ConnectError::Impostor(code.clone()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Identity, Invite, Network};

    async fn endpoint() -> Endpoint {
        Endpoint::bind(&Identity::ephemeral(), &Network::Loopback.into()).await.unwrap()
    }

    #[tokio::test]
    async fn someone_who_knows_a_generated_code_cannot_pose_as_its_host() {
        let (host, impostor, guest) = (endpoint().await, endpoint().await, endpoint().await);
        let room = RoomId::random();
        let code = RoomCode::generate(&host.ticket(room).await);
        let _posing = Beacon::start(&impostor, room, Visibility::Private, Some(code.clone())).await;
        let outcome = guest.resolve(&Invite::Code(code.clone())).await;
        assert_eq!(outcome, Err(ConnectError::Impostor(code)));
    }

    #[tokio::test]
    async fn the_public_key_of_a_kiosk_earns_no_ticket() {
        let (host, guest) = (endpoint().await, endpoint().await);
        let beacon =
            Beacon::start(&host, RoomId::random(), Visibility::Private, None).await.unwrap();
        let key = beacon.code().stretch().secret.public();
        let kiosk = kiosk::address(key, guest.dialer().options());
        let call = guest.dialer().ask(kiosk, Question::Ticket([0; 16])).await.unwrap();
        assert!(matches!(call.answer, Answer::Refused));
    }

    #[tokio::test]
    async fn a_stranger_is_told_of_no_local_or_private_room() {
        let (host, guest) = (endpoint().await, endpoint().await);
        let mut beacons = Vec::new();
        for visibility in [Visibility::Private, Visibility::Local] {
            beacons.push(Beacon::start(&host, RoomId::random(), visibility, None).await.unwrap());
        }
        beacons.iter().for_each(|beacon| beacon.describe(b"a room".to_vec()));

        let address = host.ticket(RoomId::random()).await.address();
        for question in [Question::Rooms(None), Question::Rooms(Some([0; 16])), Question::Hosts] {
            match guest.dialer().ask(address.clone(), question).await.unwrap().answer {
                Answer::Rooms(rooms) => assert!(rooms.is_empty()),
                Answer::Hosts(hosts) => assert!(hosts.is_empty()),
                other => panic!("{other:?}"),
            }
        }
    }
}
