//! `cargo xtask schemas` has a real validator judge the schemas. These need no other program.

use serde_json::{Value, json};

use super::*;
use crate::cli::Cli;

fn schema_of(kind: ContentKind) -> Value {
    FileKind::Content(kind).schema(&Sources::shipped(), &[])
}

fn collect_undescribed(shape: &ValueShape, path: &str, found: &mut Vec<String>) {
    match shape {
        ValueShape::Table(keys) => {
            for key in keys.iter().filter(|key| key.value != ValueShape::Unknown) {
                let path = format!("{path}.{}", key.name);
                if matches!(&*key.about, "" | "In seconds.") {
                    found.push(path.clone());
                }
                collect_undescribed(&key.value, &path, found);
            }
        }
        ValueShape::List { item, .. } => collect_undescribed(item, path, found),
        _ => {}
    }
}

fn collect_unknown(file: &Value, schema: &Value, path: &str, found: &mut Vec<String>) {
    for item in file.as_array().into_iter().flatten() {
        collect_unknown(item, &schema["items"], path, found);
    }
    for (key, value) in file.as_object().into_iter().flatten() {
        let path = format!("{path}.{key}");
        match schema["properties"].get(key) {
            Some(inner) => collect_unknown(value, inner, &path, found),
            None if schema["additionalProperties"].is_object() => {}
            None => found.push(path),
        }
    }
}

#[test]
fn every_key_is_described() {
    let mut found = Vec::new();
    for kind in FileKind::all().filter(|&kind| kind != FileKind::Content(ContentKind::Music)) {
        let keys = kind.shape(&Sources::shipped(), &Cli::host_flags()).keys;
        collect_undescribed(&ValueShape::Table(keys), kind.word(), &mut found);
    }
    assert!(found.is_empty(), "give each a doc comment, or an `about`: {found:#?}");
}

#[test]
fn every_key_of_a_shipped_file_is_in_its_schema() {
    let (sources, mut found) = (Sources::shipped(), Vec::new());
    for &kind in ContentKind::ALL {
        let schema = schema_of(kind);
        for file in sources.files().filter(|file| file.kind == kind) {
            collect_unknown(
                &toml::from_str(&file.text).unwrap(),
                &schema,
                &file.label(),
                &mut found,
            );
        }
    }
    assert_eq!(found, [""; 0]);
}

#[test]
fn a_key_has_its_readers_range_and_default() {
    let radius = &schema_of(ContentKind::Weapon)["properties"]["radius"];
    let numbers = [&radius["minimum"], &radius["maximum"], &radius["default"]];
    assert_eq!(numbers, [&json!(0.01), &json!(0.44), &json!(0.15)]);
    let tuning = schema_of(ContentKind::Tuning);
    assert_eq!(tuning["properties"]["orb"]["properties"]["top_speed"]["default"], 7);
    assert_eq!(tuning.get("allOf"), None, "a pack's tuning needs no key");
}

#[test]
fn keys_and_ranges_that_depend_on_another_key_are_found() {
    let wall = &schema_of(ContentKind::Map)["properties"]["walls"]["items"];
    assert!(["pivot", "period", "size"].iter().all(|key| wall["properties"][key].is_object()));
    assert_eq!(wall["required"], json!(["center"]));
    assert_eq!(schema_of(ContentKind::Object)["properties"]["radius"]["maximum"], 50);
    let power_up = schema_of(ContentKind::PowerUp);
    let is_shield = |case: &&Value| case["if"]["properties"]["effect"]["const"] == "shield";
    let shield = power_up["allOf"].as_array().unwrap().iter().find(is_shield).unwrap();
    assert_eq!(shield["then"]["properties"]["amount"]["maximum"], 9);
}

#[test]
fn every_numeric_flag_of_a_host_has_a_range() {
    let flags = Cli::host_flags();
    let schema = FileKind::Host.schema(&Sources::default(), &flags);
    let is_numeric = |flag: &&Arg| {
        let name = flag.get_value_names().map_or("", |names| &names[0]);
        matches!(name, "N" | "SECONDS" | "POINTS" | "PERCENT" | "MS" | "MB")
    };
    for flag in flags.iter().filter(is_numeric) {
        assert!(schema["properties"][flag.get_long().unwrap()]["minimum"].is_number(), "{flag}");
    }
}
