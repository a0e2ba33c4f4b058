//! The fuzz target for the small files and texts that only this crate reads.

use std::{path::Path, sync::LazyLock};

use bankshot_discovery::RoomSummary;
use bankshot_preferences::{Preferences, file as preferences};
use bankshot_setup::WebBuildUrl;
use bankshot_storage::{bans, best_scores};
use clap::{Arg, ArgMatches, CommandFactory};

use crate::{cli::Cli, host_file::HostFile};

/// Reads the bytes as each of them. It panics on a finding.
pub fn files(bytes: &[u8]) {
    let text = &String::from_utf8_lossy(bytes);
    let readable = preferences::parse(text).ok().filter(|it| it.broken_line.is_none());
    if let Some((old, mut document)) = readable.zip(text.parse().ok()) {
        preferences::revise(&mut document, &old.settings, &Preferences::default());
        let saved = preferences::parse(&document.to_string());
        assert!(saved.is_ok_and(|it| it.broken_line.is_none()), "what is saved can be read again");
    }
    _ = best_scores::parse(text);
    _ = bans::parse(text);
    _ = text.parse::<WebBuildUrl>();
    if let Some(summary) = RoomSummary::from_bytes(bytes) {
        assert!(summary.people <= summary.seats && !summary.name.contains(char::is_control));
    }
    // That key opens the file that it names.
    if !text.contains("cert") {
        static GIVEN: LazyLock<ArgMatches> =
            LazyLock::new(|| Cli::command().get_matches_from(["bankshot", "host"]));
        static FLAGS: LazyLock<Vec<Arg>> = LazyLock::new(Cli::host_flags);
        let given = GIVEN.subcommand_matches("host").expect("it was given");
        _ = HostFile::parse(Path::new("host.toml"), text, &FLAGS, given)
            .map_err(|it| it.to_string());
    }
}
