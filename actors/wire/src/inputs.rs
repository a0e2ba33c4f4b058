//! The one datagram that a client sends.

use bankshot_rules::{Angle, CouchSlot, Input, MoveStick, PerSlot, ThrowDistance, Tick};

use crate::{
    DecodeError, Result,
    bits::{BitReader, BitWriter, DeltaCoder},
    narrow,
    numbers::code_stick,
    require,
};

/// A datagram repeats up to this many ticks, so four in a row can be lost without losing an input.
pub const MAX_INPUTS: usize = 10;
/// The most ticks by which a client delays its movement.
pub const MAX_MOVES_AHEAD: usize = 3;
const MOVES_AHEAD_BITS: u32 = 2;
const TICK_BITS: u32 = 16;
const SLOT_BITS: u32 = 2;
const STICK_ORDER: u32 = 2;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct InputPacket {
    /// The newest snapshot that the client has.
    pub acknowledged: Tick,
    /// The tick of the last of `inputs`.
    pub newest: Tick,
    /// For consecutive ticks. With none, the datagram only says that the client is there.
    pub inputs: Vec<Input>,
    /// The same for each guest, in the order of their slots. With none, they take no bits.
    pub guests: Vec<(CouchSlot, Vec<Input>)>,
    /// Everyone's movement in the ticks after `newest`, as far as it is fixed.
    pub moves_ahead: Vec<PerSlot<MoveStick>>,
}

impl InputPacket {
    /// The inputs of whoever is in `slot`, each with its tick, oldest first.
    pub fn by_tick(&self, slot: CouchSlot) -> impl Iterator<Item = (Tick, Input)> {
        let guest = self.guests.iter().find(|guest| guest.0 == slot).map(|guest| &guest.1[..]);
        let inputs =
            if slot == CouchSlot::OWNER { &self.inputs } else { guest.unwrap_or_default() };
        let ages = (0..inputs.len() as Tick).rev();
        ages.zip(inputs).filter_map(|(age, &input)| Some((self.newest.checked_sub(age)?, input)))
    }

    pub fn moves_by_tick(&self, slot: CouchSlot) -> impl Iterator<Item = (Tick, MoveStick)> {
        (self.newest + 1..).zip(self.moves_ahead.iter().map(move |moves| moves[slot]))
    }

    pub fn encode(&self) -> Vec<u8> {
        let mut writer = BitWriter::default();
        writer.fixed(self.acknowledged, TICK_BITS);
        writer.fixed(self.newest, TICK_BITS);
        writer.fixed(self.moves_ahead.len() as u64, MOVES_AHEAD_BITS);
        write_run(&mut writer, &self.inputs, self.moves_by_tick(CouchSlot::OWNER));
        for (slot, inputs) in &self.guests {
            writer.flag(true);
            writer.fixed(slot.index().into(), SLOT_BITS);
            write_run(&mut writer, inputs, self.moves_by_tick(*slot));
        }
        writer.finish()
    }

    /// Ticks are sent by their low bits, which `now` completes.
    pub fn decode(bytes: &[u8], now: Tick) -> Result<Self> {
        let mut reader = BitReader::new(bytes);
        let (acknowledged, newest) = (reader.tick(TICK_BITS, now)?, reader.tick(TICK_BITS, now)?);
        let mut moves_ahead = vec![PerSlot::default(); reader.fixed(MOVES_AHEAD_BITS)? as usize];
        let inputs = read_run(&mut reader, CouchSlot::OWNER, &mut moves_ahead)?;
        let (mut guests, mut last) = (Vec::new(), CouchSlot::OWNER);
        while reader.trailing_flag() {
            let slot = CouchSlot::try_from(reader.fixed(SLOT_BITS)? as u8).ok();
            last = slot.filter(|&slot| slot > last).ok_or(DecodeError::OutOfRange("guest"))?;
            guests.push((last, read_run(&mut reader, last, &mut moves_ahead)?));
        }
        reader.finish()?;
        Ok(Self { acknowledged, newest, inputs, guests, moves_ahead })
    }
}

fn write_run(
    writer: &mut BitWriter,
    inputs: &[Input],
    moves: impl Iterator<Item = (Tick, MoveStick)>,
) {
    writer.unsigned(inputs.len() as u64, 3);
    let mut previous = Input::default();
    for &input in inputs {
        previous = code(writer, input, previous).unwrap_or(input);
    }
    let mut previous = previous.movement;
    for (_, movement) in moves {
        previous = code_stick(writer, movement, previous, STICK_ORDER).unwrap_or(movement);
    }
}

/// Gives the inputs of whoever is in `slot`, and fills in their part of `moves_ahead`.
fn read_run(
    reader: &mut BitReader<'_>,
    slot: CouchSlot,
    moves_ahead: &mut [PerSlot<MoveStick>],
) -> Result<Vec<Input>> {
    let count = reader.unsigned(3)?;
    require(count <= MAX_INPUTS as i64, "number of inputs")?;
    let mut inputs: Vec<Input> = Vec::new();
    for _ in 0..count {
        let previous = inputs.last().copied().unwrap_or_default();
        inputs.push(code(reader, previous, previous)?);
    }
    let mut previous = inputs.last().copied().unwrap_or_default().movement;
    for moves in moves_ahead {
        previous = code_stick(reader, previous, previous, STICK_ORDER)?;
        moves[slot] = previous;
    }
    Ok(inputs)
}

fn code(coder: &mut impl DeltaCoder, input: Input, previous: Input) -> Result<Input> {
    let buttons = |input: Input| {
        let Input { fire_pressed, fire_held, swap_pressed, cancel, is_repeated, .. } = input;
        let flags =
            [input.deflect_pressed, cancel, swap_pressed, is_repeated, fire_held, fire_pressed];
        [flags.into_iter().fold(0, |bits, flag| bits << 1 | i64::from(flag)), input.reach.0.into()]
    };
    let movement = code_stick(coder, input.movement, previous.movement, STICK_ORDER)?;
    let turn = input.aim.0.wrapping_sub(previous.aim.0) as i16;
    let [turn] = coder.group([turn.into()], [0], 8)?;
    let [buttons, reach] = coder.group(buttons(input), buttons(previous), 0)?;
    Ok(Input {
        movement,
        aim: Angle(previous.aim.0.wrapping_add_signed(narrow(turn, "aim")?)),
        reach: ThrowDistance(narrow(reach, "reach")?),
        fire_pressed: buttons & 1 != 0,
        fire_held: buttons & 2 != 0,
        is_repeated: buttons & 4 != 0,
        swap_pressed: buttons & 8 != 0,
        cancel: buttons & 16 != 0,
        deflect_pressed: buttons & 32 != 0,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn alone() -> InputPacket {
        InputPacket {
            acknowledged: 7,
            newest: 9,
            inputs: vec![Input::default(); 10],
            ..InputPacket::default()
        }
    }

    #[test]
    fn guests_survive_the_round_trip_and_take_no_room_when_there_are_none() {
        let firing = Input { aim: Angle(77), fire_pressed: true, ..Input::default() };
        let guests =
            vec![(CouchSlot::GUESTS[0], vec![firing; 3]), (CouchSlot::GUESTS[2], vec![firing])];
        for inputs in [alone(), InputPacket { guests, ..alone() }] {
            assert_eq!(InputPacket::decode(&inputs.encode(), 8).unwrap(), inputs);
        }
        let mut bare = BitWriter::default();
        for tick in [7, 9] {
            bare.fixed(tick, TICK_BITS);
        }
        bare.fixed(0, MOVES_AHEAD_BITS);
        write_run(&mut bare, &alone().inputs, std::iter::empty());
        assert_eq!(alone().encode(), bare.finish());
    }

    #[test]
    fn each_persons_moves_ahead_come_back_with_their_ticks() {
        let (guest, left) = (CouchSlot::GUESTS[0], MoveStick { x: -15, y: 0 });
        let mut moves_ahead = vec![PerSlot::default(); MAX_MOVES_AHEAD];
        moves_ahead[1][guest] = left;
        let sent = InputPacket { guests: vec![(guest, Vec::new())], moves_ahead, ..alone() };
        let received = InputPacket::decode(&sent.encode(), 8).unwrap();
        assert_eq!(received, sent);
        assert_eq!(received.moves_by_tick(guest).nth(1), Some((11, left)));
    }

    #[test]
    fn a_slot_comes_once_and_is_never_the_owners() {
        for slots in [vec![CouchSlot::OWNER], vec![CouchSlot::GUESTS[1]; 2]] {
            let guests = slots.into_iter().map(|slot| (slot, Vec::new())).collect();
            let bytes = InputPacket { guests, ..alone() }.encode();
            assert_eq!(InputPacket::decode(&bytes, 8), Err(DecodeError::OutOfRange("guest")));
        }
    }
}
