//! The log: warnings on standard error and, for a command that opens a window, in a file too.

use std::{
    backtrace::{Backtrace, BacktraceStatus},
    io::{self, IsTerminal},
    panic::{self, PanicHookInfo},
    path::{Path, PathBuf},
    sync::OnceLock,
    thread,
};

use tracing::level_filters::LevelFilter;
use tracing_subscriber::{filter::Targets, fmt, prelude::*};

use super::{
    log_file::LogFile,
    streams::{self, LogStream},
};

/// Whose warnings are shown. iroh's are those of a relay or a name server that limits or refuses us.
const WARNED_OF: [&str; 3] =
    ["bankshot", "iroh::socket::transports::relay::actor", "iroh::address_lookup::pkarr"];
/// The target of what standard error has been told in other words.
const FILE_ONLY: &str = "failure";

static FILE: OnceLock<PathBuf> = OnceLock::new();

/// `BANKSHOT_LOG=debug` or `BANKSHOT_LOG=iroh=debug` shows more, though never in the file.
pub fn start() {
    let chosen = std::env::var("BANKSHOT_LOG").ok().and_then(|filter| filter.parse().ok());
    let shown = fmt::layer()
        .with_writer(|| LogStream)
        // It would report a full disk to that same disk, and panic when that failed.
        .log_internal_errors(false)
        .with_ansi(io::stderr().is_terminal())
        .with_filter(with_warnings(chosen.unwrap_or_default()));
    let kept = fmt::layer()
        .with_writer(|| LogFile(file()))
        .log_internal_errors(false)
        .with_ansi(false)
        .with_filter(with_warnings(Targets::new()).with_target(FILE_ONLY, LevelFilter::ERROR));
    // Android starts the game again in the same process.
    if tracing_subscriber::registry().with(shown).with(kept).try_init().is_ok() {
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            if streams::uses_backlog() {
                report_without_waiting(panic)
            } else {
                report(panic)
            }
            keep_failure(&panic.to_string());
        }));
    }
}

/// The usual report would wait for a reader, and a room outlives the panic of one of its actors.
fn report_without_waiting(panic: &PanicHookInfo<'_>) {
    streams::note(format_args!("thread '{}' {panic}", thread::current().name().unwrap_or("?")));
    let backtrace = Backtrace::capture();
    if backtrace.status() == BacktraceStatus::Captured {
        streams::note(backtrace);
    }
    // The process may be about to end.
    streams::flush_briefly();
}

/// Adds the usual warnings, but for the targets that `chosen` speaks of.
fn with_warnings(chosen: Targets) -> Targets {
    let is_decided = |target: &str| {
        chosen.default_level().is_some() || chosen.iter().any(|(it, _)| target.starts_with(it))
    };
    let usual = WARNED_OF.into_iter().filter(|target| !is_decided(target));
    chosen.clone().with_targets(usual.map(|target| (target, LevelFilter::WARN)))
}

/// From now on the log is also kept in `folder`, which is made once there is something to keep.
pub fn keep_in(folder: &Path) {
    FILE.get_or_init(|| folder.join("bankshot.log"));
}

pub fn file() -> Option<&'static Path> {
    FILE.get().map(PathBuf::as_path)
}

pub fn keep_failure(cause: &str) {
    let (version, system) = (env!("CARGO_PKG_VERSION"), std::env::consts::OS);
    tracing::error!(target: FILE_ONLY, "Bankshot {version} on {system}: {cause}");
}

#[cfg(test)]
mod tests {
    use tracing::Level;

    use super::*;

    #[test]
    fn a_chosen_filter_adds_to_the_usual_warnings_unless_it_overrules_them() {
        let relay = "iroh::socket::transports::relay::actor";
        for (chosen, target, level, is_shown) in [
            ("bankshot=info", relay, Level::WARN, true),
            ("bankshot=info", "bankshot_link", Level::INFO, true),
            ("bankshot=info", "iroh::net_report", Level::WARN, false),
            ("frames=debug", "bankshot", Level::WARN, true),
            ("iroh=debug", relay, Level::DEBUG, true),
            ("iroh=off", relay, Level::WARN, false),
            ("off", "bankshot", Level::WARN, false),
        ] {
            let filter = with_warnings(chosen.parse().unwrap());
            assert_eq!(filter.would_enable(target, &level), is_shown, "{chosen} {target}");
        }
    }
}
