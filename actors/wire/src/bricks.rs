//! The records of damaged bricks, coded as those that have gone since an earlier tick and those that are new.

use std::sync::Arc;

use bankshot_rules::{BrickDamage, BrickRecord, MAX_BRICK_RECORDS};

use crate::{Result, bits::DeltaCoder, narrow, require};

/// Turns `bricks` from their earlier state into `actual`.
pub(crate) fn code_bricks(
    coder: &mut impl DeltaCoder,
    actual: &BrickDamage,
    bricks: &mut Arc<BrickDamage>,
) -> Result<()> {
    let mut newer = actual.records.iter().peekable();
    let is_gone = |&(_, old): &(usize, &BrickRecord)| newer.next_if_eq(&old).is_none();
    let gone: Vec<_> = bricks.records.iter().enumerate().filter(is_gone).map(|it| it.0).collect();
    let added: Vec<_> = newer.copied().collect();

    let [gone_count, added_count] =
        coder.group([gone.len() as i64, added.len() as i64], [0; 2], 0)?;
    let records = &mut Arc::make_mut(bricks).records;
    require((0..=records.len() as i64).contains(&gone_count), "list of bricks")?;
    for rank in (0..gone_count as usize).rev() {
        let [index] = coder.group([gone.get(rank).map_or(0, |&index| index as i64)], [0], 4)?;
        require((0..records.len() as i64).contains(&index), "list of bricks")?;
        records.remove(index as usize);
    }
    let room = MAX_BRICK_RECORDS.saturating_sub(records.len());
    require((0..=room as i64).contains(&added_count), "list of bricks")?;
    for rank in 0..added_count as usize {
        records.push(code_record(coder, added.get(rank).copied().unwrap_or_default())?);
    }
    Ok(())
}

fn code_record(coder: &mut impl DeltaCoder, actual: BrickRecord) -> Result<BrickRecord> {
    let [wall, hits] = coder.group([actual.wall.into(), actual.hits.into()], [0; 2], 3)?;
    let mut code_time = |time: Option<u32>| {
        let [number] = coder.group([time.map_or(-1, i64::from)], [-1], 11)?;
        (number >= 0).then(|| narrow(number, "timer")).transpose()
    };
    let (gone_at, back_at) = (code_time(actual.gone_at)?, code_time(actual.back_at)?);
    Ok(BrickRecord { wall: narrow(wall, "brick")?, hits: narrow(hits, "brick")?, gone_at, back_at })
}
