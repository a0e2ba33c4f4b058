//! Choosing a file to install on a desktop, where a browser would ask for an upload.

use std::{cmp::Reverse, path::PathBuf};

use bankshot_storage::{UserFolders, files};
use bankshot_ui::{Button, FieldEvent, TextField, Ui, tr};
use bankshot_widgets::{CutWithGap, sheet};

const WIDTH: f32 = 820.0;
const MAX_LISTED: usize = 50;
const MAX_PATH_CHARS: usize = 1000;

pub(super) struct FileChooser {
    downloads: PathBuf,
    /// The newest first.
    found: Vec<PathBuf>,
    typed: TextField,
}

pub(super) enum FileChoice {
    File(PathBuf),
    Back,
}

impl FileChooser {
    pub(super) fn new(folders: &UserFolders) -> Self {
        let mut found = [files::list(&folders.downloads), files::list(&folders.packs())].concat();
        found.retain(|file| {
            let extension = file.path.extension().unwrap_or_default();
            extension.eq_ignore_ascii_case("zip") || extension.eq_ignore_ascii_case("toml")
        });
        found.sort_by_key(|file| Reverse(file.modified));
        Self {
            downloads: folders.downloads.clone(),
            found: found.into_iter().map(|file| file.path).take(MAX_LISTED).collect(),
            typed: TextField::new("", MAX_PATH_CHARS),
        }
    }

    pub(super) fn frame(&mut self, ui: &mut Ui<'_>) -> Option<FileChoice> {
        ui.page("add pack", |ui| {
            let theme = ui.theme;
            let (mut area, is_back) = sheet(ui, &tr!("packs-add"), WIDTH);
            let mut line = area.take_bottom(theme.button, theme.gap);
            let mut chosen = ui.list("files", area, |ui, rows| {
                let folder = self.downloads.display().to_string();
                let help = tr!("packs-downloads", count = self.found.len(), folder = folder);
                let style = theme.small.wrap(rows.width());
                let height = ui.measure(&help, style).y + 8.0;
                ui.label(&help, rows.take(height), style);
                let mut chosen = None;
                for path in &self.found {
                    let (key, name) = (path.to_string_lossy(), path.file_name()?.to_string_lossy());
                    if ui.button(rows.take(theme.button), Button::new(&key).showing(Some(&name))) {
                        chosen = Some(path.clone());
                    }
                }
                chosen
            });

            let install = line.take_right(130.0, theme.gap);
            let event = ui.text_field(line, &tr!("packs-path"), &mut self.typed);
            // Windows's "Copy as path" adds quotes, and a Linux file manager a scheme.
            let typed =
                self.typed.text().trim().trim_matches(['"', '\'']).trim_start_matches("file://");
            let text = tr!("packs-install");
            let is_pressed = ui.button(install, Button::new(&text).enabled(!typed.is_empty()));
            if !typed.is_empty() && (is_pressed || event == Some(FieldEvent::Submitted)) {
                chosen = Some(self.downloads.join(typed));
            }
            chosen.map(FileChoice::File).or(is_back.then_some(FileChoice::Back))
        })
    }
}
