//! The fuzz target for the small files and texts that only this crate reads.

use std::path::Path;

use bankshot_content::{Kind, SourceFile};
use bankshot_render::language::{Language, translated};
use clap::CommandFactory;

use crate::{
    best_scores,
    cli::Cli,
    host_file::HostFile,
    listing::Summary,
    preferences::{self, Preferences},
    site::Site,
};

/// Reads the bytes as each of them. It panics on a finding.
pub fn files(bytes: &[u8]) {
    let text = &String::from_utf8_lossy(bytes);
    if let Ok((old, mut document)) = preferences::parse(text) {
        let new = Preferences::default();
        preferences::revise(&mut document, &old, &new);
        preferences::parse(&document.to_string()).expect("what is saved can be read again");
    }
    _ = best_scores::parse(text);
    _ = text.parse::<Site>();
    if let Some(summary) = Summary::from_bytes(bytes) {
        assert!(summary.people <= summary.seats && !summary.name.contains(char::is_control));
    }
    // A host's words are matched against the messages that have a translation.
    Language::all().for_each(|language| {
        language.speak();
        translated(text);
    });
    // That key opens the file that it names.
    if !text.contains("cert") {
        let given = Cli::command().get_matches_from(["bankshot", "host"]);
        let given = given.subcommand_matches("host").expect("it was given");
        let source = SourceFile::new(Kind::Map, "host", text);
        _ = HostFile::parse(source, Path::new(""), given).map_err(|it| it.to_string());
    }
}
