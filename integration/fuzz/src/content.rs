//! A stranger's content file: read, checked, played, drawn, heard, and changed by the tools.
//!
//! The input's first byte picks the file of a small pack that the rest takes the place of.

use std::{cell::RefCell, sync::Arc};

use bankshot_client::{Autopilot, Client, Command};
use bankshot_content::{Content, ContentKind, SourceFile, decode_text};
use bankshot_editor::model::{MapDocument, MapEditor};
use bankshot_gfx::Canvas;
use bankshot_host::{RoomConfig, RoomHandle};
use bankshot_link::Packet;
use bankshot_rules::{PlayerProfile, SettingChange, Settings};
use bankshot_scene::Scene;
use bankshot_studio::VolumeAndPitch;

use crate::{CONTENT, FRAME, block_on, connect};

const FRAMES: u32 = 30;

pub fn content(bytes: &[u8]) {
    let Some((&choice, bytes)) = bytes.split_first() else { return };
    let mut sources = CONTENT.sources.clone();
    let files: Vec<_> = CONTENT.sources.files().collect();
    let replaced = files[usize::from(choice) % files.len()];
    let file = SourceFile::new(replaced.kind, &replaced.id, &String::from_utf8_lossy(bytes));
    _ = decode_text(bytes);
    if sources.lay(file.clone()).is_err() {
        return;
    }
    match bankshot_rules::load(sources) {
        Ok(content) => {
            edit(&file, &content);
            block_on(play(&file, content));
        }
        Err(problems) => _ = problems.to_string(),
    }
}

fn edit(file: &SourceFile, content: &Arc<Content>) {
    match file.kind {
        ContentKind::Map => {
            let document = MapDocument::open(file.clone(), content.clone());
            let mut editor = MapEditor::new(document);
            editor.select(editor.layout().pieces().iter().map(|piece| piece.id).collect());
            _ = (editor.turn(15.0), editor.duplicate(), editor.delete());
            editor.with_document(|document| (0..3).for_each(|_| document.undo()));
            assert_eq!(*editor.document().text(), file.text);
        }
        ContentKind::Sound | ContentKind::Music => {
            _ = bankshot_audio::check(content);
            _ = VolumeAndPitch { volume: 0.5, pitch_semitones: 1.0 }.written_into(&file.text);
        }
        _ => {}
    }
}

/// The first second of a match that uses `file`, through a room and a client.
async fn play(file: &SourceFile, content: Arc<Content>) {
    thread_local!(static CANVAS: RefCell<Canvas> = RefCell::default());
    let (id, mut settings) = (&file.id, Settings::new(&content));
    let chosen = match file.kind {
        ContentKind::Mode => content.modes.find(id).map(SettingChange::Mode),
        ContentKind::Map => content.maps.find(id).map(|map| SettingChange::Map(map.into())),
        ContentKind::Weapon => content.weapons.find(id).map(SettingChange::Weapon),
        ContentKind::Skill => content.skills.find(id).map(SettingChange::Skill),
        ContentKind::Drone => content.modes.find("collapse").map(SettingChange::Mode),
        _ => Ok(SettingChange::Kits(true)),
    };
    settings.set(chosen.expect("it has loaded"), &content);
    let bots = vec![settings.skill; 2];
    let room = RoomHandle::open(RoomConfig { bots, ..RoomConfig::new(content, settings, 1) });
    let (mut link, mut client) = (connect(&room, 0).await, Client::new(PlayerProfile::default()));
    let (mut pilot, mut scene) = (Autopilot::new("hard", 1), Scene::default());
    client.handle_connected(FRAME);
    for now in (1..=FRAMES).map(|frame| FRAME * frame) {
        while let Some(command) = client.poll_command() {
            match command {
                Command::SendReliable(bytes) => _ = link.send(Packet::Reliable(bytes.into())),
                Command::SendDatagram(bytes) => _ = link.send(Packet::Datagram(bytes.into())),
                Command::Dial | Command::HangUp => {}
            }
        }
        for _ in 0..2 {
            room.tick().await.expect("the room goes on");
        }
        while let Ok(Some(packet)) = link.poll() {
            match packet {
                Packet::Reliable(bytes) => client.handle_reliable(&bytes, now),
                Packet::Datagram(bytes) => client.handle_datagram(&bytes, now),
            }
        }
        let input = pilot.drive(&mut client).expect("the skill is there");
        client.update(now, input);
        let (events, view) = (client.take_events(), client.view().expect("it has joined"));
        bankshot_audio::cue::cues(&view, &events);
        scene.update(&view, &events, FRAME.as_secs_f32());
        if now.as_millis().is_multiple_of(10) {
            CANVAS.with_borrow_mut(|canvas| {
                canvas.begin([640.0, 360.0].into(), 1.0);
                scene.draw(canvas, &view);
            });
        }
    }
}

pub(crate) fn samples() -> Vec<Vec<u8>> {
    let files = CONTENT.sources.files().zip(0..);
    files.map(|(file, choice)| [&[choice], file.text.as_bytes()].concat()).collect()
}
