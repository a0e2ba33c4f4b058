//! Problems, and how they are shown.

use bankshot_gfx::Rect;
use bankshot_rules::clean_text;
use bankshot_ui::Ui;
use glam::vec2;

/// A message may quote a host or a file, so it is cut to what a panel can show.
const MAX_MESSAGE_CHARS: usize = 300;

/// An error's message as a sentence that is safe to show.
pub fn sentence(message: &str) -> String {
    let message = clean_text(message, MAX_MESSAGE_CHARS);
    let mut rest = message.trim_end_matches('.').chars();
    let stop = (!message.ends_with('?')).then_some('.');
    rest.next().into_iter().flat_map(char::to_uppercase).chain(rest).chain(stop).collect()
}

/// A problem in a box that is as tall as it needs, and stands on the bottom of `area` if it fits.
pub fn notice(ui: &mut Ui<'_>, area: Rect, title: &str, message: &str) {
    let theme = ui.theme;
    let style = theme.small.color(theme.text).wrap(area.width() - 2.0 * theme.padding);
    let height = ui.measure(message, style).y + 24.0 + 2.0 * theme.gap;
    let area = Rect::new(area.min.x, (area.max.y - height).max(area.min.y), area.width(), height);
    ui.plate(area, theme.panel.mix(theme.danger, 0.07).alpha(2.0), theme.danger, 0.4);
    let mut inside = area.inset(theme.padding, theme.gap);
    ui.fitted(title, inside.cut_top(22.0), theme.strong.color(theme.danger));
    ui.label(message, inside, style);
}

/// A problem that matters whatever the page. It stands on the bottom of `area`, or else of the match.
pub fn banner(ui: &mut Ui<'_>, area: Option<Rect>, title: &str, message: &str) {
    let page = ui.page_area();
    let size = vec2((page.width() - 24.0).min(800.0), page.height() - 168.0);
    let usual = Rect::centered(page.center(), size);
    notice(ui, area.unwrap_or(usual), title, &clean_text(message, MAX_MESSAGE_CHARS));
}

/// Takes the room that it needs from the bottom of `area`.
pub fn error_paragraph(ui: &mut Ui<'_>, area: &mut Rect, problem: &str) {
    let style = ui.theme.small.color(ui.theme.danger).wrap(area.width());
    let height = ui.measure(problem, style).y + ui.theme.gap;
    ui.label(problem, area.cut_bottom(height), style);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hosts_words_become_one_short_sentence() {
        assert_eq!(sentence("the room is\n\u{202e}full"), "The room is full.");
        assert_eq!(sentence(&"x".repeat(9999)).len(), MAX_MESSAGE_CHARS + 1);
    }
}
