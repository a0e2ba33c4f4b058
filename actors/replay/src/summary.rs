//! What a list says about a replay. It reads only the first chunk and the last.

use std::io::{Read, Seek, SeekFrom};

use bankshot_content::TICKS_PER_SECOND;

use crate::{
    ReplayError,
    format::{
        self, ChunkHeader,
        records::{Outcome, TitleRecord},
    },
    translate::room::read_label,
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReplaySummary {
    /// When it began.
    pub unix_seconds: u64,
    pub mode_name: String,
    pub map_name: String,
    pub seconds: u32,
    /// A file that is cut off does not say.
    pub players: Option<u8>,
    pub has_result: bool,
    pub winner: Option<String>,
    pub run_score: Option<u32>,
}

impl ReplaySummary {
    pub fn read(mut file: impl Read + Seek) -> Result<Self, ReplayError> {
        let length = file.seek(SeekFrom::End(0))?.min(format::MAX_FILE_BYTES);
        file.rewind()?;
        format::read_preamble(&mut file)?;
        let title: TitleRecord = format::expect(&mut file, format::TITLE)?;
        let (mut place, mut ticks, mut outcome) = (file.stream_position()?, None, None::<Outcome>);
        for _ in 0..format::MAX_CHUNKS {
            let Some(header) = ChunkHeader::read(&mut file)? else { break };
            place += ChunkHeader::BYTES as u64 + u64::from(header.length);
            match header.kind {
                _ if place > length => break,
                format::EVENTS => ticks = Some(header.ticks),
                format::OUTCOME => {
                    outcome = header.read_body(&mut file)?.and_then(|it| it.unpack()?.decode());
                    break;
                }
                _ => {}
            }
            file.seek_relative(header.length.into())?;
        }
        Ok(Self {
            unix_seconds: title.unix_seconds,
            mode_name: read_label(&title.mode_name),
            map_name: read_label(&title.map_name),
            seconds: ticks.ok_or(ReplayError::Empty)? / TICKS_PER_SECOND,
            players: outcome.as_ref().map(|outcome| outcome.players),
            has_result: outcome.as_ref().is_some_and(|outcome| outcome.has_result),
            winner: outcome.as_ref().and_then(|outcome| outcome.winner.as_ref()).map(read_label),
            run_score: outcome.and_then(|outcome| outcome.run_score),
        })
    }
}
