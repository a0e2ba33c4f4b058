//! Every node and function by itself.

use std::collections::HashSet;

use bankshot_audio::graph::{Graph, Randomness, Variables, signatures};
use fundsp::prelude32::*;

use super::{assert_none_differ, build, difference};

// What the nodes are fed. Each moves, so that an input in the wrong place shows.
const NOISE: &str = "noise().seed(1)";
const HZ: &str = "line(300, 2000, 0.15)";
/// At higher pitches, fundsp's chaotic oscillators run away.
const LOW_HZ: &str = "line(40, 110, 0.15)";
const Q: &str = "line(0.7, 3, 0.15)";
const SHARE: &str = "line(0.2, 0.7, 0.15)";
const SECONDS: &str = "line(0.002, 0.009, 0.15)";
const GATE: &str = "ahd(0.01, 0.05, 0.01)";

/// The game's own, which `language.rs` tests.
const NOT_FUNDSPS: [&str; 11] =
    ["ad", "ahd", "line", "fall", "sweep", "rand", "pick", "nth", "above", "within", "rem"];

struct NodeCase {
    inputs: &'static [&'static str],
    text: &'static str,
    compiled: Box<dyn AudioUnit>,
}

macro_rules! nodes {
    ($([$($input:expr),*] $node:expr;)*) => {
        vec![$(NodeCase { inputs: &[$($input),*], text: stringify!($node), compiled: Box::new($node) }),*]
    };
}

macro_rules! numbers {
    ($($number:expr;)*) => { vec![$((stringify!($number), ($number) as f64)),*] };
}

fn nodes() -> Vec<NodeCase> {
    nodes! {
        [HZ] sine().phase(0.2);
        [] sine_hz(330.0).phase(0.7);
        [HZ] triangle().phase(0.2);
        [] triangle_hz(330.0).phase(0.7);
        [HZ] saw().phase(0.2);
        [] saw_hz(330.0).phase(0.7);
        [HZ] soft_saw().phase(0.2);
        [] soft_saw_hz(330.0).phase(0.7);
        [HZ] square().phase(0.2);
        [] square_hz(330.0).phase(0.7);
        [HZ] organ().phase(0.2);
        [] organ_hz(330.0).phase(0.7);
        [HZ] hammond().phase(0.2);
        [] hammond_hz(330.0).phase(0.7);
        [HZ] ramp().phase(0.2);
        [] ramp_hz(330.0).phase(0.7);
        [HZ] poly_saw().phase(0.2);
        [] poly_saw_hz(330.0).phase(0.7);
        [HZ] poly_square().phase(0.2);
        [] poly_square_hz(330.0).phase(0.7);
        [HZ, SHARE] poly_pulse().phase(0.0);
        [HZ, SHARE] pulse().phase(0.0);
        [HZ, SHARE] dsf_saw().phase(0.0);
        [HZ, SHARE] dsf_square().phase(0.0);
        [] poly_pulse_hz(220.0, 0.3).phase(0.0);
        [] noise().seed(1);
        [] white().seed(3);
        [] pink().seed(4);
        [] brown().seed(5);
        [] mls().seed(6);
        [] mls_bits(9).seed(7);
        [] impulse::<U2>();
        [] dc(0.5);
        [] constant((0.1, 0.2, 0.3));
        [] zero() + 1.0;
        [] multizero::<U3>() + 1.0;
        [HZ] dsf_saw_r(0.6).phase(0.0);
        [HZ] dsf_square_r(0.4).phase(0.0);
        [LOW_HZ] rossler();
        [LOW_HZ] lorenz();
        [NOISE] pluck(220.0, 0.5, 0.3);
        [GATE] adsr_live(0.01, 0.02, 0.5, 0.02);
        [NOISE, HZ, Q] lowpass();
        [NOISE, HZ] lowpass_q(2.0);
        [NOISE] lowpass_hz(900.0, 1.5);
        [NOISE, HZ, Q] highpass();
        [NOISE, HZ] highpass_q(2.0);
        [NOISE] highpass_hz(900.0, 1.5);
        [NOISE, HZ, Q] bandpass();
        [NOISE, HZ] bandpass_q(2.0);
        [NOISE] bandpass_hz(900.0, 1.5);
        [NOISE, HZ, Q] notch();
        [NOISE, HZ] notch_q(2.0);
        [NOISE] notch_hz(900.0, 1.5);
        [NOISE, HZ, Q] peak();
        [NOISE, HZ] peak_q(2.0);
        [NOISE] peak_hz(900.0, 1.5);
        [NOISE, HZ, Q] allpass();
        [NOISE, HZ] allpass_q(2.0);
        [NOISE] allpass_hz(900.0, 1.5);
        [NOISE, HZ, Q, Q] bell();
        [NOISE, HZ] bell_q(2.0, 3.0);
        [NOISE] bell_hz(900.0, 1.5, 0.3);
        [NOISE, HZ, Q, Q] lowshelf();
        [NOISE, HZ] lowshelf_q(2.0, 3.0);
        [NOISE] lowshelf_hz(900.0, 1.5, 0.3);
        [NOISE, HZ, Q, Q] highshelf();
        [NOISE, HZ] highshelf_q(2.0, 3.0);
        [NOISE] highshelf_hz(900.0, 1.5, 0.3);
        [NOISE, HZ, SHARE] moog();
        [NOISE, HZ] moog_q(0.4);
        [NOISE] moog_hz(900.0, 0.5);
        [NOISE, HZ, SHARE] lowrez();
        [NOISE, HZ] lowrez_q(0.4);
        [NOISE] lowrez_hz(900.0, 0.5);
        [NOISE, HZ, SHARE] bandrez();
        [NOISE, HZ] bandrez_q(0.4);
        [NOISE] bandrez_hz(900.0, 0.5);
        [NOISE, HZ] lowpole();
        [NOISE] lowpole_hz(700.0);
        [NOISE, HZ] highpole();
        [NOISE] highpole_hz(700.0);
        [NOISE, HZ] butterpass();
        [NOISE] butterpass_hz(700.0);
        [NOISE, HZ, Q] resonator();
        [NOISE, HZ, Q, SHARE] morph();
        [NOISE, Q] allpole();
        [NOISE] resonator_hz(440.0, 5.0);
        [NOISE] morph_hz(800.0, 2.0, -0.5);
        [NOISE] allpole_delay(0.7);
        [NOISE] pinkpass();
        [NOISE] dcblock();
        [NOISE] dcblock_hz(80.0);
        [NOISE] biquad(-0.5, 0.2, 0.3, 0.1, 0.2);
        [NOISE] fir((0.1, 0.5, 0.3));
        [NOISE] fir(Frame::from([0.5, 1.0]));
        [NOISE] fir3(0.4);
        [NOISE] follow(0.001);
        [NOISE] afollow(0.001, 0.01);
        [NOISE, HZ, Q] dlowpass(Tanh(1.0));
        [NOISE] dlowpass_hz(Tanh(0.9), 900.0, 2.0);
        [NOISE, HZ, Q] flowpass(Tanh(1.0));
        [NOISE] flowpass_hz(Tanh(0.9), 900.0, 2.0);
        [NOISE, HZ, Q] dhighpass(Tanh(1.0));
        [NOISE] dhighpass_hz(Tanh(0.9), 900.0, 2.0);
        [NOISE, HZ, Q] fhighpass(Tanh(1.0));
        [NOISE] fhighpass_hz(Tanh(0.9), 900.0, 2.0);
        [NOISE, HZ, Q] dresonator(Tanh(1.0));
        [NOISE] dresonator_hz(Tanh(0.9), 900.0, 2.0);
        [NOISE, HZ, Q] fresonator(Tanh(1.0));
        [NOISE] fresonator_hz(Tanh(0.9), 900.0, 2.0);
        [NOISE, HZ, Q, Q] dbell(Tanh(1.0));
        [NOISE] dbell_hz(Tanh(0.9), 900.0, 2.0, 3.0);
        [NOISE, HZ, Q, Q] fbell(Tanh(1.0));
        [NOISE] fbell_hz(Tanh(0.9), 900.0, 2.0, 3.0);
        [NOISE] shape(Tanh(3.0));
        [NOISE] shape(Atan(2.0));
        [NOISE] shape(Softsign(3.0));
        [NOISE] shape(Clip(2.0));
        [NOISE] shape(ClipTo(-0.2, 0.6));
        [NOISE] shape(Crush(8.0));
        [NOISE] shape(SoftCrush(4.0));
        [NOISE] shape(Adaptive::new(0.01, Tanh(1.0)));
        [NOISE] shape_fn(|x| x * x.abs());
        [NOISE] shape_fn(tanh);
        [NOISE] clip_to(-0.1, 0.3);
        [NOISE] hold_hz(500.0, 0.5);
        [NOISE] declick();
        [NOISE] declick_s(0.05);
        [NOISE] meter(Meter::Sample);
        [NOISE] meter(Meter::Peak(0.01));
        [NOISE] meter(Meter::Rms(0.01));
        [NOISE] delay(0.01);
        [NOISE] tick();
        [NOISE] chorus(3, 0.015, 0.005, 0.5);
        [NOISE] flanger(0.5, 0.005, 0.01, |_t| 0.007);
        [NOISE] phaser(0.5, |t| t * 4.0);
        [NOISE] pan(-0.5);
        [NOISE] pass();
        [NOISE] sink();
        [NOISE] mul(2.0);
        [NOISE] add(0.5);
        [NOISE] sub(0.5);
        [NOISE] split::<U3>();
        [NOISE] feedback(delay(0.01) * 0.5);
        [NOISE] feedback2(delay(0.01), lowpole_hz(900.0) * 0.5);
        [NOISE] allnest_c(0.5, delay(0.001));
        [NOISE] oversample(shape(Tanh(4.0)));
        [NOISE] unit::<U1, U1>(Box::new(lowpole_hz(500.0)));
        [HZ] clip();
        [HZ] limiter(0.002, 0.05);
        [HZ] lfo2(|t, x| t * x);
        [HZ] envelope2(|t, x| x - t);
        [NOISE, HZ] hold(0.5);
        [NOISE, HZ] limiter_stereo(0.002, 0.05);
        [NOISE, SECONDS] tap(0.001, 0.01);
        [NOISE, SECONDS] tap_linear(0.001, 0.01);
        [NOISE, SECONDS, SHARE] multitap::<U2>(0.001, 0.02);
        [NOISE, SECONDS, SHARE] multitap_linear::<U2>(0.001, 0.02);
        [NOISE, SHARE] reverb_stereo(10.0, 1.0, 0.5);
        [NOISE, SHARE] reverb2_stereo(10.0, 1.0, 0.5, 0.0, lowpole_hz(8000.0));
        [NOISE, SHARE] reverb3_stereo(2.0, 0.5, lowpole_hz(8000.0));
        [NOISE, SHARE] reverb4_stereo(15.0, 1.0);
        [NOISE, SHARE] reverb4_stereo_delays([0.010, 0.011, 0.012, 0.013, 0.014, 0.015, 0.016, 0.017, 0.018, 0.019, 0.020, 0.021, 0.022, 0.023, 0.024, 0.025, 0.026, 0.027, 0.028, 0.029, 0.030, 0.031, 0.032, 0.033, 0.034, 0.035, 0.036, 0.037, 0.038, 0.039, 0.040, 0.041], 1.0);
        [NOISE, SHARE] panner();
        [NOISE, SHARE] rotate(f32::PI / 5.0, 0.8);
        [NOISE, SHARE] mul((2.0, 3.0));
        [NOISE, SHARE] add((0.1, 0.2));
        [NOISE, SHARE] multipass::<U2>();
        [NOISE, SHARE] multisink::<U2>();
        [NOISE, SHARE] multitick::<U2>();
        [NOISE, SHARE] multisplit::<U2, U3>();
        [NOISE, SHARE] allnest(delay(0.001));
        [NOISE, SHARE] oversample(pass() * pass());
        [NOISE, SHARE] fdn::<U2, _>((delay(0.003) | delay(0.005)) * 0.7);
        [NOISE, SHARE] fdn2::<U2, _, _>(delay(0.003) | delay(0.005), mul((0.5, 0.7)));
        [NOISE, SHARE] map(|i: &Frame<f32, U2>| (max(i[0], i[1]), i[0] * 0.5, -i[1]));
        [NOISE, SHARE] lfo3(|t, x, y| t + x * y);
        [NOISE, SHARE] envelope3(|t, x, y| (t * x, y));
        [NOISE, SHARE] lfo_in(|t, i: &Frame<f32, U2>| i[0] + i[1] * t);
        [NOISE, SHARE] envelope_in(|t, i: &Frame<f32, U2>| (i[1], t));
        [NOISE, SHARE] stack(mul(2.0), tick());
        [NOISE, SHARE] sum(mul(2.0), tick());
        [NOISE, SHARE] product(mul(2.0), tick());
        [NOISE, SHARE] thru(lowpole());
        [NOISE, SHARE] stacki::<U2, _, _>(|i| mul(i as f32 + 2.0));
        [NOISE, SHARE] stackf::<U2, _, _>(|x| mul(x + 2.0));
        [NOISE, SHARE] sumi::<U2, _, _>(|i| mul(i as f32 + 2.0));
        [NOISE, SHARE] sumf::<U2, _, _>(|x| mul(x + 2.0));
        [NOISE, SHARE, Q] join::<U3>();
        [NOISE, SHARE, Q] reverse::<U3>();
        [NOISE, SHARE, Q, SECONDS] multijoin::<U2, U2>();
        [NOISE] pipe(mul(2.0), tick());
        [NOISE] bus(mul(2.0), tick());
        [NOISE] branch(mul(2.0), tick());
        [NOISE] pipei::<U3, _, _>(|i| add(i as f32) >> tick());
        [NOISE] busi::<U3, _, _>(|i| add(i as f32) >> tick());
        [NOISE] branchi::<U3, _, _>(|i| add(i as f32) >> tick());
        [NOISE] pipef::<U3, _, _>(|x| mul(1.0 + x) >> tick());
        [NOISE] busf::<U3, _, _>(|x| mul(1.0 + x) >> tick());
        [NOISE] branchf::<U3, _, _>(|x| mul(1.0 + x) >> tick());
        [NOISE] monitor(&shared(0.0), Meter::Rms(0.1));
        [Q] resample(noise().seed(2));
        [] lfo(|t| exp(-10.0 * t));
        [] envelope(|t| (sin_hz(9.0, t), cos_hz(9.0, t), t));
        [] lfo(|t| sin_hz(30.0, t)).interval(0.01);
        [] var(&shared(0.3));
        [] var_fn(&shared(57.0), midi_hz);
        [] timer(&shared(0.0));
    }
}

fn numbers() -> Vec<(&'static str, f64)> {
    numbers! {
        midi_hz(61.5_f32);
        semitone_ratio(61.5_f32);
        db_amp(61.5_f32);
        amp_db(61.5_f32);
        bpm_hz(61.5_f32);
        a_weight(61.5_f32);
        m_weight(61.5_f32);
        dissonance_max(61.5_f32);
        lerp(2.0_f32, 5.0, 0.3_f32);
        xerp(2.0_f32, 5.0, 0.3_f32);
        lerp11(2.0_f32, 5.0, 0.3_f32);
        xerp11(2.0_f32, 5.0, 0.3_f32);
        delerp(2.0_f32, 5.0, 0.3_f32);
        delerp11(2.0_f32, 5.0, 0.3_f32);
        dexerp(2.0_f32, 5.0, 0.3_f32);
        dexerp11(2.0_f32, 5.0, 0.3_f32);
        softmix(2.0_f32, 5.0, 0.3_f32);
        clamp(2.0_f32, 5.0, 0.3_f32);
        spline(1.0_f32, 2.0, 4.0, 3.0, 0.3);
        spline_mono(1.0_f32, 2.0, 4.0, 3.0, 0.3);
        dissonance(3.0_f32, 1.3);
        min(3.0_f32, 1.3);
        max(3.0_f32, 1.3);
        pow(3.0_f32, 1.3);
        sin_hz(3.0_f32, 1.3);
        cos_hz(3.0_f32, 1.3);
        sqr_hz(3.0_f32, 1.3);
        tri_hz(3.0_f32, 1.3);
        abs(-1.3_f32);
        signum(-1.3_f32);
        floor(-1.3_f32);
        ceil(-1.3_f32);
        round(-1.3_f32);
        exp(-1.3_f32);
        exp2(-1.3_f32);
        exp10(-1.3_f32);
        sin(-1.3_f32);
        cos(-1.3_f32);
        tan(-1.3_f32);
        tanh(-1.3_f32);
        atan(-1.3_f32);
        clamp01(-1.3_f32);
        clamp11(-1.3_f32);
        identity(-1.3_f32);
        squared(-1.3_f32);
        cubed(-1.3_f32);
        softsign(-1.3_f32);
        softexp(-1.3_f32);
        mirror(-1.3_f32);
        wrap(-1.3_f32);
        sqrt(0.3_f32);
        log(0.3_f32);
        log2(0.3_f32);
        log10(0.3_f32);
        smooth3(0.3_f32);
        smooth5(0.3_f32);
        smooth7(0.3_f32);
        smooth9(0.3_f32);
        uparc(0.3_f32);
        downarc(0.3_f32);
        sine_ease(0.3_f32);
        rnd1(7);
        rnd2(hash1(7));
        hash2(7) % 1000;
        spline_noise(3, 1.7_f32);
        fractal_noise(3, 4, 0.5, 1.7_f32);
        ease_noise(smooth3, 3, 1.7_f32);
        fractal_ease_noise(|x: f32| x * x, 3, 4, 0.5, 1.7_f32);
        0.3_f32.ln();
        0.3_f32.fract();
        0.3_f32.trunc();
        0.3_f32.recip();
        0.3_f32.cbrt();
        0.3_f32.asin();
        0.3_f32.acos();
        0.3_f32.sinh();
        0.3_f32.cosh();
        2.0_f32.powf(0.3);
        2.0_f32.powi(3);
        2.0_f32.atan2(0.3);
        2.0_f32.hypot(0.3);
        (-2.0_f32).rem_euclid(0.3);
        2.0_f32.mul_add(0.3, 1.0);
        7.0_f32.clamp(1.0, 2.0);
        7.0_f32.log(2.0);
        -2.0_f32.abs();
        7_i32 / 2;
        -7_i32 % 4;
        (1_u64 << 5 | 3) ^ 0x11;
        300_u64 as u8;
        -3.7_f32 as u8;
        -3.7_f32 as i32;
        3_i32.pow(2) / 2;
        std::f32::consts::TAU;
        f32::sqrt(2.0);
        (1.0_f32, 2.5_f32).1;
        [1_u8, 5, 9][2];
        (sqrt(2.0_f32) < 2.0 && (3_u8 <= 2 || exp(1.0_f32) >= 2.0)) as u8;
    }
}

/// Feeds the node, and mixes its outputs with a different weight for each.
fn node_difference(NodeCase { inputs, text, compiled }: NodeCase) -> Result<(), String> {
    let (mut text, mut net) = (format!("({text})"), Net::wrap(compiled));
    if net.outputs() == 0 {
        text = format!("({text} | dc(1))");
        net = net | dc(1.0);
    }
    text += &format!(" >> sumi({}, |i| mul(i + 1))", net.outputs());
    let weight = |output: usize| Net::wrap(Box::new(mul(output as f32 + 1.0)));
    let mix = (1..net.outputs()).fold(weight(0), |sum, output| sum + weight(output));
    let mut sources = Net::new(0, 0);
    for input in inputs {
        sources = sources | build(input)?.net;
    }
    if !inputs.is_empty() {
        text = format!("({}) >> {text}", inputs.join(" | "));
    }
    difference(&text, sources >> net >> mix)
}

#[test]
fn each_node_gives_the_samples_that_it_gives_in_rust() {
    assert_none_differ(nodes().into_iter().map(node_difference));
}

#[test]
fn each_function_gives_the_number_that_it_gives_in_rust() {
    assert_none_differ(numbers().into_iter().map(|(text, expected)| {
        let number =
            Graph::parse(text).and_then(|it| it.number(Variables::default(), Randomness::Lowest));
        match number {
            Ok(it) if (f64::from(it) - expected).abs() <= 1e-5 * expected.abs().max(0.1) => Ok(()),
            other => Err(format!("{text} is {other:?}, not {expected}")),
        }
    }));
}

#[test]
fn every_built_in_is_among_them() {
    let texts =
        nodes().into_iter().map(|case| case.text).chain(numbers().into_iter().map(|it| it.0));
    let words = texts.flat_map(|text| text.split(|c: char| !c.is_alphanumeric() && c != '_'));
    let tested: HashSet<_> = words.chain(NOT_FUNDSPS).collect();
    let is_tested = |signature: &String| {
        let path = signature.split('(').next().unwrap();
        tested.contains(path.rsplit("::").next().unwrap())
    };
    assert_eq!(signatures().filter(|it| !is_tested(it)).collect::<Vec<_>>(), [""; 0]);
}
