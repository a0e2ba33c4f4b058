//! The language against the source of the fundsp that the game is built with.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use bankshot_audio::graph::{Graph, GraphError, REFUSED, Randomness, Variables, signatures};

fn fundsp_folder() -> PathBuf {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["metadata", "--offline", "--format-version=1", "--filter-platform=host-tuple"]);
    let output = cargo.current_dir(env!("CARGO_MANIFEST_DIR")).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let metadata: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    let mut packages = metadata["packages"].as_array().unwrap().iter();
    let fundsp = packages.find(|package| package["name"] == "fundsp").unwrap();
    Path::new(fundsp["manifest_path"].as_str().unwrap()).with_file_name("src")
}

fn functions(source: &str) -> Vec<&str> {
    let declarations = source.lines().filter_map(|line| line.strip_prefix("pub fn "));
    declarations.filter_map(|rest| rest.split(['<', '(']).next()).collect()
}

fn build(text: &str) -> Result<(), GraphError> {
    Graph::parse(text)?.build(Variables::default(), Randomness::Lowest).map(drop)
}

#[test]
fn each_function_of_the_prelude_is_supported_or_refused_with_a_reason() {
    let folder = fundsp_folder();
    let sources =
        ["prelude32.rs", "math.rs"].map(|it| fs::read_to_string(folder.join(it)).unwrap());
    let names = sources.each_ref().map(|source| functions(source)).concat();
    assert!(names.len() > 250, "only {} functions were found", names.len());

    let signatures: Vec<_> = signatures().collect();
    let is_supported = |name: &str| signatures.iter().any(|it| it.starts_with(&format!("{name}(")));
    let is_refused = |name: &str| REFUSED.iter().any(|&(refused, _)| refused == name);
    let in_neither_or_both: Vec<_> =
        names.iter().filter(|name| is_supported(name) == is_refused(name)).collect();
    assert_eq!(in_neither_or_both, [&""; 0]);

    for (name, reason) in REFUSED {
        assert!(names.contains(&name), "fundsp no longer has `{name}`");
        let error = build(&format!("{name}()")).unwrap_err();
        assert_eq!(
            (error.message, &*error.help),
            (format!("fundsp's `{name}` is left out"), reason)
        );
    }
}

#[test]
fn every_example_of_the_prelude_builds_as_written_unless_it_is_refused() {
    let source = fs::read_to_string(fundsp_folder().join("prelude32.rs")).unwrap();
    let comments: Vec<_> = source.lines().filter_map(|line| line.strip_prefix("///")).collect();
    let comments = comments.join("\n");
    let examples: Vec<_> = comments.split("```").skip(1).step_by(2).collect();
    assert!(examples.len() > 60, "only {} examples were found", examples.len());

    let mut failures = Vec::new();
    for example in &examples {
        let fed = |inputs: usize| build(&format!("multizero({inputs}) >> {{ {example} }}"));
        if let Err(error) = build(example)
            && (1..=3).all(|inputs| fed(inputs).is_err())
        {
            failures.push(error.message);
        }
    }
    assert_eq!(failures, ["fundsp's `resynth` is left out"], "of {}", examples.len());
}
