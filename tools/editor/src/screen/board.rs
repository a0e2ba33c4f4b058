//! The map as a widget. A mouse, a finger or a cursor that keys and pads step about all work it
//! through the same three calls: begin, go on and end.

use bankshot_content::Content;
use bankshot_input::{Controls, Trigger};
use bankshot_ui::{Hands, Nav, Signal, Ui};
use bankshot_widgets::stepped;
use glam::Vec2;
use miniquad::{KeyCode, MouseButton};

use super::{tracer::Tracer, viewport::Viewport};
use crate::model::{Pointer, Refusal, Role, Workbench};

pub(super) const KEY: &str = "board";
/// By how much a press may miss, in the stage's units.
const MOUSE_REACH: f32 = 8.0;
const FINGER_REACH: f32 = 16.0;
const ZOOM_PER_NOTCH: f32 = 1.2;
/// How far past the arena the cursor goes, and its least step, in meters.
const CURSOR_MARGIN: f32 = 3.0;
const LEAST_STEP: f32 = 0.1;
const STEPS: [(Nav, Vec2); 4] =
    [(Nav::Up, Vec2::Y), (Nav::Left, Vec2::NEG_X), (Nav::Down, Vec2::NEG_Y), (Nav::Right, Vec2::X)];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Tool {
    Select,
    Place(Role),
    Shot,
    Pan,
}

impl Tool {
    /// Each with its key.
    pub(super) const ALL: [(Self, char); 8] = [
        (Self::Select, 'V'),
        (Self::Place(Role::Wall), 'W'),
        (Self::Place(Role::Spawn), 'S'),
        (Self::Place(Role::Pickup), 'P'),
        (Self::Place(Role::Hill), 'H'),
        (Self::Place(Role::Portal), 'O'),
        (Self::Shot, 'A'),
        (Self::Pan, 'D'),
    ];
}

pub(super) struct Board {
    pub(super) tool: Tool,
    pub(super) view: Viewport,
    pub(super) tracer: Tracer,
    /// In place of the pointer, for keys and pads.
    pub(super) cursor: Option<Vec2>,
    /// Where on the map the pointer or the cursor is, if it is over it.
    pub(super) hover: Option<Pointer>,
    pub(super) is_focused: bool,
    /// The tool that is at work, and where on the map it began.
    stroke: Option<(Tool, Vec2)>,
    /// The point of the map that the right or the middle button holds.
    grip: Option<Vec2>,
    was_pressed: bool,
}

impl Board {
    pub(super) fn new(content: &Content) -> Self {
        Self {
            tool: Tool::Select,
            view: Viewport::default(),
            tracer: Tracer::new(content),
            cursor: None,
            hover: None,
            is_focused: false,
            stroke: None,
            grip: None,
            was_pressed: false,
        }
    }

    pub(super) fn is_at_work(&self) -> bool {
        self.stroke.is_some()
    }

    /// In meters.
    pub(super) fn reach(&self, ui: &Ui<'_>) -> f32 {
        (if ui.hands() == Hands::Touch { FINGER_REACH } else { MOUSE_REACH }) / self.view.scale()
    }

    /// Brings a piece into sight, ready to be moved.
    pub(super) fn show(&mut self, at: Vec2) {
        self.view.reveal(at);
        self.tool = Tool::Select;
    }

    pub(super) fn cancel(&mut self, bench: &mut Workbench) {
        self.stroke = None;
        bench.cancel();
    }

    pub(super) fn steer(
        &mut self,
        ui: &mut Ui<'_>,
        bench: &mut Workbench,
        controls: &Controls,
    ) -> Result<(), Refusal> {
        // Taken here, since a drag may end anywhere and the widget hears only of a release on itself.
        let is_lifted = self.was_pressed && ui.take(&Signal::Release);
        let is_accepted = self.is_focused && ui.take(&Signal::Nav(Nav::Accept));
        let response = ui.interact(KEY, self.view.area);
        let is_pressed = ui.is_pressed(KEY) && !is_lifted;
        let was_pressed = std::mem::replace(&mut self.was_pressed, is_pressed);
        self.is_focused = response.is_focused;
        self.slide(ui, controls, response.pointer);
        if (ui.pointer().is_some() || !self.is_focused) && self.cursor.take().is_some() {
            self.cancel(bench);
        }

        let reach = self.reach(ui);
        let pointer = if self.is_at_work() { ui.pointer() } else { response.pointer };
        let at = self.cursor.or(pointer.map(|point| self.view.on_map(point)));
        self.hover = at.map(|at| Pointer { at, reach });
        if let Some(hover) = self.hover {
            if is_pressed && !was_pressed {
                self.begin(hover, bench, is_shifted(controls));
            }
            self.go_on(hover, bench);
        }
        match (was_pressed && !is_pressed, is_lifted) {
            (true, true) => return self.end(bench),
            // The window has lost the focus in mid-drag.
            (true, false) => self.cancel(bench),
            (false, _) => {}
        }
        if is_accepted && !is_pressed {
            return self.accept(bench, is_shifted(controls));
        }
        self.step(ui, bench)
    }

    /// The wheel zooms, and either other button drags the map about.
    fn slide(&mut self, ui: &mut Ui<'_>, controls: &Controls, over: Option<Vec2>) {
        if let Some((point, rows)) = over.zip(ui.take_scroll(self.view.area)) {
            self.view.magnify(ZOOM_PER_NOTCH.powf(-rows.clamp(-20.0, 20.0)), point);
        }
        let buttons = [MouseButton::Right, MouseButton::Middle].map(Trigger::Mouse);
        let is_down = buttons.into_iter().any(|button| controls.is_down(button));
        self.grip = self.grip.or(over.map(|point| self.view.on_map(point))).filter(|_| is_down);
        if let Some((grip, point)) = self.grip.zip(ui.pointer()) {
            self.view.hold(grip, point);
        }
    }

    /// The first Accept brings up the cursor. After that, one takes hold and the next lets go.
    fn accept(&mut self, bench: &mut Workbench, adds: bool) -> Result<(), Refusal> {
        let Some(hover) = self.hover.filter(|_| self.cursor.is_some()) else {
            let start = bench.selected().next().map_or(self.view.focus, |piece| piece.at);
            self.cursor = Some(bench.snap.point(start));
            return Ok(());
        };
        if !self.is_at_work() {
            self.begin(hover, bench, adds);
            if !matches!(self.tool, Tool::Place(role) if role != Role::Wall) {
                return Ok(());
            }
        }
        self.end(bench)
    }

    /// A direction moves the cursor, or else nudges the selection. A pad keeps its own for the
    /// focus, having no Tab key.
    fn step(&mut self, ui: &mut Ui<'_>, bench: &mut Workbench) -> Result<(), Refusal> {
        let nudges =
            ui.hands() == Hands::Keyboard && !bench.selection().is_empty() && !self.is_at_work();
        if !self.is_focused || (self.cursor.is_none() && !nudges) {
            return Ok(());
        }
        if self.cursor.is_some() {
            let tools = Tool::ALL.map(|(tool, _)| tool);
            let step = [-1, 1].into_iter().find(|&step| ui.take(&Signal::Tab(step)));
            self.tool = stepped(&tools, self.tool, step.unwrap_or(0).into());
        }
        let Some((_, way)) = STEPS.into_iter().find(|&(nav, _)| ui.take(&Signal::Nav(nav))) else {
            return Ok(());
        };
        let Some(cursor) = &mut self.cursor else {
            let offset = way * bench.snap.0;
            return bench.change("nudge", |piece| piece.at += offset);
        };
        let farthest = bench.layout().size / 2.0 + CURSOR_MARGIN;
        *cursor = (*cursor + way * bench.snap.0.max(LEAST_STEP)).clamp(-farthest, farthest);
        self.view.reveal(*cursor);
        Ok(())
    }

    fn begin(&mut self, pointer: Pointer, bench: &mut Workbench, adds: bool) {
        self.stroke = Some((self.tool, pointer.at));
        match self.tool {
            Tool::Select => bench.grab(pointer, adds),
            Tool::Place(role) => bench.place(role, pointer.at),
            Tool::Shot => self.tracer.pinned = None,
            Tool::Pan => {}
        }
    }

    fn go_on(&mut self, pointer: Pointer, bench: &mut Workbench) {
        match self.stroke {
            Some((Tool::Select | Tool::Place(_), _)) => bench.drag(pointer),
            Some((Tool::Shot, from)) if from.distance(pointer.at) > pointer.reach => {
                self.tracer.aim(from, pointer.at);
            }
            // The cursor slides the map by going to its edge.
            Some((Tool::Pan, grip)) if self.cursor.is_none() => {
                self.view.hold(grip, self.view.point(pointer.at));
            }
            _ => {}
        }
    }

    fn end(&mut self, bench: &mut Workbench) -> Result<(), Refusal> {
        self.stroke = None;
        bench.release()
    }
}

pub(super) fn is_shifted(controls: &Controls) -> bool {
    [KeyCode::LeftShift, KeyCode::RightShift]
        .into_iter()
        .any(|key| controls.is_down(Trigger::Key(key)))
}
