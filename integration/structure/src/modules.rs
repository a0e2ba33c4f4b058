//! Parses a crate into its tree of modules.

use std::{
    fs,
    path::{Path, PathBuf},
};

use syn::{Attribute, Item, visit::Visit};

use crate::paths::{ItemPath, PathCollector, UseDeclaration};

/// An index into a crate's list of modules, in which the root is first.
pub(crate) type ModuleId = usize;

#[derive(Default)]
pub(crate) struct Module {
    pub(crate) file: PathBuf,
    pub(crate) parent: Option<ModuleId>,
    /// A name comes twice when `cfg` chooses between two modules.
    pub(crate) children: Vec<(String, ModuleId)>,
    pub(crate) definitions: Vec<Definition>,
    pub(crate) uses: Vec<UseDeclaration>,
    /// The paths that its code names.
    pub(crate) paths: Vec<ItemPath>,
}

pub(crate) struct Definition {
    /// A macro's name ends in `!`.
    pub(crate) name: String,
    pub(crate) is_private: bool,
}

pub(crate) fn parse_crate(root_file: &Path) -> Vec<Module> {
    let mut modules = vec![Module { file: root_file.to_owned(), ..Module::default() }];
    add_items(&mut modules, 0, &parse_file(root_file), root_file.parent().unwrap());
    modules
}

fn parse_file(file: &Path) -> Vec<Item> {
    let text = fs::read_to_string(file).unwrap_or_else(|error| panic!("{file:?}: {error}"));
    syn::parse_file(&text).unwrap_or_else(|error| panic!("{file:?}: {error}")).items
}

/// Fills in module `id`. The files of its children are in `folder`.
fn add_items(modules: &mut Vec<Module>, id: ModuleId, items: &[Item], folder: &Path) {
    let mut collector = PathCollector::default();
    for item in items {
        if let Item::Mod(child) = item {
            add_child(modules, id, child, folder);
        } else {
            modules[id].definitions.extend(definition(item));
            modules[id].definitions.extend(structs_in_macro_call(item));
            collector.visit_item(item);
        }
    }
    modules[id].uses = collector.uses;
    modules[id].paths = collector.paths;
}

fn add_child(modules: &mut Vec<Module>, parent: ModuleId, child: &syn::ItemMod, folder: &Path) {
    let name = child.ident.to_string();
    let own_folder = folder.join(&name);
    let parent_file = modules[parent].file.clone();
    let mut add = |file: PathBuf, items: &[Item], folder: &Path| {
        let id = modules.len();
        modules.push(Module { file, parent: Some(parent), ..Module::default() });
        modules[parent].children.push((name.clone(), id));
        add_items(modules, id, items, folder);
    };
    if let Some((_, items)) = &child.content {
        // A file's unit tests may use anything, as they could from a file of their own.
        if name != "tests" {
            add(parent_file, items, &own_folder);
        }
        return;
    }
    let chosen_paths: Vec<_> = child.attrs.iter().filter_map(path_attribute).collect();
    for path in &chosen_paths {
        let file = parent_file.with_file_name(path);
        add(file.clone(), &parse_file(&file), file.parent().unwrap());
    }
    let usual_files = [own_folder.with_extension("rs"), own_folder.join("mod.rs")];
    match usual_files.into_iter().find(|file| file.exists()) {
        Some(file) => add(file.clone(), &parse_file(&file), &own_folder),
        None => assert!(!chosen_paths.is_empty(), "{parent_file:?}: no file for module {name}"),
    }
}

/// The file in `#[path = "file"]` or `#[cfg_attr(condition, path = "file")]`.
fn path_attribute(attribute: &Attribute) -> Option<String> {
    let mut meta = attribute.meta.clone();
    if attribute.path().is_ident("cfg_attr") {
        let parser = syn::punctuated::Punctuated::<syn::Meta, syn::Token![,]>::parse_terminated;
        meta = attribute.parse_args_with(parser).ok()?.pop()?.into_value();
    }
    let assignment = meta.require_name_value().ok()?;
    match &assignment.value {
        syn::Expr::Lit(syn::ExprLit { lit: syn::Lit::Str(file), .. })
            if assignment.path.is_ident("path") =>
        {
            Some(file.value())
        }
        _ => None,
    }
}

/// The structs that a macro is asked to declare.
fn structs_in_macro_call(item: &Item) -> Vec<Definition> {
    let Item::Macro(syn::ItemMacro { ident: None, mac, .. }) = item else { return Vec::new() };
    let words: Vec<_> = mac.tokens.clone().into_iter().map(|token| token.to_string()).collect();
    let declarations = words.windows(2).filter(|pair| pair[0] == "struct");
    declarations.map(|pair| Definition { name: pair[1].clone(), is_private: false }).collect()
}

fn definition(item: &Item) -> Option<Definition> {
    let (name, visibility) = match item {
        Item::Const(item) => (&item.ident, &item.vis),
        Item::Enum(item) => (&item.ident, &item.vis),
        Item::Fn(item) => (&item.sig.ident, &item.vis),
        Item::Static(item) => (&item.ident, &item.vis),
        Item::Struct(item) => (&item.ident, &item.vis),
        Item::Trait(item) => (&item.ident, &item.vis),
        Item::Type(item) => (&item.ident, &item.vis),
        Item::Union(item) => (&item.ident, &item.vis),
        Item::Macro(item) => {
            return Some(Definition {
                name: format!("{}!", item.ident.as_ref()?),
                is_private: true,
            });
        }
        _ => return None,
    };
    let is_private = matches!(visibility, syn::Visibility::Inherited);
    Some(Definition { name: name.to_string(), is_private })
}
