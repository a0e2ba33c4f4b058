//! What `bankshot sound list` prints.

use std::fmt;

use bankshot_audio::{clip::ClipSource, graph::Variable};
use bankshot_content::Content;
use comfy_table::{Table, presets::NOTHING};
use serde::Serialize;

/// One row of `bankshot sound list`.
#[derive(Debug, Serialize)]
pub struct SoundListEntry {
    pub id: String,
    pub group: &'static str,
    pub seconds: f32,
    pub variables: Vec<&'static str>,
    /// A shipped one has none.
    pub file: Option<String>,
}

impl SoundListEntry {
    pub fn of(content: &Content, subject: ClipSource) -> Self {
        Self {
            id: subject.file(content).id.clone(),
            group: subject.group(content).name(),
            seconds: subject.seconds(content),
            variables: subject.variables(content).into_iter().map(Variable::name).collect(),
            file: subject.file(content).path.clone(),
        }
    }
}

#[derive(Debug)]
pub struct SoundList(pub Vec<SoundListEntry>);

impl SoundList {
    pub fn of(content: &Content) -> Self {
        Self(
            ClipSource::all(content)
                .into_iter()
                .map(|it| SoundListEntry::of(content, it))
                .collect(),
        )
    }
}

impl fmt::Display for SoundList {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut table = Table::new();
        table.load_style(NOTHING).set_header(["id", "group", "seconds", "variables", "file"]);
        for SoundListEntry { id, group, seconds, variables, file } in &self.0 {
            let file = file.as_deref().unwrap_or("shipped");
            table.add_row([id, *group, &format!("{seconds:.2}"), &variables.join(", "), file]);
        }
        f.write_str(&table.trim_fmt())
    }
}
