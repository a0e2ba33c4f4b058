//! `rooms`, and the look around that `quick` begins with.

use std::{thread, time::Duration};

use anyhow::{Result, anyhow};
use bankshot_console::output;
use bankshot_discovery::{OpenRoom, RoomSummary};
use bankshot_link::Network;
use bankshot_setup::AppSetup;
use comfy_table::{Table, presets};
use serde::Serialize;

const LOCAL_WAIT: Duration = Duration::from_secs(2);
/// Time to reach a relay, then the meeting place, and then the hosts.
const INTERNET_WAIT: Duration = Duration::from_secs(5);

/// The rooms that answer within `wait`.
pub(super) fn find(setup: &AppSetup, wait: Option<Duration>) -> Result<Vec<OpenRoom>> {
    let browser = setup.browse()?;
    let usual = if setup.net.network == Network::Internet { INTERNET_WAIT } else { LOCAL_WAIT };
    thread::sleep(wait.unwrap_or(usual));
    let rooms = browser.rooms();
    if browser.lacks_relay() {
        output::note(
            "No relay has answered, so only rooms on this network can be found. \
             `bankshot doctor` may tell why",
        );
    }
    browser.close();
    rooms.map_err(|cause| anyhow!(cause))
}

pub(super) fn list(setup: &AppSetup, wait: Option<Duration>) -> Result<()> {
    let rooms = find(setup, wait)?;
    if setup.output.is_json {
        for OpenRoom { summary, ping, is_local, ticket } in &rooms {
            let ticket = ticket.to_string();
            let ping_ms = ping.as_millis();
            output::print_json(&RoomLine { summary, ping_ms, local: *is_local, ticket });
        }
    } else if rooms.is_empty() {
        output::note("No open rooms were found. `bankshot host` opens one.");
    } else {
        output::print(table(&rooms));
        for (room, number) in rooms.iter().zip(1..) {
            output::print(format_args!("\n{number}: bankshot join {}", room.ticket));
        }
    }
    Ok(())
}

#[derive(Serialize)]
#[serde(tag = "event", rename = "room")]
struct RoomLine<'a> {
    #[serde(flatten)]
    summary: &'a RoomSummary,
    ping_ms: u128,
    local: bool,
    ticket: String,
}

fn table(rooms: &[OpenRoom]) -> String {
    let mut table = Table::new();
    table.load_style(presets::NOTHING);
    table.set_header(["", "name", "mode", "map", "people", "phase", "ping", "where"]);
    for (OpenRoom { summary, ping, is_local, .. }, number) in rooms.iter().zip(1..) {
        table.add_row([
            format!("{number}"),
            summary.name.clone(),
            summary.mode.clone(),
            summary.map.clone(),
            format!("{}/{}", summary.people, summary.seats),
            serde_json::json!(summary.phase).as_str().unwrap_or_default().to_owned(),
            format!("{} ms", ping.as_millis()),
            if *is_local { "nearby" } else { "public" }.to_owned(),
        ]);
    }
    table.trim_fmt()
}
