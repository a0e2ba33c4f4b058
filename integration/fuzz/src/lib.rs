//! Fuzz targets for everything that reads a stranger's bytes. Each panics on a finding.
//!
//! `to_host` and `to_client` go past the decoders, into a real room and client. Their input is
//! a script of packets: a two-byte header (the low bit says reliable, the next two say who sends it,
//! and the rest is a length), and then that many bytes.

mod content;
mod replays;
mod samples;
mod sharing;

use std::{
    sync::{Arc, LazyLock},
    time::Duration,
};

use bankshot_client::Client;
use bankshot_content::{Content, ContentKind, SourceFile, Sources};
use bankshot_discovery::Invite;
use bankshot_host::{IncomingClient, Pacing, RoomConfig, RoomHandle};
use bankshot_link::{Link, Packet, PeerKey, Ticket};
use bankshot_rules::{Input, MoveStick, PlayerProfile, Settings};
use bankshot_wire::{
    CloseReason, Hello, InputPacket, Probe, ProbeAnswer, SnapshotDecoder, ToClient, ToHost, encode,
};

pub use bankshot::fuzzing::files;
pub use bankshot_discovery::fuzzing::discovery;
pub use content::content;
pub use replays::replay;
pub use samples::{FuzzTarget, TARGETS};
pub use sharing::{share_code, zip};

/// The shipped rules on one small map, with short phases, so that a run is quick and gets far.
static CONTENT: LazyLock<Arc<Content>> = LazyLock::new(|| {
    const MAP: &str = "size = [8, 6]\nseats = 4\nspawns = [{ at = [-3, 2] }, { at = [3, -2] }]\n\
                       walls = [{ center = [0, 2], size = [1, 1], yaw = 30, material = 'brick' },\n\
                       { center = [0, -1.2], size = [1, 0.2], spin = 90 }]\npickups = [{ at = [0, 0] }]\n\
                       teleporters = [{ at = [[-3, -2], [3, 2]], radius = 0.6 }]";
    const RULES: [ContentKind; 9] = [
        ContentKind::Weapon,
        ContentKind::Kit,
        ContentKind::Mode,
        ContentKind::Object,
        ContentKind::Material,
        ContentKind::Floor,
        ContentKind::Drone,
        ContentKind::PowerUp,
        ContentKind::Skill,
    ];
    let (shipped, mut sources) = (Sources::shipped(), Sources::default());
    for file in shipped.files() {
        let is_first_of_kind = sources.files().all(|other| other.kind != file.kind);
        let text = match file.kind {
            ContentKind::Map => MAP.to_owned(),
            ContentKind::Weapon
            | ContentKind::Mode
            | ContentKind::Card
            | ContentKind::Drone
            | ContentKind::Material
            | ContentKind::Floor => file
                .text
                .lines()
                .filter(|line| !line.contains("sound ="))
                .filter(|line| !["music", "map =", "#"].iter().any(|it| line.starts_with(it)))
                .collect::<Vec<_>>()
                .join("\n"),
            ContentKind::Object => {
                file.text.split("[sounds]").next().unwrap_or_default().to_owned()
            }
            ContentKind::Tuning => file
                .text
                .replace("countdown = 3", "countdown = 0.1")
                .replace("final_shot = 3", "final_shot = 0.1"),
            ContentKind::Appearance => "body = \"circle\"\npalette = \"amber\"".to_owned(),
            _ => file.text.to_string(),
        };
        if is_first_of_kind || file.id == "crossfire" || RULES.contains(&file.kind) {
            sources.lay(SourceFile::new(file.kind, &file.id, &text)).unwrap();
        }
    }
    bankshot_rules::load(sources).unwrap_or_else(|problems| panic!("{problems}"))
});

const FRAME: Duration = Duration::from_millis(33);

/// Who sends each packet of a script, and the packet.
fn packets(mut script: &[u8]) -> impl Iterator<Item = (usize, Packet)> {
    std::iter::from_fn(move || {
        let (&header, rest) = script.split_first_chunk()?;
        let header = usize::from(u16::from_le_bytes(header));
        let (bytes, rest) = rest.split_at((header >> 3).min(rest.len()));
        script = rest;
        let packet = if header & 1 == 1 { Packet::Reliable } else { Packet::Datagram };
        Some((header >> 1 & 3, packet(bytes.to_vec().into())))
    })
}

fn block_on<T>(future: impl Future<Output = T>) -> T {
    tokio::runtime::Builder::new_current_thread().build().unwrap().block_on(future)
}

fn open_room() -> RoomHandle {
    let (content, settings) = (CONTENT.clone(), Settings::new(&CONTENT));
    RoomHandle::open(RoomConfig {
        bots: vec![settings.skill; 2],
        ..RoomConfig::new(content, settings, 1)
    })
}

async fn connect(room: &RoomHandle, who: u8) -> Link {
    let (link, ours) = Link::pair();
    room.connect(IncomingClient::remote(PeerKey::from_bytes([who; 32]), link)).await.unwrap();
    ours
}

fn hello() -> Packet {
    Packet::Reliable(Hello::default().encode().into())
}

/// Three members and a stranger send the script to a room, whose every answer must be readable.
pub fn to_host(script: &[u8]) {
    block_on(async {
        let (room, mut links) = (open_room(), Vec::new());
        for who in 0..4 {
            links.push(connect(&room, who).await);
        }
        for link in &links[..3] {
            link.send(hello()).unwrap();
        }
        for (sender, packet) in packets(script).take(64) {
            links[sender].send(packet).ok();
            for _ in 0..3 {
                room.tick().await.expect("the room goes on");
            }
            for link in &mut links {
                while let Ok(Some(answer)) = link.poll() {
                    if let Packet::Reliable(bytes) = answer {
                        ToClient::decode(&bytes).expect("a client can read what the host says");
                    }
                }
            }
        }
    });
}

/// A host sends the script to a client, which plays, draws, and finally takes the room over.
pub fn to_client(script: &[u8]) {
    static FILES: LazyLock<Vec<u8>> =
        LazyLock::new(|| encode(&ToClient::Content(CONTENT.sources.files().cloned().collect())));
    let (mut client, mut now) = (Client::new(PlayerProfile::default()), Duration::ZERO);
    client.set_address(vec![1]);
    client.handle_connected(now);
    client.handle_reliable(&FILES, now);
    for (turn, packet) in packets(script).take(64) {
        match packet {
            Packet::Reliable(bytes) => client.handle_reliable(&bytes, now),
            Packet::Datagram(bytes) => client.handle_datagram(&bytes, now),
        }
        now += FRAME;
        client.update(
            now,
            Input {
                movement: MoveStick { x: 15, y: 0 },
                fire_pressed: turn == 1,
                ..Input::default()
            },
        );
        if let Some(view) = client.view() {
            assert!(view.orbs.iter().all(|orb| orb.position.is_finite()));
            assert!(view.shots.iter().all(|shot| shot.position.is_finite()));
            view.scoreboard.leader();
        }
    }
    if let Some(checkpoint) = client.checkpoint() {
        block_on(async {
            let room = RoomHandle::resume(checkpoint, 1, Pacing::Stepped);
            let link = connect(&room, 0).await;
            link.send(hello()).unwrap();
            for _ in 0..12 {
                room.tick().await.expect("the room goes on");
            }
        });
    }
}

/// The decoders alone, which is far faster. Each packet is read as every kind of message, and
/// whatever is accepted must come through being written and read again.
pub fn decoders(script: &[u8]) {
    let mut snapshots = SnapshotDecoder::default();
    for (_, Packet::Reliable(bytes) | Packet::Datagram(bytes)) in packets(script) {
        assert!(!CloseReason::decode(&bytes).to_string().contains(char::is_control));
        if let Ok(hello) = Hello::decode(&bytes) {
            assert_eq!(Hello::decode(&hello.encode()), Ok(hello));
        }
        if let Ok(message) = ToHost::decode(&bytes) {
            assert_eq!(ToHost::decode(&encode(&message)), Ok(message));
        }
        if let Ok(inputs) = InputPacket::decode(&bytes, 1 << 20) {
            assert_eq!(InputPacket::decode(&inputs.encode(), 1 << 20), Ok(inputs));
        }
        if let Ok(message) = ToClient::decode(&bytes) {
            assert_eq!(ToClient::decode(&encode(&message)).as_ref(), Ok(&message));
            if let ToClient::Keyframe(keyframe) = message {
                snapshots.keyframe(&keyframe, &CONTENT).ok();
            }
        }
        if let Some(probe) = Probe::decode(&bytes) {
            assert_eq!(Probe::decode(&probe.encode()), Some(probe));
        }
        if let Some((sequence, answer)) = ProbeAnswer::decode(&bytes) {
            assert_eq!(ProbeAnswer::decode(&answer.encode(sequence)), Some((sequence, answer)));
        }
        snapshots.delta(&bytes).ok();
    }
}

/// Whatever is taken for a ticket must come out as one that reads back the same.
pub fn ticket(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    Invite::find(&text).ok();
    for ticket in [Ticket::find(&text), Ticket::from_bytes(bytes)].into_iter().flatten() {
        assert_eq!(Ticket::find(&ticket.link()).as_ref(), Ok(&ticket));
        assert_eq!(Ticket::from_bytes(&ticket.to_bytes()), Ok(ticket));
    }
}
