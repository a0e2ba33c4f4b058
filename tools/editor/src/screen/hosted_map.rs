//! The map that a room of friends is playing while it is edited.

use std::sync::Arc;

use bankshot_content::SourceFile;

/// A room takes a while to check a map, so it is not sent each step of a drag.
const REST_SECONDS: f32 = 0.5;

pub(super) struct HostedMap {
    /// As the room last got it. It keeps its id there, whatever the map is saved as.
    sent: SourceFile,
    latest: Arc<str>,
    seconds_at_rest: f32,
}

impl HostedMap {
    pub(super) fn new(sent: SourceFile) -> Self {
        Self { latest: sent.text.clone(), sent, seconds_at_rest: 0.0 }
    }

    /// The map with this text, if the room lacks that and it has stood for a moment.
    pub(super) fn take_edit(&mut self, text: &Arc<str>, seconds: f32) -> Option<SourceFile> {
        if self.latest != *text {
            self.latest = text.clone();
            self.seconds_at_rest = 0.0;
        }
        self.seconds_at_rest += seconds;
        if self.sent.text == *text || self.seconds_at_rest < REST_SECONDS {
            return None;
        }
        self.sent.text = text.clone();
        Some(self.sent.clone())
    }
}
