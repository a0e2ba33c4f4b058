//! Watching one replay: what is playing, and what each control does.

use std::{ops::Range, path::PathBuf, sync::Arc};

use bankshot_audio::Audio;
use bankshot_client::View;
use bankshot_gfx::Rect;
use bankshot_preferences::Player;
use bankshot_replay::{Highlight, Mark, Replay};
use bankshot_rules::Phase;
use bankshot_ui::{Feedback, Ui};

use super::{
    clip::{self, Clip},
    controls::{self, Order},
    projector::{Projector, SECOND},
};
use crate::screens;

pub(super) const SPEEDS: [f64; 7] = [0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0];
const USUAL_SPEED: usize = 3;
/// A jump to a kill lands this long before it.
const RUN_UP_TICKS: f64 = 1.5 * SECOND;
const LEAST_CLIP_TICKS: f64 = 0.25 * SECOND;
/// A window that was held or hidden goes on from where it was.
const LONGEST_FRAME: f32 = 0.25;
const NEWS_SECONDS: f32 = 10.0;

pub(super) struct Theater {
    pub(super) projector: Projector,
    pub(super) marks: Vec<Mark>,
    /// Best first.
    pub(super) highlights: Vec<Highlight>,
    /// Which of those is on. The reel counts down to the best.
    pub(super) reel: Option<usize>,
    pub(super) is_paused: bool,
    /// An index into [`SPEEDS`].
    pub(super) speed: usize,
    /// One end of a clip whose other end is the playhead.
    pub(super) clip_mark: Option<f64>,
    pub(super) clip: Option<Clip>,
    /// What came of the last clip, and for how many more seconds that is shown.
    pub(super) news: Option<(Result<PathBuf, String>, f32)>,
    clip_stem: PathBuf,
    is_scrubbing: bool,
}

impl Theater {
    pub(super) fn new(replay: Arc<Replay>, clip_stem: PathBuf) -> Self {
        Self {
            marks: replay.marks(),
            highlights: replay.highlights(),
            projector: Projector::new(replay),
            reel: None,
            is_paused: false,
            speed: USUAL_SPEED,
            clip_mark: None,
            clip: None,
            news: None,
            clip_stem,
            is_scrubbing: false,
        }
    }

    /// Returns whether the player is done with it.
    pub(super) fn frame(&mut self, ui: &mut Ui<'_>, player: &Player, audio: &mut Audio) -> bool {
        self.follow_clip(ui);
        self.projector.options = player.picture_options();
        self.projector.color_vision = player.chosen().color_vision;
        let is_still = self.is_paused || std::mem::take(&mut self.is_scrubbing);
        let seconds = if is_still { 0.0 } else { ui.seconds().min(LONGEST_FRAME) };
        let (view, events) = self.projector.advance(f64::from(seconds) * SPEEDS[self.speed]);
        audio.hear(&view, &events);

        ui.scenery("replay");
        let bar = controls::bar(ui, self);
        self.projector.scene.keep_clear_below(ui.to_pixels(bar).min.y);
        let shows_outcome = view.room.phase == Phase::Results && self.reel.is_none();
        if shows_outcome {
            ui.backdrop(ui.theme.backdrop_brightness, |it| self.projector.draw(it, &view));
        } else {
            self.projector.draw(ui.canvas(), &view);
        }
        let order = ui.page("replay", |ui| {
            let order = controls::draw(ui, self, &view, bar);
            if shows_outcome {
                let page = bankshot_widgets::page_area(ui);
                let max = page.max.with_y(page.max.y.min(bar.min.y - ui.theme.gap / 2.0));
                screens::outcome(ui, &view, Rect { max, ..page });
            }
            order
        });
        if !self.is_paused {
            self.go_on();
        }
        order.is_some_and(|order| self.obey(order, &view))
    }

    fn follow_clip(&mut self, ui: &mut Ui<'_>) {
        self.news.take_if(|(_, seconds_left)| {
            *seconds_left -= ui.seconds();
            *seconds_left <= 0.0
        });
        if let Some(outcome) = self.clip.as_ref().and_then(Clip::outcome) {
            ui.play(if outcome.is_ok() { Feedback::Press } else { Feedback::Error });
            (self.clip, self.news) = (None, Some((outcome, NEWS_SECONDS)));
        }
    }

    /// Stops at the end of the match or of the longest clip, and cuts to the reel's next shot.
    fn go_on(&mut self) {
        let time = self.projector.time();
        match self.reel {
            Some(index) if time < self.highlights[index].times.end => {}
            Some(0) => self.is_paused = true,
            Some(index) => self.show_highlight(index - 1),
            None => {
                let is_full = self.clip_mark.is_some_and(|mark| time >= mark + self.longest_clip());
                self.is_paused = is_full || self.projector.is_at_end();
            }
        }
    }

    /// Returns whether it is to leave.
    fn obey(&mut self, order: Order, view: &View) -> bool {
        let time = self.projector.time();
        match order {
            Order::Back if self.clip.as_ref().is_some_and(|it| it.progress().is_some()) => {
                self.clip = None;
            }
            Order::Back if self.clip_mark.is_some() => self.clip_mark = None,
            Order::Back | Order::Reel if self.reel.is_some() => self.seek(time),
            Order::Back => return true,
            Order::Reel => self.show_highlight(self.highlights.len().saturating_sub(1)),
            Order::PlayOrPause => self.play_or_pause(),
            Order::Seek(time) => self.seek(time),
            Order::Scrub(to) => {
                self.is_scrubbing = true;
                if to != time {
                    self.seek(to);
                }
            }
            Order::Step(step) => {
                self.is_paused = true;
                self.seek(time.round() + 2.0 * f64::from(step));
            }
            Order::Speed(step) => {
                self.speed = self.speed.saturating_add_signed(step as isize).min(SPEEDS.len() - 1);
            }
            Order::Skip(step) => self.skip(step),
            Order::Follow(step) => {
                let players = view.orbs.iter().map(|orb| Some(orb.player));
                let choices: Vec<_> = [None].into_iter().chain(players).collect();
                let followed = view.my_orb().map(|orb| orb.player);
                self.projector.followed = bankshot_widgets::stepped(&choices, followed, step);
                self.projector.seek(time);
            }
            Order::Clip => self.mark_or_save_clip(),
        }
        false
    }

    fn seek(&mut self, time: f64) {
        (self.reel, self.projector.highlight) = (None, None);
        self.projector.seek(time);
    }

    /// At the end, it starts over.
    fn play_or_pause(&mut self) {
        let time = self.projector.time();
        self.is_paused = !self.is_paused;
        match self.reel {
            _ if self.is_paused => {}
            Some(0) if time >= self.highlights[0].times.end => {
                self.show_highlight(self.highlights.len() - 1);
            }
            None if self.projector.is_at_end() => self.seek(0.0),
            _ => {}
        }
    }

    fn show_highlight(&mut self, index: usize) {
        let Some(highlight) = self.highlights.get(index) else { return };
        (self.reel, self.is_paused, self.clip_mark) = (Some(index), false, None);
        self.projector.followed = Some(highlight.shooter);
        self.projector.highlight = Some(highlight.clone());
        self.projector.seek(highlight.times.start);
    }

    /// How many marks have had their run-up begin.
    pub(super) fn marks_reached(&self) -> usize {
        self.marks.partition_point(|mark| mark.time - RUN_UP_TICKS <= self.projector.time())
    }

    /// Back goes to the last kill again, or from its run-up to the one before.
    fn skip(&mut self, step: i32) {
        if let Some(index) = self.reel {
            return self.show_highlight(index.saturating_add_signed(-step as isize));
        }
        let time = self.projector.time();
        let mut starts = self.marks.iter().map(|mark| mark.time - RUN_UP_TICKS);
        let goal = match step {
            1.. => starts.find(|&start| start > time).unwrap_or(f64::MAX),
            _ => starts.rfind(|&start| start < time - RUN_UP_TICKS / 3.0).unwrap_or(0.0),
        };
        self.seek(goal);
    }

    fn longest_clip(&self) -> f64 {
        f64::from(clip::MAX_SECONDS) * SECOND * SPEEDS[self.speed]
    }

    /// What would be saved now: the reel's shot, or from the mark toward the playhead.
    pub(super) fn clip_times(&self) -> Option<Range<f64>> {
        let Some(mark) = self.clip_mark else {
            return self.projector.highlight.as_ref().map(|highlight| highlight.times.clone());
        };
        let time = self.projector.time();
        let other = time.clamp(mark - self.longest_clip(), mark + self.longest_clip());
        Some(mark.min(other)..mark.max(other))
    }

    fn mark_or_save_clip(&mut self) {
        match self.clip_times() {
            _ if self.clip.is_some() => {}
            None => (self.clip_mark, self.news) = (Some(self.projector.time()), None),
            Some(times) if times.end - times.start < LEAST_CLIP_TICKS * SPEEDS[self.speed] => {}
            Some(times) => {
                let clip = Clip::begin(&self.projector, times, SPEEDS[self.speed], &self.clip_stem);
                (self.clip, self.clip_mark, self.is_paused) = (Some(clip), None, true);
            }
        }
    }
}
