//! Collects the paths that an item names.

use std::collections::HashSet;

use proc_macro2::{TokenStream, TokenTree};
use syn::{
    UseTree,
    visit::{self, Visit},
};

/// The segments of a path such as `crate::mixer::Voice`.
pub(crate) type ItemPath = Vec<String>;

/// One name, or one glob, of a `use` declaration.
pub(crate) struct UseDeclaration {
    /// The name that it brings into scope. A glob has none.
    pub(crate) name: Option<String>,
    pub(crate) path: ItemPath,
    pub(crate) is_reexport: bool,
}

#[derive(Default)]
pub(crate) struct PathCollector {
    /// Those inside functions too, which are treated as the module's own.
    pub(crate) uses: Vec<UseDeclaration>,
    pub(crate) paths: Vec<ItemPath>,
    /// The variables of the function being read, which hide items of the same name.
    variables: HashSet<String>,
}

impl PathCollector {
    fn add_path(&mut self, path: ItemPath) {
        if path.len() > 1 || path.first().is_some_and(|name| !self.variables.contains(name)) {
            self.paths.push(path);
        }
    }

    fn add_uses(&mut self, tree: &UseTree, mut path: ItemPath, is_reexport: bool) {
        let (last, alias) = match tree {
            UseTree::Path(step) => {
                path.push(step.ident.to_string());
                return self.add_uses(&step.tree, path, is_reexport);
            }
            UseTree::Group(group) => {
                for tree in &group.items {
                    self.add_uses(tree, path.clone(), is_reexport);
                }
                return;
            }
            UseTree::Glob(_) => {
                return self.uses.push(UseDeclaration { name: None, path, is_reexport });
            }
            UseTree::Name(name) => (&name.ident, None),
            UseTree::Rename(rename) => (&rename.ident, Some(rename.rename.to_string())),
        };
        if last != "self" {
            path.push(last.to_string());
        }
        if !is_reexport {
            self.paths.push(path.clone());
        }
        let name = alias.or_else(|| path.last().cloned());
        self.uses.push(UseDeclaration { name, path, is_reexport });
    }
}

impl Visit<'_> for PathCollector {
    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        self.add_uses(&item.tree, Vec::new(), !matches!(item.vis, syn::Visibility::Inherited));
    }

    fn visit_signature(&mut self, signature: &syn::Signature) {
        self.variables.clear();
        visit::visit_signature(self, signature);
    }

    fn visit_pat_ident(&mut self, pattern: &syn::PatIdent) {
        let name = pattern.ident.to_string();
        if name.starts_with(char::is_uppercase) {
            self.add_path(vec![name]);
        } else {
            self.variables.insert(name);
        }
        visit::visit_pat_ident(self, pattern);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        self.add_path(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        visit::visit_path(self, path);
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        if let Some(name) = call.path.get_ident() {
            self.paths.push(vec![format!("{name}!")]);
        }
        self.visit_path(&call.path);
        self.add_paths_in_tokens(call.tokens.clone());
    }

    fn visit_attribute(&mut self, attribute: &syn::Attribute) {
        if let syn::Meta::List(list) = &attribute.meta {
            self.add_paths_in_tokens(list.tokens.clone());
        }
    }
}

impl PathCollector {
    /// A macro's arguments have no grammar, so whatever looks like a path is taken for one.
    fn add_paths_in_tokens(&mut self, tokens: TokenStream) {
        let mut path = ItemPath::new();
        // The punctuation since the last identifier.
        let mut marks = String::new();
        for token in tokens {
            match token {
                TokenTree::Punct(mark) => {
                    marks.push(mark.as_char());
                    continue;
                }
                TokenTree::Ident(name) if marks == "::" && !path.is_empty() => {
                    path.push(name.to_string());
                }
                TokenTree::Ident(name) => {
                    self.add_path(std::mem::take(&mut path));
                    let is_member = marks.ends_with('.') && !marks.ends_with("..");
                    if !is_member && !marks.ends_with("::") {
                        path.push(name.to_string());
                    }
                }
                TokenTree::Group(group) => self.add_paths_in_tokens(group.stream()),
                TokenTree::Literal(_) => {}
            }
            marks.clear();
        }
        self.add_path(path);
    }
}
