//! A bad graph gets an error that points at the mistake. It never gets a panic.

use bankshot_audio::Synth;
use bankshot_audio::graph::{BuiltGraph, Graph, GraphError, Randomness, Variables, signatures};

fn build(text: &str) -> Result<BuiltGraph, GraphError> {
    Graph::parse(text)?.build(Variables::default(), Randomness::Lowest)
}

fn error(text: &str) -> GraphError {
    build(text).err().unwrap_or_else(|| panic!("{text} was accepted"))
}

/// The part of `marked` between « and » is where the error must point.
#[track_caller]
fn check(marked: &str, message: &str, help: &str) {
    let text = marked.replace(['«', '»'], "");
    let error = error(&text);
    let (start, end) = (error.span.start, error.span.end);
    assert_eq!(format!("{}«{}»{}", &text[..start], &text[start..end], &text[end..]), marked);
    assert!(error.message.contains(message) && error.help.contains(help), "{error:?}");
}

#[test]
fn bad_syntax() {
    check("«»", "found the end", "sine_hz(440)");
    check("sine_hz«(»440", "never closed", "`)`");
    check("sine_hz(440)«)»", "expected an operator", "remove it");
    check("sine_hz(«440hz»)", "not a number", "no unit");
    check("noise() * «.»5", "expected a number", "`0.5`");
    check("noise() «>» pan(0)", "for numbers", "`>>`");
    check("noise() «×» 2", "unexpected `×`", "operators");
    check("let a = noise() «a»", "expected `;`", "`let`");
}

#[test]
fn bad_names_and_arguments() {
    check("noise() >> «lowpas_hz»(800, 1)", "unknown name", "`lowpass_hz`");
    check("sine_hz(«bonuces»)", "unknown name", "`bounces`");
    check("sine_hz(«velocity»)", "unknown name", "bounces, fill");
    check("«noise» * 2", "has to be called", "`noise()`");
    check("let f = |x| «f»(x); f(1)", "unknown name", "");
    check("noise() >> «lowpass_hz(800)»", "1 argument", "`lowpass_hz(hz, q)`");
    check("noise() >> lowpass_hz(«24000 + 1», 1)", "out of range", "1 to 20000");
    check("noise() >> delay(«-1»)", "out of range", "0 to 30");
    check("noise().«phase»(0)", "no setting", "`.seed(…)`");
    check("sine_hz(«440 / bounces»)", "inf", "division by zero");
    check("sine_hz(«ad(0, 1)»)", "found a signal", ">> sine()");
    check("«440» >> sine()", "found a number", "`dc(…)`");
}

#[test]
fn a_hint_never_offers_another_sound() {
    check("noise() >> «bandstop_hz»(800, 1)", "unknown name", "lists every node");
    check("noise() >> «midpass_hz»(800, 1)", "unknown name", "lists every node");
    check("dc(«rnd»(1))", "unknown name", "`rand` or `rnd1` or `rnd2`");
}

#[test]
fn bad_rust() {
    check("dc(if own { 1 }«)»", "expected `else`", "needs an `else`");
    check("«noise()»; pink()", "never used", "operator");
    check("let a = noise(); a «=» a * 2; a", "expected an operator", "another `let`");
    check("«for» i in 0..3 { noise() }", "no `for`", "`busi`");
    check("(1«..»4).map(|i| sine_hz(i))", "no ranges", "`sumi(3");
    check("«Net::new»(0, 1)", "unknown name", "operators");
    check("noise() >> shape(«Shape::Tanh»(2.0))", "unknown name", "`shape(Tanh(2))`");
    check("noise() >> «lowpass(1000.0, 1.0)»", "2 arguments", "`lowpass_hz(hz, q)`");
    check("dc(«SPEED»)", "unknown name", "did you mean `speed`");
    check("noise() >> «split()»", "how many channels", "`split::<U2>()`");
    check("noise() >> lfo2(«|t| t»)", "2 parameters", "`lfo2` `|t, x|`");
    check("dc([1, 2][«2»])", "no part 2", "starts over");
    check("dc(1 as «float»)", "not a type", "`f32`");
    check("noise() >> tap(0.2, «0.1»)", "out of range", "0.2 to 30");
    check("noise() >> dlowpass_hz(«2», 800, 1)", "expected a shaper", "`Tanh(2)`");
    check("var(«speed * 2»)", "expected a variable", "`var(speed) * 2`");
    check("split(3) >> fdn(«multitick(3)»)", "diffuse 3 channels", "2, 4, 8");
    check("lfo(|t| sine_hz(«t»))", "formula of time", "pipe the `lfo` in");
}

#[test]
fn bad_connections() {
    check("(noise() | noise()) «>>» lowpole_hz(9)", "2 outputs piped into 1 input", "join");
    check("noise() «>>» ad(0, 1)", "piped into 0 inputs", "`*`");
    check("(noise() >> pan(0)) «*» ad(0, 1)", "2 outputs with 1 output", "pan(0)");
    check("noise() «&» pass()", "cannot bus", "same inputs");
    check("noise() «^» pass()", "cannot branch", "as many inputs");
    check("feedback(«pan(0)»)", "2 outputs back to 1 input", "delay");
    check("«lowpole_hz(9)»", "1 input", "source");
    check("«dc((1, 2, 3))»", "3 outputs", "stereo");
}

#[test]
fn limits_are_exact() {
    let nodes = |count: usize| format!("dc(1){}", " * 1".repeat(count - 1));
    assert!(build(&nodes(512)).is_ok());
    assert!(error(&nodes(513)).message.contains("512 nodes"));

    let nested = |depth: usize| format!("{}noise(){}", "(".repeat(depth), ")".repeat(depth));
    assert!(build(&nested(64)).is_ok());
    assert!(error(&nested(65)).message.contains("64 deep"));
}

#[test]
fn a_short_text_cannot_ask_for_much() {
    let repeated = |first: &str, each: &str, last: &str| first.to_owned() + &each.repeat(80) + last;
    for (text, limit) in [
        (repeated("let a = noise();", "let a = a + a;", "a"), "512 nodes"),
        (repeated("let f = |x| x;", "let f = |x| f(x);", "dc(f(1))"), "64 deep"),
        (format!("let f = |x| x; {} dc(f(1))", "let f = |x| f(x) + f(x);".repeat(30)), "steps"),
        (format!("let f = |x| x + x; lfo(|t| {}t{})", "f(".repeat(9), ")".repeat(9)), "terms"),
        (repeated("noise()", " >> delay(1)", ""), "delay lines"),
        (repeated("dc((0, 0))", " >> reverb_stereo(1, 1, 0)", ""), "ns a sample"),
        (repeated("noise()", " | noise()", ""), "32 channels"),
        ("busi(128, |i| busi(128, |j| noise()))".to_owned(), "512 nodes"),
        ("dc(sumi(128, |i| sumi(128, |j| i + j)))".to_owned(), "steps"),
        ("busi(129, |i| noise())".to_owned(), "out of range"),
        ("noise() >> pipei(11, |i| delay(1))".to_owned(), "delay lines"),
        ("dc((0, 0)) >> reverb2_stereo(10, 1, 0, 0, delay(1))".to_owned(), "delay lines"),
        (format!("{}noise(){}", "oversample(".repeat(9), ")".repeat(9)), "ns a sample"),
        (
            "dc(1) >> resample(dc(1) >> resample(dc(1) >> resample(noise())))".to_owned(),
            "512 nodes",
        ),
        ("noise() >> multisplit(1, 32) >> multisplit(32, 32)".to_owned(), "32 channels"),
        ("let f = |g| g(g); f(f)".to_owned(), "64 deep"),
        (format!("dc({}0{})", "[0][".repeat(80), "]".repeat(80)), "64 deep"),
        ("-".repeat(16_000), "64 deep"),
        (" ".repeat(20_000), "bytes"),
    ] {
        assert!(error(&text).message.contains(limit), "{limit}: {:?}", error(&text));
    }
}

/// A call of any built-in, with numbers at and beyond the edges of the usual ranges.
fn random_call(rng: &mut fastrand::Rng, signatures: &[String]) -> String {
    const NUMBERS: [&str; 12] =
        ["0", "1", "1", "2", "0.5", "0.01", "20", "-1", "10000", "20000", "1e-40", "1e39"];
    let (name, parameters) = rng.choice(signatures).unwrap().split_once('(').unwrap();
    let count = if parameters == ")" { 0 } else { parameters.split(',').count() };
    let arguments: Vec<_> = (0..count).map(|_| rng.choice(NUMBERS).unwrap()).collect();
    format!("{name}({})", arguments.join(", "))
}

fn random_graph(rng: &mut fastrand::Rng, signatures: &[String], depth: u32) -> String {
    const SOURCES: [&str; 4] = ["noise()", "dc(1e39)", "lfo(|t| t / t / t)", "dc((1e39, -5))"];
    const OPERATORS: [&str; 9] = [">>", ">>", ">>", "+", "-", "*", "&", "^", "|"];
    let (shape, operator) = (rng.u32(..2 + depth.min(1) * 8), rng.choice(OPERATORS).unwrap());
    let mut part = || random_graph(rng, signatures, depth - 1);
    match shape {
        0 => rng.choice(SOURCES).unwrap().to_owned(),
        1 | 2 => random_call(rng, signatures),
        3 => format!("!{}", part()),
        4 => format!("feedback({})", part()),
        _ => format!("({} {operator} {})", part(), part()),
    }
}

#[test]
fn random_graphs_play_or_are_refused_with_a_span_in_their_text() {
    let signatures: Vec<_> = signatures().collect();
    let mut rng = fastrand::Rng::with_seed(7);
    let mut played = 0;
    for _ in 0..20_000 {
        let mut text = random_graph(&mut rng, &signatures, 2);
        if rng.u8(..4) == 0 {
            let at = rng.usize(..text.len());
            text.replace_range(at..=at, rng.choice(["", "é", "(", "|", ".", ",", "//"]).unwrap());
        }
        match build(&text) {
            Ok(patch) => {
                played += usize::from(!Synth::of_patch(patch, 0.003).render().is_empty());
            }
            Err(error) => assert!(text.get(error.span.range()).is_some(), "{text}: {error:?}"),
        }
    }
    assert!(played > 1000, "only {played} graphs were valid");
}
