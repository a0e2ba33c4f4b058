//! The editor's keys that no button on the page stands for.

use bankshot_input::Controls;
use bankshot_ui::{EditorShortcut, TextEdit, Ui, UiSignal};
use bankshot_widgets::stepped;

use super::{
    map_widget::{EditorTool, is_shifted},
    session::EditSession,
};
use crate::model::{GridSnap, Symmetry};

/// Call it after the widgets, so that a text field has had its keys.
pub(super) fn handle(ui: &mut Ui<'_>, session: &mut EditSession, controls: &Controls) {
    let EditSession { editor, map_widget, .. } = session;
    let way = if is_shifted(controls) { -1 } else { 1 };
    if ui.take_shortcut('G') {
        editor.snap = stepped(&GridSnap::ALL, editor.snap, way);
    }
    if ui.take_shortcut('M') {
        editor.symmetry = stepped(&Symmetry::ALL, editor.symmetry, way);
    }
    if editor.is_dragging() {
        return;
    }
    let mut take = |edit| ui.take(&UiSignal::Edit(edit));
    let outcome = if take(TextEdit::Delete) || take(TextEdit::Backspace) {
        editor.delete()
    } else if take(TextEdit::Copy) {
        editor.copy();
        Ok(())
    } else if take(TextEdit::Cut) {
        editor.copy();
        editor.delete()
    } else if take(TextEdit::Paste) {
        editor.paste(map_widget.hover.map(|hover| hover.at))
    } else if take(TextEdit::SelectAll) {
        editor.select(editor.layout().pieces().iter().map(|piece| piece.id).collect());
        Ok(())
    } else if ui.take(&UiSignal::Shortcut(EditorShortcut::Duplicate)) {
        editor.duplicate()
    } else if let Some(way) = turn(ui) {
        let degrees = way * if is_shifted(controls) { 1.0 } else { editor.snap.degrees() };
        if map_widget.tool == EditorTool::Shot || editor.selection().is_empty() {
            map_widget.shot_preview.degrees =
                (map_widget.shot_preview.degrees + degrees).rem_euclid(360.0);
            return;
        }
        editor.turn(degrees)
    } else {
        Ok(())
    };
    session.report(outcome);
}

/// 1 for counterclockwise. A held key goes on turning.
fn turn(ui: &mut Ui<'_>) -> Option<f32> {
    let mut is_struck = |key: char| {
        let repeats =
            [key, key.to_ascii_lowercase()].map(|key| UiSignal::Edit(TextEdit::Repeat(key)));
        ui.take_shortcut(key) || repeats.iter().any(|repeat| ui.take(repeat))
    };
    [('Q', 1.0), ('E', -1.0)].into_iter().find(|&(key, _)| is_struck(key)).map(|(_, way)| way)
}
