//! The last phase of a tick: hits, scores, pickups, respawns and the mode.

mod drones;
mod hits;
mod pickups;
mod spawns;

use bankshot_content::{Id, Item, Weapon};
use fastrand::Rng;
use serde::{Deserialize, Serialize};

use self::pickups::Pickups;
use crate::{
    Board, Clashes, Effect, Fact, FinalShot, Launch, Orb, PlayerId, Room, Score, Shot, Side, Stage,
    Tick,
};

/// What the referee decided in one tick.
#[derive(Debug, Default)]
pub struct Ruling {
    pub facts: Vec<Fact>,
    /// For the owners of the orbs to apply, in this order.
    pub effects: Vec<(PlayerId, Effect)>,
}

impl Ruling {
    /// Changes the referee's copy of an orb, and notes the change for its owner.
    fn apply(&mut self, orb: &mut Orb, effect: Effect, stage: &Stage) {
        orb.apply(effect, &stage.content);
        self.effects.push((orb.player, effect));
    }
}

/// What a referee knows and the board does not show.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Notebook {
    /// For each pickup spot, the tick at which it fills again if it is empty.
    pub pickups_return: Vec<Tick>,
    pub entrants: usize,
    pub final_shot: Option<FinalShot>,
}

/// The state of one match, apart from its orbs and shots.
#[derive(Clone, Debug)]
pub struct Referee {
    board: Board,
    pickups: Pickups,
    rng: Rng,
    entrants: usize,
    final_shot: Option<FinalShot>,
}

impl Referee {
    /// A referee with a blank board, as in the lobby.
    pub fn new(seed: u64) -> Self {
        let (board, pickups, rng) = (Board::default(), Pickups::default(), Rng::with_seed(seed));
        Self { board, pickups, rng, entrants: 0, final_shot: None }
    }

    /// A referee who takes over a match from another, after `tick`.
    pub fn resume(
        mut board: Board,
        notebook: Notebook,
        tick: Tick,
        stage: &Stage,
        seed: u64,
    ) -> Self {
        board.scores.iter_mut().for_each(Score::tame);
        let pickups = Pickups::resume(stage, &notebook.pickups_return, tick);
        let Notebook { entrants, final_shot, .. } = notebook;
        Self { board, pickups, entrants, final_shot, ..Self::new(seed) }
    }

    /// Takes back whatever has been scored since `board`.
    pub fn go_back_to(&mut self, board: Board) {
        self.board = board;
    }

    pub fn notebook(&self) -> Notebook {
        Notebook {
            pickups_return: self.pickups.returns(),
            entrants: self.entrants,
            final_shot: self.final_shot.clone(),
        }
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The last kill so far.
    pub fn final_shot(&self) -> Option<&FinalShot> {
        self.final_shot.as_ref()
    }

    /// Blanks the board.
    pub fn reset(&mut self) {
        *self = Self::new(self.rng.u64(..));
    }

    /// Gives each of `orbs` a score, keeping those that exist, and drops the others.
    pub fn seat(&mut self, orbs: &[Orb], stage: &Stage) {
        // Where there are no respawns, a latecomer is out from the start.
        let outlasted = (self.entrants > 0 && !stage.rule.respawns()).then_some(0);
        let score_of = |orb: &Orb| {
            let newcomer = Score { player: orb.player, outlasted, ..Score::default() };
            Score { team: orb.team, ..self.board.score(orb.player).copied().unwrap_or(newcomer) }
        };
        self.board.scores = orbs.iter().map(score_of).collect();
    }

    /// Readies the arena during the countdown: stocks the pickups, and spawns whoever is not in yet.
    pub fn line_up(&mut self, orbs: &mut [Orb], room: &Room, stage: &Stage) -> Ruling {
        if self.board.pickups.is_empty() {
            self.pickups = Pickups::new(stage);
            self.board.pickups = self.pickups.stock(&mut self.rng);
        }
        let mut ruling = Ruling::default();
        let waiting = (0..orbs.len()).filter(|&seat| !orbs[seat].is_alive()).collect();
        self.spawn(waiting, orbs, &[], room, stage, &mut ruling);
        ruling
    }

    /// Judges one tick of play.
    pub fn resolve(
        &mut self,
        orbs: &mut [Orb],
        swept: Swept<'_>,
        room: &Room,
        stage: &Stage,
    ) -> Ruling {
        if self.entrants == 0 {
            self.entrants = orbs.len();
        }
        let mut ruling = Ruling::default();
        for &launch in swept.launches {
            ruling.facts.push(Fact::Launched(launch));
            if let Some(score) = self.board.score_mut(launch.shooter) {
                score.shots += u32::from(stage.content.weapons[launch.weapon].pellets);
            }
        }
        for &parry in &swept.clashes.parries {
            ruling.facts.push(Fact::Parried(parry));
            if let Some(score) = self.board.score_mut(parry.launch.shooter) {
                score.shots += 1;
            }
        }
        ruling.facts.extend(swept.clashes.blocked.iter().copied().map(Fact::Blocked));
        self.judge_all(&swept.clashes.impacts, orbs, stage, &mut ruling);
        self.pickups.tick(
            swept.tick,
            &mut self.board.pickups,
            orbs,
            stage,
            &mut self.rng,
            &mut ruling,
        );
        stage.rule.score(stage, orbs, &mut self.board);
        self.hand_out_weapons(orbs, stage, &mut ruling);
        if stage.rule.respawns() {
            let is_due = |orb: &Orb| {
                !orb.is_alive() && !orb.respawn.is_running() && !room.is_away(orb.player)
            };
            let waiting = (0..orbs.len()).filter(|&seat| is_due(&orbs[seat])).collect();
            self.spawn(waiting, orbs, swept.shots, room, stage, &mut ruling);
        }
        let captors = self.award_captures(orbs, stage, &mut ruling);
        self.spawn(captors, orbs, swept.shots, room, stage, &mut ruling);
        ruling
    }

    /// Whether the target or the mode ends the match before its clock does.
    pub(crate) fn is_decided(&self, stage: &Stage) -> bool {
        let (board, target) = (&self.board, i64::from(stage.settings.target));
        let has_reached_target = |score: &Score| i64::from(board.points_of(score.side())) >= target;
        (target > 0 && board.scores.iter().any(has_reached_target))
            || stage.rule.is_decided(stage, board, self.entrants)
    }

    /// Gives the seats of those who have just captured.
    fn award_captures(&mut self, orbs: &[Orb], stage: &Stage, ruling: &mut Ruling) -> Vec<usize> {
        let mut captors = Vec::new();
        for (seat, orb) in orbs.iter().enumerate() {
            let score = self.board.score_mut(orb.player);
            if score.is_some_and(|score| stage.rule.captures(stage, orb, orbs, score)) {
                self.board.award(orb.player, orb.team, stage.mode().points.capture);
                ruling.facts.push(Fact::Captured { player: orb.player });
                captors.push(seat);
            }
        }
        captors
    }

    fn dictated_weapon(&self, player: PlayerId, stage: &Stage) -> Option<Id<Weapon>> {
        stage.rule.weapon_for(stage.mode(), self.board.points_of(Side::Player(player)))
    }

    fn hand_out_weapons(&self, orbs: &mut [Orb], stage: &Stage, ruling: &mut Ruling) {
        for orb in orbs.iter_mut().filter(|orb| orb.is_alive()) {
            if let Some(weapon) = self.dictated_weapon(orb.player, stage)
                && weapon != orb.weapon
            {
                let item = Item::Weapon(weapon);
                ruling.apply(orb, Effect::Give(item), stage);
                ruling.facts.push(Fact::PickedUp { player: orb.player, item });
            }
        }
    }

    fn spawn(
        &mut self,
        mut seats: Vec<usize>,
        orbs: &mut [Orb],
        shots: &[Shot],
        room: &Room,
        stage: &Stage,
        ruling: &mut Ruling,
    ) {
        // Who chooses first is drawn, so that no seat has the better of it.
        self.rng.shuffle(&mut seats);
        for seat in seats {
            let player = orbs[seat].player;
            let spawn = Effect::Spawn {
                at: spawns::safest(&orbs[seat], orbs, shots, stage, &mut self.rng),
                weapon: self.dictated_weapon(player, stage).unwrap_or(stage.settings.weapon),
            };
            let orb = &mut orbs[seat];
            ruling.apply(orb, spawn, stage);
            let chosen = || room.kit_of(room.member(player)?, &stage.content);
            if let Some(kit) = stage.rule.kit_at(stage, orb).or_else(chosen) {
                ruling.apply(orb, Effect::Equip(kit), stage);
            }
            ruling.facts.push(Fact::Spawned { player });
        }
    }
}

/// What the act and sweep phases of a tick gave.
#[derive(Clone, Copy, Debug)]
pub struct Swept<'a> {
    pub tick: Tick,
    pub launches: &'a [Launch],
    pub clashes: &'a Clashes,
    /// The shots that fly on.
    pub shots: &'a [Shot],
}
