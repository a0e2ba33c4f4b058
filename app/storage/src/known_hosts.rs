//! Public hosts to start from when looking for the others: the player's own list, and those met
//! lately. Both are files of tickets, one a line.

use std::path::Path;

use bankshot_link::Ticket;

use crate::{UserFolders, files};

const MAX_FILE_KIB: usize = 64;
const MAX_RECENT: usize = 8;

pub fn load(folders: &UserFolders) -> Vec<Ticket> {
    let files = [folders.known_hosts(), folders.recent_hosts()];
    files.iter().filter_map(|it| read(it)).flatten().collect()
}

/// Puts `met` at the head of the recent hosts.
pub fn remember(folders: &UserFolders, met: Vec<Ticket>) {
    if met.is_empty() {
        return;
    }
    let path = folders.recent_hosts();
    let Some(mut earlier) = read(&path) else { return };
    earlier.retain(|old| met.iter().all(|new| new.host() != old.host()));
    let recent = met.iter().chain(&earlier).take(MAX_RECENT);
    let lines: String = recent.map(|ticket| format!("{ticket}\n")).collect();
    if let Err(error) = files::save_private(&path, lines.as_bytes()) {
        tracing::warn!("cannot save the recent hosts to {}: {error}", path.display());
    }
}

/// `None` for a file that cannot be read, which must then be left as it is.
fn read(path: &Path) -> Option<Vec<Ticket>> {
    let warn = |cause: &_| tracing::warn!("cannot read {}: {cause}", path.display());
    let text = files::read_text(path, MAX_FILE_KIB).inspect_err(warn);
    let text = text.ok()?.unwrap_or_default();
    let lines = text.lines().map(str::trim).zip(1..);
    let ticket = |(line, number): (&str, u32)| {
        let warn = |error: &_| tracing::warn!("skipped {}:{number}: {error}", path.display());
        Ticket::find(line).inspect_err(warn).ok()
    };
    let lines = lines.filter(|(line, _)| !line.is_empty() && !line.starts_with('#'));
    Some(lines.filter_map(ticket).collect())
}
