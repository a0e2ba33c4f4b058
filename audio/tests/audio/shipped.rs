//! The shipped sounds, measured.

use bankshot_audio::graph::{Dice, Variable, Variables};
use bankshot_audio::{StereoFrame, Take};
use bankshot_content::{Content, Sound};

use crate::{SECOND, decibels, peak};

fn render(sound: &Sound, graph: &str, variables: Variables, dice: Dice) -> Vec<StereoFrame> {
    Take::new(sound, graph, variables, dice).unwrap().render()
}

#[track_caller]
fn assert_clean(id: &str, frames: &[StereoFrame]) {
    let peak_db = decibels(peak(frames));
    assert!((-30.0..-1.0).contains(&peak_db), "{id} peaks at {peak_db} dBFS");

    let offset = frames.as_flattened().iter().sum::<f32>() / frames.as_flattened().len() as f32;
    assert!(offset.abs() < 0.001, "{id} has a DC offset of {offset}");

    let last_millisecond = &frames[frames.len() - SECOND / 1000..];
    assert!(peak(&frames[..2]) < 0.02, "{id} starts with a click");
    assert!(peak(last_millisecond) < 0.001, "{id} is cut off");
}

#[test]
fn each_is_finite_audible_and_clean_at_its_extremes() {
    for (_, sound) in Content::shipped().sounds.iter() {
        for graph in &sound.graphs {
            for variables in [Variables::default(), Variables::highest()] {
                for dice in [Dice::Lowest, Dice::Highest] {
                    assert_clean(sound.id(), &render(sound, &graph.text, variables, dice));
                }
            }
        }
    }
}

#[test]
fn each_bounce_is_higher_than_the_last() {
    let content = Content::shipped();
    let sound = &content.sounds[content.sounds.find("bounce").unwrap()];
    let zero_crossings = (1..=10u8).map(|bounces| {
        let variables = Variables::default().with(Variable::Bounces, bounces.into());
        let frames = render(sound, &sound.graphs[0].text, variables, Dice::seeded(bounces.into()));
        let ring = &frames[SECOND / 20..SECOND * 3 / 20];
        ring.windows(2).filter(|pair| (pair[0][0] < 0.0) != (pair[1][0] < 0.0)).count()
    });
    assert!(zero_crossings.is_sorted_by(|lower, higher| lower < higher));
}
