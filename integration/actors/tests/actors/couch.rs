use bankshot_actor_tests::harness::{Name, Room};
use bankshot_link::Packet;
use bankshot_rules::{CouchSlot, Input, MoveStick, Phase, PlayerProfile, RoomRequest, Team};
use bankshot_wire::{InputPacket, ToHost, encode};
use glam::Vec2;

const SECOND: CouchSlot = CouchSlot::GUESTS[0];
const THIRD: CouchSlot = CouchSlot::GUESTS[1];

async fn tell(room: &mut Room, owner: Name, message: ToHost) {
    room.person(owner).send(Packet::Reliable(encode(&message).into()));
    room.tick().await;
}

async fn bring(room: &mut Room, owner: Name, slot: u8, name: &str) {
    let profile = PlayerProfile { name: name.to_owned(), ..PlayerProfile::default() };
    tell(room, owner, ToHost::AddGuest { slot, profile }).await;
}

/// Ada, her guest Kit, and Bo on a connection of his own.
async fn with_guest(mut room: Room) -> Room {
    bring(&mut room, "Ada", SECOND.index(), "Kit").await;
    room
}

async fn in_play() -> Room {
    let mut room = with_guest(Room::empty_arena(["Ada", "Bo"]).await).await;
    room.until(|room| room.orb("Kit").is_alive()).await;
    room.place("Ada", (0.0, -4.0)).place("Kit", (0.0, 0.0)).place("Bo", (0.0, 4.0));
    room
}

async fn ask_as_kit(room: &mut Room, request: RoomRequest) {
    tell(room, "Ada", ToHost::GuestRequest(SECOND, request)).await;
}

/// Holds the stick to the east for these slots of a connection, and tells who moved.
async fn who_moves(room: &mut Room, owner: Name, slots: &[CouchSlot]) -> Vec<Name> {
    let east = Input { movement: MoveStick::new(Vec2::X), ..Input::default() };
    room.person(owner).is_silent = true;
    for _ in 0..5 {
        let (acknowledged, newest) = (room.frame.tick, room.frame.tick + 1);
        let guests = slots.iter().map(|&slot| (slot, vec![east])).collect();
        let inputs = InputPacket {
            acknowledged,
            newest,
            inputs: vec![Input::default()],
            guests,
            moves_ahead: Vec::new(),
        };
        room.person(owner).send(Packet::Datagram(inputs.encode().into()));
        room.tick().await;
    }
    ["Ada", "Kit", "Bo"].into_iter().filter(|name| room.orb(name).position.x > 0.0).collect()
}

#[tokio::test]
async fn a_connection_steers_its_own_guests_and_nobody_elses() {
    let mut room = in_play().await;
    assert_eq!(who_moves(&mut room, "Bo", &CouchSlot::GUESTS).await, [""; 0]);
    tell(&mut room, "Bo", ToHost::GuestRequest(SECOND, RoomRequest::Leave)).await;
    assert_eq!(who_moves(&mut room, "Ada", &[THIRD]).await, [""; 0]);
    assert_eq!(who_moves(&mut room, "Ada", &[SECOND]).await, ["Kit"]);
}

#[tokio::test]
async fn a_fifth_on_one_connection_is_refused_at_once_with_the_limit() {
    let mut room = Room::with(["Ada"]).lobby().await;
    for (slot, name) in (1..).zip(["Kit", "Lu", "Max", "Ned"]) {
        bring(&mut room, "Ada", slot, name).await;
    }
    assert_eq!(room.names(), ["Ada", "Kit", "Lu", "Max"]);
    assert_eq!(room.person("Ada").heard, ["No seat: at most 4 people can share a screen"]);
    assert_eq!(room.person("Ada").closed, None);
}

#[tokio::test]
async fn a_guest_picks_a_team_readies_and_votes_for_themselves() {
    let mut room = with_guest(Room::with(["Ada"]).mode("team-deathmatch").lobby().await).await;
    let other = room.member("Ada").team.map(Team::other).unwrap();
    ask_as_kit(&mut room, RoomRequest::JoinTeam(other)).await;
    room.request("Ada", RoomRequest::Ready(true)).await;
    room.ticks(5).await;
    assert_eq!((room.phase(), room.member("Kit").team), (Phase::Lobby, Some(other)));

    ask_as_kit(&mut room, RoomRequest::Start).await;
    assert_eq!(room.phase(), Phase::Lobby, "a guest has none of the host's controls");
    ask_as_kit(&mut room, RoomRequest::Ready(true)).await;
    room.until_phase(Phase::Results).await;
    ask_as_kit(&mut room, RoomRequest::Vote(0)).await;
    assert_eq!((room.member("Ada").vote, room.member("Kit").vote), (None, Some(0)));
}

#[tokio::test]
async fn a_guest_leaves_alone_and_an_owner_takes_their_guests_along() {
    let mut room = in_play().await;
    room.request("Ada", RoomRequest::Leave).await;
    ask_as_kit(&mut room, RoomRequest::Leave).await;
    assert_eq!(room.names(), ["Ada", "Bo"]);
    bring(&mut room, "Ada", THIRD.index(), "Lu").await;
    room.leave("Ada").await;
    assert_eq!(room.names(), ["Bo"]);
}

#[tokio::test]
async fn a_kick_takes_one_guest_and_a_ban_their_whole_couch() {
    let mut room = with_guest(Room::with(["Bo", "Ada"]).lobby().await).await;
    room.request("Bo", RoomRequest::Kick(room.member("Kit").id)).await;
    assert_eq!(room.names(), ["Bo", "Ada"]);
    assert_eq!(room.person("Ada").heard, ["Kit was kicked from the room"]);

    bring(&mut room, "Ada", SECOND.index(), "Kit").await;
    room.request("Bo", RoomRequest::Ban(room.member("Kit").id)).await;
    let banned = "you were banned from the room".to_owned();
    assert_eq!(room.person("Ada").close_reason(), Some(banned));
    assert_eq!(room.names(), ["Bo"]);
}

#[tokio::test]
async fn a_locked_room_takes_only_its_leaders_guests_who_cannot_get_the_leader_banned() {
    let mut room = Room::with(["Ada", "Bo"]).lobby().await;
    room.request("Ada", RoomRequest::Lock(true)).await;
    bring(&mut room, "Bo", SECOND.index(), "Lu").await;
    bring(&mut room, "Ada", SECOND.index(), "Kit").await;
    room.request("Ada", RoomRequest::Ban(room.member("Kit").id)).await;
    assert_eq!(room.names(), ["Ada", "Bo", "Kit"]);
    assert_eq!(room.person("Bo").heard, ["No seat: the room is locked"]);
}

#[tokio::test]
async fn a_guest_who_steps_away_has_their_seat_held_as_for_a_lost_connection() {
    let mut room = in_play().await;
    let kit = room.member("Kit").id;
    ask_as_kit(&mut room, RoomRequest::StepAway).await;
    assert!(room.member("Kit").is_away() && room.member("Ada").is_present());
    bring(&mut room, "Ada", SECOND.index(), "Someone new").await;
    assert!(room.member("Kit").is_present() && room.member("Kit").id == kit);

    ask_as_kit(&mut room, RoomRequest::StepAway).await;
    let held = room.content().tuning.timing.seat_held;
    assert_eq!(room.until(|room| room.names() == ["Ada", "Bo"]).await, held);
}

#[tokio::test]
async fn a_couch_goes_away_and_comes_back_together() {
    let mut room = in_play().await;
    room.person("Ada").vanish();
    room.tick().await;
    assert!(room.member("Kit").is_away());
    room.join("Ada").await;
    assert!(room.member("Kit").is_present());
    assert_eq!(who_moves(&mut room, "Ada", &[SECOND]).await, ["Kit"]);
}
