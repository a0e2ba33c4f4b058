//! Wins, bank kills and accuracy by skill and weapon, over many matches.

use std::{
    collections::{BTreeMap, HashMap, HashSet},
    fmt,
    ops::AddAssign,
};

use bankshot_rules::{Frame, Hit, HostEvent, Launch, Parry, Phase, PlayerId, ShotId, Side};

use crate::table::format_table;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CombatCounts {
    pub wins: u32,
    pub kills: u32,
    pub bank_kills: u32,
    /// Deaths by one's own shot.
    pub own_kills: u32,
    pub shots: u32,
    pub hits: u32,
}

impl AddAssign for CombatCounts {
    fn add_assign(&mut self, other: Self) {
        self.wins += other.wins;
        self.kills += other.kills;
        self.bank_kills += other.bank_kills;
        self.own_kills += other.own_kills;
        self.shots += other.shots;
        self.hits += other.hits;
    }
}

#[derive(Debug, Default)]
pub struct BalanceTable {
    /// By skill id, and then by weapon id.
    rows: BTreeMap<String, BTreeMap<String, CombatCounts>>,
    matches: u32,
    draws: u32,
    /// Of the match in progress.
    launches: HashMap<(PlayerId, u16), Launch>,
    /// Those of its shots that have hit. One that hits many is still one.
    hits: HashSet<ShotId>,
    by_player: BTreeMap<(PlayerId, u16), CombatCounts>,
}

impl BalanceTable {
    /// Call it with every frame of each match, up to the first of its results.
    pub fn record(&mut self, frame: &Frame) {
        for host_event in &frame.host_events {
            match *host_event {
                HostEvent::Launched(launch) => {
                    self.launches.insert((launch.shooter, launch.number), launch);
                    self.counts(&launch).shots +=
                        u32::from(launch.stats(&frame.stage.content).shot_count());
                }
                HostEvent::Parried(Parry { launch, .. }) => {
                    // What a blade sends back counts for the blade, whose swing has the same number.
                    let credit =
                        *self.launches.entry((launch.shooter, launch.number)).or_insert(launch);
                    self.counts(&credit).shots += 1;
                }
                HostEvent::Hit(hit) => self.record_hit(hit, frame),
                _ => {}
            }
        }
        if frame.room.phase != Phase::Play {
            self.launches.clear();
            self.hits.clear();
        }
        if frame.room.phase == Phase::Results && frame.room.phase_started == frame.tick {
            self.close_match(frame);
        }
    }

    fn counts(&mut self, launch: &Launch) -> &mut CombatCounts {
        self.by_player.entry((launch.shooter, launch.weapon.index())).or_default()
    }

    fn record_hit(&mut self, hit: Hit, frame: &Frame) {
        let Some(&launch) = self.launches.get(&(hit.shot.shooter, hit.shot.number)) else { return };
        let is_first = hit.victim != launch.shooter && self.hits.insert(hit.shot);
        let counts = self.counts(&launch);
        let kill = HostEvent::Hit(hit).kill(frame.tick);
        let side = Side::of(launch.shooter, launch.team);
        if hit.victim == launch.shooter {
            counts.own_kills += u32::from(kill.is_some());
        } else if frame.orb(hit.victim).is_some_and(|orb| orb.side() != side) {
            counts.hits += u32::from(is_first);
            counts.kills += u32::from(kill.is_some());
            counts.bank_kills += u32::from(kill.is_some_and(|kill| kill.bounces > 0));
        }
    }

    fn close_match(&mut self, frame: &Frame) {
        let content = &frame.stage.content;
        let winner = frame.room.result.as_ref().and_then(|r| r.winner);
        self.matches += 1;
        self.draws += u32::from(winner.is_none());
        for member in frame.room.seated().filter(|member| Some(member.side()) == winner) {
            // A win goes to the weapon that the winner did most with.
            self.by_player.entry((member.id, frame.stage.settings.weapon.index())).or_default();
            let own = self.by_player.iter_mut().filter(|((player, _), _)| *player == member.id);
            if let Some((_, counts)) = own.max_by_key(|(_, counts)| (counts.kills, counts.shots)) {
                counts.wins += 1;
            }
        }
        for ((player, weapon), counts) in std::mem::take(&mut self.by_player) {
            if let Some(skill) = frame.room.anyone(player).and_then(|member| member.bot) {
                let weapons = self.rows.entry(content.skills[skill].id().to_owned()).or_default();
                let weapon = content.weapons[bankshot_content::Id::new(weapon)].id();
                *weapons.entry(weapon.to_owned()).or_default() += counts;
            }
        }
    }

    /// One skill's counts, over all weapons.
    pub fn of_skill(&self, skill: &str) -> CombatCounts {
        let mut total = CombatCounts::default();
        for &counts in self.rows.get(skill).into_iter().flat_map(BTreeMap::values) {
            total += counts;
        }
        total
    }
}

impl CombatCounts {
    fn cells(self) -> [String; 7] {
        let share = |part: u32, whole: u32| match whole {
            0 => "-".to_owned(),
            _ => format!("{:.0}%", 100.0 * f64::from(part) / f64::from(whole)),
        };
        let [wins, kills, bank_kills, own_kills, shots] =
            [self.wins, self.kills, self.bank_kills, self.own_kills, self.shots]
                .map(|it| it.to_string());
        let bank_share = share(self.bank_kills, self.kills);
        [wins, kills, bank_kills, bank_share, own_kills, shots, share(self.hits, self.shots)]
    }
}

impl fmt::Display for BalanceTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut rows = Vec::new();
        for (skill, weapons) in &self.rows {
            let mut add = |weapon: &str, counts: CombatCounts| {
                rows.push([&[skill.clone(), weapon.to_owned()][..], &counts.cells()].concat());
            };
            if weapons.len() > 1 {
                add("all", self.of_skill(skill));
            }
            for (weapon, &counts) in weapons {
                add(weapon, counts);
            }
        }
        let figures =
            ["wins", "kills", "bank kills", "bank share", "own shots", "shots", "accuracy"];
        let table = format_table(&[&["skill", "weapon"][..], &figures].concat(), rows, 2);
        write!(f, "{table}\nmatches: {}, drawn: {}", self.matches, self.draws)
    }
}
