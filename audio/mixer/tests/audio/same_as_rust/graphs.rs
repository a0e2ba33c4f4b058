//! Whole graphs, in the styles that people write.

use fundsp::prelude32::*;

use super::{Pin, assert_none_differ, difference};

macro_rules! same_as_rust {
    ($($graph:expr;)*) => {
        assert_none_differ([$(difference(stringify!($graph), Net::wrap(Box::new($graph)))),*])
    };
}

#[test]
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
        (noise().seed(1) | dc(900.0)) >> !lowpole() >> lowpole();
    }
}

#[test]
fn synthesizers() {
    same_as_rust! {
        // Frequency modulation, plain and oversampled
        { let (f, m) = (110.0, 2.0); sine_hz(f).phase(0.0) * f * m + f >> sine().phase(0.0) };
        oversample(sine_hz(220.0).phase(0.0) * 660.0 + 220.0 >> sine().phase(0.25)) * 0.5;
        // Ring modulation
        sine_hz(440.0).phase(0.0) * triangle_hz(31.0).phase(0.5) >> shape(Atan(2.0));
        // Additive
        busi::<U8, _, _>(|i| sine_hz(110.0 * (i + 1) as f32).phase(0.0) * (0.3 / (i + 1) as f32));
        sumi::<U6, _, _>(|i| {
            let level = if i % 2 == 0 { 0.2 } else { 0.05 };
            sine_hz(midi_hz(48.0 + (i / 2 * 7) as f32)).phase(rnd1(i) as f32) * level
        });
        // A supersaw, spread over the stereo field
        sumf::<U5, _, _>(|x| saw_hz(110.0 + 4.0 * x).phase(x) >> pan(lerp(-0.8, 0.8, x))) * 0.2;
        // An acid bass
        (saw_hz(55.0).phase(0.0) | lfo(|t| xerp(200.0, 3000.0, exp(-t * 20.0))).pinned() | dc(0.6))
            >> moog() >> shape(Tanh(2.0));
        // Pulse-width modulation
        lfo(|t| (110.0, lerp11(0.1, 0.9, sin_hz(4.0, t)))).pinned() >> pulse().phase(0.0) * 0.3;
        // An arpeggio
        lfo(|t: f32| {
            let notes = [220.0, 275.0, 330.0, 440.0];
            notes[(t * 32.0) as usize % notes.len()]
        }).pinned() >> triangle().phase(0.0);
        // A chord from a closure
        {
            let voice = |note: f32| organ_hz(midi_hz(note)).phase(0.0) * 0.2;
            voice(57.0) + voice(60.0) + voice(64.0) >> declick()
        };
        // A plucked string in a body
        zero() >> pluck(196.0, 0.6, 0.2).pinned() >> (pass() & resonator_hz(400.0, 8.0) * 0.3);
        // A vowel
        poly_saw_hz(120.0).phase(0.0) >> busi::<U3, _, _>(|i| {
            let (hz, gain) = [(700.0, 1.0), (1200.0, 0.5), (2600.0, 0.2)][i as usize];
            bandpass_hz(hz, 8.0) * gain
        });
        // A keyboard's gate
        lfo(|t| if t > 0.01 && t < 0.08 { 1.0 } else { 0.0 }).pinned()
            >> adsr_live(0.01, 0.02, 0.5, 0.03).pinned() * soft_saw_hz(220.0).phase(0.0);
    }
}

#[test]
fn drums_and_game_effects() {
    same_as_rust! {
        // A kick, a snare and a hat
        (lfo(|t: f32| 48.0 + 100.0 * (-t * 40.0).exp()).pinned() >> sine().phase(0.0))
            * envelope(|t| exp(-t * 9.0)).pinned();
        (white().seed(2) >> bandpass_hz(1800.0, 0.8) & sine_hz(190.0).phase(0.0) * 0.5)
            * envelope(|t: f32| (1.0 - t / 0.12).max(0.0).powi(3)).pinned();
        mls_bits(11).seed(4) * lfo(move |t| exp(-60.0 * (t % 0.05))).pinned() >> highpass_hz(7000.0, 0.7);
        // A coin
        (lfo(|t| if t < 0.06 { 988.0 } else { 1319.0 }).pinned() >> sine().phase(0.0)) * 0.2;
        // A laser
        lfo(|t| xerp(400.0, 60.0, clamp01(t * 5.0))).pinned() >> triangle().phase(0.0) >> split::<U2>();
        // An explosion
        (brown().seed(9) | lfo(|t| 100.0 + 4000.0 * squared(1.0 - t)).pinned()) >> lowpass_q(1.2)
            >> shape(SoftCrush(12.0));
        // Wind
        (pink().seed(3) | lfo(|t| (xerp11(200.0, 900.0, spline_noise(1, t * 8.0)), 3.0)).pinned())
            >> bandpass();
        // A siren that is sampled and held
        (sine_hz(6.0).phase(0.0) | dc(40.0)) >> hold(0.0).pinned() >> map(|i: &Frame<f32, U1>| 300.0 + i[0] * 64.0)
            >> sine().phase(0.0);
        // A bell, struck once
        impulse::<U1>() * 40.0 >> busf::<U4, _, _>(|x| resonator_hz(520.0 + 1900.0 * x * x, 60.0));
        // Stereo from a pair of envelopes
        envelope(|t| (sin_hz(3.0, t), cos_hz(3.0, t))).pinned() * (pink().seed(1) | brown().seed(2));
    }
}

#[test]
fn effect_chains() {
    same_as_rust! {
        // Echoes: dark, and from side to side
        noise().seed(1) >> (pass() & feedback(delay(0.02) >> lowpass_hz(1600.0, 1.0) * 0.6));
        (noise().seed(1) | zero()) >> feedback((delay(0.02) | delay(0.03)) >> reverse() * db_amp(-3.0));
        // A room, with the count of its dry channels inferred
        saw_hz(110.0).phase(0.0) >> pan(0.2) >> (multipass() & 0.2 * reverb_stereo(10.0, 1.0, 0.5));
        // A reverb made by hand
        impulse::<U1>() >> split()
            >> fdn::<U8, _>(stacki::<U8, _, _>(|i| {
                delay(0.01 + 0.002 * i as f32) >> fir((0.2, 0.4, 0.2))
            }))
            >> join();
        // A diffuser
        impulse::<U1>() >> pipei::<U4, _, _>(|i| allnest_c(0.6, delay(0.001 * (2 * i + 3) as f32)));
        // An equalizer and a limiter
        pink().seed(5) * 9.0 >> pipef::<U3, _, _>(|x| bell_hz(xerp(200.0, 5000.0, x), 1.0, db_amp(6.0 - 12.0 * x)))
            >> limiter(0.001, 0.02);
        // A wavefolder
        sine_hz(110.0).phase(0.0) * 3.0 >> shape_fn(|x| if x.abs() > 1.0 { x.signum() * 2.0 - x } else { x });
        // Mid and side
        (noise().seed(1) | noise().seed(2))
            >> map(|f: &Frame<f32, U2>| -> (f32, f32) {
                let (mid, side) = ((f[0] + f[1]) / 2.0, (f[0] - f[1]) / 2.0);
                (mid + side * 0.25, mid - side * 0.25)
            });
        // A wet share in a shared variable
        {
            let wet = shared(0.2);
            wet.set(0.7);
            square_hz(220.0).phase(0.0) >> (pass() & var(&wet) * chorus(0, 0.015, 0.005, 0.5).pinned())
        };
        // A tape that slows down
        lfo(|t| 1.0 - 4.0 * t).pinned() >> resample(sine_hz(440.0).phase(0.0));
        // A filter that follows the level
        noise().seed(7) >> (pass() ^ meter(Meter::Rms(0.005)) * 3000.0 + 200.0) >> lowrez_q(0.3);
    }
}
