fn main() {
    // The folder is embedded whole, so a file that is added or removed must rebuild the crate.
    println!("cargo::rerun-if-changed=locales");
}
