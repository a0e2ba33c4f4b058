//! Tells a host's invites to the terminal and the ticket file, and again whenever one changes.

use std::{convert::Infallible, future::pending, thread};

use anyhow::{Context, Result};
use bankshot_analysis::report::ReportLine;
use bankshot_console::output;
use bankshot_discovery::{HostingOptions, InviteState, Reachability};
use bankshot_link::{Ticket, Visibility};
use bankshot_storage::files;
use futures_util::future::select_all;
use tokio::sync::watch;

use crate::AppSetup;

/// Follows the `invites` of a host's rooms until it is cancelled. `on_ready` is called once all have
/// been printed, which they are together, so that the file is whole by the first line.
pub async fn run(
    mut invites: Vec<watch::Receiver<InviteState>>,
    options: &HostingOptions,
    setup: &AppSetup,
    on_ready: impl FnOnce(),
) -> Result<Infallible> {
    if invites[0].borrow().reachability == Reachability::Connecting && !setup.output.is_json {
        output::note("Looking for a relay, through which friends elsewhere can reach the room…");
    }
    let mut told = when_ready(&mut invites).await;
    save_tickets(options, told.iter().map(|invite| &invite.ticket)).await?;
    for index in 0..told.len() {
        print(&told, index, setup);
    }
    if !setup.output.is_json {
        output::note(describe_audience(options));
    }
    if !setup.output.is_json || told[0].reachability == Reachability::NoRelay {
        output::note(describe(told[0].reachability, setup));
    }
    on_ready();

    loop {
        select_all(invites.iter_mut().map(|invite| Box::pin(changed(invite)))).await;
        let current = when_ready(&mut invites).await;
        let changed: Vec<_> =
            (0..told.len()).filter(|&index| told[index].ticket != current[index].ticket).collect();
        // A pipe has had its reader, and would wait for ever for another.
        let is_file = options.ticket_file.as_ref().is_some_and(|it| it.is_file() || !it.exists());
        if is_file
            && !changed.is_empty()
            && let Err(error) = save_tickets(options, current.iter().map(|it| &it.ticket)).await
        {
            output::note(format_args!("warning: {error:#}"));
        }
        for index in changed {
            print(&current, index, setup);
        }
        if current[0].reachability != told[0].reachability {
            output::note(describe(current[0].reachability, setup));
        }
        told = current;
    }
}

/// Writes the tickets, one a line, if a file was asked for.
async fn save_tickets<'a>(
    options: &HostingOptions,
    tickets: impl Iterator<Item = &'a Ticket>,
) -> Result<()> {
    let Some(path) = &options.ticket_file else { return Ok(()) };
    let lines: String = tickets.map(|ticket| format!("{ticket}\n")).collect();
    // A named pipe waits for its reader, and signals must be heard meanwhile.
    let (saved, outcome) = flume::bounded(1);
    let file = path.clone();
    let save = move || saved.send(files::save_private(&file, lines.as_bytes()));
    thread::Builder::new().name("tickets".to_owned()).spawn(save)?;
    let outcome = outcome.recv_async().await?;
    outcome.with_context(|| format!("cannot write the ticket to {}", path.display()))
}

/// A room that has closed keeps the invite that it had.
async fn when_ready(invites: &mut [watch::Receiver<InviteState>]) -> Vec<InviteState> {
    let mut states = Vec::new();
    for invite in invites {
        let ready = invite.wait_for(|state| state.is_ready).await.map(|state| state.clone());
        states.push(ready.unwrap_or_else(|_| invite.borrow().clone()));
    }
    states
}

async fn changed(invite: &mut watch::Receiver<InviteState>) {
    if invite.changed().await.is_err() {
        pending().await
    }
}

fn print(invites: &[InviteState], index: usize, setup: &AppSetup) {
    let InviteState { ticket, code: Some(code), .. } = &invites[index] else { return };
    let line = ReportLine::Ready {
        ticket: ticket.to_string(),
        code: code.to_string(),
        link: ticket.link(),
        web_link: setup.net.site.as_ref().and_then(|site| site.link(ticket)),
    };
    setup.output.room_line((invites.len() > 1).then_some(index as u32 + 1), &line);
}

fn describe_audience(options: &HostingOptions) -> &'static str {
    match options.visibility {
        Visibility::Private => "The room is not listed: only its ticket or code lets anyone in",
        Visibility::Local => "The room is listed on this network, and anyone there can come in",
        Visibility::Public if options.net.allows_direct => {
            "The room is public: anyone can come in, and see your address"
        }
        Visibility::Public => "The room is public: anyone can come in",
    }
}

fn describe(reachability: Reachability, setup: &AppSetup) -> &'static str {
    match reachability {
        Reachability::Connecting => "Friends elsewhere cannot reach the room yet",
        Reachability::Online => "Friends elsewhere can reach the room",
        Reachability::NoRelay if !setup.platform.is_native() => {
            "No relay answers, so nobody can reach the room. The game keeps trying"
        }
        Reachability::NoRelay => {
            "No relay answers, so friends elsewhere cannot reach the room; those on this network \
             can. The game keeps trying, and `bankshot doctor` may tell why"
        }
        Reachability::LocalNetwork => "It can be reached only from this network",
        Reachability::ThisMachine => "It can be reached only from this machine",
    }
}
