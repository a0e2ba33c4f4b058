//! The map as a widget. A mouse, a finger or a cursor that keys and pads step about all work it
//! through the same three calls: begin, go on and end.

use bankshot_content::Content;
use bankshot_input::{BindableInput, Controls};
use bankshot_ui::{InputDevice, Nav, Ui, UiSignal};
use bankshot_widgets::stepped;
use glam::Vec2;
use miniquad::{KeyCode, MouseButton};

use super::{aids::LiveAids, shot_preview::ShotPreview, viewport::Viewport};
use crate::model::{EditResult, MapEditor, MapPointer, PieceKind};

pub(super) const KEY: &str = "board";
/// By how much a press may miss, in the page's units.
const MOUSE_REACH: f32 = 8.0;
const FINGER_REACH: f32 = 16.0;
const ZOOM_PER_NOTCH: f32 = 1.2;
/// How far past the arena the cursor goes, and its least step, in meters.
const CURSOR_MARGIN: f32 = 3.0;
const LEAST_STEP: f32 = 0.1;
const STEPS: [(Nav, Vec2); 4] =
    [(Nav::Up, Vec2::Y), (Nav::Left, Vec2::NEG_X), (Nav::Down, Vec2::NEG_Y), (Nav::Right, Vec2::X)];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum EditorTool {
    Select,
    Place(PieceKind),
    Shot,
    Pan,
}

impl EditorTool {
    /// Each with its key, if it has one.
    pub(super) fn all(content: &Content) -> Vec<(Self, Option<char>)> {
        let mut tools = vec![
            (Self::Select, Some('V')),
            (Self::Place(PieceKind::Wall), Some('W')),
            (Self::Place(PieceKind::Spawn), Some('S')),
            (Self::Place(PieceKind::Pickup), Some('P')),
            (Self::Place(PieceKind::Teleporter), Some('T')),
            (Self::Place(PieceKind::Zone), Some('Z')),
        ];
        for (id, object) in content.objects.iter().filter(|(_, object)| object.markers > 0) {
            tools.push((Self::Place(PieceKind::marker(id, content)), object.editor_key));
        }
        tools.extend([(Self::Shot, Some('A')), (Self::Pan, Some('D'))]);
        tools
    }
}

pub(super) struct MapWidget {
    pub(super) tool: EditorTool,
    pub(super) view: Viewport,
    pub(super) shot_preview: ShotPreview,
    pub(super) aids: LiveAids,
    /// In place of the pointer, for keys and pads.
    pub(super) cursor: Option<Vec2>,
    /// Where on the map the pointer or the cursor is, if it is over it.
    pub(super) hover: Option<MapPointer>,
    pub(super) is_focused: bool,
    /// The tool that is at work, and where on the map it began.
    stroke: Option<(EditorTool, Vec2)>,
    /// The point of the map that the right or the middle button holds.
    grip: Option<Vec2>,
    was_pressed: bool,
}

impl MapWidget {
    pub(super) fn new(content: &Content) -> Self {
        Self {
            tool: EditorTool::Select,
            view: Viewport::default(),
            shot_preview: ShotPreview::new(content),
            aids: LiveAids::default(),
            cursor: None,
            hover: None,
            is_focused: false,
            stroke: None,
            grip: None,
            was_pressed: false,
        }
    }

    pub(super) fn has_stroke(&self) -> bool {
        self.stroke.is_some()
    }

    /// In meters.
    pub(super) fn reach(&self, ui: &Ui<'_>) -> f32 {
        (if ui.input_device() == InputDevice::Touch { FINGER_REACH } else { MOUSE_REACH })
            / self.view.scale()
    }

    /// Brings a piece into sight, ready to be moved.
    pub(super) fn show(&mut self, at: Vec2) {
        self.view.reveal(at);
        self.tool = EditorTool::Select;
    }

    pub(super) fn cancel(&mut self, editor: &mut MapEditor) {
        self.stroke = None;
        editor.cancel();
    }

    pub(super) fn handle_input(
        &mut self,
        ui: &mut Ui<'_>,
        editor: &mut MapEditor,
        controls: &Controls,
    ) -> EditResult {
        // Taken here, since a drag may end anywhere and the widget hears only of a release on itself.
        let is_lifted = self.was_pressed && ui.take(&UiSignal::Release);
        let is_accepted = self.is_focused && ui.take(&UiSignal::Nav(Nav::Accept));
        let response = ui.interact(KEY, self.view.area);
        let is_pressed = ui.is_pressed(KEY) && !is_lifted;
        let was_pressed = std::mem::replace(&mut self.was_pressed, is_pressed);
        self.is_focused = response.is_focused;
        self.slide(ui, controls, response.pointer);
        if (ui.pointer().is_some() || !self.is_focused) && self.cursor.take().is_some() {
            self.cancel(editor);
        }

        let reach = self.reach(ui);
        let pointer = if self.has_stroke() { ui.pointer() } else { response.pointer };
        let at = self.cursor.or(pointer.map(|point| self.view.on_map(point)));
        self.hover = at.map(|at| MapPointer { at, reach });
        if let Some(hover) = self.hover {
            if is_pressed && !was_pressed {
                self.begin(hover, editor, is_shifted(controls));
            }
            self.continue_stroke(hover, editor);
        }
        match (was_pressed && !is_pressed, is_lifted) {
            (true, true) => return self.end(editor),
            // The window has lost the focus in mid-drag.
            (true, false) => self.cancel(editor),
            (false, _) => {}
        }
        if is_accepted && !is_pressed {
            return self.accept(editor, is_shifted(controls));
        }
        self.step(ui, editor)
    }

    /// The wheel zooms, and either other button drags the map about.
    fn slide(&mut self, ui: &mut Ui<'_>, controls: &Controls, over: Option<Vec2>) {
        if let Some((point, rows)) = over.zip(ui.take_scroll(self.view.area)) {
            self.view.magnify(ZOOM_PER_NOTCH.powf(-rows.clamp(-20.0, 20.0)), point);
        }
        let buttons = [MouseButton::Right, MouseButton::Middle].map(BindableInput::Mouse);
        let is_down = buttons.into_iter().any(|button| controls.is_down(button));
        let grip = self.grip.or(over.map(|point| self.view.on_map(point)));
        self.grip = if is_down { grip } else { None };
        if let Some((grip, point)) = self.grip.zip(ui.pointer()) {
            self.view.hold(grip, point);
        }
    }

    /// The first Accept brings up the cursor. After that, one takes hold and the next lets go.
    fn accept(&mut self, editor: &mut MapEditor, adds: bool) -> EditResult {
        let Some(hover) = self.cursor.and(self.hover) else {
            let start = editor.selected().next().map_or(self.view.focus, |piece| piece.at);
            self.cursor = Some(editor.snap.point(start));
            return Ok(());
        };
        if !self.has_stroke() {
            self.begin(hover, editor, adds);
            if !matches!(self.tool, EditorTool::Place(role) if !role.has_two_ends()) {
                return Ok(());
            }
        }
        self.end(editor)
    }

    /// A direction moves the cursor, or else nudges the selection. A pad keeps its own for the
    /// focus, having no Tab key.
    fn step(&mut self, ui: &mut Ui<'_>, editor: &mut MapEditor) -> EditResult {
        let nudges = ui.input_device() == InputDevice::Keyboard
            && !editor.selection().is_empty()
            && !self.has_stroke();
        if !self.is_focused || (self.cursor.is_none() && !nudges) {
            return Ok(());
        }
        if self.cursor.is_some() {
            let tools = EditorTool::all(editor.document().content());
            let tools: Vec<_> = tools.into_iter().map(|(tool, _)| tool).collect();
            let step = [-1, 1].into_iter().find(|&step| ui.take(&UiSignal::Tab(step)));
            self.tool = stepped(&tools, self.tool, step.unwrap_or(0).into());
        }
        let step = STEPS.into_iter().find(|&(nav, _)| ui.take(&UiSignal::Nav(nav)));
        let Some((_, way)) = step else { return Ok(()) };
        let Some(cursor) = &mut self.cursor else {
            let offset = way * editor.snap.0;
            return editor.change("nudge", |piece| piece.at += offset);
        };
        let farthest = editor.layout().size / 2.0 + CURSOR_MARGIN;
        *cursor = (*cursor + way * editor.snap.0.max(LEAST_STEP)).clamp(-farthest, farthest);
        self.view.reveal(*cursor);
        Ok(())
    }

    fn begin(&mut self, pointer: MapPointer, editor: &mut MapEditor, adds: bool) {
        self.stroke = Some((self.tool, pointer.at));
        match self.tool {
            EditorTool::Select => editor.grab(pointer, adds),
            EditorTool::Place(role) => editor.place(role, pointer.at),
            EditorTool::Shot => self.shot_preview.pinned = None,
            EditorTool::Pan => {}
        }
    }

    fn continue_stroke(&mut self, pointer: MapPointer, editor: &mut MapEditor) {
        match self.stroke {
            Some((EditorTool::Select | EditorTool::Place(_), _)) => editor.drag(pointer),
            Some((EditorTool::Shot, from)) if from.distance(pointer.at) > pointer.reach => {
                self.shot_preview.aim(from, pointer.at);
            }
            // The cursor slides the map by going to its edge.
            Some((EditorTool::Pan, grip)) if self.cursor.is_none() => {
                self.view.hold(grip, self.view.point(pointer.at));
            }
            _ => {}
        }
    }

    fn end(&mut self, editor: &mut MapEditor) -> EditResult {
        self.stroke = None;
        editor.release()
    }
}

pub(super) fn is_shifted(controls: &Controls) -> bool {
    let is_down = |key| controls.is_down(BindableInput::Key(key));
    is_down(KeyCode::LeftShift) || is_down(KeyCode::RightShift)
}
