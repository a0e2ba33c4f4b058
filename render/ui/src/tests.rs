use bankshot_gfx::{Canvas, Rect};
use glam::{Vec2, vec2};

use super::*;

const PLAY: Rect = Rect { min: vec2(100.0, 100.0), max: vec2(400.0, 140.0) };
const BELOW: Vec2 = vec2(0.0, 60.0);

/// A column of a button, a stepper, a disabled toggle and a field, with one more button beside it.
struct TestForm {
    interface: UiState,
    canvas: Canvas,
    window: Vec2,
    clipboard: String,
    name: TextField,
    has_play: bool,
}

impl TestForm {
    fn new() -> Self {
        let (interface, canvas, clipboard) = Default::default();
        let name = TextField::new("Ada", 8);
        Self { interface, canvas, window: FULL_PAGE.size(), clipboard, name, has_play: true }
    }

    /// What the widgets answer to `signals`, which all arrive before the next frame.
    fn answers(&mut self, signals: impl IntoIterator<Item = UiSignal>) -> Vec<String> {
        signals.into_iter().for_each(|signal| self.interface.send(signal));
        let mut answers = Vec::new();
        for _ in 0..32 {
            self.canvas.begin(self.window, 1.0);
            self.interface.frame(&mut self.canvas, &mut self.clipboard, 0.016, |ui| {
                let row = |index: f32| PLAY.translated(BELOW * index);
                let mut note = |answer: Option<String>| answers.extend(answer);
                let play = Button::new("Play").shortcut('P').enabled(self.has_play);
                note(ui.button(PLAY, play).then(|| "play".into()));
                note(
                    ui.stepper(row(1.0), "Map", "Crossfire", true)
                        .map(|step| format!("map {step}")),
                );
                note(ui.toggle(row(2.0), "Locked", false, false).map(|_| "locked".into()));
                let event = ui.text_field(row(3.0), "Name", &mut self.name);
                note(event.filter(|&event| event != FieldEvent::Changed).map(|e| format!("{e:?}")));
                let beside = PLAY.translated(Vec2::X * 400.0);
                note(ui.button(beside, Button::new("Quit")).then(|| "quit".into()));
            });
        }
        answers
    }

    fn step(&mut self, steps: &[Nav]) -> Vec<String> {
        self.answers(steps.iter().copied().map(UiSignal::Nav))
    }

    fn editing() -> Self {
        let mut form = Self::new();
        form.step(&[Nav::Down, Nav::Down]);
        form
    }
}

fn click(pixel: Vec2) -> [UiSignal; 3] {
    [UiSignal::Point(pixel), UiSignal::Press, UiSignal::Release]
}

#[test]
fn keys_reach_every_widget_and_pass_over_disabled_ones() {
    use Nav::*;
    let steps = [Accept, Down, Left, Right, Down, Accept, Next, Accept, Left, Accept];
    let expected = ["play", "map -1", "map 1", "Submitted", "Left", "quit", "play"];
    assert_eq!(TestForm::new().step(&steps), expected);
}

#[test]
fn a_click_counts_only_if_it_begins_and_ends_on_the_widget() {
    let (mut form, outside) = (TestForm::new(), UiSignal::Point(Vec2::ZERO));
    let inside = UiSignal::Point(PLAY.center());
    assert!(form.answers([inside, UiSignal::Press, outside, UiSignal::Release]).is_empty());
    assert!(form.answers([outside, UiSignal::Press, inside, UiSignal::Release]).is_empty());
    assert_eq!(form.answers(click(PLAY.center())), ["play"]);
}

#[test]
fn the_stage_is_scaled_and_centered_in_a_wide_window() {
    let mut form = TestForm { window: vec2(3440.0, 1440.0), ..TestForm::new() };
    let pixel = |point: Vec2| point * 2.0 + vec2(440.0, 0.0);
    assert_eq!(form.answers(click(pixel(PLAY.min + 1.0))), ["play"]);
    assert!(form.answers(click(pixel(PLAY.min - 1.0))).is_empty());
    assert_eq!(form.answers(click(pixel(PLAY.max + BELOW - 5.0))), ["map 1"]);
}

#[test]
fn the_focus_of_a_widget_that_goes_passes_to_its_neighbor() {
    let mut form = TestForm::new();
    form.answers([]);
    form.has_play = false;
    form.answers([]);
    assert_eq!(form.step(&[Nav::Right]), ["map 1"]);
}

#[test]
fn a_shortcut_is_just_a_letter_in_a_field_and_never_repeats() {
    let mut form = TestForm::new();
    assert_eq!(
        form.answers([UiSignal::Type('p'), UiSignal::Edit(TextEdit::Repeat('p'))]),
        ["play"]
    );
    let mut form = TestForm::editing();
    assert!(form.answers([UiSignal::Point(PLAY.center()), UiSignal::Type('p')]).is_empty());
    assert_eq!(form.name.text(), "p");
}

#[test]
fn a_field_edits_whole_characters() {
    let mut form = TestForm::editing();
    form.answers("né名x".chars().map(UiSignal::Type));
    form.step(&[Nav::Left]);
    form.answers(
        [TextEdit::Backspace, TextEdit::Home, TextEdit::Backspace, TextEdit::Delete]
            .map(UiSignal::Edit),
    );
    form.answers([TextEdit::End, TextEdit::Delete].map(UiSignal::Edit));
    assert_eq!(form.name.text(), "éx");
}

#[test]
fn a_paste_replaces_the_selection_with_one_line_within_the_limit() {
    let mut form =
        TestForm { clipboard: " Bo\n\u{7}and the rest".to_owned(), ..TestForm::editing() };
    form.answers([TextEdit::End, TextEdit::SelectAll, TextEdit::Paste].map(UiSignal::Edit));
    assert_eq!(form.name.text(), "Bo and t");
}

#[test]
fn a_click_in_a_field_places_the_caret() {
    let mut form = TestForm::editing();
    form.answers(click(PLAY.at(0.01, 0.5) + BELOW * 3.0));
    form.answers([UiSignal::Type('>')]);
    assert_eq!(form.name.text(), ">Ada");
}

#[test]
fn a_field_counts_a_letter_and_its_accents_as_one() {
    let typed = "q\u{303}e\u{323}\u{302}👩\u{200d}🔬";
    assert_eq!(TextField::new(&format!("{typed}!"), 3).text(), typed);
}
