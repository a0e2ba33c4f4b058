//! Numbers in as few bits as they need.
//!
//! A value is written in an exponential-Golomb code of some *order*: values below `2^order` take
//! `order + 1` bits, and each doubling takes two more.

use std::ops::Range;

use bankshot_rules::Tick;

use crate::{DecodeError, Result, narrow};

/// No value is longer, so sums of a few of them cannot overflow.
const MAX_VALUE_BITS: u32 = 40;

#[derive(Debug)]
pub(crate) struct BitWriter {
    bytes: Vec<u8>,
    /// The bits that are not among `bytes` yet, the oldest lowest, and their number: under 64.
    pending: u64,
    pending_bits: u32,
}

impl Default for BitWriter {
    fn default() -> Self {
        /// Few snapshots are longer.
        const USUAL_BYTES: usize = 256;
        Self { bytes: Vec::with_capacity(USUAL_BYTES), pending: 0, pending_bits: 0 }
    }
}

impl BitWriter {
    pub(crate) fn finish(mut self) -> Vec<u8> {
        self.bytes.extend(&self.pending.to_le_bytes()[..self.pending_bits.div_ceil(8) as usize]);
        self.bytes
    }

    /// In bytes.
    pub(crate) fn len(&self) -> usize {
        self.bytes.len() + self.pending_bits.div_ceil(8) as usize
    }

    pub(crate) fn bits(&self) -> usize {
        8 * self.bytes.len() + self.pending_bits as usize
    }

    /// Writes again some of the bits that `source` has written.
    pub(crate) fn copy_from(&mut self, source: &Self, bits: Range<usize>) {
        let (words, _) = source.bytes.as_chunks();
        let mut next = bits.start;
        while next < bits.end {
            let word = words.get(next / 64).map_or(source.pending, |&it| u64::from_le_bytes(it));
            let count = (64 - next % 64).min(bits.end - next);
            self.push(word >> (next % 64) & u64::MAX >> (64 - count), count as u32);
            next += count;
        }
    }

    pub(crate) fn flag(&mut self, flag: bool) {
        self.push(flag.into(), 1);
    }

    /// The lowest `count` bits of `value`.
    pub(crate) fn fixed(&mut self, value: u64, count: u32) {
        // The highest bit goes first, and a byte fills from its lowest.
        self.push(value.reverse_bits().checked_shr(u64::BITS - count).unwrap_or(0), count);
    }

    fn push(&mut self, bits: u64, count: u32) {
        let room = u64::BITS - self.pending_bits;
        self.pending |= bits << self.pending_bits;
        self.pending_bits = (self.pending_bits + count) % u64::BITS;
        if count >= room {
            self.bytes.extend(self.pending.to_le_bytes());
            self.pending = bits.checked_shr(room).unwrap_or(0);
        }
    }

    pub(crate) fn unsigned(&mut self, value: impl Into<u64>, order: u32) {
        let biased = value.into() + (1 << order);
        self.push(0, biased.ilog2() - order);
        self.fixed(biased, biased.ilog2() + 1);
    }

    pub(crate) fn signed(&mut self, value: i64, order: u32) {
        self.unsigned(((value << 1) ^ (value >> 63)) as u64, order);
    }
}

#[derive(Debug)]
pub(crate) struct BitReader<'a> {
    bytes: &'a [u8],
    bits: usize,
}

impl<'a> BitReader<'a> {
    pub(crate) fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, bits: 0 }
    }

    pub(crate) fn finish(self) -> Result<()> {
        if self.bits.div_ceil(8) == self.bytes.len() { Ok(()) } else { Err(DecodeError::LeftOver) }
    }

    /// A flag that the writer leaves out when it is false and the last thing written.
    pub(crate) fn trailing_flag(&mut self) -> bool {
        self.flag().unwrap_or(false)
    }

    pub(crate) fn flag(&mut self) -> Result<bool> {
        let byte = self.bytes.get(self.bits / 8).ok_or(DecodeError::CutShort)?;
        let flag = byte >> (self.bits % 8) & 1 == 1;
        self.bits += 1;
        Ok(flag)
    }

    pub(crate) fn fixed(&mut self, count: u32) -> Result<u64> {
        (0..count).try_fold(0, |value, _| Ok(value << 1 | u64::from(self.flag()?)))
    }

    pub(crate) fn unsigned(&mut self, order: u32) -> Result<i64> {
        let mut length = order;
        while !self.flag()? {
            length += 1;
            if length > MAX_VALUE_BITS {
                return Err(DecodeError::OutOfRange("number"));
            }
        }
        Ok((1 << length | self.fixed(length)?) as i64 - (1 << order))
    }

    /// An unsigned value that `T` can hold.
    pub(crate) fn number<T: TryFrom<i64>>(&mut self, order: u32) -> Result<T> {
        narrow(self.unsigned(order)?, "event")
    }

    pub(crate) fn signed(&mut self, order: u32) -> Result<i64> {
        self.unsigned(order).map(|zigzag| (zigzag >> 1) ^ -(zigzag & 1))
    }

    /// The tick nearest to `near` that ends in the next `count` bits.
    pub(crate) fn tick(&mut self, count: u32, near: Tick) -> Result<Tick> {
        let unused = Tick::BITS - count;
        let ahead = (self.fixed(count)?.wrapping_sub(near) << unused) as i64 >> unused;
        Ok(near.saturating_add_signed(ahead))
    }
}

/// Codes values as their differences from a guess that both ends can make. Writing and reading are
/// two implementations of this, so one function describes a layout for both and they cannot differ.
pub(crate) trait DeltaCoder {
    /// One bit if every guess is right. A reader ignores `actual`; both give the true values.
    fn group<const N: usize>(
        &mut self,
        actual: [i64; N],
        guess: [i64; N],
        order: u32,
    ) -> Result<[i64; N]>;
}

impl DeltaCoder for BitWriter {
    fn group<const N: usize>(
        &mut self,
        actual: [i64; N],
        guess: [i64; N],
        order: u32,
    ) -> Result<[i64; N]> {
        let errors: [i64; N] = std::array::from_fn(|index| actual[index] - guess[index]);
        let is_wrong = errors.iter().fold(0, |any, error| any | error) != 0;
        self.flag(is_wrong);
        if is_wrong {
            for error in errors {
                self.signed(error, order);
            }
        }
        Ok(actual)
    }
}

impl DeltaCoder for BitReader<'_> {
    fn group<const N: usize>(
        &mut self,
        _: [i64; N],
        mut guess: [i64; N],
        order: u32,
    ) -> Result<[i64; N]> {
        if self.flag()? {
            for value in &mut guess {
                *value += self.signed(order)?;
            }
        }
        Ok(guess)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_of_every_length_come_back() {
        let values = (0..38).flat_map(|bits| [(1_i64 << bits) - 1, 1 << bits, -(1 << bits)]);
        for (value, order) in values.flat_map(|value| [0, 3, 13].map(|order| (value, order))) {
            let mut writer = BitWriter::default();
            writer.signed(value, order);
            assert_eq!(BitReader::new(&writer.finish()).signed(order), Ok(value));
        }
    }

    #[test]
    fn a_number_comes_back_wherever_in_a_word_it_begins() {
        for (before, count) in (0..=64).flat_map(|before| [1, 13, 64].map(|it| (before, it))) {
            let (mut writer, value) = (BitWriter::default(), 0x9e37_79b9_7f4a_7c15 >> (64 - count));
            writer.fixed(u64::MAX, before);
            writer.fixed(value, count);
            assert_eq!(writer.len(), (before + count).div_ceil(8) as usize);
            let bytes = writer.finish();
            let mut reader = BitReader::new(&bytes);
            assert_eq!(reader.fixed(before).unwrap().count_ones(), before);
            assert_eq!((reader.fixed(count), reader.finish()), (Ok(value), Ok(())));
        }
    }

    #[test]
    fn any_run_of_bits_can_be_copied() {
        let flags: Vec<_> = (0..150_u32).map(|index| (index * index / 7) % 2 == 1).collect();
        let written = |flags: &[bool]| {
            let mut writer = BitWriter::default();
            flags.iter().for_each(|&flag| writer.flag(flag));
            writer
        };
        for (start, end) in (0..=150).flat_map(|end| (0..=end).map(move |start| (start, end))) {
            let mut copy = written(&flags[..start]);
            copy.copy_from(&written(&flags), start..end);
            assert_eq!(copy.finish(), written(&flags[..end]).finish());
        }
    }

    #[test]
    fn a_tick_survives_the_wrap_of_its_low_bits() {
        for (tick, near) in [(65_540, 65_530), (65_530, 65_540), (1 << 40, (1 << 40) - 9), (0, 5)] {
            let mut writer = BitWriter::default();
            writer.fixed(tick, 16);
            assert_eq!(BitReader::new(&writer.finish()).tick(16, near), Ok(tick));
        }
    }
}
