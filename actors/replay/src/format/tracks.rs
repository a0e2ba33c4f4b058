//! A second of states, stored column by column, where most changes are zero or repeat.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

/// What a row is about. A reader skips the subjects that it does not know.
pub(crate) mod subject {
    pub(crate) const MATCH: u8 = 0;
    pub(crate) const PICKUPS: u8 = 1;
    pub(crate) const ORB: u8 = 2;
    pub(crate) const SCORE: u8 = 3;
    pub(crate) const DRONE: u8 = 4;
    pub(crate) const OBJECT: u8 = 5;
    pub(crate) const BRICK: u8 = 6;
    pub(crate) const DEFLECT: u8 = 7;
}

const MAX_STATES: usize = 64;
const MAX_TRACKS: usize = 8192;
const MAX_COLUMNS: usize = 64;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Row {
    pub(crate) subject: u8,
    pub(crate) id: u32,
    /// Those that are missing from the end are 0.
    pub(crate) cells: Vec<i32>,
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct PackedStates {
    /// For each state, the ticks from it to the tick of the chunk.
    ages: Vec<u32>,
    tracks: Vec<RowTrack>,
}

/// One thing's rows in a run of states.
#[derive(Debug, Default, Serialize, Deserialize)]
struct RowTrack {
    subject: u8,
    id: u32,
    first_state: u8,
    states: u8,
    /// Each value less the one before it, wrapping. Zeros at the end are left out.
    columns: Vec<Vec<i32>>,
}

impl PackedStates {
    /// Takes each state's age and rows, oldest first.
    pub(crate) fn pack<'a>(states: impl Iterator<Item = (u32, &'a [Row])>) -> Self {
        let (mut packed, mut latest) = (Self::default(), HashMap::<_, usize>::new());
        for ((age, rows), state) in states.take(MAX_STATES).zip(0..) {
            packed.ages.push(age);
            for &Row { subject, id, ref cells } in rows {
                let tracks = &mut packed.tracks;
                let goes_on = |&it: &usize| tracks[it].first_state + tracks[it].states == state;
                let index =
                    latest.get(&(subject, id)).copied().filter(goes_on).unwrap_or(tracks.len());
                if index == tracks.len() {
                    tracks.push(RowTrack {
                        subject,
                        id,
                        first_state: state,
                        ..RowTrack::default()
                    });
                }
                latest.insert((subject, id), index);
                tracks[index].push(cells);
            }
        }
        packed.tracks.iter_mut().for_each(RowTrack::keep_only_changes);
        packed
    }

    /// Each state's age and rows. Whatever is past a limit is left out.
    pub(crate) fn unpack(&self) -> impl Iterator<Item = (u32, Vec<Row>)> {
        let start = |track: &RowTrack| vec![0_i32; track.columns.len().min(MAX_COLUMNS)];
        let mut values: Vec<_> = self.tracks.iter().take(MAX_TRACKS).map(start).collect();
        self.ages.iter().take(MAX_STATES).zip(0_u8..).map(move |(&age, state)| {
            let row = |(track, cells): (&RowTrack, &mut Vec<i32>)| {
                let step = state.checked_sub(track.first_state).filter(|&it| it < track.states)?;
                for (cell, column) in cells.iter_mut().zip(&track.columns) {
                    *cell = cell.wrapping_add(column.get(usize::from(step)).copied().unwrap_or(0));
                }
                Some(Row { subject: track.subject, id: track.id, cells: cells.clone() })
            };
            (age, self.tracks.iter().zip(&mut values).filter_map(row).collect())
        })
    }
}

impl RowTrack {
    fn push(&mut self, cells: &[i32]) {
        let earlier = usize::from(self.states);
        self.columns.resize_with(self.columns.len().max(cells.len()), || vec![0; earlier]);
        for (index, column) in self.columns.iter_mut().enumerate() {
            column.push(cells.get(index).copied().unwrap_or(0));
        }
        self.states += 1;
    }

    fn keep_only_changes(&mut self) {
        for column in &mut self.columns {
            let mut last = 0;
            for value in column.iter_mut() {
                *value = value.wrapping_sub(std::mem::replace(&mut last, *value));
            }
            while column.pop_if(|change| *change == 0).is_some() {}
        }
        while self.columns.pop_if(|column| column.is_empty()).is_some() {}
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rows_that_come_go_and_overflow_are_read_back_as_they_were() {
        let row = |id, cells: &[i32]| Row { subject: subject::DRONE, id, cells: cells.to_vec() };
        let states = vec![
            (4, vec![row(1, &[i32::MAX, 5]), row(2, &[7])]),
            (2, vec![row(1, &[i32::MIN, 5])]),
            (0, vec![row(1, &[0, 5]), row(2, &[-7])]),
        ];
        let packed = PackedStates::pack(states.iter().map(|(age, rows)| (*age, &rows[..])));
        assert_eq!(packed.tracks[0].columns[1], [5], "what never changes is stored once");
        assert_eq!(packed.unpack().collect::<Vec<_>>(), states);
    }
}
