//! Neither stream panics when its reader has gone, so a closed pipe does not end a match. After
//! [`never_wait`], a full one does not hold a match up either.

use std::{
    fmt::Display,
    io::{self, Write},
    sync::{
        LazyLock, Once, OnceLock,
        atomic::{AtomicBool, Ordering},
    },
    thread,
    time::Duration,
};

use super::backlog::{Backlog, STALL, Stream};

/// How long a program that is done waits for a slow reader.
const LAST_CHANCE: Duration = Duration::from_secs(2);

static RESULT_FAILURE: OnceLock<io::Error> = OnceLock::new();
static BACKLOG: LazyLock<Backlog> = LazyLock::new(Backlog::default);
static USES_BACKLOG: AtomicBool = AtomicBool::new(false);

pub fn print(text: impl Display) {
    send(Stream::Output, format!("{text}\n"));
}

/// Why a result could not be written, if one could not.
pub fn result_failure() -> Option<&'static io::Error> {
    RESULT_FAILURE.get()
}

pub fn note(text: impl Display) {
    send(Stream::Error, format!("{text}\n"));
}

/// For a command that others may be playing with. From now on, what a reader is too slow for is
/// queued and then dropped. Call [`finish`] before exiting.
pub fn never_wait() {
    static START: Once = Once::new();
    START.call_once(|| {
        let start = |stream| {
            thread::Builder::new().name("console".to_owned()).spawn(move || {
                loop {
                    warn_of_missed(stream, BACKLOG.write_next(stream, |text| write(stream, text)));
                }
            })
        };
        match Stream::ALL.into_iter().try_for_each(|stream| start(stream).map(drop)) {
            Ok(()) => USES_BACKLOG.store(true, Ordering::Release),
            Err(error) => note(format_args!("warning: unread output will stop the game: {error}")),
        }
    });
}

/// Gives the readers a moment to take what is queued.
pub fn finish() {
    BACKLOG.flush(LAST_CHANCE);
    warn_of_missed(Stream::Output, BACKLOG.give_up(Stream::Output));
    flush_briefly();
}

/// How many lines nobody read in time.
pub fn dropped_lines(stream: Stream) -> u64 {
    BACKLOG.dropped(stream)
}

pub(super) fn uses_backlog() -> bool {
    USES_BACKLOG.load(Ordering::Acquire)
}

pub(super) fn flush_briefly() {
    BACKLOG.flush(3 * STALL);
}

fn warn_of_missed(stream: Stream, lines: u64) {
    let name = if stream == Stream::Output { "output" } else { "error" };
    if lines > 0 {
        note(format_args!("warning: nobody read standard {name}, so {lines} lines were dropped"));
    }
}

fn send(stream: Stream, text: String) {
    if uses_backlog() { BACKLOG.push(stream, text) } else { write(stream, &text) }
}

fn write(stream: Stream, text: &str) {
    if stream == Stream::Error {
        io::stderr().write_all(text.as_bytes()).ok();
        return;
    }
    let mut stdout = io::stdout().lock();
    if let Err(error) = stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()) {
        RESULT_FAILURE.set(error).ok();
    }
}

/// Standard error, for the log. Each write is one whole entry.
pub(super) struct LogStream;

impl Write for LogStream {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        send(Stream::Error, String::from_utf8_lossy(bytes).into_owned());
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
