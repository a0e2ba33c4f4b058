//! A replay, and the bar beneath it: a caption, the timeline and a row of buttons.

use bankshot_client::View;
use bankshot_gfx::{Color, Rect};
use bankshot_replay::HighlightKind;
use bankshot_rules::Phase;
use bankshot_ui::{Button, InputDevice, TextEdit, Ui, UiSignal, tr};
use bankshot_widgets::{CutWithGap, content_area, sentence};

use super::{
    gif_export,
    playback::{PlaybackCommand, ReplayPlayer, SPEEDS},
    replay_scene::SECOND,
    widgets::{TIMELINE, rocker, timeline},
};
use crate::{GameState, clock, mode_on_map, pages, player_color, sharing::SharePlace, text_color};

const CAPTION: f32 = 26.0;
const TIMELINE_HEIGHT: f32 = 30.0;
const CLOCK_WIDTH: f32 = 104.0;
const GAP: f32 = 6.0;
/// Each control's share of their row.
const SHARES: [f32; 8] = [0.08, 0.11, 0.155, 0.11, 0.165, 0.135, 0.125, 0.12];
/// On an upright page the row breaks wherever it is full.
const UPRIGHT_SHARES: [f32; 8] = [0.25, 0.3, 0.45, 0.45, 0.55, 0.36, 0.32, 0.32];
const UPRIGHT_ROWS: f32 = 3.0;

/// The keys that no button shows.
const KEYS: [(UiSignal, PlaybackCommand); 10] = [
    (UiSignal::Type(' '), PlaybackCommand::PlayOrPause),
    (UiSignal::Type(','), PlaybackCommand::Step(-1)),
    (UiSignal::Type('.'), PlaybackCommand::Step(1)),
    (UiSignal::Type('-'), PlaybackCommand::Speed(-1)),
    (UiSignal::Type('+'), PlaybackCommand::Speed(1)),
    (UiSignal::Type('='), PlaybackCommand::Speed(1)),
    (UiSignal::Tab(-1), PlaybackCommand::Skip(-1)),
    (UiSignal::Tab(1), PlaybackCommand::Skip(1)),
    (UiSignal::Edit(TextEdit::Home), PlaybackCommand::Seek(0.0)),
    (UiSignal::Edit(TextEdit::End), PlaybackCommand::Seek(f64::MAX)),
];

impl ReplayPlayer {
    /// Returns whether the player is done with it.
    pub(super) fn frame(&mut self, ui: &mut Ui<'_>, state: &mut GameState) -> bool {
        let view = self.advance(ui, state);
        ui.scenery("replay");
        if let Some(page) = &mut self.share {
            ui.backdrop(ui.theme.backdrop_brightness, |it| self.scene.draw(it, &view));
            if page.frame(ui, &view, state, SharePlace::Replay).is_some() {
                self.share = None;
            }
            return false;
        }
        let bar = self.bar(ui);
        self.scene.scene.keep_clear_below(ui.to_pixels(bar).min.y);
        let shows_outcome = view.room.phase == Phase::Results && self.reel.is_none();
        if shows_outcome {
            ui.backdrop(ui.theme.backdrop_brightness, |it| self.scene.draw(it, &view));
        } else {
            self.scene.draw(ui.canvas(), &view);
        }
        let command = ui.page("replay", |ui| {
            let command = self.controls(ui, &view, bar);
            if shows_outcome {
                let page = content_area(ui);
                let max = page.max.with_y(page.max.y.min(bar.min.y - ui.theme.gap / 2.0));
                pages::outcome(ui, &view, Rect { max, ..page });
            }
            command
        });
        if !self.is_paused {
            self.stop_or_cut();
        }
        command.is_some_and(|command| self.apply(command, &view))
    }

    /// The strip along the bottom of the window that it takes.
    fn bar(&self, ui: &Ui<'_>) -> Rect {
        let caption = if self.has_caption(ui) { ui.line_height(CAPTION) } else { 0.0 };
        let rows = if ui.is_upright() { UPRIGHT_ROWS } else { 1.0 };
        ui.window().cut_bottom(caption + TIMELINE_HEIGHT + rows * (ui.theme.row + GAP) + 1.5 * GAP)
    }

    /// A small screen has one only while there is something to say.
    fn has_caption(&self, ui: &Ui<'_>) -> bool {
        !ui.is_compact()
            || self.clip_times().is_some()
            || self.clip.is_some()
            || self.clip_outcome.is_some()
            || self.is_at_a_cut()
    }

    fn is_at_a_cut(&self) -> bool {
        self.scene.is_at_end() && !self.scene.replay().is_whole()
    }

    fn controls(&self, ui: &mut Ui<'_>, view: &View, bar: Rect) -> Option<PlaybackCommand> {
        let held_key = |signal| match signal {
            UiSignal::Type(key @ (',' | '.')) => UiSignal::Edit(TextEdit::Repeat(key)),
            other => other,
        };
        let key =
            KEYS.into_iter().find(|&(signal, _)| ui.take(&signal) || ui.take(&held_key(signal)));
        let follow = ui.take_shortcut('V').then_some(PlaybackCommand::Follow(1));
        let key = key.map(|(_, command)| command).or(follow);
        // Whoever has put the mouse aside expects the arrow keys to seek.
        if ui.pointer().is_some_and(|pointer| !bar.contains(pointer)) {
            ui.focus(TIMELINE);
        }

        ui.gradient(bar, ui.theme.panel, ui.theme.panel);
        ui.line(&[bar.at(0.0, 0.0), bar.at(1.0, 0.0)], 1.0, ui.theme.outline, 0.0);
        let mut area = bar.inset((bar.width() - ui.page_area().width()) / 2.0 + 2.0 * GAP, GAP);
        if self.has_caption(ui) {
            self.caption(ui, view, area.cut_top(ui.line_height(CAPTION)));
        }
        let mut line = area.take_top(TIMELINE_HEIGHT, GAP / 2.0);
        let replay = self.scene.replay();
        let time = self.scene.time();
        let [now, all] =
            [time, replay.end()].map(|it| clock(((it - replay.start()) / SECOND) as u32));
        ui.fitted(&format!("{now} / {all}"), line.cut_right(CLOCK_WIDTH), ui.theme.body.right());
        let sought = timeline(ui, self, view, line);
        let pressed = self.buttons(ui, view, area);
        key.or(sought).or(pressed).or_else(|| ui.take_back().then_some(PlaybackCommand::Back))
    }

    fn buttons(&self, ui: &mut Ui<'_>, view: &View, mut area: Rect) -> Option<PlaybackCommand> {
        let width = area.width() + GAP;
        let mut row = Rect::default();
        let place = |share: f32| {
            if row.width() < GAP {
                row = area.take_top(ui.theme.row, GAP);
            }
            row.take_left(share * width - GAP, GAP)
        };
        let [back, play, skip, speed, follow, reel, clip, share] =
            if ui.is_upright() { UPRIGHT_SHARES } else { SHARES }.map(place);
        let position = match self.reel {
            Some(index) => tr!("replay-rank", rank = index + 1, count = self.highlights.len()),
            None => tr!("replay-kill", number = self.marks_reached(), count = self.marks.len()),
        };
        let (name, color) = match view.my_orb().and(view.room.anyone(view.me)) {
            Some(member) => (member.name.clone(), text_color(view, member)),
            None => (tr!("replay-arena"), ui.theme.text),
        };
        let rate = tr!("replay-speed", percent = (100.0 * SPEEDS[self.speed]).round());
        let (play_text, pause_text) = (tr!("replay-play"), tr!("replay-pause"));
        let (reel_text, whole_text) = (tr!("replay-reel"), tr!("replay-whole"));
        let (clip_text, save_text) = (tr!("replay-clip"), tr!("replay-save-clip"));
        let is_clip_chosen = self.clip_times().is_some();
        let play_button = Button::new(&play_text).showing((!self.is_paused).then_some(&pause_text));
        let reel_button = Button::new(&reel_text).showing(self.reel.map(|_| &*whole_text));
        let clip_button = Button::new(&clip_text).showing(is_clip_chosen.then_some(&save_text));
        let clip_button = clip_button.shortcut('C').primary(self.clip_mark.is_some());
        let commands = [
            ui.button(back, Button::new(&tr!("back"))).then_some(PlaybackCommand::Back),
            ui.button(play, play_button.primary(self.is_paused))
                .then_some(PlaybackCommand::PlayOrPause),
            rocker(ui, skip, "skip", &position, ui.theme.text).map(PlaybackCommand::Skip),
            rocker(ui, speed, "speed", &rate, ui.theme.text).map(PlaybackCommand::Speed),
            rocker(ui, follow, "follow", &name, color).map(PlaybackCommand::Follow),
            ui.button(reel, reel_button.shortcut('B').enabled(!self.highlights.is_empty()))
                .then_some(PlaybackCommand::Reel),
            ui.button(clip, clip_button).then_some(PlaybackCommand::Clip),
            ui.button(share, Button::new(&tr!("share-from-replay")).shortcut('K'))
                .then_some(PlaybackCommand::Share),
        ];
        commands.into_iter().flatten().next()
    }

    fn caption(&self, ui: &mut Ui<'_>, view: &View, mut area: Rect) {
        let theme = ui.theme;
        let (words, color) = match (&self.clip, &self.clip_outcome, self.clip_times()) {
            (Some(clip), ..) => {
                ui.spinner(area.cut_left(26.0).at(0.4, 0.5), 7.0);
                let filming = |share: f32| tr!("replay-filming", percent = (100.0 * share).round());
                (clip.progress().map_or_else(|| tr!("replay-encoding"), filming), theme.text)
            }
            (_, Some((Ok(path), _)), _) => {
                (tr!("replay-saved", path = path.display().to_string()), theme.good)
            }
            (_, Some((Err(problem), _)), _) => (sentence(problem), theme.danger),
            _ if let Some(words) = self.feat(view, theme.text) => {
                ui.phrases(&words, area, theme.strong);
                return;
            }
            (.., Some(times)) => {
                let seconds = ((times.end - times.start) / SECOND / SPEEDS[self.speed]).round();
                (
                    tr!("replay-marking", seconds = seconds, most = gif_export::MAX_SECONDS),
                    theme.gold,
                )
            }
            _ if self.is_at_a_cut() => (tr!("replay-cut"), theme.gold),
            _ => {
                let title = ui.label(&mode_on_map(view), area, theme.strong);
                area.cut_left(title.width() + theme.gap);
                return hints(ui, area);
            }
        };
        ui.fitted(&words, area, theme.body.color(color));
    }

    /// What the reel's shot did.
    fn feat(&self, view: &View, plain: Color) -> Option<Vec<(String, Color)>> {
        let index = self.reel?;
        let gold = Color::GOLD;
        let named = |id| (view.room.name_of(id).to_owned(), player_color(view, id, plain));
        let highlight = &self.highlights[index];
        let mut words = vec![(format!("#{}", index + 1), gold), named(highlight.shooter)];
        words.extend(match highlight.feat {
            HighlightKind::Kill { victim, bounces, meters } => vec![
                (tr!("hud-bank-shot", bounces = bounces), gold),
                named(victim),
                ("·".to_owned(), plain),
                (tr!("replay-meters", meters = meters.round()), plain),
            ],
            HighlightKind::Combo(count) => vec![(tr!("run-combo", count = count), gold)],
        });
        Some(words)
    }
}

/// From the right, for as many as there is room.
fn hints(ui: &mut Ui<'_>, mut area: Rect) {
    if ui.input_device() != InputDevice::Keyboard {
        return;
    }
    let hints = [
        ("V".to_owned(), tr!("replay-hint-view")),
        ("- +".to_owned(), tr!("replay-hint-speed")),
        (", .".to_owned(), tr!("replay-hint-step")),
        (tr!("replay-keys-kills"), tr!("replay-hint-kills")),
        (tr!("replay-keys-seek"), tr!("replay-hint-seek")),
        (tr!("replay-keys-pause"), tr!("replay-pause")),
    ];
    for (key, meaning) in hints {
        let width =
            ui.keycap_width(&key) + ui.measure(&meaning, ui.theme.small).x + 4.0 * GAP + 1.0;
        if width <= area.width() {
            let mut place = area.cut_right(width);
            place.cut_left(3.0 * GAP);
            ui.keycap(&key, &mut place, ui.theme.muted);
            ui.label(&meaning, place, ui.theme.small.right());
        }
    }
}
