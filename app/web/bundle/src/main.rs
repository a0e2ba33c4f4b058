//! `bundle WASM FOLDER ZIP`: turns the game's WebAssembly into static files, and zips them.

use std::{
    env, fs,
    io::Write,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result, bail, ensure};
use wasm_bindgen_cli_support::Bindgen;
use zip::{ZipWriter, write::SimpleFileOptions};

const MAX_ZIP_BYTES: u64 = 5_000_000;
const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../..");

fn main() -> Result<()> {
    let [wasm, site, zip] = &env::args_os().skip(1).map(PathBuf::from).collect::<Vec<_>>()[..]
    else {
        bail!("usage: bundle WASM FOLDER ZIP");
    };
    if site.exists() {
        fs::remove_dir_all(site).with_context(|| format!("cannot clear {}", site.display()))?;
    }
    bind(wasm, site)?;
    copy_page(site)?;
    let bytes = compress(site, zip).with_context(|| format!("cannot write {}", zip.display()))?;
    println!("{} has the files", site.display());
    println!("{} is {:.2} MB", zip.display(), bytes as f64 / 1e6);
    ensure!(bytes <= MAX_ZIP_BYTES, "that is over the limit of {MAX_ZIP_BYTES} bytes");
    Ok(())
}

fn bind(wasm: &Path, site: &Path) -> Result<()> {
    let mut output = Bindgen::new()
        .input_path(wasm)
        .out_name("bankshot")
        .web(true)?
        .omit_default_module_path(false)
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate_output()?;
    // wasm-bindgen takes each module that the game imports for a JavaScript one, and gl.js is not.
    let imports = output.wasm().imports.iter().filter(|import| import.module == "env");
    let names: String = imports.map(|import| format!("  {},\n", import.name)).collect();
    output.emit(site)?;
    Ok(fs::write(site.join("env.js"), format!("export const {{\n{names}}} = importObject.env;\n"))?)
}

fn copy_page(site: &Path) -> Result<()> {
    let (root, miniquad) = (Path::new(ROOT), miniquad_folder()?);
    let mut files = vec![
        (miniquad.join("js/gl.js"), "gl.js".into()),
        (miniquad.join("LICENSE-MIT"), "LICENSE-miniquad.txt".into()),
        (root.join("render/gfx/fonts/OFL.txt"), "LICENSE-Oxanium.txt".into()),
        (root.join("app/packaging/bankshot.svg"), "icon.svg".into()),
        (root.join("LICENSE-MIT"), "LICENSE.txt".into()),
    ];
    for entry in fs::read_dir(root.join("app/web/site"))? {
        let entry = entry?;
        if entry.path().extension().is_some_and(|extension| extension != "ts") {
            files.push((entry.path(), entry.file_name()));
        }
    }
    for (from, name) in files {
        fs::copy(&from, site.join(name))
            .with_context(|| format!("cannot copy {}", from.display()))?;
    }
    Ok(())
}

/// Its script must be of the very version that the game was built with.
fn miniquad_folder() -> Result<PathBuf> {
    let output = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()))
        .args(["metadata", "--format-version=1", "--filter-platform=wasm32-unknown-unknown"])
        .current_dir(ROOT)
        .output()
        .context("cannot run cargo")?;
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let metadata: serde_json::Value = serde_json::from_slice(&output.stdout)?;
    let mut packages = metadata["packages"].as_array().into_iter().flatten();
    let miniquad = packages.find(|package| package["name"] == "miniquad");
    let manifest = miniquad.and_then(|package| package["manifest_path"].as_str());
    Ok(Path::new(manifest.context("the game does not use miniquad")?).with_file_name(""))
}

/// Returns the zip's size.
fn compress(site: &Path, zip: &Path) -> Result<u64> {
    let mut entries = fs::read_dir(site)?.collect::<Result<Vec<_>, _>>()?;
    entries.sort_by_key(fs::DirEntry::file_name);
    let mut writer = ZipWriter::new(fs::File::create(zip)?);
    for entry in entries {
        writer.start_file(entry.file_name().to_string_lossy(), SimpleFileOptions::default())?;
        writer.write_all(&fs::read(entry.path())?)?;
    }
    Ok(writer.finish()?.metadata()?.len())
}
