//! Bundles and their codes, against the real loader.

mod codes;
mod examples;
mod house_rules;
mod merging;
