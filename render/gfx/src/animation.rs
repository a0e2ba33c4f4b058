//! Makes a small GIF of mostly dark, mostly still pictures.

use std::collections::HashMap;

use color_quant::NeuQuant;

use crate::Screenshot;

/// A GIF counts in hundredths of a second, and this divides both those and the ticks.
pub const FRAMES_PER_SECOND: u16 = 20;

/// The index of a pixel that stays as it was. The colors have the others.
const UNCHANGED: u8 = 255;
/// A color will do for another while no channel is further off than this, plus a share of its value.
const TOLERANCE: u8 = 7;
const TOLERATED_SHARE: u8 = 7;

#[derive(Debug, thiserror::Error)]
pub enum AnimationError {
    #[error("there are no pictures")]
    Empty,
    #[error("a GIF is at most 65,535 pixels a side")]
    TooLarge(#[from] std::num::TryFromIntError),
    #[error(transparent)]
    Encoding(#[from] gif::EncodingError),
}

/// One palette serves every frame, and each frame holds only the pixels that have visibly changed.
pub fn gif(pictures: &[Screenshot]) -> Result<Vec<u8>, AnimationError> {
    let first = pictures.first().ok_or(AnimationError::Empty)?;
    let (width, height) = (first.width.try_into()?, first.height.try_into()?);
    let quantizer = NeuQuant::new(1, UNCHANGED.into(), &samples(pictures));
    let palette = quantizer.color_map_rgb();
    let mut encoder = gif::Encoder::new(Vec::new(), width, height, &palette)?;
    encoder.set_repeat(gif::Repeat::Infinite)?;

    let color = |index: u8| &palette[3 * usize::from(index)..][..3];
    let mut nearest = HashMap::new();
    let mut shown = vec![UNCHANGED; first.rgba.len() / 4];
    for picture in pictures {
        let mut last = UNCHANGED;
        let pixels = picture.rgba.as_chunks::<4>().0.iter().zip(&mut shown);
        let indices = pixels.map(|(wanted, shown)| {
            let best = *nearest.entry(wanted).or_insert_with(|| quantizer.index_of(wanted) as u8);
            let will_do = |index: u8| match if index == UNCHANGED { *shown } else { index } {
                UNCHANGED => false,
                seen => seen == best || is_alike(color(seen), wanted),
            };
            // A run of one index costs next to nothing, so a run goes on while it can.
            last = [last, UNCHANGED].into_iter().find(|&index| will_do(index)).unwrap_or(best);
            if last != UNCHANGED {
                *shown = last;
            }
            last
        });
        let indices: Vec<_> = indices.collect();
        let frame = gif::Frame::from_indexed_pixels(width, height, indices, Some(UNCHANGED));
        let delay = 100 / FRAMES_PER_SECOND;
        let dispose = gif::DisposalMethod::Keep;
        encoder.write_frame(&gif::Frame { delay, dispose, ..frame })?;
    }
    Ok(encoder.into_inner()?)
}

fn is_alike(one: &[u8], other: &[u8]) -> bool {
    one.iter().zip(other).all(|(&a, &b)| a.abs_diff(b) <= TOLERANCE + a.min(b) / TOLERATED_SHARE)
}

/// Pixels to choose the palette by. Bright ones are few but matter most, so more of them are taken.
fn samples(pictures: &[Screenshot]) -> Vec<u8> {
    let pixels = pictures.iter().flat_map(|picture| picture.rgba.as_chunks::<4>().0);
    let is_taken = |&(index, &[r, g, b, _]): &(usize, &[u8; 4])| {
        index % if r.max(g).max(b) > 70 { 31 } else { 499 } == 0
    };
    pixels.enumerate().filter(is_taken).flat_map(|(_, pixel)| *pixel).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_frame_holds_only_what_has_changed() {
        let picture = |lit: usize| {
            let pixel =
                |index: usize| if index / 64 >= 64 - lit { [255; 4] } else { [0, 0, 20, 255] };
            Screenshot { width: 64, height: 64, rgba: (0..64 * 64).flat_map(pixel).collect() }
        };
        let bytes = gif(&[picture(2), picture(2), picture(0)]).unwrap();
        let drawn = |frame: Result<gif::Frame<'_>, _>| {
            frame.unwrap().buffer.iter().filter(|&&index| index != UNCHANGED).count()
        };
        let frames = gif::Decoder::new(&bytes[..]).unwrap().into_iter();
        assert_eq!(frames.map(drawn).collect::<Vec<_>>(), [64 * 64, 0, 2 * 64]);
    }
}
