//! The orbs and the board of one tick, coded against an earlier tick that the client has.
//!
//! Every value is sent as its difference from a guess: a timer should have run down, a velocity
//! should match the stick, a position should have followed the velocity. Most guesses are right.

use bankshot_content::Content;
use bankshot_rules::{Board, Orb, PerSlot, PlayerId, Room, Run, Score, Tick, TimeScale};

use crate::{
    Malformed,
    bits::Coder,
    facts::{item_number, numbered_item},
    narrow,
    orbs::{Span, code_orb},
};

/// The people on one connection, whose orbs are its own.
pub(crate) type Viewers = PerSlot<Option<PlayerId>>;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Snapshot {
    pub tick: Tick,
    pub orbs: Vec<Orb>,
    pub board: Board,
    /// The room's universal time scale, by which timers are guessed.
    pub speed: TimeScale,
}

impl Snapshot {
    /// What a keyframe is coded against: the room's seats, with nothing in them.
    pub(crate) fn blank(tick: Tick, room: &Room) -> Self {
        let orbs: Vec<_> = room.seated().map(|member| Orb::new(member.id, member.team)).collect();
        let score = |orb: &Orb| Score { player: orb.player, team: orb.team, ..Score::default() };
        Self {
            tick,
            board: Board { scores: orbs.iter().map(score).collect(), ..Board::default() },
            orbs,
            speed: room.settings.speed(),
        }
    }

    /// Codes the state at `tick` against `self`, and gives it as the client has it afterwards.
    /// A reader's `orbs` and `board` are ignored.
    pub(crate) fn code_next(
        &self,
        coder: &mut impl Coder,
        (tick, orbs, board): (Tick, &[Orb], &Board),
        viewers: Viewers,
        content: &Content,
    ) -> Result<Self, Malformed> {
        let span = Span { ticks: tick.saturating_sub(self.tick) as u32, speed: self.speed };
        let (actual, mut orbs) = (orbs, self.orbs.clone());
        for (seat, orb) in orbs.iter_mut().enumerate() {
            let is_own = viewers.slot_of(&orb.player).is_some();
            code_orb(
                coder,
                actual.get(seat).unwrap_or(&self.orbs[seat]),
                orb,
                span,
                is_own,
                content,
            )?;
        }
        Ok(Self { tick, orbs, board: code_board(coder, board, &self.board)?, speed: self.speed })
    }
}

fn code_board(coder: &mut impl Coder, actual: &Board, base: &Board) -> Result<Board, Malformed> {
    let mut scores = base.scores.clone();
    for (seat, score) in scores.iter_mut().enumerate() {
        *score = code_score(coder, actual.scores.get(seat).unwrap_or(score), score)?;
    }

    let totals = |board: &Board| {
        [board.team_points[0].into(), board.team_points[1].into(), board.pickups.len() as i64]
    };
    let [first, second, spots] = coder.group(totals(actual), totals(base), 0)?;
    let pickup = |spot: u8| {
        let number =
            |board: &Board| [item_number(board.pickups.get(usize::from(spot)).copied().flatten())];
        numbered_item(coder.group(number(actual), number(base), 2)?[0])
    };
    let pickups = (0..narrow(spots, "number of pickups")?).map(pickup).collect::<Result<_, _>>()?;
    let run =
        |Board { run, .. }: &Board| [run.wave.into(), run.best_combo.into(), run.score.into()];
    let [wave, combo, score] = coder.group(run(actual), run(base), 0)?;
    let run = Run {
        wave: narrow(wave, "wave")?,
        best_combo: narrow(combo, "combo")?,
        score: narrow(score, "points")?,
    };
    Ok(Board {
        scores,
        run,
        team_points: [narrow(first, "points")?, narrow(second, "points")?],
        pickups,
    })
}

fn code_score(coder: &mut impl Coder, actual: &Score, base: &Score) -> Result<Score, Malformed> {
    let numbers = |score: &Score| {
        let Score { points, kills, bank_kills, deaths, shots, hits, held_ticks, outlasted, .. } =
            *score;
        let outlasted = outlasted.map_or(-1, i64::from);
        [
            points.into(),
            kills.into(),
            bank_kills.into(),
            deaths.into(),
            shots.into(),
            hits.into(),
            held_ticks.into(),
            outlasted,
        ]
    };
    let [points, kills, bank_kills, deaths, shots, hits, held_ticks, outlasted] =
        coder.group(numbers(actual), numbers(base), 0)?;
    Ok(Score {
        points: narrow(points, "points")?,
        kills: narrow(kills, "score")?,
        bank_kills: narrow(bank_kills, "score")?,
        deaths: narrow(deaths, "score")?,
        shots: narrow(shots, "score")?,
        hits: narrow(hits, "score")?,
        held_ticks: narrow(held_ticks, "score")?,
        outlasted: outlasted.try_into().ok(),
        ..*base
    })
}
