//! A stranger's replay, opened, listed, played, drawn and heard.
//!
//! Checksums and compression would stop nearly any damage at the door. So the input is a script of
//! bare chunks, which the target packs itself: a kind, two bytes each of ticks and of length, and
//! then the body. After the first it adds a small content, unless the script has its own.

use std::{
    cell::RefCell,
    io::Cursor,
    sync::{Arc, LazyLock},
};

use bankshot_gfx::Canvas;
use bankshot_host::{RoomConfig, RoomHandle};
use bankshot_replay::{
    FileWrite, Playhead, Recorder, Replay, ReplaySummary,
    format::{Chunk, PREAMBLE},
};
use bankshot_rules::{Phase, SettingChange, Settings};
use bankshot_scene::Scene;

use crate::block_on;

const CONTENT: u8 = b'C';
const VIEWS: u8 = 12;

pub fn replay(bytes: &[u8]) {
    play(&if bytes.starts_with(&PREAMBLE[..4]) { bytes.to_vec() } else { pack(bytes) });
}

fn pack(mut script: &[u8]) -> Vec<u8> {
    static CONTENT_CHUNK: LazyLock<Vec<u8>> = LazyLock::new(|| record("duel", 1)[1].to_bytes());
    let mut file = PREAMBLE.to_vec();
    while let Some((&[kind, ticks @ .., low, high], rest)) = script.split_first_chunk::<5>() {
        let (body, is_first) = (usize::from(u16::from_le_bytes([low, high])), file == PREAMBLE);
        let (body, rest) = rest.split_at(body.min(rest.len()));
        let ticks = u16::from_le_bytes(ticks).into();
        file.extend(Chunk { kind, ticks, body: body.to_vec() }.to_bytes());
        if is_first && rest.first() != Some(&CONTENT) {
            file.extend(&*CONTENT_CHUNK);
        }
        script = rest;
    }
    file
}

fn play(file: &[u8]) {
    thread_local!(static CANVAS: RefCell<Canvas> = RefCell::default());
    ReplaySummary::read(Cursor::new(file)).ok();
    let Ok(replay) = Replay::read(file).map(Arc::new) else { return };
    replay.story().for_each(drop);
    assert!(replay.marks().iter().all(|mark| mark.time <= replay.end()));
    for highlight in replay.highlights() {
        assert!(replay.path_of(&highlight, highlight.lands).points.iter().all(|at| at.is_finite()));
    }
    let (mut playhead, mut scene) = (Playhead::new(replay.clone()), Scene::default());
    for step in 1..=VIEWS {
        let share = f64::from(step) / f64::from(VIEWS);
        let events = playhead.play_to(replay.start() + share * (replay.end() - replay.start()));
        let view =
            playhead.view(playhead.view(None).orbs.get(step as usize % 5).map(|it| it.player));
        assert!(view.orbs.iter().all(|orb| orb.position.is_finite()));
        assert!(view.shots.iter().all(|shot| shot.position.is_finite()));
        bankshot_audio::cue::cues(&view, &events);
        bankshot_audio::cue::whine(&view);
        scene.update(&view, &events, 0.1);
        CANVAS.with_borrow_mut(|canvas| {
            canvas.begin([640.0, 360.0].into(), 1.0);
            scene.draw(canvas, &view);
        });
    }
}

/// The chunks of a match between bots with kits.
fn record(mode: &str, seconds: u32) -> Vec<Chunk> {
    let content = crate::CONTENT.clone();
    let (mut settings, mode) = (Settings::new(&content), content.modes.find(mode).unwrap());
    for setting in [
        SettingChange::Mode(mode),
        SettingChange::DurationSeconds(seconds),
        SettingChange::Kits(true),
    ] {
        settings.set(setting, &content);
    }
    let bots = vec![content.skills.find("hard").unwrap(); 4];
    let config = RoomConfig { bots, min_people: 0, ..RoomConfig::new(content, settings, 1) };
    block_on(async {
        let (room, mut recorder, mut chunks) =
            (RoomHandle::open(config), Recorder::default(), Vec::new());
        loop {
            let frame = room.tick().await.unwrap();
            for piece in recorder.record((&*frame).into(), || 0) {
                if let FileWrite::Chunk(chunk) = piece {
                    chunks.push(chunk);
                }
            }
            if frame.room.phase == Phase::Results {
                return chunks;
            }
        }
    })
}

pub(crate) fn samples() -> Vec<Vec<u8>> {
    let framed = |Chunk { kind, ticks, body }: &Chunk| {
        let numbers = [*ticks as u16, body.len() as u16].map(u16::to_le_bytes);
        [&[*kind], numbers.as_flattened(), body].concat()
    };
    let matches = ["deathmatch", "collapse", "portals", "hill"].map(|mode| record(mode, 6));
    let script = |chunks: &Vec<Chunk>| -> Vec<u8> {
        chunks.iter().filter(|chunk| chunk.kind != CONTENT).flat_map(framed).collect()
    };
    let file = PREAMBLE.into_iter().chain(matches[0].iter().flat_map(Chunk::to_bytes)).collect();
    matches.iter().map(script).chain([file]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_samples_are_whole_replays() {
        for script in &samples()[..4] {
            assert!(Replay::read(&pack(script)[..]).unwrap().is_whole());
        }
    }
}
