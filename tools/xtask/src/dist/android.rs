//! The package for Android, made with the SDK's own tools from miniquad's Java activity.

use std::{
    env, fs,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result, ensure};

use super::{
    staging::{StagingFolder, VERSION, packaging},
    target::BuildTarget,
};
use crate::{cargo, command};

const TRIPLE: &str = "aarch64-linux-android";
/// The first with AAudio, which cpal plays through.
const OLDEST_API: &str = "26";
const BUILT_FOR_API: &str = "35";
const BUILD_TOOLS: &str = "35.0.0";
const JAVA_PACKAGE: &str = "game.bankshot";
const LIBRARY: &str = "bankshot";

/// The APK is signed only if `ANDROID_KEYSTORE` and `ANDROID_KEYSTORE_PASSWORD` are set.
pub(super) fn pack(target: &BuildTarget) -> Result<PathBuf> {
    ensure!(target.triple == TRIPLE, "the only target for Android is {TRIPLE}");
    let (sdk, ndk) = (folder_in("ANDROID_HOME")?, folder_in("ANDROID_NDK_HOME")?);
    let platform = sdk.join(format!("platforms/android-{BUILT_FOR_API}/android.jar"));
    let parts = StagingFolder::new(&target.package("bankshot"))?;
    let step = |program: &Path| {
        let mut command = Command::new(program);
        command.current_dir(&parts.path);
        command
    };
    let tool = |name: &str| step(&sdk.join("build-tools").join(BUILD_TOOLS).join(name));

    build_library(&ndk)?;
    let library = format!("lib{LIBRARY}.so");
    let built = target.release_folder()?.join(&library);
    parts.copy(&built, format!("lib/arm64-v8a/{library}"))?;

    let sources = add_activity(&parts)?;
    let mut javac = step("javac".as_ref());
    javac.args(["--release", "11", "-d", "classes", "-cp"]);
    command::run(javac.arg(&platform).args(sources))?;
    command::run(step("jar".as_ref()).args(["cf", "classes.jar", "-C", "classes", "."]))?;
    let mut d8 = tool("d8");
    command::run(d8.args(["--min-api", OLDEST_API, "classes.jar", "--lib"]).arg(&platform))?;

    let values = [("PACKAGE", JAVA_PACKAGE), ("VERSION", VERSION), ("CODE", &version_code())];
    parts.fill_in("android/AndroidManifest.xml", "AndroidManifest.xml", &values)?;
    let resources = packaging("android/res");
    command::run(tool("aapt2").args(["compile", "-o", "res.zip", "--dir"]).arg(resources))?;
    let mut link = tool("aapt2");
    link.args(["link", "-o", "loose.apk", "--manifest", "AndroidManifest.xml", "res.zip"]);
    link.args(["--min-sdk-version", OLDEST_API, "--target-sdk-version", BUILT_FOR_API]);
    command::run(link.arg("-I").arg(&platform))?;
    command::run(step("zip".as_ref()).args(["-qr", "loose.apk", "classes.dex", "lib"]))?;

    let keystore = env::var_os("ANDROID_KEYSTORE").filter(|path| !path.is_empty());
    let package = parts.package(if keystore.is_some() { "apk" } else { "unsigned.apk" });
    command::run(tool("zipalign").args(["-f", "4", "loose.apk"]).arg(&package))?;
    if let Some(keystore) = keystore {
        let mut sign = tool("apksigner");
        sign.args(["sign", "--ks-pass", "env:ANDROID_KEYSTORE_PASSWORD", "--ks"]);
        command::run(sign.arg(std::path::absolute(keystore)?).arg(&package))?;
    }
    Ok(package)
}

fn folder_in(variable: &str) -> Result<PathBuf> {
    let folder = env::var_os(variable).map(PathBuf::from).filter(|folder| folder.is_dir());
    folder.with_context(|| format!("{variable} must name a folder: see docs/packages.md"))
}

fn build_library(ndk: &Path) -> Result<()> {
    let builder = if cfg!(target_os = "macos") { "darwin-x86_64" } else { "linux-x86_64" };
    let tools = ndk.join("toolchains/llvm/prebuilt").join(builder).join("bin");
    let clang = tools.join(format!("{TRIPLE}{OLDEST_API}-clang"));
    let mut build = cargo(&["rustc", "--release", "--locked", "--package", "bankshot", "--lib"]);
    build.args(["--target", TRIPLE, "--crate-type", "cdylib"]);
    // Newer phones have pages of 16 KiB.
    build.args(["--", "-Clink-arg=-Wl,-z,max-page-size=16384"]);
    build.env("CARGO_TARGET_AARCH64_LINUX_ANDROID_LINKER", &clang);
    build.env("CC_aarch64_linux_android", &clang);
    command::run(build.env("AR_aarch64_linux_android", tools.join("llvm-ar")))
}

/// The Java must be that of the very miniquad that was built, so it is taken from that crate.
fn add_activity(parts: &StagingFolder) -> Result<[&'static str; 2]> {
    let metadata = command::output(&mut cargo(&["metadata", "--locked", "--format-version", "1"]));
    let metadata = metadata.context("`cargo metadata` failed")?;
    let java = miniquad_folder(&metadata).context("miniquad is not a dependency")?.join("java");
    let sources = ["MainActivity.java", "QuadNative.java"];
    for name in sources {
        let source = fs::read_to_string(java.join(name))?;
        let source = source.replace("TARGET_PACKAGE_NAME", JAVA_PACKAGE);
        parts.write(name, &source.replace("LIBRARY_NAME", LIBRARY))?;
    }
    Ok(sources)
}

fn miniquad_folder(metadata: &str) -> Option<&Path> {
    let manifests = metadata.split(r#""manifest_path":""#).filter_map(|it| it.split('"').next());
    let mut folders = manifests.filter_map(|manifest| Path::new(manifest).parent());
    folders
        .find(|it| it.file_name().is_some_and(|it| it.to_string_lossy().starts_with("miniquad-")))
}

/// A number that grows with the version, as Android wants for an update.
fn version_code() -> String {
    let (minor, patch) = (env!("CARGO_PKG_VERSION_MINOR"), env!("CARGO_PKG_VERSION_PATCH"));
    let digits = format!("{}{minor:0>3}{patch:0>3}", env!("CARGO_PKG_VERSION_MAJOR"));
    digits.trim_start_matches('0').to_owned()
}
