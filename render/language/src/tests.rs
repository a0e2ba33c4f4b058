use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::Path,
};

use bankshot_content::{Content, ContentKind, Sources};
use bankshot_gfx::is_in_bundled_font;
use fluent_bundle::{FluentError, FluentResource, resolver::ResolverError};

use super::{
    content::SHIPPED_TEXT,
    language::{messages, resources},
    *,
};

fn keys(language: Language) -> Vec<String> {
    let keys_of =
        |resource| messages(&resource).map(|it| it.id.name.to_owned()).collect::<Vec<_>>();
    resources(language).flat_map(keys_of).collect()
}

/// The source files under these folders of the workspace, less their comments.
fn code(folders: &[&str]) -> String {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let mut paths: Vec<_> = folders.iter().map(|folder| root.join(folder)).collect();
    let mut code = String::new();
    while let Some(path) = paths.pop() {
        if path.is_dir() && !path.ends_with("render/language") {
            paths.extend(fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()));
        } else if path.extension().is_some_and(|extension| extension == "rs" || extension == "toml")
        {
            let text = fs::read_to_string(path).unwrap();
            for line in text.lines().map(str::trim_start).filter(|line| !line.starts_with("//")) {
                // A backslash carries a string on to the next line.
                code += line.strip_suffix('\\').unwrap_or(line);
            }
        }
    }
    code.replace("\\\"", "\"")
}

/// The variables that each message asks for when it is given none.
fn variables(language: Language) -> BTreeMap<String, BTreeSet<String>> {
    let mut bundle = fluent_bundle::FluentBundle::new(vec![language.code().parse().unwrap()]);
    for resource in resources(language) {
        bundle.add_resource(resource).expect("no key is given twice");
    }
    let asked_by = |key: String| {
        let mut errors = Vec::new();
        let pattern = bundle.get_message(&key).unwrap().value().unwrap();
        bundle.format_pattern(pattern, None, &mut errors);
        let name = |error| match error {
            FluentError::ResolverError(ResolverError::Reference(kind)) => format!("{kind:?}"),
            other => panic!("{key}: {other}"),
        };
        let names = errors.into_iter().map(name).collect();
        (key, names)
    };
    keys(language).into_iter().map(asked_by).collect()
}

#[test]
fn a_browser_has_its_own_words_in_every_language_and_none_names_a_command() {
    let reworded = |language| -> Vec<String> {
        let keys_of = |resource| {
            let has_words = |it: &&fluent_syntax::ast::Message<&str>| {
                it.attributes.iter().any(|it| it.id.name == language::BROWSER_ATTRIBUTE)
            };
            Vec::from_iter(messages(&resource).filter(has_words).map(|it| it.id.name.to_owned()))
        };
        let mut keys = Vec::from_iter(resources(language).flat_map(keys_of));
        keys.sort();
        keys
    };
    for language in Language::all() {
        assert_eq!(reworded(language), reworded(Language::ENGLISH));
    }
    use_browser_wording();
    // A browser has no doctor, no sound studio and no window of its own that could fail.
    let is_shown =
        |key: &String| !["doctor-", "studio-", "failure-"].iter().any(|it| key.starts_with(it));
    for key in keys(Language::ENGLISH).into_iter().filter(is_shown) {
        let words = message(&key, None);
        for untrue in ["`bankshot", " --", "packs folder", "settings.toml", "F5"] {
            assert!(!words.contains(untrue), "{key} = {words}");
        }
    }
}

#[test]
fn every_language_has_every_message_with_the_same_variables() {
    let english = variables(Language::ENGLISH);
    assert!(Language::all().count() > 1);
    for language in Language::all() {
        for text in language.files() {
            FluentResource::try_new(text.unwrap()).map_err(|(_, errors)| errors).unwrap();
        }
        let own = variables(language);
        let keys = english.keys().chain(own.keys());
        let unlike: BTreeSet<_> = keys.filter(|&key| english.get(key) != own.get(key)).collect();
        assert!(unlike.is_empty(), "{language:?} differs from English in {unlike:?}");
    }
}

#[test]
fn every_key_that_is_used_exists_and_none_is_unused() {
    let code = code(&["app", "render", "tools"]);
    let calls = code.split("tr!(").skip(1).filter_map(|call| call.strip_prefix('"'));
    let used = calls.filter_map(|call| Some(call.split_once('"')?.0.to_owned()));
    // `include_str!(` ends in the same letters.
    let used: BTreeSet<_> = used.filter(|key| !key.contains('.')).collect();
    let is_keyed = |key: &String| !key.starts_with("data-");
    let given: BTreeSet<_> = keys(Language::ENGLISH).into_iter().filter(is_keyed).collect();
    let (missing, unused) = (&used - &given, &given - &used);
    assert!(missing.is_empty() && unused.is_empty(), "missing: {missing:?}, unused: {unused:?}");
}

#[test]
fn every_shipped_name_has_a_message_and_no_other_has() {
    let mut shown = BTreeSet::new();
    for file in Sources::shipped().files() {
        let mut teams = ["first-team", "second-team"].into_iter();
        // The names of a piece's sections and layers are ids, as those of sounds are.
        let text = match file.kind {
            ContentKind::Music => file.text.split("\n[[").next().unwrap(),
            _ => &file.text,
        };
        for (field, rest) in text.lines().filter_map(|line| line.split_once(" = \"")) {
            let captions = file.text.split_once("[captions]").unwrap_or_default().1;
            let is_caption = captions.contains(&format!("{field} = \"{rest}"));
            let field = match field {
                "name" if file.kind == ContentKind::Tuning => teams.next().unwrap(),
                "name" | "summary" | "price" | "hint" => field,
                // An object's captions are the keys after its sounds. `report` is for the command line.
                _ if file.kind == ContentKind::Object && field != "report" && is_caption => field,
                _ => continue,
            };
            let (text, _) = rest.split_once('"').unwrap();
            shown.insert(format!("data-{}-{}-{field} = {text}", file.kind.folder(), file.id));
        }
    }
    // The lesson brings content files of its own.
    let shipped = SHIPPED_TEXT.iter().filter(|(key, _)| !key.contains("-lesson-"));
    let given = shipped.map(|(key, text)| format!("{key} = {text}")).collect();
    let (missing, unused) = (&shown - &given, &given - &shown);
    assert!(missing.is_empty() && unused.is_empty(), "missing: {missing:?}, unused: {unused:?}");
}

#[test]
fn a_name_is_translated_by_its_id_unless_a_pack_has_changed_it() {
    Language::matching("es").unwrap().set_current();
    let skills = Content::shipped().skills;
    assert_eq!(crate::tr_content!(skills[skills.find("easy").unwrap()], name), "Fácil");
    assert_eq!(content_text(ContentKind::Skill, "easy", "name", "Hard"), "Hard");
    assert_eq!(content_text(ContentKind::Skill, "from-a-pack", "name", "Easy"), "Easy");
    assert_eq!(stored_content_name(ContentKind::Skill, "Easy"), "Fácil");
    assert_eq!(stored_content_name(ContentKind::Map, "Easy"), "Easy");
}

#[test]
fn the_bundled_font_has_every_letter_of_every_language() {
    let text: String = Language::all().flat_map(Language::files).map(Result::unwrap).collect();
    let letters: BTreeSet<_> = text.chars().collect();
    for letter in letters {
        assert!(is_in_bundled_font(&letter.to_string()), "{letter} is missing");
    }
}

#[test]
fn a_locale_is_matched_by_its_language_alone() {
    let code = |locale| Language::matching(locale).map(Language::code);
    assert_eq!(["es_ES.UTF-8", "ES-419", "en"].map(code), [Some("es"), Some("es"), Some("en")]);
    assert_eq!(["est", "C", ""].map(code), [None; 3]);
}
