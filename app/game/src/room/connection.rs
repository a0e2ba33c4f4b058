//! How the link to the room is doing, smoothed so that a hiccup or a quick change of host shows nothing.

use std::time::Duration;

use bankshot_client::{Client, Status};
use bankshot_ui::{Ui, tr};
use web_time::Instant;

use crate::toasts::{Toasts, Topic};

/// A host that is silent for this long is mentioned, since the picture is about to stand still.
const SILENCE: Duration = Duration::from_millis(700);
/// A takeover is usually done within this, and then needs no dialog.
const GRACE_SECONDS: f32 = 0.6;
/// A new host lacks a majority until the others have found it.
const CUT_OFF_SECONDS: f32 = 2.0;

pub(super) struct ConnectionState {
    bytes_received: u64,
    last_heard: Instant,
    is_silent: bool,
    seconds_out: f32,
    seconds_cut_off: f32,
}

impl ConnectionState {
    pub(super) fn new() -> Self {
        Self {
            bytes_received: 0,
            last_heard: Instant::now(),
            is_silent: false,
            seconds_out: 0.0,
            seconds_cut_off: 0.0,
        }
    }

    /// Whether it has been out of the room for long enough to deserve a dialog.
    pub(super) fn is_interrupted(&self) -> bool {
        self.seconds_out > GRACE_SECONDS
    }

    /// Whether it plays on without most of the room, which may be playing on elsewhere.
    pub(super) fn is_cut_off(&self) -> bool {
        self.seconds_cut_off > CUT_OFF_SECONDS
    }

    /// For an online room. Tells whether the client has just come back into it.
    pub(super) fn follow(&mut self, ui: &Ui<'_>, client: &Client, toasts: &mut Toasts) -> bool {
        let is_in_room = client.status() == &Status::InRoom;
        let is_back = is_in_room && self.seconds_out > 0.0;
        self.seconds_out = if is_in_room { 0.0 } else { self.seconds_out + ui.seconds() };

        let bytes = client.stats().bytes_received;
        if std::mem::replace(&mut self.bytes_received, bytes) != bytes {
            self.last_heard = Instant::now();
        }
        let was_silent = self.is_silent;
        self.is_silent = self.last_heard.elapsed() > SILENCE && !self.is_interrupted();
        if self.is_silent {
            toasts.add_about(ui, Topic::Connection, vec![(tr!("toast-silent"), ui.theme.gold)]);
        } else if was_silent {
            toasts.remove(Topic::Connection);
        }

        let was_cut_off = self.is_cut_off();
        let succession = client.current_succession();
        let lacks_others =
            succession.is_some_and(|it| !it.host.has_majority && !it.missing.is_empty());
        self.seconds_cut_off = if lacks_others { self.seconds_cut_off + ui.seconds() } else { 0.0 };
        if self.is_cut_off() && !was_cut_off {
            toasts.add_about(ui, Topic::Connection, vec![(tr!("toast-cut-off"), ui.theme.gold)]);
        } else if was_cut_off && !self.is_cut_off() {
            toasts.remove(Topic::Connection);
        }
        is_back
    }
}
