//! Finds attributes and `cfg` conditions in Rust source. Comments and strings do not count.

use proc_macro2::{TokenStream, TokenTree};

/// Whether `source` turns off the `dead_code` lint, directly, by its group or under a `cfg_attr`.
pub fn allows_dead_code(source: &str) -> bool {
    names_with_callers(source).iter().any(|(name, callers)| {
        matches!(name.as_str(), "dead_code" | "unused")
            && callers.last().is_some_and(|caller| caller == "allow" || caller == "expect")
    })
}

/// The names in `source` by which it asks which platform it is built for.
pub fn platform_conditions(source: &str) -> Vec<String> {
    let is_platform =
        |name: &str| name.starts_with("target_") || matches!(name, "windows" | "unix");
    let mut found = Vec::new();
    for (name, callers) in names_with_callers(source) {
        let is_condition = callers.iter().any(|caller| caller.starts_with("cfg"));
        if name == "IS_WEB" || (is_condition && is_platform(&name)) {
            found.push(name);
        }
    }
    found
}

/// Each identifier, with the names before the brackets around it: in `cfg(not(unix))`, `unix` has
/// `cfg` and `not`.
fn names_with_callers(source: &str) -> Vec<(String, Vec<String>)> {
    let mut names = Vec::new();
    let mut pending = vec![(source.parse::<TokenStream>().unwrap(), Vec::new())];
    while let Some((tokens, callers)) = pending.pop() {
        let mut previous = String::new();
        for token in tokens {
            match token {
                TokenTree::Ident(name) => {
                    previous = name.to_string();
                    names.push((previous.clone(), callers.clone()));
                }
                TokenTree::Group(group) => {
                    let mut callers = callers.clone();
                    callers.push(std::mem::take(&mut previous));
                    pending.push((group.stream(), callers));
                }
                TokenTree::Punct(mark) if mark.as_char() == '!' => {}
                _ => previous.clear(),
            }
        }
    }
    names
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_to_allow_dead_code_is_found() {
        assert!(allows_dead_code("#![allow(clippy::all, dead_code)]"));
        assert!(allows_dead_code("#[cfg_attr(unix, expect(dead_code))] fn f() {}"));
        assert!(allows_dead_code("#[allow(unused)] fn f() {}"));
        assert!(!allows_dead_code("// allow(dead_code)\n#[deny(dead_code)] fn f(unused: u8) {}"));
    }

    #[test]
    fn a_platform_counts_only_in_a_condition() {
        let source = r#"#[cfg(all(test, not(target_family = "wasm")))] fn f() {}"#;
        assert_eq!(platform_conditions(source), ["target_family"]);
        assert_eq!(
            platform_conditions("fn f() { cfg!(windows) || IS_WEB }"),
            ["IS_WEB", "windows"]
        );
        assert_eq!(platform_conditions("#[cfg(test)] fn f() { target_x.windows(2) }"), [""; 0]);
    }
}
