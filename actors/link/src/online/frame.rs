//! The reliable stream: each frame is a kind byte, a little-endian `u32` length, and that many bytes.

use bytes::Bytes;
use iroh::endpoint::{
    Connection, ConnectionError, ReadError, ReadExactError, RecvStream, SendStream, WriteError,
};

use super::util::encode;
use crate::{LinkClosed, LinkError};

// The last two serve as QUIC close codes too. Code 0 is what iroh sends for a dropped connection.
const MESSAGE: u8 = 1;
const CLOSED_DELIBERATELY: u8 = 2;
const LOST: u8 = 3;

const CUT_OFF: LinkClosed = LinkClosed::Lost(LinkError::StreamCutOff);

pub(super) async fn write_message(stream: &mut SendStream, bytes: Bytes) -> Result<(), WriteError> {
    write(stream, MESSAGE, bytes).await
}

/// QUIC's own close may overtake data and is not resent, so the reason goes in the stream as well.
pub(super) async fn write_end(
    stream: &mut SendStream,
    closed: &LinkClosed,
) -> Result<(), WriteError> {
    let (kind, reason) = parts(closed);
    write(stream, kind, reason).await
}

async fn write(stream: &mut SendStream, kind: u8, bytes: Bytes) -> Result<(), WriteError> {
    let [a, b, c, d] = u32::try_from(bytes.len()).unwrap_or(u32::MAX).to_le_bytes();
    stream.write_all(&[kind, a, b, c, d]).await?;
    stream.write_chunk(bytes).await
}

/// The next message, or how the link ended.
pub(super) async fn read(stream: &mut RecvStream, max_bytes: usize) -> Result<Bytes, LinkClosed> {
    let mut header = [0; 5];
    stream.read_exact(&mut header).await.map_err(|error| match error {
        ReadExactError::FinishedEarly(_) => CUT_OFF,
        ReadExactError::ReadError(error) => unreadable(error),
    })?;
    let [kind, length @ ..] = header;
    let length = u32::from_le_bytes(length) as usize;
    if length > max_bytes {
        let error = LinkError::MessageTooLarge { bytes: length, limit: max_bytes };
        return Err(LinkClosed::Lost(error));
    }

    // The length is only a claim, so memory grows with the bytes that really arrive.
    let mut bytes = Vec::new();
    while bytes.len() < length {
        let chunk = stream.read_chunk(length - bytes.len()).await.map_err(unreadable)?;
        bytes.extend_from_slice(&chunk.ok_or(CUT_OFF)?);
    }
    match kind {
        MESSAGE => Ok(bytes.into()),
        CLOSED_DELIBERATELY | LOST => Err(from_parts(kind.into(), &bytes)),
        _ => Err(LinkClosed::Lost(LinkError::UnknownFrame(kind))),
    }
}

pub(super) fn close(connection: &Connection, closed: &LinkClosed) {
    let (kind, reason) = parts(closed);
    connection.close(kind.into(), &reason);
}

pub(super) fn cause_of(error: ConnectionError) -> LinkClosed {
    match error {
        ConnectionError::ApplicationClosed(close) => {
            from_parts(close.error_code.into(), &close.reason)
        }
        ConnectionError::TimedOut => LinkClosed::Lost(LinkError::TimedOut),
        error => LinkClosed::Lost(LinkError::other(error)),
    }
}

fn parts(closed: &LinkClosed) -> (u8, Bytes) {
    match closed {
        LinkClosed::Deliberately(reason) => (CLOSED_DELIBERATELY, reason.clone()),
        LinkClosed::Lost(error) => (LOST, encode(error).into()),
    }
}

fn from_parts(kind: u64, reason: &[u8]) -> LinkClosed {
    if kind == u64::from(CLOSED_DELIBERATELY) {
        return LinkClosed::deliberately(reason);
    }
    LinkClosed::Lost(match postcard::from_bytes(reason) {
        Ok(LinkError::Other(text)) => LinkError::other(text),
        Ok(error) => error,
        Err(_) => LinkError::Dropped,
    })
}

fn unreadable(error: ReadError) -> LinkClosed {
    match error {
        ReadError::ConnectionLost(error) => cause_of(error),
        error => LinkClosed::Lost(LinkError::other(error)),
    }
}
