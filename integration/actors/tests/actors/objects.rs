use bankshot_actor_tests::{harness::Room, recording};
use bankshot_content::{ContentKind, SourceFile, Sources};
use bankshot_replay::Playhead;
use bankshot_rules::{ModeObject, Zone};
use glam::vec2;

#[tokio::test]
async fn an_object_keeps_its_identity_when_an_earlier_one_is_removed() {
    let mut room = Room::empty_arena(["Ada", "Bo"]).await;
    let kind = room.content().objects.find("flags").unwrap();
    for x in [0.0, 3.0] {
        let zone = Zone { center: vec2(x, 0.0), radius: 0.5 };
        room.edit_world().objects.push(ModeObject::loose(kind, zone));
    }
    let mut frames = Vec::new();
    for tick in 0..20 {
        if tick == 10 {
            room.edit_world().objects.remove(0);
        }
        room.tick().await;
        frames.push(room.frame.clone());
    }
    assert_eq!(room.frame.objects[0].id, 2);

    let replay = recording::open(&recording::record_however_short(&frames)[0]);
    let mut playhead = Playhead::new(replay.clone());
    for step in 0..76 {
        playhead.seek(replay.start() + f64::from(step) / 4.0);
        let places: Vec<_> = playhead.view(None).objects.iter().map(|it| it.position.x).collect();
        assert!(places == [0.0, 3.0] || places == [3.0], "one slides toward another: {places:?}");
    }
}

#[test]
fn a_mistake_in_an_object_or_a_parameter_is_named() {
    let mistakes = [
        (ContentKind::Object, "radius = 1\nlook = \"icon\"", "`strokes` is missing"),
        (
            ContentKind::Object,
            "radius = 1\nlook = \"net\"\nstrokes = []",
            "only an icon has `strokes`",
        ),
        (
            ContentKind::Object,
            "radius = 1\n[captions]\ncaptuerd = \"X\"",
            "did you mean `captured`",
        ),
        (ContentKind::Mode, "rule = \"flags\"\nclock = 9", "needs two teams"),
        (ContentKind::Mode, "clock = 9\n[parameters]\nkickoff = 1", "has no parameter `kickoff`"),
        (
            ContentKind::Mode,
            "rule = \"ball\"\nteams = true\nclock = 9\n[parameters]\nkickoff = 99",
            "from 0 to 10",
        ),
        (
            ContentKind::Map,
            "size = [9, 9]\nspawns = [{ at = [1, 1] }, { at = [-1, 1] }]\n[goals]\nat = [[0, 0], [9, 0]]",
            "this goal is outside",
        ),
    ];
    for (kind, text, wanted) in mistakes {
        let mut sources = Sources::shipped();
        sources.lay(SourceFile::new(kind, "mine", text)).unwrap();
        let problems = bankshot_rules::load(sources).unwrap_err().to_string();
        assert!(problems.contains(wanted), "{text}: {problems}");
    }
}
