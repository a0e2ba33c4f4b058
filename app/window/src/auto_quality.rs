//! Chooses the world's quality and resolution from the frame rate.

use bankshot_gfx::{Quality, WorldDetail};

/// From the finest to the cheapest.
const STEPS: [WorldDetail; 5] = [
    WorldDetail { quality: Quality::Medium, max_lines: None },
    WorldDetail { quality: Quality::Medium, max_lines: Some(1080) },
    WorldDetail { quality: Quality::Low, max_lines: Some(1080) },
    WorldDetail { quality: Quality::Low, max_lines: Some(720) },
    WorldDetail { quality: Quality::Low, max_lines: Some(480) },
];
/// Stretching costs a pass of its own, which a smaller saving would not repay.
const LARGEST_USEFUL_SCALE: f32 = 0.8;
/// In seconds, as are the next two: 45 frames a second.
const SLOW_FRAME: f32 = 1.0 / 45.0;
/// Frames are judged by their median over this long, so a hitch changes nothing.
const PERIOD: f32 = 1.5;
/// After this long it tries a finer step again. Each wait is twice the last, so it soon settles.
const FIRST_WAIT: f32 = 60.0;
const LEAST_FRAMES: usize = 5;
/// A frame must take less than this share of its old time to count as faster.
const FASTER: f32 = 0.85;

pub(super) struct AutoQuality {
    slow_frame: f32,
    step: usize,
    /// The lengths of this period's frames.
    frames: Vec<f32>,
    /// The step from which it began to go down, and the length of a frame there.
    descent: Option<(usize, f32)>,
    /// Going down did not help, so it stays where it is until the wait is over.
    has_given_up: bool,
    wait: f32,
    waited: f32,
}

impl AutoQuality {
    /// `shortest_frame` is what a limit on the frame rate allows, in seconds.
    pub(super) fn new(shortest_frame: f32) -> Self {
        Self {
            slow_frame: SLOW_FRAME.max(shortest_frame / FASTER),
            step: 0,
            frames: Vec::new(),
            descent: None,
            has_given_up: false,
            wait: FIRST_WAIT,
            waited: 0.0,
        }
    }

    /// Notes the `seconds` that the last frame took, and gives the detail for the next.
    pub(super) fn next_frame(&mut self, seconds: f32, window: (u32, u32)) -> WorldDetail {
        self.frames.push(seconds);
        let elapsed: f32 = self.frames.iter().sum();
        if elapsed >= PERIOD && self.frames.len() >= LEAST_FRAMES {
            self.frames.sort_by(f32::total_cmp);
            self.waited += elapsed;
            self.judge(self.frames[self.frames.len() / 2], window);
            self.frames.clear();
        }
        detail_at(self.step, window)
    }

    fn judge(&mut self, frame: f32, window: (u32, u32)) {
        let present = detail_at(self.step, window);
        let differs = |step: &usize| detail_at(*step, window) != present;
        if frame > self.slow_frame && !self.has_given_up {
            let (first_step, first_frame) = *self.descent.get_or_insert((self.step, frame));
            self.waited = 0.0;
            if let Some(cheaper) = (self.step..STEPS.len()).find(differs) {
                self.step = cheaper;
                return;
            }
            // The display, or something other than drawing, sets the pace.
            if frame > first_frame * FASTER {
                self.step = first_step;
            }
            self.has_given_up = true;
        } else if self.waited >= self.wait {
            if frame <= self.slow_frame {
                self.step = (0..self.step).rfind(differs).unwrap_or(0);
            }
            self.has_given_up = false;
            self.waited = 0.0;
            self.wait *= 2.0;
        }
        self.descent = None;
    }
}

fn detail_at(step: usize, window: (u32, u32)) -> WorldDetail {
    let detail = STEPS[step];
    if detail.scale(window) <= LARGEST_USEFUL_SCALE { detail } else { detail.quality.into() }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SMALL: (u32, u32) = (1280, 720);
    const SMOOTH: f32 = 1.0 / 60.0;
    const MEDIUM: WorldDetail = STEPS[0];
    const LOW: WorldDetail = WorldDetail { quality: Quality::Low, max_lines: None };

    /// Each detail that it goes through, where a frame's length depends on that and on the time.
    fn details(
        seconds: f32,
        window: (u32, u32),
        frame: impl Fn(WorldDetail, f32) -> f32,
    ) -> Vec<WorldDetail> {
        let (mut auto, mut seen, mut time) = (AutoQuality::new(0.002), vec![MEDIUM], 0.0);
        while time < seconds {
            let length = frame(seen[seen.len() - 1], time);
            time += length;
            seen.push(auto.next_frame(length, window));
            seen.dedup();
        }
        seen
    }

    #[test]
    fn a_hitch_or_a_limit_on_the_frame_rate_changes_nothing() {
        let hitching = |_, time: f32| if time % 5.0 < SMOOTH { 2.0 } else { SMOOTH };
        assert_eq!(details(300.0, SMALL, hitching), [MEDIUM]);
        let mut limited = AutoQuality::new(0.05);
        assert!((0..1000).all(|_| limited.next_frame(0.051, SMALL) == MEDIUM));
    }

    #[test]
    fn a_large_window_gives_up_pixels_before_bloom() {
        let window = (3840, 2160);
        let frame = |detail: WorldDetail, _| (0.05 * detail.scale(window).powi(2)).max(SMOOTH);
        assert_eq!(details(30.0, window, frame), [MEDIUM, STEPS[1]]);
    }

    #[test]
    fn a_slow_machine_stays_on_the_first_smooth_step_and_tries_again_ever_more_seldom() {
        let frame = |detail, _| if detail == MEDIUM { 2.0 * SMOOTH } else { SMOOTH };
        assert_eq!(details(50.0, SMALL, frame), [MEDIUM, LOW]);
        assert_eq!(details(600.0, SMALL, frame), [MEDIUM, LOW].repeat(4));
    }

    #[test]
    fn the_quality_comes_back_after_a_busy_spell() {
        let frame = |detail, time| if detail == MEDIUM && time < 9.0 { 0.04 } else { SMOOTH };
        assert_eq!(details(300.0, SMALL, frame), [MEDIUM, LOW, MEDIUM]);
    }

    #[test]
    fn a_display_of_30_hertz_keeps_its_quality_but_a_very_slow_machine_keeps_the_cheapest() {
        assert_eq!(details(50.0, SMALL, |_, _| 2.0 * SMOOTH), [MEDIUM, LOW, STEPS[4], MEDIUM]);
        let crawling = |detail, _| if detail == MEDIUM { 0.2 } else { 0.1 };
        assert_eq!(details(300.0, SMALL, crawling), [MEDIUM, LOW, STEPS[4]]);
    }
}
