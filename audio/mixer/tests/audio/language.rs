//! What graphs mean: the same as in Rust, and then what the language adds.

use bankshot_audio::graph::{BuiltGraph, GraphCost, GraphInputs, Randomness, Variable, Variables};
use bankshot_audio::{SAMPLE_RATE_HZ, Synth};
use fundsp::prelude32::*;

use crate::{SECOND, peak, render};

fn left(text: &str) -> Vec<f32> {
    render(text, Variables::default(), Randomness::seeded(1)).iter().map(|frame| frame[0]).collect()
}

#[track_caller]
fn assert_same(text: &str, compiled: Box<dyn AudioUnit>) {
    let mut net = Net::wrap(compiled);
    net.set_sample_rate(SAMPLE_RATE_HZ.into());
    let patch = BuiltGraph { net, cost: GraphCost::default(), uses: GraphInputs::default() };
    let expected = Synth { patch, length_s: 0.1, volume: 1.0 }.render();
    let actual = render(text, Variables::default(), Randomness::seeded(1));
    assert!(peak(&expected) > 0.001, "{text} is silent, which proves nothing");
    for (index, (a, b)) in actual.as_flattened().iter().zip(expected.as_flattened()).enumerate() {
        assert!((a - b).abs() < 1e-4, "{text}: sample {index} is {a}, not {b}");
    }
}

/// Each expression is both compiled and, as text, parsed. fundsp derives the phases and seeds
/// that are left out from a graph's types, so these give them.
macro_rules! same_as_rust {
    ($($graph:expr;)*) => { $(assert_same(stringify!($graph), Box::new($graph));)* };
}

#[test]
#[expect(clippy::precedence, reason = "precedence is what is being tested")]
fn operators_work_and_bind_as_in_rust() {
    same_as_rust! {
        dc(1.0) + dc(2.0) * dc(3.0);
        dc(10.0) - dc(3.0) - dc(2.0);
        1.0 - dc(3.0) * 2.0 + 0.5;
        -dc(2.0) * dc(3.0) + dc(1.0);
        dc(1.0) + dc(2.0) >> mul(3.0) * 2.0;
        dc(2.0) >> (mul(2.0) >> add(1.0) & mul(5.0));
        dc(2.0) >> (pass() & mul(2.0) ^ add(7.0));
        dc((2.0, 3.0)) >> (pass() ^ mul(2.0) | sink());
        constant(0.25) | zero();
        dc((2.0, 3.0)) >> pass() * pass();
        dc(1.0) >> split::<U3>() >> (pass() | mul(2.0) | mul(6.0)) >> join::<U3>();
        dc((1.0, 2.0)) * 0.5 >> multipass::<U2>();
        (noise().seed(1) | dc(900.0)) >> !lowpole() >> lowpole();
    }
}

#[test]
#[expect(clippy::precedence, reason = "fundsp's documentation leans on it")]
fn sources_match_fundsp() {
    same_as_rust! {
        sine_hz(440.0).phase(0.25);
        sine_hz(110.0).phase(0.0) * 110.0 * 2.0 + 110.0 >> sine().phase(0.0);
        saw_hz(110.0).phase(0.5);
        square_hz(midi_hz(57.0)).phase(0.0) * db_amp(-6.0);
        triangle_hz(220.0 * semitone_ratio(7.0)).phase(0.0);
        dc(55.0) >> soft_saw().phase(0.1);
        organ_hz(330.0).phase(0.0);
        poly_pulse_hz(220.0, 0.3).phase(0.0);
        white().seed(3);
        pink().seed(4);
        brown().seed(5);
        lfo(|t| 0.5 + 2.0 * t) * envelope(|t| clamp(0.0, 1.0, 1.0 - t));
    }
}

#[test]
fn filters_and_effects_match_fundsp() {
    same_as_rust! {
        noise().seed(1) >> lowpass_hz(1000.0, 1.0);
        noise().seed(1) >> highpass_hz(200.0, 0.7) >> notch_hz(3000.0, 2.0);
        noise().seed(1) >> bandpass_hz(1500.0, 4.0) >> bell_hz(1500.0, 1.0, 2.0);
        (noise().seed(1) | dc((800.0, 2.0))) >> lowpass();
        (noise().seed(1) | dc(800.0)) >> highpass_q(2.0);
        noise().seed(1) >> resonator_hz(440.0, 5.0);
        noise().seed(1) >> moog_hz(1200.0, 0.5);
        noise().seed(1) >> lowpole_hz(500.0) >> highpole_hz(100.0) >> dcblock();
        noise().seed(1) >> shape(Tanh(3.0)) >> shape(Crush(8.0));
        noise().seed(1) >> shape(Softsign(3.0)) >> mul(2.0) >> clip();
        noise().seed(1) >> (pass() & delay(0.01));
        noise().seed(1) >> feedback(delay(0.01) * 0.5);
        noise().seed(1) >> pan(-0.5) >> reverb_stereo(10.0, 1.0, 0.5);
        (noise().seed(1) | dc(0.3)) >> panner();
    }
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
