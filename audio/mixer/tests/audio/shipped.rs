//! The shipped sounds and music, measured.

use std::sync::Arc;

use bankshot_audio::clip::{ClipOptions, ClipSource, TOLERANCE_LU, group_level_lufs};
use bankshot_audio::graph::{Randomness, Variable, Variables};
use bankshot_audio::{Clip, StereoFrame, Synth, check};
use bankshot_content::{Content, ContentKind, MixerGroup, Sound};

use crate::{SECOND, content_of, peak};

fn render(
    sound: &Sound,
    graph: &str,
    variables: Variables,
    randomness: Randomness,
) -> Vec<StereoFrame> {
    Synth::new(sound, graph, variables, randomness).unwrap().render()
}

fn faults(clip: &Clip, group: MixerGroup) -> Vec<String> {
    let (levels, frames) = (clip.levels(), &clip.0);
    let apart = levels.loudness_lufs - group_level_lufs(group);
    let (first, last) = (peak(&frames[..2]), peak(&frames[frames.len() - SECOND / 1000..]));
    let checks = [
        (levels.true_peak_db < -1.0, format!("peaks at {:.1} dBTP", levels.true_peak_db)),
        (apart.abs() <= TOLERANCE_LU, format!("is {apart:+.1} LU from its group's level")),
        (levels.dc_offset < 0.001, format!("has a DC offset of {}", levels.dc_offset)),
        (first < 0.02, format!("starts with a click of {first}")),
        (last < 0.001, format!("is cut off at {last}")),
    ];
    checks.into_iter().filter(|(holds, _)| !holds).map(|(_, fault)| fault).collect()
}

#[test]
fn the_measures_find_each_fault() {
    let fault = |graph: &str| {
        let content =
            content_of(ContentKind::Sound, &[("x", &format!("length = 0.5\ngraph = '{graph}'"))]);
        let sound = &content.sounds[content.sounds.find("x").unwrap()];
        let clip = Clip(render(sound, graph, Variables::default(), Randomness::Lowest));
        faults(&clip, MixerGroup::Effects).join(", ")
    };
    // By the standard, a sine of 1 kHz on both sides is as many LUFS as it is dB.
    assert_eq!(fault("sine_hz(1000) * ahd(0.01, 0.45, 0.01) * db_amp(-25)"), "");
    assert!(fault("sine_hz(1000) * ahd(0.01, 0.45, 0.01) * db_amp(-35)").starts_with("is -10."));
    assert!(fault("sine_hz(12000).phase(0.125) * ad(0.01, 0.1)").contains("peaks"));
    assert!(fault("ahd(0.1, 0.1, 0.1) * 0.01").contains("DC"));
    assert!(fault("sine_hz(1000).phase(0.25) * ad(0, 0.1) * 0.1").contains("click"));
    assert!(fault("sine_hz(1000) * ad(0.01, 3) * 0.1").contains("cut off"));
}

#[test]
fn each_sound_is_clean_and_near_its_groups_level_at_its_extremes() {
    let (content, mut found) = (Content::shipped(), Vec::new());
    for (_, sound) in content.sounds.iter() {
        for graph in &sound.graphs {
            let ends = [
                (Variables::default(), Randomness::Lowest),
                (Variables::highest(), Randomness::Highest),
            ];
            for (variables, randomness) in ends {
                let clip = Clip(render(sound, &graph.text, variables, randomness));
                let name = |fault| format!("{} {fault}", sound.id());
                found.extend(faults(&clip, sound.group).into_iter().map(name));
            }
        }
    }
    assert!(found.is_empty(), "{}", found.join("\n"));
}

#[test]
fn each_piece_is_clean_and_near_its_groups_level_when_calm_and_at_its_height() {
    let (content, mut found) = (Arc::new(Content::shipped()), Vec::new());
    for (id, piece) in content.music.iter() {
        for share in [0.0, 1.0] {
            let values = Variable::ALL.map(|it| (it, it.max() * share)).to_vec();
            let options = ClipOptions { values, seed: 1, seconds: Some(4.0) };
            let clip = Clip::render(&content, ClipSource::Piece(id), &options).unwrap();
            let name = |fault| format!("{} {fault}", piece.id());
            found.extend(faults(&clip, MixerGroup::Music).into_iter().map(name));
        }
    }
    assert!(found.is_empty(), "{}", found.join("\n"));
}

#[test]
fn the_music_passes_the_check_that_a_packs_gets() {
    let shipped = Content::shipped();
    for (_, piece) in shipped.music.iter() {
        assert_eq!(check(&content_of(ContentKind::Music, &[("copy", &piece.file.text)])), []);
    }
}

#[test]
fn each_bounce_is_higher_than_the_last() {
    let content = Content::shipped();
    let sound = &content.sounds[content.sounds.find("bounce").unwrap()];
    let zero_crossings = (1..=10u8).map(|bounces| {
        let variables = Variables::default().with(Variable::Bounces, bounces.into());
        let frames =
            render(sound, &sound.graphs[0].text, variables, Randomness::seeded(bounces.into()));
        let ring = &frames[SECOND / 20..SECOND * 3 / 20];
        ring.windows(2).filter(|pair| (pair[0][0] < 0.0) != (pair[1][0] < 0.0)).count()
    });
    assert!(zero_crossings.is_sorted_by(|lower, higher| lower < higher));
}
