//! The bounded queues that carry one direction of a link.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use bytes::Bytes;

use crate::{LinkClosed, LinkError, MAX_DATAGRAM_BYTES, Packet};

pub(crate) const MAX_QUEUED_DATAGRAMS: usize = 256;
pub(crate) const MAX_QUEUED_MESSAGES: usize = 1024;
pub(crate) const MAX_QUEUED_MESSAGE_BYTES: usize = 32 * 1024 * 1024;

/// Each kind of packet has a queue of its own, so that a long message holds up no datagram.
pub(crate) fn queue() -> (QueueSender, QueueReceiver) {
    let (message_sender, messages) = flume::bounded(MAX_QUEUED_MESSAGES);
    let (datagram_sender, datagrams) = flume::bounded(MAX_QUEUED_DATAGRAMS);
    let message_bytes = Arc::new(AtomicUsize::new(0));
    let receiver = QueueReceiver { messages, datagrams, message_bytes: message_bytes.clone() };
    (QueueSender { messages: message_sender, datagrams: datagram_sender, message_bytes }, receiver)
}

/// A reliable message can be neither dropped nor waited for, so this ends the link.
pub(crate) fn overflow() -> LinkClosed {
    let mebibytes = MAX_QUEUED_MESSAGE_BYTES >> 20;
    LinkClosed::Lost(LinkError::Overflow { messages: MAX_QUEUED_MESSAGES, mebibytes })
}

pub(crate) struct QueueSender {
    messages: flume::Sender<Bytes>,
    datagrams: flume::Sender<Bytes>,
    message_bytes: Arc<AtomicUsize>,
}

impl QueueSender {
    /// Fails only when a reliable message does not fit.
    pub(crate) fn push(&self, packet: Packet) -> Result<(), LinkClosed> {
        match packet {
            Packet::Reliable(bytes) => {
                let queued = self.message_bytes.fetch_add(bytes.len(), Relaxed) + bytes.len();
                if queued > MAX_QUEUED_MESSAGE_BYTES {
                    return Err(overflow());
                }
                self.messages.try_send(bytes).map_err(|_| overflow())
            }
            Packet::Datagram(bytes) if bytes.len() > MAX_DATAGRAM_BYTES => {
                tracing::debug!(bytes = bytes.len(), "dropped an oversized datagram");
                Ok(())
            }
            Packet::Datagram(bytes) => {
                // A full queue loses the datagram, as a busy router would.
                let _ = self.datagrams.try_send(bytes);
                Ok(())
            }
        }
    }
}

pub(crate) struct QueueReceiver {
    messages: flume::Receiver<Bytes>,
    datagrams: flume::Receiver<Bytes>,
    message_bytes: Arc<AtomicUsize>,
}

impl QueueReceiver {
    /// Reliable messages come first, since they tell how to read the datagrams sent after them.
    pub(crate) fn pop(&self) -> Option<Packet> {
        let datagram = || self.datagrams.try_recv().ok().map(Packet::Datagram);
        self.pop_message().map(Packet::Reliable).or_else(datagram)
    }

    pub(crate) fn pop_message(&self) -> Option<Bytes> {
        self.messages.try_recv().ok().inspect(|message| self.release(message))
    }

    fn release(&self, message: &Bytes) {
        self.message_bytes.fetch_sub(message.len(), Relaxed);
    }
}

/// Waiting, for the tasks that move packets to a socket. `None` means that the sender is gone.
#[cfg(feature = "iroh")]
impl QueueReceiver {
    pub(crate) async fn next_message(&self) -> Option<Bytes> {
        self.messages.recv_async().await.ok().inspect(|message| self.release(message))
    }

    pub(crate) async fn next_datagram(&self) -> Option<Bytes> {
        self.datagrams.recv_async().await.ok()
    }
}
