//! Which frames are sent. All of a room's connections get the same ones.

use std::sync::Arc;

use bankshot_rules::{Frame, HostEvent, Tick};

use crate::OutgoingFrame;

const TICKS_PER_SNAPSHOT: Tick = 2;

#[derive(Debug, Default)]
pub struct SnapshotSchedule {
    last_sent: Option<Arc<Frame>>,
    /// All that has happened since.
    host_events: Vec<(Tick, HostEvent)>,
}

impl SnapshotSchedule {
    /// Call it for every frame, in order. One that `is_urgent` is sent whether it is due or not.
    pub fn next(&mut self, frame: &Arc<Frame>, is_urgent: bool) -> Option<OutgoingFrame> {
        self.host_events.extend(frame.host_events.iter().map(|&event| (frame.tick, event)));
        if !is_urgent && self.last_sent.as_ref().is_some_and(|last| !is_due(frame, last)) {
            return None;
        }
        self.last_sent = Some(frame.clone());
        Some(OutgoingFrame::new(frame.clone(), std::mem::take(&mut self.host_events)))
    }
}

/// Every other tick, and at once for a shot, a turn of one, a deflect or a change of the room.
fn is_due(frame: &Frame, last: &Frame) -> bool {
    let mut orbs = frame.orbs.iter().zip(&last.orbs);
    frame.tick >= last.tick + TICKS_PER_SNAPSHOT
        || !Arc::ptr_eq(&frame.room, &last.room)
        || orbs.any(|(orb, sent)| orb.announced_deflect != sent.announced_deflect)
        || frame.host_events.iter().any(|event| {
            matches!(event, HostEvent::Launched(_) | HostEvent::Parried(_) | HostEvent::Steered(_))
        })
}
