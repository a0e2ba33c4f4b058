//! Follows a path through modules, re-exports and globs to the module that defines its item.

use std::iter;

use crate::modules::{Module, ModuleId};

enum Target {
    Module(ModuleId),
    /// Defined in this module, under this name.
    Item(ModuleId, String),
}

pub(crate) struct Resolver<'a> {
    modules: &'a [Module],
    /// The lookups in progress. Globs can lead back to one of them.
    stack: Vec<(ModuleId, String)>,
}

impl<'a> Resolver<'a> {
    pub(crate) fn new(modules: &'a [Module]) -> Self {
        Self { modules, stack: Vec::new() }
    }

    /// The items of this crate that `path` names when it is written in module `from`.
    pub(crate) fn items(&mut self, from: ModuleId, path: &[String]) -> Vec<(ModuleId, String)> {
        let as_item = |target| match target {
            Target::Item(module, name) => Some((module, name)),
            Target::Module(_) => None,
        };
        self.resolve(from, path).into_iter().filter_map(as_item).collect()
    }

    fn resolve(&mut self, from: ModuleId, path: &[String]) -> Vec<Target> {
        let mut targets = vec![Target::Module(from)];
        for name in path {
            let mut next = Vec::new();
            for target in targets {
                match target {
                    Target::Module(module) => next.extend(self.lookup(module, name, from)),
                    // The rest of the path is a variant or an associated item of this type.
                    Target::Item(_, ref item) if item.starts_with(char::is_uppercase) => {
                        next.push(target);
                    }
                    Target::Item(..) => {}
                }
            }
            targets = next;
        }
        targets
    }

    /// What `name` means in module `id`, to code in module `viewer`.
    fn lookup(&mut self, id: ModuleId, name: &str, viewer: ModuleId) -> Vec<Target> {
        match name {
            "crate" => return vec![Target::Module(0)],
            "self" => return vec![Target::Module(id)],
            "super" => return self.modules[id].parent.map(Target::Module).into_iter().collect(),
            _ if name.ends_with('!') => return self.macros(name),
            _ => {}
        }
        let key = (id, name.to_owned());
        let is_repeated = self.stack.contains(&key);
        let module = &self.modules[id];
        let mut viewer_and_ancestors =
            iter::successors(Some(viewer), |&it| self.modules[it].parent);
        let sees_private = viewer_and_ancestors.any(|it| it == id);

        let children = module.children.iter().filter(|(child, _)| child == name);
        let mut found: Vec<_> = children.map(|&(_, child)| Target::Module(child)).collect();
        if module.definitions.iter().any(|it| it.name == name && (sees_private || !it.is_private)) {
            found.push(Target::Item(id, name.to_owned()));
        }
        if is_repeated {
            return found;
        }

        self.stack.push(key);
        let uses = module.uses.iter().filter(|it| sees_private || it.is_reexport);
        for declaration in uses.clone().filter(|it| it.name.as_deref() == Some(name)) {
            found.extend(self.resolve(id, &declaration.path));
        }
        let is_explicit = uses.clone().any(|it| it.name.as_deref() == Some(name));
        if found.is_empty() && !is_explicit {
            for glob in uses.filter(|it| it.name.is_none()) {
                for source in self.resolve(id, &glob.path) {
                    if let Target::Module(source) = source {
                        found.extend(self.lookup(source, name, id));
                    }
                }
            }
        }
        self.stack.pop();
        found
    }

    /// A macro's scope does not follow the modules, so any of that name in the crate counts.
    fn macros(&self, name: &str) -> Vec<Target> {
        let defines =
            |id: &ModuleId| self.modules[*id].definitions.iter().any(|it| it.name == name);
        let definers = (0..self.modules.len()).filter(defines);
        definers.map(|id| Target::Item(id, name.to_owned())).collect()
    }
}
