//! fundsp's nodes, made from names and numbers. A new one needs a line in one of the four tables,
//! and one in `docs/sound.md`.

mod definition;
mod effects;
mod filters;
pub(crate) mod formulas;
pub(crate) mod nested;
pub(crate) mod parameter;
mod routing;
mod shape;
mod sources;
mod units;
mod wiring;

pub(crate) use definition::{HEAVY, MEDIUM, NodeDef, NodeFactory, NodeRole, REVERB, SettingKind};
pub(crate) use shape::AnyShape;
pub(crate) use wiring::{narrow, steady, wires};

pub(crate) fn all() -> impl Iterator<Item = &'static NodeDef> {
    [sources::NODES, filters::NODES, effects::NODES, routing::NODES].into_iter().flatten()
}

pub(crate) fn named(name: &str) -> Option<&'static NodeDef> {
    all().find(|node| node.name == name)
}
