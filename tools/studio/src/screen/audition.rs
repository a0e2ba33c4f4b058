//! How the open sound is heard: through the game's mixer, at a position, or over a replay.

use std::{path::PathBuf, sync::Arc};

use anyhow::Result;
use bankshot_audio::{
    Audio,
    clip::ClipSource,
    cue::{Cue, HeldCue, LayerSet, LiveMix},
    graph::Variables,
    music::MusicCue,
};
use bankshot_client::View;
use bankshot_content::TICKS_PER_SECOND;
use bankshot_replay::Playhead;
use bankshot_setup::AppSetup;
use bankshot_storage::replays::{self, ReplayStore};
use glam::Vec2;

use super::version::SoundVersion;

/// After a stall, a replay goes on from where it was.
const LONGEST_FRAME_SECONDS: f32 = 0.1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum BeforeOrAfter {
    Before,
    After,
}

#[derive(Default)]
pub(super) struct Audition {
    /// With the seconds since it began.
    pub playing: Option<(BeforeOrAfter, f32)>,
    is_cued: bool,
    /// In meters from the listener.
    pub position: Vec2,
    pub muted: LayerSet,
    pub soloed: LayerSet,
    /// The newest first.
    pub replays: Vec<PathBuf>,
    /// With its place among those.
    pub replay: Option<(usize, Result<Playhead>)>,
    /// The replay's last frame.
    pub view: Option<View>,
}

impl Audition {
    pub(super) fn new(setup: &AppSetup) -> Self {
        let store = setup.folders.as_ref().map(|folders| ReplayStore::new(folders.replays(), None));
        let files = store.map(|store| store.list()).unwrap_or_default();
        Self { replays: files.into_iter().map(|file| file.path).collect(), ..Self::default() }
    }

    pub(super) fn play(&mut self, side: BeforeOrAfter) {
        self.playing = Some((side, 0.0));
        self.is_cued = true;
    }

    /// Goes to the next replay or the one before, by way of none.
    pub(super) fn step_replay(&mut self, step: i32) {
        let choices = self.replays.len() as i32 + 1;
        let current = self.replay.as_ref().map_or(0, |(index, _)| *index as i32 + 1);
        let index = usize::try_from((current + step).rem_euclid(choices) - 1).ok();
        let open = |index: usize| Ok(Playhead::new(Arc::new(replays::open(&self.replays[index])?)));
        self.replay = index.map(|index| (index, open(index)));
        self.view = None;
    }

    /// Makes `audio` play what should be playing. `version` is the one that was last asked for.
    pub(super) fn advance(
        &mut self,
        seconds: f32,
        version: &SoundVersion,
        variables: Variables,
        audio: &mut Audio,
    ) {
        let content = &version.content;
        // So it is also what the replay's events play.
        audio.follow_files(Arc::clone(content));
        let (mut live, mut music) = self
            .advance_replay(seconds, audio)
            .unwrap_or((LiveMix { variables, ..LiveMix::default() }, None));

        let is_cued = std::mem::take(&mut self.is_cued);
        if let Some((_, age)) = &mut self.playing {
            *age += if is_cued { 0.0 } else { seconds };
            match version.subject {
                ClipSource::Sound(sound) => {
                    let cue = Cue { variables, ..Cue::new(sound) }
                        .at(self.position, content.mix.listener);
                    if version.is_endless() {
                        live.loops.insert(
                            0,
                            HeldCue { source: u32::MAX - 1, content: Arc::clone(content), cue },
                        );
                    } else if is_cued {
                        audio.follow(live.clone());
                        audio.play_cue(content, cue);
                    } else if *age > version.subject.seconds(content) {
                        self.playing = None;
                    }
                }
                ClipSource::Piece(piece) => {
                    // Over a replay, the piece follows that match.
                    let mood = live.variables.rounded();
                    music = Some(MusicCue { content: Arc::clone(content), piece, mood });
                    live.muted_layers =
                        if self.soloed.is_empty() { self.muted } else { self.soloed.complement() };
                }
            }
        }
        audio.follow(live);
        audio.play_music(music);
    }

    fn advance_replay(
        &mut self,
        seconds: f32,
        audio: &mut Audio,
    ) -> Option<(LiveMix, Option<MusicCue>)> {
        let Some((_, Ok(playhead))) = &mut self.replay else { return None };
        if playhead.is_at_end() {
            playhead.seek(0.0);
        }
        let ticks = seconds.min(LONGEST_FRAME_SECONDS) * TICKS_PER_SECOND as f32;
        let events = playhead.play_to(playhead.time() + f64::from(ticks));
        let view = self.view.insert(playhead.view(playhead.replay().viewer()));
        Some(audio.hear_events(view, &events))
    }
}
