//! What cargo knows about the workspace.

use std::{
    collections::BTreeSet,
    fs,
    path::{Path, PathBuf},
    process::Command,
};

/// The folder that holds the workspace's Cargo.toml.
pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).unwrap()
}

/// The first file of every library, binary, test, example and benchmark.
pub fn crate_roots() -> Vec<PathBuf> {
    let metadata = cargo(&["metadata", "--no-deps", "--format-version=1"]);
    let metadata: serde_json::Value = serde_json::from_str(&metadata).unwrap();
    let packages = metadata["packages"].as_array().unwrap();
    let targets = packages.iter().flat_map(|package| package["targets"].as_array().unwrap());
    targets.map(|target| target["src_path"].as_str().unwrap().into()).collect()
}

/// The names of all the crates that `cargo tree` lists when it is given `flags`.
pub fn dependencies(flags: &[&str]) -> BTreeSet<String> {
    let tree = cargo(&[&["tree", "--prefix=none"], flags].concat());
    tree.lines().filter_map(|line| line.split_whitespace().next()).map(str::to_owned).collect()
}

/// The path from the root, and the text, of every Rust file under `folder`.
pub fn rust_files(folder: &str) -> Vec<(PathBuf, String)> {
    let mut files = Vec::new();
    let mut pending = vec![root().join(folder)];
    assert!(pending[0].is_dir(), "there is no folder {folder}");
    while let Some(path) = pending.pop() {
        if path.is_dir() && !path.ends_with("node_modules") && !path.ends_with("target") {
            pending.extend(fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()));
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            let text = fs::read_to_string(&path).unwrap();
            files.push((path.strip_prefix(root()).unwrap().to_owned(), text));
        }
    }
    files.sort();
    files
}

fn cargo(args: &[&str]) -> String {
    let mut command = Command::new(env!("CARGO"));
    command.args(args).arg("--frozen").current_dir(root());
    // This setting would give each package the features that any other asks for.
    command.env_remove("CARGO_RESOLVER_FEATURE_UNIFICATION");
    let output = command.output().expect("cannot start cargo");
    let errors = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "cargo {args:?} failed; try `cargo fetch`\n{errors}");
    String::from_utf8(output.stdout).unwrap()
}
