//! Text that waits for its reader on another thread, so that whoever prints it never does.

use std::{
    collections::VecDeque,
    sync::{Condvar, Mutex, MutexGuard, PoisonError},
    time::{Duration, Instant},
};

/// For each stream. It is some hours of a busy room's events.
const MAX_BYTES: usize = 1 << 20;
/// The two streams keep their order, unless a write to one takes longer than this.
pub(super) const STALL: Duration = Duration::from_millis(100);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stream {
    Output,
    Error,
}

impl Stream {
    pub const ALL: [Self; 2] = [Self::Output, Self::Error];
}

struct Entry {
    /// Counted across both streams.
    number: u64,
    text: String,
}

#[derive(Default)]
struct Queue {
    entries: VecDeque<Entry>,
    bytes: usize,
    /// The number of the entry that is being written, and since when.
    writing: Option<(u64, Instant)>,
    dropped: u64,
    /// How many of those its writer has been told of.
    reported: u64,
}

impl Queue {
    fn oldest(&self) -> Option<u64> {
        self.writing.map(|(number, _)| number).or(self.entries.front().map(|entry| entry.number))
    }

    fn is_stalled(&self, patience: Duration) -> bool {
        self.writing.is_some_and(|(_, since)| since.elapsed() >= patience)
    }
}

#[derive(Default)]
struct State {
    queues: [Queue; 2],
    next_number: u64,
}

#[derive(Default)]
pub(super) struct Backlog {
    state: Mutex<State>,
    changed: Condvar,
}

impl Backlog {
    /// Drops the text if the stream's queue is full.
    pub(super) fn push(&self, stream: Stream, text: String) {
        let mut state = self.lock();
        let number = state.next_number;
        state.next_number += 1;
        let queue = &mut state.queues[stream as usize];
        if queue.bytes >= MAX_BYTES {
            queue.dropped += text.lines().count() as u64;
            return;
        }
        queue.bytes += text.len();
        queue.entries.push_back(Entry { number, text });
        self.changed.notify_all();
    }

    /// Waits for the stream's next text, and has it written. Once the reader has caught up, it gives
    /// the number of lines that they missed.
    pub(super) fn write_next(&self, stream: Stream, write: impl FnOnce(&str)) -> u64 {
        let index = stream as usize;
        let mut state = self.lock();
        let entry = loop {
            let other = &state.queues[1 - index];
            let (earliest, is_stalled) = (other.oldest(), other.is_stalled(STALL));
            let is_due =
                |entry: &mut Entry| is_stalled || earliest.is_none_or(|it| entry.number < it);
            let entries = &mut state.queues[index].entries;
            if let Some(entry) = entries.pop_front_if(is_due) {
                break entry;
            }
            state = match entries.is_empty() {
                true => self.changed.wait(state).unwrap_or_else(PoisonError::into_inner),
                false => self.wait_a_little(state),
            };
        };
        state.queues[index].writing = Some((entry.number, Instant::now()));
        drop(state);

        write(&entry.text);

        let mut state = self.lock();
        let queue = &mut state.queues[index];
        queue.writing = None;
        queue.bytes -= entry.text.len();
        self.changed.notify_all();
        if !queue.entries.is_empty() {
            return 0;
        }
        queue.dropped - std::mem::replace(&mut queue.reported, queue.dropped)
    }

    /// Waits until all is written, for `patience` at most, and not for a stream that has been stuck that long.
    pub(super) fn flush(&self, patience: Duration) {
        let began = Instant::now();
        let is_busy = |queue: &Queue| queue.oldest().is_some() && !queue.is_stalled(patience);
        let mut state = self.lock();
        while state.queues.iter().any(is_busy) && began.elapsed() < patience {
            state = self.wait_a_little(state);
        }
    }

    /// Drops all that still waits, and gives the number of lines that the reader has missed.
    pub(super) fn give_up(&self, stream: Stream) -> u64 {
        let queue = &mut self.lock().queues[stream as usize];
        for entry in queue.entries.drain(..) {
            queue.bytes -= entry.text.len();
            queue.dropped += entry.text.lines().count() as u64;
        }
        queue.dropped - std::mem::replace(&mut queue.reported, queue.dropped)
    }

    pub(super) fn dropped(&self, stream: Stream) -> u64 {
        self.lock().queues[stream as usize].dropped
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Nobody signals that a write has stalled.
    fn wait_a_little<'a>(&self, state: MutexGuard<'a, State>) -> MutexGuard<'a, State> {
        self.changed.wait_timeout(state, STALL / 4).unwrap_or_else(PoisonError::into_inner).0
    }
}

#[cfg(test)]
mod tests {
    use std::{sync::mpsc, thread};

    use super::*;

    #[test]
    fn a_full_queue_drops_whole_lines_and_says_how_many_once_it_is_read() {
        let backlog = Backlog::default();
        let line = |number: usize| format!("{number:1023}\n");
        for number in 0..1030 {
            backlog.push(Stream::Output, line(number));
        }
        assert_eq!(Stream::ALL.map(|stream| backlog.dropped(stream)), [6, 0]);
        for number in 0..1024 {
            let missed = backlog.write_next(Stream::Output, |text| assert_eq!(text, line(number)));
            assert_eq!(missed, if number == 1023 { 6 } else { 0 });
        }
        backlog.push(Stream::Output, line(0));
        assert_eq!(backlog.write_next(Stream::Output, |text| assert_eq!(text, line(0))), 0);
    }

    #[test]
    fn a_stream_waits_for_the_others_earlier_text_unless_that_is_stuck() {
        let backlog = &Backlog::default();
        backlog.push(Stream::Error, "first\n".into());
        backlog.push(Stream::Output, "second\n".into());
        let (written, was_written) = mpsc::channel();
        thread::scope(|scope| {
            scope.spawn(|| {
                backlog.write_next(Stream::Output, |_| {
                    assert!(backlog.lock().queues[Stream::Error as usize].writing.is_some());
                    written.send(()).unwrap();
                });
                drop(written);
            });
            backlog.write_next(Stream::Error, |_| was_written.recv().unwrap());
        });
    }
}
