//! Writes a file's shape as a JSON Schema, in draft 7, which editors know best.

use bankshot_content::{FileShape, KeyShape, ShapeCase, ValueShape};
use serde_json::{Map, Value, json};

/// JSON's readers hold whole numbers exactly up to here. A limit beyond it is as good as none.
const LARGEST_LIMIT: f64 = (1_u64 << 53) as f64;

pub(super) fn schema(title: &str, file: &FileShape) -> Value {
    let mut schema = table(&file.keys, false);
    schema["$schema"] = json!("http://json-schema.org/draft-07/schema#");
    schema["title"] = json!(title);
    let mut conditions: Vec<_> = file.cases.iter().map(case).collect();
    let required = required(&file.keys);
    if !required.is_empty() {
        conditions
            .push(json!({ "if": { "required": ["extends"] }, "else": { "required": required } }));
    }
    if !conditions.is_empty() {
        schema["allOf"] = conditions.into();
    }
    schema
}

fn case(ShapeCase { key, word, narrowed }: &ShapeCase) -> Value {
    let limits: Map<_, _> =
        narrowed.iter().map(|it| (it.name.clone(), value(&it.value, false))).collect();
    json!({
        "if": { "properties": { key: { "const": word } }, "required": [key] },
        "then": { "properties": limits },
    })
}

fn required(keys: &[KeyShape]) -> Vec<&str> {
    keys.iter().filter(|key| key.is_required).map(|key| key.name.as_str()).collect()
}

/// Only a table that `is_in_list` must be complete. Any other may take keys from a base.
fn table(keys: &[KeyShape], is_in_list: bool) -> Value {
    let allowed = keys.iter().filter(|key| key.value != ValueShape::Unknown);
    let properties: Map<_, _> =
        allowed.map(|key| (key.name.clone(), property(key, is_in_list))).collect();
    let mut schema =
        json!({ "type": "object", "properties": properties, "additionalProperties": false });
    if is_in_list && !required(keys).is_empty() {
        schema["required"] = required(keys).into();
    }
    schema
}

fn property(key: &KeyShape, is_in_list: bool) -> Value {
    let mut schema = value(&key.value, is_in_list);
    // An editor's tooltip shows nothing but the description.
    let mut sentences = vec![key.about.clone()];
    sentences.extend(limits_in_words(&key.value));
    if let Some(default) = &key.default {
        schema["default"] = match default.as_float() {
            Some(float) => number(float),
            None => json!(default),
        };
        if !default.is_array() && default.as_str() != Some("") {
            sentences.push(format!("Default: {}.", schema["default"]));
        }
    }
    schema["description"] = sentences.join(" ").trim().into();
    schema
}

fn limits_in_words(shape: &ValueShape) -> Option<String> {
    match shape {
        ValueShape::Number { range, .. }
            if *range.end() < LARGEST_LIMIT && range.start() < range.end() =>
        {
            Some(format!("From {} to {}.", range.start(), range.end()))
        }
        // `maxLength` would count a letter's accents, and the parts of an emoji.
        ValueShape::Line(most) if *most > 1 => Some(format!("Up to {most} characters.")),
        _ => None,
    }
}

fn value(shape: &ValueShape, is_in_list: bool) -> Value {
    match shape {
        ValueShape::Unknown => json!({}),
        ValueShape::Flag => json!({ "type": "boolean" }),
        ValueShape::Number { range, is_whole } => {
            let mut schema = json!({ "type": if *is_whole { "integer" } else { "number" } });
            for (name, limit) in [("minimum", *range.start()), ("maximum", *range.end())] {
                if limit.abs() < LARGEST_LIMIT {
                    schema[name] = number(limit);
                }
            }
            schema
        }
        ValueShape::Text | ValueShape::Line(_) => json!({ "type": "string" }),
        ValueShape::Color => json!({ "type": "string", "pattern": "^#?[0-9a-fA-F]{6}$" }),
        ValueShape::Choice(words) => json!({ "type": "string", "enum": words }),
        ValueShape::Id(known) => json!({ "type": "string", "anyOf": [{ "enum": known }, {}] }),
        ValueShape::List { length, item } => {
            let mut schema =
                json!({ "type": "array", "items": value(item, true), "minItems": length.start() });
            if *length.end() < usize::MAX {
                schema["maxItems"] = json!(length.end());
            }
            schema
        }
        ValueShape::Table(keys) => table(keys, is_in_list),
        ValueShape::AnyKeys(each) => {
            json!({ "type": "object", "additionalProperties": value(each, is_in_list) })
        }
        ValueShape::Either(shapes) => {
            let schemas: Vec<_> = shapes.iter().map(|shape| value(shape, is_in_list)).collect();
            json!({ "anyOf": schemas })
        }
    }
}

fn number(number: f64) -> Value {
    if number.fract() == 0.0 { json!(number as i64) } else { json!(number) }
}
