//! Files that no recorder would write.

use std::sync::Arc;

use bankshot_client::ConfirmedTick;
use bankshot_content::Content;
use bankshot_rules::{MAX_LIVE_SHOTS, MAX_MEMBERS, Phase, Room, Settings, Stage};

use crate::{
    Playhead, Replay, ReplayError,
    format::{
        self, Chunk, PREAMBLE,
        records::{self as file, Entry, RecordedItem},
    },
    translate::{room, stage},
};

fn beginning() -> ConfirmedTick {
    let content = Arc::new(Content::shipped());
    let mut room = Room::new(Settings::new(&content), 0);
    room.phase = Phase::Play;
    room.add_bot(room.settings.skill, &content);
    let (stage, room) = (Arc::new(Stage::new(content, room.settings)), Arc::new(room));
    let (world, host_events) = Default::default();
    ConfirmedTick { world, viewer: None, room, stage, host_events }
}

fn events(ticks: u32, happenings: impl Iterator<Item = RecordedItem>) -> Chunk {
    let entries: Vec<_> = happenings.map(|happening| Entry { age: 0, happening }).collect();
    Chunk::new(format::EVENTS, ticks, &entries)
}

fn file_with(edit: impl FnOnce(&mut Vec<file::File>, &mut file::Room), rest: &[u8]) -> Vec<u8> {
    let first = beginning();
    let (mut files, mut room) =
        (stage::write_content(&first.stage), room::write(&first.room).unwrap());
    edit(&mut files, &mut room);
    let chunks = [
        Chunk::new(format::TITLE, 0, &stage::write_title(&first, 0)),
        Chunk::new(format::CONTENT, 0, &files),
        events(0, [RecordedItem::Room(Box::new(room))].into_iter()),
    ];
    [&PREAMBLE[..], &chunks.map(|chunk| chunk.to_bytes()).concat(), rest].concat()
}

fn read(rest: &[u8]) -> Arc<Replay> {
    Arc::new(Replay::read(&file_with(|_, _| {}, rest)[..]).unwrap())
}

#[test]
fn a_flood_of_shots_is_cut_off_at_a_limit_and_shown_within_another() {
    let shot = |number: u32| {
        let corner = |after| file::Corner { after, at: [0; 2], normal: 0 };
        RecordedItem::Shot(Box::new(file::Shot {
            id: file::ShotId { shooter: 0, number: (number % 16) as u16, pellet: 0 },
            team: 0,
            weapon: u16::MAX,
            bounces: u8::MAX,
            arms_after: None,
            corners: vec![corner(0), corner(u32::MAX)],
            end: file::End::Life,
        }))
    };
    let replay = read(&events(60, (0..50_000).map(shot)).to_bytes().repeat(1000));
    assert!(!replay.is_whole() && (50_000..1_000_000).contains(&replay.shots.len()));
    let mut playhead = Playhead::new(replay);
    playhead.play_to(f64::MAX);
    assert_eq!(playhead.view(None).shots.len(), MAX_LIVE_SHOTS);
}

#[test]
fn a_chunk_that_inflates_past_its_limit_ends_the_file() {
    let bomb = Chunk { kind: format::EVENTS, ticks: 60, body: vec![0; 5 << 20] }.to_bytes();
    assert_eq!(read(&[bomb, events(120, [].into_iter()).to_bytes()].concat()).end(), 0.0);
}

#[test]
fn content_of_more_files_than_a_host_may_send_is_not_unpacked() {
    let flood = |files: &mut Vec<file::File>, _: &mut file::Room| {
        let blank = || file::File { folder: String::new(), id: String::new(), text: String::new() };
        files.resize_with(bankshot_content::MAX_FILES + 1, blank);
    };
    assert!(matches!(Replay::read(&file_with(flood, &[])[..]), Err(ReplayError::Empty)));
}

#[test]
fn what_a_later_release_adds_is_skipped_and_what_an_earlier_one_lacked_is_supplied() {
    let novel = Chunk { kind: b'?', ticks: 0, body: vec![1, 2, 3] }.to_bytes();
    let edit = |files: &mut Vec<file::File>, _: &mut file::Room| {
        files.iter_mut().filter(|it| it.folder == "mix").for_each(|it| it.folder = "hats".into());
    };
    let file = file_with(edit, &[novel, events(120, [].into_iter()).to_bytes()].concat());
    assert_eq!(Replay::read(&file[..]).unwrap().end(), 120.0);
}

#[test]
fn a_strangers_words_are_cleaned_and_their_content_is_checked() {
    let crowd = |_: &mut Vec<file::File>, room: &mut file::Room| {
        room.members[0].name = "\u{1b}[2J\u{202e}Ada".to_owned();
        room.members = vec![room.members[0].clone(); 1000];
    };
    let replay = Replay::read(&file_with(crowd, &[])[..]).unwrap();
    let members = &replay.room_at(0.0).members;
    assert_eq!((members.len(), &*members[0].name), (MAX_MEMBERS, "[2JAda"));

    for (id, text) in [("../../escape", ""), ("blaster", "\u{1b}[2J = 1")] {
        let edit = |files: &mut Vec<file::File>, _: &mut file::Room| {
            files.push(file::File { folder: "weapons".into(), id: id.into(), text: text.into() });
        };
        let refusal = Replay::read(&file_with(edit, &[])[..]).unwrap_err();
        assert!(
            matches!(&refusal, ReplayError::Content(it) if !it.contains('\u{1b}')),
            "{refusal}"
        );
    }
}
