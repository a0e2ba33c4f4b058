//! The one datagram that a client sends.

use bankshot_rules::{Angle, Input, Stick, Tick};

use crate::{
    Malformed,
    bits::{Coder, Reader, Writer},
    narrow,
};

/// Each datagram repeats this many ticks, so four in a row can be lost without losing an input.
pub const MAX_INPUTS: usize = 10;
const TICK_BITS: u32 = 16;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Inputs {
    /// The newest snapshot that the client has.
    pub acknowledged: Tick,
    /// The tick of the last of `inputs`.
    pub newest: Tick,
    /// For consecutive ticks. With none, the datagram only says that the client is there.
    pub inputs: Vec<Input>,
}

impl Inputs {
    /// Each input with its tick, oldest first.
    pub fn by_tick(&self) -> impl Iterator<Item = (Tick, Input)> {
        let ages = (0..self.inputs.len() as Tick).rev();
        ages.zip(&self.inputs)
            .filter_map(|(age, &input)| Some((self.newest.checked_sub(age)?, input)))
    }

    pub fn encode(&self) -> Vec<u8> {
        let mut writer = Writer::default();
        writer.fixed(self.acknowledged, TICK_BITS);
        writer.fixed(self.newest, TICK_BITS);
        writer.unsigned(self.inputs.len() as u64, 3);
        let mut previous = Input::default();
        for &input in &self.inputs {
            previous = code(&mut writer, input, previous).unwrap_or(input);
        }
        writer.finish()
    }

    /// Ticks are sent by their low bits, which `now` completes.
    pub fn decode(bytes: &[u8], now: Tick) -> Result<Self, Malformed> {
        let mut reader = Reader::new(bytes);
        let (acknowledged, newest) = (reader.tick(TICK_BITS, now)?, reader.tick(TICK_BITS, now)?);
        let count = reader.unsigned(3)?;
        if count > MAX_INPUTS as i64 {
            return Err(Malformed::OutOfRange("number of inputs"));
        }
        let mut inputs: Vec<Input> = Vec::new();
        for _ in 0..count {
            let previous = inputs.last().copied().unwrap_or_default();
            inputs.push(code(&mut reader, previous, previous)?);
        }
        reader.finish()?;
        Ok(Self { acknowledged, newest, inputs })
    }
}

fn code(coder: &mut impl Coder, input: Input, previous: Input) -> Result<Input, Malformed> {
    let stick = |input: Input| [input.movement.x.into(), input.movement.y.into()];
    let buttons = |input: Input| [i64::from(input.fire_held) << 1 | i64::from(input.fire_pressed)];
    let [x, y] = coder.group(stick(input), stick(previous), 2)?;
    let turn = input.aim.0.wrapping_sub(previous.aim.0) as i16;
    let [turn] = coder.group([turn.into()], [0], 8)?;
    let [buttons] = coder.group(buttons(input), buttons(previous), 0)?;
    Ok(Input {
        movement: Stick { x: narrow(x, "stick")?, y: narrow(y, "stick")? },
        aim: Angle(previous.aim.0.wrapping_add_signed(narrow(turn, "aim")?)),
        fire_pressed: buttons & 1 != 0,
        fire_held: buttons & 2 != 0,
    })
}
