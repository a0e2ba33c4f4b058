//! The reliable stream: each frame is a kind byte, a little-endian `u32` length, and that many bytes.

use bytes::Bytes;
use iroh::endpoint::{
    Connection, ConnectionError, ReadError, ReadExactError, RecvStream, SendStream, WriteError,
};

use crate::Closed;

// The last two serve as QUIC close codes too. Code 0 is what iroh sends for a dropped connection.
const MESSAGE: u8 = 1;
const CLOSED_DELIBERATELY: u8 = 2;
const LOST: u8 = 3;

pub(super) async fn write_message(stream: &mut SendStream, bytes: Bytes) -> Result<(), WriteError> {
    write(stream, MESSAGE, bytes).await
}

/// QUIC's own close may overtake data and is not resent, so the reason goes in the stream as well.
pub(super) async fn write_end(stream: &mut SendStream, closed: &Closed) -> Result<(), WriteError> {
    let (kind, reason) = parts(closed);
    write(stream, kind, Bytes::copy_from_slice(reason)).await
}

async fn write(stream: &mut SendStream, kind: u8, bytes: Bytes) -> Result<(), WriteError> {
    let [a, b, c, d] = u32::try_from(bytes.len()).unwrap_or(u32::MAX).to_le_bytes();
    stream.write_all(&[kind, a, b, c, d]).await?;
    stream.write_chunk(bytes).await
}

/// The next message, or how the link ended.
pub(super) async fn read(stream: &mut RecvStream, max_bytes: usize) -> Result<Bytes, Closed> {
    let mut header = [0; 5];
    stream.read_exact(&mut header).await.map_err(|error| match error {
        ReadExactError::FinishedEarly(_) => cut_off(),
        ReadExactError::ReadError(error) => unreadable(error),
    })?;
    let [kind, length @ ..] = header;
    let length = u32::from_le_bytes(length) as usize;
    if length > max_bytes {
        return Err(Closed::Lost(format!(
            "a message of {length} bytes is over the limit of {max_bytes}"
        )));
    }

    // The length is only a claim, so memory grows with the bytes that really arrive.
    let mut bytes = Vec::new();
    while bytes.len() < length {
        let chunk = stream.read_chunk(length - bytes.len()).await.map_err(unreadable)?;
        bytes.extend_from_slice(&chunk.ok_or_else(cut_off)?);
    }
    match kind {
        MESSAGE => Ok(bytes.into()),
        CLOSED_DELIBERATELY | LOST => Err(from_parts(kind.into(), &bytes)),
        _ => Err(Closed::Lost(format!("a frame is of the unknown kind {kind}"))),
    }
}

pub(super) fn close(connection: &Connection, closed: &Closed) {
    let (kind, reason) = parts(closed);
    connection.close(kind.into(), reason);
}

pub(super) fn cause_of(error: ConnectionError) -> Closed {
    match error {
        ConnectionError::ApplicationClosed(close) => {
            from_parts(close.error_code.into(), &close.reason)
        }
        ConnectionError::TimedOut => Closed::lost("the other end stopped answering"),
        error => Closed::lost(&error.to_string()),
    }
}

fn parts(closed: &Closed) -> (u8, &[u8]) {
    match closed {
        Closed::Deliberately(reason) => (CLOSED_DELIBERATELY, reason.as_bytes()),
        Closed::Lost(reason) => (LOST, reason.as_bytes()),
    }
}

fn from_parts(kind: u64, reason: &[u8]) -> Closed {
    let reason = String::from_utf8_lossy(reason);
    if kind == u64::from(CLOSED_DELIBERATELY) {
        Closed::deliberately(&reason)
    } else if reason.is_empty() {
        Closed::went_away()
    } else {
        Closed::lost(&reason)
    }
}

fn unreadable(error: ReadError) -> Closed {
    match error {
        ReadError::ConnectionLost(error) => cause_of(error),
        error => Closed::lost(&error.to_string()),
    }
}

fn cut_off() -> Closed {
    Closed::lost("the stream of messages was cut off")
}
