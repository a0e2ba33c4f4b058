//! Lists, sliders, motion and the page.

use bankshot_gfx::{Canvas, Color, Rect};
use glam::{Vec2, vec2};

use super::*;

const LIST: Rect = Rect { min: vec2(100.0, 100.0), max: vec2(500.0, 300.0) };
const BELOW: Rect = Rect { min: vec2(100.0, 310.0), max: vec2(500.0, 360.0) };
const BUTTONS: usize = 20;

struct TestWindow {
    interface: UiState,
    canvas: Canvas,
    size: Vec2,
    volume: f32,
}

impl TestWindow {
    fn new() -> Self {
        let (interface, canvas) = Default::default();
        Self { interface, canvas, size: FULL_PAGE.size(), volume: 50.0 }
    }

    fn frame<T>(&mut self, build: impl FnOnce(&mut Ui<'_>) -> T) -> T {
        self.canvas.begin(self.size, 1.0);
        self.interface.frame(&mut self.canvas, &mut String::new(), 0.05, build)
    }

    /// What is pressed on a page with a slider and many buttons in a list, and one button below it.
    fn pressed(&mut self, signals: impl IntoIterator<Item = UiSignal>) -> Vec<String> {
        let (mut pressed, mut volume) = (Vec::new(), self.volume);
        for signal in signals {
            self.interface.send(signal);
            for _ in 0..16 {
                self.frame(|ui| {
                    let mut button = |ui: &mut Ui<'_>, area, name: String| {
                        pressed.extend(ui.button(area, Button::new(&name)).then_some(name));
                    };
                    ui.list("list", LIST, |ui, rows| {
                        let slid = ui.slider(rows.row(), "Volume", volume, 0.0..=100.0, 5.0, "");
                        volume = slid.unwrap_or(volume);
                        (1..=BUTTONS).for_each(|number| button(ui, rows.row(), number.to_string()));
                    });
                    button(ui, BELOW, "Below".to_owned());
                });
            }
        }
        self.volume = volume;
        pressed
    }
}

fn drag(from: Vec2, to: Vec2) -> [UiSignal; 4] {
    [UiSignal::Point(from), UiSignal::Press, UiSignal::Point(to), UiSignal::Release]
}

fn tap(at: Vec2) -> [UiSignal; 4] {
    drag(at, at)
}

#[test]
fn keys_go_through_a_whole_list_and_keep_the_focus_in_sight() {
    let (mut window, [down, accept]) =
        (TestWindow::new(), [Nav::Down, Nav::Accept].map(UiSignal::Nav));
    assert_eq!(window.pressed([down; BUTTONS].into_iter().chain([accept])), ["20"]);
    assert_eq!(window.pressed([down, accept]), ["Below"]);
    assert_eq!(window.pressed(tap(LIST.at(0.5, 0.95))), ["20"]);
}

#[test]
fn a_row_that_is_scrolled_out_of_sight_cannot_be_pressed() {
    assert_eq!(TestWindow::new().pressed(tap(BELOW.center())), ["Below"]);
}

#[test]
fn a_drag_or_the_wheel_scrolls_and_presses_nothing() {
    let (mut window, place) = (TestWindow::new(), LIST.at(0.5, 0.5));
    assert_eq!(window.pressed(tap(place)), ["2"]);
    assert!(window.pressed(drag(place, place - Vec2::Y * 78.0)).is_empty());
    assert_eq!(window.pressed(tap(place)), ["4"]);
    assert_eq!(window.pressed([UiSignal::Scroll(3.0)].into_iter().chain(tap(place))), ["7"]);
    assert_eq!(window.pressed([UiSignal::Scroll(-99.0)].into_iter().chain(tap(place))), ["2"]);
}

#[test]
fn a_slider_follows_keys_and_a_slide_but_not_a_scroll_that_starts_on_it() {
    let (mut window, start) = (TestWindow::new(), LIST.at(0.45, 0.1));
    window.pressed([Nav::Right, Nav::Right, Nav::Left].map(UiSignal::Nav));
    assert_eq!(window.volume, 55.0);
    window.pressed(drag(start, start + vec2(900.0, 200.0)));
    assert_eq!(window.volume, 100.0);
    window.pressed(drag(start, start - Vec2::Y * 15.0));
    assert_eq!(window.volume, 100.0);
}

#[test]
fn a_log_stays_at_its_end_unless_it_has_been_scrolled_back() {
    let mut window = TestWindow::new();
    let mut top_of = |lines: usize, signal: Option<UiSignal>| {
        let signals = [UiSignal::Point(LIST.center())].into_iter().chain(signal);
        signals.for_each(|signal| window.interface.send(signal));
        let log = |ui: &mut Ui<'_>| {
            ui.log("log", LIST, |_, rows| {
                (0..lines).map(|_| rows.take(15.0).min.y).fold(f32::MAX, f32::min)
            })
        };
        (0..20).map(|_| window.frame(log)).fold(0.0, |_, top| LIST.min.y - top)
    };
    assert_eq!([top_of(20, None), top_of(21, None)], [195.0, 215.0]);
    assert_eq!([top_of(21, Some(UiSignal::Scroll(-1.0))), top_of(30, None)], [176.0, 176.0]);
}

/// The opacity of each shape, and a number's zoom, in the frame on which both change.
fn change_of_page_and_number(reduces_motion: bool) -> (Vec<f32>, f32) {
    let mut window = TestWindow::new();
    window.frame(|ui| ui.set_style(UiStyle { reduces_motion, ..UiStyle::default() }));
    let mut show = |page: &str, number: u32| {
        let zoom = window.frame(|ui| {
            ui.page(page, |ui| ui.fill(LIST, Color::WHITE));
            ui.punch("number", number)
        });
        (window.canvas.interface.iter().map(|shape| shape.ends[0]).collect(), zoom)
    };
    (0..20).for_each(|_| _ = show("old", 1));
    let zoom = show("old", 2).1;
    (show("new", 2).0, zoom)
}

#[test]
fn pages_crossfade_and_numbers_punch_unless_motion_is_reduced() {
    let (opacities, zoom) = change_of_page_and_number(false);
    assert!(matches!(opacities[..], [old, new] if old > new && new > 0.0), "{opacities:?}");
    assert!(zoom > 1.2);
    assert_eq!(change_of_page_and_number(true), (vec![1.0], 1.0));
}

#[test]
fn a_phone_gets_a_smaller_stage_with_rows_for_thumbs() {
    for (size, scale, page_area) in [
        (vec2(1920.0, 1080.0), 1.0, FULL_PAGE.size()),
        (vec2(2560.0, 1080.0), 0.8, FULL_PAGE.size()),
        (vec2(1280.0, 720.0), 1.5, vec2(853.0, 480.0)),
        (vec2(844.0, 390.0), 1.0, vec2(981.0, 453.0)),
        (vec2(844.0, 390.0), 1.5, vec2(974.0, 450.0)),
    ] {
        TestWindow { size, ..TestWindow::new() }.frame(|ui| {
            ui.set_style(UiStyle { scale, ..UiStyle::default() });
            assert_eq!(ui.page_area().size(), page_area, "{size} at {scale}");
            assert!(!ui.is_compact() || ui.theme.row * ui.scale >= 44.0);
        });
    }
}

#[test]
fn a_key_on_a_pages_first_frame_passes_over_its_back_button() {
    let mut window = TestWindow::new();
    window.interface.send(UiSignal::Nav(Nav::Accept));
    let pressed = window.frame(|ui| {
        let back = ui.unpreferred(|ui| ui.button(LIST, Button::new("Back")));
        [back, ui.button(BELOW, Button::new("Play"))]
    });
    assert_eq!(pressed, [false, true]);
}
