//! `trace`, `check`, `schema` and `export`: the commands for people who make content.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail};
use bankshot_analysis::check::{CheckReport, Lints};
use bankshot_console::{UsageError, output};
use bankshot_content::{SCHEMA_FOLDER, Sources};
use bankshot_rules::MapChoice;
use bankshot_setup::{AppSetup, find_map, open_map};
use serde_json::json;

use crate::{
    cli::{Cli, TraceArgs},
    schema::FileKind,
};

pub(super) fn trace(setup: &AppSetup, args: &TraceArgs) -> Result<()> {
    let content = setup.load()?.content;
    let defaults = content.tuning.defaults;
    let map = args.map.as_ref().map_or(Ok(defaults.map.into()), |map| find_map(&content, map))?;
    let weapon = args.weapon.as_ref().map_or(Ok(defaults.weapon), |id| content.weapons.find(id));
    let weapon = &content.weapons[weapon.map_err(UsageError::from)?];
    if map == MapChoice::Random {
        return Err(UsageError::from("name one generated arena to trace, such as `random-7`"));
    }
    let trace = bankshot_analysis::trace::trace(
        (&content, &open_map(&content, map)),
        weapon,
        args.from,
        args.angle,
        args.at,
    );
    setup.output.result(&trace.map_err(UsageError::from)?);
    Ok(())
}

pub(super) fn check(setup: &AppSetup, paths: &[PathBuf]) -> Result<()> {
    // The packs folder is not a pack, but is what the game loads.
    let real = |path: &PathBuf| path.canonicalize().ok();
    let packs = setup.loader.packs.as_ref().and_then(real);
    let paths =
        if matches!(paths, [only] if packs.is_some() && real(only) == packs) { &[] } else { paths };
    let lints = Lints { map: bankshot_editor::model::warnings, sound: bankshot_studio::warnings };
    let CheckReport { files, problems, warnings } =
        bankshot_analysis::check::check(paths, &setup.loader, lints);
    for warning in warnings {
        output::note(format_args!("warning: {warning}"));
    }
    let as_json = if setup.output.is_json { &problems.0[..] } else { &[] };
    for problem in as_json {
        let (line, column) = problem.position().unzip();
        let (file, message, fix) = (&problem.file, &problem.message, &problem.fix);
        output::print_json(&json!({
            "event": "problem", "file": file, "line": line, "column": column, "message": message, "fix": fix,
        }));
    }
    if !problems.0.is_empty() {
        return Err(problems.into());
    }
    output::note(format_args!("No problems in {files} file{}", if files == 1 { "" } else { "s" }));
    Ok(())
}

pub(super) fn schema(setup: &AppSetup, kind: FileKind) -> Result<()> {
    // Whoever asks may be about to mend a file.
    let content = setup.loader.load_what_works().content;
    let schema = kind.schema(&content.sources, &Cli::host_flags());
    if setup.output.is_json {
        output::print_json(&schema);
    } else {
        output::print(format_args!("{schema:#}"));
    }
    Ok(())
}

fn write_schemas(folder: &Path) -> std::io::Result<()> {
    let (sources, host_flags) = (Sources::shipped(), Cli::host_flags());
    fs::create_dir_all(folder)?;
    for kind in FileKind::all() {
        let schema = kind.schema(&sources, &host_flags);
        fs::write(folder.join(format!("{}.json", kind.word())), format!("{schema:#}\n"))?;
    }
    Ok(())
}

pub(super) fn export(folder: &Path) -> Result<()> {
    let kept = write_schemas(&folder.join(SCHEMA_FOLDER))
        .and_then(|()| bankshot_content::export(folder))
        .with_context(|| format!("cannot write to {}", folder.display()))?;
    if !kept.is_empty() {
        let list: Vec<_> = kept.iter().map(|path| path.display().to_string()).collect();
        let list = list.join(", ");
        bail!("these files differ from the shipped ones, and were not overwritten: {list}");
    }
    output::note(format_args!("Wrote the shipped content to {}", folder.display()));
    Ok(())
}
