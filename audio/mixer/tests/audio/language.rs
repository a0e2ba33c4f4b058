//! What the language adds to fundsp, and how it reads Rust.

use std::sync::Arc;

use bankshot_audio::Clip;
use bankshot_audio::clip::{ClipOptions, ClipSource};
use bankshot_audio::graph::{Graph, Randomness, Variable, Variables};

use crate::{SECOND, content_with, render};

fn left(text: &str) -> Vec<f32> {
    render(text, Variables::default(), Randomness::seeded(1)).iter().map(|frame| frame[0]).collect()
}

#[test]
fn a_plucked_string_has_its_pitch() {
    let samples = left("zero() >> pluck(480, 0.9, 0)");
    let period = SECOND / 480;
    let echo = |lag: usize| samples.iter().zip(&samples[lag..]).map(|(a, b)| a * b).sum::<f32>();
    assert!(echo(period) > 0.8 * echo(0) && echo(period / 2) < 0.3 * echo(0));
}

#[test]
fn envelopes_are_exact_to_the_sample() {
    let envelope = left("ahd(0.001, 0.002, 0.01)");
    assert_eq!([0, 24, 48, 144].map(|index| envelope[index]), [0.0, 0.5, 1.0, 1.0]);
    assert!(envelope[144..=624].windows(2).all(|pair| pair[1] < pair[0]));
    assert!(envelope[624..].iter().all(|&level| level == 0.0));
}

#[test]
fn what_an_envelope_silences_is_heard_unchanged_until_then() {
    // An envelope that has been multiplied by 1 stops nothing.
    for source in
        ["saw_hz(220).phase(0)", "(noise().seed(1) >> lowpass_hz(900, 2) >> delay(0.003))"]
    {
        for envelope in ["ad(0.0013, 0.0101)", "ahd(0, 0.02, 0.00001)"] {
            let whole = left(&format!("{source} * ({envelope} * 1) >> lowpole_hz(300)"));
            assert!(whole.iter().any(|&sample| sample != 0.0));
            assert_eq!(left(&format!("{source} * {envelope} >> lowpole_hz(300)")), whole);
            assert_eq!(left(&format!("{envelope} * {source} >> lowpole_hz(300)")), whole);
        }
    }
}

#[test]
fn a_sweep_moves_by_equal_ratios_and_then_holds() {
    let sweep = left("sweep(1600, 100, 0.04)");
    assert_eq!([0, 480, 960, 4000].map(|index| sweep[index].round()), [1600., 800., 400., 100.]);
}

#[test]
fn a_formula_follows_the_time() {
    let decay = left("lfo(|t| exp(-10 * t))");
    assert!((decay[SECOND / 20] - (-0.5f32).exp()).abs() < 1e-3);
}

#[test]
fn sub_graphs_stand_for_what_they_name() {
    let text = "let level = 2; // a number
                let base = dc(level);
                let scaled = |signal, by| signal * by + base;
                let level = 100;
                scaled(base, 3) + scaled(dc(1), level)";
    assert_eq!(left(text)[0], (2.0 * 3.0 + 2.0) + (100.0 + 2.0));
}

#[test]
fn variables_are_held_to_their_range() {
    let level = |bounces| {
        let variables = Variables::default().with(Variable::Bounces, bounces);
        render("dc(nth(bounces, 5, 6, 7) + bounces / 10)", variables, Randomness::Lowest)[0][0]
    };
    assert_eq!([0.0, 1.0, 200.0, f32::NAN].map(level), [5.0, 6.1, 8.0, 5.0]);
}

#[test]
fn chance_follows_the_seed_and_keeps_to_its_range() {
    let roll =
        |randomness| render("dc((rand(2, 3), pick(10, 20)))", Variables::default(), randomness)[0];
    assert_eq!([roll(Randomness::Lowest), roll(Randomness::Highest)], [[2.0, 10.0], [3.0, 20.0]]);
    assert_eq!(roll(Randomness::seeded(1)), roll(Randomness::seeded(1)));
    assert_ne!(roll(Randomness::seeded(1)), roll(Randomness::seeded(2)));
}

#[test]
fn an_arpeggio_chooses_among_notes_as_time_goes_by() {
    let hz = left("lfo(|t| midi_hz(nth(floor(t / 0.04), 57, 69)))");
    assert_eq!([20, 60, 99].map(|ms| hz[ms * SECOND / 1000].round()), [220.0, 440.0, 440.0]);
}

#[test]
fn whole_numbers_divide_as_floats_unless_they_meet_an_integer() {
    let text = "dc((1 / 4 + 7 % 4, sumi::<U1, _, _>(|i| { let half = (i + 7) / 2; half })))";
    assert_eq!(render(text, Variables::default(), Randomness::Lowest)[0], [3.25, 3.0]);
}

#[test]
fn only_the_branch_that_is_taken_is_worked_out() {
    let level = |bounces| {
        let text = "if bounces > 0 && 6 / bounces > 2 { dc(6 / bounces) } else { dc(9) }";
        render(text, Variables::default().with(Variable::Bounces, bounces), Randomness::Lowest)[0]
            [0]
    };
    assert_eq!([0.0, 2.0, 3.0].map(level), [9.0, 3.0, 9.0]);
}

#[test]
fn a_graph_uses_the_variables_of_every_branch_and_none_that_it_hides() {
    let text =
        "let fill = 2; let f = |own| own; if false { dc(combo) } else { dc(fill + f(rand(0, 1))) }";
    let uses = Graph::parse(text).unwrap().uses();
    assert_eq!((uses.variables().collect::<Vec<_>>(), uses.chance), (vec![Variable::Combo], true));
}

#[test]
fn no_word_that_a_graph_could_use_as_a_name_is_reserved() {
    let text = "let if = dc(1); let move = 2; let speed = 3; let tap = |mut| mut; let fn = 1;
                let update = |x| x; let delay = 0; if * update(tap(move)) * speed * fn >> delay(delay)";
    assert_eq!(left(text)[9], 6.0);
}

#[test]
fn a_function_pasted_from_rust_is_a_sub_graph() {
    let text = "use fundsp::prelude32::*;
                const LEVEL: f32 = 0.5; /* of the two */
                fn both(by: f32) -> An<impl AudioNode<Inputs = U0, Outputs = U1>> { dc(LEVEL) * by }
                let mut net = Net::wrap(Box::new(both(3.0).clone()));";
    assert_eq!(left(text)[0], 1.5);
}

/// The phases, seeds and random numbers that a graph leaves out follow from how it is built.
#[test]
fn what_was_written_for_0_1_gives_the_samples_that_it_gave() {
    for (graph, samples) in [
        ("(sine_hz(440) + saw_hz(110) * pink()) * 0.3", [9586, -3122, -9096]),
        ("zero() >> pluck(220, 0.5, 0.5) >> mul(0.5) >> add(0.1) >> clip()", [4306, 5760, 4212]),
        (
            "let tone = square_hz(99) * lfo(|t| sin_hz(90, t)); (tone - tone * 0.5 >> shape(Tanh(2))) * 0.5",
            [5736, 9735, -441],
        ),
        (
            "noise() * 0.2 >> feedback(hold_hz(900, 0.5) * 0.5) >> split(3) >> join::<U3>()",
            [858, -2166, -2845],
        ),
        (
            "brown() * 0.3 >> pan(pick(rand(-1, 0), rand(0, 1))) >> (multipass(2) & reverb_stereo(2, 1, 0.5))",
            [1922, 2737, 1188],
        ),
    ] {
        let content =
            Arc::new(content_with(&[("old", &format!("length = 0.1\ngraph = '{graph}'"))]));
        let sound = ClipSource::Sound(content.sounds.find("old").unwrap());
        let options = ClipOptions { seed: 1, ..ClipOptions::default() };
        let Clip(frames) = Clip::render(&content, sound, &options).unwrap();
        for (frame, sample) in [1000, 2500, 4000].into_iter().zip(samples) {
            assert!((frames[frame][0] * 32_767.0 - sample as f32).abs() < 1.0, "{graph}");
        }
    }
}
