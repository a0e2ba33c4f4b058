//! The panel beside the map: the aids and the selection's numbers, the map's own, and its colors.

use bankshot_content::{Content, Id, Item, Map, Mode, PickupOffer};
use bankshot_gfx::Rect;
use bankshot_rules::clean_text;
use bankshot_setup::Platform;
use bankshot_ui::{Button, FieldEvent, InputDevice, ListRows, TextField, Ui, tr, tr_content};
use bankshot_widgets::{CutWithGap, chooser, halves, key_legend, stepped};
use glam::Vec2;

use super::{colors::ColorPanel, labels, map_widget, shot_preview::ShotPreview};
use crate::model::{EditResult, GridSnap, MapDocument, MapEditor, Piece, PieceKind, Symmetry};

const MAX_NAME_CHARS: usize = 40;
const LEGEND_ROW: f32 = 23.0;
/// A stepper this narrow gives all its room to its value.
const UNNAMED_WIDTH: f32 = 260.0;
/// A wall is often thinner than the grid.
const THICKNESS_STEP: f32 = 0.1;

#[derive(Clone, Copy, PartialEq)]
enum SidePanelTab {
    Build,
    Map,
    Colors,
}

pub(super) struct SidePanel {
    tab: SidePanelTab,
    name: TextField,
    /// The map's name when the field last agreed with it. Undo changes it behind the field's back.
    known_name: String,
    color_panel: ColorPanel,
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
            trial_mode: document.content().tuning.defaults.mode,
            shortcut_key: platform.shortcut_key,
        }
    }

    pub(super) fn is_typing(&self) -> bool {
        self.tab == SidePanelTab::Map && self.name.is_being_edited()
    }

    pub(super) fn frame(
        &mut self,
        ui: &mut Ui<'_>,
        area: Rect,
        editor: &mut MapEditor,
        preview: &mut ShotPreview,
    ) -> EditResult {
        const TABS: [SidePanelTab; 3] =
            [SidePanelTab::Build, SidePanelTab::Map, SidePanelTab::Colors];
        let mut area = ui.panel(area);
        let names = [tr!("editor-tab-build"), tr!("match-map"), tr!("editor-tab-colors")];
        if let Some(index) = ui.tabs(area.take_top(ui.theme.row, 8.0), &names, self.tab as usize) {
            self.tab = TABS[index];
        }
        ui.list(("panel", self.tab as usize), area, |ui, rows| match self.tab {
            SidePanelTab::Build => {
                aids(ui, rows, editor, preview);
                selection(ui, rows, editor, self.shortcut_key)
            }
            SidePanelTab::Map => self.arena(ui, rows, editor),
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

fn aids(ui: &mut Ui<'_>, rows: &mut ListRows, editor: &mut MapEditor, preview: &mut ShotPreview) {
    let shown = labels::snap(editor.snap);
    chooser(ui, rows.row(), &tr!("editor-snap"), &shown, &GridSnap::ALL, &mut editor.snap);
    let shown = labels::symmetry(editor.symmetry);
    chooser(ui, rows.row(), &tr!("editor-symmetry"), &shown, &Symmetry::ALL, &mut editor.symmetry);
    let content = editor.document().content();
    let shown =
        preview.weapon.map_or(tr!("editor-off"), |id| tr_content!(content.weapons[id], name));
    let weapons: Vec<_> = ShotPreview::weapons(content).map(Some).chain([None]).collect();
    chooser(ui, rows.row(), &tr!("editor-tracer"), &shown, &weapons, &mut preview.weapon);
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
    actions(ui, rows, editor).and(numbers(ui, rows, editor, &first))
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

/// Each shows the `first` piece's value, and a step changes every selected piece that has one.
fn numbers(
    ui: &mut Ui<'_>,
    rows: &mut ListRows,
    editor: &mut MapEditor,
    first: &Piece,
) -> EditResult {
    let snap = editor.snap;
    let role = first.role;
    let mut outcome = Ok(());
    for (name, axis) in [("X", Vec2::X), ("Y", Vec2::Y)] {
        if let Some(step) = meters(ui, rows, name, first.at.dot(axis)) {
            outcome = editor.change(name, |piece| piece.at += axis * step * snap.0);
        }
    }
    let sizes = match role {
        PieceKind::Wall => vec![
            (tr!("editor-length"), first.size.x, Vec2::X * snap.0),
            (tr!("editor-thickness"), first.size.y, Vec2::Y * snap.0.min(THICKNESS_STEP)),
        ],
        PieceKind::Marker { .. } => {
            vec![(tr!("editor-radius"), first.radius(), Vec2::splat(2.0 * snap.0))]
        }
        PieceKind::Spawn | PieceKind::Pickup => Vec::new(),
    };
    for (name, value, growth) in sizes {
        if let Some(step) = meters(ui, rows, &name, value) {
            outcome = editor.change(&name, |piece| {
                if piece.role == role {
                    piece.resize(piece.size + step * growth);
                }
            });
        }
    }
    if role == PieceKind::Wall || editor.selection().len() > 1 {
        let degrees = format!("{}°", labels::number_text(first.yaw_degrees));
        if let Some(step) = ui.stepper(rows.row(), &tr!("editor-angle"), &degrees, true) {
            outcome = editor.turn(step as f32 * snap.degrees());
        }
    }
    if role == PieceKind::Pickup {
        let content = editor.document().content().clone();
        let gives = labels::offers(&first.gives, &content);
        if let Some(step) = ui.stepper(rows.row(), &tr!("editor-gives"), &gives, true) {
            let next = next_offers(&first.gives, step, &content);
            outcome = editor.change("gives", |piece| {
                if piece.role == role {
                    piece.gives.clone_from(&next);
                }
            });
        }
    }
    outcome
}

fn next_offers(gives: &[PickupOffer], step: i32, content: &Content) -> Vec<PickupOffer> {
    let any = [PickupOffer::AnyPowerUp, PickupOffer::AnyWeapon];
    let items =
        content.power_ups.ids().map(Item::PowerUp).chain(content.weapons.ids().map(Item::Weapon));
    let singles: Vec<_> = items.map(PickupOffer::Only).collect();
    let choices: Vec<_> = any.chunks(1).chain([&any[..]]).chain(singles.chunks(1)).collect();
    // A list that was typed by hand is none of these.
    if choices.contains(&gives) { stepped(&choices, gives, step) } else { choices[0] }.to_vec()
}

/// A length between two arrows. Returns the step asked for, by them or by the wheel.
fn meters(ui: &mut Ui<'_>, rows: &mut ListRows, name: &str, value: f32) -> Option<f32> {
    let area = rows.row();
    let shown = tr!("editor-meters", value = labels::number_text(value));
    let step = ui.stepper(area, name, &shown, true).map(|step| step as f32);
    step.or_else(|| ui.take_scroll(area).map(|rows| -rows.signum()))
}
