//! Problems are located in the file, however its graph is quoted.

use bankshot_audio::{check, warnings};
use bankshot_content::Content;

use crate::content_with;

/// Each problem in one sound file, as `line:column message`.
fn problems(file: &str) -> Vec<String> {
    let problems = check(&content_with(&[("zap", file)]));
    let describe = |problem: &bankshot_content::Problem| {
        assert!(problem.file.ends_with("zap.toml"));
        let (line, column) = problem.position().unwrap();
        format!("{line}:{column} {}", problem.message)
    };
    problems.iter().map(describe).collect()
}

#[test]
fn a_good_sound_has_none() {
    let graph = "sine_hz(520 + 90 * bounces) * ad(0.002, 0.2) >> highpass_hz(200, 0.7)";
    assert_eq!(problems(&format!("length = 0.25\ngraph = {graph:?}")), [""; 0]);
}

#[test]
fn every_kind_of_string_is_followed() {
    for (graph, place) in [
        (r#""noise() * oops""#, "2:20"),
        ("'noise() * oops'", "2:20"),
        ("'''\nnoise() // é \\\n  * oops\n'''", "4:5"),
        (r#""noise()\t\u002A oops""#, "2:26"),
        ("\"\"\"\nnoise() * \\\n    oops\"\"\"", "4:5"),
    ] {
        let file = format!("length = 1\ngraph = {graph}");
        assert_eq!(problems(&file), [format!("{place} unknown name `oops`")], "{graph}");
    }
}

#[test]
fn each_variant_is_reported() {
    let file = "length = 1\nvariants = [\n'a',\n'noise()',\n'b',\n]";
    assert_eq!(problems(file), ["3:2 unknown name `a`", "5:2 unknown name `b`"]);
}

#[test]
fn a_range_that_only_some_plays_pass_is_found() {
    assert_eq!(
        problems("length = 1\ngraph = 'sine_hz(3000 * bounces)'"),
        ["2:18 `hz` is out of range: 30000, with variables at their highest"]
    );
    assert_eq!(
        problems("length = 1\ngraph = 'noise() >> pan(rand(0, 2))'"),
        ["2:25 `position` is out of range: 2, with random numbers at their highest"]
    );
}

#[test]
fn a_filter_swept_past_half_the_sample_rate_is_found() {
    let found = problems("length = 1\ngraph = '(noise() | line(0, 40000, 1)) >> lowpass_q(1)'");
    assert!(found[0].starts_with("2:10 the graph runs away or gives NaN after 0.6"), "{found:?}");
}

#[test]
fn the_number_of_graphs_is_limited() {
    let file = format!("length = 0.01\nvariants = [{}]", "'zero()',".repeat(16));
    let ids: Vec<_> = (0..33).map(|index| format!("many-{index}")).collect();
    let files: Vec<_> = ids.iter().map(|id| (id.as_str(), file.as_str())).collect();
    assert_eq!(check(&content_with(&files[..32])), []);
    assert!(check(&content_with(&files))[0].message.contains("more than 512 graphs"));
}

#[test]
fn a_mistake_in_a_branch_between_the_extremes_is_found() {
    assert_eq!(
        problems("length = 1\ngraph = 'if swing == 1 { nois() } else { pink() }'"),
        ["2:26 unknown name `nois`, with `swing` at 1"]
    );
}

#[test]
fn a_level_is_a_number() {
    let found = problems("length = 1\nlevel = 'noise()'\ngraph = 'pink()'");
    assert_eq!(found, ["2:10 expected a number, found a signal"]);
}

fn warnings_of(id: &str, graph: &str) -> Vec<String> {
    let content = content_with(&[(id, &format!("length = 1\ngraph = '{graph}'"))]);
    warnings(&content.sounds[content.sounds.find(id).unwrap()].file, &content)
}

#[test]
fn a_sound_that_nothing_plays_is_warned_of() {
    assert_eq!(
        warnings_of("fire-blastr", "noise()"),
        ["nothing plays the sound `fire-blastr`; did you mean to replace `fire-blaster`?"]
    );
    assert_eq!(warnings_of("fire-blaster", "noise()"), [""; 0]);
}

#[test]
fn a_variable_that_its_event_never_sets_is_warned_of() {
    assert_eq!(
        warnings_of("bounce", "sine_hz(fill + bounces + health) * var(clock)"),
        ["`fill` is always 0 here, since no event that plays `bounce` sets it"]
    );
}

#[test]
fn no_shipped_sound_is_warned_of() {
    let content = Content::shipped();
    let all = content.sounds.iter().flat_map(|(_, sound)| warnings(&sound.file, &content));
    assert_eq!(all.collect::<Vec<_>>(), [""; 0]);
}
