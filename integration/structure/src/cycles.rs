//! Finds the files of a crate that import each other in circles.
//!
//! File A imports file B when it names an item that B defines, by `use` or by path, through any
//! re-export. `mod` lines and `pub use` are not imports, and neither is calling a method.

use std::{
    collections::{BTreeMap, BTreeSet},
    fmt,
    path::{Path, PathBuf},
};

use pathfinding::directed::strongly_connected_components::strongly_connected_components;

use crate::{modules::parse_crate, resolve::Resolver, workspace};

/// The names that one file imports from another, for each such pair of files.
type Imports = BTreeMap<(PathBuf, PathBuf), BTreeSet<String>>;

/// The imports among some files, each of which leads to all the others.
pub struct ImportCycle(Imports);

/// The cycles in the crate that starts at `root_file`.
pub fn import_cycles(root_file: &Path) -> Vec<ImportCycle> {
    let imports = imports(root_file);
    let files: Vec<_> = imports.keys().map(|(from, _)| from).collect();
    let imported_by = |&file: &&PathBuf| -> Vec<_> {
        imports.keys().filter(|(from, _)| from == file).map(|(_, to)| to).collect()
    };
    let mut cycles = Vec::new();
    for group in strongly_connected_components(&files, imported_by) {
        if group.len() > 1 {
            let mut within = imports.clone();
            within.retain(|(from, to), _| group.contains(&from) && group.contains(&to));
            cycles.push(ImportCycle(within));
        }
    }
    cycles
}

fn imports(root_file: &Path) -> Imports {
    let modules = parse_crate(root_file);
    let mut resolver = Resolver::new(&modules);
    let mut imports = Imports::new();
    for (id, module) in modules.iter().enumerate() {
        for path in BTreeSet::from_iter(&module.paths) {
            for (definer, name) in resolver.items(id, path) {
                let defining_file = &modules[definer].file;
                if *defining_file != module.file {
                    let pair = (module.file.clone(), defining_file.clone());
                    imports.entry(pair).or_default().insert(name);
                }
            }
        }
    }
    imports
}

impl fmt::Display for ImportCycle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for ((from, to), names) in &self.0 {
            let [from, to] =
                [from, to].map(|file| file.strip_prefix(workspace::root()).unwrap_or(file));
            let names = Vec::from_iter(names.iter().map(String::as_str)).join(", ");
            writeln!(f, "{} -> {}: {names}", from.display(), to.display())?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    /// The imports that make cycles in a crate of these files, one a line.
    fn cycles_in(files: &[(&str, &str)]) -> Vec<String> {
        let folder = tempfile::tempdir().unwrap();
        for (name, text) in files {
            let file = folder.path().join(name);
            fs::create_dir_all(file.parent().unwrap()).unwrap();
            fs::write(file, text).unwrap();
        }
        let cycles = import_cycles(&folder.path().join("lib.rs"));
        let report: String = cycles.iter().map(ImportCycle::to_string).collect();
        let report = report.replace(folder.path().to_str().unwrap(), "").replace('\\', "/");
        report.lines().map(str::to_owned).collect()
    }

    #[test]
    fn a_cycle_is_found_through_re_exports_aliases_and_paths() {
        let cycles = cycles_in(&[
            ("lib.rs", "mod a; mod b; mod c; mod d; pub use b::B as Renamed; pub use c::*;"),
            ("a.rs", "use crate::Renamed; pub struct A;"),
            ("b/mod.rs", "pub struct B; fn f() { crate::make(); }"),
            ("c.rs", "use super::a; pub fn make() { a::A::new(); }"),
            ("d.rs", "use crate::a::A;"),
        ]);
        assert_eq!(
            cycles,
            ["/a.rs -> /b/mod.rs: B", "/b/mod.rs -> /c.rs: make", "/c.rs -> /a.rs: A"]
        );
    }

    #[test]
    fn a_parent_that_uses_a_child_which_uses_it_is_a_cycle() {
        let cycles = cycles_in(&[
            ("lib.rs", "mod child; pub use child::Child; struct Parent(Child);"),
            ("child.rs", "use super::*; pub struct Child; fn f() { vec![Parent::new()]; }"),
        ]);
        assert_eq!(cycles, ["/child.rs -> /lib.rs: Parent", "/lib.rs -> /child.rs: Child"]);
    }

    #[test]
    fn macros_and_the_modules_of_every_platform_count() {
        let cycles = cycles_in(&[
            ("lib.rs", r#"mod a; #[cfg_attr(unix, path = "unix.rs")] mod system;"#),
            ("a.rs", "macro_rules! open { () => { $crate::system::Handle } }"),
            ("system.rs", "pub struct Handle;"),
            ("unix.rs", "pub struct Handle; fn f() { open!(); }"),
        ]);
        assert_eq!(cycles, ["/a.rs -> /unix.rs: Handle", "/unix.rs -> /a.rs: open!"]);
    }

    #[test]
    fn a_struct_that_a_macro_declares_counts() {
        let cycles = cycles_in(&[
            ("lib.rs", "mod a; mod b;"),
            ("a.rs", "tables! { pub struct A { b: crate::b::B = read() } }"),
            ("b.rs", "pub struct B(crate::a::A);"),
        ]);
        assert_eq!(cycles, ["/a.rs -> /b.rs: B", "/b.rs -> /a.rs: A"]);
    }

    #[test]
    fn re_exports_variables_methods_and_unit_tests_are_not_imports() {
        let cycles = cycles_in(&[
            ("lib.rs", "mod a; mod b; pub use a::*; pub use b::*; pub const LIMIT: u8 = 1;"),
            ("a.rs", "use crate::*; pub fn size() { LIMIT + B }"),
            (
                "b.rs",
                "use crate::*; pub struct B; fn f(size: u8) { size } fn g() { assert!(B.size()) }
                 mod tests { use crate::a::size; }",
            ),
        ]);
        assert_eq!(cycles, [""; 0]);
    }
}
