//! What a room's members share, so that whichever of them hosts can keep its invites working.
//!
//! | to believe that a machine hosts the room | checks | which rules out |
//! |---|---|---|
//! | a newcomer | that the host in their ticket endorsed the room's key, and that key signed the announcement | anyone who was never a member |
//! | a member | a tag made with the members' secret, which is new after each ban | those too who were banned |

use bankshot_link::{
    Endpoint, RoomId, Ticket, Visibility,
    transport::{encode, random_bytes},
};
use bankshot_rules::clean_text;
use iroh::{PublicKey, SecretKey, Signature};
use serde::{Deserialize, Serialize};

use crate::MAX_ROOM_NAME_CHARS;

/// One for each of the two keys that a host may have.
const ENDORSEMENTS_PER_HOST: usize = 2;
/// The first host's, and those of the last two after it. Only listings name those.
const MAX_ENDORSEMENTS: usize = 3 * ENDORSEMENTS_PER_HOST;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct RoomCredentials {
    room_secret: [u8; 32],
    members_secret: [u8; 32],
    endorsements: Vec<Signature>,
    /// The first host's ticket, by the id that every member knows. Later hosts show it as the room's.
    pub(crate) first_ticket: Vec<u8>,
    pub(crate) first_code: Option<SealedCode>,
    /// The first host's, if it chose one and every member may know it.
    pub(crate) chosen_code: Option<String>,
    pub(crate) room_name: Option<String>,
}

/// How to answer the first host's code. A member can do that without learning the code or its ticket,
/// which in a listed room is not theirs to know.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct SealedCode {
    pub(crate) secret: [u8; 32],
    pub(crate) answer: Vec<u8>,
    /// It is void once the invite has another.
    pub(crate) invite_password: u64,
}

/// "The room is here now."
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct RoomAnnouncement {
    /// How many takeovers led to this host.
    pub(crate) generation: u32,
    ticket: Vec<u8>,
    room_key: PublicKey,
    endorsements: Vec<Signature>,
    signature: Signature,
    members_tag: [u8; 32],
}

impl RoomCredentials {
    /// Those of a room that opens on `endpoint`. `room` is the id that every member knows.
    pub(crate) fn new(endpoint: &Endpoint, room: RoomId, room_name: Option<String>) -> Self {
        let room_name = room_name.map(|name| clean_text(&name, MAX_ROOM_NAME_CHARS));
        let mut credentials = Self {
            room_secret: random_bytes(),
            members_secret: random_bytes(),
            endorsements: Vec::new(),
            first_ticket: endpoint.ticket(room).to_bytes(),
            first_code: None,
            chosen_code: None,
            room_name,
        };
        credentials.endorse(endpoint, room);
        credentials
    }

    /// `None` unless they are sound, and for this room.
    pub(crate) fn from_bytes(bytes: &[u8], room: RoomId) -> Option<Self> {
        let credentials: Self = postcard::from_bytes(bytes).ok()?;
        let is_for_room = Ticket::from_bytes(&credentials.first_ticket).ok()?.room() == room;
        (is_for_room && credentials.endorsements.len() <= MAX_ENDORSEMENTS).then_some(credentials)
    }

    /// Makes the tickets that name `endpoint` outlast it.
    pub(crate) fn endorse(&mut self, endpoint: &Endpoint, room: RoomId) {
        if self.endorsements.len() + ENDORSEMENTS_PER_HOST > MAX_ENDORSEMENTS {
            self.endorsements.drain(ENDORSEMENTS_PER_HOST..2 * ENDORSEMENTS_PER_HOST);
        }
        let endorsed = endorsed_bytes(room, SecretKey::from_bytes(&self.room_secret).public());
        let dialers = [endpoint.direct(), endpoint.for_strangers()];
        self.endorsements.extend(dialers.map(|dialer| dialer.iroh.secret_key().sign(&endorsed)));
    }

    /// After this, members believe no announcement by anyone who has been sent away.
    pub(crate) fn renew_members_secret(&mut self) {
        self.members_secret = random_bytes();
    }

    pub(crate) fn announce(&self, generation: u32, own: &Ticket) -> RoomAnnouncement {
        let (room_secret, ticket) = (SecretKey::from_bytes(&self.room_secret), own.to_bytes());
        let signed = signed_bytes(generation, &ticket);
        RoomAnnouncement {
            generation,
            ticket,
            room_key: room_secret.public(),
            endorsements: self.endorsements.clone(),
            signature: room_secret.sign(&signed),
            members_tag: blake3::keyed_hash(&self.members_secret, &signed).into(),
        }
    }
}

impl RoomAnnouncement {
    /// Where the room is, if this is by a member who has not been sent away.
    pub(crate) fn check_as_member(&self, credentials: &RoomCredentials) -> Option<Ticket> {
        let signed = signed_bytes(self.generation, &self.ticket);
        // Comparing hashes takes the same time wherever the two differ.
        let is_genuine =
            blake3::keyed_hash(&credentials.members_secret, &signed) == self.members_tag;
        if is_genuine { Ticket::from_bytes(&self.ticket).ok() } else { None }
    }

    /// Where the room is, if this is by someone whom the host in `invite` let in, or those did in turn.
    pub(crate) fn check_as_newcomer(&self, invite: &Ticket) -> Option<Ticket> {
        let (endorsed, host) = (endorsed_bytes(invite.room(), self.room_key), invite.address().id);
        let mut endorsements = self.endorsements.iter().take(MAX_ENDORSEMENTS);
        endorsements.find(|endorsement| host.verify(&endorsed, endorsement).is_ok())?;
        self.room_key.verify(&signed_bytes(self.generation, &self.ticket), &self.signature).ok()?;
        let ticket = Ticket::from_bytes(&self.ticket).ok()?;
        // A narrower id could draw a stranger off the relay.
        (invite.room().widened(ticket.room().audience()) == ticket.room()).then_some(ticket)
    }
}

fn endorsed_bytes(room: RoomId, room_key: PublicKey) -> Vec<u8> {
    encode(&("bankshot room key", room.widened(Visibility::Public), room_key))
}

fn signed_bytes(generation: u32, ticket: &[u8]) -> Vec<u8> {
    encode(&("bankshot room announcement", generation, ticket))
}

#[cfg(test)]
mod tests {
    use bankshot_link::{Identity, Network};

    use super::*;

    async fn endpoint() -> Endpoint {
        Endpoint::bind(&Identity::ephemeral(), &Network::Loopback.into()).await.unwrap()
    }

    #[tokio::test]
    async fn someone_who_only_holds_the_invite_is_believed_by_nobody() {
        let (host, member, outsider) = (endpoint().await, endpoint().await, endpoint().await);
        let room = RoomId::random();
        let (invite, credentials) = (host.ticket(room), RoomCredentials::new(&host, room, None));
        let genuine = credentials.announce(1, &member.ticket(room));
        assert_eq!(genuine.check_as_newcomer(&invite), Some(member.ticket(room)));
        assert_eq!(genuine.check_as_member(&credentials), Some(member.ticket(room)));

        let own = RoomCredentials::new(&outsider, room, None).announce(9, &outsider.ticket(room));
        let ticket = outsider.ticket(room).to_bytes();
        let borrowed = RoomAnnouncement {
            endorsements: genuine.endorsements.clone(),
            ticket: ticket.clone(),
            ..own
        };
        let altered = RoomAnnouncement { ticket, ..genuine };
        for forgery in [borrowed, altered] {
            assert_eq!(forgery.check_as_newcomer(&invite), None);
            assert_eq!(forgery.check_as_member(&credentials), None);
        }
    }

    #[tokio::test]
    async fn no_member_believes_someone_who_was_banned() {
        let (host, banned, room) = (endpoint().await, endpoint().await, RoomId::random());
        let mut credentials = RoomCredentials::new(&host, room, None);
        let kept = credentials.clone();
        credentials.renew_members_secret();
        assert_eq!(kept.announce(9, &banned.ticket(room)).check_as_member(&credentials), None);
    }

    #[tokio::test]
    async fn the_first_ticket_and_those_of_the_last_two_hosts_outlast_them() {
        let (first, room) = (endpoint().await, RoomId::random());
        let mut credentials = RoomCredentials::new(&first, room, None);
        let mut tickets = vec![first.ticket(room)];
        for _ in 0..3 {
            let later = endpoint().await;
            credentials.endorse(&later, room);
            tickets.push(later.ticket(room));
        }
        let announcement = credentials.announce(3, &tickets[3]);
        let works = tickets.iter().map(|ticket| announcement.check_as_newcomer(ticket).is_some());
        assert_eq!(works.collect::<Vec<_>>(), [true, false, true, true]);
    }
}
