//! The list of recorded matches.

use std::{
    io::{self, Read},
    path::{Path, PathBuf},
    sync::Arc,
};

use bankshot_content::ContentKind;
use bankshot_errors::Translate;
use bankshot_gfx::Rect;
use bankshot_replay::{Replay, ReplaySummary, format::MAX_FILE_BYTES};
use bankshot_setup::{UploadKind, WebPage};
use bankshot_storage::{
    files,
    replays::{self, ReplayFile, ReplayStore},
};
use bankshot_ui::{Button, Ui, UiSound, stored_content_name, tr};
use bankshot_widgets::{CutWithGap, TableColumns, sentence, sheet};
use glam::vec2;

use crate::{NAME_SLOTS, clock, with_names};

/// Each column's share of the width that the buttons leave.
const COLUMNS: [f32; 5] = [0.19, 0.36, 0.1, 0.11, 0.24];
/// A small screen does without the number of players.
const COMPACT_COLUMNS: [f32; 5] = [0.18, 0.45, 0.13, 0.0, 0.24];
/// An upright one has the buttons on a second line.
const UPRIGHT_COLUMNS: [f32; 5] = [0.0, 0.8, 0.2, 0.0, 0.0];
const KEEP_WIDTH: f32 = 104.0;
const TRANSFER_WIDTH: f32 = 116.0;
const GAP: f32 = 5.0;
const MEGABYTE: f64 = 1e6;

pub(super) enum ReplayListChoice {
    Back,
    Play(PathBuf, Arc<Replay>),
}

struct ReplayRow {
    /// Stays the same when its file moves.
    key: usize,
    file: ReplayFile,
    /// Read when it first comes into sight.
    summary: Option<Result<ReplaySummary, String>>,
}

enum RowAction {
    Play,
    Keep,
    Download,
    Delete,
}

pub(super) struct ReplayList {
    replay_store: Option<ReplayStore>,
    /// Where replays come and go as uploads and downloads.
    page: Option<&'static dyn WebPage>,
    entries: Vec<ReplayRow>,
    shows_only_kept: bool,
    /// The key of the entry that one more press would delete.
    to_delete: Option<usize>,
    /// That of the one that was played last.
    played: Option<usize>,
    problem: Option<String>,
}

impl ReplayList {
    pub(super) fn new(
        replay_store: Option<ReplayStore>,
        page: Option<&'static dyn WebPage>,
    ) -> Self {
        let files = replay_store.iter().flat_map(ReplayStore::list).enumerate();
        Self {
            entries: files.map(|(key, file)| ReplayRow { key, file, summary: None }).collect(),
            problem: replay_store.as_ref().and_then(|it| Some(it.take_problem()?.translate())),
            replay_store,
            page,
            shows_only_kept: false,
            to_delete: None,
            played: None,
        }
    }

    pub(super) fn frame(&mut self, ui: &mut Ui<'_>) -> Option<ReplayListChoice> {
        ui.dim_world();
        if let Some(uploaded) = self.take_upload(ui) {
            return Some(uploaded);
        }
        ui.page("replays", |ui| {
            let (mut area, is_back) = sheet(ui, &tr!("replays-title"), 1144.0);
            let rows = if ui.is_upright() { 2.0 } else { 1.0 };
            self.footer(ui, area.take_bottom(rows * ui.theme.button, ui.theme.gap / 2.0));
            let is_empty = self.entries.iter().all(|it| self.shows_only_kept && !it.file.is_kept);
            if is_empty {
                self.nothing_listed(ui, area);
            }
            let action = if is_empty { None } else { self.list(ui, area) };
            let choice = action.and_then(|(action, index)| self.apply(ui, index, action));
            choice.or(is_back.then_some(ReplayListChoice::Back))
        })
    }

    /// A replay that has been uploaded is stored, and plays at once.
    fn take_upload(&mut self, ui: &mut Ui<'_>) -> Option<ReplayListChoice> {
        let file = self.page?.take_upload(UploadKind::Replay)?.pop()?;
        let imported = self.replay_store.as_ref()?.import(&file.path, &file.bytes);
        *self = Self::new(self.replay_store.take(), self.page);
        match imported {
            Ok((path, replay)) => return Some(ReplayListChoice::Play(path, Arc::new(replay))),
            Err(error) => self.problem = Some(error.translate()),
        }
        ui.play(UiSound::Error);
        None
    }

    fn footer(&mut self, ui: &mut Ui<'_>, mut area: Rect) {
        let theme = ui.theme;
        let names = [tr!("replays-all"), tr!("replays-kept-only")];
        let upload_width = if self.page.is_some() { TRANSFER_WIDTH + GAP } else { 0.0 };
        let mut tabs = match ui.is_upright() {
            true => area.cut_bottom(theme.button),
            false => area.take_right(260.0 + upload_width, theme.gap),
        };
        if let Some(page) = self.page
            && ui.button(tabs.take_right(TRANSFER_WIDTH, GAP), Button::new(&tr!("upload")))
        {
            page.ask_for_upload(UploadKind::Replay, MAX_FILE_BYTES as usize);
        }
        if let Some(tab) = ui.unpreferred(|ui| ui.tabs(tabs, &names, self.shows_only_kept.into())) {
            self.shows_only_kept = tab == 1;
        }
        if let Some(problem) = &self.problem {
            ui.label(&sentence(problem), area, theme.small.color(theme.danger).wrap(area.width()));
            return;
        }
        let Some(replay_store) = &self.replay_store else { return };
        let counted = self.entries.iter().filter(|entry| entry.file.is_expendable());
        let used = counted.map(|entry| entry.file.bytes as f64 / MEGABYTE).sum::<f64>().ceil();
        let usage = match replay_store.budget {
            Some(budget) => {
                tr!("replays-budget", used = used as u64, budget = budget as f64 / MEGABYTE)
            }
            None => tr!("replays-no-budget"),
        };
        if self.page.is_none() && !ui.is_upright() {
            let line = area.cut_bottom(area.height() / 2.0);
            ui.fitted(&replay_store.folder.display().to_string(), line, theme.small);
        }
        ui.fitted(&usage, area, theme.small.color(theme.text));
    }

    fn nothing_listed(&self, ui: &mut Ui<'_>, area: Rect) {
        let (title, detail) = match self.shows_only_kept {
            true => (tr!("replays-none-kept"), tr!("replays-none-kept-detail")),
            false => (tr!("replays-none"), tr!("replays-none-detail")),
        };
        let mut area = Rect::centered(area.center(), vec2(area.width().min(760.0), 82.0));
        ui.label(&title, area.cut_top(34.0), ui.theme.heading.centered());
        ui.label(&detail, area, ui.theme.body.centered().color(ui.theme.muted).wrap(area.width()));
    }

    fn list(&mut self, ui: &mut Ui<'_>, mut area: Rect) -> Option<(RowAction, usize)> {
        let titles = [
            tr!("replays-when"),
            tr!("replays-match"),
            tr!("replays-length"),
            tr!("replays-players"),
            tr!("replays-outcome"),
        ];
        let can_download = self.page.is_some();
        let (height, width, shares) = match (ui.is_upright(), ui.is_compact()) {
            (true, _) => (2.0 * ui.theme.button + GAP, area.width() - 3.0 * GAP, UPRIGHT_COLUMNS),
            (false, is_compact) => (
                ui.theme.button,
                area.width() - buttons_width(ui, can_download) - 3.0 * GAP,
                if is_compact { COMPACT_COLUMNS } else { COLUMNS },
            ),
        };
        let table = TableColumns { width, shares };
        table.header(ui, &mut area, titles);
        let Self { entries, to_delete, played, shows_only_kept, .. } = self;
        let played = played.take();
        let (action, scroll) = ui.list("replays", area, |ui, rows| {
            let mut action = None;
            let mut scroll = 0.0;
            let shown = entries.iter_mut().enumerate();
            for (index, entry) in shown.filter(|(_, it)| it.file.is_kept || !*shows_only_kept) {
                let place = rows.take(height);
                if played == Some(entry.key) {
                    ui.focus(("play", entry.key));
                    scroll = place.center().y - area.center().y;
                }
                // There may be thousands. The focus needs only the next one beyond either edge.
                if played == Some(entry.key) || ui.is_in_sight(place.inset(0.0, -3.0 * height)) {
                    action = entry
                        .draw(ui, place, table, can_download, to_delete)
                        .zip(Some(index))
                        .or(action);
                }
            }
            (action, scroll)
        });
        ui.scroll("replays", scroll);
        action
    }

    fn apply(
        &mut self,
        ui: &mut Ui<'_>,
        index: usize,
        action: RowAction,
    ) -> Option<ReplayListChoice> {
        let ReplayRow { key, file, .. } = &mut self.entries[index];
        let path = file.path.clone();
        let failure = |error: io::Error| {
            tr!("error-cannot-change", path = path.display().to_string(), cause = error.translate())
        };
        let outcome = match action {
            RowAction::Play => {
                replays::open(&path).map_err(|error| error.translate()).map(|replay| {
                    self.played = Some(*key);
                    Some(ReplayListChoice::Play(path.clone(), Arc::new(replay)))
                })
            }
            RowAction::Keep => {
                let store = self.replay_store.as_ref()?;
                store.set_kept(file, !file.is_kept).map(|()| None).map_err(failure)
            }
            RowAction::Download => {
                download(self.page?, &path).map(|()| None).map_err(|it| it.translate())
            }
            RowAction::Delete => files::remove(&path).map_err(failure).map(|()| {
                self.entries.remove(index);
                if let Some(neighbor) = self.entries.get(index).or(self.entries.last()) {
                    ui.focus(("play", neighbor.key));
                }
                None
            }),
        };
        self.problem = outcome.as_ref().err().cloned();
        outcome.inspect_err(|_| ui.play(UiSound::Error)).ok()?
    }
}

fn download(page: &dyn WebPage, path: &Path) -> io::Result<()> {
    let mut bytes = Vec::new();
    files::open(path)?.take(MAX_FILE_BYTES).read_to_end(&mut bytes)?;
    page.download(&path.file_name().unwrap_or_default().to_string_lossy(), &bytes);
    Ok(())
}

fn buttons_width(ui: &Ui<'_>, can_download: bool) -> f32 {
    KEEP_WIDTH + GAP + ui.theme.button + if can_download { TRANSFER_WIDTH + GAP } else { 0.0 }
}

impl ReplayRow {
    fn draw(
        &mut self,
        ui: &mut Ui<'_>,
        mut area: Rect,
        table: TableColumns<5>,
        can_download: bool,
        to_delete: &mut Option<usize>,
    ) -> Option<RowAction> {
        let key = self.key;
        let width = buttons_width(ui, can_download);
        let mut buttons = match ui.is_upright() {
            true => area.take_bottom(ui.theme.button, GAP).cut_right(width),
            false => area.take_right(width, GAP),
        };
        let response = ui.interact(("play", key), area);
        ui.widget_plate(area, response);
        self.describe(ui, area, table);
        let mut action = response.is_activated.then_some(RowAction::Play);

        if *to_delete == Some(key) {
            let response = ui.interact(("delete", key), buttons);
            ui.plate(buttons, ui.theme.control.mix(ui.theme.danger, 0.2), ui.theme.danger, 0.5);
            ui.fitted(&tr!("replays-delete"), buttons.inset(6.0, 0.0), ui.theme.strong.centered());
            if !response.is_focused {
                *to_delete = None;
            }
            return action.or(response.is_activated.then_some(RowAction::Delete));
        }
        let remove = buttons.cut_right(buttons.height());
        let text = if self.file.is_kept { tr!("replays-kept") } else { tr!("replays-keep") };
        let name = format!("keep {key}");
        let keep = Button::new(&name).showing(Some(&text)).primary(self.file.is_kept);
        if ui.button(buttons.cut_left(KEEP_WIDTH), keep) {
            action = Some(RowAction::Keep);
        }
        let (name, text) = (format!("download {key}"), tr!("download"));
        let place = buttons.cut_left(TRANSFER_WIDTH + GAP).cut_right(TRANSFER_WIDTH);
        if can_download && ui.button(place, Button::new(&name).showing(Some(&text))) {
            action = Some(RowAction::Download);
        }
        if ui.remove_button(("delete", key), remove) {
            *to_delete = Some(key);
        }
        action
    }

    fn describe(&mut self, ui: &mut Ui<'_>, area: Rect, table: TableColumns<5>) {
        let theme = ui.theme;
        let summary = self.summary.get_or_insert_with(|| {
            let file = files::open(&self.file.path).map_err(|error| error.translate())?;
            ReplaySummary::read(file).map_err(|error| error.translate())
        });
        let [when, played, length, players, outcome] = table.cells(ui, area);
        let muted = theme.body.color(theme.muted);
        let summary = match summary {
            Ok(summary) => &*summary,
            Err(problem) => {
                let name = self.file.path.file_name().unwrap_or_default().to_string_lossy();
                let mut cell = Rect { max: outcome.max, ..when };
                let place = match ui.is_upright() {
                    true => cell.cut_top(20.0),
                    false => cell.take_left(played.max.x - when.min.x, length.min.x - played.max.x),
                };
                ui.fitted(&name, place, muted);
                ui.fitted(&sentence(problem), cell, theme.small.color(theme.danger));
                return;
            }
        };
        let mode = stored_content_name(ContentKind::Mode, &summary.mode_name);
        let map = stored_content_name(ContentKind::Map, &summary.map_name);
        ui.fitted(&tr!("mode-on-map", mode = mode, map = map), played, theme.strong);
        ui.fitted(&clock(summary.seconds), length, theme.body);
        if ui.is_upright() {
            return;
        }
        ui.fitted(&age(replays::unix_seconds().saturating_sub(summary.unix_seconds)), when, muted);
        if players.width() > 0.0
            && let Some(count) = summary.players
        {
            ui.fitted(&count.to_string(), players, theme.body);
        }
        let words = match summary {
            ReplaySummary { winner: Some(name), .. } => {
                let message = tr!("results-winner", name = NAME_SLOTS[0]);
                with_names(&message, theme.text, &[(name, theme.gold)])
            }
            ReplaySummary { run_score: Some(score), .. } => {
                vec![(tr!("replays-score", score = *score), theme.text)]
            }
            ReplaySummary { has_result: true, .. } => vec![(tr!("results-draw"), theme.text)],
            ReplaySummary { players: None, .. } => vec![(tr!("replays-cut"), theme.muted)],
            ReplaySummary { .. } => vec![(tr!("replays-unfinished"), theme.muted)],
        };
        ui.phrases(&words, outcome, theme.body);
    }
}

fn age(seconds: u64) -> String {
    match seconds / 60 {
        0 => tr!("replays-just-now"),
        minutes @ ..60 => tr!("replays-minutes-ago", count = minutes),
        minutes @ ..1440 => tr!("replays-hours-ago", count = minutes / 60),
        minutes => tr!("replays-days-ago", count = minutes / 1440),
    }
}
