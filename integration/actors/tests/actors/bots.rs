use bankshot_actor_tests::{
    bot_trials,
    harness::{Kill, Room},
};
use bankshot_analysis::balance::CombatCounts;
use bankshot_content::Content;
use bankshot_rules::{HostEvent, Magazine, Phase, SettingChange, Timer};
use glam::Vec2;

const BOT: &str = "Vector";

fn disarm(room: &mut Room) {
    room.edit(BOT, |orb| {
        orb.magazine = Magazine { reload: Timer::ticks(9999), ..Magazine::default() }
    });
}

#[tokio::test]
async fn a_bot_banks_a_shot_at_someone_whom_it_cannot_see() {
    let wall = "walls = [{ center = [0, 0], size = [1, 9] }]";
    let mut room = Room::with(["Ada"]).arena(wall).bots(&["hard"]).play().await;
    while room.kills().is_empty() {
        room.place(BOT, (-5.0, 0.0)).place("Ada", (5.0, 0.0)).tick().await;
    }
    let kill = room.until_kill().await;
    assert!(kill.victim == "Ada" && kill.bounces > 0 && kill.tick < 600, "{kill:?}");
}

/// The first kill of a bot that is held in place, as is Ada.
async fn first_kill(pieces: &str) -> Kill {
    let mut room = Room::with(["Ada"]).arena(pieces).bots(&["hard"]).play().await;
    while room.kills().is_empty() && room.frame.tick < 1200 {
        room.place(BOT, (-5.0, 0.0)).place("Ada", (5.0, 0.0)).tick().await;
    }
    room.kills().pop().expect("a kill")
}

#[tokio::test]
async fn a_bot_shoots_through_glass() {
    let kill = first_kill("walls = [{ center = [0, 0], size = [0.5, 13], material = 'glass' },
        { center = [0, 8], size = [24, 0.1], material = 'felt' }, { center = [0, -8], size = [24, 0.1], material = 'felt' }]").await;
    assert_eq!(kill.victim, "Ada");
}

#[tokio::test]
async fn a_bot_banks_off_a_bumper_where_nothing_else_would_do() {
    // Felt lines the room, and hides the one from the other.
    let felt = [
        "[0, -3], size = [0.5, 10]",
        "[0, 8], size = [24, 0.1]",
        "[0, -8], size = [24, 0.1]",
        "[12, 0], size = [0.1, 16]",
        "[-12, 0], size = [0.1, 16]",
    ];
    let felt = felt.map(|keys| format!("{{ center = {keys}, material = 'felt' }}")).join(", ");
    let kill = first_kill(&format!(
        "walls = [{felt}, {{ center = [0, 6.5], radius = 2, material = 'bumper' }}]"
    ))
    .await;
    assert_eq!((kill.victim, kill.bounces), ("Ada", 1));
}

#[tokio::test]
async fn a_bot_takes_a_teleporter_to_a_hill_that_is_walled_off() {
    let pieces = "hill = { at = [8, 0], radius = 1.5 }\nwalls = [{ center = [0, 0], size = [1, 16] }]\n\
                  teleporters = [{ at = [[-4, 5], [4, -5]] }]";
    let mut room = Room::with(["Ada"]).arena(pieces).mode("hill").bots(&["easy"]).play().await;
    disarm(&mut room);
    room.place(BOT, (-10.0, -6.0)).place("Ada", (-10.0, 6.0));
    assert!(room.until(|room| room.score(BOT).points == 2).await < 8 * 60);
}

#[tokio::test]
async fn a_bot_leads_a_moving_target() {
    let builder = Room::with(["Ada"]).edit(
        bankshot_content::ContentKind::Skill,
        "hard",
        "bank_liking = 1",
        "bank_liking = 0",
    );
    let mut room = builder.bots(&["hard"]).play().await;
    room.edit("Ada", |orb| orb.position = Vec2::new(-11.0, -7.0)).walk("Ada", (1.0, 0.0));
    while room.launches().is_empty() {
        room.place(BOT, (0.0, 0.0)).tick().await;
    }
    let launch = room.launches()[0];
    let lead = (room.orb("Ada").position - launch.origin).angle_to(launch.aim.direction());
    assert!(lead.to_degrees() > 12.0, "{}", lead.to_degrees());
    assert!(room.until_kill().await.tick < launch.tick + 40, "the first shot hits");
}

#[tokio::test]
async fn a_hard_bot_dodges_a_shot_from_afar_but_has_no_time_for_one_from_close_by() {
    for (distance, survivors) in [(11.0, 8..=10), (2.5, 0..=2)] {
        let mut survived = 0;
        for seed in 0..10 {
            let mut room = Room::with(["Ada"]).bots(&["hard"]).seed(seed).play().await;
            disarm(&mut room);
            room.place("Ada", (-8.0, 0.0)).ticks(30).await;
            room.place(BOT, (distance - 8.0, 0.0)).shoot("Ada", BOT).await;
            // Held in the line of fire for its reaction time, so that it cannot stroll out of it.
            for _ in 0..12 {
                if room.orb(BOT).is_alive() {
                    room.place(BOT, (distance - 8.0, 0.0)).tick().await;
                }
            }
            room.ticks(35).await;
            survived += u32::from(room.orb(BOT).is_alive());
        }
        assert!(survivors.contains(&survived), "{survived} of 10 at {distance} m");
    }
}

#[tokio::test]
async fn a_bot_finds_its_way_through_a_maze_with_a_narrow_door_to_the_hill() {
    let maze = "hill = { at = [8, 0], radius = 1.5 }\nwalls = [\
        { center = [-6, -1.5], size = [0.5, 13] }, { center = [-2, 1.5], size = [0.5, 13] },\
        { center = [3, 4.45], size = [0.5, 7.1] }, { center = [3, -4.15], size = [0.5, 7.7] }]";
    let mut room = Room::with(["Ada"]).arena(maze).mode("hill").bots(&["easy"]).play().await;
    disarm(&mut room);
    room.place(BOT, (-10.0, -6.0)).place("Ada", (-10.0, 6.0));
    assert!(room.until(|room| room.score(BOT).points == 3).await < 13 * 60);
}

#[tokio::test]
async fn a_bot_fetches_a_pickup_that_is_nearer_than_the_fight() {
    let spot = "pickups = [{ at = [9, 5], gives = [\"shield\"] }]";
    let mut room = Room::with(["Ada"]).arena(spot).bots(&["normal"]).play().await;
    disarm(&mut room);
    room.place(BOT, (6.0, 3.0)).place("Ada", (-10.0, -6.0));
    assert!(room.until(|room| room.orb(BOT).shield == 1).await < 90);
}

#[tokio::test]
async fn a_bot_kills_with_every_kind_of_weapon_and_not_itself() {
    for weapon in ["bow", "sword", "bomb"] {
        let mut room = Room::with(["Ada"]).weapon(weapon).bots(&["normal"]).play().await;
        let kill = room.until_kill().await;
        assert!(kill.victim == "Ada" && kill.weapon == weapon && kill.tick < 900, "{kill:?}");
    }
}

#[tokio::test]
async fn a_hard_bot_parries_a_shot_from_afar() {
    let mut parries = 0;
    for seed in 0..5 {
        let mut room = Room::with(["Ada"]).weapon("sword").bots(&["hard"]).seed(seed).play().await;
        room.give("Ada", "blaster").place("Ada", (-8.0, 0.0));
        for tick in 0..90 {
            room.place(BOT, (6.0, 0.0));
            if tick == 30 {
                room.pull_trigger("Ada", (6.0, 0.0));
            }
            room.tick().await;
        }
        parries += room
            .host_events
            .iter()
            .filter(|(_, host_event)| matches!(host_event, HostEvent::Parried(_)))
            .count();
    }
    assert!(parries >= 3, "{parries} of 5");
}

#[tokio::test]
async fn a_bot_uses_each_weapon_of_its_kit() {
    let mut room = Room::with([])
        .map("crossfire")
        .bots(&["hard"; 9])
        .set(SettingChange::Kits(true))
        .play()
        .await;
    room.until(|room| room.phase() != Phase::Play).await;
    let content = room.content();
    let used: Vec<_> = room.launches().iter().map(|launch| launch.weapon).collect();
    for weapon in content.offered_kits().flat_map(|kit| content.kits[kit].weapons.clone()) {
        assert!(used.contains(&weapon), "{} was never used", content.weapons[weapon].id());
    }
}

#[tokio::test]
async fn bots_turn_like_people_and_do_not_jitter() {
    // A swing holds the barrel still, and it then catches up with the hand at once.
    let room = Room::with([]).map("pinwheel").set(SettingChange::WeaponPickups(false));
    let mut room = room.bots(&["easy", "normal", "hard", "hard"]).play().await;
    let (mut reversals, mut ticks_alive, mut history) = (0, 0, Vec::new());
    while room.phase() == Phase::Play {
        history.push(room.frame.orbs.clone());
        room.tick().await;
    }
    for (seat, member) in room.frame.room.members.iter().enumerate() {
        let fastest = room.content().skills[member.bot.unwrap()].turn_degrees_per_second / 60.0;
        // The first ticks of a life are left out: an orb spawns facing the center.
        for run in history.windows(13).filter(|run| run.iter().all(|orbs| orbs[seat].is_alive())) {
            let [early, middle, last, now] = [4, 8, 11, 12].map(|at| run[at][seat]);
            assert!(last.aim.turn_to(now.aim).to_degrees().abs() <= fastest + 0.02);
            let turns_back = |a: Vec2, b: Vec2| a.dot(b) < -1.0;
            reversals += u32::from(
                turns_back(early.velocity, middle.velocity)
                    && turns_back(middle.velocity, now.velocity),
            );
            ticks_alive += 1;
        }
    }
    assert!(reversals * 500 < ticks_alive, "{reversals} back-and-forths in {ticks_alive} ticks");
}

#[test]
fn on_every_map_bots_score_and_none_gets_stuck() {
    for (_, map) in Content::shipped().maps.iter() {
        let record = bot_trials::play("deathmatch", map.id(), &["normal"; 4], 0..2);
        assert!(record.counts.kills >= 10 && record.stuck_ticks < 180, "{}: {record:?}", map.id());
    }
}

#[tokio::test]
async fn a_bot_that_mines_have_pinned_to_a_wall_runs_for_it() {
    let mut room = Room::with(["Ada"]).weapon("mine").bots(&["hard"]).play().await;
    let corner = Vec2::new(11.4, 7.4);
    for (from, at) in [((9.2, 5.0), (9.2, 8.0)), ((9.0, 5.2), (12.0, 5.2))] {
        disarm(&mut room);
        room.place("Ada", from).fire_at("Ada", at).await;
        for _ in 0..25 {
            room.place(BOT, corner.into()).tick().await;
        }
    }
    room.place("Ada", (-10.0, -6.0));
    let is_out =
        |room: &Room| !room.orb(BOT).is_alive() || room.orb(BOT).position.distance(corner) > 2.1;
    assert!(room.until(is_out).await < 150);
}

/// `cargo xtask balance` measures this more finely, on any map.
#[test]
fn the_better_skill_wins_most_duels_and_nobody_gets_stuck() {
    let content = Content::shipped();
    for id in ["crossfire", "foundry", "gauntlet", "pinwheel"] {
        let map = &content.maps[content.maps.find(id).unwrap()];
        let mut hard = CombatCounts::default();
        for (skills, least) in
            [(["hard", "normal"], 15), (["normal", "easy"], 15), (["hard", "easy"], 19)]
        {
            let record = bot_trials::play("duel", map.id(), &skills, 0..20);
            assert!(
                record.wins[0] >= least && record.stuck_ticks < 180,
                "{skills:?} on {}: {record:?}",
                map.id()
            );
            if skills[0] == "hard" {
                hard += record.counts;
            }
        }
        assert!(hard.bank_kills * 100 >= hard.kills * 40, "{id}: {hard:?}");
        assert!(hard.own_kills * 10 < hard.kills, "{id}: {hard:?}");
    }
}
