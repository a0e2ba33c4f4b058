//! `bundle WASM FOLDER ZIP`: turns the game's WebAssembly into static files, and zips them.

use std::{
    env, fs,
    hash::{DefaultHasher, Hash, Hasher},
    io::Write,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result, bail, ensure};
use wasm_bindgen_cli_support::Bindgen;
use zip::{ZipWriter, write::SimpleFileOptions};

/// The files that keep their addresses from one build to the next. The rest are in the build's folder.
const AT_THE_TOP: [&str; 4] = ["index.html", "service-worker.js", "manifest.json", "icon.png"];
const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../..");

fn main() -> Result<()> {
    let [wasm, site, zip] = &env::args_os().skip(1).map(PathBuf::from).collect::<Vec<_>>()[..]
    else {
        bail!("usage: bundle WASM FOLDER ZIP");
    };
    if site.exists() {
        fs::remove_dir_all(site).with_context(|| format!("cannot clear {}", site.display()))?;
    }
    let draft = site.join("draft");
    bind(wasm, &draft)?;
    copy_page(&draft)?;
    arrange(&draft, site)?;
    let bytes = compress(site, zip).with_context(|| format!("cannot write {}", zip.display()))?;
    println!("{} has the files", site.display());
    println!("{} is {:.2} MB", zip.display(), bytes as f64 / 1e6);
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

/// Names the folder after what is in it, so that no cache can mix two builds, and moves the page out.
fn arrange(draft: &Path, site: &Path) -> Result<()> {
    let mut hasher = DefaultHasher::new();
    for file in files_in(draft)? {
        fs::read(file)?.hash(&mut hasher);
    }
    let build = format!("build-{:016x}", hasher.finish());
    let wasm_bytes = fs::metadata(draft.join("bankshot_bg.wasm"))?.len().to_string();
    for name in AT_THE_TOP {
        fs::rename(draft.join(name), site.join(name))?;
    }
    for path in ["index.html", "service-worker.js"].map(|name| site.join(name)) {
        let text = fs::read_to_string(&path)?;
        fs::write(path, text.replace("__BUILD__", &build).replace("__WASM_BYTES__", &wasm_bytes))?;
    }
    fs::rename(draft, site.join(&build))?;

    // The service worker keeps these, and the page itself.
    let mut kept = Vec::new();
    for file in files_in(site)? {
        kept.push(address_of(&file, site)?);
    }
    kept.retain(|name| !["index.html", "service-worker.js"].contains(&name.as_str()));
    Ok(fs::write(site.join(build).join("files.json"), serde_json::to_vec(&kept)?)?)
}

/// At any depth, and in order.
fn files_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        files.extend(if path.is_dir() { files_in(&path)? } else { vec![path] });
    }
    files.sort();
    Ok(files)
}

fn address_of(file: &Path, site: &Path) -> Result<String> {
    Ok(file.strip_prefix(site)?.to_string_lossy().replace('\\', "/"))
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
    let mut writer = ZipWriter::new(fs::File::create(zip)?);
    for file in files_in(site)? {
        writer.start_file(address_of(&file, site)?, SimpleFileOptions::default())?;
        writer.write_all(&fs::read(file)?)?;
    }
    Ok(writer.finish()?.metadata()?.len())
}
