use bankshot_actor_tests::harness::{Name, North, Room};
use bankshot_rules::{Angle, HostEvent, KillFeats, Launch, SettingChange};
use glam::Vec2;

/// Ada and Bo, 16 m apart.
async fn facing() -> Room {
    let mut room = Room::empty_arena(["Ada", "Bo", "Cy"]).await;
    room.place("Ada", (-8.0, 0.0)).place("Bo", (8.0, 0.0)).place("Cy", (0.0, -7.0));
    room
}

/// Presses Deflect, with the aim on a point, just before a shot arrives.
pub(crate) async fn deflect_toward(room: &mut Room, name: Name, target: (f32, f32)) {
    let (at, me) = (room.orb(name).position, room.member(name).id);
    room.until(|room| {
        let mut coming = room.frame.projectiles.shots.iter().filter(|it| it.launch.shooter != me);
        coming.any(|shot| shot.flight.position().distance(at) < 2.5)
    })
    .await;
    let input = &mut room.person(name).input;
    input.aim = Angle::toward(Vec2::from(target) - at);
    input.deflect_pressed = true;
    room.ticks(10).await;
}

pub(crate) fn sent_back(room: &Room) -> Vec<Launch> {
    let launch = |(_, event): &(_, HostEvent)| match event {
        HostEvent::Parried(parry) => Some(parry.launch),
        _ => None,
    };
    room.host_events.iter().filter_map(launch).collect()
}

fn last_feats(room: &Room) -> KillFeats {
    room.host_events.iter().rev().find_map(|(tick, event)| event.kill(*tick)).unwrap().feats
}

#[tokio::test]
async fn a_deflected_shot_goes_along_the_aim_as_the_deflectors_own_bank_shot() {
    let mut room = facing().await;
    room.shoot("Ada", "Bo").await;
    deflect_toward(&mut room, "Bo", (0.0, -7.0)).await;
    let kill = room.until_kill().await;
    assert_eq!((kill.killer, kill.victim, kill.points), ("Bo", "Cy", 2));
    assert!(last_feats(&room).is_deflected);
    assert_eq!(room.score("Bo").feats.deflects, 1);
}

#[tokio::test]
async fn two_can_rally_and_the_shot_is_faster_each_time() {
    let mut room = facing().await;
    room.shoot("Ada", "Bo").await;
    let mut speeds = Vec::new();
    for (name, target) in [("Bo", (-8.0, 0.0)), ("Ada", (8.0, 0.0))].repeat(2) {
        deflect_toward(&mut room, name, target).await;
        let position = |room: &Room| room.frame.projectiles.shots[0].flight.position();
        let before = position(&room);
        room.tick().await;
        speeds.push((position(&room).distance(before) * 600.0).round() / 10.0);
    }
    assert_eq!(speeds, [20.7, 23.4, 26.1, 28.8]);
    assert_eq!(room.kills(), []);
}

#[tokio::test]
async fn a_deflect_that_meets_nothing_is_open_for_a_fifth_of_a_second_slows_and_then_recharges() {
    let mut room = facing().await;
    room.place("Ada", (-11.0, 5.0)).walk("Ada", (1.0, 0.0)).ticks(30).await;
    let full_speed = room.orb("Ada").velocity.x;
    room.person("Ada").input.deflect_pressed = true;
    room.tick().await;
    assert_eq!(room.until(|room| !room.orb("Ada").deflect.is_open()).await, 12);
    room.ticks(20).await;
    assert!(room.orb("Ada").velocity.x < full_speed / 2.0);

    room.person("Ada").input.deflect_pressed = true;
    room.tick().await;
    assert!(!room.orb("Ada").deflect.is_open());
    assert_eq!(room.until(|room| room.orb("Ada").deflect.is_ready()).await, 150 - 33);
}

#[tokio::test]
async fn a_deflect_that_comes_too_soon_saves_nobody() {
    let mut room = facing().await;
    room.person("Bo").input.deflect_pressed = true;
    room.shoot("Ada", "Bo").await;
    assert_eq!(room.until_kill().await.victim, "Bo");
}

#[tokio::test]
async fn the_lobby_can_switch_deflecting_off() {
    let mut room = Room::with(["Ada", "Bo"]).set(SettingChange::Deflect(false)).play().await;
    room.place("Ada", (-8.0, 0.0)).place("Bo", (8.0, 0.0)).shoot("Ada", "Bo").await;
    deflect_toward(&mut room, "Bo", (-8.0, 0.0)).await;
    assert_eq!(room.until_kill().await.victim, "Bo");
}

#[tokio::test]
async fn a_hard_bot_deflects_some_shots_and_an_easy_one_fewer() {
    let mut deflects = Vec::new();
    for skill in ["easy", "hard"] {
        let mut room = Room::with([]).map("crossfire").bots(&[skill; 4]).play().await;
        room.ticks(3500).await;
        deflects.push(sent_back(&room).len());
    }
    assert!(deflects[1] >= 5 && deflects[0] < deflects[1], "{deflects:?}");
}

#[tokio::test]
async fn a_bank_kill_is_called_only_if_the_aim_line_met_its_victim_and_scores_the_same() {
    let mut room = facing().await;
    room.bank_off(North, "Ada", "Bo").await;
    assert_eq!((room.until_kill().await.points, last_feats(&room).is_called), (2, true));

    let mut room = facing().await;
    room.bank_off(North, "Ada", "Bo").await;
    room.place("Bo", (8.0, -5.0)).place("Cy", (8.0, 0.0));
    let kill = room.until_kill().await;
    assert_eq!((kill.victim, kill.points, last_feats(&room).is_called), ("Cy", 2, false));
}

#[tokio::test]
async fn a_streak_a_revenge_and_a_change_of_lead_are_noted() {
    let mut room = Room::empty_arena(["Ada", "Bo"]).await;
    let mut feats = Vec::new();
    for (killer, victim) in [[("Ada", "Bo"); 2], [("Bo", "Ada"); 2], [("Bo", "Ada"); 2]].concat() {
        room.kill(killer, victim).await;
        let KillFeats { streak, is_revenge, takes_lead, .. } = last_feats(&room);
        feats.push((streak, is_revenge, takes_lead));
    }
    let [plain, revenge, lead] = [(false, false), (true, false), (false, true)];
    let expected = [(1, plain), (2, plain), (1, revenge), (2, plain), (3, lead), (4, plain)];
    assert_eq!(feats, expected.map(|(streak, (revenge, lead))| (streak, revenge, lead)));
}
