//! The panel beside the map: the aids and the selection's numbers, the map's own, and its colors.

use bankshot_content::{Id, MAX_SEATS, Map, Mode};
use bankshot_gfx::Rect;
use bankshot_rules::clean_text;
use bankshot_setup::Platform;
use bankshot_ui::{Button, FieldEvent, InputDevice, ListRows, TextField, Ui, tr, tr_content};
use bankshot_widgets::{CutWithGap, chooser, halves, key_legend};
use glam::Vec2;

use super::{
    colors::ColorPanel,
    heat_map::HeatMap,
    labels,
    map_widget::{self, MapWidget},
    piece_rows,
    share_panel::SharePanel,
    shot_preview::ShotPreview,
    steppers::{meters, stepper},
};
use crate::model::{EditResult, GridSnap, MapDocument, MapEditor, PieceKind, Symmetry};

const MAX_NAME_CHARS: usize = 40;
const LEGEND_ROW: f32 = 23.0;
/// A stepper this narrow gives all its room to its value.
const UNNAMED_WIDTH: f32 = 260.0;

#[derive(Clone, Copy, PartialEq)]
enum SidePanelTab {
    Build,
    Map,
    Colors,
    Share,
}

pub(super) struct SidePanel {
    tab: SidePanelTab,
    name: TextField,
    /// The map's name when the field last agreed with it. Undo changes it behind the field's back.
    known_name: String,
    color_panel: ColorPanel,
    pub(super) share: SharePanel,
    /// The mode that the map is tried in.
    pub(super) trial_mode: Id<Mode>,
    shortcut_key: &'static str,
}

impl SidePanel {
    pub(super) fn new(document: &MapDocument, platform: Platform) -> Self {
        let name = &document.layout().name;
        Self {
            tab: SidePanelTab::Build,
            name: TextField::new(name, MAX_NAME_CHARS),
            known_name: name.clone(),
            color_panel: ColorPanel::default(),
            share: SharePanel::new(),
            trial_mode: document.content().tuning.defaults.mode,
            shortcut_key: platform.shortcut_key,
        }
    }

    pub(super) fn is_typing(&self) -> bool {
        match self.tab {
            SidePanelTab::Map => self.name.is_being_edited(),
            SidePanelTab::Share => self.share.is_typing(),
            SidePanelTab::Build | SidePanelTab::Colors => false,
        }
    }

    pub(super) fn frame(
        &mut self,
        ui: &mut Ui<'_>,
        area: Rect,
        editor: &mut MapEditor,
        map_widget: &mut MapWidget,
    ) -> EditResult {
        const TABS: [SidePanelTab; 4] =
            [SidePanelTab::Build, SidePanelTab::Map, SidePanelTab::Colors, SidePanelTab::Share];
        let mut area = ui.panel(area);
        let names = [
            tr!("editor-tab-build"),
            tr!("match-map"),
            tr!("editor-tab-colors"),
            tr!("editor-tab-share"),
        ];
        if let Some(index) = ui.tabs(area.take_top(ui.theme.row, 8.0), &names, self.tab as usize) {
            self.tab = TABS[index];
        }
        ui.list(("panel", self.tab as usize), area, |ui, rows| match self.tab {
            SidePanelTab::Build => {
                aids(ui, rows, editor, map_widget);
                selection(ui, rows, editor, self.shortcut_key)
            }
            SidePanelTab::Map => self.arena(ui, rows, editor),
            SidePanelTab::Share => {
                self.share.frame(ui, rows, editor);
                Ok(())
            }
            SidePanelTab::Colors => self.color_panel.frame(ui, rows, editor),
        })
    }

    fn arena(
        &mut self,
        ui: &mut Ui<'_>,
        rows: &mut ListRows,
        editor: &mut MapEditor,
    ) -> EditResult {
        let mut outcome = self.rename(ui, rows.take(ui.theme.button), editor);
        for (name, axis) in [(tr!("editor-width"), 0), (tr!("editor-height"), 1)] {
            let side = editor.layout().size[axis];
            if let Some(step) = meters(ui, rows, &name, side) {
                // Longer strides for a larger map.
                let stride =
                    [(200.0, 50.0), (60.0, 10.0)].into_iter().find(|it| side + step > it.0);
                let side = side + step * stride.map_or(1.0, |(_, stride)| stride);
                let side = side.clamp(*Map::SIDES.start(), *Map::SIDES.end());
                outcome = editor.change_map(&name, |layout| layout.size[axis] = side);
            }
        }
        for (name, end) in [(tr!("editor-fewest"), 0), (tr!("editor-most"), 1)] {
            let mut players = editor.layout().players;
            if let Some(step) = stepper(ui, rows, &name, &players[end].to_string()) {
                let count = players[end].saturating_add_signed(step as isize).clamp(1, MAX_SEATS);
                players = [players[0].min(count), players[1].max(count)];
                players[end] = count;
                outcome = editor.change_map(&name, |layout| layout.players = players);
            }
        }
        let modes = &editor.document().content().modes;
        let title = tr!("editor-try-in");
        caption(ui, rows, &title);
        let place = Rect::centered(rows.row().center(), Vec2::new(UNNAMED_WIDTH, ui.theme.row));
        let shown = tr_content!(modes[self.trial_mode], name);
        if let Some(step) = ui.stepper(place, &title, &shown, true) {
            self.trial_mode = modes.cycle(self.trial_mode, step);
        }
        let count = |role| editor.layout().all(role).count();
        let counts = tr!(
            "editor-census",
            seats = editor.document().seats(),
            walls = count(PieceKind::Wall),
            spawns = count(PieceKind::Spawn),
            pickups = count(PieceKind::Pickup),
        );
        for note in [counts, tr!("editor-zones")] {
            let style = ui.theme.small.wrap(rows.width());
            let height = ui.measure(&note, style).y + ui.theme.gap;
            ui.label(&note, rows.take(height), style);
        }
        outcome
    }

    fn rename(&mut self, ui: &mut Ui<'_>, area: Rect, editor: &mut MapEditor) -> EditResult {
        if editor.layout().name != self.known_name {
            self.known_name.clone_from(&editor.layout().name);
            self.name.set_text(&self.known_name);
        }
        let event = ui.text_field(area, &tr!("editor-name"), &mut self.name);
        let name = clean_text(self.name.text(), MAX_NAME_CHARS);
        match event {
            Some(FieldEvent::Changed) if !name.is_empty() => {
                self.known_name.clone_from(&name);
                return editor.change_map("name", |layout| layout.name = name);
            }
            Some(FieldEvent::Submitted) => ui.focus(map_widget::KEY),
            Some(FieldEvent::Left) => self.name.set_text(&self.known_name),
            Some(FieldEvent::Changed) | None => {}
        }
        Ok(())
    }
}

fn caption(ui: &mut Ui<'_>, rows: &mut ListRows, text: &str) {
    ui.label(&text.to_uppercase(), rows.take(30.0).cut_bottom(22.0), ui.theme.caption);
}

fn aids(ui: &mut Ui<'_>, rows: &mut ListRows, editor: &mut MapEditor, map_widget: &mut MapWidget) {
    let MapWidget { shot_preview: preview, aids, .. } = map_widget;
    let shown = labels::snap(editor.snap);
    chooser(ui, rows.row(), &tr!("editor-snap"), &shown, &GridSnap::ALL, &mut editor.snap);
    let shown = labels::symmetry(editor.symmetry);
    chooser(ui, rows.row(), &tr!("editor-symmetry"), &shown, &Symmetry::ALL, &mut editor.symmetry);
    let content = editor.document().content();
    let shown =
        preview.weapon.map_or(tr!("editor-off"), |id| tr_content!(content.weapons[id], name));
    let weapons: Vec<_> = ShotPreview::weapons(content).map(Some).chain([None]).collect();
    chooser(ui, rows.row(), &tr!("editor-tracer"), &shown, &weapons, &mut preview.weapon);
    let [left, right] = halves(rows.row(), ListRows::GAP);
    if let Some(is_on) =
        ui.toggle(left, &tr!("editor-play-motion"), aids.motion_seconds.is_some(), true)
    {
        aids.motion_seconds = is_on.then_some(0.0);
    }
    if let Some(is_on) = ui.toggle(right, &tr!("editor-heat"), aids.heat_map.is_some(), true) {
        aids.heat_map = is_on.then(HeatMap::default);
    }
    if let Some(heat_map) = &aids.heat_map {
        ui.fitted(&heat_map.status(), rows.take(20.0), ui.theme.small.centered());
    }
}

/// With nothing selected, it lists the keys.
fn selection(
    ui: &mut Ui<'_>,
    rows: &mut ListRows,
    editor: &mut MapEditor,
    shortcut_key: &str,
) -> EditResult {
    let Some(first) = editor.selected().next().cloned() else {
        if ui.input_device() == InputDevice::Keyboard {
            caption(ui, rows, &tr!("editor-keys"));
            key_legend(ui, &labels::keys(shortcut_key), || rows.take(LEGEND_ROW));
        }
        return Ok(());
    };
    let title = match editor.selection().len() {
        1 => labels::role(first.role, editor.document().content()),
        count => tr!("editor-pieces", count = count),
    };
    caption(ui, rows, &title);
    actions(ui, rows, editor).and(piece_rows::rows(ui, rows, editor, &first))
}

fn actions(ui: &mut Ui<'_>, rows: &mut ListRows, editor: &mut MapEditor) -> EditResult {
    let is_repeatable = editor.selected().any(|piece| piece.role.is_repeatable());
    let [left, right] = halves(rows.row(), ListRows::GAP);
    let copies = ui.button(left, Button::new(&tr!("editor-duplicate")).enabled(is_repeatable));
    let deletes = ui.button(right, Button::new(&tr!("editor-delete")));
    let mirrors = is_repeatable
        && editor.symmetry != Symmetry::Off
        && ui.button(rows.row(), Button::new(&tr!("editor-symmetrize")));
    match (copies, deletes, mirrors) {
        (true, ..) => editor.duplicate(),
        (_, true, _) => editor.delete(),
        (.., true) => editor.symmetrize(),
        _ => Ok(()),
    }
}
