//! `bankshot doctor`.

use std::env::consts::{ARCH, OS};

use anyhow::Result;
use bankshot_console::output;
use bankshot_doctor::{Diagnostics, Finding};
use bankshot_setup::AppSetup;
use bankshot_storage::settings_file::HeadlessSettings;
use serde::Serialize;
use serde_json::json;

#[derive(Serialize)]
#[serde(tag = "event", rename = "check")]
struct FindingLine<'a> {
    #[serde(flatten)]
    finding: &'a Finding,
}

/// It succeeds whatever it finds, since the report is what was asked for.
pub(super) fn run(mut setup: AppSetup, probes_graphics: bool) -> Result<()> {
    if probes_graphics {
        #[cfg(feature = "window")]
        bankshot_window::probe_graphics(|outcome| {
            output::print_json(&bankshot_doctor::devices::graphics(outcome))
        });
        return Ok(());
    }
    let saved = setup.folders.as_ref().map(|folders| HeadlessSettings::read(&folders.settings).0);
    setup.net.region = setup.net.region.or(saved.and_then(|saved| saved.region));

    output::note("Checking, which takes up to half a minute…");
    let mut diagnostics = Diagnostics::start(&setup);
    #[cfg(feature = "window")]
    {
        use bankshot_doctor::devices;
        diagnostics.run(|| [devices::check_graphics()]);
        diagnostics.run(|| [devices::pads(devices::count_pads(), devices::is_any_pad_forbidden())]);
    }
    diagnostics.wait();

    if !setup.output.is_json {
        output::print(diagnostics.text());
        return Ok(());
    }
    output::print_json(&json!({
        "event": "doctor", "version": env!("CARGO_PKG_VERSION"), "system": OS, "processor": ARCH,
        "network": diagnostics.network.id(),
    }));
    for finding in diagnostics.findings().filter_map(|(_, finding)| finding) {
        output::print_json(&FindingLine { finding });
    }
    Ok(())
}
