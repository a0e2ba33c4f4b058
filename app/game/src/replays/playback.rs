//! Watching one replay: what is playing, and what each control does.

use std::{ops::Range, path::PathBuf, sync::Arc};

use bankshot_client::View;
use bankshot_replay::{Highlight, Replay, TimelineMark};
use bankshot_ui::{Ui, UiSound};
use bankshot_widgets::stepped;

use super::{
    gif_export::{self, ClipDestination, GifExport},
    replay_scene::{ReplayScene, SECOND},
};
use crate::{GameState, sharing::SharePage};

pub(super) const SPEEDS: [f64; 7] = [0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0];
const USUAL_SPEED: usize = 3;
/// A jump to a kill lands this long before it.
const RUN_UP_TICKS: f64 = 1.5 * SECOND;
const LEAST_CLIP_TICKS: f64 = 0.25 * SECOND;
/// A window that was held or hidden goes on from where it was.
const LONGEST_FRAME: f32 = 0.25;
const CLIP_OUTCOME_SECONDS: f32 = 10.0;

#[derive(Clone, Copy, Debug)]
pub(super) enum PlaybackCommand {
    Back,
    PlayOrPause,
    Seek(f64),
    /// The same, and stay there while the timeline is held.
    Scrub(f64),
    /// These four go back with −1 and on with 1: by a state, a kill, a speed and a player.
    Step(i32),
    Skip(i32),
    Speed(i32),
    Follow(i32),
    Reel,
    Clip,
    Share,
}

pub(crate) struct ReplayPlayer {
    pub(crate) scene: ReplayScene,
    pub(super) marks: Vec<TimelineMark>,
    /// Best first.
    pub(super) highlights: Vec<Highlight>,
    /// Which of those is on. The reel counts down to the best.
    pub(super) reel: Option<usize>,
    pub(super) is_paused: bool,
    /// An index into [`SPEEDS`].
    pub(super) speed: usize,
    /// One end of a clip whose other end is the playhead.
    pub(super) clip_mark: Option<f64>,
    pub(super) clip: Option<GifExport>,
    /// What came of the last clip, and for how many more seconds that is shown.
    pub(super) clip_outcome: Option<(Result<PathBuf, String>, f32)>,
    /// While it is open, over the paused match.
    pub(super) share: Option<SharePage>,
    clip_destination: ClipDestination,
    is_scrubbing: bool,
}

impl ReplayPlayer {
    pub(super) fn new(replay: Arc<Replay>, clip_destination: ClipDestination) -> Self {
        Self {
            marks: replay.marks(),
            highlights: replay.highlights(),
            scene: ReplayScene::new(replay),
            reel: None,
            is_paused: false,
            speed: USUAL_SPEED,
            clip_mark: None,
            clip: None,
            clip_outcome: None,
            share: None,
            clip_destination,
            is_scrubbing: false,
        }
    }

    /// Lets one frame's time pass, and returns what is then to be seen.
    pub(super) fn advance(&mut self, ui: &mut Ui<'_>, state: &mut GameState) -> View {
        self.follow_clip(ui);
        self.scene.options = state.settings.picture_options();
        self.scene.color_vision = state.settings.chosen().color_vision;
        let is_still = self.is_paused || std::mem::take(&mut self.is_scrubbing);
        let seconds = if is_still { 0.0 } else { ui.seconds().min(LONGEST_FRAME) };
        let (view, events) = self.scene.advance(f64::from(seconds) * SPEEDS[self.speed]);
        state.audio.hear(&view, &events);
        view
    }

    fn follow_clip(&mut self, ui: &mut Ui<'_>) {
        self.clip_outcome.take_if(|(_, seconds_left)| {
            *seconds_left -= ui.seconds();
            *seconds_left <= 0.0
        });
        if let Some(outcome) = self.clip.as_ref().and_then(GifExport::outcome) {
            ui.play(if outcome.is_ok() { UiSound::Press } else { UiSound::Error });
            self.clip = None;
            self.clip_outcome = Some((outcome, CLIP_OUTCOME_SECONDS));
        }
    }

    /// Stops at the end of the match or of the longest clip, and cuts to the reel's next shot.
    pub(super) fn stop_or_cut(&mut self) {
        let time = self.scene.time();
        match self.reel {
            Some(index) if time < self.highlights[index].times.end => {}
            Some(0) => self.is_paused = true,
            Some(index) => self.show_highlight(index - 1),
            None => {
                let is_full = self.clip_mark.is_some_and(|mark| time >= mark + self.longest_clip());
                self.is_paused = is_full || self.scene.is_at_end();
            }
        }
    }

    /// Returns whether it is to leave.
    pub(super) fn apply(&mut self, command: PlaybackCommand, view: &View) -> bool {
        let time = self.scene.time();
        let is_filming = self.clip.as_ref().is_some_and(|it| it.progress().is_some());
        match command {
            PlaybackCommand::Back if is_filming => self.clip = None,
            PlaybackCommand::Back if self.clip_mark.is_some() => self.clip_mark = None,
            PlaybackCommand::Back | PlaybackCommand::Reel if self.reel.is_some() => self.seek(time),
            PlaybackCommand::Back => return true,
            PlaybackCommand::Reel => self.show_highlight(self.highlights.len().saturating_sub(1)),
            PlaybackCommand::PlayOrPause => self.play_or_pause(),
            PlaybackCommand::Seek(time) => self.seek(time),
            PlaybackCommand::Scrub(to) => {
                self.is_scrubbing = true;
                if to != time {
                    self.seek(to);
                }
            }
            PlaybackCommand::Step(step) => {
                self.is_paused = true;
                self.seek(time.round() + 2.0 * f64::from(step));
            }
            PlaybackCommand::Speed(step) => {
                self.speed = self.speed.saturating_add_signed(step as isize).min(SPEEDS.len() - 1);
            }
            PlaybackCommand::Skip(step) => self.skip(step),
            PlaybackCommand::Follow(step) => {
                let players = view.orbs.iter().map(|orb| Some(orb.player));
                let choices: Vec<_> = [None].into_iter().chain(players).collect();
                self.scene.followed = stepped(&choices, view.my_orb().map(|orb| orb.player), step);
                self.scene.seek(time);
            }
            PlaybackCommand::Share => {
                self.is_paused = true;
                self.share = Some(SharePage::default());
            }
            PlaybackCommand::Clip => self.mark_or_save_clip(),
        }
        false
    }

    fn seek(&mut self, time: f64) {
        self.reel = None;
        self.scene.highlight = None;
        self.scene.seek(time);
    }

    /// At the end, it starts over.
    fn play_or_pause(&mut self) {
        let time = self.scene.time();
        self.is_paused = !self.is_paused;
        match self.reel {
            _ if self.is_paused => {}
            Some(0) if time >= self.highlights[0].times.end => {
                self.show_highlight(self.highlights.len() - 1);
            }
            None if self.scene.is_at_end() => self.seek(0.0),
            _ => {}
        }
    }

    fn show_highlight(&mut self, index: usize) {
        let Some(highlight) = self.highlights.get(index) else { return };
        self.reel = Some(index);
        self.is_paused = false;
        self.clip_mark = None;
        self.scene.followed = Some(highlight.shooter);
        self.scene.highlight = Some(highlight.clone());
        self.scene.seek(highlight.times.start);
    }

    /// How many marks have had their run-up begin.
    pub(super) fn marks_reached(&self) -> usize {
        self.marks.partition_point(|mark| mark.time - RUN_UP_TICKS <= self.scene.time())
    }

    /// Back goes to the last kill again, or from its run-up to the one before.
    fn skip(&mut self, step: i32) {
        if let Some(index) = self.reel {
            return self.show_highlight(index.saturating_add_signed(-step as isize));
        }
        let time = self.scene.time();
        let mut starts = self.marks.iter().map(|mark| mark.time - RUN_UP_TICKS);
        let goal = match step {
            1.. => starts.find(|&start| start > time).unwrap_or(f64::MAX),
            _ => starts.rfind(|&start| start < time - RUN_UP_TICKS / 3.0).unwrap_or(0.0),
        };
        self.seek(goal);
    }

    fn longest_clip(&self) -> f64 {
        f64::from(gif_export::MAX_SECONDS) * SECOND * SPEEDS[self.speed]
    }

    /// What would be saved now: the reel's shot, or from the mark toward the playhead.
    pub(super) fn clip_times(&self) -> Option<Range<f64>> {
        let Some(mark) = self.clip_mark else {
            return self.scene.highlight.as_ref().map(|highlight| highlight.times.clone());
        };
        let time = self.scene.time();
        let other = time.clamp(mark - self.longest_clip(), mark + self.longest_clip());
        Some(mark.min(other)..mark.max(other))
    }

    fn mark_or_save_clip(&mut self) {
        match self.clip_times() {
            _ if self.clip.is_some() => {}
            None => {
                self.clip_mark = Some(self.scene.time());
                self.clip_outcome = None;
            }
            Some(times) if times.end - times.start < LEAST_CLIP_TICKS * SPEEDS[self.speed] => {}
            Some(times) => {
                let clip = GifExport::begin(
                    &self.scene,
                    times,
                    SPEEDS[self.speed],
                    &self.clip_destination,
                );
                self.clip = Some(clip);
                self.clip_mark = None;
                self.is_paused = true;
            }
        }
    }
}
