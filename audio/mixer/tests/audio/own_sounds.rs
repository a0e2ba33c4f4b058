//! Each weapon, material, card and call-out has a sound of its own, and a fallback without it.

use std::sync::Arc;

use bankshot_audio::cue::cues;
use bankshot_audio::graph::Variable;
use bankshot_client::{Event, View};
use bankshot_content::{Content, ContentKind, ObjectAction, SourceFile, Sources};
use bankshot_rules::{KillFeats, Phase, PlayerId, RoomNotice, RoundResult, Stage};

use crate::content_of;
use crate::cues::{BO, CY, ME, heard, kill, object_event, view};

fn kill_with(change: impl FnOnce(&mut KillFeats)) -> Event {
    let mut event = kill(ME, BO, 1, 2);
    let Event::Killed { kill, .. } = &mut event else { unreachable!() };
    change(&mut kill.feats);
    event
}

fn view_of(content: Content) -> View {
    let view = view();
    View { stage: Arc::new(Stage::new(Arc::new(content), view.stage.settings)), ..view }
}

fn card_taken(view: &View, player: PlayerId, id: &str) -> Event {
    Event::Room(RoomNotice::CardTaken { player, card: view.content().cards.find(id).unwrap() })
}

#[test]
fn no_two_things_share_a_sound_and_none_lacks_one() {
    let (content, mut owners) = (Content::shipped(), Vec::new());
    for (_, weapon) in content.weapons.iter() {
        owners.push((weapon.id(), Some(weapon.fire_sound)));
    }
    for (_, card) in content.cards.iter() {
        owners.push((card.id(), card.sound));
    }
    for (_, floor) in content.floors.iter() {
        owners.push((floor.id(), floor.sound));
    }
    for (_, material) in content.materials.iter() {
        owners.push((material.id(), material.bounce_sound.or(material.orb_sound)));
        if material.bounce_sound.is_some() && material.orb_sound.is_some() {
            owners.push((material.id(), material.orb_sound));
        }
    }
    for (_, object) in content.objects.iter() {
        for action in ObjectAction::ALL {
            if object.caption(action.key()).is_some() {
                owners.push((object.id(), object.sound(action)));
            }
        }
    }
    for (index, &(owner, sound)) in owners.iter().enumerate() {
        assert!(sound.is_some(), "{owner} has no sound");
        let other = owners[..index].iter().find(|other| other.1 == sound);
        assert_eq!(other, None, "{owner} shares a sound");
    }
}

#[test]
fn each_call_out_of_a_kill_is_heard_as_the_hud_ranks_it() {
    let view = view();
    for (event, sounds) in [
        (kill_with(|feats| feats.is_called = true), &["called-shot"][..]),
        (kill_with(|it| (it.is_deflected, it.is_called) = (true, true)), &["sent-back"]),
        (kill_with(|feats| feats.streak = 2), &["bank-kill"]),
        (kill_with(|feats| feats.streak = 3), &["bank-kill", "streak"]),
        (kill_with(|it| (it.is_revenge, it.streak) = (true, 3)), &["bank-kill", "revenge"]),
        (
            kill_with(|it| (it.takes_lead, it.is_revenge) = (true, true)),
            &["bank-kill", "takes-lead"],
        ),
    ] {
        let mut heard = heard(&view, &[event]);
        heard.retain(|id| id != "explode");
        assert_eq!(heard, sounds);
    }
    let cues = cues(&view, &[kill_with(|feats| feats.streak = 5)]);
    let streak = cues.iter().find(|cue| view.content().sounds[cue.sound].id() == "streak");
    assert_eq!(streak.unwrap().variables.get(Variable::Combo), 2.0);
}

#[test]
fn a_drawn_round_is_not_a_lost_one() {
    let mut view = view();
    Arc::make_mut(&mut view.room).phase = Phase::Intermission;
    let (map, winner, winner_name) = (String::new(), None, None);
    let round = RoundResult { number: 1, began: 0, ended: 1, map, winner, winner_name };
    assert_eq!(heard(&view, &[Event::Room(RoomNotice::RoundOver(round))]), ["round-drawn"]);
}

#[test]
fn your_card_is_heard_over_one_of_the_others() {
    let view = view();
    let events = [(BO, "drum"), (CY, "fork"), (ME, "rocket")];
    let events = events.map(|(player, card)| card_taken(&view, player, card));
    assert_eq!(heard(&view, &events), ["card-drum", "card-rocket"]);
    assert_eq!(cues(&view, &events).iter().map(|cue| cue.gain).collect::<Vec<_>>(), [0.5, 1.0]);
}

#[test]
fn a_packs_card_and_object_fall_back_on_the_general_sounds() {
    let view = view_of(content_of(ContentKind::Card, &[("mine", "summary = 'Fast.'\nspeed = 2")]));
    assert_eq!(heard(&view, &[card_taken(&view, ME, "mine")]), ["card"]);

    let hill = "radius = 2\nmax_radius = 50\n[captions]\ntaken = 'OURS'";
    let view = view_of(content_of(ContentKind::Object, &[("hill", hill)]));
    assert_eq!(heard(&view, &[object_event("hill", ObjectAction::Taken, ME)]), ["call-out"]);
    assert_eq!(heard(&view, &[object_event("hill", ObjectAction::Scored, ME)]), [""; 0]);
}

#[test]
fn content_that_lacks_a_call_outs_sound_plays_the_general_one() {
    let is_lacking = |file: &SourceFile| ["called-shot", "revenge"].contains(&file.id.as_str());
    let mut sources = Sources::default();
    for file in Sources::shipped().files().filter(|file| !is_lacking(file)) {
        sources.lay(file.clone()).unwrap();
    }
    let view = view_of(Content::parse(sources).0);
    let event = kill_with(|feats| (feats.is_called, feats.is_revenge) = (true, true));
    assert_eq!(heard(&view, &[event]), ["bank-kill", "call-out", "explode"]);
}
